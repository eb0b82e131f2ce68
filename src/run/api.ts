import { type Copy, copiesIn } from "../checks/copies/copies.ts";
import { NO_CHANGED_GO } from "../go/files.ts";
import { isInPublishedBundle } from "../install/bundle/layout.ts";
import { inventoryOf } from "../install/inventory.ts";
import { isKept } from "../install/manifest.ts";
import { CRD_KIND, declaresCrd, mentionsCrd } from "../kubernetes/crd.ts";
import type { CompareOptions, FileFilter } from "../model/change.ts";
import { NO_SUPPLIES } from "../model/supplies.ts";
import type { Api } from "../release/project.ts";
import { memoryTree, type Tree } from "../tree/tree.ts";

/** For a comparison of what two trees install, and no more: it knows no tags, no Go, and nothing of the user's. */
export function plainOptions(filter: FileFilter): CompareOptions {
  const noHistory = {
    isUnreleased: () => false,
    isStaged: () => false,
    supplies: NO_SUPPLIES,
    lastRelease: () => undefined,
  };
  const clusters = { base: undefined, head: undefined };
  return { ...filter, ...noHistory, clusters, objects: [], values: [], reviewsApi: false, goCodeOf: undefined };
}

function isKeptByHelm(copies: readonly Copy[]): boolean {
  const inCharts = copies.filter(({ installation }) => installation.kind === "chart");
  const isPruned = copies.some(
    ({ installation, document }) => installation.kind === "kustomization" && document.role === "managed",
  );
  const stays = ({ document }: Copy): boolean =>
    document.role === "installed-once" || document.role === "hook" || isKept(document);
  return inCharts.length > 0 && inCharts.every(stays) && !isPruned;
}

/** Every CRD that a tree ships. */
export function apiOf(tree: Tree, filter: FileFilter): Api {
  const isCrdText = (text: string): boolean => mentionsCrd(text) && declaresCrd(text);
  const files = tree.search(
    tree.paths().filter((path) => filter.isManifest(path) && !isInPublishedBundle(tree, path)),
    isCrdText,
  );
  const changes = { changed: files, changedUnshipped: [], changedGo: () => NO_CHANGED_GO };
  const inventory = inventoryOf({ ...plainOptions(filter), ...changes, base: memoryTree({}), head: tree });
  const installations = inventory.load({ files, isWanted: (_file, text) => isCrdText(text) }).after;
  const gaps = installations
    .flatMap(({ gaps }) => gaps)
    .filter(({ kinds, isExpected }) => !isExpected && kinds !== "any" && kinds.includes(CRD_KIND));
  const copies = [...copiesIn(installations)];
  return {
    keptByHelm: new Set(copies.filter(([, some]) => isKeptByHelm(some)).map(([name]) => name)),
    crds: new Map(copies.map(([name, [source]]) => [name, (source as Copy).crd])),
    faults: gaps.map(({ error }) => error),
  };
}
