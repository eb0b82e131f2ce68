// Finds the values that take a template down the branches that matter, by flipping what their conditions read.

import { perObject } from "../../data/cache.ts";
import { unique } from "../../data/collections.ts";
import { get } from "../../data/json.ts";
import type { RenderedTemplate } from "../../install/helm/render.ts";
import type { Block } from "../../install/helm/template/parse.ts";
import type { Branch, InputPath, SourceLine, Trace } from "../../install/helm/template/trace.ts";
import type { Edits } from "./edits.ts";
import { type Keys, valueKeys, valuesReadIn, withValue } from "./keys.ts";
import { emptied, type Samples, samplesFor } from "./samples.ts";
import type { Side, Trial } from "./side.ts";

export interface ExploredTrial extends Trial {
  readonly result: RenderedTemplate;
  /** It holds a value whose type is a guess, or a default that was emptied: nobody may have such values. */
  readonly isFarFetched: boolean;
}

/** Whether a branch, given by its source, is worth reaching. */
export type BranchFilter = (block: Block, source: string) => boolean;

const MOST_READS_OF_A_CONDITION = 8;
const MOST_STATES = 400;

const variablesSetOn = perObject((edits: Edits) =>
  perObject((line: SourceLine) =>
    "text" in line ? [] : [...edits.textAt(line).matchAll(/(\$\w+)\s*:?=/g)].map(([, name = ""]) => name),
  ),
);

/** The values that were read on the lines which set one of the variables that a text uses. */
export function readsBehindVariables(text: string, { events }: Trace, edits: Edits): InputPath[] {
  const names = new Set(text.match(/\$\w+/g));
  let isSetting = false;
  const setOn = variablesSetOn(edits);
  const reads = (names.size > 0 ? events : []).filter((event) => {
    if (typeof event !== "string") isSetting = setOn(event).some((name) => names.has(name));
    return isSetting;
  });
  return valuesReadIn(reads);
}

function conditionOf({ block, from, to }: Branch, trace: Trace, edits: Edits): InputPath[] {
  const own = valuesReadIn(trace.events.slice(from, to));
  return unique([...own, ...readsBehindVariables(edits.textAt(block), trace, edits)]).slice(-MOST_READS_OF_A_CONDITION);
}

/** One helper's block is another fork for each value that it is called with. */
const forksIn = perObject(({ branches, events }: Trace) =>
  branches.map((branch) => {
    const { block, from, to } = branch;
    return { branch, key: `${block.file} ${block.line} ${valuesReadIn(events.slice(from, to))[0]}` };
  }),
);

/** How a run went at one block. */
function courseAt(block: SourceLine, { trace }: RenderedTemplate): string {
  return trace.branches
    .filter((branch) => branch.block === block)
    .map(({ isTaken, from, to }) => `${isTaken} ${to - from}`)
    .join();
}

/** The states in which another value for one key changes what happens at a block. */
function flipped(side: Side, state: ExploredTrial, block: SourceLine, keys: Keys): ExploredTrial[] {
  const empties = { choices: emptied(side.defaultAt(keys)), isGuess: true };
  const [main, ...literals] = samplesFor(side, keys, state.result.trace);
  const firstToFlip = ({ choices, isGuess }: Samples): ExploredTrial[] => {
    const failing: ExploredTrial[] = [];
    for (const value of choices) {
      const context = { values: withValue(state.values, keys, value), template: state.template };
      const result = side.run(context);
      if (!result || courseAt(block, result) === courseAt(block, state.result)) continue;
      const next = { ...context, result, isFarFetched: state.isFarFetched || (isGuess && typeof value !== "boolean") };
      if (!result.isCutShort) return [next];
      failing.push(next);
    }
    return failing.slice(0, 1);
  };
  const byLiteral = literals.flatMap(firstToFlip);
  const found = byLiteral.length > 0 || !main ? byLiteral : firstToFlip(main);
  return found.length > 0 ? found : firstToFlip(empties);
}

/** The fewest values come first. It ends early when the budget is spent. */
export function* statesOf(
  side: Side,
  template: string,
  edits: Edits,
  isWanted: BranchFilter,
): Generator<ExploredTrial> {
  const values = side.startFor(template);
  const result = side.run({ values, template });
  const queue: ExploredTrial[] = result ? [{ values, template, result, isFarFetched: false }] : [];
  const [reached, tried] = [new Set<string>(), new Set<string>()];
  const note = ({ result: { trace } }: ExploredTrial): void => {
    for (const { key, branch } of forksIn(trace)) reached.add(`${key} ${branch.isTaken}`);
  };
  queue.forEach(note);
  for (const state of queue) {
    yield state;
    const { trace } = state.result;
    for (const { key, branch } of forksIn(trace)) {
      const [block, goal] = [branch.block as Block, `${key} ${!branch.isTaken}`];
      if (reached.has(goal) || !isWanted(block, block.sources[Number(branch.isTaken)] as string)) continue;
      const reads = conditionOf(branch, trace, edits);
      for (const path of reads) {
        const attempt = `${goal} ${reads} ${path}`;
        if (side.budget.isSpent || queue.length > MOST_STATES) return side.budget.spend(Number.POSITIVE_INFINITY);
        if (reached.has(goal) || tried.has(attempt) || get(state.values, ...valueKeys(path)) !== undefined) continue;
        tried.add(attempt);
        const next = flipped(side, state, block, valueKeys(path));
        next.forEach(note);
        queue.push(...next);
      }
    }
  }
}

/** The states that reach all that the change touches in a template. */
export function editedStatesOf(side: Side, template: string, edits: Edits): Generator<ExploredTrial> {
  return statesOf(
    side,
    template,
    edits,
    (block, source) => edits.touchesLine(block) || edits.touches(block.file, source),
  );
}
