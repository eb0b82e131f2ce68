import { unique } from "../data/collections.ts";
import {
  entriesOf,
  equal,
  get,
  isList,
  isObject,
  type Json,
  type JsonObject,
  listAt,
  objectAt,
  textAt,
} from "../data/json.ts";
import { ITEM, type Step } from "../data/path.ts";
import { LIST_KEYS, LIST_TYPE, MAP_TYPE, RULES } from "./schema.ts";

export const PROSE: ReadonlySet<string> = new Set(["description", "title", "example", "externalDocs"]);

const SUBSCHEMA = new Set(["items", "additionalProperties", "not"]);
const SUBSCHEMAS = new Set(["allOf", "anyOf", "oneOf"]);
const UNORDERED = new Set(["required", "enum", LIST_KEYS]);
const IMPLIED: JsonObject = { [LIST_TYPE]: "atomic", [MAP_TYPE]: "granular" };

function written(schema: JsonObject, keyword: string): Json | undefined {
  const value = get(schema, keyword) ?? undefined;
  if (keyword === "default" || keyword === "additionalProperties") return value;
  return value === false || value === get(IMPLIED, keyword) || (isList(value) && value.length === 0)
    ? undefined
    : value;
}

function sameSet(a: readonly Json[], b: readonly Json[]): boolean {
  const keys = (items: readonly Json[]): string =>
    items
      .map((item) => JSON.stringify(item))
      .sort()
      .join();
  return a.length === b.length && keys(a) === keys(b);
}

export function sameKeyword(a: JsonObject, b: JsonObject, keyword: string): boolean {
  if (PROSE.has(keyword) || a[keyword] === b[keyword]) return true;
  const [left, right] = [written(a, keyword), written(b, keyword)];
  if (keyword === "properties") {
    const [before, after] = [objectAt(left), objectAt(right)];
    const names = Object.keys(before);
    return (
      names.length === Object.keys(after).length &&
      names.every((name) => Object.hasOwn(after, name) && sameMeaning(before[name], after[name]))
    );
  }
  if (SUBSCHEMA.has(keyword)) return sameMeaning(left, right);
  if (keyword === RULES) {
    const rules = (list: Json | undefined): Json[] =>
      listAt(list).map((rule) => [get(rule, "rule") ?? "", get(rule, "optionalOldSelf") === true]);
    return sameSet(rules(left), rules(right));
  }
  if (!isList(left) || !isList(right)) return equal(left, right);
  if (SUBSCHEMAS.has(keyword))
    return left.length === right.length && left.every((branch, index) => sameMeaning(branch, right[index]));
  return UNORDERED.has(keyword) ? sameSet(left, right) : equal(left, right);
}

const verdicts = new WeakMap<JsonObject, { readonly other: JsonObject; readonly same: boolean }>();

/** Whether two schemas differ only in prose, order and spelling. */
export function sameMeaning(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (!isObject(a) || !isObject(b)) return equal(a, b);
  const known = a.properties ? verdicts.get(a) : undefined;
  if (known?.other === b) return known.same;
  const same =
    Object.keys(a).every((keyword) => sameKeyword(a, b, keyword)) &&
    Object.keys(b).every((keyword) => Object.hasOwn(a, keyword) || sameKeyword(a, b, keyword));
  // A walk down to a change asks about each level's children again.
  if (a.properties) verdicts.set(a, { other: b, same });
  return same;
}

/** The fields at which two schemas part: those that one lacks, and those whose own keywords differ. */
export function fieldsApart(
  a: Json | undefined,
  b: Json | undefined,
  steps: readonly Step[] = [],
): (readonly Step[])[] {
  if (sameMeaning(a, b)) return [];
  if (!isObject(a) || !isObject(b)) return [steps];
  const names = unique([a, b].flatMap((schema) => Object.keys(objectAt(schema, "properties"))));
  const below = [
    ...names.flatMap((name) => fieldsApart(get(a, "properties", name), get(b, "properties", name), [...steps, name])),
    ...fieldsApart(a.items, b.items, [...steps, ITEM]),
  ];
  return below.length > 0 ? below : [steps];
}

/** Equal for schemas that have the same meaning, and seldom for others: a key to sort many by before comparing them. */
export function outlineOf(schema: Json | undefined): string {
  const own = ["type", "pattern", "minimum", "maximum", "maxLength", "maxItems"].map((key) => textAt(schema, key));
  const fields = entriesOf(get(schema, "properties")).map(([name, field]) => `${name}(${outlineOf(field)})`);
  const items = get(schema, "items");
  return [...own, ...fields.sort(), items ? outlineOf(items) : ""].join();
}

/** Whether two schemas are the same but for the wording of their fields' descriptions. */
export function isReworded(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  const inBoth = (left: Json | undefined, right: Json | undefined, same: (key: string) => boolean): boolean =>
    isObject(left) &&
    isObject(right) &&
    Object.keys(left).length === Object.keys(right).length &&
    Object.keys(left).every(same);
  return inBoth(a, b, (keyword) => {
    const [left, right] = [get(a, keyword), get(b, keyword)];
    if (keyword === "description") return typeof left === typeof right;
    if (keyword === "properties") return inBoth(left, right, (name) => isReworded(get(left, name), get(right, name)));
    return keyword === "items" ? isReworded(left, right) : equal(left, right);
  });
}
