// How Helm lays a user's values over a chart's. Values are never changed in place, so a variant shares most of them.

import { perObject } from "../../data/cache.ts";
import { entriesOf, get, isObject, type Json, type JsonObject, objectAt, without } from "../../data/json.ts";

/** `top` wins, and maps merge. A null stays, to delete a default further down. */
export function overlaid(top: JsonObject, bottom: JsonObject): JsonObject {
  const merged = entriesOf(top).map(([key, value]) => {
    const below = get(bottom, key);
    return [key, isObject(value) && isObject(below) ? overlaid(value, below) : value];
  });
  return merged.length === 0 ? bottom : { ...bottom, ...Object.fromEntries(merged) };
}

/** Helm 4 drops the nulls of a chart's own values. */
const withoutNulls: (values: JsonObject) => JsonObject = perObject((values: JsonObject) =>
  Object.fromEntries(
    entriesOf(values).flatMap(([key, value]) =>
      value === null ? [] : [[key, isObject(value) ? withoutNulls(value) : value]],
    ),
  ),
);

/** A given null deletes a default, and stays where there is none. `handedDown` are keys that a subchart settles. */
export function coalesced(given: JsonObject, defaults: JsonObject, handedDown: readonly string[] = []): JsonObject {
  const usual = withoutNulls(defaults);
  const changes = new Map<string, Json>();
  const deleted: string[] = [];
  // A chart's own null only reaches its subchart if something is given for that subchart too.
  for (const key of handedDown)
    if (isObject(get(defaults, key)) && isObject(get(given, key))) changes.set(key, objectAt(defaults, key));
  for (const [key, value] of entriesOf(given)) {
    const fallback = changes.get(key) ?? get(usual, key);
    if (value === null && fallback !== undefined) deleted.push(key);
    else if (!isObject(value) || !isObject(fallback)) changes.set(key, value);
    else changes.set(key, handedDown.includes(key) ? overlaid(value, fallback) : coalesced(value, fallback));
  }
  const values = changes.size === 0 ? usual : { ...usual, ...Object.fromEntries(changes) };
  return deleted.length === 0 ? values : without(values, deleted);
}

export function nestedAt(keys: readonly string[], value: Json): JsonObject {
  return objectAt(keys.reduceRight<Json>((inner, key) => ({ [key]: inner }), value));
}
