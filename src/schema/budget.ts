import { perChange } from "../data/cache.ts";

/** Neither yes nor no could be shown. The message says why. */
export class Undecided extends Error {}

/** A search that ran out of steps. */
export class OutOfBudget extends Undecided {}

// Budgets count steps, not time, so that a verdict is the same on every machine.
const STEPS_PER_SEARCH = 3_000_000;
const STEPS_PER_RUN = 150_000_000;
const STEPS_ONCE_RUN_IS_SPENT = 20_000;

const budgetOfRun = perChange(() => ({ spent: 0, leftInSearch: Number.POSITIVE_INFINITY }));

export function spend(steps: number): void {
  const budget = budgetOfRun();
  budget.leftInSearch -= steps;
  if (budget.leftInSearch < 0) throw new OutOfBudget("the search ran past its budget");
}

/** Runs one search. Its result is an `Undecided` if it has none. */
export function withinBudget<Result>(search: () => Result): Result | Undecided {
  const budget = budgetOfRun();
  const granted = budget.spent < STEPS_PER_RUN ? STEPS_PER_SEARCH : STEPS_ONCE_RUN_IS_SPENT;
  const outer = budget.leftInSearch;
  budget.leftInSearch = granted;
  try {
    return search();
  } catch (error) {
    if (error instanceof Undecided) return error;
    if (error instanceof RangeError) return new Undecided("it is too large to analyse");
    throw error;
  } finally {
    budget.spent += granted - budget.leftInSearch;
    budget.leftInSearch = outer;
  }
}
