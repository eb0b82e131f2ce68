// What no chart, kustomization or bundle reads is applied as it is, a folder at a time.

import { once } from "../../data/cache.ts";
import { groupBy, unique } from "../../data/collections.ts";
import { isIllustration, isNamedLikePatch, snapshotVersionOf } from "../../data/conventions.ts";
import type { Change, FileFilter } from "../../model/change.ts";
import { folderOf, inside, isKustomization, isUnder } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { isInPublishedBundle } from "../bundle/layout.ts";
import { chartFolderOf, chartPackage } from "../helm/layout.ts";
import type { Installation, Selection, Sides } from "../installation.ts";
import { kustomizationsIn } from "../kustomize/kustomization.ts";
import { lazilyByKind, readSelected } from "./files.ts";

function isSparePatch(tree: Tree, file: string): boolean {
  if (!isNamedLikePatch(file)) return false;
  return [...kustomizationsIn(tree).all.keys()].some((other) => isUnder(folderOf(other), file));
}

/** Whether a file only means something to a kustomization. */
export function isKustomizeInput(tree: Tree, file: string): boolean {
  return isKustomization(file) || kustomizationsIn(tree).patchFiles.has(file) || isSparePatch(tree, file);
}

/** Whether a file is read as plain manifests, unless another installation takes it. */
export function isPlain(tree: Tree, file: string, { isManifest }: FileFilter): boolean {
  return (
    tree.id(file) !== undefined && isManifest(file) && !isKustomizeInput(tree, file) && !isInPublishedBundle(tree, file)
  );
}

const plainFilesIn = (tree: Tree, folder: string, change: Change): string[] =>
  tree.under(folder).filter((file) => folderOf(file) === folder && isPlain(tree, file, change));

function filesOfOtherVersions(folder: string, change: Change): string[] {
  const unversioned = (path: string): string => path.replace(snapshotVersionOf(path) ?? "", "");
  const isCounterpart = (other: string): boolean => other !== folder && unversioned(other) === unversioned(folder);
  return change.base.paths().filter((file) => isCounterpart(folderOf(file)) && isPlain(change.base, file, change));
}

/** `unread` are the selected files that no other installation reads. A folder is loaded on each side that has it. */
export function plainInstallations(
  unread: Record<keyof Sides, readonly string[]>,
  change: Change,
  selection: Selection,
): Sides {
  const trees = { before: change.base, after: change.head };
  const byFolder = (side: keyof Sides) =>
    groupBy(
      unread[side].filter((file) => isPlain(trees[side], file, change)),
      folderOf,
    );
  const selected = { before: byFolder("before"), after: byFolder("after") };
  const folders = unique([...selected.after.keys(), ...selected.before.keys()]);
  const sideOf = (side: keyof Sides): Installation[] =>
    folders
      .filter((folder) => selected[side].has(folder) || plainFilesIn(trees[side], folder, change).length > 0)
      .map((folder) => plainInstallation(trees[side], folder, selected[side].get(folder) ?? [], change, selection));
  return { before: sideOf("before"), after: sideOf("after") };
}

function plainInstallation(
  tree: Tree,
  folder: string,
  selected: readonly string[],
  change: Change,
  selection: Selection,
): Installation {
  const chart = chartFolderOf(tree, inside(folder, "."));
  const siblings = once(() => plainFilesIn(tree, folder, change));
  return {
    kind: "manifests",
    name: folder || ".",
    file: folder || ".",
    upgradedBy: "kubectl",
    owner: chart === undefined ? undefined : chartPackage(tree, chart),
    // Manifests that lie about in a chart reach clusters through its templates, if at all.
    isIllustration: isIllustration(`${folder}/`) || (chart !== undefined && chart !== ""),
    ...readSelected(tree, selected, change, selection),
    allOf: lazilyByKind(tree, siblings),
    inOtherVersions: lazilyByKind(
      change.base,
      once(() => filesOfOtherVersions(folder, change)),
    ),
    notices: [],
    reads: (file) => folderOf(file) === folder,
    settings: [],
  };
}
