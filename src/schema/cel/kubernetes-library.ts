import ipaddr from "ipaddr.js";
import type { SemVer } from "semver";
import { isStrictVersion, parseLooseVersion, parseVersion } from "../../data/version.ts";
import { type Format, formatNamed, hasFormat, isRequestUri } from "../formats.ts";
import { DNS_LABEL, DNS_SUBDOMAIN, matches } from "../pattern/regex.ts";
import type { Overload } from "./standard-library.ts";
import { Boxed, CelError, type CelValue, fail, measured, optional, order } from "./values.ts";

type Address = ipaddr.IPv4 | ipaddr.IPv6;
type Cidr = Boxed<[Address, number]>;

function succeeds<Args extends unknown[]>(parse: (...args: Args) => CelValue): (...args: Args) => boolean {
  return (...args) => {
    try {
      return parse(...args) !== null;
    } catch (error) {
      if (error instanceof CelError) return false;
      throw error;
    }
  };
}

const NANO = 1_000_000_000n;
const DECIMAL_SUFFIXES: Readonly<Record<string, number>> = {
  n: -9,
  u: -6,
  m: -3,
  k: 3,
  M: 6,
  G: 9,
  T: 12,
  P: 15,
  E: 18,
};

function quantity(text: string): Boxed {
  const [, sign, whole, fraction = "", suffix = ""] =
    /^([-+]?)(\d{0,40})(?:\.(\d{0,40}))?([KMGTPE]i|[eE][-+]?\d{1,2}|[numkMGTPE])?$/.exec(text) ??
    fail("not a quantity");
  if (text === "") fail("not a quantity");
  const binary = suffix.endsWith("i") ? 1024n ** BigInt("KMGTPE".indexOf(suffix[0] as string) + 1) : 1n;
  const exponent = (binary > 1n ? 0 : (DECIMAL_SUFFIXES[suffix] ?? Number(suffix.slice(1)))) + 9 - fraction.length;
  const digits = BigInt(`0${whole}${fraction}`) * binary;
  const scale = 10n ** BigInt(Math.abs(exponent));
  const nanos = exponent >= 0 ? digits * scale : (digits + scale - 1n) / scale;
  return measured("quantity", sign === "-" ? -nanos : nanos);
}

const nanosOf = (value: Boxed<bigint> | bigint): bigint => (typeof value === "bigint" ? value * NANO : value.content);
const isWhole = ({ content }: Boxed<bigint>): boolean =>
  content % NANO === 0n && BigInt.asIntN(64, content / NANO) === content / NANO;

function ip(text: string): Boxed<Address> {
  const isValid = text.includes(":")
    ? !text.includes("%") && ipaddr.IPv6.isValid(text)
    : ipaddr.IPv4.isValidFourPartDecimal(text);
  const address = isValid ? ipaddr.parse(text) : fail("not an IP address");
  return address.range() === "ipv4Mapped" ? fail("IPv4-mapped addresses aren't allowed") : new Boxed("ip", address);
}

function network(address: Address, bits: number): Cidr {
  const content: [Address, number] = [address, bits];
  return new Boxed("cidr", Object.assign(content, { toString: () => `${address}/${bits}` }));
}

function cidr(text: string): Cidr {
  const [, host = "", bits] = /^(.*)\/(0|[1-9]\d*)$/.exec(text) ?? fail("not a CIDR");
  const address = ip(host).content;
  return Number(bits) > address.toByteArray().length * 8 ? fail("not a CIDR") : network(address, Number(bits));
}

const holds = ({ content: [base, bits] }: Cidr, address: Address): boolean =>
  base.kind() === address.kind() && address.match(base, bits);

function masked({ content }: Cidr): Cidr {
  const family = content[0].kind() === "ipv4" ? ipaddr.IPv4 : ipaddr.IPv6;
  return network(family.networkAddressFromCIDR(String(content)), content[1]);
}

const url = (text: string): Boxed<string> => (isRequestUri(text) ? new Boxed("url", text) : fail("not a URL"));

function urlPart(
  pick: (parts: Readonly<Record<string, string | undefined>>) => CelValue,
): (value: Boxed<string>) => CelValue {
  const shape =
    /^(?:(?<scheme>[a-zA-Z][\w+.-]*):)?(?:\/\/(?:[^/?#]*@)?(?<host>[^/?#]*))?(?<path>\/[^?#]*)?[^?#]*(?:\?(?<query>[^#]*))?/;
  return ({ content }) => pick(shape.exec(content)?.groups ?? {});
}

function semver(text: string, normalise = false): Boxed<SemVer> {
  const version = normalise
    ? parseLooseVersion(text.replace(/(^v?|\.)0+(?=\d)/g, "$1"))
    : isStrictVersion(text)
      ? parseVersion(text)
      : undefined;
  return version ? new Boxed("semver", version) : fail("not a version");
}

const compare = (a: Boxed, b: Boxed): number =>
  a.type === "semver" ? (a.content as SemVer).compare(b.content as SemVer) : order(a, b);

const within = (pattern: string, most: number) => (text: string) => text.length <= most && matches(pattern, text);
const asPrefix = (test: (text: string) => boolean) => (text: string) => test(text.replace(/.-$/s, "a"));
const asFormat = (name: string) => (text: string) => hasFormat(formatNamed(name) as Format, text);
const isLabel = within(DNS_LABEL, 63);
const isSubdomain = within(DNS_SUBDOMAIN, 253);
const isStrictLabel = (text: string): boolean => isLabel(text) && /^[a-z]/.test(text);
const isNamePart = within(String.raw`^[A-Za-z0-9]([-\w.]*[A-Za-z0-9])?$`, 63);

const NAMED_FORMATS = new Map<string, (text: string) => boolean>([
  ["dns1123Label", isLabel],
  ["dns1123Subdomain", isSubdomain],
  ["dns1035Label", isStrictLabel],
  ["dns1123LabelPrefix", asPrefix(isLabel)],
  ["dns1123SubdomainPrefix", asPrefix(isSubdomain)],
  ["dns1035LabelPrefix", asPrefix(isStrictLabel)],
  [
    "qualifiedName",
    (text) =>
      isNamePart(text.slice(text.indexOf("/") + 1)) &&
      (!text.includes("/") || isSubdomain(text.split("/")[0] as string)),
  ],
  ["labelValue", (text) => text === "" || isNamePart(text)],
  ...["uri", "uuid", "byte", "date", "datetime"].map((name): [string, (text: string) => boolean] => [
    name,
    asFormat(name),
  ]),
]);

const inRange =
  (...ranges: string[]) =>
  ({ content }: Boxed<Address>) =>
    ranges.includes(content.range());

export const KUBERNETES_LIBRARY: readonly Overload[] = [
  ["quantity(string) quantity", quantity],
  ["isQuantity(string) bool", succeeds(quantity)],
  ["sign(quantity) int", ({ content }: Boxed<bigint>) => BigInt(order(content, 0n))],
  [".isInteger(quantity) bool", isWhole],
  [
    ".asInteger(quantity) int",
    (value: Boxed<bigint>) => (isWhole(value) ? value.content / NANO : fail("not an integer")),
  ],
  [".asApproximateFloat(quantity) double", ({ content }: Boxed<bigint>) => Number(content) / 1e9],
  [
    ".add(quantity,quantity|int) quantity",
    (a: Boxed<bigint>, b: bigint) => measured("quantity", a.content + nanosOf(b)),
  ],
  [
    ".sub(quantity,quantity|int) quantity",
    (a: Boxed<bigint>, b: bigint) => measured("quantity", a.content - nanosOf(b)),
  ],
  ...["quantity", "semver"].flatMap((type): Overload[] => [
    [`.isGreaterThan(${type},${type}) bool`, (a: Boxed, b: Boxed) => compare(a, b) > 0],
    [`.isLessThan(${type},${type}) bool`, (a: Boxed, b: Boxed) => compare(a, b) < 0],
    [`.compareTo(${type},${type}) int`, (a: Boxed, b: Boxed) => BigInt(compare(a, b))],
  ]),

  ...["", ",bool"].flatMap((extra): Overload[] => [
    [`semver(string${extra}) semver`, semver],
    [`isSemver(string${extra}) bool`, succeeds(semver)],
  ]),
  ...(["major", "minor", "patch"] as const).map(
    (part): Overload => [`.${part}(semver) int`, ({ content }: Boxed<SemVer>) => BigInt(content[part])],
  ),

  ["url(string) url", url],
  ["isURL(string) bool", isRequestUri],
  [".getScheme(url) string", urlPart(({ scheme = "" }) => scheme.toLowerCase())],
  [".getHost(url) string", urlPart(({ host = "" }) => host)],
  [".getHostname(url) string", urlPart(({ host = "" }) => host.replace(/:\d*$/, "").replace(/^\[(.*)\]$/, "$1"))],
  [".getPort(url) string", urlPart(({ host = "" }) => /:(\d*)$/.exec(host)?.[1] ?? "")],
  [".getEscapedPath(url) string", urlPart(({ path = "" }) => encodeURI(path).replaceAll("%25", "%"))],
  [
    ".getQuery(url) map<string;list<string>>",
    urlPart(
      ({ query }) =>
        new Map([...new URLSearchParams(query).keys()].map((key) => [key, new URLSearchParams(query).getAll(key)])),
    ),
  ],

  ["ip(string) ip", ip],
  ["isIP(string) bool", succeeds(ip)],
  ["ip.isCanonical(string) bool", (text: string) => String(ip(text).content) === text],
  [".family(ip) int", ({ content }: Boxed<Address>) => (content.kind() === "ipv4" ? 4n : 6n)],
  [".isUnspecified(ip) bool", ({ content }: Boxed<Address>) => content.toByteArray().every((byte) => byte === 0)],
  [".isLoopback(ip) bool", inRange("loopback")],
  [".isLinkLocalUnicast(ip) bool", inRange("linkLocal")],
  [".isLinkLocalMulticast(ip) bool", ({ content }: Boxed<Address>) => /^(224\.0\.0\.|ff.2:)/.test(String(content))],
  [
    ".isGlobalUnicast(ip) bool",
    (address: Boxed<Address>) => !inRange("unspecified", "loopback", "multicast", "linkLocal", "broadcast")(address),
  ],
  ["cidr(string) cidr", cidr],
  ["isCIDR(string) bool", succeeds(cidr)],
  [".ip(cidr) ip", ({ content }: Cidr) => new Boxed("ip", content[0])],
  [".masked(cidr) cidr", masked],
  [".prefixLength(cidr) int", ({ content }: Cidr) => BigInt(content[1])],
  [
    ".containsIP(cidr,ip|string) bool",
    (range: Cidr, other: Boxed<Address> | string) =>
      holds(range, (typeof other === "string" ? ip(other) : other).content),
  ],
  [
    ".containsCIDR(cidr,cidr|string) bool",
    (range: Cidr, other: Cidr | string) => {
      const [address, bits] = (typeof other === "string" ? cidr(other) : other).content;
      return bits >= range.content[1] && holds(range, address);
    },
  ],

  ...[...NAMED_FORMATS.keys()].map((name): Overload => [`format.${name}() format`, () => new Boxed("format", name)]),
  [
    "format.named(string) optional<format>",
    (name: string) => optional(NAMED_FORMATS.has(name) ? new Boxed("format", name) : undefined),
  ],
  [
    ".validate(format,string) optional<list<string>>",
    ({ content }: Boxed<string>, text: string) =>
      optional(NAMED_FORMATS.get(content)?.(text) ? undefined : [`not a valid ${content}`]),
  ],
];
