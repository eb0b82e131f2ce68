import { once } from "../data/cache.ts";
import { groupBy, matched } from "../data/collections.ts";
import type { Unreadable } from "../data/errors.ts";
import type { Change } from "../model/change.ts";
import type { Skipped } from "../model/comparison.ts";
import type { Package } from "../model/package.ts";
import { packageKey } from "../model/package.ts";
import type { Tree } from "../tree/tree.ts";
import type { Place, Stated } from "../yaml/document.ts";
import type { Excuses, Gap } from "./gap.ts";
import type { Rendering, RenderOptions } from "./helm/render.ts";
import type { Manifest } from "./manifest.ts";

/** Somebody else's chart or manifests, which an installation takes in and the repository doesn't hold. */
export interface Absent {
  readonly kind: "chart" | "remote base";
  /** The same in all its versions. */
  readonly name: string;
  readonly version: string;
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
  /** For a chart: no user installs it or gives it values. */
  readonly isRenderedByOperator?: boolean;
  /** For a new kustomization that doesn't build, through no fault of the change. */
  readonly whyBlameless?: string;
  /** Of objects that files hold as they are, only those that were selected. */
  readonly objects: readonly Manifest[];
  /** All its objects of a kind, selected or not, so that a reference can be followed. */
  allOf(kind: string): readonly Manifest[];
  readonly gaps: readonly Gap[];
  /** The faults that were passed over, by their keys. */
  readonly excused?: ReadonlyMap<string, Unreadable>;
  /** For a folder that is named after a version: the objects of a kind in the base's folders for other versions. */
  inOtherVersions?(kind: string): readonly Manifest[];
  /** The same, loaded past its faults. */
  despite?(excuses: Excuses): Installation;
  readonly absent?: readonly Absent[];
  /** The same chart, as if the dependencies of these names weren't in the repository. */
  lacking?(names: readonly string[]): Installation;
  /** The same chart, on a cluster that serves the APIs of these objects. */
  besides?(objects: readonly Manifest[]): Installation;
  readonly notices: readonly string[];
  readonly skipped?: readonly Skipped[];
  /** It has parts that aren't in the repository, and these may hold any object. */
  readonly isPartial?: boolean;
  /** Whether it takes a file as its own, which is then no plain manifest. */
  reads(file: string): boolean;
  /** Files that change the meaning of objects which are written elsewhere: values, helpers, kustomizations. */
  readonly settings: readonly string[];
  /** For a chart: the clusters that it says it runs on. */
  readonly kubeVersion?: Stated;
  readonly rendering?: Rendering;
  /** The same chart with other values, or on another cluster. */
  with?(changes: Partial<RenderOptions>): Installation;
  /** The same chart as an upgrade over the one that is installed. */
  over?(before: Installation): Installation;
  /** For a chart that is rendered as an upgrade: the same as a first install. */
  readonly fresh?: Installation;
  /** For a bundle: the CRDs that it expects another operator to install. */
  readonly requiredCrds?: readonly string[];
  /** For a kustomization: its CRDs as their files hold them, before any overlay deletes or patches them. */
  readonly sourceCrds?: readonly Manifest[];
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

/** `allOf`, for an installation that has all its objects at hand. */
export function byKind(objects: readonly Manifest[]): Installation["allOf"] {
  const groups = once(() => groupBy(objects, ({ kind }) => kind));
  return (kind) => groups().get(kind) ?? [];
}

export interface Sides {
  readonly before: readonly Installation[];
  readonly after: readonly Installation[];
}

/** For each installation of the head, what it was: the one in its place, else the package of its name. */
export function formerInstallations({ before, after }: Sides): Map<Installation, Installation> {
  const asPackage = ({ owner, kind }: Installation): string | undefined =>
    kind === "manifests" ? undefined : owner && packageKey(owner);
  return matched(before, after, [({ file }) => file, asPackage]);
}
