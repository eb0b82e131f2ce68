// Two trees to findings: each ecosystem has its turn.
import { cincinnati } from "./cincinnati/index.ts";
import { uniqueBy } from "./data/collections.ts";
import type { Ecosystem } from "./graph/ecosystem.ts";
import { CHART_FILE, chartFolderOf, chartPackage } from "./helm/layout.ts";
import { kudo } from "./kudo/index.ts";
import { packageOf, readBundle } from "./olm/bundle.ts";
import { olm } from "./olm/index.ts";
import { bundleFolderOf } from "./olm/layout.ts";
import type { Remarks, Review } from "./review.ts";
import { type Finding, identityOf, type Package } from "./rule.ts";
import { compareShipped } from "./shipped/compare.ts";
import type { Claims } from "./shipped/inventory.ts";
import { changedFiles } from "./tree/changes.ts";
import { folderOf, nameOf } from "./tree/paths.ts";
import type { Tree } from "./tree/tree.ts";

export const ECOSYSTEMS: readonly Ecosystem[] = [olm, kudo, cincinnati];

export const CLAIMS: Claims = {
  isPublished: (tree, path) => /\d\.\d|manifests\/|metadata\//.test(path) && bundleFolderOf(tree, path)?.isPublished === true,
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
  const findings = [...ECOSYSTEMS.flatMap((ecosystem) => ecosystem.compare(review)), ...(await compareShipped(review, CLAIMS))];
  const { unchecked, notices, pictures, touched, hasChanges } = review;
  return { findings: uniqueBy(findings, identityOf), unchecked, notices, pictures, touched, hasChanges };
}

/** The packages that some files belong to. */
export function packagesIn(tree: Tree, files: readonly string[]): Package[] {
  const charts = files.filter((file) => nameOf(file) === CHART_FILE && tree.id(file) && chartFolderOf(tree, file) === folderOf(file));
  tree.preload(charts);
  const versioned = files.filter((file) => /clusterserviceversion|\.csv\.|operator\.yaml$/i.test(file));
  return [
    ...charts.map((file) => chartPackage(tree, folderOf(file))),
    ...ECOSYSTEMS.flatMap((ecosystem) => ecosystem.packagesIn?.(tree, versioned) ?? []),
  ];
}
