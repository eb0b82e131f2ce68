// Completes a one-deep checkout with the few commits that a check needs. Nothing is ever checked out.

import { UsageError } from "../data/errors.ts";
import { fetchCommits } from "../tree/deepen.ts";
import type { Git } from "../tree/git.ts";
import { findCommit, findCommits } from "../tree/revision.ts";

/** A commit by its id or by a branch or tag of `origin`, fetched if need be. `holder` is a ref that has it. */
export function obtain(git: Git, name: string, holder?: string): string {
  const local = findCommits(git, [name, `refs/remotes/origin/${name}`]).find(Boolean);
  // A runner that is used again keeps the branches as they were, so origin is asked for whatever can move.
  const canMove = !/^[0-9a-f]{7,64}$|^HEAD$|[~^@]/.test(name) && git.ask("remote", "get-url", "origin") !== undefined;
  if (local && !canMove) return local;
  // With a colon or a star, the name would be a refspec that writes refs.
  const problem = /[:*]|^[-+]/.test(name)
    ? "it isn't a valid name"
    : fetchCommits(git, 1, name.replace(/^(refs\/remotes\/)?origin\//, ""));
  if (local && problem?.includes("couldn't find remote ref")) return local;
  const fetched =
    problem === undefined
      ? findCommit(git, "FETCH_HEAD")
      : holder && !fetchCommits(git, 50, holder)
        ? findCommit(git, name)
        : undefined;
  if (!fetched)
    throw new UsageError(`Unknown revision ${JSON.stringify(name)}: it can't be fetched from origin (${problem}).`);
  return fetched;
}

/** The merge commit that GitHub keeps for a pull request, if there is one. */
export function fetchMerge(git: Git, number: number): string | undefined {
  return fetchCommits(git, 2, `refs/pull/${number}/merge`) === undefined ? findCommit(git, "FETCH_HEAD") : undefined;
}

export function isTagAtOrigin(git: Git, name: string, commit: string): boolean {
  const refs = git.must(
    "ls-remote",
    "--tags",
    "--end-of-options",
    "origin",
    `refs/tags/${name}`,
    `refs/tags/${name}^{}`,
  );
  return refs.includes(commit);
}
