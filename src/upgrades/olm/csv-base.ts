// Many repositories commit no bundle, only the CSV that one is generated from, usually under config/manifests.

import { matched, unique } from "../../data/collections.ts";
import { isIllustration } from "../../data/conventions.ts";
import { Unreadable } from "../../data/errors.ts";
import { get, textAt } from "../../data/json.ts";
import { compareVersions } from "../../data/version.ts";
import type { BundleContents } from "../../install/bundle/bundle.ts";
import { offeringOfCsv, packageInName, readBundle } from "../../install/bundle/bundle.ts";
import { bundleFolderOf, CSV_KIND, declaresCsv } from "../../install/bundle/layout.ts";
import type { Change } from "../../model/change.ts";
import type { Outcome } from "../../model/comparison.ts";
import { nameOf } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { readDocuments } from "../../yaml/document.ts";
import { HOLDS_BLOBS } from "./blob-fields.ts";
import { compareCsvs } from "./upgrade.ts";

/** A patch for a CSV has no install modes of its own. */
function csvsIn(
  tree: Tree,
  files: readonly string[],
): { readonly bases: BundleContents[]; readonly faults: Unreadable[] } {
  const isBase = (text: string): boolean => declaresCsv(text) && text.includes("installModes");
  const parsed = tree.search(files, isBase).map((file) => readDocuments(tree, file, { only: isBase }));
  return {
    bases: parsed.flatMap(({ documents }) =>
      documents.filter(({ value }) => get(value, "kind") === CSV_KIND).map(offeringOfCsv),
    ),
    // A catalog that embeds a CSV answers for its own faults.
    faults: parsed.flatMap(({ faults }) =>
      faults.filter(({ text = "" }) => !HOLDS_BLOBS.test(text)).map(({ error }) => error),
    ),
  };
}

const packageOfBase = ({ csv }: BundleContents): string => packageInName(textAt(csv?.value, "metadata", "name") ?? "");

function basesIn(tree: Tree, files: readonly string[]): ReturnType<typeof csvsIn> {
  const hasCsv = tree.search(files, declaresCsv);
  return csvsIn(
    tree,
    hasCsv.filter((file) => !bundleFolderOf(tree, file)),
  );
}

/** Whether the head has a package's CSV outside any folder of versions: a base, or its only bundle. */
export function hasSourceOf({ head, isManifest }: Change, packageName: string): boolean {
  const files = head.paths().filter((file) => /clusterserviceversion/i.test(nameOf(file)) && isManifest(file));
  const unpublished = files.filter((file) => !bundleFolderOf(head, file)?.isPublished);
  return csvsIn(head, unpublished).bases.some((csv) => packageOfBase(csv) === packageName);
}

/** A release from before the base existed was still published: its own newest CSV stands for it, under any name. */
function releasedStandIn({ base, changed, isManifest, focus }: Change): BundleContents[] {
  if (!focus) return [];
  const { bases } = csvsIn(
    base,
    changed.filter((file) => isManifest(file) && !isIllustration(file)),
  );
  if (unique(bases.map(packageOfBase)).length !== 1) return [];
  return bases.sort((one, other) => compareVersions(one.version, other.version)).slice(-1);
}

export function* compareCsvBases(change: Change): Iterable<Outcome> {
  const { base, head, changed, isManifest } = change;
  const files = changed.filter((file) => isManifest(file) && !isIllustration(file));
  const [old, now] = [basesIn(base, files), basesIn(head, files)];
  if (now.bases.length + now.faults.length === 0) return;
  const regenerated = files.flatMap((file) => {
    const folder = bundleFolderOf(head, file);
    const bundle = folder?.csvFile === file ? readBundle(head, folder.root) : undefined;
    return bundle && !(bundle instanceof Unreadable) ? [packageOfBase(bundle)] : [];
  });
  // A base may be a template for another tool, which only parses once that has filled it in.
  yield {
    skipped: now.faults.map(({ file, message }) => ({ file, reason: `it is the base of a CSV, and ${message}` })),
  };
  const alike = matched(old.bases, now.bases, [({ csv }) => csv?.file, packageOfBase]);
  const isAlone = alike.size === 0 && now.bases.length === 1;
  const pairs = isAlone ? matched(releasedStandIn(change), now.bases, [() => "the only one"]) : alike;
  for (const [current, former] of pairs) {
    const name = packageOfBase(current);
    if (regenerated.includes(name)) continue;
    // The generator finds the owned CRDs by itself: the base only describes them.
    const findings = [
      ...compareCsvs(name, former, {
        ...current,
        provides: new Map([...current.provides, ...[...former.provides].filter(([, { crd }]) => crd)]),
      }),
    ];
    yield {
      findings,
      checked: [{ kind: "bundle", name, file: current.place().file }],
      hasChanges: findings.length > 0,
    };
  }
}
