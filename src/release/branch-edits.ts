// An edit that only a release's own branch made isn't the head's change.

import { remember } from "../data/cache.ts";
import type { Comparison } from "../model/comparison.ts";
import { inContext } from "../model/finding.ts";
import { addressOf } from "../model/identity.ts";
import { isHarmful } from "../model/rule.ts";
import type { Located } from "../model/stages.ts";
import { fetchHistory } from "../tree/deepen.ts";
import type { Git } from "../tree/git.ts";
import { commitTree } from "../tree/revision.ts";
import type { Tree } from "../tree/tree.ts";

export interface BranchEdits {
  /** Where the branch left the head's history. */
  readonly fork: Tree;
  /** Whether the branch edited a file, and nothing in the head's history has since the fork. */
  isOnlyOnBranch(file: string): boolean;
  /** The head's history since the fork, where it edits a file, newest first. */
  editsOf(file: string): Tree[];
}

const MOST_EDITS = 50;

export function branchEdits(git: Git, release: string, head: string): BranchEdits | undefined {
  const commit = fetchHistory(git, release, head) === undefined ? git.ask("merge-base", release, head) : undefined;
  if (commit === undefined || commit === release) return undefined;
  const [fork, released] = [commitTree(git, commit), commitTree(git, release)];
  const known = new Map<string, boolean>();
  const isLeftAlone = (file: string): boolean =>
    git.ask("rev-list", "--max-count=1", head, `^${commit}`, "--", file) === "";
  return {
    fork,
    isOnlyOnBranch: (file) => remember(known, file, () => fork.id(file) !== released.id(file) && isLeftAlone(file)),
    editsOf: (file) =>
      (git.ask("rev-list", "--first-parent", `--max-count=${MOST_EDITS}`, head, `^${commit}`, "--", file) ?? "")
        .split("\n")
        .filter(Boolean)
        .map((edit) => commitTree(git, edit)),
  };
}

/** `sinceFork` compares the fork with the head, and so shows what the head did by way of other files. */
export function inLightOfBranch(
  comparison: Comparison,
  edits: () => BranchEdits | undefined,
  sinceFork: (fork: Tree) => Comparison,
): Comparison {
  const serious = comparison.findings.filter(({ finding }) => isHarmful(finding.level));
  const branch = serious.length > 0 ? edits() : undefined;
  const suspects = serious.filter(({ place, was }) =>
    [place, was ?? place].every((at) => branch?.isOnlyOnBranch(at().file)),
  );
  if (!branch || suspects.length === 0) return comparison;
  const own = new Set(
    sinceFork(branch.fork)
      .findings.filter(({ finding }) => isHarmful(finding.level))
      .map(({ finding }) => addressOf(finding.site)),
  );
  const isOfBranch = (found: Located): boolean => suspects.includes(found) && !own.has(addressOf(found.finding.site));
  return {
    ...comparison,
    findings: comparison.findings.map((found) =>
      isOfBranch(found) ? { ...found, finding: inContext(found.finding, { isOnlyOnBranch: true }) } : found,
    ),
  };
}
