import { compareText, uniqueBy } from "../../../../data/collections.ts";
import { canonical } from "../../../../data/json.ts";
import { LIMITS } from "../../../../data/limits.ts";
import { hasMark } from "../../../unknown.ts";
import { charge, PastLimit } from "../budget.ts";
import { print } from "../format.ts";
import { Dict, deepEqual, isNil, isTruthy, kindOf, toJson, typeOf, type Value, walker } from "../values.ts";
import { toInteger } from "./numbers.ts";
import { computing, type Functions, passing, type TemplateFunction } from "./signature.ts";
import { textsOf } from "./strings.ts";

const orNil = (value: Value): Value => value ?? null;

const deepCopy = walker<Value>((value, inner) => {
  if (Array.isArray(value)) return value.map(inner);
  if (!(value instanceof Dict) || value.text !== undefined) return value;
  const copy = Dict.of(
    value.entries().map(([key, item]) => [key, inner(item)]),
    value,
  );
  copy.methods = value.methods;
  copy.goType = value.goType;
  return copy;
});

/** As the mergo library does it: without `overwrites`, an empty value counts as absent. */
function mergeInto(target: Dict, source: Dict, overwrites: boolean, depth = 0): void {
  if (depth > LIMITS.nesting)
    throw new PastLimit(`it merges maps that are nested deeper than the limit of ${LIMITS.nesting} levels`);
  charge(1 + (source.origin?.paths.length ?? 0));
  target.inherit(source);
  // Whether a user's value wins over one of the chart's own is part of what the chart reads.
  if (source.origin) for (const [key] of target.entries()) source.get(key);
  for (const [key, value] of source.entries()) {
    const own = target.peek(key);
    if (own instanceof Dict && value instanceof Dict) {
      if (own !== value) mergeInto(own, value, overwrites, depth + 1);
    } else if (overwrites || (!isNil(value) && !isTruthy(own))) target.set(key, value);
  }
}

/** A function that hands its map back gives it the plain type. */
function asPlainMap(target: Dict): Dict {
  target.goType = undefined;
  return target;
}

const merging = (overwrites: boolean): TemplateFunction =>
  computing("mm*", (target, ...sources) => {
    for (const source of sources) mergeInto(target, source, overwrites);
    return asPlainMap(target);
  });

function dig(...args: Value[]): Value {
  let found = args.at(-1);
  for (const key of args.slice(0, -2)) {
    if (hasMark(found)) return found;
    if (!(found instanceof Dict) || typeof key !== "string") throw new Error(`dig can't look into ${typeOf(found)}`);
    if (found.goType) throw new Error(`dig needs a plain map, and got ${found.goType.name}; .Values.AsMap is one`);
    found = found.get(key);
    if (found === undefined) return args.at(-2);
  }
  return found;
}

function sliced(value: Value, ...bounds: Value[]): Value {
  if (!Array.isArray(value)) throw new Error(`slice needs a list, and got ${typeOf(value)}`);
  const [from = 0, to = value.length] = bounds.map((bound) => Number(toInteger(bound)));
  if (value.length > 0 && (from < 0 || from > to || to > value.length)) throw new Error("slice index out of bounds");
  return value.slice(from, to);
}

function chunked(size: bigint, items: Value[]): Value {
  const length = Math.max(1, Number(size));
  return Array.from({ length: Math.ceil(items.length / length) }, (_, index) =>
    items.slice(index * length, (index + 1) * length),
  );
}

function has(item: Value, items: Value): boolean {
  if (!isNil(items) && !Array.isArray(items)) throw new Error(`has needs a list, and got ${typeOf(items)}`);
  return items?.some((other) => deepEqual(item, other)) === true;
}

const list = passing("a*", (...values) => values.map(orNil));
const append = passing("la", (items, item) => [...items, orNil(item)]);

export const COLLECTIONS: Functions = {
  list,
  tuple: list,
  append,
  push: append,
  prepend: passing("la", (items, item) => [orNil(item), ...items]),
  first: computing("l", (items) => items[0]),
  last: computing("l", (items) => items.at(-1)),
  rest: computing("l", (items) => items.slice(1)),
  initial: computing("l", (items) => items.slice(0, -1)),
  reverse: computing("l", (items) => items.toReversed()),
  concat: computing("l*", (...lists) => lists.flat()),
  compact: computing("l", (items) => items.filter(isTruthy)),
  chunk: computing("il", chunked),
  slice: computing("aa*", sliced),
  has: computing("aa", has),
  without: computing("la*", (items, ...unwanted) => items.filter((item) => !has(item, unwanted))),
  uniq: computing("l", (items) => uniqueBy(items, (item) => `${kindOf(item)} ${canonical(toJson(item))}`)),
  sortAlpha: computing("a", (items) => (Array.isArray(items) ? textsOf(items).sort(compareText) : [print(items)])),

  dict: passing("a*", (...values) =>
    Dict.of(
      values.flatMap((key, index): [string, Value][] =>
        index % 2 === 0 ? [[print(key), index + 1 < values.length ? orNil(values[index + 1]) : ""]] : [],
      ),
    ),
  ),
  set: passing("msa", (target, key, value) => {
    target.set(key, orNil(value));
    return asPlainMap(target);
  }),
  unset: computing("ms", (target, key) => {
    target.set(key, undefined);
    return asPlainMap(target);
  }),
  get: computing("ms", (source, key) => (source.get(key) === undefined ? "" : source.get(key))),
  hasKey: computing("ms", (source, key) => source.get(key) !== undefined),
  keys: computing("m*", (...sources) => sources.flatMap((source) => source.entries("whole").map(([key]) => key))),
  values: computing("m", (source) => source.entries("whole").map(([, value]) => value)),
  pluck: computing("sm*", (key, ...sources) =>
    sources.map((source) => source.get(key)).filter((value) => value !== undefined),
  ),
  pick: computing("ms*", (source, ...keys) =>
    Dict.of(keys.flatMap((key): [string, Value][] => (source.get(key) === undefined ? [] : [[key, source.get(key)]]))),
  ),
  omit: computing("ms*", (source, ...keys) => {
    const omitted = new Set(keys);
    return Dict.of(
      source.entries().filter(([key]) => !omitted.has(key)),
      source,
    );
  }),
  dig: passing("aaaa*", dig),
  merge: merging(false),
  mergeOverwrite: merging(true),
  deepCopy: passing("a", deepCopy),
};
