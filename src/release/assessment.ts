// Release policy compares nothing itself. It plans which comparisons it needs, and is then given them.

import type { Comparison } from "../model/comparison.ts";
import type { Package } from "../model/package.ts";
import type { Assessed, Located } from "../model/stages.ts";
import type { Tree } from "../tree/tree.ts";
import type { Baseline } from "./baseline.ts";

/** A comparison that starts from a release. */
export interface ReleaseQuestion {
  /** Undefined where there is none yet. */
  readonly release: Tree | undefined;
  readonly to: "head" | "base";
  /** The rest may be left out. */
  readonly about?: { readonly findings: readonly Located[] } | { readonly packages: readonly Package[] } | undefined;
}

export type ReleaseAnswers = ReadonlyMap<ReleaseQuestion, Comparison>;

/** A comparison in the light of what has been released. */
export interface Assessment extends Comparison {
  readonly findings: readonly Assessed[];
  readonly baselines: readonly Baseline[];
  /** In a pull request: the packages in which it changes a file, even one that the default values don't reach. */
  edited(): readonly Baseline[];
  /** The packages whose bump can declare a finding. */
  answering(found: Located): Baseline[];
}
