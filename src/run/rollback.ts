import { currentCaches, inOwnRun } from "../data/cache.ts";
import { inventoryOf } from "../install/inventory.ts";
import type { FileFilter } from "../model/change.ts";
import { combined } from "../model/comparison.ts";
import type { Rollback } from "../release/rollback.ts";
import { rollbackOf } from "../release/rollback.ts";
import type { Tree } from "../tree/tree.ts";
import { plainOptions } from "./api.ts";
import { changedFiles } from "./changed-files.ts";
import { compareInstallations } from "./compare.ts";
import { packagesIn } from "./packages.ts";

/** What installing `older` over `newer` does. With `packageName`, only for that chart. Upgrade graphs have no way back to judge. */
export function rollbackBetween(
  newer: Tree,
  older: Tree,
  filter: FileFilter,
  keptCrds: ReadonlySet<string>,
  packageName?: string,
): Rollback {
  const charts = [newer, older]
    .flatMap((tree) => (packageName ? packagesIn(tree, tree.paths().filter(filter.ships)) : []))
    .filter(({ name }) => name === packageName);
  const focus =
    charts.length > 0
      ? { crds: undefined, installations: new Set(charts.map(({ place }) => place().file)) }
      : undefined;
  const change = { ...plainOptions(filter), ...changedFiles(newer, older, filter), base: newer, head: older, focus };
  return inOwnRun(
    () => rollbackOf(combined(compareInstallations(change, inventoryOf(change))), keptCrds),
    currentCaches(),
  );
}
