// The functions of Go templates, Sprig and Helm whose result depends only on their arguments. Any other gives an unknown.
import { createHash } from "node:crypto";
import { posix } from "node:path";
import { RE2JS } from "re2js";
import satisfies from "semver/functions/satisfies.js";
import type { Json } from "../../../data/json.ts";
import { LIMITS } from "../../../data/limits.ts";
import { parseLooseVersion } from "../../../data/version.ts";
import { parseYaml, toSortedYaml } from "../../../yaml/parse.ts";
import {
  copyOf,
  type Dict,
  dictOf,
  isDict,
  isTruthy,
  keyOf,
  lengthOf,
  type Method,
  print,
  sortedEntries,
  type Value,
} from "./values.ts";

const text = (value: Value): string => (value === undefined || value === null ? "" : printed(value));
const list = (value: Value): Value[] => (Array.isArray(value) ? value : []);
const dict = (value: Value): Dict => (isDict(value) ? value : dictOf([]));
const whole = (value: Value): bigint =>
  typeof value === "bigint" ? value : BigInt.asIntN(64, BigInt(Math.trunc(Number(value ?? 0)) || 0));
const isNumber = (value: Value): boolean => typeof value === "bigint" || typeof value === "number";
const present = (values: Value[]): Value[] => values.filter((value) => value !== undefined && value !== null);

export function bounded(size: number): number {
  if (size > LIMITS.renderedCharacters)
    throw new Error(`it builds a value past the limit of ${LIMITS.renderedCharacters / 2 ** 20} MiB`);
  return Math.max(0, size);
}

/** Also stops at a value that holds itself, or that repeats a part exponentially often. */
function toJson(value: Value): Json {
  let size = 0;
  const convert = (item: Value): Json => {
    size = bounded(size + 64 + (typeof item === "string" ? item.length : 0));
    if (Array.isArray(item)) return item.map(convert);
    if (isDict(item)) return Object.fromEntries(sortedEntries(item).map(([key, inner]) => [key, convert(inner)]));
    return typeof item === "bigint" ? Number(item) : typeof item === "function" ? null : (item ?? null);
  };
  return convert(value);
}

export function checkSize(value: Value): Value {
  if (typeof value === "string" || Array.isArray(value)) bounded(value.length * (Array.isArray(value) ? 64 : 1));
  return value;
}

/** `print`, for a value that a template may have built. */
export function printed(value: Value): string {
  if (typeof value === "object") toJson(value);
  return print(value);
}

const same = (a: Value, b: Value): boolean =>
  isNumber(a) && isNumber(b)
    ? Number(a) === Number(b)
    : typeof a === "object" || typeof b === "object"
      ? JSON.stringify(toJson(a)) === JSON.stringify(toJson(b))
      : a === b;
const less = (a: Value, b: Value): boolean => (typeof a === "string" ? a < text(b) : Number(a) < Number(b));

function indent(width: Value, block: Value): string {
  const lines = text(block).split("\n");
  const margin = " ".repeat(bounded(Number(width) * lines.length) / lines.length);
  return margin + lines.join(`\n${margin}`);
}

function printf(format: Value, ...args: Value[]): string {
  return text(format).replace(
    /%([-+0 #]*)(\d{0,3})(?:\.(\d\d?))?([a-zA-Z%])/g,
    (_all, flags: string, width: string, precision: string | undefined, verb: string) => {
      if (verb === "%") return "%";
      const value = args.shift();
      const isWrong =
        (verb === "d" && typeof value !== "bigint") ||
        (verb === "s" && (isNumber(value) || typeof value === "boolean" || value === undefined || value === null));
      if (isWrong)
        return `%!${verb}(${value === undefined || value === null ? "" : `${kindOf(value)}=`}${printed(value)})`;
      const body =
        verb === "q"
          ? JSON.stringify(printed(value))
          : verb === "f"
            ? Number(value).toFixed(Number(precision ?? 6))
            : printed(value);
      return flags.includes("-")
        ? body.padEnd(Number(width))
        : body.padStart(Number(width), flags.includes("0") ? "0" : " ");
    },
  );
}

function kindOf(value: Value): string {
  if (value === undefined || value === null) return "invalid";
  return Array.isArray(value)
    ? "slice"
    : isDict(value)
      ? "map"
      : ({ bigint: "int", number: "float64", boolean: "bool" }[typeof value as string] ?? "string");
}

const typeOf = (value: Value): string =>
  ({ map: "map[string]interface {}", slice: "[]interface {}", invalid: "<nil>" })[kindOf(value)] ?? kindOf(value);

function merge(overwrites: boolean, target: Value, ...sources: Value[]): Dict {
  const into = dict(target);
  for (const [key, value] of sources.flatMap((source) => (toJson(source) ? Object.entries(dict(source)) : []))) {
    if (isDict(into[key]) && isDict(value)) merge(overwrites, into[key], value);
    else if (overwrites || !isTruthy(into[key])) into[key] = value;
  }
  return into;
}

/** Helm's ranges are npm's, except that a comma also means "and". */
export function versionSatisfies(range: string, version: string): boolean {
  const npmRange = range.replaceAll(",", " ").replace(/(?<![\d.])(v?\d+\.\d+)(?=-\w)/g, "$1.0");
  return satisfies(parseLooseVersion(version) ?? "0.0.0", npmRange, {
    includePrerelease: /\d-\w/.test(range),
    loose: true,
  });
}

const regex = (pattern: Value): RE2JS => RE2JS.compile(text(pattern));
const fold =
  (step: (a: bigint, b: bigint) => bigint): Method =>
  (...args) =>
    args.map(whole).reduce((a, b) => BigInt.asIntN(64, step(a, b)));
const ascending = (values: Value[]): bigint[] => values.map(whole).sort((a, b) => Number(a - b));
const digest =
  (algorithm: string): Method =>
  (value) =>
    createHash(algorithm).update(text(value)).digest("hex");
const until = (start: Value, end: Value, step: Value): bigint[] =>
  Array.from(
    { length: bounded(Math.ceil(Number(whole(end) - whole(start)) / (Number(step) || 1)) * 64) / 64 },
    (_, index) => whole(start) + BigInt(index) * whole(step),
  );
const parsed: Method = (source) => copyOf(parseYaml(text(source))) ?? dictOf([]);
const asYaml: Method = (value) => toSortedYaml(toJson(value)).trimEnd();

function trimmed(cutset: Value, value: Value): string {
  const characters = [...text(value)];
  const isKept = (character: string): boolean => !text(cutset).includes(character);
  return characters.slice(Math.max(0, characters.findIndex(isKept)), characters.findLastIndex(isKept) + 1).join("");
}

/** These keep an unknown argument's mark in their result, or only store the argument. */
export const TRANSPARENT: Readonly<Record<string, Method>> = {
  indent,
  nindent: (width, block) => `\n${indent(width, block)}`,
  quote: (...values) =>
    present(values)
      .map((value) => JSON.stringify(printed(value)))
      .join(" "),
  squote: (...values) =>
    present(values)
      .map((value) => `'${printed(value)}'`)
      .join(" "),
  print: (...values) =>
    values
      .map(
        (value, index) =>
          (index > 0 && typeof value !== "string" && typeof values[index - 1] !== "string" ? " " : "") + printed(value),
      )
      .join(""),
  println: (...values) => `${values.map(printed).join(" ")}\n`,
  printf,
  cat: (...values) => present(values).map(printed).join(" "),
  toString: (value: Value) => printed(value),
  trim: (value) => text(value).trim(),
  trimSuffix: (suffix, value) =>
    text(suffix) && text(value).endsWith(text(suffix)) ? text(value).slice(0, -text(suffix).length) : text(value),
  trimPrefix: (prefix, value) =>
    text(value).startsWith(text(prefix)) ? text(value).slice(text(prefix).length) : text(value),
  list: (...values) => values,
  tuple: (...values) => values,
  dict: (...values) =>
    dictOf(
      values.flatMap((key, index): [string, Value][] =>
        index % 2 === 0 ? [[text(key), values[index + 1] ?? null]] : [],
      ),
    ),
  set: (target, key, value) => Object.assign(dict(target), dictOf([[text(key), value]])),
  default: (fallback, value) => (isTruthy(value) ? value : fallback),
  coalesce: (...values) => values.find(isTruthy),
  append: (items, item) => [...list(items), item],
  prepend: (items, item) => [item, ...list(items)],
};

export const FUNCTIONS: Readonly<Record<string, Method>> = {
  ...TRANSPARENT,
  not: (value) => !isTruthy(value),
  empty: (value) => !isTruthy(value),
  all: (...values) => values.every(isTruthy),
  any: (...values) => values.some(isTruthy),
  eq: (a, ...others) => others.some((b) => same(a, b)),
  ne: (a, b) => !same(a, b),
  deepEqual: same,
  lt: less,
  gt: (a, b) => less(b, a),
  le: (a, b) => !less(b, a),
  ge: (a, b) => !less(a, b),
  ternary: (yes, no, test) => (isTruthy(test) ? yes : no),
  len: (value) => BigInt(lengthOf(value)),
  index: (value, ...keys) => keys.reduce((at, key) => (Array.isArray(at) ? at[Number(key)] : keyOf(at, key)), value),
  slice: (value, from, to) =>
    (typeof value === "string" ? value : list(value)).slice(
      Number(from ?? 0),
      to === undefined ? undefined : Number(to),
    ),
  kindOf,
  kindIs: (kind, value) => kindOf(value) === kind,
  typeOf,
  typeIs: (type, value) => typeOf(value) === type,

  upper: (value) => text(value).toUpperCase(),
  lower: (value) => text(value).toLowerCase(),
  title: (value) => text(value).replace(/\b[a-z]/g, (letter) => letter.toUpperCase()),
  nospace: (value) => text(value).replace(/\s/g, ""),
  trimAll: trimmed,
  trunc: (length, value) =>
    Number(length) < 0 ? text(value).slice(Number(length)) : text(value).slice(0, Number(length)),
  substr: (from, to, value) => text(value).slice(Math.max(0, Number(from)), Number(to) < 0 ? undefined : Number(to)),
  repeat: (times, value) => text(value).repeat(bounded(Number(times) * text(value).length) && Number(times)),
  replace: (old, replacement, value) =>
    text(value)
      .split(text(old))
      .join(bounded(text(value).split(text(old)).length * text(replacement).length) ? text(replacement) : ""),
  contains: (part, value) => text(value).includes(text(part)),
  hasPrefix: (part, value) => text(value).startsWith(text(part)),
  hasSuffix: (part, value) => text(value).endsWith(text(part)),
  splitList: (separator, value) => text(value).split(text(separator)),
  split: (separator, value) =>
    dictOf(
      text(value)
        .split(text(separator))
        .map((part, index) => [`_${index}`, part]),
    ),
  join: (separator, items) =>
    Array.isArray(items) ? toJson(items) && present(items).map(print).join(text(separator)) : text(items),
  toStrings: (items) => list(items).map(printed),
  base: (path) => posix.basename(text(path)),
  dir: (path) => posix.dirname(text(path)),
  ext: (path) => posix.extname(text(path)),
  b64enc: (value) => Buffer.from(text(value)).toString("base64"),
  b64dec: (value) => Buffer.from(text(value), "base64").toString(),
  sha1sum: digest("sha1"),
  sha256sum: digest("sha256"),
  regexMatch: (pattern, value) => regex(pattern).test(text(value)),
  regexFind: (pattern, value) => regex(pattern).exec(text(value))?.[0] ?? "",
  regexSplit: (pattern, value, most) => regex(pattern).split(text(value), Number(most)),
  regexReplaceAll: (pattern, value, replacement) =>
    regex(pattern)
      .matcher(text(value))
      .replaceAll(text(replacement).replace(/\$\{(\d+)\}/g, "$$$1")),
  regexReplaceAllLiteral: (pattern, value, replacement) =>
    regex(pattern).split(text(value), -1).join(text(replacement)),
  semverCompare: (range, version) => versionSatisfies(text(range), text(version)),
  toYaml: asYaml,
  toYamlPretty: asYaml,
  toJson: (value) => JSON.stringify(toJson(value)),
  toRawJson: (value) => JSON.stringify(toJson(value)),
  toPrettyJson: (value) => JSON.stringify(toJson(value), null, 2),
  fromYaml: parsed,
  fromYamlArray: (source) => list(parsed(source)),
  fromJson: parsed,
  fromJsonArray: (source) => list(parsed(source)),

  int: whole,
  int64: whole,
  atoi: whole,
  float64: (value) => Number(value ?? 0) || 0,
  add: fold((a, b) => a + b),
  add1: (value) => whole(value) + 1n,
  sub: fold((a, b) => a - b),
  mul: fold((a, b) => a * b),
  div: fold((a, b) => a / b),
  mod: fold((a, b) => a % b),
  max: (...args) => ascending(args).at(-1),
  min: (...args) => ascending(args)[0],
  until: (end) => until(0n, end, 1n),
  untilStep: until,

  first: (items) => list(items)[0],
  last: (items) => list(items).at(-1),
  rest: (items) => list(items).slice(1),
  initial: (items) => list(items).slice(0, -1),
  reverse: (items) => list(items).toReversed(),
  concat: (...lists) => lists.flatMap(list),
  compact: (items) => list(items).filter(isTruthy),
  has: (item, items) => list(items).some((other) => same(item, other)),
  without: (items, ...unwanted) => list(items).filter((item) => !unwanted.some((other) => same(item, other))),
  uniq: (items) => [...new Map(list(items).map((item) => [printed(item), item])).values()],
  sortAlpha: (items) => list(items).map(printed).sort(),
  get: (source, key) => keyOf(source, key) ?? "",
  hasKey: (source, key) => Object.hasOwn(dict(source), text(key)),
  keys: (...sources) => sources.flatMap((source) => Object.keys(dict(source)).sort()),
  values: (source) => Object.values(dict(source)),
  pluck: (key, ...sources) => present(sources.map((source) => keyOf(source, key))),
  pick: (source, ...keys) => dictOf(Object.entries(dict(source)).filter(([key]) => keys.includes(key))),
  omit: (source, ...keys) => dictOf(Object.entries(dict(source)).filter(([key]) => !keys.includes(key))),
  unset: (target, key) => delete dict(target)[text(key)] && target,
  dig: (...args) => args.slice(0, -2).reduce(keyOf, args.at(-1)) ?? args.at(-2),
  merge: (target, ...sources) => merge(false, target, ...sources),
  mergeOverwrite: (target, ...sources) => merge(true, target, ...sources),
  deepCopy: (value) => (toJson(value) === null ? value : copyOf(value)),
};
