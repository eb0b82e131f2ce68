import { posix } from "node:path";
import { bounded, charge } from "../budget.ts";
import { print, quoted } from "../format.ts";
import { Dict, isNil, type Value } from "../values.ts";
import { computing, type Functions, passing } from "./signature.ts";

const present = (values: readonly Value[]): Value[] => values.filter((value) => !isNil(value));

export const textsOf = (value: Value): string[] => present(Array.isArray(value) ? value : [value]).map(print);

function indent(width: bigint, block: string): string {
  if (width < 0) throw new Error("negative Repeat count");
  const lines = block.split("\n");
  charge(lines.length / 32);
  const margin = " ".repeat(bounded(Number(width) * lines.length) / lines.length);
  return margin + lines.join(`\n${margin}`);
}

function trimAll(cutset: string, text: string): string {
  const characters = [...text];
  const cut = new Set(cutset);
  const isKept = (character: string): boolean => !cut.has(character);
  return characters.slice(Math.max(0, characters.findIndex(isKept)), characters.findLastIndex(isKept) + 1).join("");
}

/** Go cuts strings by bytes. */
const bytesOf = (text: string, from: number, to?: number): string => Buffer.from(text).subarray(from, to).toString();

function substring(from: bigint, to: bigint, text: string): string {
  const length = Buffer.byteLength(text);
  const [start, end] = [Math.max(0, Number(from)), from >= 0 && (to < 0 || to > length) ? length : Number(to)];
  if (start > end || end > length) throw new Error("slice bounds out of range");
  return bytesOf(text, start, end);
}

function abbreviated(text: string, offset: number, width: number): string {
  if (text.length <= width) return text;
  const start = Math.min(offset, text.length - (width - 3));
  if (start <= 4) return `${text.slice(0, width - 3)}...`;
  return `...${start + width - 3 < text.length ? abbreviated(text.slice(start), 0, width - 3) : text.slice(-(width - 3))}`;
}

function wrapped(width: number, lineBreak: string, text: string, breaksWords: boolean): string {
  const lines: string[] = [];
  let rest = text;
  for (const columns = Math.max(1, width); rest.length > columns; ) {
    if (rest.startsWith(" ")) {
      rest = rest.slice(1);
      continue;
    }
    charge(1);
    const before = rest.lastIndexOf(" ", columns);
    const at = before >= 0 ? before : breaksWords ? columns : rest.indexOf(" ", columns);
    if (at < 0) break;
    lines.push(rest.slice(0, at));
    rest = rest.slice(before < 0 && breaksWords ? at : at + 1);
  }
  bounded(lines.length * lineBreak.length);
  return [...lines, rest].join(lineBreak);
}

/** `HTTPServer` is two words, and so are `http2xx` and `a b`. A number belongs to the word before it, unless letters follow. */
function joinedWords(text: string, connector: string): string {
  return text
    .replace(
      /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|(?<=\p{L})(?=\d+\p{Ll})(?<!\d\p{Ll}+)|(?<=\d)(?=\p{Lu})/gu,
      connector,
    )
    .replace(/[\s_-]/g, connector)
    .toLowerCase();
}

/** One connector before each word goes; leading ones stay. */
function camelCase(text: string): string {
  const word = (_all: string, first: string, rest: string): string =>
    first.toUpperCase() +
    (first === first.toLowerCase() ? rest : rest.replace(/^\p{Lu}+/u, (run) => run.toLowerCase()));
  const [, lead = "", words = ""] = /^([\s_-]*)(.*)$/s.exec(text) ?? [];
  return lead + words.replace(/(?:^|[\s_-])([^\s_-])([^\s_-]*)/gu, word);
}

function split(separator: string, text: string, most = -1): string[] {
  const parts = separator === "" ? [...text] : text.split(separator);
  return most < 0 || parts.length <= most
    ? parts
    : most === 0
      ? []
      : [...parts.slice(0, most - 1), parts.slice(most - 1).join(separator)];
}

function replaced(old: string, replacement: string, text: string): string {
  const parts = old === "" ? ["", ...text, ""] : text.split(old);
  bounded(parts.length * replacement.length);
  charge(parts.length / 16);
  return parts.join(replacement);
}

const numbered = (parts: readonly string[]): Dict => Dict.of(parts.map((part, index) => [`_${index}`, part]));
const swapCase = (letter: string): string =>
  letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase();
const cleanPath = (path: string): string => posix.normalize(path).replace(/(?<=.)\/$/, "");

const PATHS: Functions = {
  base: computing("s", (path) => posix.basename(path) || (path ? "/" : ".")),
  dir: computing("s", (path) => cleanPath(path.slice(0, path.lastIndexOf("/") + 1))),
  clean: computing("s", cleanPath),
  ext: computing("s", (path) => /\.[^./]*$/.exec(path)?.[0] ?? ""),
  isAbs: computing("s", (path) => path.startsWith("/")),
};

export const STRINGS: Functions = {
  indent: passing("is", indent),
  nindent: passing("is", (width, block) => `\n${indent(width, block)}`),
  quote: passing("a*", (...values) =>
    present(values)
      .map((value) => quoted(print(value)))
      .join(" "),
  ),
  squote: passing("a*", (...values) =>
    present(values)
      .map((value) => `'${print(value)}'`)
      .join(" "),
  ),
  cat: passing("a*", (...values) => present(values).map(print).join(" ")),
  toString: passing("a", print),
  toStrings: passing("a", textsOf),
  join: passing("sa", (separator, items) => {
    bounded(textsOf(items).length * separator.length);
    return textsOf(items).join(separator);
  }),
  trim: passing("s", (text) => text.trim()),
  trimSuffix: passing("ss", (suffix, text) =>
    text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text,
  ),
  trimPrefix: passing("ss", (prefix, text) => (text.startsWith(prefix) ? text.slice(prefix.length) : text)),
  trimAll: computing("ss", trimAll),
  trimall: computing("ss", trimAll),
  hello: computing("", () => "Hello!"),
  upper: computing("s", (text) => text.toUpperCase()),
  lower: computing("s", (text) => text.toLowerCase()),
  title: computing("s", (text) => text.replace(/(?<![\p{L}\d_])\p{L}/gu, (letter) => letter.toUpperCase())),
  untitle: computing("s", (text) => text.replace(/(?<!\S)\S/gu, (letter) => letter.toLowerCase())),
  swapcase: computing("s", (text) => text.replace(/\p{L}/gu, swapCase)),
  snakecase: computing("s", (text) => joinedWords(text, "_")),
  kebabcase: computing("s", (text) => joinedWords(text, "-")),
  camelcase: computing("s", camelCase),
  initials: computing("s", (text) => text.match(/(?<!\S)\S/gu)?.join("") ?? ""),
  nospace: computing("s", (text) => text.replace(/\s/g, "")),
  trunc: computing("is", (length, text) =>
    length < 0 ? bytesOf(text, Number(length)) : bytesOf(text, 0, Number(length)),
  ),
  substr: computing("iis", substring),
  abbrev: computing("is", (width, text) => (width < 4 ? text : abbreviated(text, 0, Number(width)))),
  abbrevboth: computing("iis", (offset, width, text) =>
    width < 4 || (offset > 0 && width < 7) ? text : abbreviated(text, Number(offset), Number(width)),
  ),
  wrap: computing("is", (width, text) => wrapped(Number(width), "\n", text, false)),
  wrapWith: computing("iss", (width, lineBreak, text) => wrapped(Number(width), lineBreak || "\n", text, true)),
  repeat: computing("is", (times, text) => text.repeat(bounded(Number(times) * text.length) && Number(times))),
  replace: computing("sss", replaced),
  plural: computing("ssi", (one, many, count) => (count === 1n ? one : many)),
  contains: computing("ss", (part, text) => text.includes(part)),
  hasPrefix: computing("ss", (part, text) => text.startsWith(part)),
  hasSuffix: computing("ss", (part, text) => text.endsWith(part)),
  splitList: computing("ss", split),
  split: computing("ss", (separator, text) => numbered(split(separator, text))),
  splitn: computing("sis", (separator, most, text) => numbered(split(separator, text, Number(most)))),
  ...PATHS,
  ...Object.fromEntries(Object.entries(PATHS).map(([name, run]) => [`os${name.replace(/^./, swapCase)}`, run])),
};
