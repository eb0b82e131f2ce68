import type { Review } from "../model/comparison.ts";
import type { Finding, Package } from "../model/rule.ts";
import type { Tree } from "../tree/tree.ts";
import type { UpgradeGraph } from "./graph/model.ts";

/** The graphs in a tree, and what is wrong with them by themselves. */
export interface Survey {
  readonly graphs: UpgradeGraph[];
  readonly findings: Finding[];
}

/** A way of packaging operators. Adding one means adding it to the list in compare.ts. */
export interface Ecosystem {
  compare(review: Review): Finding[];
  survey(tree: Tree, files: readonly string[]): Survey;
  /** The packages whose version the repository sets for its next release. */
  packagesIn?(tree: Tree, files: readonly string[]): Package[];
}
