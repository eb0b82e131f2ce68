import type { Change } from "../model/change.ts";
import type { Outcome } from "../model/comparison.ts";
import type { Finding } from "../model/finding.ts";
import type { Package } from "../model/package.ts";
import type { Tree } from "../tree/tree.ts";
import type { UpgradeGraph } from "./graph/model.ts";

/** The graphs in a tree, and what is wrong with them by themselves. */
export interface Survey {
  readonly graphs: UpgradeGraph[];
  readonly findings: Finding[];
}

/** A way of packaging operators. Adding one means adding it to list.ts. */
export interface Ecosystem {
  compare(change: Change): Iterable<Outcome>;
  /** Whether it answers for a file that no installation reads, and that is no plain manifest. */
  reads?(tree: Tree, file: string): boolean;
  survey(tree: Tree, files: readonly string[]): Survey;
  /** The packages whose version the repository sets for its next release. */
  packagesIn?(tree: Tree, files: readonly string[]): Package[];
}
