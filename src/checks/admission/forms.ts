// How the server wants names and other texts spelt.

import { isIP } from "node:net";
import { CompileError, parseCel } from "../../schema/cel/syntax.ts";

export interface NameForm {
  readonly pattern: { test(text: string): boolean };
  readonly most: number;
  /** What a message says of a text that doesn't fit. */
  readonly words: string;
  /** A text that fits, where a plain word doesn't. */
  readonly sample?: string;
}

const ANY_LENGTH = Number.POSITIVE_INFINITY;

const only = (pattern: RegExp, most: number, words: string): NameForm => ({
  pattern,
  most,
  words: `may only have ${words}`,
});

const being = (what: string, sample: string, test: (text: string) => boolean): NameForm => ({
  pattern: { test },
  most: ANY_LENGTH,
  words: `isn't ${what}`,
  sample,
});

export const fitsForm = ({ pattern, most }: NameForm, text: string): boolean =>
  text.length <= most && pattern.test(text);

export const DNS_LABEL = only(/^[a-z\d]([-a-z\d]*[a-z\d])?$/, 63, "lower-case letters, digits and inner dashes");

export const SERVICE_NAME = only(
  /^[a-z]([-a-z\d]*[a-z\d])?$/,
  63,
  "lower-case letters, digits and inner dashes, beginning with a letter",
);

export const SUBDOMAIN = only(
  /^[a-z\d]([-a-z\d]*[a-z\d])?(\.[a-z\d]([-a-z\d]*[a-z\d])?)*$/,
  253,
  "lower-case letters, digits, and inner dashes and dots",
);

export const PATH_SEGMENT = only(/^[^/%]+$/, ANY_LENGTH, "characters other than / and %");

export const LABEL_VALUE = only(
  /^[A-Za-z\d]([-\w.]*[A-Za-z\d])?$/,
  63,
  "letters, digits, and inner dashes, underscores and dots",
);

export const PORT_NAME = only(
  /^(?=.*[a-z])[a-z\d]+(-[a-z\d]+)*$/,
  15,
  "lower-case letters, digits and single inner dashes, with at least one letter",
);

export const DATA_KEY = only(/^(?!\.$|\.\.)[-.\w]+$/, 253, "letters, digits, dashes, underscores and dots");

export const VARIABLE_NAME = only(/^[ -<>-~]+$/, ANY_LENGTH, "printable ASCII characters other than =");

export const HEADER_NAME = only(/^[-A-Za-z\d]+$/, ANY_LENGTH, "letters, digits and dashes");

export const SYSCTL_NAME = only(
  /^([a-z\d]([-_a-z\d]*[a-z\d])?[./])*[a-z\d]([-_a-z\d]*[a-z\d])?$/,
  253,
  "lower-case words between dots or slashes",
);

export function isQualifiedName(text: string): boolean {
  const [name = "", prefix, more] = text.split("/").reverse();
  return more === undefined && (prefix === undefined || fitsForm(SUBDOMAIN, prefix)) && fitsForm(LABEL_VALUE, name);
}

export const QUALIFIED_NAME = being("a name as a label's key is, such as example.com/name", "custom", isQualifiedName);

export const PREFIXED_PATH = being(
  "a path with a domain before it, such as example.com/name",
  "example.com/custom",
  (text) => {
    const [, host = ""] = /^([^/]*)\/[\w/\-.~%!$&'()*+,;=:]+$/.exec(text) ?? [];
    return fitsForm(SUBDOMAIN, host);
  },
);

export const WEBHOOK_NAME = being(
  "a domain name of at least three parts",
  "custom.example.com",
  (text) => fitsForm(SUBDOMAIN, text) && text.split(".").length >= 3,
);

export const HOST = being("a host name in lower case", "custom.example.com", (text) =>
  fitsForm(SUBDOMAIN, text.replace(/^\*\./, "")),
);

/** The server is still lenient about leading zeros. */
const isAddress = (text: string): boolean => isIP(text.includes(":") ? text : text.replace(/\b0+(?=\d)/g, "")) !== 0;

export const ADDRESS = being("an IP address", "192.0.2.1", isAddress);

export const NO_ADDRESS = being("a host name", "custom.example.com", (text) => !isAddress(text));

export const CIDR = being("a range of addresses, such as 192.0.2.0/24", "192.0.2.0/24", (text) => {
  const [, address = "", bits] = /^(.*)\/(\d+)$/.exec(text.trim()) ?? [];
  return isAddress(address) && Number(bits) <= (address.includes(":") ? 128 : 32);
});

export const PERCENTAGE = being("a number or a percentage", "17%", (text) => /^\d+%$/.test(text));

export const RELATIVE_PATH = being(
  "a relative path without ..",
  "custom",
  (text) => !text.startsWith("/") && !text.split("/").includes(".."),
);

export const DESCENDING_PATH = being("a path without ..", "/custom", (text) => !text.split("/").includes(".."));

export const ABSOLUTE_PATH = being("a path that begins with /", "/custom", (text) => text.startsWith("/"));

export const WEBHOOK_PATH = being("a path of lower-case names that begins with /", "/custom", (text) => {
  const names = text.replace(/\/$/, "").split("/");
  return names[0] === "" && names.slice(1).every((name) => fitsForm(SUBDOMAIN, name));
});

export const WEBHOOK_URL = being("an https URL without a query", "https://custom.example.com", (text) =>
  /^https:\/\/[^/@?#\s]+(\/[^?#]*)?$/i.test(text),
);

const CRON_FIELD = /^(([*?]|(\d+|[a-z]{3})(-(\d+|[a-z]{3}))?)(\/\d+)?(,|$))+$/i;

const CRON_BOUNDS = [59, 23, 31, 12, 6];

export const SCHEDULE = being("a schedule of five fields", "17 * * * *", (text) => {
  if (text.startsWith("@")) return /^@(yearly|annually|monthly|weekly|daily|midnight|hourly|every .+)$/.test(text);
  const fields = text.trim().split(/\s+/);
  const isWithin = (field: string, most = 0): boolean =>
    (field.match(/(?<![/\d])\d+/g) ?? []).every((number) => Number(number) <= most);
  return (
    fields.length === 5 && fields.every((field, index) => CRON_FIELD.test(field) && isWithin(field, CRON_BOUNDS[index]))
  );
});

export const TIME_ZONE = being("a time zone", "Europe/Paris", (timeZone) => {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
});

const RESOURCES = /^(cpu|memory|ephemeral-storage|hugepages-.*)$/;

export const isContainerResource = (name: string): boolean =>
  isQualifiedName(name) && (name.includes("/") || RESOURCES.test(name));

/** The fields of a pod that a variable or a file can be given. */
export const podField = (fields: string): NameForm =>
  being(
    "a field that a pod can read",
    "metadata.name",
    (text) => /^metadata\.(labels|annotations)\['.*'\]$/.test(text) || fields.split(" ").includes(text),
  );

export const CONTAINER_RESOURCE = being("a limit or a request, such as limits.cpu", "limits.cpu", (text) =>
  RESOURCES.test(/^(?:limits|requests)\.(.*)/.exec(text)?.[1] ?? ""),
);

export const SEARCH_DOMAIN = being(
  "a domain name",
  "custom.example.com",
  (text) => text === "." || fitsForm(SUBDOMAIN, text.replace(/\.$/, "").replaceAll("_", "a")),
);

export const EXTERNAL_NAME = being("a domain name", "custom.example.com", (text) =>
  fitsForm(SUBDOMAIN, text.replace(/\.$/, "")),
);

export const IDENTIFIER = only(/^[A-Za-z_]\w*$/, ANY_LENGTH, "letters, digits and underscores, and no digit first");

export const PROVISIONER = being("a name such as example.com/name", "example.com/custom", (text) =>
  isQualifiedName(text.toLowerCase()),
);

export const GROUP_AND_VERSION = being("a group and a version", "apps/v1", (text) => /^[^/]+\/[^/]*$/.test(text));

/** Only its syntax: what the variables of a policy hold isn't modelled. */
export const CEL = being("valid CEL", "true", (text) => !(parseCel(text) instanceof CompileError));

export const CSI_DRIVER = being(
  "a domain name of at most 63 characters",
  "csi.example.com",
  (text) => text.length <= 63 && fitsForm(SUBDOMAIN, text.toLowerCase()),
);
