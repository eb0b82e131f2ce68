// Decides which documents a change makes worth parsing.

import { remember } from "../data/cache.ts";
import { unique } from "../data/collections.ts";
import { declaresCrd, mayDefineOneOf } from "../kubernetes/crd.ts";
import { kindsNamedIn } from "../kubernetes/kinds.ts";
import { type Change, hasNewClusterRange } from "../model/change.ts";
import { readIfAble } from "../tree/tree.ts";
import { changedChunks } from "../yaml/split.ts";
import type { Selection } from "./installation.ts";

const CATALOG_BLOB = /(^|[\n{,])[ \t]{0,4}"?schema"?: *["']?olm\./i;

/** `isRead` says whether any check reads a kind. */
export function changedDocuments(change: Change, isRead: (kind: string) => boolean): Selection {
  const { base, head, changed, changedUnshipped, focus } = change;
  const everything = new Set(hasNewClusterRange(change) ? head.paths().filter(change.isManifest) : []);
  const differences = new Map<string, { readonly texts: ReadonlySet<string>; readonly heldCrd: boolean }>();
  const differenceIn = (file: string) =>
    remember(differences, file, () => {
      const [before = "", after = ""] = [readIfAble(base, file), readIfAble(head, file)];
      return { texts: changedChunks(file, before, after), heldCrd: declaresCrd(before) || declaresCrd(after) };
    });
  const mayDefine = mayDefineOneOf([...(focus?.crds ?? [])]);
  const isInFocus = (text: string): boolean => !focus?.crds || !declaresCrd(text) || mayDefine(text);
  const isObject = (text: string): boolean => {
    const kinds = text.includes("apiVersion") && !CATALOG_BLOB.test(text) ? kindsNamedIn(text) : undefined;
    // A kind that the text doesn't show, as in flow style, is left to the parser.
    return kinds !== undefined && (kinds.length === 0 || kinds.some(isRead));
  };
  return {
    files: unique([...changed, ...changedUnshipped, ...everything]),
    isWanted(file, text) {
      const { texts, heldCrd } = differenceIn(file);
      return (everything.has(file) || texts.has(text)) && (heldCrd || isObject(text)) && isInFocus(text);
    },
  };
}
