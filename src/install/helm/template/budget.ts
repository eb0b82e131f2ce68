// Every function and loop of a template pays for its work here, so that no template runs without end.

import { LIMITS } from "../../../data/limits.ts";

export interface StepBudget {
  steps: number;
}

/** upgate stops at this, and Helm may not. */
export class PastLimit extends Error {}

/** How many characters cost one step: where the engine only copies or scans them, and where our code visits each. */
export const CHARACTERS_A_STEP = { copied: 256, visited: 8 } as const;

let current: StepBudget | undefined;

/** `task` has to be synchronous. */
export function chargedTo<Result>(budget: StepBudget, task: () => Result): Result {
  const outer = current;
  current = budget;
  try {
    return task();
  } finally {
    current = outer;
  }
}

export function charge(steps: number): void {
  if (!current) return;
  current.steps += steps;
  if (current.steps > LIMITS.templateSteps)
    throw new PastLimit(`the chart takes more than the limit of ${LIMITS.templateSteps} steps`);
}

export function bounded(size: number): number {
  if (size > LIMITS.renderedCharacters)
    throw new PastLimit(`it builds a value past the limit of ${LIMITS.renderedCharacters / 2 ** 20} MiB`);
  return Math.max(0, size);
}
