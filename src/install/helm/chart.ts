// Reads a chart and its subcharts as Helm loads them.

import { gunzipSync } from "node:zlib";
import { parseTar } from "nanotar";
import { keyed, missingFrom, unique } from "../../data/collections.ts";
import { messageOf, Refused, Unreadable } from "../../data/errors.ts";
import { isObject, objectAt, textAt } from "../../data/json.ts";
import { LIMITS } from "../../data/limits.ts";
import { folderOf, inside, nameOf, relativeTo, resolveIn } from "../../tree/paths.ts";
import { isLfsPointer, memoryTree, readIfAble, type Tree } from "../../tree/tree.ts";
import { type Document, itemsIn, type Place, readDocuments, topOf } from "../../yaml/document.ts";
import { overlaid } from "./coalesce.ts";
import { helmIgnore } from "./globs.ts";
import { CHART_FILE, chartFileIn } from "./layout.ts";

/** An entry under `dependencies`, with the chart that it names unless that isn't in the repository. */
export interface Dependency {
  /** Its alias, if it has one. */
  readonly name: string;
  readonly chart: Chart | undefined;
  /** Undefined for a chart in `charts/` that no entry names. */
  readonly entry: Document | undefined;
}

export interface Chart {
  /** The repository, or the content of a packaged subchart. That lies under the archive's path, so no two files share one. */
  readonly tree: Tree;
  readonly folder: string;
  /** The packaged chart that holds it, if one does. */
  readonly archive: string | undefined;
  readonly name: string;
  readonly metadata: Document;
  readonly values: Document;
  /** Its own files, from its folder. */
  readonly files: readonly string[];
  readonly dependencies: readonly Dependency[];
}

const DEEPEST_SUBCHART = 6;
const MOST_SUBCHARTS = 300;

/** A packaged chart's files, in a folder. Throws `Unreadable`. */
export function unpackedChart(tree: Tree, file: string, folder = ""): Tree {
  try {
    const entries = parseTar(gunzipSync(tree.bytes(file) ?? Buffer.alloc(0), { maxOutputLength: LIMITS.fileBytes }));
    return memoryTree(
      Object.fromEntries(
        entries.flatMap(({ name, data }) => (data ? [[inside(folder, name.slice(name.indexOf("/") + 1)), data]] : [])),
      ),
    );
  } catch (error) {
    throw new Unreadable(file, 1, `the packaged chart can't be unpacked: ${messageOf(error)}`);
  }
}

/** A line of a chart's file, or the archive that holds the file. */
export function placeInChart(file: string, line = 1): Place {
  const archive = /^.*?\.tgz(?=\/)/.exec(file)?.[0];
  return archive ? topOf(archive) : topOf(file, line);
}

/** Helm refuses a chart with a settings file that doesn't parse. */
function settingsOf(tree: Tree, file: string, asTyped = false): Document {
  const { documents, faults } = readDocuments(tree, file, asTyped ? { asTyped } : undefined);
  const [fault] = faults;
  if (fault)
    throw fault.text === undefined || fault.isPastLimit
      ? fault.error
      : new Refused(file, fault.error.line, fault.error.message);
  const [document = { file, value: {}, place: () => topOf(file) }] = documents;
  if (!isObject(document.value)) throw new Refused(file, 1, "the file must be a mapping");
  return {
    ...document,
    value: documents.slice(1).reduce((values, more) => overlaid(objectAt(more.value), values), document.value),
  };
}

function subchartsOf(
  tree: Tree,
  folder: string,
  files: readonly string[],
  entries: readonly Document[],
  open: (tree: Tree, folder: string, archive?: string) => Chart,
): Dependency[] {
  const linked = entries.flatMap(({ value }) => {
    const path = /^file:\/\/(.*)/.exec(textAt(value, "repository") ?? "")?.[1];
    const target = path === undefined ? undefined : resolveIn(folder, path);
    return target !== undefined && chartFileIn(tree, target) ? [target] : [];
  });
  const isLoaded = (path: string): boolean => folderOf(path) === "charts" && !/^[._]/.test(nameOf(path));
  const nested = files
    .filter((path) => nameOf(path) === CHART_FILE && isLoaded(folderOf(path)))
    .map((path) => inside(folder, folderOf(path)));
  const packaged = files
    .filter((path) => isLoaded(path) && path.endsWith(".tgz"))
    .map((path) => inside(folder, path))
    .filter((file) => !isLfsPointer(readIfAble(tree, file)));
  // A source folder wins over an archive that was packaged from it.
  const available = keyed([
    ...packaged.map((file) => open(unpackedChart(tree, file, file), file, file)),
    ...unique([...nested, ...linked]).map((path) => open(tree, path)),
  ]);
  const named = entries.map((entry) => {
    const name = textAt(entry.value, "name") ?? "";
    return { name: textAt(entry.value, "alias") ?? name, chart: available.get(name), entry };
  });
  const unnamed = missingFrom(
    named.map(({ chart }) => chart),
    available.values(),
  ) as Chart[];
  return [...unnamed.map((chart) => ({ name: chart.name, chart, entry: undefined })), ...named];
}

/** Throws `Unreadable`; a `Refused` where Helm refuses the chart too. */
export function readChart(tree: Tree, folder: string, archive?: string, depth = 0, read = { count: 0 }): Chart {
  const chartFile = chartFileIn(tree, folder) ?? inside(folder, CHART_FILE);
  if (depth > DEEPEST_SUBCHART || ++read.count > MOST_SUBCHARTS)
    throw new Unreadable(archive ?? chartFile, 1, "the chart's dependencies form a cycle, or are too many");
  const everything = tree.under(folder).map((path) => relativeTo(folder, path));
  tree.preload(
    everything
      .filter((path) => /^(templates\/|[^/]*\.yaml$|\.helmignore$)/.test(path))
      .map((path) => inside(folder, path)),
  );
  const metadata = settingsOf(tree, chartFile, true);
  const ignoreFile = inside(folder, ".helmignore");
  // Helm reads the file only at the top of what it packages.
  const isPackagedAlone =
    archive === undefined &&
    (depth === 0 || nameOf(folderOf(folder)) !== "charts" || !chartFileIn(tree, folderOf(folderOf(folder))));
  const isIgnored = helmIgnore(ignoreFile, (isPackagedAlone ? readIfAble(tree, ignoreFile) : undefined) ?? "");
  const files = everything.filter((path) => !isIgnored(path));
  const entries = [metadata, settingsOf(tree, inside(folder, "requirements.yaml"))].flatMap((document) =>
    itemsIn(document, "dependencies"),
  );
  const open = (at: Tree, path: string, within?: string): Chart =>
    readChart(at, path, archive ?? within, depth + 1, read);
  return {
    tree,
    folder,
    archive,
    name: textAt(metadata.value, "name") ?? nameOf(folder),
    metadata,
    values: settingsOf(tree, inside(folder, "values.yaml")),
    files: files.filter((path) => !path.startsWith("charts/") || path.endsWith(".prov")),
    dependencies: subchartsOf(tree, folder, files, entries, open),
  };
}

/** The chart and every subchart below it. */
export function chartsIn(chart: Chart): Chart[] {
  return unique([
    chart,
    ...chart.dependencies.flatMap((dependency) => (dependency.chart ? chartsIn(dependency.chart) : [])),
  ]);
}
