// Answers release policy's questions from the trees, each at most once.

import type { Config } from "../config/config.ts";
import { versioningOf } from "../config/config.ts";
import { perObject, remember } from "../data/cache.ts";
import { unique } from "../data/collections.ts";
import { chartPublishing } from "../install/helm/layout.ts";
import type { CompareOptions, Focus } from "../model/change.ts";
import type { Comparison } from "../model/comparison.ts";
import type { History } from "../release/history.ts";
import type { Project } from "../release/project.ts";
import { memoryTree, type Tree } from "../tree/tree.ts";
import { apiOf } from "./api.ts";
import { changedFiles, hasShippedChange } from "./changed-files.ts";
import { compareTrees } from "./compare.ts";
import { counterpartOf, packagesIn } from "./packages.ts";
import type { Sources } from "./sources.ts";

function focusOn(about: Parameters<Project["compareWithHead"]>[1]): Focus | undefined {
  if (!about) return undefined;
  if ("packages" in about)
    return { crds: undefined, installations: new Set(about.packages.map(({ place }) => place().file)) };
  return {
    crds: new Set(about.findings.flatMap(({ crds = [] }) => crds)),
    installations: new Set(about.findings.flatMap(({ foundIn }) => foundIn ?? [])),
    findings: about.findings,
  };
}

export function projectOf(
  sources: Sources,
  history: History | undefined,
  config: Config,
  options: CompareOptions,
): Project {
  const { base, head, mode, configText } = sources;
  const filesSince = perObject((release: Tree) => changedFiles(release, head, options));
  const compare = (release: Tree, focus: Focus | undefined): Comparison => {
    // A release answers for the whole of its range of clusters if that may be new since the last one.
    const isNewClaim = mode === "release" && configText(release) !== configText(head);
    const clusters = { base: isNewClaim ? undefined : config.kubernetes, head: config.kubernetes };
    return compareTrees(release, head, filesSince(release), { ...options, clusters, focus });
  };
  const whole = new Map<Tree, Comparison>();
  return {
    base,
    head,
    history,
    skew: config.skew,
    versioning: versioningOf(config),
    packagesIn: (files) => packagesIn(head, files ?? head.paths().filter(options.ships)),
    packagesHolding: (files) => packagesIn(head, unique(files.flatMap((file) => chartPublishing(head, file) ?? []))),
    counterpart: (owner, tree) => counterpartOf(owner, tree, options),
    isSameAsBase: perObject((tree: Tree) => !hasShippedChange(changedFiles(tree, base, options))),
    compareWithHead(release = memoryTree({}), about = undefined) {
      return about && !whole.has(release)
        ? compare(release, focusOn(about))
        : remember(whole, release, () => compare(release, undefined));
    },
    compareWithBase: (release, findings) =>
      compareTrees(release, base, changedFiles(release, base, options), { ...options, focus: focusOn({ findings }) }),
    apiOf: perObject((tree: Tree) => apiOf(tree, options)),
  };
}
