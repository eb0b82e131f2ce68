import { unique, uniqueBy } from "../../data/collections.ts";
import { Unreadable } from "../../data/errors.ts";
import { equal } from "../../data/json.ts";
import { type Bundle, packageOf, readBundle } from "../../install/bundle/bundle.ts";
import { type BundleFolder, bundleAt, bundleFolderOf } from "../../install/bundle/layout.ts";
import { type Review, uncheckedFrom } from "../../model/comparison.ts";
import type { Finding, Package } from "../../model/rule.ts";
import { folderOf, nameOf } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Ecosystem } from "../ecosystem.ts";
import { HOLDS_BLOBS, leadsIn, packagesFor } from "./catalogs.ts";
import { type FolderPackage, readFolderPackage } from "./folders.ts";
import { refusal } from "./package-graph.ts";
import { compareCatalogs, compareFolderPackages } from "./published.ts";
import { compareSingleBundle } from "./single-bundle.ts";
import { handedOver } from "./upgrade.ts";

function bundleFoldersOf(tree: Tree, files: readonly string[]): BundleFolder[] {
  return unique(files.flatMap((file) => bundleFolderOf(tree, file) ?? []));
}

function packageFoldersOf(tree: Tree, files: readonly string[]): string[] {
  const settings = files.filter((file) => /^ci\.yaml$|(^|\.)package\.ya?ml$/.test(nameOf(file)));
  return [
    ...bundleFoldersOf(tree, files).flatMap(({ root, isPublished }) => (isPublished ? [folderOf(root)] : [])),
    ...settings.map(folderOf),
  ];
}

function singleBundles(tree: Tree, files: readonly string[]): (Bundle | Unreadable)[] {
  return bundleFoldersOf(tree, files)
    .filter(({ isPublished }) => !isPublished)
    .map((folder) => readBundle(tree, folder));
}

function compareSingles(review: Review): Finding[] {
  const { base, head, changed, clusters } = review;
  const files = equal({ ...clusters.base }, { ...clusters.head }) ? changed : head.paths().filter(review.isManifest);
  const gone = singleBundles(base, changed).filter(
    (bundle): bundle is Bundle => !(bundle instanceof Unreadable) && !bundleAt(head, bundle.folder.root),
  );
  return singleBundles(head, files).flatMap((bundle) => {
    if (bundle instanceof Unreadable) {
      review.unchecked.push(uncheckedFrom(bundle));
      return [];
    }
    const folder = bundleAt(base, bundle.folder.root);
    const old = folder
      ? readBundle(base, folder)
      : gone.find(({ packageName }) => packageName.text === bundle.packageName.text);
    if (old instanceof Unreadable) review.unchecked.push(uncheckedFrom(old, true));
    const known = old instanceof Unreadable ? undefined : old;
    for (const name of known ? handedOver(known, bundle) : []) review.handedOver.add(name);
    return compareSingleBundle(review, known, bundle);
  });
}

function compareFolders(review: Review): Finding[] {
  const { base, head, changed } = review;
  const sides = unique([base, head].flatMap((tree) => packageFoldersOf(tree, changed))).flatMap((folder) => {
    try {
      return [{ after: readFolderPackage(head, folder), before: readFolderPackage(base, folder) }];
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      review.unchecked.push(uncheckedFrom(error));
      return [];
    }
  });
  const moved = (
    name: string | undefined,
    side: "before" | "after",
    other: "before" | "after",
  ): FolderPackage | undefined => sides.find((pair) => !pair[other] && pair[side]?.graph.name === name)?.[side];
  return sides.flatMap(({ before, after }) => {
    if (!after && (!before || moved(before.graph.name, "after", "before"))) return [];
    return compareFolderPackages(review, before ?? moved(after?.graph.name, "before", "after"), after);
  });
}

export const olm: Ecosystem = {
  compare: (review) => [...compareSingles(review), ...compareFolders(review), ...compareCatalogs(review)],

  survey(tree, files) {
    const { packages, leads, faults } = leadsIn(
      tree,
      tree.search(files, (text) => HOLDS_BLOBS.test(text)),
    );
    const inFolders = unique(packageFoldersOf(tree, files)).flatMap((folder) => readFolderPackage(tree, folder) ?? []);
    const found = [...packages, ...packagesFor(tree, leads), ...inFolders];
    const broken = faults.map(({ error }) =>
      refusal(error.file, () => error, `A blob of the catalog is ${error.message}`),
    );
    return {
      graphs: found.map(({ graph }) => graph),
      findings: [...broken, ...found.flatMap((result) => result.faults)],
    };
  },

  packagesIn(tree, files): Package[] {
    const bundles = singleBundles(tree, files).filter((bundle): bundle is Bundle => !(bundle instanceof Unreadable));
    return uniqueBy(bundles.map(packageOf), ({ name }) => name);
  },
};
