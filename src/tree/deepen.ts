// Deepens a shallow clone as far as a question about its history needs.

import { UsageError } from "../data/errors.ts";
import type { Git } from "./git.ts";
import { isSureMergeBase, parentsOf } from "./revision.ts";

const DEPTHS = [50, 1000, 2 ** 31 - 1];

export function fetchCommits(git: Git, depth: number, ...names: string[]): string | undefined {
  const { ok, problem } = git.run([
    "fetch",
    "--quiet",
    "--no-tags",
    "--no-recurse-submodules",
    ...(git.isShallow ? [`--depth=${depth}`] : []),
    "--end-of-options",
    "origin",
    ...names,
  ]);
  return ok ? undefined : problem;
}

export function mergeBase(git: Git, base: string, head: string): string {
  for (const depth of [0, ...DEPTHS]) {
    const problem = depth > 0 ? fetchCommits(git, depth, base, head) : undefined;
    if (problem) throw new UsageError(`The history back to the merge base can't be fetched from origin (${problem}).`);
    const found = git.ask("merge-base", base, head);
    if (found && isSureMergeBase(git, found, [base, head])) return found;
  }
  throw new UsageError("The change shares no history with its base.");
}

/** Makes sure that the clone has all that `tip` has and `base` lacks. Returns why not, if it can't. */
export function fetchHistory(git: Git, base: string, tip: string): string | undefined {
  try {
    for (const commit of git.isShallow ? [tip, ...parentsOf(git, tip).slice(1)] : []) mergeBase(git, base, commit);
    return undefined;
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    throw error;
  }
}
