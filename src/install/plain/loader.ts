// What no chart, kustomization or bundle reads is applied as it is, a folder at a time.

import { once } from "../../data/cache.ts";
import { groupBy } from "../../data/collections.ts";
import type { Change } from "../../model/change.ts";
import { folderOf, inside } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { isInPublishedBundle } from "../bundle/layout.ts";
import { chartFolderOf, chartPackage } from "../helm/layout.ts";
import { type Installation, isIllustration, type Selection } from "../installation.ts";
import { isKustomization, kustomizationsIn } from "../kustomize/kustomization.ts";
import { lazilyByKind, readSelected } from "./files.ts";

function isPlain(tree: Tree, file: string, change: Change): boolean {
  const isKustomizeInput = isKustomization(file) || kustomizationsIn(tree).patchFiles.has(file);
  return (
    tree.id(file) !== undefined && change.isManifest(file) && !isKustomizeInput && !isInPublishedBundle(tree, file)
  );
}

/** `files` are those of the selection that no other installation reads. */
export function plainInstallations(
  tree: Tree,
  files: readonly string[],
  change: Change,
  selection: Selection,
): Installation[] {
  const folders = groupBy(
    files.filter((file) => isPlain(tree, file, change)),
    folderOf,
  );
  return [...folders].map(([folder, selected]) => plainInstallation(tree, folder, selected, change, selection));
}

export function plainInstallation(
  tree: Tree,
  folder: string,
  selected: readonly string[],
  change: Change,
  selection: Selection,
): Installation {
  const chart = chartFolderOf(tree, inside(folder, "."));
  const siblings = once(() =>
    tree.under(folder).filter((file) => folderOf(file) === folder && isPlain(tree, file, change)),
  );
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
    notices: [],
    reads: (file) => folderOf(file) === folder,
    settings: [],
  };
}
