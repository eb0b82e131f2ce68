// Objects that files hold as they are: plain manifests, and those of a bundle.

import { once, remember } from "../../data/cache.ts";
import { Unreadable } from "../../data/errors.ts";
import { CRD_KIND, declaresCrd } from "../../kubernetes/crd.ts";
import { kindsNamedIn } from "../../kubernetes/kinds.ts";
import type { Change } from "../../model/change.ts";
import { isLfsPointer, readIfAble, type Tree } from "../../tree/tree.ts";
import { type Fault, readDocuments } from "../../yaml/document.ts";
import { renderLoose } from "../helm/optional-crds.ts";
import type { Gap, Installation, Selection } from "../installation.ts";
import { type Manifest, manifestsOf } from "../manifest.ts";

export interface FileContents {
  readonly objects: Manifest[];
  readonly gaps: Gap[];
}

const PLACEHOLDERS = /\{\{|\$[{(]|<[\w -]+>|^\s*\.\.\.\s*$/m;
const DECLARES_API_VERSION = /^(\{\s*| {0,4}")?"?apiVersion"?:/m;

/** A header that a script puts before a CRD has no spec of its own, and is no CRD. */
function isBrokenCrd(text: string): boolean {
  return declaresCrd(text) && (!text.includes("{{") || /\bspec\b/.test(text));
}

/** `heldCrd`: one side's file has a CRD, so a part of it that is past recognition may be that CRD. */
function gapsOf({ error, text }: Fault, heldCrd: boolean): Gap[] {
  const hides = error.file;
  if (text === undefined) return [{ error, hides, kinds: "any" }];
  const isTemplate = PLACEHOLDERS.test(text);
  if (isBrokenCrd(text) || (heldCrd && !isTemplate)) return [{ error, hides, kinds: [CRD_KIND] }];
  const kinds = DECLARES_API_VERSION.test(text) ? kindsNamedIn(text) : [];
  return kinds.length > 0 ? [{ error, hides, kinds, isExpected: isTemplate }] : [];
}

function readFile(tree: Tree, file: string, { base, head }: Change, { isWanted }: Selection): FileContents {
  const heldCrd = once(() => [base, head].some((side) => declaresCrd(readIfAble(side, file) ?? "")));
  const text = readIfAble(tree, file);
  if (isLfsPointer(text)) {
    const error = new Unreadable(file, 1, "the file is a Git LFS pointer, whose content isn't fetched");
    return {
      objects: [],
      gaps: [{ error, hides: file, kinds: heldCrd() ? [CRD_KIND] : "any", isExpected: !heldCrd() }],
    };
  }
  const parsed = readDocuments(tree, file, { only: (document) => isWanted(file, document) });
  const isTemplatedCrd = parsed.faults.some((fault) => fault.text?.includes("{{") && declaresCrd(fault.text));
  const isHeader = !isBrokenCrd(text ?? "");
  if (isTemplatedCrd && !isHeader) return renderLoose(file, text ?? "");
  const { documents, faults } = parsed;
  return { objects: manifestsOf(documents), gaps: faults.flatMap((fault) => gapsOf(fault, heldCrd())) };
}

export function readSelected(tree: Tree, files: readonly string[], change: Change, selection: Selection): FileContents {
  tree.preload(files);
  const contents = files.map((file) => readFile(tree, file, change, selection));
  return { objects: contents.flatMap(({ objects }) => objects), gaps: contents.flatMap(({ gaps }) => gaps) };
}

/** `allOf` for some files, which parses only the documents that name the kind. */
export function lazilyByKind(tree: Tree, files: () => readonly string[]): Installation["allOf"] {
  const found = new Map<string, Manifest[]>();
  return (kind) =>
    remember(found, kind, () => {
      const declaration = new RegExp(`kind["']?\\s*:\\s*["']?${kind.replace(/\W/g, "")}\\b`);
      const only = (text: string): boolean => declaration.test(text);
      const documents = tree.search(files(), only).flatMap((file) => readDocuments(tree, file, { only }).documents);
      return manifestsOf(documents).filter((manifest) => manifest.kind === kind);
    });
}
