// Decides which documents a change makes worth parsing.

import { remember } from "../data/cache.ts";
import { unique } from "../data/collections.ts";
import { declaresCrd, mayDefineOneOf } from "../kubernetes/crd.ts";
import { type Change, hasNewClusterRange } from "../model/change.ts";
import { readIfAble } from "../tree/tree.ts";
import { changedChunks } from "../yaml/split.ts";
import type { Selection } from "./installation.ts";

/** Every document that differs is parsed, whatever it looks like. */
export function changedDocuments(change: Change): Selection {
  const { base, head, changed, changedUnshipped, focus } = change;
  const everything = new Set(hasNewClusterRange(change) ? head.paths().filter(change.isManifest) : []);
  const differences = new Map<string, ReadonlySet<string>>();
  const differenceIn = (file: string): ReadonlySet<string> =>
    remember(differences, file, () => changedChunks(file, readIfAble(base, file), readIfAble(head, file)));
  const mayDefine = mayDefineOneOf([...(focus?.crds ?? [])]);
  const isInFocus = (text: string): boolean => !focus?.crds || !declaresCrd(text) || mayDefine(text);
  return {
    files: unique([...changed, ...changedUnshipped, ...everything]),
    isWanted: (file, text) =>
      (differenceIn(file).has(text) || (everything.has(file) && text.includes("apiVersion"))) && isInFocus(text),
  };
}
