import ipaddr from "ipaddr.js";
import { matches } from "./pattern/regex.ts";

/** A string format that the API server enforces. */
export interface Format {
  readonly name: string;
  /** Every valid string matches this. */
  readonly pattern: string;
  /** What the pattern leaves out. Without it, the pattern is the whole format. */
  readonly check?: (text: string) => boolean;
  readonly samples: readonly string[];
}

const HEX = "[0-9a-fA-F]";
const HOST_CHARACTER = String.raw`a-zA-Z0-9\p{S}\p{L}`;
const CHANNEL = String.raw`\s*(0|[1-9]\d?|1\d\d?|2[0-4]\d|25[0-5])\s*`;

const uuid = (version: string, variant: string): string =>
  `^${HEX}{8}-?${HEX}{4}-?${version}${HEX}{3}-?${variant}${HEX}{3}-?${HEX}{12}$`;

function isAddress(text: string): boolean {
  if (text.includes(":")) return !text.includes("%") && ipaddr.IPv6.isValid(text);
  return /^\d+(\.\d+){3}$/.test(text) && text.split(".").every((part) => Number(part) < 256);
}

function isCidr(text: string): boolean {
  const [address = "", bits] = text.split("/");
  return isAddress(address) && Number(bits) <= (address.includes(":") ? 128 : 32);
}

function isDate(text: string): boolean {
  const time = Date.parse(`${text}T00:00:00Z`);
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(text);
}

/** Go's `url.ParseRequestURI`: an absolute URL or an absolute path. */
export function isRequestUri(text: string): boolean {
  if ([...text].some((character) => character < " " || character === "\x7f")) return false;
  const [, scheme, rest = ""] = /^([a-zA-Z][a-zA-Z0-9+.-]*:)?([^?]*)/.exec(text) ?? [];
  if (!rest.startsWith("/")) return scheme !== undefined || text === "*";
  if (/%(?![0-9a-fA-F]{2})/.test(rest)) return false;
  const authority = scheme ? /^\/\/([^/]*)/.exec(rest)?.[1] : undefined;
  return (
    !authority ||
    (/^([\w.~:!$&'()*+,;=%@-]*@)?(\[[\w:.%]*\]|[^ #@[\\^`{|}%]*?)(:\d*)?$/.test(authority) &&
      !/:[^:\]@]*[^\d:\]@][^:\]@]*$/.test(authority))
  );
}

function hasCheckDigit(text: string, length: number, weight: (index: number) => number, modulus: number): boolean {
  const digits = [...text.replace(/[\s-]/g, "")].map((digit, index) =>
    digit === "X" && index === 9 && length === 10 ? 10 : Number(digit),
  );
  return (
    digits.length === length && digits.reduce((sum, digit, index) => sum + digit * weight(index), 0) % modulus === 0
  );
}

const isIsbn10 = (text: string): boolean => hasCheckDigit(text, 10, (index) => index + 1, 11);
const isIsbn13 = (text: string): boolean => hasCheckDigit(text, 13, (index) => (index % 2 ? 3 : 1), 10);

function isCardNumber(text: string): boolean {
  const digits = text.replace(/\D/g, "");
  const issued =
    /^(4\d{12}(\d{3})?|5[1-5]\d{14}|6(011|5\d\d)\d{12}|3[47]\d{13}|3(0[0-5]|[68]\d)\d{11}|(2131|1800|35\d{3})\d{11})$/;
  const luhn = [...digits]
    .reverse()
    .map((digit, index) => (index % 2 ? Number("0246813579"[Number(digit)]) : Number(digit)));
  return issued.test(digits) && luhn.reduce((sum, digit) => sum + digit, 0) % 10 === 0;
}

const GO_DURATION = String.raw`^[-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h))+)$`;
const WORDY_DURATION = String.raw`\d\s*(?i:(ns|us|µs|ms|s|m|h|hr|d|w|wk)($|[^a-zµ])|nano|micro|milli|sec|min|hour|day|week)`;

const DEFINITIONS: Readonly<Record<string, Omit<Format, "name">>> = {
  bsonobjectid: { pattern: `^${HEX}{24}$`, samples: [] },
  uri: {
    pattern: String.raw`^(/|\*$|[a-zA-Z][a-zA-Z0-9+.-]*:)`,
    check: isRequestUri,
    samples: ["https://example.com/a", "/a"],
  },
  email: {
    pattern: ".@.",
    check: (text) =>
      /^\s*(?:[\w ]*<)?[^\s"(),.:;<>@[\\\]]+(\.[^\s"(),.:;<>@[\\\]]+)*@[^\s"(),.:;<>@[\\\]]+(\.[^\s"(),.:;<>@[\\\]]+)*>?\s*$/.test(
        text,
      ) && text.includes("<") === text.includes(">"),
    samples: ["a@example.com"],
  },
  hostname: {
    pattern: String.raw`^[${HOST_CHARACTER}](-?[${HOST_CHARACTER}]*|([-${HOST_CHARACTER}]*[${HOST_CHARACTER}])?\.([${HOST_CHARACTER}]([-${HOST_CHARACTER}]*[${HOST_CHARACTER}])?\.)*[a-zA-Z\p{L}]{2,})$`,
    check: (text) => Buffer.byteLength(text) <= 255 && text.split(".").every((label) => Buffer.byteLength(label) <= 63),
    samples: ["example.com", "Example"],
  },
  ipv4: {
    pattern: String.raw`^([0-9a-fA-F:]*:)?\d+(\.\d+){3}$`,
    check: isAddress,
    samples: ["192.0.2.1", "::ffff:192.0.2.1"],
  },
  ipv6: { pattern: "^[0-9a-fA-F:]*:[0-9a-fA-F:.]+$", check: isAddress, samples: ["2001:db8::1", "::"] },
  cidr: { pattern: String.raw`^[0-9a-fA-F:.]+/\d+$`, check: isCidr, samples: ["192.0.2.0/24", "2001:db8::/32"] },
  mac: {
    pattern: String.raw`^${HEX}{2}((:${HEX}{2}){5}((:${HEX}{2}){2}((:${HEX}{2}){12})?)?|(-${HEX}{2}){5}((-${HEX}{2}){2}((-${HEX}{2}){12})?)?|${HEX}{2}(\.${HEX}{4}){2}(\.${HEX}{4}((\.${HEX}{4}){6})?)?)$`,
    samples: ["00:00:5e:00:53:01"],
  },
  uuid: { pattern: uuid(HEX, HEX), samples: ["aaaaaaaa-aaaa-aaaa-aaaa-aaaaaaaaaaaa"] },
  uuid3: { pattern: uuid("3", HEX), samples: [] },
  uuid4: { pattern: uuid("4", "[89abAB]"), samples: [] },
  uuid5: { pattern: uuid("5", "[89abAB]"), samples: [] },
  isbn: {
    pattern: String.raw`^[\dX\s-]+$`,
    check: (text) => isIsbn10(text) || isIsbn13(text),
    samples: ["0000000000", "0000000000000"],
  },
  isbn10: { pattern: String.raw`^[\dX\s-]+$`, check: isIsbn10, samples: ["0000000000"] },
  isbn13: { pattern: String.raw`^[\d\s-]+$`, check: isIsbn13, samples: ["0000000000000"] },
  creditcard: { pattern: String.raw`\d`, check: isCardNumber, samples: ["4111111111111111"] },
  ssn: { pattern: String.raw`^\d{3}[- ]\d{2}[- ]\d{4}$`, samples: [] },
  hexcolor: { pattern: `^#?(${HEX}{3}|${HEX}{6})$`, samples: [] },
  rgbcolor: { pattern: String.raw`^rgb\(${CHANNEL},${CHANNEL},${CHANNEL}\)$`, samples: [] },
  byte: {
    pattern: "^([A-Za-z0-9+/]{4})*[A-Za-z0-9+/]{2}(==|[A-Za-z0-9+/]=|[A-Za-z0-9+/]{2})$",
    samples: ["YQ==", "YWJj"],
  },
  date: { pattern: String.raw`^\d{4}-\d\d-\d\d$`, check: isDate, samples: ["2020-01-01", "2021-01-01"] },
  datetime: {
    pattern: String.raw`(?i)^\d{4}-\d\d-\d\dt([01]\d|2[0-3]):[0-5]\d:[0-5]\d([^t\n]\d+)?(z|[+-]\d\d:\d\d)($|t)`,
    check: (text) => isDate(text.slice(0, 10)),
    samples: ["2020-01-01T00:00:00Z", "2021-01-01T00:00:00Z", "2020-01-01T01:00:00+01:00"],
  },
  duration: { pattern: `${GO_DURATION}|${WORDY_DURATION}`, samples: ["1s", "1h", "0s", "1ms", "9000h", "1000ms"] },
};

const FORMATS = new Map(
  Object.entries(DEFINITIONS).map(([name, definition]): [string, Format] => [name, { name, ...definition }]),
);

/** Undefined for the many formats that the API server ignores. */
export function formatNamed(name: string | undefined): Format | undefined {
  return FORMATS.get(name?.replaceAll("-", "") ?? "");
}

export function hasFormat(format: Format, text: string): boolean {
  return matches(format.pattern, text) && (format.check?.(text) ?? true);
}
