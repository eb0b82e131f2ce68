import { once } from "../data/cache.ts";
import { groupBy } from "../data/collections.ts";
import type { Unreadable } from "../data/errors.ts";
import type { Change } from "../model/change.ts";
import type { Package } from "../model/package.ts";
import type { Tree } from "../tree/tree.ts";
import type { Document, Place } from "../yaml/document.ts";
import type { Rendering } from "./helm/render.ts";
import type { Manifest } from "./manifest.ts";

/** A part of an installation that can't be read. */
export interface Gap {
  readonly error: Unreadable;
  /** The kinds that it may hold; `any` where its text doesn't tell. */
  readonly kinds: readonly string[] | "any";
  /** The file whose objects are missing; undefined if all of the installation's are. */
  readonly hides: string | undefined;
  /** upgate isn't meant to read it, as with a template for another tool. */
  readonly isExpected?: boolean;
}

/** A setting as it is written, and where. */
export interface Stated {
  readonly text: string;
  readonly place: Place;
}

/** What one chart, kustomization, bundle or folder of plain manifests puts on a cluster. */
export interface Installation {
  readonly kind: "chart" | "kustomization" | "bundle" | "manifests";
  readonly name: string;
  /** What stands for it: its Chart.yaml, kustomization file, CSV or folder. */
  readonly file: string;
  readonly upgradedBy: "helm" | "olm" | "kubectl";
  readonly owner: Package | undefined;
  /** It shows how to use the operator; nobody upgrades from it. */
  readonly isIllustration: boolean;
  /** Of objects that files hold as they are, only those that were selected. */
  readonly objects: readonly Manifest[];
  /** All its objects of a kind, selected or not, so that a reference can be followed. */
  allOf(kind: string): readonly Manifest[];
  readonly gaps: readonly Gap[];
  /** What it would have to download. */
  readonly notices: readonly string[];
  reads(file: string): boolean;
  /** Files that change the meaning of objects which are written elsewhere: values, helpers, kustomizations. */
  readonly settings: readonly string[];
  /** For a chart: the clusters that it says it runs on, and its objects on Kubernetes 1.`minor`. */
  readonly kubeVersion?: Stated;
  readonly rendering?: Rendering;
  objectsOn?(minor: number): readonly Manifest[];
  /** For a bundle: the CRDs that it expects another operator to install. */
  readonly requiredCrds?: readonly string[];
  /** For a kustomization: whether it may get CRDs from a remote base. */
  readonly fetchesCrds?: boolean;
}

/** Which documents are worth parsing. */
export interface Selection {
  readonly files: readonly string[];
  isWanted(file: string, text: string): boolean;
}

/** One way of packaging manifests. */
export interface Loader {
  /** The shipped installations that read any of the files, each by its `file`. */
  homesOf(tree: Tree, files: readonly string[], change: Change): string[];
  /** Undefined if the tree has none there. */
  load(tree: Tree, home: string, change: Change, selection: Selection): Installation | undefined;
}

export function isIllustration(path: string): boolean {
  return /(^|\/)(examples?|samples?|demos?|docs?|hack|e2e|\.github)\//i.test(path);
}

/** `allOf`, for an installation that has all its objects at hand. */
export function byKind(objects: readonly Manifest[]): Installation["allOf"] {
  const groups = once(() => groupBy(objects, ({ kind }) => kind));
  return (kind) => groups().get(kind) ?? [];
}

export function mayHold({ kinds }: Gap, kind: string): boolean {
  return kinds === "any" || kinds.includes(kind);
}

export function isHiddenBy(gaps: readonly Gap[], { file }: Document): boolean {
  return gaps.some(({ hides }) => hides === undefined || hides === file);
}
