// Finds what a values.schema.json says about one value, through $ref and the combinators.

import {
  entriesOf,
  get,
  isObject,
  type Json,
  type JsonObject,
  listAt,
  objectAt,
  textAt,
  without,
} from "../../data/json.ts";
import { overlaid } from "../../install/helm/coalesce.ts";
import type { Instance } from "../../install/helm/instances.ts";
import { pointerKeys, schemaDocumentOf } from "../../install/helm/values-schema.ts";
import { isValidPattern, matches } from "../../schema/pattern/regex.ts";
import type { Keys } from "./keys.ts";

/** No schema in use nests deeper, and a cycle of references ends here. */
const DEEPEST_REFERENCE = 12;
const MOST_ALTERNATIVES = 16;
const MOST_NODES = 500;

function merged(a: JsonObject, b: JsonObject): JsonObject {
  const joined = { ...a, ...b, required: [...listAt(a, "required"), ...listAt(b, "required")] };
  return a.properties && b.properties
    ? { ...joined, properties: overlaid(objectAt(b, "properties"), objectAt(a, "properties")) }
    : joined;
}

/** Plain nodes, of which a value has to fit one. They only suggest values: the validator has the last word. */
export function alternativesOf(node: Json | undefined, top: Json, depth = 0, work = { nodes: 0 }): JsonObject[] {
  if (node === false) return [];
  if (!isObject(node) || depth > DEEPEST_REFERENCE || ++work.nodes > MOST_NODES) return [{}];
  const inner = (part: Json | undefined): JsonObject[] => alternativesOf(part, top, depth + 1, work);
  const reference = textAt(node, "$ref");
  const choices = [...listAt(node, "anyOf"), ...listAt(node, "oneOf")];
  const parts = [
    ...(reference?.startsWith("#") ? [inner(get(top, ...pointerKeys(reference)))] : []),
    ...listAt(node, "allOf").map(inner),
    ...(choices.length > 0 ? [choices.flatMap(inner)] : []),
  ];
  return parts.reduce(
    (all, part) => all.flatMap((one) => part.map((other) => merged(one, other))).slice(0, MOST_ALTERNATIVES),
    [without(node, ["$ref", "allOf", "anyOf", "oneOf"])],
  );
}

/** As `typeOf` names them. */
export function typesOf(node: JsonObject): string[] {
  return [node.type ?? []].flat().map((type) => (type === "integer" ? "number" : String(type)));
}

export function childOf(node: JsonObject, key: string): Json | undefined {
  const byPattern = entriesOf(node.patternProperties).find(
    ([pattern]) => isValidPattern(pattern) && matches(pattern, key),
  );
  return get(node, "properties", key) ?? byPattern?.[1] ?? node.additionalProperties;
}

/** What the schemas of a chart and of the subcharts on the way say about a value. */
export function declaredAt({ chart, subcharts }: Instance, keys: Keys): JsonObject[] {
  const top = schemaDocumentOf(chart)?.value;
  const own =
    top === undefined
      ? []
      : keys.reduce(
          (nodes, key) => nodes.flatMap((node) => alternativesOf(childOf(node, key), top)).slice(0, MOST_ALTERNATIVES),
          alternativesOf(top, top),
        );
  const below = subcharts.find(({ name }) => name === keys[0]);
  return [...own, ...(below ? declaredAt(below, keys.slice(1)) : [])];
}
