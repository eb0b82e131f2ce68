// The facts of findings on a chart's values, and the words for them.

import { missingFrom, unique } from "../../data/collections.ts";
import type { Json, JsonObject } from "../../data/json.ts";
import { isObject, leavesOf } from "../../data/json.ts";
import { dotted } from "../../data/path.ts";
import { contrasted, listed, shown } from "../../data/words.ts";
import type { Rename } from "../../model/evidence.ts";
import { settingsInWords } from "../../model/message.ts";
import type { Level, Where } from "../../model/rule.ts";
import type { Failure } from "./failures.ts";
import type { Keys } from "./keys.ts";

export interface DefaultChange {
  readonly key: string;
  readonly was: Json | undefined;
  readonly now: Json | undefined;
}

export function defaultWords({ key, was, now }: DefaultChange): string {
  if (now === undefined) return `The default ${shown(was)} of ${key} is removed`;
  return `The default of ${key} changes from ${contrasted(was, now).join(" to ")}`;
}

const whereTo = (renames: readonly Rename[]): string =>
  listed(
    renames.map(({ from, to }) => `${from} is now called ${to}`),
    3,
  );

export interface Invented {
  /** It only shows with a key that upgate made up, and that the base never named. */
  readonly isInvented?: true | undefined;
}

export const levelOfValues = (facts: Invented & Pick<FailingValues, "isOwnDefault">): Level | undefined =>
  facts.isOwnDefault ? "blocker" : facts.isInvented ? "warning" : undefined;

export interface IgnoredValues extends Invented {
  readonly keys: readonly string[];
  /** What the first key is set to, where the chart still reads it and ignores only that. */
  readonly value: Json | undefined;
  readonly renames: readonly Rename[];
}

export function ignoredWords({ keys, value, renames }: IgnoredValues, at: Where): string {
  const [[key], [rename]] = [keys, renames];
  if (keys.length > 1) {
    const others = missingFrom(
      renames.map(({ from }) => from),
      keys,
    );
    const parts = [rename && whereTo(renames), others.length > 0 && `${rename ? "also " : ""}${listed(others)}`];
    return `The values under ${at.path} are now ignored: ${parts.filter(Boolean).join("; ")}.`;
  }
  if (rename) return `The value ${key} is now called ${rename.to}, and the old key is ignored.`;
  if (isObject(value)) return `Keys that users add under ${key} are now ignored.`;
  return `The value ${key} is now ignored${value === undefined ? "" : ` when it is set to ${shown(value)}`}.`;
}

export interface FailingValues extends Invented {
  readonly kind: Failure["kind"];
  readonly reason: string;
  /** The name of the template that fails. */
  readonly file: string;
  readonly given: JsonObject;
  /** The schema refuses what the chart's own values.yaml sets. */
  readonly isOwnDefault?: true | undefined;
  readonly renames: readonly Rename[];
  /** The types of the value that worked and of its new default, where they differ. */
  readonly retyped: { readonly was: string; readonly now: string } | undefined;
}

/** A schema that no longer takes keys which it doesn't list, under a path or at its top. */
export interface ClosedSchema extends Invented {
  readonly kind: "closed";
}

const TYPE_WORDS: Readonly<Record<string, string>> = {
  array: "a list",
  object: "a map",
  string: "a string",
  number: "a number",
  boolean: "true or false",
};

export function failureWords(facts: FailingValues | ClosedSchema, { path = "" }: Where): string {
  if (facts.kind === "closed") {
    const above = path.split(".").slice(0, -1).join(".");
    const effect = above === "global" ? ", so the chart can't be a dependency of one that sets other globals" : "";
    return `values.schema.json now refuses keys that it doesn't list${above && ` under ${above}`}${effect}.`;
  }
  const { kind, reason, file, given, renames, retyped } = facts;
  const effect = kind === "garbled" ? `${file} gets a garbled value` : reason;
  const moved = renames.length > 0 ? ` The value ${whereTo(renames)}.` : "";
  if (retyped)
    return `${path} was ${TYPE_WORDS[retyped.was]} and must now be ${TYPE_WORDS[retyped.now]}. With ${TYPE_WORDS[retyped.was]}, ${effect}.${moved}`;
  const set = leavesOf(given).map((keys) => dotted(keys));
  const isNamed = [...set, reason].some((text) => text.includes(path));
  return `With ${set.length > 0 ? settingsInWords(given) : "the default values"}, ${effect}.${isNamed ? "" : ` That is about ${path}.`}${moved}`;
}

const DOUBTS = {
  budget: "upgate ran out of steps before it had settled these values",
  unproven: "These values are no longer read, and upgate found no way to render the base that would show what they did",
  "handed on": "The chart no longer reads these values, and a dependency that isn't in the repository may or may not",
};

export type ValuesDoubt =
  | { readonly why: keyof typeof DOUBTS; readonly keys: readonly string[] }
  /** One of the user's files. */
  | { readonly file: string; readonly reason: string | undefined };

export function valuesDoubtWords(doubt: ValuesDoubt): string {
  return "file" in doubt
    ? `${doubt.file} wasn't tried, since it doesn't work with the base either: ${doubt.reason}.`
    : `${DOUBTS[doubt.why]}: ${listed(unique(doubt.keys), 12)}.`;
}

/** For whoever sets a value of a chart that somebody else makes. */
export function ownersFix(keys: Keys, successor: Keys | undefined): string {
  return successor
    ? `Rename ${dotted(keys)} to ${dotted(successor)}.`
    : `Change or remove ${dotted(keys)}: the chart's release notes may say what takes its place.`;
}
