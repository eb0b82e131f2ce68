import { unique } from "../../../data/collections.ts";
import { entriesOf, isList, isObject, type Json, type JsonObject, textAt, textsAt } from "../../../data/json.ts";
import {
  EMBEDDED,
  INT_OR_STRING,
  KEEPS_UNKNOWN,
  LIST_KEYS,
  LIST_TYPE,
  MAP_TYPE,
  RULES,
  type Schema,
} from "../../../schema/schema.ts";
import type { KeywordObjection } from "./objection.ts";

const TYPES = ["string", "number", "integer", "boolean", "array", "object"];
const UNSUPPORTED = ["$ref", "id", "additionalItems", "patternProperties", "definitions", "dependencies"];

type KeywordType = readonly [name: string, fits: (value: Json) => boolean, keywords: readonly string[]];
const SHAPES: readonly KeywordType[] = [
  [
    "a string",
    (value) => typeof value === "string",
    ["type", "format", "pattern", "description", "title", LIST_TYPE, MAP_TYPE],
  ],
  ["a number", (value) => typeof value === "number", ["minimum", "maximum", "multipleOf"]],
  [
    "a whole number",
    Number.isInteger,
    ["minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"],
  ],
  [
    "true or false",
    (value) => typeof value === "boolean",
    ["nullable", "exclusiveMinimum", "exclusiveMaximum", "uniqueItems", KEEPS_UNKNOWN, INT_OR_STRING, EMBEDDED],
  ],
  [
    "a list of names",
    (value) => isList(value) && value.every((name) => typeof name === "string"),
    ["required", LIST_KEYS],
  ],
  ["a list", isList, ["enum", "allOf", "anyOf", "oneOf", RULES]],
  ["a schema", isObject, ["not", "items"]],
  [
    "a mapping of schemas",
    (value) => isObject(value) && entriesOf(value).every(([, child]) => child === null || isObject(child)),
    ["properties"],
  ],
];
const SHAPE_OF = new Map(SHAPES.flatMap((shape) => shape[2].map((keyword) => [keyword, shape] as const)));

export function isSet(raw: JsonObject, keyword: string): boolean {
  const value = raw[keyword] ?? "";
  return (
    value !== "" &&
    !(
      typeof value === "object" &&
      keyword !== "default" &&
      keyword !== "additionalProperties" &&
      Object.keys(value).length === 0
    )
  );
}

/** What holds for every schema, structural or not. */
export function* keywordObjections(schema: Schema, checksType: boolean): Iterable<KeywordObjection> {
  const { raw } = schema;
  for (const [keyword, value] of entriesOf(raw)) {
    const shape = SHAPE_OF.get(keyword);
    if (shape && value !== null && !shape[1](value)) yield [`has a ${keyword} that isn't ${shape[0]}`, keyword];
    if (UNSUPPORTED.includes(keyword) && isSet(raw, keyword))
      yield [`uses ${keyword}, which CRDs don't support`, keyword];
  }
  if (checksType && schema.type !== undefined && !TYPES.includes(schema.type))
    yield [`has the unknown type ${schema.type}`, "type"];
  if (raw.uniqueItems === true) yield ["uses uniqueItems; use x-kubernetes-list-type: set", "uniqueItems"];
  if (schema.properties.size > 0 && schema.additional && raw.additionalProperties !== true) {
    yield ["has both properties and additionalProperties", "additionalProperties"];
  }
  if (raw[KEEPS_UNKNOWN] === false) yield [`sets ${KEEPS_UNKNOWN} to false; leave it out`, KEEPS_UNKNOWN];
  const mapType = textAt(raw, MAP_TYPE);
  if (mapType !== undefined && schema.type !== "object") yield [`has ${MAP_TYPE} but isn't an object`, MAP_TYPE];
  if (mapType !== undefined && mapType !== "atomic" && mapType !== "granular")
    yield [`has the unknown map type ${mapType}`, MAP_TYPE];
  yield* listObjections(schema);
}

function* listObjections(schema: Schema): Iterable<KeywordObjection> {
  const { items, listType, raw } = schema;
  const keys = textsAt(raw, LIST_KEYS);
  if (keys.length > 0 && listType !== "map") yield ["has map keys but isn't a map list", LIST_KEYS];
  if (textAt(raw, LIST_TYPE) === undefined) return;
  if (schema.type !== "array") yield [`has ${LIST_TYPE} but isn't a list`, LIST_TYPE];
  if (!["atomic", "set", "map"].includes(listType)) yield [`has the unknown list type ${listType}`, LIST_TYPE];
  if (!items || !schema.uniqueBy) return;
  if (items.nullable) yield [`is a ${listType} list with nullable items`, "items", "nullable"];
  const isAtomic = items.type === "object" ? items.raw[MAP_TYPE] === "atomic" : items.listType === "atomic";
  if (listType === "set" && !isAtomic) yield ["is a set whose items aren't atomic", LIST_TYPE];
  if (listType !== "map") return;
  if (items.type !== "object") yield ["is a map list whose items aren't objects", LIST_TYPE];
  if (keys.length === 0) yield ["is a map list with no keys", LIST_TYPE];
  if (unique(keys).length < keys.length) yield ["names a map key twice", LIST_KEYS];
  for (const [index, key] of items.type === "object" ? keys.entries() : []) {
    const field = items.properties.get(key);
    const objectTo = (what: string): KeywordObjection => [`has the map key ${key}, which ${what}`, LIST_KEYS, index];
    if (!field) yield objectTo("isn't a field of its items");
    else if (field.type === "array" || field.type === "object") yield objectTo("isn't a scalar");
    else if (field.nullable) yield objectTo("is nullable");
    else if (field.default === undefined && !items.required.includes(key))
      yield objectTo("is neither required nor defaulted");
  }
}
