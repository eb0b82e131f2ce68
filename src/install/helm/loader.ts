import { perObject, remember } from "../../data/cache.ts";
import { missingFrom, unique, uniqueBy } from "../../data/collections.ts";
import { orUnreadable, Refused, Unreadable } from "../../data/errors.ts";
import { textAt } from "../../data/json.ts";
import { listed } from "../../data/words.ts";
import { CRD_KIND, declaresCrd } from "../../kubernetes/crd.ts";
import { MODELLED_KUBERNETES } from "../../kubernetes/releases.ts";
import type { Change } from "../../model/change.ts";
import type { Supplies } from "../../model/supplies.ts";
import { folderOf, inside, isDataFile, isUnder, nameOf, relativeTo } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { type Fault, readDocuments } from "../../yaml/document.ts";
import { isBuiltInChart } from "../built-in.ts";
import type { Excuses, Gap } from "../gap.ts";
import type { Absent } from "../installation.ts";
import { byKind, type Installation, type Loader } from "../installation.ts";
import { type Manifest, manifestsOf, objectKey } from "../manifest.ts";
import { type Chart, chartsIn, readChart, takesFolder, withoutSubcharts } from "./chart.ts";
import { staysAfterInstall } from "./hooks.ts";
import { instancesIn } from "./instances.ts";
import { chartFileIn, chartFolderOf, chartPackage, isChartFile } from "./layout.ts";
import { optionalCrds } from "./optional-crds.ts";
import type { Output } from "./output.ts";
import { gapsIn, inRepository, objectsIn, type Rendering, type RenderOptions, render } from "./render.ts";
import type { PassOver } from "./settings.ts";
import { atStandIn, placeInChart } from "./stand-ins.ts";
import { schemaGapsOf } from "./values-schema.ts";

/** The charts that take one of the given folders as a dependency, by its path or by its name and version. */
function dependentCharts(tree: Tree, folders: readonly string[], change: Change): string[] {
  const lists = tree
    .paths()
    .filter((path) => (isChartFile(path) || nameOf(path) === "requirements.yaml") && change.ships(path));
  const found = new Set(folders);
  for (const folder of found) {
    const { name } = chartPackage(tree, folder);
    const takesIt = (file: string): boolean =>
      readDocuments(tree, file, { asTyped: true }).documents.some((document) =>
        takesFolder(tree, document, folder, change.supplies),
      );
    const mentioning = tree.search(
      lists,
      (text) => text.includes("dependencies") && (text.includes(name) || text.includes(nameOf(folder))),
    );
    for (const file of mentioning.filter(takesIt)) found.add(folderOf(file));
  }
  return missingFrom(folders, found).flatMap((folder) => chartFileIn(tree, folder) ?? []);
}

/** `helm install` stops at a file of `crds/` that isn't YAML. */
function gapInCrds({ error, text, isPastLimit }: Fault): Gap {
  const { file, line, message } = error;
  const hint = text?.includes("{{") ? "the files of crds/ aren't templates" : undefined;
  const isRefused = text !== undefined && !isPastLimit;
  return { error: isRefused ? new Refused(file, line, message, hint) : error, hides: file, kinds: [CRD_KIND] };
}

/** The files of `crds/`, which aren't templates. */
const installedOnce = perObject((chart: Chart): Output => {
  const files = chart.files
    .filter((path) => path.startsWith("crds/") && isDataFile(path))
    .map((path) => inside(chart.folder, path));
  chart.tree.preload(files);
  const parsed = files.map((file) => readDocuments(chart.tree, file));
  return inRepository(chart, {
    objects: manifestsOf(
      parsed.flatMap(({ documents }) => documents),
      { role: "installed-once" },
    ),
    gaps: parsed.flatMap(({ faults }) => faults).map(gapInCrds),
  });
});

function contentsOf(rendering: Rendering): Pick<Installation, "objects" | "allOf" | "gaps"> {
  const inCrds = unique(instancesIn(rendering.root).map(({ chart }) => chart)).map(installedOnce);
  const objects = [...objectsIn(rendering), ...inCrds.flatMap((output) => output.objects)];
  return { objects, allOf: byKind(objects), gaps: [...gapsIn(rendering), ...inCrds.flatMap(({ gaps }) => gaps)] };
}

function withOptionalCrds(rendering: Rendering): Pick<Installation, "objects" | "allOf" | "gaps"> {
  const contents = contentsOf(rendering);
  const inTemplates = optionalCrds(rendering);
  const switchedOff = missingFrom(
    instancesIn(rendering.root).map(({ chart }) => chart),
    chartsIn(rendering.chart),
  );
  const inCrds = switchedOff
    .flatMap((chart) => installedOnce(chart).objects)
    .map((crd): Manifest => ({ ...crd, role: "optional" }));
  return {
    ...contents,
    objects: [...contents.objects, ...inTemplates.objects, ...inCrds],
    gaps: [...contents.gaps, ...inTemplates.gaps],
  };
}

/** What a chart's own files leave unread, whatever the values. */
function gapsInFiles(chart: Chart): Gap[] {
  return chartsIn(chart).flatMap((part) => {
    const unread = part.unreadable.map((error): Gap => ({ error, hides: error.file, kinds: "any" }));
    return inRepository(part, { objects: [], gaps: [...unread, ...schemaGapsOf(part)] }).gaps;
  });
}

function absentFrom(chart: Chart): Absent[] {
  return chartsIn(chart).flatMap(({ dependencies, archive }) =>
    dependencies.flatMap(({ name, wanted }): Absent[] =>
      wanted
        ? [{ kind: "chart", name, version: wanted.text, place: archive ? placeInChart(archive) : wanted.place }]
        : [],
    ),
  );
}

function missingWords(chart: string, missing: readonly string[], { fetches }: Supplies): string {
  const [fate, them] =
    missing.length > 1
      ? ["aren't in the repository and weren't", "them"]
      : ["isn't in the repository and wasn't", "it"];
  return `The chart ${chart} depends on ${listed(missing, 20)}, which ${fate} checked.${fetches ? "" : ` --charts or --fetch supplies ${them}.`}`;
}

/** What a chart is loaded with, beyond its own files. */
export interface ChartSetting {
  readonly minor: number;
  readonly supplies: Supplies;
  /** The tree whose folders may hold its dependencies, where that isn't its own. */
  readonly home?: Tree;
  readonly alsoServes?: readonly Manifest[];
}

export function loadChart(
  tree: Tree,
  file: string,
  setting: ChartSetting,
  given?: Excuses,
  lacked: readonly string[] = [],
): Installation {
  const folder = folderOf(file);
  const owner = chartPackage(tree, folder);
  const excused = new Map<string, Unreadable>();
  // Where a build writes the values, any that a template reads may be there.
  const excuses = given && (tree.id(inside(folder, "values.yaml")) ? given : () => true);
  const passOver: PassOver = (key, fault) => {
    if (!given?.(key)) throw fault;
    excused.set(key, fault);
  };
  const { minor, supplies, home, alsoServes } = setting;
  const whole = orUnreadable(() => readChart(tree, folder, passOver, supplies, home));
  const chart = whole instanceof Unreadable ? whole : withoutSubcharts(whole, lacked);
  const folders =
    whole instanceof Unreadable ? [folder] : chartsIn(whole).flatMap((part) => (part.archive ? [] : [part.folder]));
  const isPart = (path: string): boolean =>
    /^(templates\/|crds\/|charts\/[^/]*\.tgz$|values[^/]*$|(Chart|requirements)[^/]*$|\.helmignore$)/.test(path);
  const outline = {
    kind: "chart",
    name: owner.name,
    file,
    upgradedBy: "helm",
    owner,
    isIllustration: false,
    isRenderedByOperator: isBuiltInChart(tree, file),
    reads: (path: string) => folders.some((part) => isUnder(part, path) && isPart(relativeTo(part, path))),
    settings: [],
    excused,
    despite: (some: Excuses) => loadChart(tree, file, setting, some, lacked),
    lacking: (names: readonly string[]) => loadChart(tree, file, setting, given, names),
    besides: (objects: readonly Manifest[]) =>
      loadChart(tree, file, { ...setting, alsoServes: objects }, given, lacked),
  } as const;
  if (chart instanceof Unreadable) {
    const holdsCrd = tree.search(tree.under(folder).filter(isDataFile), declaresCrd).length > 0;
    return {
      ...outline,
      objects: [],
      allOf: () => [],
      notices: [],
      gaps: [{ error: atStandIn(chart), hides: undefined, kinds: holdsCrd ? [CRD_KIND] : "any" }],
    };
  }
  const cluster = { minor, installed: undefined, ...(alsoServes && { alsoServes }) };
  const rendering = render(chart, { cluster, values: {}, excuses });
  for (const template of rendering.templates.values())
    for (const [key, fault] of template.excused) excused.set(key, fault);
  const missing = unique(instancesIn(rendering.root).flatMap((instance) => instance.missing));
  const { objects, gaps: ofTemplates } = withOptionalCrds(rendering);
  const gaps = [...ofTemplates, ...gapsInFiles(chart)];
  const traits = {
    ...outline,
    notices: [
      ...(missing.length > 0 ? [missingWords(owner.name, missing, supplies)] : []),
      ...(outline.isRenderedByOperator
        ? [
            `The chart ${owner.name} is taken as built into the operator, by where it lies. Its values and its version weren't checked.`,
          ]
        : []),
    ],
    isPartial: missing.length > 0,
    absent: absentFrom(chart),
    kubeVersion: {
      text: textAt(chart.metadata.value, "kubeVersion") ?? "",
      place: chart.metadata.place("kubeVersion"),
    },
  };
  return { ...renderedAs(traits, rendering, objects), objects, gaps };
}

type ChartTraits = Omit<Installation, "objects" | "allOf" | "gaps">;

/** `shipped` are the objects that other renderings have. Their CRDs are shipped whether or not this one has them. */
function renderedAs(traits: ChartTraits, rendering: Rendering, shipped: readonly Manifest[]): Installation {
  const { chart, options } = rendering;
  const contents = contentsOf(rendering);
  const own = new Set(contents.allOf(CRD_KIND).map(objectKey));
  const optional = shipped.filter(
    (crd) => crd.kind === CRD_KIND && (crd.role === "optional" || !own.has(objectKey(crd))),
  );
  const rerendered = (changes: Partial<RenderOptions>, others: readonly Manifest[] = []): Installation =>
    renderedAs(traits, render(chart, { ...options, ...changes }, rendering), others);
  return {
    ...traits,
    ...contents,
    objects: [
      ...contents.objects,
      ...optional.map((crd): Manifest => (crd.role === "optional" ? crd : { ...crd, role: "optional" })),
    ],
    rendering,
    with: rerendered,
    over(before) {
      const installed = before.objects.filter((object) => staysAfterInstall(object) && !object.condition);
      const cluster = { ...options.cluster, installed };
      const upgraded = rerendered({ cluster }, shipped);
      return {
        ...upgraded,
        gaps: uniqueBy([...this.gaps, ...upgraded.gaps], ({ error, hides }) => `${hides} ${error.message}`),
        fresh: this,
      };
    },
  };
}

const loaded = perObject((_supplies: Supplies) => perObject((_tree: Tree) => new Map<string, Installation>()));

export const chartLoader: Loader = {
  homesOf(tree, files, change) {
    const folders = unique(files.flatMap((file) => chartFolderOf(tree, file) ?? []));
    const own = folders.flatMap((folder) => chartFileIn(tree, folder) ?? []).filter(change.ships);
    return [...own, ...dependentCharts(tree, folders, change)];
  },

  load(tree, file, { clusters, supplies }) {
    const minor = clusters.head?.max ?? MODELLED_KUBERNETES;
    return tree.id(file)
      ? remember(loaded(supplies)(tree), `${file} ${minor}`, () => loadChart(tree, file, { minor, supplies }))
      : undefined;
  },
};
