// The two revisions of a pull request.

import { UsageError } from "../data/errors.ts";
import { get, type Json, textAt } from "../data/json.ts";
import { mergeBase } from "../tree/deepen.ts";
import type { Git } from "../tree/git.ts";
import { parentsOf, requireCommit } from "../tree/revision.ts";
import { type CheckRequest, commitAt, descriptionOf } from "./check-request.ts";
import { fetchMerge, obtain } from "./clone.ts";

export interface PullEvent {
  readonly justSet?: readonly string[];
  /** The checkout is of another branch. */
  readonly isElsewhere?: boolean;
  readonly hasNewBase?: boolean;
}

export function ofPullRequest(git: Git, pull: Json, event: PullEvent): CheckRequest {
  const [number, pushed] = [Number(get(pull, "number")), commitAt(pull, "head", "sha")];
  const [branch, knownBase] = [textAt(pull, "base", "ref"), commitAt(pull, "base", "sha")];
  if (!pushed || !Number.isInteger(number)) throw new UsageError("The event names no pull request.");
  const { justSet = [], isElsewhere, hasNewBase } = event;
  const isClosed = get(pull, "state") === "closed";
  const common = {
    mode: "pr",
    branch,
    pull: { number, headCommit: pushed, isClosed, justSet, description: descriptionOf(pull) },
  } as const;
  // The event's base.sha can be stale; the merge commit's first parent is what the change was merged into.
  const merge = [requireCommit(git, "HEAD"), ...(isElsewhere && !isClosed ? [fetchMerge(git, number)] : [])]
    .flatMap((commit) => (commit ? [{ commit, parents: parentsOf(git, commit) }] : []))
    // Just after the base was changed, the merge commit may still be the one for the old base.
    .find(({ parents }) => parents[1] === pushed && (!hasNewBase || parents[0] === knownBase));
  const head = obtain(git, pushed, `refs/pull/${number}/head`);
  if (merge)
    return {
      ...common,
      head: merge.commit,
      base: () => obtain(git, merge.parents[0] as string, `refs/heads/${branch}`),
    };
  // Once merged, the branch holds the change itself.
  const target = (isClosed || !branch ? knownBase : undefined) ?? `refs/heads/${branch}`;
  return { ...common, head, base: () => mergeBase(git, obtain(git, target), head) };
}
