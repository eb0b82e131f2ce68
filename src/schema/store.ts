import { perObject } from "../data/cache.ts";
import type { JsonObject } from "../data/json.ts";
import { type DataPath, entriesOf, isList, isObject, type Json, textAt } from "../data/json.ts";
import { spend } from "./budget.ts";
import { fieldOf, itemsOf, type Schema } from "./schema.ts";

const defaultedFieldsOf = perObject((schema: Schema) =>
  [...schema.properties].filter(([, field]) => field.default !== undefined),
);

/** What the API server makes of a value before validating it: unknown fields and stray nulls go, defaults come. */
export function store(schema: Schema, value: Json, pruned?: DataPath[], path: DataPath = []): Json {
  spend(1);
  const below = (key: string | number): DataPath => (pruned ? [...path, key] : path);
  const orDefault = (child: Schema, item: Json): Json | undefined =>
    item === null && !child.nullable ? child.default : item;
  if (isList(value)) {
    const items = itemsOf(schema);
    return value.map((item, index) => store(items, orDefault(items, item) ?? null, pruned, below(index)));
  }
  if (!isObject(value)) return value;
  const stored = new Map<string, Json>();
  for (const [name, given] of entriesOf(value)) {
    const field = fieldOf(schema, name);
    const kept = field && orDefault(field, given);
    if (field && kept !== undefined) stored.set(name, store(field, kept, pruned, below(name)));
    else if (!field) pruned?.push(below(name));
  }
  for (const [name, field] of defaultedFieldsOf(schema)) {
    if (!stored.has(name)) stored.set(name, store(field, field.default as Json));
  }
  return Object.fromEntries(stored);
}

/** An object as its CRD's validation sees it. The server makes up a name from generateName. */
export const asSent = (value: JsonObject): JsonObject => ({
  ...value,
  metadata: { name: textAt(value, "metadata", "name") ?? "generated" },
});
