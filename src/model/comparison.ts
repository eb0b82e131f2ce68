import type { Unreadable } from "../data/errors.ts";
import type { Tree } from "../tree/tree.ts";
import type { Document } from "../yaml/document.ts";
import type { Package } from "./rule.ts";

export interface Unchecked {
  readonly file: string;
  readonly line: number;
  readonly reason: string;
}

/** Minor versions of Kubernetes 1. An end that is missing is open. */
export interface ClusterRange {
  readonly min?: number | undefined;
  readonly max?: number | undefined;
}

export interface PictureNode {
  readonly id: string;
  readonly label: string;
  readonly mark?: "new" | "stranded" | "folded" | undefined;
}

export interface PictureEdge {
  readonly from: string;
  readonly to: string;
  readonly kind: string;
  readonly isNew: boolean;
}

/** One channel of an upgrade graph, cut down to what is worth drawing. */
export interface Picture {
  readonly title: string;
  readonly nodes: readonly PictureNode[];
  readonly edges: readonly PictureEdge[];
}

/** What a comparison gathers besides its findings. */
export interface Remarks {
  readonly unchecked: Unchecked[];
  /** What was assumed or left out, where that doesn't stop the check. */
  readonly notices: string[];
  readonly pictures: Picture[];
  /** The head's packages whose shipped content changed. */
  readonly touched: Package[];
  /** Whether any shipped manifest changed in meaning. */
  hasChanges: boolean;
}

/** Two trees, and all that an ecosystem needs to compare them. */
export interface Review extends Remarks {
  readonly base: Tree;
  readonly head: Tree;
  /** Shipped files whose content differs, or that only one side has. */
  readonly changed: readonly string[];
  ships(path: string): boolean;
  /** Files that are read as manifests. */
  isManifest(path: string): boolean;
  /** Whether the repository's tags show that a version isn't out yet. `siblings` are the package's other versions. */
  isUnreleased(version: string, siblings: readonly string[]): boolean;
  readonly clusters: { readonly base: ClusterRange | undefined; readonly head: ClusterRange | undefined };
  readonly objects: readonly Document[];
  readonly reviewsApi: boolean;
  /** CRDs that a bundle now requires from another operator, and that are therefore not simply removed. */
  readonly handedOver: Set<string>;
  /** Set when only these CRDs matter. */
  readonly onlyCrds?: ReadonlySet<string> | undefined;
}

export function uncheckedFrom({ file, line, message }: Unreadable, isBase = false): Unchecked {
  return { file, line, reason: isBase ? `in the base, ${message}` : message };
}
