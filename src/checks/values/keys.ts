// Values files, key by key. A list is one value.

import { type DataPath, isEmpty, type Json, type JsonObject, objectAt, startsWith, without } from "../../data/json.ts";
import { nestedAt, overlaid } from "../../install/helm/coalesce.ts";
import { VALUES } from "../../install/helm/context.ts";
import { type InputPath, inputPath, inputsAbove, keysOfInput } from "../../install/helm/template/trace.ts";

/** The way from the top of a values file to one value. */
export type Keys = readonly string[];

export const valuePath = (keys: DataPath): InputPath => inputPath(VALUES, ...keys.map(String));
const BELOW_VALUES = inputPath(VALUES, "");
export const isValuePath = (event: unknown): event is InputPath =>
  typeof event === "string" && event.startsWith(BELOW_VALUES);
export const valueKeys = (path: InputPath): string[] => keysOfInput(path).slice(1);

export const withValue = (values: JsonObject, keys: Keys, value: Json): JsonObject =>
  overlaid(nestedAt(keys, value), values);

/** Maps that this empties go too. */
export function withoutValue(values: JsonObject, [key = "", ...rest]: Keys): JsonObject {
  const inner = rest.length > 0 ? withoutValue(objectAt(values, key), rest) : {};
  return isEmpty(inner) ? without(values, [key]) : { ...values, [key]: inner };
}

/** The values that were read, less the maps that were only on the way to one. */
export function valuesReadIn(events: readonly unknown[]): InputPath[] {
  const paths = new Set(events.filter(isValuePath));
  for (const path of [...paths]) for (const above of inputsAbove(path)) paths.delete(above);
  return [...paths];
}

/** Drops all that isn't needed for `holds`, the largest parts first. */
export function smallest(values: JsonObject, holds: (values: JsonObject) => boolean, above: Keys = []): JsonObject {
  let kept = values;
  for (const key of Object.keys(objectAt(values, ...above))) {
    const fewer = withoutValue(kept, [...above, key]);
    kept = holds(fewer) ? fewer : smallest(kept, holds, [...above, key]);
  }
  return kept;
}

/** One of the others is the value, lies in it or holds it. */
export const overlapsAny = (keys: Keys, others: readonly Keys[]): boolean =>
  others.some((other) => startsWith(keys, other) || startsWith(other, keys));
