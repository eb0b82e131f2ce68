// Where a value went: the key under which the head does what the base did under the old one.

import { missingFrom, unique } from "../../data/collections.ts";
import { equal, get, isEmpty, type Json } from "../../data/json.ts";
import { overlaid } from "../../install/helm/coalesce.ts";
import type { InputPath } from "../../install/helm/template/trace.ts";
import type { Charts } from "./charts.ts";
import { type Keys, valueKeys, valuePath, withoutValue, withValue } from "./keys.ts";
import type { Break } from "./proof.ts";
import { typeOf } from "./samples.ts";
import type { Side, Trial } from "./side.ts";

const MOST_CANDIDATES = 6;

/** Each line under the keys that it lies in. The `value` of a variable goes with its name. */
function placedLines(text: string): string[] {
  const open: { depth: number; words: string }[] = [];
  let previous = "";
  return text.split("\n").flatMap((line) => {
    const depth = line.search(/(?<=^\s*(- +)*)(?!- )\S/);
    const words = line.slice(depth).trim().replace(/["']/g, "");
    if (depth < 0 || words.startsWith("#")) return [];
    while ((open.at(-1)?.depth ?? -1) >= depth) open.pop();
    open.push({ depth, words: words.startsWith("value:") ? `${previous} ${words}` : words });
    previous = words;
    return [open.map((parent) => parent.words).join(" ")];
  });
}

function linesChangedBy(side: Side, { values, template }: Trial, keys: Keys, value: Json): Set<string> {
  const [old = [], now = []] = [withoutValue(values, keys), withValue(values, keys, value)].map((one) =>
    placedLines(side.run({ values: one, template })?.text ?? ""),
  );
  // What another value replaces is a default, which may have changed; what a switch takes away is its effect.
  const removed = typeof value === "boolean" ? missingFrom(now, old).map((line) => `-${line}`) : [];
  return new Set([...missingFrom(old, now), ...removed]);
}

const wordsOf = (key: string): string[] =>
  key.split(/[^a-zA-Z\d]+|(?=[A-Z])/).map((word) => word.toLowerCase().replace(/s$/, ""));

function likeness(old: Keys, now: Keys): number {
  const words = new Set(old.flatMap(wordsOf));
  return unique(now.flatMap(wordsOf)).filter((word) => words.has(word)).length + 2 * Number(old.at(-1) === now.at(-1));
}

/** `newReads` are the values that the head reads on changed lines. */
export function successorOfValue(
  { base, head }: Charts,
  { keys, values, template }: Break,
  newReads: readonly InputPath[],
): Keys | undefined {
  const value = get(values, ...keys);
  if (value === undefined || template === undefined) return undefined;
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
    .sort((a, b) => likeness(keys, b) - likeness(keys, a))
    .slice(0, MOST_CANDIDATES);
  return candidates.find((other) => {
    const { values: reaching, template: reader } = head.firstReads.get(valuePath(other)) as Trial;
    const context = { values: overlaid(reaching, withoutValue(values, keys)), template: reader };
    const now = linesChangedBy(head, context, other, value);
    const shared = [...now].filter((line) => effect.has(line)).length;
    // An older key that always did the same is no successor.
    const isOld = base.firstReads.has(valuePath(other)) && likeness(keys, other) === 0;
    return shared > 0 && 2 * shared >= Math.max(effect.size, now.size) && !isOld;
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
