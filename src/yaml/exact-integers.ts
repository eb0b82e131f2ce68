// The API server compares a schema's enum values and defaults as 64-bit integers, which a JavaScript number can't hold.

import { groupBy } from "../data/collections.ts";
import { type DataPath, type Json, textAt, withValueAt } from "../data/json.ts";

/** Beside such a keyword: the digits that were lost. It makes two schemas that differ only there unequal. */
export const LOST_DIGITS = "x-upgate-lost-digits";

// V8 skips through a text three times as fast for a run that is spelt out.
const SIXTEEN_DIGITS = /\d\d\d\d\d\d\d\d\d{8}/;

const isInexact = (value: Json | undefined): boolean => Number.isInteger(value) && !Number.isSafeInteger(value);

function inexactIn(value: Json | undefined, path: DataPath): DataPath[] {
  if (typeof value !== "object" || value === null) return isInexact(value) ? [path] : [];
  return Object.entries(value).flatMap(([key, item]) => inexactIn(item, [...path, key]));
}

/** `asTyped` gives the same document with every scalar as text. */
export function withLostDigits(text: string, value: Json, asTyped: () => Json): Json {
  if (!SIXTEEN_DIGITS.test(text) || !text.includes("openAPIV3Schema")) return value;
  const keywordIn = (path: DataPath): number =>
    path.findIndex((key, at) => (key === "enum" || key === "default") && path[at - 1] !== "properties");
  const paths = inexactIn(value, []).filter((path) => keywordIn(path) > 0);
  const typed = paths.length > 0 ? asTyped() : null;
  return [...groupBy(paths, (path) => JSON.stringify(path.slice(0, keywordIn(path)))).values()].reduce(
    (document, own) => {
      const digits = own.map((path) => textAt(typed, ...path) ?? "");
      return withValueAt(document, [...own[0].slice(0, keywordIn(own[0])), LOST_DIGITS], digits.sort()) as Json;
    },
    value,
  );
}
