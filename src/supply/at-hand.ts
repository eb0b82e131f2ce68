// Charts that can be had with no network: at a tag, in a folder of the repository, or in a folder that the user names.

import { perObject, remember } from "../data/cache.ts";
import { chartTagPrefixes } from "../data/conventions.ts";
import { orUnreadable, Unreadable, UsageError } from "../data/errors.ts";
import { compareVersions } from "../data/version.ts";
import { unpackedChart } from "../install/helm/archive.ts";
import { fitsRange } from "../install/helm/constraints.ts";
import { CHART_FILE, chartFolderOf, chartPackage } from "../install/helm/layout.ts";
import type { ChartRequest, SuppliedChart } from "../model/supplies.ts";
import type { History } from "../release/history.ts";
import { folderTree, isFolder } from "../tree/folder.ts";
import { folderOf, inside, nameOf } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";

/** The very version that is asked for, or else the highest in the range. */
export function bestVersion(
  versions: readonly string[],
  { exact, range }: Pick<ChartRequest, "exact" | "range">,
): string | undefined {
  if (exact !== undefined)
    return versions.find((version) => version === exact) ?? versions.find((version) => fitsRange(exact, version));
  return versions
    .filter((version) => fitsRange(range || "*", version))
    .sort(compareVersions)
    .at(-1);
}

export function bestChart(
  charts: readonly SuppliedChart[],
  request: Pick<ChartRequest, "exact" | "range">,
): SuppliedChart | undefined {
  const version = bestVersion(
    charts.map((chart) => chart.version),
    request,
  );
  return charts.find((chart) => chart.version === version);
}

const PLAIN_NAME = /^name: +["']?([\w.-]+)/m;

const chartFilesIn = perObject((tree: Tree) => tree.paths().filter((path) => nameOf(path) === CHART_FILE));

const searchesIn = perObject((_tree: Tree) => new Map<string, string[]>());

/** Each chart that depends on a library asks for it, and has its name in the text. So search once, and parse few. */
function chartFilesNaming(tree: Tree, name: string): string[] {
  const mayHaveName = (text: string): boolean => (PLAIN_NAME.exec(text)?.[1] ?? text).includes(name);
  const isOutermost = (file: string): boolean => chartFolderOf(tree, file) === folderOf(file);
  return remember(searchesIn(tree), name, () => tree.search(chartFilesIn(tree).filter(isOutermost), mayHaveName));
}

/** The charts of a name that are no other chart's subchart. */
export function foldersNamed(
  tree: Tree,
  name: string,
  counts: (file: string) => boolean,
  origin: (folder: string) => string,
): SuppliedChart[] {
  return chartFilesNaming(tree, name)
    .filter(counts)
    .map(folderOf)
    .map((folder) => ({ folder, found: chartPackage(tree, folder) }))
    .flatMap(({ folder, found }) =>
      found.name === name ? [{ tree, folder, version: found.version ?? "", origin: origin(folder) }] : [],
    );
}

/** At the tag of one version. */
export function atTag(history: History, { name, exact }: ChartRequest): SuppliedChart | undefined {
  if (exact === undefined) return undefined;
  const prefix = history.prefixFor({ name, tagPrefixes: chartTagPrefixes(name) });
  const tag =
    prefix === "" ? undefined : history.tags(prefix).find(({ version }) => version === exact.replace(/^v/, ""));
  const tree = tag && history.treeOf(tag);
  return (
    tree &&
    bestChart(
      foldersNamed(
        tree,
        name,
        () => true,
        () => `the tag ${tag.name}`,
      ),
      { exact, range: "" },
    )
  );
}

/** For the folders of `--charts`, which hold archives or unpacked charts. Throws `UsageError`. */
export function givenCharts(paths: readonly string[]): (name: string) => SuppliedChart[] {
  const trees = paths.map((path) => {
    if (!isFolder(path)) throw new UsageError(`${path} is no folder: --charts takes one that holds charts.`);
    return { path, tree: folderTree(path) };
  });
  const known = new Map<string, SuppliedChart[]>();
  const archivesIn = (tree: Tree, path: string, name: string): SuppliedChart[] => {
    const archives = tree
      .paths()
      .filter((file) => /\.(tgz|tar\.gz)$/.test(file) && chartFolderOf(tree, file) === undefined);
    // helm package names an archive after its chart, so the others needn't be opened.
    const named = archives.filter((file) => nameOf(file).startsWith(name) || !/-v?\d+\.\d+/.test(nameOf(file)));
    return named.flatMap((file) => {
      const content = orUnreadable(() => unpackedChart(tree, file));
      if (content instanceof Unreadable) throw new UsageError(`${inside(path, file)}: ${content.message}.`);
      const found = chartPackage(content, "");
      return found.name === name
        ? [{ tree: content, folder: "", version: found.version ?? "", origin: `--charts ${nameOf(file)}` }]
        : [];
    });
  };
  return (name) =>
    remember(known, name, () =>
      trees.flatMap(({ path, tree }) => [
        ...foldersNamed(
          tree,
          name,
          () => true,
          (folder) => `--charts ${folder || nameOf(path)}`,
        ),
        ...archivesIn(tree, path, name),
      ]),
    );
}
