// Objects that files hold as they are: plain manifests, and those of a bundle.

import { remember } from "../../data/cache.ts";
import { unique } from "../../data/collections.ts";
import { isAmongSources } from "../../data/conventions.ts";
import { Unreadable } from "../../data/errors.ts";
import { get } from "../../data/json.ts";
import { CRD_KIND, declaresCrd } from "../../kubernetes/crd.ts";
import { kindsNamedIn } from "../../kubernetes/kinds.ts";
import type { Change } from "../../model/change.ts";
import { folderOf } from "../../tree/paths.ts";
import { LFS_POINTER, readIfAble, type Tree } from "../../tree/tree.ts";
import type { Document, Parsed } from "../../yaml/document.ts";
import { type Fault, readDocuments } from "../../yaml/document.ts";
import { filesIn } from "../bundle/layout.ts";
import type { Gap } from "../gap.ts";
import { renderLoose } from "../helm/optional-crds.ts";
import type { Installation, Selection } from "../installation.ts";
import { type Manifest, manifestsOf, objectKey, titleOf } from "../manifest.ts";

export interface FileContents {
  readonly objects: Manifest[];
  readonly gaps: Gap[];
}

const PLACEHOLDERS = /\{[{%]|\$[{(]|<[\w -]+>|^[ \t]*\.\.\.[ \t]*$/m;
const DECLARES_API_VERSION = /^(\{\s*| {0,4}")?"?apiVersion"?:/m;

const isTemplate = (text: string): boolean => PLACEHOLDERS.test(text.replace(/^[ \t]*#(?!.*\{[{%]).*/gm, ""));

/** A header that a script puts before a CRD has no spec of its own, and is no CRD. */
function isBrokenCrd(text: string): boolean {
  return declaresCrd(text) && (!text.includes("{{") || /\bspec\b/.test(text));
}

/** What the other side tells of a part of a file that is past recognition. */
interface OtherSide {
  /** Either side's file has a CRD. */
  readonly holdsCrd: boolean;
  /** The kinds of the base's objects that this side's file doesn't show. */
  readonly lostKinds: readonly string[];
}

function gapsOf({ error, text }: Fault, { holdsCrd, lostKinds }: OtherSide): Gap[] {
  const hides = error.file;
  if (text === undefined) return [{ error, hides, kinds: holdsCrd ? [CRD_KIND] : "any" }];
  const gap = { error, hides, content: text };
  if (isBrokenCrd(text) || (holdsCrd && !isTemplate(text))) return [{ ...gap, kinds: [CRD_KIND] }];
  // What was a manifest stays one, whatever it has come to look like.
  if (lostKinds.length > 0) return [{ ...gap, kinds: lostKinds }];
  const kinds = DECLARES_API_VERSION.test(text) ? kindsNamedIn(text) : [];
  return kinds.length > 0 ? [{ ...gap, kinds, isExpected: isTemplate(text) }] : [];
}

/** Large JSON is kept in Git LFS for many reasons, so it only counts among manifests. */
function isDataInLfs(tree: Tree, { error }: Fault): boolean {
  const isAmongManifests = (): boolean =>
    tree.search(filesIn(tree, folderOf(error.file)), (text) => DECLARES_API_VERSION.test(text)).length > 0;
  return error.message === LFS_POINTER && /\.json$/i.test(error.file) && !isAmongManifests();
}

/** Documents that were objects in the base, and have lost a key that makes them one. kubectl refuses them. */
function maimedObjects(documents: readonly Document[], former: readonly Document[]): Gap[] {
  const shown = new Set(manifestsOf(documents).map(objectKey));
  const lost = manifestsOf(former).filter((object) => !shown.has(objectKey(object)));
  return documents
    .filter((document) => manifestsOf([document]).length === 0)
    .flatMap(({ file, value, place }): Gap[] => {
      const was =
        lost.find(({ kind, name }) => get(value, "kind") === kind || get(value, "metadata", "name") === name) ??
        lost.find(({ apiVersion }) => get(value, "apiVersion") === apiVersion);
      if (!was) return [];
      const key =
        ["apiVersion", "kind"].find((one) => typeof get(value, one) !== "string" || get(value, one) === "") ??
        "metadata";
      const error = new Unreadable(file, place()().line, `${titleOf(was)} has lost its ${key}, so kubectl refuses it`);
      return [{ error, hides: file, content: JSON.stringify(value), kinds: [was.kind] }];
    });
}

/** It was a text template in the base too, which the operator's code renders. */
const isRenderedByOperator = ({ base, goCodeOf }: Change, file: string): boolean =>
  goCodeOf !== undefined && isAmongSources(folderOf(file)) && (readIfAble(base, file) ?? "").includes("{{");

function readFile(tree: Tree, file: string, change: Change, { isWanted }: Selection): FileContents {
  const { base, head } = change;
  const parsedIn = (side: Tree): Parsed => readDocuments(side, file, { only: (document) => isWanted(file, document) });
  const { documents, faults } = parsedIn(tree);
  const objects = manifestsOf(documents);
  const isAllObjects = documents.length <= objects.length;
  if (faults.length === 0)
    return { objects, gaps: isAllObjects || tree === base ? [] : maimedObjects(documents, parsedIn(base).documents) };
  const text = readIfAble(tree, file) ?? "";
  if (faults.some((fault) => fault.text?.includes("{{") && declaresCrd(fault.text)) && isBrokenCrd(text))
    return renderLoose(file, text);
  const shown = new Set(objects.map(objectKey));
  const lost = manifestsOf(parsedIn(base).documents).filter((object) => !shown.has(objectKey(object)));
  const otherSide = {
    holdsCrd: [base, head].some((side) => declaresCrd(readIfAble(side, file) ?? "")),
    lostKinds: unique(lost.map(({ kind }) => kind)),
  };
  const isExpected = (fault: Fault): boolean =>
    (lost.length === 0 && isDataInLfs(tree, fault)) ||
    (!otherSide.holdsCrd && fault.text?.includes("{{") === true && isRenderedByOperator(change, file));
  const gaps = faults.flatMap((fault) =>
    gapsOf(fault, otherSide).map((gap) => (isExpected(fault) ? { ...gap, isExpected: true } : gap)),
  );
  return { objects, gaps };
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
