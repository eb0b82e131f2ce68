// Reads a chart and its subcharts as Helm loads them.

import { perObject } from "../../data/cache.ts";
import { keyed, missingFrom, unique } from "../../data/collections.ts";
import { isFilledInLater } from "../../data/conventions.ts";
import { OverLimit, orUnreadable, Refused, Unreadable } from "../../data/errors.ts";
import { textAt } from "../../data/json.ts";
import { compareVersions } from "../../data/version.ts";
import type { ChartRequest, Supplies } from "../../model/supplies.ts";
import { NO_SUPPLIES } from "../../model/supplies.ts";
import { folderOf, inside, isUnder, nameOf, relativeTo, resolveIn } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { mounted } from "../../tree/tree.ts";
import type { Stated } from "../../yaml/document.ts";
import { type Document, itemsIn, readDocuments } from "../../yaml/document.ts";
import { hasMark } from "../unknown.ts";
import { unpackedChart } from "./archive.ts";
import { satisfiesConstraint } from "./constraints.ts";
import { helmIgnore } from "./globs.ts";
import { CHART_FILE, chartFileIn, chartPackage } from "./layout.ts";
import { asMetadata, metadataRefusals, subchartValueRefusals } from "./metadata.ts";
import type { PassOver } from "./settings.ts";
import { emptySettings, settingsOf } from "./settings.ts";
import { mountPointFor } from "./stand-ins.ts";

/** An entry under `dependencies`, with the chart that it names unless that isn't in the repository. */
export interface Dependency {
  /** Its alias, if it has one. */
  readonly name: string;
  readonly chart: Chart | undefined;
  /** Undefined for a chart in `charts/` that no entry names. */
  readonly entry: Document | undefined;
  /** The version that the lock file or else the entry asks for, where no chart at hand has it. */
  readonly wanted?: Stated | undefined;
  /** For a chart that isn't under `charts/`: where it was found, in words. */
  readonly origin?: string;
}

export interface Chart {
  /** The repository, or the content of a packaged subchart. That lies under the archive's path, so no two files share one. */
  readonly tree: Tree;
  readonly folder: string;
  /** The packaged chart that holds it, if one does, or the path under which it was supplied. */
  readonly archive: string | undefined;
  readonly name: string;
  readonly metadata: Document;
  readonly values: Document;
  /** Its own files, from its folder. */
  readonly files: readonly string[];
  readonly dependencies: readonly Dependency[];
  /** Links and packaged subcharts in it that can't be read. */
  readonly unreadable: readonly Unreadable[];
}

const DEEPEST_SUBCHART = 6;
const MOST_SUBCHARTS = 300;

/** Helm takes a range that it can't parse, or none, to hold no version. */
function holds(entry: Document, version = ""): boolean {
  const range = textAt(entry.value, "version") ?? "";
  try {
    return satisfiesConstraint(range, version);
  } catch {
    return isFilledInLater(range + version) || hasMark(range + version);
  }
}

/** `lock` is Chart.lock. `linked` are the charts that a build copies in, whatever their versions say before it. */
function dependenciesOf(
  entries: readonly Document[],
  lock: Document | undefined,
  linked: readonly Chart[],
  vendored: readonly Chart[],
): Dependency[] {
  const named = entries.flatMap((entry): Dependency[] => {
    const [name = "", alias] = [textAt(entry.value, "name"), textAt(entry.value, "alias") || undefined];
    const namesakes = vendored.filter((chart) => chart.name === name);
    const fitting =
      linked.find((chart) => chart.name === name) ??
      namesakes.findLast((chart) => holds(entry, textAt(chart.metadata.value, "version")));
    if (fitting) return [{ name: alias ?? name, chart: fitting, entry }];
    // Helm installs a subchart that is out of range under its own name, and without what the entry says of its alias.
    if (alias !== undefined && namesakes.length > 0) return [];
    const locked =
      lock &&
      itemsIn(lock, "dependencies").find(({ value }) => textAt(value, "name") === name && textAt(value, "version"));
    const source = locked && holds(entry, textAt(locked.value, "version")) ? locked : entry;
    const wanted = { text: textAt(source.value, "version") ?? "", place: source.place("version") };
    return [{ name: alias ?? name, chart: namesakes.at(-1), entry, wanted }];
  });
  const taken = new Set(named.map(({ chart }) => chart?.name));
  const unnamed = keyed(vendored.filter(({ name }) => !taken.has(name))).values();
  return [...[...unnamed].map((chart) => ({ name: chart.name, chart, entry: undefined })), ...named];
}

/** What all the charts of one installation share while they are read. */
interface ChartReader {
  readonly passOver: PassOver;
  readonly supplies: Supplies;
  /** The tree that is being checked. */
  readonly own: Tree;
  count: number;
}

const instancesOf: (chart: Chart) => number = perObject(({ dependencies }: Chart) =>
  dependencies.reduce((sum, { chart }) => sum + (chart ? 1 + instancesOf(chart) : 0), 0),
);

function tooMany(file: string): never {
  throw new OverLimit(
    file,
    1,
    `the chart's dependencies form a cycle, or are past the limit of ${MOST_SUBCHARTS} subcharts, ${DEEPEST_SUBCHART} deep`,
  );
}

function requestFor({ entry, wanted }: Dependency): ChartRequest {
  const [name = "", range = "", repository = ""] = ["name", "version", "repository"].map((key) =>
    textAt(entry?.value, key),
  );
  const exact = /^=?\s*(v?\d+\.\d+\.\d+(?:[-+]\S+)?)$/.exec(wanted?.text.trim() ?? "")?.[1];
  return { name, range, exact, repository, place: (entry as Document).place("version") };
}

/** Gives the dependencies that `charts/` lacks from elsewhere. `home` is the whole tree that the chart came from. */
function withSupplied(
  dependencies: Dependency[],
  home: Tree | undefined,
  depth: number,
  reading: ChartReader,
): Dependency[] {
  const absent = dependencies.filter(({ chart }) => !chart);
  const requests = absent.map(requestFor);
  const found = reading.supplies.charts(requests, home);
  return dependencies.map((dependency) => {
    const index = absent.indexOf(dependency);
    const [request, supplied] = [requests[index], found[index]];
    if (!request || !supplied) return dependency;
    const { tree, folder, version, origin } = supplied;
    const mount = tree === reading.own ? undefined : mountPointFor(request.place, dependency.name);
    const chart = readPart(
      mount ? mounted(tree, folder, mount) : tree,
      mount ?? folder,
      mount,
      depth + 1,
      reading,
      tree,
    );
    const isAsWanted = request.exact === undefined || compareVersions(request.exact, version) === 0;
    return { ...dependency, chart, origin, wanted: isAsWanted ? undefined : dependency.wanted };
  });
}

function readPart(
  tree: Tree,
  folder: string,
  archive: string | undefined,
  depth: number,
  reading: ChartReader,
  home = archive ? undefined : tree,
): Chart {
  const chartFile = chartFileIn(tree, folder) ?? inside(folder, CHART_FILE);
  if (depth > DEEPEST_SUBCHART || reading.count++ > MOST_SUBCHARTS) tooMany(archive ?? chartFile);
  const everything = tree.under(folder).map((path) => relativeTo(folder, path));
  tree.preload(
    everything
      .filter((path) => /^(templates\/|[^/]*\.(yaml|lock)$|\.helmignore$)/.test(path))
      .map((path) => inside(folder, path)),
  );
  const metadata = asMetadata(settingsOf(tree, chartFile, reading.passOver, true));
  for (const fault of metadataRefusals(tree, metadata, depth > 0))
    reading.passOver(`${metadata.file} ${fault.message}`, fault);
  const ignoreFile = inside(folder, ".helmignore");
  // Helm reads the file only at the top of what it packages.
  const isPackagedAlone =
    home !== undefined &&
    (depth === 0 || nameOf(folderOf(folder)) !== "charts" || !chartFileIn(tree, folderOf(folderOf(folder))));
  const isIgnored = helmIgnore(ignoreFile, (isPackagedAlone ? tree.read(ignoreFile) : undefined) ?? "");
  const files = everything.filter((path) => !isIgnored(path));
  if (isIgnored(CHART_FILE)) reading.passOver(ignoreFile, new Refused(ignoreFile, 1, `it leaves out ${CHART_FILE}`));
  const loaded = (name: string, asTyped = false): Document =>
    files.includes(name)
      ? settingsOf(tree, inside(folder, name), reading.passOver, asTyped)
      : emptySettings(inside(folder, name));
  const entries = [metadata, loaded("requirements.yaml", true)].flatMap((document) =>
    itemsIn(document, "dependencies"),
  );
  const [lock] = ["Chart.lock", "requirements.lock"].flatMap(
    (name) => readDocuments(tree, inside(folder, name), { asTyped: true }).documents,
  );

  const open = (at: Tree, path: string, within = archive): Chart =>
    readPart(at, path, archive ?? within, depth + 1, reading);
  const isLoaded = (path: string): boolean => folderOf(path) === "charts" && !/^[._]/.test(nameOf(path));
  const linked = entries.flatMap(({ value }) => {
    const path = /^file:\/\/(.*)/.exec(textAt(value, "repository") ?? "")?.[1];
    const target = path === undefined ? undefined : resolveIn(folder, path);
    return target !== undefined && chartFileIn(tree, target) ? [target] : [];
  });
  const nested = files
    .filter((path) => nameOf(path) === CHART_FILE && isLoaded(folderOf(path)))
    .map((path) => inside(folder, folderOf(path)));
  const archives = files
    .filter((path) => isLoaded(path) && path.endsWith(".tgz"))
    .map((path) => inside(folder, path))
    .map((file) => ({ file, content: orUnreadable(() => unpackedChart(tree, file, file)) }));
  // A source folder comes last, to win over an archive that was packaged from it.
  const vendored = [
    ...archives.flatMap(({ file, content }) => (content instanceof Unreadable ? [] : [open(content, file, file)])),
    ...nested.map((path) => open(tree, path)),
  ];
  const copied = missingFrom(nested, linked).map((path) => open(tree, path));
  // Helm follows every link, even one that it then ignores.
  const brokenLinks = [...tree.brokenLinks()].filter(([path]) => isUnder(folder, path));
  const chart = {
    tree,
    folder,
    archive,
    name: textAt(metadata.value, "name") ?? nameOf(folder),
    metadata,
    values: loaded("values.yaml"),
    files: files.filter((path) => !path.startsWith("charts/") || path.endsWith(".prov")),
    dependencies: withSupplied(dependenciesOf(entries, lock, copied, vendored), home, depth, reading),
    unreadable: [
      ...archives.map(({ content }) => content).filter((content) => content instanceof Unreadable),
      ...brokenLinks.map(([path, { reason }]) => new Unreadable(path, 1, reason)),
    ],
  };
  const named = chart.dependencies.flatMap(({ name, chart: own }) => (own?.name === name ? [name] : []));
  for (const fault of subchartValueRefusals(chart.values, named)) reading.passOver(fault.message, fault);
  // Each alias installs a subchart once more.
  return instancesOf(chart) > MOST_SUBCHARTS ? tooMany(archive ?? chartFile) : chart;
}

const refuse: PassOver = (_key, fault) => {
  throw fault;
};

/** Throws `Unreadable`; a `Refused` where Helm refuses the chart too. */
export function readChart(tree: Tree, folder: string, passOver = refuse, supplies = NO_SUPPLIES, home = tree): Chart {
  return readPart(tree, folder, undefined, 0, { passOver, supplies, own: tree, count: 0 }, home);
}

/** The chart as it would be read if the dependencies of these names weren't in the repository. */
export function withoutSubcharts(chart: Chart, names: readonly string[]): Chart {
  const dependencies = chart.dependencies.map((dependency): Dependency => {
    const { name, entry, chart: own } = dependency;
    if (!own || !entry || !names.includes(name)) return dependency;
    const wanted = dependency.wanted ?? {
      text: textAt(own.metadata.value, "version") ?? "",
      place: entry.place("version"),
    };
    return { name, entry, chart: undefined, wanted };
  });
  return { ...chart, dependencies };
}

/** The chart and every subchart below it. */
export function chartsIn(chart: Chart): Chart[] {
  return unique([
    chart,
    ...chart.dependencies.flatMap((dependency) => (dependency.chart ? chartsIn(dependency.chart) : [])),
  ]);
}

/** Whether a list of dependencies takes a folder of its own tree. It asks for no download. */
export function takesFolder(tree: Tree, list: Document, folder: string, supplies: Supplies): boolean {
  const own = folderOf(list.file);
  const [lock] = ["Chart.lock", "requirements.lock"].flatMap(
    (name) => readDocuments(tree, inside(own, name), { asTyped: true }).documents,
  );
  return dependenciesOf(itemsIn(list, "dependencies"), lock, [], []).some((dependency) => {
    const request = requestFor(dependency);
    if (request.repository.startsWith("file://"))
      return resolveIn(own, request.repository.slice("file://".length)) === folder;
    const isVendored = tree
      .under(inside(own, "charts"))
      .some((path) => relativeTo(inside(own, "charts"), path).startsWith(request.name));
    const [found] =
      isVendored || request.name !== chartPackage(tree, folder).name
        ? []
        : supplies.charts([{ ...request, repository: "" }], tree);
    return found?.tree === tree && found.folder === folder;
  });
}
