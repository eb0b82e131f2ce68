import type { RE2JS } from "re2js";
import { spend, Undecided } from "../budget.ts";
import { compilePattern, matches } from "../pattern/regex.ts";
import { checkedInt, checkedUint, OPERATORS } from "./operators.ts";
import {
  Boxed,
  type CelValue,
  fail,
  measured,
  optional,
  order,
  parseDuration,
  parseTimestamp,
  same,
  typeNameOf,
} from "./values.ts";

/**
 * A signature and, where upgate can evaluate it, its function. A leading dot makes it a method of its first parameter;
 * capital letters are type variables; `a|b` stands for one overload each.
 */
export type Overload = readonly [signature: string, run?: (...args: never[]) => CelValue];

type List = readonly CelValue[];
type Optional = Boxed<CelValue | undefined>;

const count = (size: number): bigint => BigInt(size);
const size = (value: string | Uint8Array | List | ReadonlyMap<CelValue, CelValue>): bigint =>
  count(value instanceof Map ? value.size : [...(value as List)].length);
const includes = (list: List, item: CelValue): boolean => list.some((other) => same(item, other));
const extreme = (sign: number) => (list: List) =>
  list.length === 0 ? fail("empty list") : list.reduce((best, item) => (order(item, best) === sign ? item : best));

function regexOf(pattern: string): RE2JS {
  const regex = compilePattern(pattern);
  return regex instanceof Error ? fail("invalid pattern") : regex;
}

function findAll(text: string, pattern: string, most = -1n): string[] {
  const matcher = regexOf(pattern).matcher(text);
  const found: string[] = [];
  while (count(found.length) !== most && matcher.find()) {
    spend(text.length);
    found.push(matcher.group() ?? "");
  }
  return found;
}

function slice<Item>(items: readonly Item[], from: bigint, to = count(items.length)): Item[] {
  return from < 0n || from > to || to > count(items.length)
    ? fail("index out of range")
    : items.slice(Number(from), Number(to));
}

function indexOf(text: string, part: string, offset: bigint | undefined, last: boolean): bigint {
  const start = offset === undefined ? undefined : slice([...text], 0n, offset).join("").length;
  const at = last ? text.lastIndexOf(part, start) : text.indexOf(part, start);
  return at < 0 ? -1n : size(text.slice(0, at));
}

function split(text: string, separator: string, most = -1n): string[] {
  const parts = separator === "" ? [...text] : text.split(separator);
  const kept = Number(most) - 1;
  return most === 0n
    ? []
    : most < 0n || parts.length <= most
      ? parts
      : [...parts.slice(0, kept), parts.slice(kept).join(separator)];
}

function replace(text: string, old: string, replacement: string, most = -1n): string {
  spend((text.length * replacement.length) / 8);
  let done = 0n;
  return text.replaceAll(old, (found) => (most < 0n || done++ < most ? replacement : found));
}

function range(length: bigint): bigint[] {
  spend(Math.abs(Number(length)));
  return Array.from({ length: Number(length) }, (_, index) => count(index));
}

function toInt(value: CelValue): bigint {
  if (typeof value === "string") return /^[-+]?\d+$/.test(value) ? BigInt(value) : fail("not an integer");
  if (typeof value === "number") return Number.isFinite(value) ? BigInt(Math.trunc(value)) : fail("not finite");
  return value instanceof Boxed
    ? (value.measure as bigint) / (value.type === "timestamp" ? 1_000_000_000n : 1n)
    : (value as bigint);
}

function toDouble(value: CelValue): number {
  if (typeof value !== "string") return Number(value instanceof Boxed ? value.measure : value);
  if (/^[-+]?(inf|nan|0x)/i.test(value)) throw new Undecided("it converts an unusual number");
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(value) ? Number(value) : fail("not a number");
}

function toText(value: CelValue): string {
  if (value instanceof Uint8Array) return Buffer.from(value).toString();
  if (!(value instanceof Boxed)) return String(value);
  const milliseconds = Number(value.measure) / 1e6;
  if (value.type === "timestamp") return new Date(milliseconds).toISOString().replace(".000", "");
  return value.type === "duration" ? `${milliseconds / 1000}s` : String(value.content);
}

const DATE_PARTS: Readonly<Record<string, (date: Date) => number>> = {
  getFullYear: (date) => date.getUTCFullYear(),
  getMonth: (date) => date.getUTCMonth(),
  getDate: (date) => date.getUTCDate(),
  getDayOfMonth: (date) => date.getUTCDate() - 1,
  getDayOfWeek: (date) => date.getUTCDay(),
  getDayOfYear: (date) => Math.floor((date.getTime() - Date.UTC(date.getUTCFullYear(), 0, 1)) / 864e5),
  getHours: (date) => date.getUTCHours(),
  getMinutes: (date) => date.getUTCMinutes(),
  getSeconds: (date) => date.getUTCSeconds(),
  getMilliseconds: (date) => date.getUTCMilliseconds(),
};
const DURATION_UNITS = { getHours: 36e11, getMinutes: 6e10, getSeconds: 1e9, getMilliseconds: 1e6 };

const ORDERED = "int|uint|double|bool|string|bytes|duration|timestamp".split("|");
const NUMERIC = "int|uint|double";

/** Types only: operators are evaluated by their own table. */
const OPERATOR_TYPES: readonly string[] = [
  ...["==", "!="].map((operator) => `${operator}(A,A) bool`),
  ...["<", "<=", ">", ">="].flatMap((operator) => [
    `${operator}(${NUMERIC},${NUMERIC}) bool`,
    ...ORDERED.slice(3).map((type) => `${operator}(${type},${type}) bool`),
  ]),
  ...["+", "-", "*", "/"].flatMap((operator) =>
    NUMERIC.split("|").map((type) => `${operator}(${type},${type}) ${type}`),
  ),
  ...["string", "bytes", "list<A>", "duration"].map((type) => `+(${type},${type}) ${type}`),
  ...["%(int,int) int", "%(uint,uint) uint", "+(timestamp,duration) timestamp", "+(duration,timestamp) timestamp"],
  ...["-(timestamp,timestamp) duration", "-(timestamp,duration) timestamp", "-(duration,duration) duration"],
  ...[
    "!(bool) bool",
    "&&(bool,bool) bool",
    "||(bool,bool) bool",
    "?:(bool,A,A) A",
    "negate(int) int",
    "negate(double) double",
  ],
  ...["in(A,list<A>) bool", "in(A,map<A;B>) bool", "[](list<A>,int) A", "[](map<A;B>,A) B"],
  ...["[]", "[?]"].flatMap((index) => [
    `${index}(optional<list<A>>,int) optional<A>`,
    `${index}(optional<map<A;B>>,A) optional<B>`,
  ]),
  ...["[?](list<A>,int) optional<A>", "[?](map<A;B>,A) optional<B>"],
];

export const STANDARD_LIBRARY: readonly Overload[] = [
  ...OPERATOR_TYPES.map((signature): Overload => [signature]),
  ...["", "."].flatMap((form): Overload[] => [
    [`${form}size(string|bytes|list<A>|map<A;B>) int`, size],
    [
      `${form}matches(string,string) bool`,
      (text: string, pattern: string) => regexOf(pattern) && matches(pattern, text),
    ],
  ]),
  ["type(A) type", (value: CelValue) => new Boxed("type", typeNameOf(value))],
  ["dyn(A) dyn", (value: CelValue) => value],
  ["int(int|uint|double|string|timestamp|duration) int", (value: CelValue) => checkedInt(toInt(value))],
  ["uint(int|uint|double|string) uint", (value: CelValue) => checkedUint(toInt(value))],
  ["double(int|uint|double|string) double", toDouble],
  ["string(string|int|uint|double|bool|bytes|duration|timestamp|ip|cidr) string", toText],
  ["bytes(string|bytes) bytes", (value: string) => Buffer.from(value)],
  [
    "bool(bool|string) bool",
    (value: CelValue) =>
      /^(1|t|true|True|TRUE|T)$/.test(String(value)) ||
      (/^(0|f|false|False|FALSE|F)$/.test(String(value)) ? false : fail("not a bool")),
  ],
  [
    "duration(string|duration) duration",
    (value: string | Boxed) => (typeof value === "string" ? parseDuration(value) : value),
  ],
  [
    "timestamp(string|timestamp) timestamp",
    (value: string | Boxed) => (typeof value === "string" ? parseTimestamp(value) : value),
  ],
  ["timestamp(int) timestamp", (seconds: bigint) => measured("timestamp", seconds * 1_000_000_000n)],
  ...Object.entries(DATE_PARTS).flatMap(([name, part]): Overload[] => [
    [`.${name}(timestamp) int`, (time: Boxed) => count(part(new Date(Number(time.measure) / 1e6)))],
    [`.${name}(timestamp,string) int`],
  ]),
  ...Object.entries(DURATION_UNITS).map(
    ([name, unit]): Overload => [`.${name}(duration) int`, (span: Boxed<bigint>) => span.content / count(unit)],
  ),

  [".contains(string,string) bool", (text: string, part: string) => text.includes(part)],
  [".startsWith(string,string) bool", (text: string, part: string) => text.startsWith(part)],
  [".endsWith(string,string) bool", (text: string, part: string) => text.endsWith(part)],
  [".charAt(string,int) string", (text: string, at: bigint) => slice([...text], at)[0] ?? ""],
  ...["", ",int"].flatMap((extra): Overload[] => [
    [
      `.indexOf(string,string${extra}) int`,
      (text: string, part: string, from?: bigint) => indexOf(text, part, from, false),
    ],
    [
      `.lastIndexOf(string,string${extra}) int`,
      (text: string, part: string, from?: bigint) => indexOf(text, part, from, true),
    ],
    [
      `.substring(string,int${extra}) string`,
      (text: string, from: bigint, to?: bigint) => slice([...text], from, to).join(""),
    ],
    [`.split(string,string${extra}) list<string>`, split],
    [`.replace(string,string,string${extra}) string`, replace],
    [`.findAll(string,string${extra}) list<string>`, findAll],
    [
      `.flatten(list<A>${extra}) list<dyn>`,
      (list: List, depth = 1n) => (list as unknown[]).flat(Number(depth)) as List,
    ],
  ]),
  [".find(string,string) string", (text: string, pattern: string) => findAll(text, pattern, 1n)[0] ?? ""],
  [".lowerAscii(string) string", (text: string) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase())],
  [".upperAscii(string) string", (text: string) => text.replace(/[a-z]/g, (letter) => letter.toUpperCase())],
  [".trim(string) string", (text: string) => text.trim()],
  [".join(list<string>) string", (list: List) => list.join("")],
  [".join(list<string>,string) string", (list: List, separator: string) => list.join(separator)],
  [".format(string,list<dyn>) string"],
  ["strings.quote(string) string"],

  [
    ".isSorted(list<A>) bool",
    (list: List) => list.every((item, index) => index === 0 || order(list[index - 1] as CelValue, item) <= 0),
  ],
  [
    ".sum(list<A>) A",
    (list: List) => (list.length === 0 ? 0n : list.reduce((sum, item) => OPERATORS["+"]?.(sum, item) ?? null)),
  ],
  [".min(list<A>) A", extreme(-1)],
  [".max(list<A>) A", extreme(1)],
  [".indexOf(list<A>,A) int", (list: List, item: CelValue) => count(list.findIndex((other) => same(item, other)))],
  [
    ".lastIndexOf(list<A>,A) int",
    (list: List, item: CelValue) => count(list.findLastIndex((other) => same(item, other))),
  ],
  [
    ".includes(A,B) bool",
    (value: CelValue, item: CelValue) => (Array.isArray(value) ? includes(value, item) : same(value, item)),
  ],
  [".slice(list<A>,int,int) list<A>", slice<CelValue>],
  [".reverse(list<A>) list<A>", (list: List) => list.toReversed()],
  [".sort(list<A>) list<A>", (list: List) => list.toSorted(order)],
  [".distinct(list<A>) list<A>", (list: List) => list.filter((item, index) => !includes(list.slice(0, index), item))],
  ["lists.range(int) list<int>", range],
  ["sets.contains(list<A>,list<A>) bool", (a: List, b: List) => b.every((item) => includes(a, item))],
  ["sets.intersects(list<A>,list<A>) bool", (a: List, b: List) => b.some((item) => includes(a, item))],
  [
    "sets.equivalent(list<A>,list<A>) bool",
    (a: List, b: List) => b.every((item) => includes(a, item)) && a.every((item) => includes(b, item)),
  ],

  ["optional.of(A) optional<A>", optional],
  ["optional.none() optional<dyn>", () => optional(undefined)],
  [
    "optional.ofNonZeroValue(A) optional<A>",
    (value: CelValue) =>
      optional(
        !value || (typeof value === "object" && !(value instanceof Boxed) && size(value) === 0n) ? undefined : value,
      ),
  ],
  [".hasValue(optional<A>) bool", (value: Optional) => value.content !== undefined],
  [
    ".value(optional<A>) A",
    (value: Optional) => (value.content === undefined ? fail("optional.none() has no value") : value.content),
  ],
  [".or(optional<A>,optional<A>) optional<A>"],
  [".orValue(optional<A>,A) A"],
  [".first(list<A>) optional<A>", (list: List) => optional(list[0])],
  [".last(list<A>) optional<A>", (list: List) => optional(list.at(-1))],
  ...["optional.unwrap", ".unwrapOpt"].map(
    (name): Overload => [
      `${name}(list<optional<A>>) list<A>`,
      (list: Optional[]) => list.map(({ content }) => content).filter((item) => item !== undefined),
    ],
  ),
];
