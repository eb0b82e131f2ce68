import { copiesIn } from "../checks/copies/copies.ts";
import * as helm from "../install/helm/render.ts";
import { type Crd, mentionsCrd } from "../kubernetes/crd.ts";
import type { Tree } from "../tree/tree.ts";
import type { Fault } from "../yaml/document.ts";
import { type Claims, DECLARES_CRD, isBrokenCrd, type ReadingTerms, readerOf } from "./inventory.ts";

export interface Api {
  /** The source copy of each CRD, by name. */
  readonly crds: ReadonlyMap<string, Crd>;
  readonly faults: readonly Fault[];
}

/** Every CRD that a tree ships. */
export function apiOf(tree: Tree, terms: ReadingTerms, claims: Claims): Api {
  const isCrdText = (text: string): boolean => mentionsCrd(text) && DECLARES_CRD.test(text);
  const files = tree.search(
    tree.paths().filter((path) => terms.isManifest(path) && !claims.isPublished(tree, path)),
    isCrdText,
  );
  const { manifests, faults } = readerOf(terms, tree, claims, helm).read(files, (_file, text) => isCrdText(text));
  const crds = [...copiesIn(manifests)].flatMap(([name, [source]]) => (source ? [[name, source.crd] as const] : []));
  return { crds: new Map(crds), faults: faults.filter(({ text }) => isBrokenCrd(text)) };
}
