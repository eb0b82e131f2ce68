import { entriesOf, isList, isObject, type Json } from "../../data/json.ts";
import { spend } from "../budget.ts";
import { ANYTHING, fieldOf, itemsOf, kindOf, kindsOf, type Schema } from "../schema.ts";

/** An error that CEL itself raises, which makes a rule fail. */
export class CelError extends Error {}

/** A value of a type that JavaScript has no primitive for. Those with a `measure` are ordered and compared by it. */
export class Boxed<Content = unknown> {
  readonly type: string;
  readonly content: Content;
  readonly measure: bigint | undefined;

  constructor(type: string, content: Content, measure?: bigint) {
    this.type = type;
    this.content = content;
    this.measure = measure;
  }
}

/** An object with declared fields, as against a map. A null field counts as absent, except in its size. */
export class Struct extends Map<CelValue, CelValue> {
  readonly schema: Schema;

  constructor(entries: Iterable<readonly [CelValue, CelValue]>, schema: Schema) {
    super(entries);
    this.schema = schema;
  }
}

/** An int is a bigint and a double a number. */
export type CelValue =
  | null
  | boolean
  | bigint
  | number
  | string
  | Uint8Array
  | readonly CelValue[]
  | ReadonlyMap<CelValue, CelValue>
  | Boxed;

export const measured = (type: "uint" | "duration" | "timestamp" | "quantity", measure: bigint): Boxed =>
  new Boxed(type, measure, measure);
export const optional = (value: CelValue | undefined): Boxed<CelValue | undefined> => new Boxed("optional", value);

export function isOptional(value: CelValue): value is Boxed<CelValue | undefined> {
  return value instanceof Boxed && value.type === "optional";
}

export function fail(reason: string): never {
  throw new CelError(reason);
}

/** A stored value that the server accepts and can't hand to CEL. Only a rule that reads it fails. */
const UNREADABLE = new Boxed("unreadable", undefined);

export const readable = <Read extends CelValue | undefined>(value: Read): Read =>
  value === UNREADABLE ? fail("invalid data") : value;

export function typeNameOf(value: CelValue): string {
  if (value instanceof Boxed) return value.type;
  if (value === null) return "null_type";
  if (typeof value === "object") return value instanceof Uint8Array ? "bytes" : Array.isArray(value) ? "list" : "map";
  return typeof value === "bigint"
    ? "int"
    : typeof value === "number"
      ? "double"
      : typeof value === "boolean"
        ? "bool"
        : "string";
}

export function numberOf(value: CelValue): bigint | number | undefined {
  if (typeof value === "bigint" || typeof value === "number") return value;
  return value instanceof Boxed && value.type === "uint" ? value.measure : undefined;
}

const unorderedLists = new WeakSet<readonly CelValue[]>();

/** The server takes two objects of one size for equal although one lacks the other's null or unknown field. */
function hasSameAt(a: ReadonlyMap<CelValue, CelValue>, b: ReadonlyMap<CelValue, CelValue>, key: CelValue): boolean {
  const [item = null, other] = [a.get(key), b.get(key)];
  if (!(a instanceof Struct)) return other !== undefined && same(item, other);
  if (!a.schema.properties.has(String(key))) return b instanceof Struct && (other === undefined || same(item, other));
  return item === null
    ? other === undefined || (other === null && b instanceof Struct)
    : other !== undefined && same(item, other);
}

export function same(a: CelValue, b: CelValue): boolean {
  spend(1);
  if (a === UNREADABLE || b === UNREADABLE) return false;
  if (numberOf(a) !== undefined && numberOf(b) !== undefined) return order(a, b) === 0;
  if (Array.isArray(a) && Array.isArray(b)) {
    const has = unorderedLists.has(a)
      ? (item: CelValue) => b.some((other) => same(item, other))
      : (item: CelValue, index: number) => same(item, b[index]);
    return a.length === b.length && a.every(has);
  }
  if (a instanceof Map && b instanceof Map)
    return a.size === b.size && [...a.keys()].every((key) => hasSameAt(a, b, key));
  if (a instanceof Uint8Array && b instanceof Uint8Array) return Buffer.compare(a, b) === 0;
  if (!(a instanceof Boxed && b instanceof Boxed)) return a === b;
  if (isOptional(a) && isOptional(b) && a.content !== undefined && b.content !== undefined)
    return same(a.content, b.content);
  return a.type === b.type && String(a.content) === String(b.content);
}

export function order(a: CelValue, b: CelValue): number {
  const sign = (left: bigint | number | boolean, right: bigint | number | boolean): number =>
    left < right ? -1 : left > right ? 1 : 0;
  const [left, right] = [numberOf(a), numberOf(b)];
  if (left !== undefined && right !== undefined) return sign(left, right);
  if (typeNameOf(a) !== typeNameOf(b)) fail("no such overload");
  if (typeof a === "string" || a instanceof Uint8Array) return Buffer.compare(Buffer.from(a), Buffer.from(b as string));
  if (typeof a === "boolean") return sign(a, b as boolean);
  return a instanceof Boxed && a.measure !== undefined
    ? sign(a.measure, (b as Boxed).measure as bigint)
    : fail("no such overload");
}

const NANOSECONDS: Readonly<Record<string, number>> = {
  ns: 1,
  us: 1e3,
  µs: 1e3,
  μs: 1e3,
  ms: 1e6,
  s: 1e9,
  m: 6e10,
  h: 36e11,
};

const GO_DURATION_PART = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h)/g;

function isGoDuration(text: string): boolean {
  const digits = text.replace(/^[-+]/, "");
  return digits === "0" || (digits !== "" && digits.replace(GO_DURATION_PART, "") === "");
}

export function parseDuration(text: string): Boxed {
  if (!isGoDuration(text)) fail("not a duration");
  const total = [...text.matchAll(GO_DURATION_PART)].reduce(
    (sum, [, size, unit]) => sum + Number(size) * (NANOSECONDS[unit as string] as number),
    0,
  );
  return total >= 2 ** 63
    ? fail("duration out of range")
    : measured("duration", BigInt(Math.round(text.startsWith("-") ? -total : total)));
}

const UNITS_IN_WORDS: readonly (readonly [RegExp, number])[] = [
  [/^(ns$|nano)/i, 1],
  [/^([uµ]s$|micro)/i, 1e3],
  [/^(ms$|milli)/i, 1e6],
  [/^(s$|sec)/i, 1e9],
  [/^(m$|min)/i, 6e10],
  [/^(hr?$|hour)/i, 36e11],
  [/^(d$|day)/i, 864e11],
  [/^(wk?$|week)/i, 6048e11],
];

/** A field of `format: duration` may also say "3 days". Then only whole numbers before a known unit count. */
function parseDurationField(text: string): Boxed {
  if (isGoDuration(text)) return parseDuration(text);
  const parts = [...text.matchAll(/(\d+)\s*([A-Za-zµ]+)/g)].flatMap(([, count = "", word = ""]) =>
    UNITS_IN_WORDS.filter(([unit]) => unit.test(word)).map(([, size]) => BigInt(count) * BigInt(size)),
  );
  if (parts.length === 0) fail("not a duration");
  return measured(
    "duration",
    BigInt.asIntN(
      64,
      parts.reduce((sum, part) => sum + part),
    ),
  );
}

export function parseTimestamp(text: string): Boxed {
  const time = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/.test(text) ? Date.parse(text) : Number.NaN;
  return Number.isNaN(time) ? fail("not a timestamp") : measured("timestamp", BigInt(time) * 1_000_000n);
}

const FORMATTED: Readonly<Record<string, (text: string) => CelValue>> = {
  byte: (text) => Buffer.from(text, "base64"),
  duration: parseDurationField,
  date: (text) => parseTimestamp(`${text}T00:00:00Z`),
  "date-time": parseTimestamp,
};

/** Whether CEL sees this string field as something other than a string. */
export function isFormatted(schema: Schema): boolean {
  return schema.type === "string" && Object.hasOwn(FORMATTED, schema.format ?? "");
}

/** A stored value as CEL sees it. */
export function fromJson(schema: Schema, value: Json): CelValue {
  spend(1);
  if (typeof value === "number") return schema.type === "number" || !Number.isInteger(value) ? value : BigInt(value);
  // The server lets some values pass for another type: beside a format, and in the default of an int-or-string.
  const mayBeMistyped = schema.format !== undefined || schema.intOrString;
  if (mayBeMistyped && value !== null && !kindsOf(schema).includes(kindOf(value))) return UNREADABLE;
  if (typeof value === "string") {
    try {
      return isFormatted(schema) ? (FORMATTED[schema.format as string] as (text: string) => CelValue)(value) : value;
    } catch {
      return UNREADABLE;
    }
  }
  if (isList(value)) {
    const list = value.map((item) => fromJson(itemsOf(schema), item));
    if (schema.uniqueBy) unorderedLists.add(list);
    return list;
  }
  if (!isObject(value)) return value;
  const entries = entriesOf(value).map(([name, item]): [string, CelValue] => [
    name,
    fromJson(fieldOf(schema, name) ?? schema, item),
  ]);
  return schema.additional ? new Map(entries) : new Struct(entries, schema);
}

/** What an optional hands on of a stored list or object: plain JSON, with none of its schema's types. */
export function untyped(value: Json): CelValue {
  if (isList(value)) return value.map(untyped);
  return isObject(value)
    ? new Map(entriesOf(value).map(([name, item]) => [name, untyped(item)]))
    : fromJson(ANYTHING, value);
}
