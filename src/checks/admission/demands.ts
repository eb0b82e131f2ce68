// The words in which the tables say what the server asks of a field.
import { repeated } from "../../data/collections.ts";
import { entriesOf, get, isEmpty, isObject, type Json } from "../../data/json.ts";
import { shown } from "../../data/words.ts";
import { quantityOf } from "../../kubernetes/quantity.ts";
import type { NameForm } from "./forms.ts";
import { type AdmissionDemand, type AdmissionObjection, beside, type Part, partAt, partsIn } from "./objection.ts";

export const refusing =
  (fault: AdmissionObjection["fault"], reasonOf: (field: Part) => string | false | undefined): AdmissionDemand =>
  (field) => {
    const reason = reasonOf(field);
    return reason ? [{ path: field.path, fault, reason }] : [];
  };

export const required = refusing("missing", ({ value }) => isEmpty(value) && "is required");

/** For a field where an empty struct or a zero says something. */
export const present = refusing("missing", ({ value }) => value === undefined && "is required");

/** For a field that may be left out, and not left empty. */
export const notBlank = refusing("spelling", ({ value }) => value === "" && "is empty");

/** Go can't tell these from a field that isn't written. */
export const isZero = (value: Json | undefined): boolean => !isObject(value) && (isEmpty(value) || !value);

export const forbidden = (where: string): AdmissionDemand =>
  refusing("conflict", ({ value }) => !isZero(value) && `is set ${where}`);

/** For a pointer, where even a zero counts. */
export const unset = (where: string): AdmissionDemand =>
  refusing("conflict", ({ value }) => value !== undefined && `is set ${where}`);

export function oneOf(choices: string | readonly string[]): AdmissionDemand {
  const allowed = typeof choices === "string" ? choices.split(" ") : choices;
  return ({ value, path }) =>
    typeof value === "string" && value !== "" && !allowed.includes(value)
      ? [
          {
            path,
            fault: "choice",
            reason: `is ${shown(value)}, and not one of ${allowed.join(", ")}`,
            instead: allowed,
          },
        ]
      : [];
}

export function inRange(least: number, most = Number.POSITIVE_INFINITY): AdmissionDemand {
  return ({ value, path }) => {
    if (typeof value !== "number" || (value >= least && value <= most)) return [];
    const reason = `is ${value}, which is ${value < least ? `below ${least}` : `above ${most}`}`;
    return [{ path, fault: "range", reason, instead: [value < least ? least + 1 : most - 1] }];
  };
}

export const notNegative = inRange(0);

export const positive = inRange(1);

export const notNegativeQuantity = refusing(
  "range",
  ({ value }) => (quantityOf(value) ?? 0) < 0 && `is ${value}, which is below 0`,
);

export function spelt({ pattern, most, words, sample }: NameForm): AdmissionDemand {
  return ({ value, path }) => {
    if (typeof value !== "string" || value === "") return [];
    const excess = value.length - most;
    if (excess > 0)
      return [
        { path, fault: "spelling", reason: `is ${shown(value)}, which is longer than ${most} characters`, excess },
      ];
    const reason = `is ${shown(value)}, and ${words}`;
    return pattern.test(value) ? [] : [{ path, fault: "spelling", reason, instead: sample ? [sample] : [] }];
  };
}

export const all =
  (...demands: readonly AdmissionDemand[]): AdmissionDemand =>
  (field) =>
    demands.flatMap((demand) => [...demand(field)]);

/** Of a field further down. */
export const at =
  (path: string, ...demands: readonly AdmissionDemand[]): AdmissionDemand =>
  (field) =>
    all(...demands)(partAt(field, ...path.split(".")));

export const eachItem =
  (...demands: readonly AdmissionDemand[]): AdmissionDemand =>
  (list) =>
    partsIn(list).flatMap((item) => [...all(...demands)(item)]);

export const eachValue =
  (...demands: readonly AdmissionDemand[]): AdmissionDemand =>
  (map) =>
    entriesOf(map.value).flatMap(([key]) => [...all(...demands)(partAt(map, key))]);

export const eachKey =
  (isValid: (key: string) => boolean): AdmissionDemand =>
  ({ value, path }) =>
    entriesOf(value).flatMap(([key]) =>
      isValid(key) ? [] : [{ path: [...path, key], fault: "spelling", reason: "isn't a valid key" }],
    );

/** No two items have the same value in a field or, with none given, are the same. */
export const distinct =
  (...key: string[]): AdmissionDemand =>
  (list) =>
    distinctAmong(partsIn(list).map((item) => partAt(item, ...key)));

/** No two of some fields, wherever they lie, have the same key. */
export const distinctAmong = (
  fields: readonly Part[],
  keyOf = ({ value }: Part): unknown => value,
): AdmissionObjection[] =>
  repeated(
    fields.filter(({ value }) => !isEmpty(value)),
    keyOf,
  ).map(([first, { value, path }]) => ({
    path,
    fault: "repeat",
    reason: `repeats ${shown(value)}`,
    restsOn: [first.path],
  }));

export function restingOn(other: Part, objections: Iterable<AdmissionObjection>): AdmissionObjection[] {
  return [...objections].map((objection) => ({ ...objection, restsOn: [other.path, ...(objection.restsOn ?? [])] }));
}

type Test = (value: Json | undefined) => boolean;

export const isSet: Test = (value) => !isZero(value);

export const among =
  (...values: readonly (Json | undefined)[]): Test =>
  (value) =>
    values.includes(value === "" ? undefined : value);

export const notAmong =
  (...values: readonly (Json | undefined)[]): Test =>
  (value) =>
    !among(...values)(value);

/** Only where another field of the same struct passes a test. */
export const where =
  (sibling: string, test: Test, ...demands: readonly AdmissionDemand[]): AdmissionDemand =>
  (field) => {
    const other = beside(field, ...sibling.split("."));
    return test(other.value) ? restingOn(other, all(...demands)(field)) : [];
  };

/** Only where the field itself passes a test. */
export const provided =
  (test: Test, ...demands: readonly AdmissionDemand[]): AdmissionDemand =>
  (field) =>
    test(field.value) ? all(...demands)(field) : [];

export function exactlyOne(names: string): AdmissionDemand {
  const choices = names.split(" ");
  return ({ value, path }) => {
    const { length } = choices.filter((name) => isSet(get(value, name)));
    const reason = `needs exactly one of ${choices.join(", ")}`;
    return length === 1 ? [] : [{ path, fault: length === 0 ? "missing" : "conflict", reason }];
  };
}

export const someOf = (names: string): AdmissionDemand =>
  refusing(
    "missing",
    ({ value }) =>
      !names.split(" ").some((name) => isSet(get(value, name))) && `needs one of ${names.replaceAll(" ", ", ")}`,
  );

export const atMostItems = (most: number): AdmissionDemand =>
  refusing("size", (list) => partsIn(list).length > most && `has more than ${most} items`);

export const positiveQuantity = refusing(
  "range",
  ({ value }) => (quantityOf(value) ?? 1) <= 0 && `is ${value}, and has to be above 0`,
);
