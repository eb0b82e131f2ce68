import type { Json } from "../../data/json.ts";
import type { ValuePath } from "../cel/reads.ts";
import type { Schema } from "../schema.ts";
import type { Formula, Literal } from "./formula.ts";

/** How many different values to find, where they should differ, and constants worth trying. */
export interface SearchOptions {
  readonly count: number;
  readonly focus: readonly ValuePath[];
  readonly hints: readonly Json[];
}

export interface Solutions {
  readonly values: readonly Json[];
  /** True only when it is proved that there is no such value. */
  readonly impossible: boolean;
}

export type Solve = (schema: Schema, goal: Formula, want?: SearchOptions) => Solutions;

export interface Problem {
  readonly schema: Schema;
  /** What must hold of the value. */
  readonly literals: readonly Literal[];
  readonly want: SearchOptions;
  readonly solve: Solve;
}

/** Values to try, best first. It returns true if no other value could satisfy the literals. */
export type Candidates = Generator<Json, boolean>;

export const ONE: SearchOptions = { count: 1, focus: [], hints: [] };

/** Witnesses that would be larger than this aren't built. */
export const LARGEST_COLLECTION = 20_000;

/** The want for one child of a value; null is any item or map value. */
export function wantBelow({ focus, hints }: SearchOptions, step: string | null, count: number): SearchOptions {
  const below = focus
    .filter(([first]) => first === undefined || first === step || first === null)
    .map((path) => path.slice(1));
  return { count, focus: below, hints };
}

/** The range of sizes that the literals allow. */
export function sizeRange(literals: readonly Literal[]): { readonly least: number; readonly most: number } {
  const sizes = (wanted: boolean): number[] =>
    literals.flatMap(({ atom, positive }) => (atom.is === "larger" && positive === wanted ? [atom.size] : []));
  return { least: Math.max(-1, ...sizes(true)) + 1, most: Math.min(...sizes(false)) };
}

/** One pick from each list, nearest to the first picks first. */
export function* combinations<Item>(lists: readonly (readonly Item[])[], most: number): Generator<Item[]> {
  function* withSum(from: number, sum: number): Generator<Item[]> {
    const list = lists[from];
    if (!list) {
      if (sum === 0) yield [];
      return;
    }
    const room = lists.slice(from + 1).reduce((total, { length }) => total + length - 1, 0);
    for (let index = Math.min(sum, list.length - 1); index >= Math.max(0, sum - room); index--) {
      for (const rest of withSum(from + 1, sum - index)) yield [list[index] as Item, ...rest];
    }
  }
  let left = most;
  for (let sum = 0; sum <= lists.reduce((total, { length }) => total + length - 1, 0); sum++) {
    for (const picks of withSum(0, sum)) {
      if (left-- <= 0) return;
      yield picks;
    }
  }
}
