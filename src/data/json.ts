import { compareText } from "./collections.ts";
export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export interface JsonObject {
  readonly [key: string]: Json | undefined;
}

/** Keys and indices from the top of a document down to one value. */
export type DataPath = readonly (string | number)[];

export function startsWith(path: DataPath, prefix: DataPath): boolean {
  return prefix.length <= path.length && prefix.every((key, index) => String(key) === String(path[index]));
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isList(value: unknown): value is readonly Json[] {
  return Array.isArray(value);
}

/** Reads own keys only, since a field may be called `constructor`. */
export function get(value: Json | undefined, ...path: DataPath): Json | undefined {
  let found = value;
  for (const key of path) {
    if (typeof found !== "object" || found === null || !Object.hasOwn(found, key)) return undefined;
    found = (found as JsonObject)[key];
  }
  return found;
}

export function textAt(value: Json | undefined, ...path: DataPath): string | undefined {
  const found = get(value, ...path);
  return typeof found === "string" || typeof found === "number" ? String(found) : undefined;
}

export function listAt(value: Json | undefined, ...path: DataPath): readonly Json[] {
  const found = get(value, ...path);
  return isList(found) ? found : [];
}

export function textsAt(value: Json | undefined, ...path: DataPath): string[] {
  return listAt(value, ...path).flatMap((item) => textAt(item) ?? []);
}

export function objectAt(value: Json | undefined, ...path: DataPath): JsonObject {
  const found = get(value, ...path);
  return isObject(found) ? found : {};
}

export function entriesOf(value: Json | undefined): [string, Json][] {
  return isObject(value) ? (Object.entries(value) as [string, Json][]) : [];
}

export function without(value: JsonObject, keys: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(value).filter(([key]) => !keys.includes(key)));
}

/** Deep equality that stops at shared subtrees, which is what makes unchanged schemas free. */
export function equal(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (isList(a)) return isList(b) && a.length === b.length && a.every((item, index) => equal(item, b[index]));
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && equal(a[key], b[key]));
}

/** JSON with sorted keys: equal values give equal text. */
export function canonical(value: Json | undefined): string {
  const sorted = (_key: string, item: Json): Json =>
    isObject(item) ? Object.fromEntries(entriesOf(item).sort(([a], [b]) => compareText(a, b))) : item;
  return JSON.stringify(value, sorted) ?? "";
}

/** RFC 7386: mappings merge, null deletes, anything else replaces. */
export function mergePatch(target: Json | undefined, patch: Json): Json {
  if (!isObject(patch)) return patch;
  const merged = new Map(entriesOf(target));
  for (const [key, value] of entriesOf(patch)) {
    if (value === null) merged.delete(key);
    else merged.set(key, mergePatch(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}

/** A copy with another value at a path, which is made where it is missing. `undefined` deletes. */
export function withValueAt(
  top: Json | undefined,
  [key, ...rest]: DataPath,
  value: Json | undefined,
): Json | undefined {
  if (key === undefined) return value;
  const inner = withValueAt(get(top, key), rest, value);
  if (isList(top)) return top.toSpliced(Number(key), 1, ...(inner === undefined ? [] : [inner]));
  return inner === undefined ? without(objectAt(top), [String(key)]) : { ...objectAt(top), [key]: inner };
}

/** The highest paths at which two values differ. Lists are compared whole, unless `entersLists`. */
export function differences(
  a: Json | undefined,
  b: Json | undefined,
  entersLists = false,
  path: DataPath = [],
): DataPath[] {
  if (a === b) return [];
  const areLists = entersLists && isList(a) && isList(b);
  if (!areLists && !(isObject(a) && isObject(b))) return equal(a, b) ? [] : [path];
  const [old, now] = [a, b] as [JsonObject, JsonObject];
  const keys = [
    ...Object.keys(now).filter((key) => now[key] !== old[key]),
    ...Object.keys(old).filter((key) => !Object.hasOwn(now, key)),
  ].map((key) => (areLists ? Number(key) : key));
  return keys.flatMap((key) => differences(get(a, key), get(b, key), entersLists, [...path, key]));
}

export function isEmpty(value: Json | undefined): boolean {
  return (
    value === undefined ||
    value === null ||
    value === "" ||
    (typeof value === "object" && Object.keys(value).length === 0)
  );
}

/** The ways to all values that are no mapping with entries. A list is one value. */
export function leavesOf(value: Json | undefined, above: readonly string[] = []): (readonly string[])[] {
  if (isObject(value) && !isEmpty(value))
    return entriesOf(value).flatMap(([key, inner]) => leavesOf(inner, [...above, key]));
  return above.length > 0 ? [above] : [];
}
