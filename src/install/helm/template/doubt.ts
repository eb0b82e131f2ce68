// How unknowns pass through conditions and functions.

import { unique } from "../../../data/collections.ts";
import { withoutMarks } from "../../../data/marks.ts";
import { hasMark, markOf, type Unknown, unknownsIn } from "../../unknown.ts";
import { CHARACTERS_A_STEP, charge } from "./budget.ts";
import { print } from "./format.ts";
import { Dict, isTruthy, type Value } from "./values.ts";

export type Truth = "true" | "likely" | "unlikely" | "false";

const OPPOSITES = { true: "false", likely: "unlikely", unlikely: "likely", false: "true" } as const;

export const opposite = (truth: Truth): Truth => OPPOSITES[truth];
export const isCertain = (truth: Truth): truth is "true" | "false" => truth === "true" || truth === "false";
export const leansTrue = (truth: Truth): boolean => truth === "true" || truth === "likely";

export function truthOf(value: Value): Truth {
  if (!hasMark(value)) return isTruthy(value) ? "true" : "false";
  const unknowns = unknownsIn(value);
  charge(unknowns.length + value.length / CHARACTERS_A_STEP.copied);
  const hasText = withoutMarks(value, "") !== "";
  if (unknowns.some(({ isGuard }) => isGuard)) return hasText ? "likely" : "unlikely";
  return hasText ? "true" : (unknowns[0] as Unknown).truth;
}

/** The first argument that is unknown, or that is a list with an unknown in it. */
export function markAmong(args: readonly Value[], looksIntoLists: boolean): string | undefined {
  const lists: Value[][] = looksIntoLists ? args.filter(Array.isArray) : [];
  return args.find(hasMark) ?? lists.find((items) => items.some(hasMark))?.find(hasMark);
}

/** The unknown result of a function of unknowns. */
export function derived(name: string, args: readonly Value[], truth?: Unknown["truth"]): string {
  const sources = args.flat().flatMap((value) => (typeof value === "string" ? unknownsIn(value) : []));
  const first = sources[0] as Unknown;
  const key = JSON.stringify([name, ...args.map((value) => (value instanceof Dict ? "" : print(value)))]);
  charge(sources.length + key.length / CHARACTERS_A_STEP.visited);
  const draws = unique(sources.flatMap((source) => source.draws));
  // Only what is made from a random value alone is surely not empty; a test of it may go either way.
  const inherited =
    first.truth === "true" && /^(eq|ne|[lg][te]|has.*|contains|regex.*|kindIs|typeIs.*)$/.test(name)
      ? "unlikely"
      : first.truth;
  return markOf(key, { ...first, isGuard: false, draws, truth: truth ?? inherited });
}

export function guardMark(condition: string): string {
  return markOf(`guard ${condition}`, { ...(unknownsIn(condition)[0] as Unknown), isGuard: true, draws: [] });
}

/** Marks each line that is indented no deeper than those before it: the entries that a condition lets through. */
export function guarded(texts: readonly string[], mark: string): string[] {
  let [least, indent]: [number, number | undefined] = [Number.POSITIVE_INFINITY, undefined];
  let isFirst = true;
  return texts.map((text) =>
    text.replace(/\n| +|[^\n ]+/g, (token) => {
      if (token === "\n") indent = 0;
      else if (token.startsWith(" ")) indent = indent === undefined ? undefined : indent + token.length;
      else if (isFirst || indent !== undefined) {
        const isEntry = isFirst || (indent as number) <= least;
        [least, indent, isFirst] = [Math.min(least, indent ?? least), undefined, false];
        return isEntry ? mark + token : token;
      }
      return token;
    }),
  );
}
