// Written from the API server's behaviour and apart from the solver, so that it can check what the solver builds.

import { canonical, type DataPath, entriesOf, equal, get, isList, isObject, type Json } from "../data/json.ts";
import { asCode, oneLine } from "../data/words.ts";
import { spend } from "./budget.ts";
import { passesRule } from "./cel/rule.ts";
import { formatNamed, hasFormat } from "./formats.ts";
import { isValidPattern, matches } from "./pattern/regex.ts";
import { itemsOf, kindOf, kindsOf, type Schema, wholeLimit } from "./schema.ts";

/** Why the API server refuses a part of an object. */
export interface Objection {
  readonly path: DataPath;
  /** Follows the path in a sentence. */
  readonly reason: string;
  /** The source of the CEL rule that refuses it. */
  readonly failedRule?: string;
}

export function sizeOf(value: Json): number {
  return typeof value === "string" ? [...value].length : isList(value) ? value.length : entriesOf(value).length;
}

export function isMultiple(value: number, factor: number): boolean {
  const times = factor < 1 ? (1 / factor) * value : value / factor;
  if (Number.isInteger(value) && Number.isInteger(factor)) return factor > 0 && value % factor === 0;
  return factor > 0 && Math.abs(times - Math.round(times)) <= 1e-9 * Math.abs(times);
}

/** What tells one list item from another. */
export function itemKey(item: Json, keys: readonly string[]): string {
  return canonical(keys.length === 0 ? item : keys.map((key) => get(item, key) ?? null));
}

function* numberFaults(schema: Schema, value: number): Iterable<string> {
  const [minimum, maximum, factor] = (["minimum", "maximum", "multipleOf"] as const).map((keyword) => {
    const limit = schema.limit(keyword);
    return limit !== undefined && Number.isInteger(value) ? wholeLimit(limit) : limit;
  });
  if (minimum !== undefined && (value < minimum || (value === minimum && schema.raw.exclusiveMinimum === true)))
    yield "is too small";
  if (maximum !== undefined && (value > maximum || (value === maximum && schema.raw.exclusiveMaximum === true)))
    yield "is too large";
  if (factor !== undefined && !isMultiple(value, factor)) yield `isn't a multiple of ${factor}`;
}

function* sizeFaults(schema: Schema, value: Json, unit: "Length" | "Items" | "Properties"): Iterable<string> {
  const [least, most] = [schema.limit(`min${unit}`), schema.limit(`max${unit}`)];
  if (least !== undefined && sizeOf(value) < least) yield `is below min${unit} ${least}`;
  if (most !== undefined && sizeOf(value) > most) yield `is above max${unit} ${most}`;
}

function* stringFaults(schema: Schema, value: string): Iterable<string> {
  yield* sizeFaults(schema, value, "Length");
  const { pattern } = schema;
  if (pattern !== undefined && isValidPattern(pattern) && !matches(pattern, value)) yield `doesn't match ${pattern}`;
  const format = formatNamed(schema.format);
  if (format && !hasFormat(format, value)) yield `isn't a valid ${schema.format}`;
}

function* combinatorFaults(schema: Schema, value: Json): Iterable<string> {
  const fits = (branch: Schema): boolean => validate(branch, value).length === 0;
  const [any, one] = [schema.branches("anyOf"), schema.branches("oneOf")];
  if (!schema.branches("allOf").every(fits)) yield "doesn't fit all of allOf";
  if (any.length > 0 && !any.some(fits)) yield "fits none of anyOf";
  if (one.length > 0 && one.filter(fits).length !== 1) yield "doesn't fit exactly one of oneOf";
  if (schema.not && fits(schema.not)) yield "fits the schema under not";
}

/** The server converts a value to the Go type of each allowed one, so 2.5 passes for 2, and 97 for "a". */
function isListedAs(allowed: Json, value: Json): boolean {
  if (typeof value !== "number") return equal(allowed, value);
  if (typeof allowed === "string") return allowed.codePointAt(0) === value && sizeOf(allowed) === 1;
  return allowed === value || (Number.isInteger(allowed) && allowed === Math.trunc(value));
}

function* ownFaults(schema: Schema, value: Json): Iterable<string> {
  if (schema.enum && (value === null || !schema.enum.some((allowed) => isListedAs(allowed, value))))
    yield "isn't one of the allowed values";
  if (value === null) return;
  if (typeof value === "number") yield* numberFaults(schema, value);
  else if (typeof value === "string") yield* stringFaults(schema, value);
  else if (isObject(value)) yield* sizeFaults(schema, value, "Properties");
  else if (isList(value)) {
    yield* sizeFaults(schema, value, "Items");
    const keys = schema.uniqueBy;
    if (keys && new Set(value.map((item) => itemKey(item, keys))).size < value.length) yield "has duplicate items";
  }
  yield* combinatorFaults(schema, value);
}

function* fieldRefusals(schema: Schema, value: Json, previous: Json | undefined, path: DataPath): Iterable<Objection> {
  for (const name of schema.required)
    if (get(value, name) === undefined) yield { path: [...path, name], reason: "is required" };
  for (const name of schema.embedded ? ["apiVersion", "kind"] : [])
    if (!get(value, name)) yield { path: [...path, name], reason: "is required" };
  for (const [name, field] of entriesOf(value)) {
    const declared = schema.properties.get(name);
    const child = declared ?? schema.additional;
    if (!declared && schema.raw.additionalProperties === false)
      yield { path: [...path, name], reason: "isn't allowed" };
    else if (child) yield* validate(child, field, get(previous, name), [...path, name]);
  }
}

function* itemRefusals(
  schema: Schema,
  value: readonly Json[],
  previous: Json | undefined,
  path: DataPath,
): Iterable<Objection> {
  // Only the items of a map list can be matched with their old selves.
  const keys = schema.listType === "map" ? schema.uniqueBy : undefined;
  const old = new Map(keys && isList(previous) ? previous.map((item) => [itemKey(item, keys), item]) : []);
  for (const [index, item] of value.entries()) {
    yield* validate(itemsOf(schema), item, keys && old.size > 0 ? old.get(itemKey(item, keys)) : undefined, [
      ...path,
      index,
    ]);
  }
}

function hasType(schema: Schema, value: Json): boolean {
  if (value === null) return schema.nullable || (schema.type === undefined && !schema.intOrString);
  const kinds = kindsOf(schema);
  // Beside a format, the server only checks the type of a string or a list if it should be a number.
  const isUnchecked = (typeof value === "string" || isList(value)) && !kinds.includes("integer");
  return kinds.includes(kindOf(value)) || (isUnchecked && formatNamed(schema.format) !== undefined);
}

/** Why the API server would refuse a stored value, on creation or as an update of `previous`. Throws `Undecided`. */
export function validate(schema: Schema, value: Json, previous?: Json, path: DataPath = []): Objection[] {
  spend(3);
  if (!hasType(schema, value)) {
    return [{ path, reason: `must be of type ${schema.type ?? "integer or string"}` }];
  }
  const refusals = [
    ...[...ownFaults(schema, value)].map((reason) => ({ path, reason })),
    ...(isObject(value)
      ? fieldRefusals(schema, value, previous, path)
      : isList(value)
        ? itemRefusals(schema, value, previous, path)
        : []),
  ];
  if (value === null) return refusals;
  const failed = schema.rules.filter((rule) => !passesRule(rule, schema, value, previous ?? undefined));
  return [
    ...refusals,
    ...failed.map(({ source, message }) => ({
      path,
      reason: `fails the rule ${message ? `"${oneLine(message, 300)}"` : asCode(oneLine(source, 700))}`,
      failedRule: source,
    })),
  ];
}
