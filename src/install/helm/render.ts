// Renders a chart as Helm would for a cluster. A variant reruns only the templates that its differences reach.

import { once, perChange, perObject, perRun, perTreePath, remember } from "../../data/cache.ts";
import { compareText, missingFrom, unique } from "../../data/collections.ts";
import { OverLimit, orUnreadable, Refused, Unreadable } from "../../data/errors.ts";
import {
  differences,
  get,
  type JsonObject,
  leavesOf,
  mergePatch,
  objectAt,
  textAt,
  withValueAt,
} from "../../data/json.ts";
import { declaresCrd } from "../../kubernetes/crd.ts";
import { CLUSTER_SCOPED, kindsNamedIn } from "../../kubernetes/kinds.ts";
import { inside, relativeTo } from "../../tree/paths.ts";
import { readIfAble, type Tree } from "../../tree/tree.ts";
import type { Excuses, Gap } from "../gap.ts";
import type { Manifest } from "../manifest.ts";
import { asStored } from "../stored.ts";
import { hasMark, markOf, newSeed } from "../unknown.ts";
import type { Chart } from "./chart.ts";
import type { HelmRelease } from "./context.ts";
import {
  APIS_INPUT,
  CLUSTER_INPUT,
  type Cluster,
  contextsOf,
  enterTemplate,
  IS_INSTALL_INPUTS,
  RELEASE_INPUTS,
  TEMPLATE_NAME_INPUT,
  USUAL_RELEASE,
  VALUES,
} from "./context.ts";
import { givenInputsOf, servedBy } from "./given-inputs.ts";
import { type Instance, instanceOf, instancesIn } from "./instances.ts";
import { isHelper } from "./layout.ts";
import { type Output, parseOutput } from "./output.ts";
import { NOT_UTF8 } from "./settings.ts";
import { placeInChart } from "./stand-ins.ts";
import type { StepBudget } from "./template/budget.ts";
import { CHARACTERS_A_STEP } from "./template/budget.ts";
import type { Evaluation } from "./template/evaluate.ts";
import { type Environment, evaluate, type Stop } from "./template/evaluate.ts";
import type { HelperRun } from "./template/memory.ts";
import { givenInput, RunMemory } from "./template/memory.ts";
import { parseTemplate, type Template } from "./template/parse.ts";
import { type InputPath, inputPath, inputsAbove, type Recorder, Trace } from "./template/trace.ts";
import { Dict, fromJson, type Value } from "./template/values.ts";

export interface RenderOptions {
  readonly cluster: Cluster;
  /** Default: `USUAL_RELEASE`. */
  readonly release?: HelmRelease | undefined;
  readonly excuses?: Excuses | undefined;
  /** A user's values. */
  readonly values: JsonObject;
  /** In place of the chart's own. */
  readonly defaults?: JsonObject | undefined;
  /** The one template that is wanted, by its name. */
  readonly only?: string | undefined;
}

export interface RenderedTemplate extends Output {
  readonly template: Template;
  readonly trace: Trace;
  readonly text: string;
  readonly stops: readonly Stop[];
  readonly excused: ReadonlyMap<string, Unreadable>;
  /** It didn't run to its end. Unlike `gaps`, this is known without parsing the text. */
  readonly isCutShort: boolean;
  /** The objects that it looked up and that weren't there. */
  readonly misses: readonly string[];
}

export interface Rendering {
  readonly chart: Chart;
  readonly options: RenderOptions;
  readonly root: Instance;
  /** By the name that Helm gives each. */
  readonly templates: ReadonlyMap<string, RenderedTemplate>;
  /** Files that don't parse. */
  readonly gaps: readonly Gap[];
  /** Lookups of what the chart doesn't install itself, which a real cluster may answer. */
  readonly foreign: ReadonlySet<string>;
  /** How many steps it took, beyond those of the rendering that it is a variant of. */
  readonly steps: number;
}

export interface TemplateFile {
  readonly name: string;
  readonly instance: Instance;
  readonly template: Template;
}

export interface TemplateSet {
  readonly files: readonly TemplateFile[];
  readonly definitions: ReadonlyMap<string, Template>;
  readonly gaps: readonly Gap[];
}

const parsedTemplates = perRun(() => new Map<string, ReturnType<typeof parseTemplate> | Unreadable>());
/** A stray byte does no harm in a template's own comment, or in the notes. */
const printsOnlyUtf8 = (file: string, source: string): boolean =>
  file.endsWith("NOTES.txt") ||
  (source.includes("\ufffd") && !source.replace(/\{\{-? *\/\*.*?\*\//gs, "").includes("\ufffd"));

const parsedFile = perTreePath((tree: Tree, file: string) =>
  orUnreadable(() => {
    const source = tree.read(file) ?? "";
    if (!tree.isUtf8(file) && !printsOnlyUtf8(file, source)) throw new Refused(file, 1, NOT_UTF8);
    const parsed = remember(parsedTemplates(), `${file}\0${source}`, () =>
      orUnreadable(() => parseTemplate(file, source)),
    );
    if (parsed instanceof Unreadable) throw parsed;
    return parsed;
  }),
);

// What setting a template up and parsing its output cost, next to evaluating it.
const STEPS_TO_START = 200;
const STEPS_TO_RECALL = 50;

const isBlank = ({ nodes }: Template): boolean => nodes.every((node) => node.is === "text" && node.text.trim() === "");

export const kindsIn = (source: string): Gap["kinds"] => (declaresCrd(source) ? kindsNamedIn(source) : "any");

/** In Helm's order: the deepest file first, so that a parent's definitions replace its subcharts'. */
export function programOf(root: Instance): TemplateSet {
  const paths = instancesIn(root).flatMap((instance) => {
    const isLibrary = get(instance.chart.metadata.value, "type") === "library";
    const own = instance.chart.files.filter((path) => path.startsWith("templates/") && (!isLibrary || isHelper(path)));
    return own.map((path) => ({
      instance,
      path,
      name: `${instance.path}/${path}`,
      depth: `${instance.path}/${path}`.split("/").length,
    }));
  });
  const [files, definitions, gaps]: [TemplateFile[], Map<string, Template>, Gap[]] = [[], new Map(), []];
  for (const { instance, path, name } of paths.sort((a, b) => b.depth - a.depth || compareText(b.name, a.name))) {
    const { tree, folder } = instance.chart;
    const file = inside(folder, path);
    const parsed = parsedFile(tree, file);
    if (parsed instanceof Unreadable) {
      const gap = { error: parsed, hides: file, kinds: kindsIn(readIfAble(tree, file) ?? "") };
      gaps.push(...inRepository(instance.chart, { objects: [], gaps: [gap] }).gaps);
      continue;
    }
    for (const [defined, definition] of parsed.definitions)
      if (!isBlank(definition) || !definitions.has(defined)) definitions.set(defined, definition);
    definitions.set(name, parsed.template);
    if (!isHelper(path)) files.push({ name, instance, template: parsed.template });
  }
  return { files, definitions, gaps };
}

const lookupKey = ({ kind, namespace, name }: Pick<Manifest, "kind" | "namespace" | "name">): string =>
  `${kind} ${namespace ?? ""} ${name}`;

/** Marks for the fields that are only empty because what fills them is unknown. */
function unknownFieldsOf(object: Manifest): JsonObject {
  return leavesOf(object.value).reduce((marks, path) => {
    const unknown = get(object.value, ...path) === null ? object.unknownAt(...path) : undefined;
    const mark = unknown && markOf(`${lookupKey(object)} ${path}`, { ...unknown, truth: "likely", isGuard: false });
    return mark ? objectAt(withValueAt(marks, path, mark)) : marks;
  }, {});
}

/** An object as `lookup` gives it. */
function lookedUp(object: Manifest, release: HelmRelease): Value {
  const stored = mergePatch(object.kind === "Secret" ? asStored(object) : object.value, unknownFieldsOf(object));
  const owned = {
    labels: { "app.kubernetes.io/managed-by": "Helm" },
    annotations: { "meta.helm.sh/release-name": release.name, "meta.helm.sh/release-namespace": release.namespace },
  };
  return fromJson(
    mergePatch(stored, { metadata: { namespace: object.namespace ?? null, ...(object.role === "managed" && owned) } }),
  );
}

/** The output of a packaged or supplied chart, placed on what stands for it. */
export function inRepository({ archive }: Chart, { objects, gaps }: Output): Output {
  if (!archive) return { objects, gaps };
  const place = placeInChart(archive);
  const { file, line } = place();
  const moved = ({ error }: Gap): Unreadable => {
    const inner = file === archive ? relativeTo(archive, error.file) : error.file.replace(/^.*#L\d+\/(.*?)\.tgz/, "$1");
    return new (error.constructor as typeof Unreadable)(file, line, `in ${inner}, ${error.message}`, error.hint);
  };
  return {
    objects: objects.map((object) => ({ ...object, file, place: () => place })),
    gaps: gaps.map((gap) => ({ ...gap, error: moved(gap), hides: file })),
  };
}

/** Variants of one rendering draw the same random values, so that only what they change differs. */
const seedOf = perObject((_chart: Chart) => newSeed());

const MOST_RUNS_OF_A_HELPER = 8;
const MOST_RUNS_OF_A_TEMPLATE = 32;

/** Each change starts afresh, so that what its budgets reach doesn't depend on the changes before it. */
const memories = perChange(() =>
  perObject((_program: TemplateSet) => {
    const byMinor = new Map<number, { helpers: RunMemory<HelperRun>; templates: RunMemory<RenderedTemplate> }>();
    return (minor: number) =>
      remember(byMinor, minor, () => ({
        helpers: new RunMemory<HelperRun>(MOST_RUNS_OF_A_HELPER),
        templates: new RunMemory<RenderedTemplate>(MOST_RUNS_OF_A_TEMPLATE),
      }));
  }),
);

type TemplateRun = Pick<RenderedTemplate, "template" | "trace" | "misses"> & { name: string; chart: Chart };

/** Its text is parsed when the objects are asked for. It is made apart from the run, so as to keep no context alive. */
function resultOf(
  { name, chart, template, trace, misses }: TemplateRun,
  { pieces, stops, excused, error }: Evaluation,
  former: RenderedTemplate | undefined,
): RenderedTemplate {
  const text = pieces.map((piece) => piece.text).join("");
  const output = once((): Output => {
    if (former?.text === text && !error && former.gaps.length === 0) return former;
    if (error)
      return inRepository(chart, {
        objects: [],
        gaps: [{ error, hides: template.file, kinds: kindsIn(template.source) }],
      });
    return name.endsWith("NOTES.txt")
      ? { objects: [], gaps: [] }
      : inRepository(chart, parseOutput(template, pieces, trace));
  });
  return {
    ...{ template, trace, text, stops, excused, misses, isCutShort: error !== undefined },
    get objects() {
      return output().objects;
    },
    get gaps() {
      return output().gaps;
    },
  };
}

/** Runs template files one after another, on one set of values that they may change. */
export function templateRunner(
  root: Instance,
  program: TemplateSet,
  { cluster, release = USUAL_RELEASE, excuses, values, defaults }: RenderOptions,
  foreign: ReadonlySet<string>,
  budget: StepBudget,
) {
  const recorder: Recorder = { trace: new Trace() };
  const contexts = once(() => contextsOf(root, cluster, release, recorder));
  const installed = once(() => new Map((cluster.installed ?? []).map((object) => [lookupKey(object), object])));
  const lacksCharts =
    program.gaps.length > 0 ||
    instancesIn(root).some(({ missing, chart }) => missing.length + chart.unreadable.length > 0);

  const inputs = once(() => givenInputsOf(values, cluster, release, foreign));
  // Other defaults aren't among the inputs.
  const memory = defaults ? undefined : memories()(program)(cluster.minor);

  const runAnew = (
    { name, instance, template }: TemplateFile,
    forces?: Environment["forces"],
    former?: RenderedTemplate,
  ): RenderedTemplate => {
    const trace = new Trace();
    recorder.trace = trace;
    const misses: string[] = [];
    const lookup: Environment["lookup"] = ([, kind = "", namespace, sought = ""], { file, line }) => {
      const key = lookupKey({ kind, namespace: CLUSTER_SCOPED.has(kind) ? "" : namespace, name: sought });
      trace.reads.add(CLUSTER_INPUT);
      const found = installed().get(key);
      if (found) return lookedUp(found, release);
      misses.push(key);
      return foreign.has(key)
        ? markOf(`lookup ${key}`, { construct: "lookup", file, line, truth: "unlikely", draws: [] })
        : new Dict();
    };
    const context = contexts().get(instance) as Dict;
    enterTemplate(context, name, `${instance.path}/templates`, recorder);
    const ownInputs = [...inputs(), givenInput(TEMPLATE_NAME_INPUT, name)];
    const evaluation = evaluate(
      template,
      context,
      {
        definitions: program.definitions,
        lacksCharts,
        excuses,
        lookup,
        forces,
        memory: memory && !forces ? { runs: memory.helpers, inputs: ownInputs, recorder } : undefined,
        seed: `${seedOf(root.chart)} ${cluster.installed ? "upgrade" : "install"} ${name}`,
      },
      trace,
      budget,
    );
    const result = resultOf({ name, chart: instance.chart, template, trace, misses }, evaluation, former);
    budget.steps += STEPS_TO_START + result.text.length / CHARACTERS_A_STEP.visited;
    return result;
  };
  return (file: TemplateFile, forces?: Environment["forces"], former?: RenderedTemplate): RenderedTemplate => {
    // Random values are drawn anew for an upgrade.
    const key = `${cluster.installed ? "upgrade" : "install"} ${excuses !== undefined} ${file.name}`;
    const isUsual = (): boolean => !forces && !recorder.isContextEdited;
    const known = isUsual() ? memory?.templates.find(key, inputs()) : undefined;
    budget.steps += known ? STEPS_TO_RECALL : 0;
    const result = known ?? runAnew(file, forces, former);
    if (!known && isUsual() && !(result.isCutShort && result.gaps.some(({ error }) => error instanceof OverLimit)))
      memory?.templates.keep(key, inputs(), result);
    return result;
  };
}

/** The inputs that may differ between two renderings of one chart; undefined if any may. */
function differingInputs(former: Rendering, options: RenderOptions, root: Instance): InputPath[] | undefined {
  const { cluster } = options;
  const paths = (instance: Instance): string =>
    instancesIn(instance)
      .map(({ path }) => path)
      .join();
  if (cluster.minor !== former.options.cluster.minor || paths(root) !== paths(former.root)) return undefined;
  // Under the same defaults, only what a user gave can differ, and what a subchart was handed.
  const given = [former.options.values, options.values].flatMap((values) => Object.keys(values));
  const changed =
    options.defaults === former.options.defaults
      ? unique([...given, ...root.subcharts.map(({ name }) => name)]).flatMap((key) =>
          differences(get(former.root.values, key), get(root.values, key), false, [key]),
        )
      : differences(former.root.values, root.values);
  return [
    ...changed.map((keys) => inputPath(VALUES, ...keys.map(String))),
    ...(options.release === former.options.release ? [] : [...RELEASE_INPUTS, CLUSTER_INPUT]),
    ...(cluster === former.options.cluster ? [] : [...IS_INSTALL_INPUTS, CLUSTER_INPUT]),
    ...(servedBy(cluster) === servedBy(former.options.cluster) ? [] : [APIS_INPUT]),
  ];
}

const programs = perObject((_chart: Chart) => new Map<string, TemplateSet>());

const positionsIn = perObject(({ files }: TemplateSet) => new Map(files.map(({ name }, index) => [name, index])));
const writersIn = perObject(({ templates }: Rendering) =>
  [...templates].filter(([, { trace }]) => trace.writes.size > 0).map(([name]) => name),
);

/** One template, and those that change the values, in Helm's order. */
function filesFor(program: TemplateSet, only: string, former: Rendering | undefined): TemplateFile[] {
  return unique([only, ...(former ? writersIn(former) : [])])
    .flatMap((name) => positionsIn(program).get(name) ?? [])
    .sort((a, b) => a - b)
    .map((index) => program.files[index] as TemplateFile);
}

function renderOnce(
  chart: Chart,
  options: RenderOptions,
  foreign: ReadonlySet<string>,
  former: Rendering | undefined,
): Rendering {
  const root = instanceOf(chart, options.values, options.defaults);
  const byPath = new Map(instancesIn(root).map((instance) => [instance.path, instance]));
  const program = remember(programs(chart), [...byPath.keys()].join(), () => programOf(root));
  const budget = { steps: 0 };
  const run = templateRunner(root, program, options, foreign, budget);
  const differing = former && differingInputs(former, options, root);
  const dirty = (differing ?? []).map((path) => ({ path, above: inputsAbove(path) }));
  const templates = new Map<string, RenderedTemplate>();
  for (const file of options.only === undefined ? program.files : filesFor(program, options.only, former)) {
    const known = former?.templates.get(file.name);
    // Each install and upgrade draws its random values anew.
    const drawsAnew = options.cluster !== former?.options.cluster && hasMark(known?.text);
    const isReached =
      !differing || !known || drawsAnew || dirty.some(({ path, above }) => known.trace.dependsOn(path, above));
    // One that changes the values has to run for the sake of those after it.
    const mustRun = isReached || known.trace.writes.size > 0;
    const result = mustRun
      ? run({ ...file, instance: byPath.get(file.instance.path) as Instance }, undefined, known)
      : known;
    const written = isReached && differing ? [...result.trace.writes, ...(known?.trace.writes ?? [])] : [];
    dirty.push(...unique(written).map((path) => ({ path, above: inputsAbove(path) })));
    templates.set(file.name, isReached ? result : known);
  }
  return { chart, options, root, templates, gaps: program.gaps, foreign, steps: budget.steps };
}

/** With `former`, a rendering of the same chart, only what differs is rendered again. */
export function render(chart: Chart, options: RenderOptions, former?: Rendering): Rendering {
  const first = renderOnce(chart, options, former?.foreign ?? new Set(), former);
  const results = [...first.templates.values()];
  const misses = results.flatMap((result) => result.misses).filter((key) => !first.foreign.has(key));
  if (misses.length === 0 || options.only !== undefined) return first;
  // Before its first install, a chart's own objects are surely absent. Of any other, that isn't known.
  const own = new Set(objectsIn(first).map(lookupKey));
  const foreign = missingFrom(own, misses);
  return foreign.length === 0
    ? first
    : renderOnce(
        chart,
        { ...options, cluster: { ...options.cluster } },
        new Set([...first.foreign, ...foreign]),
        first,
      );
}

export function objectsIn({ templates, options: { release } }: Rendering): Manifest[] {
  const objects = [...templates.values()].reverse().flatMap((template) => template.objects);
  const takesReleases = ({ namespace, value }: Manifest): boolean =>
    namespace !== undefined && !textAt(value, "metadata", "namespace");
  return release
    ? objects.map((object) => (takesReleases(object) ? { ...object, namespace: release.namespace } : object))
    : objects;
}

export function gapsIn({ templates, gaps }: Rendering): Gap[] {
  return [...gaps, ...[...templates.values()].flatMap((result) => result.gaps)];
}
