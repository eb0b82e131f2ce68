// What Go's templates have of their own, and Sprig's tests of emptiness and type.

import { hasMark } from "../../../unknown.ts";
import { hexOf, print, printf, sprint } from "../format.ts";
import { Dict, deepEqual, integerOf, isNil, isTruthy, kindOf, numberOf, typeOf, type Value } from "../values.ts";
import { computing, type Functions, passing, type TemplateFunction } from "./signature.ts";

function comparable(value: Value): string {
  return integerOf(value) === undefined ? kindOf(value) : "int";
}

function isEqual(a: Value, b: Value): boolean {
  if (isNil(a) || isNil(b)) return isNil(a) && isNil(b);
  if (comparable(a) !== comparable(b))
    throw new Error(`incompatible types for comparison: ${typeOf(a)} and ${typeOf(b)}`);
  if (a instanceof Dict || Array.isArray(a)) throw new Error(`non-comparable type ${typeOf(a)}`);
  return (integerOf(a) ?? a) === (integerOf(b) ?? b);
}

function isLess(a: Value, b: Value): boolean {
  const isOrdered = (value: Value): boolean => typeof value === "string" || numberOf(value) !== undefined;
  if (!isOrdered(a) || !isOrdered(b)) throw new Error("invalid type for comparison");
  if (comparable(a) !== comparable(b))
    throw new Error(`incompatible types for comparison: ${typeOf(a)} and ${typeOf(b)}`);
  return typeof a === "string" ? a < (b as string) : (numberOf(a) as number) < (numberOf(b) as number);
}

function lengthOf(value: Value): number {
  if (value instanceof Dict) return value.size;
  if (typeof value === "string") return Buffer.byteLength(value);
  if (!Array.isArray(value)) throw new Error(`len of ${isNil(value) ? "nil pointer" : `type ${typeOf(value)}`}`);
  return value.length;
}

function itemOf(container: Value, key: Value): Value {
  if (hasMark(container) || hasMark(key)) return hasMark(container) ? container : key;
  if (isNil(container)) throw new Error("index of nil");
  if (container instanceof Dict && typeof key === "string") return container.get(key) ?? null;
  const [items, position] = [
    typeof container === "string" ? [...Buffer.from(container)].map(BigInt) : container,
    integerOf(key),
  ];
  if (!Array.isArray(items) || position === undefined)
    throw new Error(`can't index ${typeOf(container)} with ${typeOf(key)}`);
  if (position < 0 || position >= items.length) throw new Error(`index out of range: ${position}`);
  return items[Number(position)];
}

const escaping = (special: RegExp, replace: (character: string) => string): TemplateFunction =>
  computing("a*", (...values) => sprint(values).replace(special, replace));
const ENTITIES: Readonly<Record<string, string>> = {
  "<": "&lt;",
  ">": "&gt;",
  "&": "&amp;",
  '"': "&#34;",
  "'": "&#39;",
};

export const BUILT_INS: Functions = {
  not: computing("a", (value) => !isTruthy(value)),
  eq: computing("aaa*", (a, ...others) => others.some((b) => isEqual(a, b))),
  ne: computing("aa", (a, b) => !isEqual(a, b)),
  lt: computing("aa", isLess),
  le: computing("aa", (a, b) => !isLess(b, a)),
  gt: computing("aa", (a, b) => isLess(b, a)),
  ge: computing("aa", (a, b) => !isLess(a, b)),
  len: computing("a", (value) => BigInt(lengthOf(value))),
  index: passing("aa*", (value, ...keys) => keys.reduce(itemOf, value)),
  print: passing("a*", (...values) => sprint(values)),
  println: passing("a*", (...values) => `${values.map(print).join(" ")}\n`),
  printf: passing("sa*", (format, ...values) => printf(format, values)),
  html: escaping(/[<>&"']/g, (character) => ENTITIES[character] as string),
  js: escaping(/[\\"'<>&=\p{Cc}]/gu, (character) =>
    /[\\"']/.test(character) ? `\\${character}` : `\\u${hexOf(character, 4).toUpperCase()}`,
  ),
  urlquery: escaping(/[^\w.~-]/gu, (character) =>
    character === " " ? "+" : Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "%$&"),
  ),

  empty: computing("a", (value) => !isTruthy(value)),
  all: computing("a*", (...values) => values.every(isTruthy)),
  any: computing("a*", (...values) => values.some(isTruthy)),
  ternary: passing("aab", (yes, no, test) => (test ? yes : no)),
  deepEqual: computing("aa", deepEqual),
  kindOf: computing("a", kindOf),
  kindIs: computing("sa", (kind, value) => kindOf(value) === kind),
  typeOf: computing("a", typeOf),
  typeIs: computing("sa", (type, value) => typeOf(value) === type),
  typeIsLike: computing("sa", (type, value) => typeOf(value) === type),
};
