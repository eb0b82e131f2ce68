// Wrong types and unknown fields, by the shapes of built-in kinds.

import { repeated } from "../../data/collections.ts";
import { type DataPath, entriesOf, get, isList, isObject, type Json } from "../../data/json.ts";
import { shown } from "../../data/words.ts";
import { quantityOf } from "../../kubernetes/quantity.ts";
import { isListShape, mergeKeyOf, type Shape, shapeBelow } from "../../kubernetes/shapes.ts";
import type { AdmissionObjection } from "./objection.ts";

const SCALARS: Readonly<Record<string, readonly [words: string, fits: (value: Json) => boolean]>> = {
  string: ["a string", (value) => typeof value === "string"],
  integer: ["an integer", Number.isInteger],
  number: ["a number", (value) => typeof value === "number"],
  boolean: ["true or false", (value) => typeof value === "boolean"],
  intOrString: ["an integer or a string", (value) => typeof value === "string" || Number.isInteger(value)],
  quantity: ["a quantity", (value) => quantityOf(value) !== undefined || typeof value === "number"],
  bytes: [
    "base64",
    (value) =>
      typeof value === "string" &&
      /^[A-Za-z\d+/]*={0,2}$/.test(value.replace(/[\r\n]/g, "")) &&
      value.replace(/[\r\n]/g, "").length % 4 === 0,
  ],
};

function kindWords(value: Json, shape: Shape): string {
  if (typeof value === "object") return isList(value) ? "a list" : "a mapping";
  // What should have been base64 may be a secret.
  return shape === "bytes" ? "other text" : `the ${typeof value} ${shown(value)}`;
}

function* repeatedKeys(items: readonly Json[], shape: Shape, path: DataPath): Iterable<AdmissionObjection> {
  const key = mergeKeyOf(shape);
  if (key === undefined || key === ".") return;
  // Ports are told apart by their protocol too, and spread constraints by what happens when they can't be met.
  const keyOf = (item: Json): string =>
    `${get(item, key)} ${get(item, "protocol") ?? "TCP"} ${get(item, "whenUnsatisfiable")}`;
  for (const [, second] of repeated(
    items.filter((item) => get(item, key)),
    keyOf,
  ))
    yield {
      path: [...path, items.lastIndexOf(second), key],
      fault: "repeat",
      reason: `repeats ${shown(get(second, key))}, which server-side apply refuses`,
      only: "server-side-apply",
    };
}

export function* typeObjections(shape: Shape, value: Json, path: DataPath = []): Iterable<AdmissionObjection> {
  if (value === null || shape === "any" || shape === "object") return;
  const [words, fits] = SCALARS[shape] ?? (isListShape(shape) ? ["a list", isList] : ["a mapping", isObject]);
  if (!fits(value))
    return yield { path, fault: "type", reason: `is ${kindWords(value, shape)}, where ${words} is needed` };
  if (isList(value)) {
    for (const [index, item] of value.entries())
      yield* typeObjections(shapeBelow(shape, index) ?? "any", item, [...path, index]);
    yield* repeatedKeys(value, shape, path);
  }
  for (const [key, item] of entriesOf(value)) {
    const inner = shapeBelow(shape, key);
    if (inner) yield* typeObjections(inner, item, [...path, key]);
    else
      yield {
        path: [...path, key],
        fault: "field",
        reason: `is no field of ${shape.split(".").at(-1)}`,
        only: "strict",
      };
  }
}
