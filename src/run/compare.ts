// Two trees to findings: each ecosystem has its turn.

import { uniqueBy } from "../data/collections.ts";
import { packageOf, readBundle } from "../install/bundle/bundle.ts";
import { bundleFolderOf } from "../install/bundle/layout.ts";
import { CHART_FILE, chartFolderOf, chartPackage } from "../install/helm/layout.ts";
import type { Remarks, Review } from "../model/comparison.ts";
import { type Finding, identityOf, type Package } from "../model/rule.ts";
import { compareShipped } from "../shipped/compare.ts";
import type { Claims } from "../shipped/inventory.ts";
import { changedFiles } from "../tree/changes.ts";
import { folderOf, nameOf } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";
import { cincinnati } from "../upgrades/cincinnati/index.ts";
import type { Ecosystem } from "../upgrades/ecosystem.ts";
import { kudo } from "../upgrades/kudo/index.ts";
import { olm } from "../upgrades/olm/index.ts";

export const ECOSYSTEMS: readonly Ecosystem[] = [olm, kudo, cincinnati];

export const CLAIMS: Claims = {
  isPublished: (tree, path) =>
    /\d\.\d|manifests\/|metadata\//.test(path) && bundleFolderOf(tree, path)?.isPublished === true,
  ownerOf(tree, path) {
    const folder = bundleFolderOf(tree, path);
    const bundle = folder && readBundle(tree, folder);
    return bundle && !(bundle instanceof Error) ? packageOf(bundle) : undefined;
  },
};

export type Terms = Omit<Review, keyof Remarks | "base" | "head" | "changed" | "handedOver">;

export interface Comparison extends Remarks {
  readonly findings: readonly Finding[];
}

export async function compareTrees(base: Tree, head: Tree, terms: Terms): Promise<Comparison> {
  const changed = changedFiles(base, head, terms);
  const review: Review = {
    ...terms,
    base,
    head,
    changed,
    handedOver: new Set(),
    unchecked: [],
    notices: [],
    pictures: [],
    touched: [],
    hasChanges: false,
  };
  const findings = [
    ...ECOSYSTEMS.flatMap((ecosystem) => ecosystem.compare(review)),
    ...(await compareShipped(review, CLAIMS)),
  ];
  const { unchecked, notices, pictures, touched, hasChanges } = review;
  return { findings: uniqueBy(findings, identityOf), unchecked, notices, pictures, touched, hasChanges };
}

/** The packages that some files belong to. */
export function packagesIn(tree: Tree, files: readonly string[]): Package[] {
  const charts = files.filter(
    (file) => nameOf(file) === CHART_FILE && tree.id(file) && chartFolderOf(tree, file) === folderOf(file),
  );
  tree.preload(charts);
  const versioned = files.filter((file) => /clusterserviceversion|\.csv\.|operator\.yaml$/i.test(file));
  return [
    ...charts.map((file) => chartPackage(tree, folderOf(file))),
    ...ECOSYSTEMS.flatMap((ecosystem) => ecosystem.packagesIn?.(tree, versioned) ?? []),
  ];
}
