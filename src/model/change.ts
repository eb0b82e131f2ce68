import type { ChangedGo } from "../go/files.ts";
import type { GoCode } from "../go/module.ts";
import type { Tree } from "../tree/tree.ts";
import type { Document } from "../yaml/document.ts";
import type { Located } from "./stages.ts";
import type { Supplies } from "./supplies.ts";

/** Minor versions of Kubernetes 1. An end that is missing is open. */
export interface ClusterRange {
  readonly min?: number | undefined;
  readonly max?: number | undefined;
}

/** Which files count. */
export interface FileFilter {
  ships(path: string): boolean;
  /** The configuration leaves it out, even where something that is shipped reads it. */
  isExcluded(path: string): boolean;
  /** The user named the files one by one, so each has to be read. */
  readonly isExplicit: boolean;
  /** Files that are read as manifests. */
  isManifest(path: string): boolean;
}

/** The part of a comparison that is wanted, where the rest would be wasted work. */
export interface Focus {
  /** Undefined: those that changed in the installations. */
  readonly crds: ReadonlySet<string> | undefined;
  /** By their files. */
  readonly installations: ReadonlySet<string>;
  /** The question is only whether these hold. */
  readonly findings?: readonly Located[];
}

/** What the configuration, the options and the tags say about how to compare. */
export interface CompareOptions extends FileFilter {
  /** Whether the repository's tags show that a version isn't out yet. `siblings` are the package's other versions. */
  isUnreleased(version: string, siblings: readonly string[]): boolean;
  /** Whether an image lies in a staging registry. */
  isStaged(image: string): boolean;
  /** The repository's last release, if its tags show one. */
  lastRelease(): { readonly tree: Tree; readonly version: string } | undefined;
  readonly clusters: { readonly base: ClusterRange | undefined; readonly head: ClusterRange | undefined };
  /** The user's own custom resources. */
  readonly objects: readonly Document[];
  /** The user's own values files. */
  readonly values: readonly Document[];
  readonly reviewsApi: boolean;
  readonly supplies: Supplies;
  /** Each tree is one chart, which the user installs with `values` and whose `objects` they have. */
  readonly isForOwner?: boolean;
  /** The question is only whether the upgrade is refused, so no other values of a chart are tried. */
  readonly isAboutRefusals?: boolean;
  /** Undefined in a repository with no Go module. */
  readonly goCodeOf: ((tree: Tree) => GoCode) | undefined;
  readonly focus?: Focus | undefined;
}

/** Two trees, and what differs between them. */
export interface Change extends CompareOptions {
  readonly base: Tree;
  readonly head: Tree;
  /** Shipped files whose content differs, or that only one side has. */
  readonly changed: readonly string[];
  /** The same for files that aren't shipped, though a chart or a kustomization that is may read them. */
  readonly changedUnshipped: readonly string[];
  /** The files have to be read to tell. */
  changedGo(): ChangedGo;
}

/** Another range of clusters asks a new question of every manifest, changed or not. */
export function hasNewClusterRange({ clusters }: CompareOptions): boolean {
  return clusters.base?.min !== clusters.head?.min || clusters.base?.max !== clusters.head?.max;
}
