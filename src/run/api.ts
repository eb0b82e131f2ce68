import { type Copy, copiesIn } from "../checks/copies/copies.ts";
import { isInPublishedBundle } from "../install/bundle/layout.ts";
import { inventoryOf } from "../install/inventory.ts";
import { CRD_KIND, declaresCrd, mentionsCrd } from "../kubernetes/crd.ts";
import type { FileFilter } from "../model/change.ts";
import type { Api } from "../release/project.ts";
import { memoryTree, type Tree } from "../tree/tree.ts";

/** Every CRD that a tree ships. */
export function apiOf(tree: Tree, filter: FileFilter): Api {
  const isCrdText = (text: string): boolean => mentionsCrd(text) && declaresCrd(text);
  const files = tree.search(
    tree.paths().filter((path) => filter.isManifest(path) && !isInPublishedBundle(tree, path)),
    isCrdText,
  );
  const clusters = { base: undefined, head: undefined };
  const noHistory = { isUnreleased: () => false, isStaged: () => false, lastRelease: () => undefined };
  const options = {
    ...filter,
    ...noHistory,
    clusters,
    objects: [],
    values: [],
    reviewsApi: false,
    goCodeOf: undefined,
    changedGo: () => [],
  };
  const inventory = inventoryOf({ ...options, base: memoryTree({}), head: tree, changed: files, changedUnshipped: [] });
  const installations = inventory.load({ files, isWanted: (_file, text) => isCrdText(text) }).after;
  const gaps = installations
    .flatMap(({ gaps }) => gaps)
    .filter(({ kinds, isExpected }) => !isExpected && kinds !== "any" && kinds.includes(CRD_KIND));
  return {
    crds: new Map([...copiesIn(installations)].map(([name, [source]]) => [name, (source as Copy).crd])),
    faults: gaps.map(({ error }) => error),
  };
}
