// The sizes that the API server assumes when it estimates a rule's cost: an unbounded value may fill a whole request.
import { perObject } from "../../data/cache.ts";
import type { Schema } from "../schema.ts";
import { type Type, typeOfSchema } from "./types.ts";

const REQUEST_BYTES = 3 * 2 ** 20;
const SHORTEST_JSON: Readonly<Record<string, number>> = { bool: 4, int: 1, double: 1, dyn: 1, duration: 3 };

const shortestJson = perObject((schema: Schema): number => {
  const name = typeOfSchema(schema)?.name ?? "";
  if (name === "timestamp") return schema.format === "date" ? 12 : 21;
  if (name !== "object") return SHORTEST_JSON[name] ?? 2;
  return [...schema.properties]
    .filter(([field, child]) => schema.required.includes(field) && child.default === undefined && typeOfSchema(child))
    .reduce((sum, [field, child]) => sum + field.length + shortestJson(child) + 4, 2);
});

/** How often a value can occur in one request, when no limit above it says. */
export function mostOccurrences(schema: Schema): number {
  return Math.floor(REQUEST_BYTES / (shortestJson(schema) + 1));
}

export function largestSize({ name, schema, parameters }: Type): number {
  if (!schema) return 0;
  const element = parameters.at(-1)?.schema;
  const length = schema.limit("maxLength");
  const filling = (overhead: number): number =>
    Math.floor((REQUEST_BYTES - 2) / (shortestJson(element as Schema) + overhead));
  switch (name) {
    case "list":
      return schema.limit("maxItems") ?? filling(1);
    case "map":
      return schema.limit("maxProperties") ?? filling(6);
    case "bytes":
      return length ?? REQUEST_BYTES - 2;
    case "duration":
    case "timestamp":
      return schema.format === "date" ? 12 : 32;
    case "string":
    case "dyn":
      if (length !== undefined) return length * 4;
      return schema.enum && name === "string"
        ? Math.max(...schema.enum.map((value) => Buffer.byteLength(String(value))))
        : REQUEST_BYTES - 2;
    default:
      return 0;
  }
}
