import { perTreePath } from "../../data/cache.ts";
import { unique } from "../../data/collections.ts";
import { chartTagPrefixes } from "../../data/conventions.ts";
import { textAt } from "../../data/json.ts";
import type { Package } from "../../model/package.ts";
import { folderOf, foldersAbove, inside, nameOf, relativeTo } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { readDocuments, topOf } from "../../yaml/document.ts";
import { isBuiltInChart } from "../built-in.ts";

export const CHART_FILE = "Chart.yaml";

/** Some projects generate their Chart.yaml, from a template that only lacks the versions. */
const CHART_FILES = [CHART_FILE, "Chart.template.yaml"];

export const isChartFile = (path: string): boolean => CHART_FILES.includes(nameOf(path));

export function chartFileIn(tree: Tree, folder: string): string | undefined {
  return CHART_FILES.map((name) => inside(folder, name)).find((file) => tree.id(file) !== undefined);
}

/** The chart that a file belongs to; for a file of a subchart, the chart that installs it. */
export function chartFolderOf(tree: Tree, path: string): string | undefined {
  const isChart = (folder: string): boolean => chartFileIn(tree, folder) !== undefined;
  let folder = foldersAbove(path).find(isChart);
  while (folder && nameOf(folderOf(folder)) === "charts" && isChart(folderOf(folderOf(folder))))
    folder = folderOf(folderOf(folder));
  return folder;
}

const VERSION_FOLDER = /(^|[-_])v?\d+\.\d+/;

const subfoldersOf = perTreePath((tree: Tree, folder: string) =>
  unique(tree.under(folder).map((path) => relativeTo(folder, path).split("/")[0] as string)),
);

/** The folder named after a version that a chart lies in, if the same chart is in another such folder beside it. */
function versionFolderOf(tree: Tree, folder: string): string | undefined {
  const hasSibling = (own: string): boolean =>
    subfoldersOf(tree, folderOf(own)).some(
      (name) =>
        name !== nameOf(own) &&
        VERSION_FOLDER.test(name) &&
        chartFileIn(tree, inside(folderOf(own), name) + folder.slice(own.length)) !== undefined,
    );
  return [folder, ...foldersAbove(folder)].find((own) => VERSION_FOLDER.test(nameOf(own)) && hasSibling(own));
}

export function chartPackage(tree: Tree, folder: string): Package {
  const file = chartFileIn(tree, folder) ?? inside(folder, CHART_FILE);
  const [metadata] = readDocuments(tree, file, { asTyped: true }).documents;
  const name = textAt(metadata?.value, "name") ?? nameOf(folder);
  return {
    kind: "chart",
    name,
    tagPrefixes: chartTagPrefixes(name),
    version: isBuiltInChart(tree, file) ? undefined : textAt(metadata?.value, "version"),
    appVersion: textAt(metadata?.value, "appVersion"),
    place: metadata?.place("version") ?? topOf(file),
    versionFolder: versionFolderOf(tree, folder),
  };
}

/** The chart whose users get a file, if any do. Its own tests and settings for tools are no content. */
export function chartPublishing(tree: Tree, path: string): string | undefined {
  const folder = chartFolderOf(tree, path);
  const isContent = (own: string): boolean =>
    /^(templates|crds|files|charts)\/|^(values\.(yaml|schema\.json)|Chart\.yaml)$/.test(own);
  return folder !== undefined && isContent(relativeTo(folder, path)) ? chartFileIn(tree, folder) : undefined;
}

/** A file that only defines templates for the others. */
export const isHelper = (path: string): boolean => /(^|\/)templates\//.test(path) && nameOf(path).startsWith("_");
