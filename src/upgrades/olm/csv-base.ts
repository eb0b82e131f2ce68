// Many repositories commit no bundle, only the CSV that one is generated from, usually under config/manifests.

import { matched } from "../../data/collections.ts";
import { Unreadable } from "../../data/errors.ts";
import { get, textAt } from "../../data/json.ts";
import type { Offering } from "../../install/bundle/bundle.ts";
import { offeringOfCsv, packageInName, readBundle } from "../../install/bundle/bundle.ts";
import { bundleFolderOf, CSV_KIND, DECLARES_CSV } from "../../install/bundle/layout.ts";
import { isIllustration } from "../../install/installation.ts";
import type { Change } from "../../model/change.ts";
import type { Outcome } from "../../model/comparison.ts";
import type { Tree } from "../../tree/tree.ts";
import { readDocuments } from "../../yaml/document.ts";
import { HOLDS_BLOBS } from "./blob-fields.ts";
import { compareOfferings } from "./upgrade.ts";

/** A patch for a CSV has no install modes of its own. */
function basesIn(tree: Tree, files: readonly string[]): { readonly bases: Offering[]; readonly faults: Unreadable[] } {
  const isBase = (text: string): boolean =>
    DECLARES_CSV.test(text) && text.includes("installModes") && !HOLDS_BLOBS.test(text);
  const loose = tree.search(files, isBase).filter((file) => !bundleFolderOf(tree, file));
  const parsed = loose.map((file) => readDocuments(tree, file, { only: isBase }));
  return {
    bases: parsed.flatMap(({ documents }) =>
      documents.filter(({ value }) => get(value, "kind") === CSV_KIND).map(offeringOfCsv),
    ),
    faults: parsed.flatMap(({ faults }) => faults.map(({ error }) => error)),
  };
}

const packageOfBase = ({ csv }: Offering): string => packageInName(textAt(csv?.value, "metadata", "name") ?? "");

export function* compareCsvBases({ base, head, changed, isManifest }: Change): Iterable<Outcome> {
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
  for (const [current, former] of matched(old.bases, now.bases, [({ csv }) => csv?.file, packageOfBase])) {
    const name = packageOfBase(current);
    if (regenerated.includes(name)) continue;
    // The generator finds the owned CRDs by itself: the base only describes them.
    const findings = [
      ...compareOfferings(name, former, {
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
