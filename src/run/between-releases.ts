// Compares what two releases install, in either direction. Upgrade graphs speak of their own versions, and are left out.

import { currentCaches, inOwnRun } from "../data/cache.ts";
import { inventoryOf } from "../install/inventory.ts";
import type { CompareOptions, FileFilter, Focus } from "../model/change.ts";
import type { Comparison } from "../model/comparison.ts";
import { combined } from "../model/comparison.ts";
import { distinctFindings } from "../model/identity.ts";
import type { History } from "../release/history.ts";
import type { Steps, UpgradeStep } from "../release/paths.ts";
import { upgradeStepOf } from "../release/paths.ts";
import type { Tag } from "../release/tags.ts";
import type { Tree } from "../tree/tree.ts";
import { changedFiles } from "./changed-files.ts";
import { compareInstallations } from "./compare.ts";
import { packagesIn } from "./packages.ts";
import { focusOnPlacesOf } from "./since-release.ts";

/** With `packageName`, only that package counts. */
export function focusOnPackage(
  trees: readonly Tree[],
  { ships }: FileFilter,
  packageName: string | undefined,
): Focus | undefined {
  const packages = trees
    .flatMap((tree) => (packageName ? packagesIn(tree, tree.paths().filter(ships)) : []))
    .filter(({ name }) => name === packageName);
  return packages.length > 0
    ? { crds: undefined, installations: new Set(packages.map(({ place }) => place().file)) }
    : undefined;
}

/** What installing `next` over `installed` does. */
export function installedOver(installed: Tree, next: Tree, options: CompareOptions): Comparison {
  const change = { ...options, ...changedFiles(installed, next, options), base: installed, head: next };
  const comparison = inOwnRun(() => combined(compareInstallations(change, inventoryOf(change))), currentCaches());
  return { ...comparison, findings: distinctFindings(comparison.findings) };
}

export interface ReleasedTree {
  readonly tag: Tag;
  readonly tree: Tree;
}

/** The steps from releases to `head`, and between them. */
export function stepsTo(head: Tree, options: CompareOptions): Steps<ReleasedTree> {
  const stepOf = (from: Tree, to: Tree, more: Partial<CompareOptions> = {}): UpgradeStep =>
    upgradeStepOf(installedOver(from, to, { ...options, ...more }));
  return {
    toHead: ({ tree }) => stepOf(tree, head),
    between(from, to, suspects) {
      const glance = stepOf(from.tree, to.tree, { isAboutRefusals: true, focus: focusOnPlacesOf(suspects) });
      return glance.blockers.length > 0 ? glance : stepOf(from.tree, to.tree, { isAboutRefusals: true });
    },
  };
}

export const releasedTrees = (history: History, tags: readonly Tag[]): ReleasedTree[] =>
  tags.flatMap((tag) => {
    const tree = history.treeOf(tag);
    return tree ? [{ tag, tree }] : [];
  });
