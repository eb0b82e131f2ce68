// All that release policy may look up in a repository. It is told nothing of charts, bundles or rules.

import type { Unreadable } from "../data/errors.ts";
import type { Crd } from "../kubernetes/crd.ts";
import type { Package } from "../model/package.ts";
import type { Tree } from "../tree/tree.ts";
import type { Successors, Versioning } from "./bump.ts";
import type { History } from "./history.ts";

export type Crds = ReadonlyMap<string, Crd>;

export interface Api {
  /** The source copy of each CRD, by name. */
  readonly crds: Crds;
  /** The CRDs that a chart installs, and that no way of installing deletes again. */
  readonly keptByHelm: ReadonlySet<string>;
  readonly faults: readonly Unreadable[];
}

export interface Skew {
  readonly minors: number;
  readonly successors: Successors;
}

export interface Project {
  readonly base: Tree;
  readonly head: Tree;
  /** Undefined outside git. */
  readonly history: History | undefined;
  readonly skew: Skew | undefined;
  readonly versioning: Versioning;
  /** The head's packages whose version one of the files gives; with no files, all of them. */
  packagesIn(files?: readonly string[]): Package[];
  /** The head's packages that are published with one of the files. */
  packagesHolding(files: readonly string[]): Package[];
  /** The same package in another tree. */
  counterpart(owner: Package, tree: Tree): Package | undefined;
  /** Whether no shipped file differs between a tree and the base. */
  isSameAsBase(tree: Tree): boolean;
  apiOf(tree: Tree): Api;
}
