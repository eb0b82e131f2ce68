// Where a value went: the key under which the head does what the base did under the old one.

import { missingFrom, unique } from "../../data/collections.ts";
import { entriesOf, equal, get, isEmpty, isList, isObject, type Json, textAt } from "../../data/json.ts";
import { withoutMarks } from "../../data/marks.ts";
import { overlaid } from "../../install/helm/coalesce.ts";
import type { InputPath } from "../../install/helm/template/trace.ts";
import type { Charts } from "./charts.ts";
import { type Keys, valueKeys, valuePath, withoutValue, withValue } from "./keys.ts";
import type { Break } from "./proof.ts";
import { typeOf } from "./samples.ts";
import type { Side, Trial } from "./side.ts";

const MOST_CANDIDATES = 6;

const MOST = 0.8;

/** Each line of text in a value, with the way there. An item of a list goes by its name, since positions shift. */
function placedLines(value: Json, way: string): string[] {
  if (isList(value)) return value.flatMap((item) => placedLines(item, `${way}[${textAt(item, "name") ?? ""}]`));
  if (isObject(value) && !isEmpty(value))
    return entriesOf(value).flatMap(([key, inner]) => placedLines(inner, `${way}.${key}`));
  return String(isObject(value) ? "{}" : value)
    .split("\n")
    .map((line) => `${way} ${line.trim()}`);
}

/** A checksum changes with anything, and to another text on each side. */
const CHECKSUM = /\b[\da-f]{64}$/;

function linesChangedBy(side: Side, { values, template }: Trial, keys: Keys, value: Json): Set<string> {
  const [old = [], now = []] = [withoutValue(values, keys), withValue(values, keys, value)].map((one) =>
    (side.run({ values: one, template })?.objects ?? [])
      .flatMap((object) => placedLines(object.value, object.kind))
      .filter((line) => !CHECKSUM.test(line) || line.includes(String(value))),
  );
  // What another value replaces is a default, which may have changed; what a switch takes away is its effect.
  const removed = typeof value === "boolean" ? missingFrom(now, old).map((line) => `-${line}`) : [];
  return new Set([...missingFrom(old, now), ...removed].map((line) => withoutMarks(line)));
}

const wordsOf = (key: string): string[] =>
  key.split(/[^a-zA-Z\d]+|(?=[A-Z])/).map((word) => word.toLowerCase().replace(/s$/, ""));

function likeness(old: Keys, now: Keys): number {
  const words = new Set(old.flatMap(wordsOf));
  return unique(now.flatMap(wordsOf)).filter((word) => words.has(word)).length + 2 * Number(old.at(-1) === now.at(-1));
}

/** `newReads` are the values that the head reads on changed lines. */
export function successorOfValue(
  { base, head }: Pick<Charts, "base" | "head">,
  { keys, values, template, itemField }: Break,
  newReads: readonly InputPath[],
): Keys | undefined {
  const value = get(values, ...keys);
  if (value === undefined || template === undefined || itemField !== undefined) return undefined;
  const effect = linesChangedBy(base, { values, template }, keys, value);
  const fresh = [...head.firstReads.keys()].filter((path) => !base.firstReads.has(path));
  const isShim = (path: InputPath): boolean =>
    head.firstReads.get(path)?.template === template && typeof value !== "boolean";
  const candidates = unique([...fresh, ...newReads.filter(isShim)])
    .map(valueKeys)
    .filter(
      (other) =>
        !equal(other, keys) &&
        (isEmpty(head.defaultAt(other)) ||
          typeOf(head.defaultAt(other)) === typeOf(value) ||
          typeof value === "number"),
    )
    .map((other) => ({ other, score: likeness(keys, other) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_CANDIDATES)
    .map(({ other }) => other);
  return candidates.find((other) => {
    const { values: reaching, template: reader } = head.firstReads.get(valuePath(other)) as Trial;
    const context = { values: overlaid(reaching, withoutValue(values, keys)), template: reader };
    const now = linesChangedBy(head, context, other, value);
    const shared = [...now].filter((line) => effect.has(line)).length;
    // An older key that always did the same is no successor.
    const isOld = base.firstReads.has(valuePath(other)) && likeness(keys, other) === 0;
    // A switch's objects may have changed in the same release, so only most of what it does has to stay.
    const needed =
      typeof value === "boolean" ? Math.max(effect.size, now.size) * MOST : Math.max(effect.size, now.size / 2);
    return shared > 0 && shared >= needed && !isOld;
  });
}

/** A pipeline that gives the old key's value where a user sets it, and else the new one's. */
export function fallbackFor(old: Keys, now: Keys): string {
  const quoted = (keys: Keys): string => keys.map((key) => JSON.stringify(key)).join(" ");
  const read = now.every((key) => /^[a-z_]\w*$/i.test(key))
    ? `.Values.${now.join(".")}`
    : `(index .Values ${quoted(now)})`;
  return `{{ dig ${quoted(old)} ${read} .Values.AsMap }}`;
}
