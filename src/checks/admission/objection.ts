import { repeated } from "../../data/collections.ts";
import { type DataPath, get, isEmpty, type Json, listAt } from "../../data/json.ts";
import { shown } from "../../data/words.ts";
import type { Objection } from "../../schema/validate.ts";

/** A reason for the API server to refuse an object. */
export interface AdmissionObjection extends Objection {
  readonly fault:
    | "type"
    | "field"
    | "missing"
    | "dangling"
    | "spelling"
    | "choice"
    | "range"
    | "size"
    | "repeat"
    | "conflict";

  /** The places whose values it rests on, besides its own. */
  readonly restsOn?: readonly DataPath[];
  /** Only server-side apply, or strict decoding, objects to it. */
  readonly only?: "server-side-apply" | "strict";
  /** How many characters too long it is. */
  readonly excess?: number;
}

/** A part of an object, with the way there. */
export interface Part {
  readonly value: Json | undefined;
  readonly path: DataPath;
}

export function partAt({ value, path }: Part, ...keys: DataPath): Part {
  return { value: get(value, ...keys) ?? undefined, path: [...path, ...keys] };
}

export function partsIn(part: Part, ...keys: DataPath): Part[] {
  return listAt(part.value, ...keys).map((_, index) => partAt(part, ...keys, index));
}

export function* required(part: Part, ...names: string[]): Iterable<AdmissionObjection> {
  for (const { value, path } of names.map((name) => partAt(part, name)))
    if (isEmpty(value)) yield { path, fault: "missing", reason: "is required" };
}

export function* oneOf({ value, path }: Part, choices: string): Iterable<AdmissionObjection> {
  const allowed = choices.split(" ");
  if (typeof value === "string" && value !== "" && !allowed.includes(value))
    yield { path, fault: "choice", reason: `is ${shown(value)}, and not one of ${allowed.join(", ")}` };
}

export function* inRange(
  { value, path }: Part,
  least: number,
  most = Number.POSITIVE_INFINITY,
): Iterable<AdmissionObjection> {
  if (typeof value === "number" && (value < least || value > most))
    yield {
      path,
      fault: "range",
      reason: `is ${value}, which is ${value < least ? `below ${least}` : `above ${most}`}`,
    };
}

export function* distinct(parts: readonly Part[]): Iterable<AdmissionObjection> {
  const named = parts.filter(({ value }) => !isEmpty(value));
  for (const [, { value, path }] of repeated(named, (part) => part.value))
    yield { path, fault: "repeat", reason: `repeats ${shown(value)}` };
}

export interface NameForm {
  readonly pattern: RegExp;
  readonly most: number;
  readonly words: string;
}

export const DNS_LABEL: NameForm = {
  pattern: /^[a-z\d]([-a-z\d]*[a-z\d])?$/,
  most: 63,
  words: "lower-case letters, digits and inner dashes",
};

export function* spelt({ value, path }: Part, { pattern, most, words }: NameForm): Iterable<AdmissionObjection> {
  if (typeof value !== "string" || value === "") return;
  if (value.length > most)
    yield {
      path,
      fault: "spelling",
      reason: `is ${shown(value)}, which is longer than ${most} characters`,
      excess: value.length - most,
    };
  else if (!pattern.test(value))
    yield { path, fault: "spelling", reason: `is ${shown(value)}, and may only have ${words}` };
}
