// A chart that never worked without its parent's globals may read one more, if that parent gives it.

import { get, type Json, listAt } from "../../data/json.ts";
import { isChartFile } from "../../install/helm/layout.ts";
import { folderOf, inside } from "../../tree/paths.ts";
import { readDocuments } from "../../yaml/document.ts";
import type { Charts } from "./charts.ts";
import { isValuePath, type Keys, valueKeys } from "./keys.ts";
import type { Break } from "./proof.ts";
import type { Side } from "./side.ts";

const isGlobal = (path: string): boolean => isValuePath(path) && valueKeys(path)[0] === "global";

/** The global that a template failed for want of. */
function missingGlobal({ values, failure }: Break): Keys | undefined {
  const lastRead = failure?.kind === "error" || failure?.kind === "stop" ? failure.reads.at(-1) : undefined;
  const keys = lastRead !== undefined && isGlobal(lastRead) ? valueKeys(lastRead) : undefined;
  return keys && get(values, ...keys) === undefined ? keys : undefined;
}

function isGivenByParent({ usual, installation }: Side, keys: Keys): boolean {
  const { tree } = usual.chart;
  const contentOf = (file: string): Json | undefined => readDocuments(tree, file).documents[0]?.value;
  const isParent = (file: string): boolean =>
    isChartFile(file) &&
    listAt(contentOf(file), "dependencies").some((dependency) => get(dependency, "name") === installation.name);
  return tree
    .paths()
    .some((file) => isParent(file) && get(contentOf(inside(folderOf(file), "values.yaml")), ...keys) !== undefined);
}

/** Never for a user's own values, which no parent completes. */
export function lacksParentsGlobal({ base, head }: Charts, broken: Break): boolean {
  const missing = broken.givenIn ? undefined : missingGlobal(broken);
  if (!missing) return false;
  const needsParent = [...(base.installation.excused?.keys() ?? [])].some(isGlobal);
  return needsParent && isGivenByParent(head, missing);
}
