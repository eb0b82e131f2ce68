// Only once a CRD is known to have changed are unchanged files read: for its other copies, and for samples of it.

import { unique, uniqueBy } from "../../data/collections.ts";
import { mentionFinder } from "../../data/mentions.ts";
import { isInPublishedBundle } from "../../install/bundle/layout.ts";
import type { Sides } from "../../install/installation.ts";
import { type Manifest, manifestsOf, titleOf } from "../../install/manifest.ts";
import { declaresCrd, mayDefineOneOf, mentionsCrd } from "../../kubernetes/crd.ts";
import type { Tree } from "../../tree/tree.ts";
import { type Document, readDocuments } from "../../yaml/document.ts";
import type { Touched } from "../check.ts";

export interface Surroundings {
  /** Every installation that holds a copy. */
  readonly sides: Sides;
  readonly samples: readonly Document[];
}

export function surroundingsOf(
  { change, inventory }: Touched,
  names: readonly string[],
  groups: readonly string[],
): Surroundings {
  const { base, head, changed, changedUnshipped, isManifest } = change;
  const [mayDefine, namesApi] = [mayDefineOneOf(names), mentionFinder(groups.map((group) => `${group}/`))];
  const holdsCopy = (text: string): boolean => mentionsCrd(text) && mayDefine(text);
  const holdsSample = (text: string): boolean => !declaresCrd(text) && namesApi(text);
  // Under vendor/ and the like, a copy only counts if a shipped kustomization reads it, and then it is in `files`.
  const candidates = head.paths().filter((path) => isManifest(path) && !isInPublishedBundle(head, path));
  const found = head.search(candidates, (text) => holdsCopy(text) || holdsSample(text));

  const samplesIn = (tree: Tree, paths: readonly string[]): Manifest[] =>
    manifestsOf(
      tree.search(paths, holdsSample).flatMap((file) => readDocuments(tree, file, { only: holdsSample }).documents),
    );
  const samples = [...samplesIn(base, changed.filter(isManifest)), ...samplesIn(head, found)];
  // A comparison with a release is only asked about these CRDs, and much else has changed since.
  const differing = change.focus
    ? [base, head].flatMap((tree) => tree.search(changed, holdsCopy))
    : [...changed, ...changedUnshipped];
  const files = unique([...differing, ...(change.focus?.installations ?? []), ...head.search(found, holdsCopy)]);
  return {
    sides: inventory.load({ files, isWanted: (_file, text) => holdsCopy(text) }),
    samples: uniqueBy(samples, (sample) => `${sample.file} ${sample.apiVersion} ${titleOf(sample)}`),
  };
}
