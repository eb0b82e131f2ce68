import { Unreadable } from "../../../data/errors.ts";

/** Go's int is a bigint, and its float64, which every number in a values file is, a number. */
export type Value = undefined | null | boolean | bigint | number | string | Value[] | Dict | Method;
export interface Dict {
  [key: string]: Value;
}
export type Method = (...args: Value[]) => Value;

/** A template that can't be parsed or evaluated. */
export class TemplateError extends Unreadable {}

// What can't be known is a string that carries a mark, so that it reaches the output through any amount of indenting and
// quoting, and the manifest that it lands in can be told.
const [OPEN, CLOSE] = ["\ue000", "\ue001"];
export const DOUBT_MARK = /\ue000(\d+)\ue001/g;
export const PLACEHOLDER = "unknown";

export const doubtMark = (index: number): string => `${OPEN}${index}${CLOSE}`;

export function isUnknown(value: Value): value is string {
  return typeof value === "string" && value.includes(OPEN);
}

export function isDict(value: Value): value is Dict {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** With no prototype, any key is just a key. */
export function dictOf(entries: Iterable<readonly [string, Value]>): Dict {
  const dict: Dict = Object.create(null);
  for (const [key, value] of entries) dict[key] = value;
  return dict;
}

export function keyOf(dict: Value, key: Value): Value {
  return isDict(dict) && Object.hasOwn(dict, String(key)) ? dict[String(key)] : undefined;
}

export function copyOf(value: unknown): Value {
  if (Array.isArray(value)) return value.map(copyOf);
  return isDict(value as Value)
    ? dictOf(Object.entries(value as Dict).map(([key, item]) => [key, copyOf(item)]))
    : (value as Value);
}

export function lengthOf(value: Value): number {
  return typeof value === "string" || Array.isArray(value)
    ? value.length
    : isDict(value)
      ? Object.keys(value).length
      : 0;
}

export function isTruthy(value: Value): boolean {
  return typeof value === "object" ? lengthOf(value) > 0 : Boolean(value);
}

export function sortedEntries(dict: Dict): [string, Value][] {
  return Object.entries(dict).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Go's `%v`. */
export function print(value: Value): string {
  if (value === undefined || value === null) return "<nil>";
  if (Array.isArray(value)) return `[${value.map(print).join(" ")}]`;
  if (isDict(value))
    return `map[${sortedEntries(value)
      .map(([key, item]) => `${key}:${print(item)}`)
      .join(" ")}]`;
  const isScientific = typeof value === "number" && value !== 0 && (Math.abs(value) >= 1e6 || Math.abs(value) < 1e-4);
  return isScientific ? value.toExponential().replace(/e([+-])(\d)$/, "e$10$2") : String(value);
}
