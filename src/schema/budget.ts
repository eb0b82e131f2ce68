import { runCache } from "../data/cache.ts";

/** Neither yes nor no could be shown. The message says why. */
export class Undecided extends Error {}

/** A search that ran out of steps. */
export class OutOfBudget extends Undecided {}

// Budgets count steps, not time, so that a verdict is the same on every machine.
const STEPS_PER_SEARCH = 3_000_000;
const STEPS_PER_RUN = 150_000_000;
const STEPS_ONCE_RUN_IS_SPENT = 20_000;

const spentInRun = runCache<"steps", number>();
let remaining = Number.POSITIVE_INFINITY;

export function spend(steps: number): void {
  remaining -= steps;
  if (remaining < 0) throw new OutOfBudget("the search ran past its budget");
}

/** Runs one search. Its result is an `Undecided` if it has none. */
export function withinBudget<Result>(search: () => Result): Result | Undecided {
  const spent = spentInRun.get("steps") ?? 0;
  const granted = spent < STEPS_PER_RUN ? STEPS_PER_SEARCH : STEPS_ONCE_RUN_IS_SPENT;
  const outer = remaining;
  remaining = granted;
  try {
    return search();
  } catch (error) {
    if (error instanceof Undecided) return error;
    if (error instanceof RangeError) return new Undecided("it is too large to analyse");
    throw error;
  } finally {
    spentInRun.set("steps", (spentInRun.get("steps") ?? 0) + granted - remaining);
    remaining = outer;
  }
}
