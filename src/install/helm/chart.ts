import { gunzipSync } from "node:zlib";
import ignore from "ignore";
import { parseTar } from "nanotar";
import { unique } from "../../data/collections.ts";
import { messageOf, Unreadable } from "../../data/errors.ts";
import { get, type Json, listAt, textAt } from "../../data/json.ts";
import { LIMITS } from "../../data/limits.ts";
import { folderOf, inside, nameOf, relativeTo, resolveIn } from "../../tree/paths.ts";
import { memoryTree, readIfAble, type Tree } from "../../tree/tree.ts";
import { type Document, readSettings } from "../../yaml/document.ts";
import { CHART_FILE } from "./layout.ts";

export interface Chart {
  /** The repository, or the content of a packaged subchart. */
  readonly tree: Tree;
  readonly folder: string;
  /** The packaged chart that holds it, if one does. */
  readonly archive: string | undefined;
  /** Its alias, if its parent gives it one. */
  readonly name: string;
  readonly metadata: Document;
  readonly values: Json;
  /** Its own files, from its folder. */
  readonly files: readonly string[];
  readonly subcharts: readonly { readonly chart: Chart; readonly dependency: Json | undefined }[];
  /** Dependencies that aren't in the repository. */
  readonly missing: readonly string[];
}

const DEEPEST_SUBCHART = 6;
const MOST_SUBCHARTS = 300;

function unpacked(tree: Tree, file: string): Tree {
  try {
    const entries = parseTar(gunzipSync(tree.bytes(file) ?? Buffer.alloc(0), { maxOutputLength: LIMITS.fileBytes }));
    return memoryTree(
      Object.fromEntries(
        entries.flatMap(({ name, data }) => (data ? [[name.slice(name.indexOf("/") + 1), data]] : [])),
      ),
    );
  } catch (error) {
    throw new Unreadable(file, 1, `the packaged chart can't be unpacked: ${messageOf(error)}`);
  }
}

/** Throws `Unreadable`. */
export function readChart(tree: Tree, folder: string, archive?: string, depth = 0, read = { count: 0 }): Chart {
  const chartFile = inside(folder, CHART_FILE);
  if (depth > DEEPEST_SUBCHART || ++read.count > MOST_SUBCHARTS)
    throw new Unreadable(archive ?? chartFile, 1, "the chart's dependencies form a cycle, or are too many");
  const everything = tree.under(folder).map((path) => relativeTo(folder, path));
  tree.preload(
    everything
      .filter((path) => /^(templates\/|[^/]*\.yaml$|\.helmignore$)/.test(path))
      .map((path) => inside(folder, path)),
  );
  const metadata = readSettings(tree, chartFile, { asTyped: true }) as Document;
  const ignored = ignore().add(readIfAble(tree, inside(folder, ".helmignore")) ?? "");
  const kept = everything.filter((path) => ignore.isPathValid(path) && !ignored.ignores(path));
  const dependencies = [metadata, readSettings(tree, inside(folder, "requirements.yaml"))].flatMap((document) =>
    listAt(document?.value, "dependencies"),
  );

  const open = (at: Tree, path: string, within = archive): Chart => readChart(at, path, within, depth + 1, read);
  const linked = dependencies.flatMap((dependency) => {
    const path = /^file:\/\/(.*)/.exec(textAt(dependency, "repository") ?? "")?.[1];
    const target = path === undefined ? undefined : resolveIn(folder, path);
    return target !== undefined && tree.id(inside(target, CHART_FILE)) ? [target] : [];
  });
  const nested = kept
    .filter((path) => nameOf(path) === CHART_FILE && folderOf(folderOf(path)) === "charts")
    .map((path) => inside(folder, folderOf(path)));
  const packaged = kept
    .filter((path) => folderOf(path) === "charts" && path.endsWith(".tgz"))
    .map((path) => inside(folder, path));
  // A source folder wins over an archive that was packaged from it.
  const available = new Map(
    [
      ...packaged.map((file) => open(unpacked(tree, file), "", archive ?? file)),
      ...unique([...nested, ...linked]).map((path) => open(tree, path)),
    ].map((chart) => [chart.name, chart]),
  );
  const subcharts = [...available.values()].flatMap((chart) => {
    const uses = dependencies.filter((dependency) => get(dependency, "name") === chart.name);
    return (uses.length > 0 ? uses : [undefined]).map((dependency) => ({
      chart: { ...chart, name: textAt(dependency, "alias") ?? chart.name },
      dependency,
    }));
  });
  return {
    tree,
    folder,
    archive,
    name: textAt(metadata.value, "name") ?? nameOf(folder),
    metadata,
    values: readSettings(tree, inside(folder, "values.yaml"))?.value ?? {},
    files: kept.filter((path) => !path.startsWith("charts/")),
    subcharts,
    missing: dependencies
      .flatMap((dependency) => textAt(dependency, "name") ?? [])
      .filter((name) => !available.has(name)),
  };
}
