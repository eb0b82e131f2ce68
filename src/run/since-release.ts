// The comparisons that start from a release.

import { perObject, remember } from "../data/cache.ts";
import type { CompareOptions, Focus } from "../model/change.ts";
import type { Comparison } from "../model/comparison.ts";
import type { Located } from "../model/stages.ts";
import type { ReleaseAnswers, ReleaseQuestion } from "../release/assessment.ts";
import { inLightOfBranch } from "../release/branch-edits.ts";
import type { History } from "../release/history.ts";
import type { Tree } from "../tree/tree.ts";
import { memoryTree } from "../tree/tree.ts";
import { changedFiles } from "./changed-files.ts";
import { compareTrees } from "./compare.ts";
import type { Sources } from "./sources.ts";

export const focusOnPlacesOf = (findings: readonly Located[]): Focus => ({
  crds: new Set(findings.flatMap(({ crds }) => crds)),
  installations: new Set(findings.flatMap(({ foundIn }) => foundIn ?? [])),
});

function focusOn(about: ReleaseQuestion["about"]): Focus | undefined {
  if (!about) return undefined;
  if ("packages" in about)
    return { crds: undefined, installations: new Set(about.packages.map(({ place }) => place().file)) };
  return { ...focusOnPlacesOf(about.findings), findings: about.findings };
}

/** A whole comparison is made once, and answers the narrower questions about its release too. */
export function releaseComparer(
  sources: Sources,
  history: History | undefined,
  options: CompareOptions,
): (questions: readonly ReleaseQuestion[]) => ReleaseAnswers {
  const { base, head, mode, configText } = sources;
  const filesSince = perObject((release: Tree) => changedFiles(release, head, options));
  const toHead = (release: Tree, focus: Focus | undefined): Comparison => {
    // A release answers for the whole of its range of clusters if that may be new since the last one.
    const isNewClaim = mode === "release" && configText(release) !== configText(head);
    const clusters = { base: isNewClaim ? undefined : options.clusters.head, head: options.clusters.head };
    const since = (tree: Tree): Comparison =>
      compareTrees(tree, head, filesSince(tree), { ...options, clusters, focus });
    // With findings in focus, the question is what the release has, wherever it got it.
    return focus?.findings
      ? since(release)
      : inLightOfBranch(since(release), () => history?.branchEditsOf(release), since);
  };
  const whole = new Map<Tree, Comparison>();
  const answer = ({ release = memoryTree({}), to, about }: ReleaseQuestion): Comparison => {
    const focus = focusOn(about);
    if (to === "base") return compareTrees(release, base, changedFiles(release, base, options), { ...options, focus });
    return focus && !whole.has(release)
      ? toHead(release, focus)
      : remember(whole, release, () => toHead(release, undefined));
  };
  return (questions) => new Map(questions.map((question) => [question, answer(question)]));
}
