import { installFaults } from "../../checks/crd/installable/installability.ts";
import { keyed, missingFrom, unique, uniqueBy } from "../../data/collections.ts";
import { orUnreadable, Unreadable } from "../../data/errors.ts";
import { type Bundle, crdsOf, packageOf, readBundle } from "../../install/bundle/bundle.ts";
import { type BundleFolder, bundleAt, bundleFolderOf, isInPublishedBundle } from "../../install/bundle/layout.ts";
import { type Change, hasNewClusterRange } from "../../model/change.ts";
import { type Outcome, uncheckedFrom, uncheckedInBase } from "../../model/comparison.ts";
import type { Finding } from "../../model/finding.ts";
import { newSince } from "../../model/identity.ts";
import type { Package } from "../../model/package.ts";
import { located } from "../../model/stages.ts";
import { folderOf, nameOf } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Ecosystem } from "../ecosystem.ts";
import { HOLDS_BLOBS } from "./blob-fields.ts";
import { leadsIn, packagesFor } from "./catalogs.ts";
import { compareCatalogs } from "./compare-catalogs.ts";
import { compareCsvBases, hasSourceOf } from "./csv-base.ts";
import { type FolderPackage, liesInCatalog, readFolderPackage, withoutEdges } from "./folders.ts";
import { refusal } from "./package-graph.ts";
import { changedBundles, compareFolderPackages } from "./published.ts";
import { compareReleases, RELEASE_CONFIG } from "./release-config.ts";
import { compareSingleBundle } from "./single-bundle.ts";
import { compareBundledCrds, compareInstalled } from "./upgrade.ts";

function bundleFoldersOf(tree: Tree, files: readonly string[]): BundleFolder[] {
  return unique(files.flatMap((file) => bundleFolderOf(tree, file) ?? []));
}

function packageFoldersOf(tree: Tree, files: readonly string[]): string[] {
  const settings = files.filter((file) => /^ci\.yaml$|(^|\.)package\.ya?ml$/.test(nameOf(file)));
  return [
    ...files.filter((file) => nameOf(file) === RELEASE_CONFIG).map((file) => folderOf(folderOf(file))),
    ...bundleFoldersOf(tree, files).flatMap(({ root, isPublished }) => (isPublished ? [folderOf(root)] : [])),
    ...settings.map(folderOf),
  ];
}

function singleBundles(tree: Tree, files: readonly string[]): (Bundle | Unreadable)[] {
  return bundleFoldersOf(tree, files)
    .filter(({ isPublished }) => !isPublished)
    .flatMap(({ root }) => readBundle(tree, root) ?? []);
}

function* compareSingles(change: Change): Iterable<Outcome> {
  const { base, head, changed } = change;
  const files = hasNewClusterRange(change) ? head.paths().filter(change.isManifest) : changed;
  const gone = singleBundles(base, changed).filter(
    (bundle): bundle is Bundle => !(bundle instanceof Unreadable) && !bundleAt(head, bundle.folder.root),
  );
  for (const bundle of singleBundles(head, files)) {
    if (bundle instanceof Unreadable) {
      yield { unchecked: [uncheckedFrom(bundle)] };
      continue;
    }
    const old =
      readBundle(base, bundle.folder.root) ??
      gone.find(({ packageName }) => packageName.text === bundle.packageName.text);
    yield old instanceof Unreadable
      ? { unchecked: [uncheckedInBase(old)], findings: compareSingleBundle(change, undefined, bundle) }
      : { findings: compareSingleBundle(change, old, bundle) };
  }
}

/** Outside a catalog, a package with one version is the source's own, and still being worked on. */
function onlyBundleOf(operator: FolderPackage | undefined): Bundle | undefined {
  return operator?.bundles.length === 1 && !liesInCatalog(operator) ? operator.bundles[0] : undefined;
}

function compareOnlyBundles(change: Change, old: Bundle, now: Bundle, faults: readonly Finding[]): Outcome {
  const name = now.packageName.text;
  const ofContents = [
    ...compareInstalled(name, old, now),
    ...compareBundledCrds(old, now),
    ...crdsOf(now).flatMap((crd) => installFaults(crd, keyed(crdsOf(old)).get(crd.name))),
  ];
  return {
    findings: [
      ...faults,
      ...compareSingleBundle(change, old, now),
      ...ofContents.map((found) => located(found, { owners: [packageOf(now)] })),
    ],
    checked: [{ kind: "bundle", name: now.entry.name, file: now.csv.file }],
    unchecked: now.faults().map(({ error }) => uncheckedFrom(error)),
    hasChanges: true,
  };
}

function compareOperator(change: Change, base: FolderPackage | undefined, head: FolderPackage | undefined): Outcome[] {
  const [old, now] = [onlyBundleOf(base), onlyBundleOf(head)];
  if (old && now) return [compareOnlyBundles(change, old, now, newSince(base?.faults ?? [], head?.faults ?? []))];
  const releases = head
    ? orUnreadable(() => compareReleases(change, head, changedBundles(change, head)))
    : { outcomes: [], followed: [] };
  if (releases instanceof Unreadable) return [{ unchecked: [uncheckedFrom(releases)] }];
  if (!head?.isFileBased) return [...releases.outcomes, ...compareFolderPackages(change, base, head)];
  // A bundle that was followed into a template has been compared along its edges there.
  const unfollowed = withoutEdges(head, missingFrom(releases.followed, head.bundles));
  return [...releases.outcomes, ...compareFolderPackages(change, base && withoutEdges(base), unfollowed)];
}

/** Subscribers read a catalog, and not the copies that a project keeps of what it has sent there. */
function whyRemovalIsIdle(change: Change, operator: FolderPackage): string | undefined {
  if (onlyBundleOf(operator)) return "it is removed, and was the source's only bundle";
  return !liesInCatalog(operator) && hasSourceOf(change, operator.graph.name)
    ? "the project's own copies of its bundles are removed, and it still builds the package"
    : undefined;
}

function* compareFolders(change: Change): Iterable<Outcome> {
  const { base, head, changed } = change;
  const read = unique([base, head].flatMap((tree) => packageFoldersOf(tree, changed))).map((folder) =>
    orUnreadable(() => ({ after: readFolderPackage(head, folder), before: readFolderPackage(base, folder) })),
  );
  yield { unchecked: read.filter((result) => result instanceof Unreadable).map(uncheckedFrom) };
  const sides = read.flatMap((result) => (result instanceof Unreadable ? [] : [result]));
  const moved = (
    name: string | undefined,
    side: "before" | "after",
    other: "before" | "after",
  ): FolderPackage | undefined => sides.find((pair) => !pair[other] && pair[side]?.graph.name === name)?.[side];
  for (const { before, after } of sides) {
    const isRemoved = !after && before && !moved(before.graph.name, "after", "before");
    const reason = isRemoved ? whyRemovalIsIdle(change, before) : undefined;
    if (reason) yield { skipped: [{ file: (before as FolderPackage).graph.place().file, reason }] };
    else if (after || isRemoved)
      yield* compareOperator(change, before ?? moved(after?.graph.name, "before", "after"), after);
  }
}

export const olm: Ecosystem = {
  compare: (change) => [
    ...compareSingles(change),
    ...compareCsvBases(change),
    ...compareFolders(change),
    ...compareCatalogs(change),
  ],

  reads: isInPublishedBundle,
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
