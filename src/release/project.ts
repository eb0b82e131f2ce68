// All that release policy may ask about a repository. It is told nothing of charts, bundles or rules.

import type { Unreadable } from "../data/errors.ts";
import type { Crd } from "../kubernetes/crd.ts";
import type { Comparison } from "../model/comparison.ts";
import type { Finding } from "../model/finding.ts";
import type { Package } from "../model/package.ts";
import type { Tree } from "../tree/tree.ts";
import type { Baseline } from "./baseline.ts";
import type { Versioning } from "./bump.ts";
import type { History } from "./history.ts";
import type { Skew } from "./skew.ts";

export type Crds = ReadonlyMap<string, Crd>;

export interface Api {
  /** The source copy of each CRD, by name. */
  readonly crds: Crds;
  /** The CRDs that a chart installs, and that no way of installing deletes again. */
  readonly keptByHelm: ReadonlySet<string>;
  readonly faults: readonly Unreadable[];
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
  /** From a release, or from nothing at all, to the head. With `about`, the rest may be left out. */
  compareWithHead(
    release: Tree | undefined,
    about?: { readonly findings: readonly Finding[] } | { readonly packages: readonly Package[] },
  ): Comparison;
  /** From a release to the base: what earlier changes did about the things that some findings are about. */
  compareWithBase(release: Tree, findings: readonly Finding[]): Comparison;
  apiOf(tree: Tree): Api;
}

/** A comparison in the light of what has been released. */
export interface Assessment extends Comparison {
  readonly baselines: readonly Baseline[];
  /** In a pull request: the packages in which it changes a file, even one that the default values don't reach. */
  edited(): readonly Baseline[];
  /** The packages whose bump can declare a finding. */
  answering(finding: Finding): Baseline[];
  /** Findings since the last release, which `findings` may lack. */
  sinceRelease(): readonly Finding[];
}
