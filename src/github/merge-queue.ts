// A queue may merge all its entries once the last has passed, so each entry answers for those ahead of it too.

import { missingFrom } from "../data/collections.ts";
import { mergeBase } from "../tree/deepen.ts";
import type { Git } from "../tree/git.ts";
import { parentsOf } from "../tree/revision.ts";
import type { CheckRequest } from "./check-request.ts";
import { obtain } from "./clone.ts";

export interface QueueEntry {
  /** The branch that the queue merges into. */
  readonly branch: string;
  readonly number: number;
}

export function queueEntryOf(ref: string): QueueEntry | undefined {
  const [, branch, number] = /^(?:refs\/heads\/)?gh-readonly-queue\/(.*)\/pr-(\d+)-/.exec(ref) ?? [];
  return branch === undefined ? undefined : { branch, number: Number(number) };
}

/** The pull requests of a queue's entries, by the commit of each. */
function entriesOfQueue(git: Git, branch: string): Map<string, number> {
  const refs = git.ask("ls-remote", "--end-of-options", "origin", `refs/heads/gh-readonly-queue/${branch}/pr-*`) ?? "";
  return new Map(
    refs.split("\n").flatMap((line) => {
      const [commit = "", ref = ""] = line.split("\t");
      const entry = queueEntryOf(ref);
      return entry?.branch === branch ? [[commit, entry.number] as const] : [];
    }),
  );
}

/** `ahead` is the commit that the event says this entry was built on. */
export function ofMergeQueue(
  git: Git,
  { branch, number }: QueueEntry,
  head: string,
  ahead: string | undefined,
): CheckRequest {
  // The entries are listed first: one that is merged meanwhile is then in the branch.
  const entries = entriesOfQueue(git, branch);
  const tip = obtain(git, `refs/heads/${branch}`);
  const forkPoint = tip === ahead ? tip : mergeBase(git, tip, head);
  // A queue that has merged the entry already leaves nothing between the two.
  const base = forkPoint === head ? obtain(git, ahead ?? parentsOf(git, head)[0] ?? head) : forkPoint;
  const commits = git.must("rev-list", head, `^${base}`, "--").split("\n");
  return {
    mode: "pr",
    head,
    branch,
    base: () => base,
    pull: { number, headCommit: undefined, isClosed: false, justSet: [] },
    queuedAhead: missingFrom(
      [number],
      commits.flatMap((commit) => entries.get(commit) ?? []),
    ),
  };
}
