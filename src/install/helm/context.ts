// What `.` is at the top of a chart's templates.

import { once, perObject } from "../../data/cache.ts";
import { unique } from "../../data/collections.ts";
import { entriesOf, get, isList, isObject, type Json, type JsonObject } from "../../data/json.ts";
import { BUILT_IN_APIS, CORE_KINDS, isServedIn } from "../../kubernetes/apis.ts";
import { crdsAmong, servedNames } from "../../kubernetes/crd.ts";
import { inside, nameOf } from "../../tree/paths.ts";
import { readIfAble } from "../../tree/tree.ts";
import type { Manifest } from "../manifest.ts";
import { hasMark, markOf } from "../unknown.ts";
import type { Chart } from "./chart.ts";
import { globMatcher } from "./globs.ts";
import type { Instance } from "./instances.ts";
import { print } from "./template/format.ts";
import { HELM_STYLE, toGoYaml } from "./template/go-yaml.ts";
import { inputPath, type Recorder } from "./template/trace.ts";
import { Dict, type ListWithMethods, toJson, type Value } from "./template/values.ts";

/** What a user calls an installed chart, and where they put it. */
export interface HelmRelease {
  readonly name: string;
  readonly namespace: string;
}

export const USUAL_RELEASE: HelmRelease = { name: "release-name", namespace: "default" };
export const RELEASE_INPUTS = ["Name", "Namespace"].map((key) => inputPath("Release", key));

/** The paths under which reads of the context are traced. */
export const VALUES = "Values";
export const IS_INSTALL_INPUTS = ["IsInstall", "IsUpgrade", "Revision"].map((key) => inputPath("Release", key));
/** What a cluster serves. */
export const APIS_INPUT = inputPath("APIs");
export const TEMPLATE_NAME_INPUT = inputPath("Template", "Name");
/** What a cluster holds. */
export const CLUSTER_INPUT = inputPath("Cluster");

/** The cluster that a chart is rendered for. */
export interface Cluster {
  /** Of Kubernetes 1. */
  readonly minor: number;
  /** What the release has put there already; undefined for a first install. */
  readonly installed: readonly Manifest[] | undefined;
  /** What others have added to it. */
  readonly alsoServes?: readonly Pick<Manifest, "apiVersion" | "kind">[];
}

function filesObject(chart: Chart, paths: readonly string[], recorder: Recorder): Dict {
  const { tree, folder } = chart;
  const known = once(() => new Set(paths));
  const read = (name: Value): string => {
    const file = inside(folder, print(name));
    if (!known().has(print(name))) return "";
    recorder.trace.events.push({ file, line: 0 });
    const text = readIfAble(tree, file);
    if (text !== undefined && !text.includes("\ufffd")) return text;
    const construct = text === undefined ? `${file}, which can't be read` : "a binary file";
    return markOf(`bytes ${tree.id(file)}`, { construct, file, line: 1, truth: "true", draws: [] });
  };
  const byName = (encode: (text: string) => string) => (): string =>
    toGoYaml(Object.fromEntries(paths.map((path) => [nameOf(path), encode(read(path))])), HELM_STYLE);
  const getters = Object.fromEntries(paths.map((path) => [path, { enumerable: true, get: () => read(path) }]));
  const files = new Dict(Object.defineProperties({}, getters));
  files.methods = {
    Get: read,
    GetBytes: read,
    Lines: (path) => (read(path) === "" ? [] : read(path).replace(/\n$/, "").split("\n")),
    AsConfig: byName((text) => text),
    AsSecrets: byName((text) => (hasMark(text) ? text : Buffer.from(text).toString("base64"))),
    Glob(pattern) {
      const found = paths.filter(globMatcher(print(pattern), true));
      tree.preload(found.map((path) => inside(folder, path)));
      return filesObject(chart, found, recorder);
    },
  };
  return files;
}

/** `apps/v1` and `apps/v1/Deployment`, for all that a cluster serves. */
export const apisOn = perObject(({ minor, installed = [], alsoServes = [] }: Cluster): string[] => {
  const custom = crdsAmong(installed).flatMap((crd) =>
    servedNames(crd).map((version) => ({ apiVersion: `${crd.group}/${version}`, kind: crd.kind })),
  );
  const apis = [
    ...CORE_KINDS.map((kind) => ({ apiVersion: "v1", kind })),
    ...BUILT_IN_APIS.filter((api) => !api.isOptIn && isServedIn(api, minor)),
    ...custom,
    ...alsoServes,
  ];
  return unique(apis.flatMap(({ apiVersion, kind }) => [apiVersion, `${apiVersion}/${kind}`]));
});

function capabilities(cluster: Cluster, recorder: Recorder): Dict {
  const version = `v1.${cluster.minor}.0`;
  const kubeVersion = new Dict({ Version: version, Major: "1", Minor: String(cluster.minor) });
  kubeVersion.text = version;
  kubeVersion.goType = { name: "common.KubeVersion", isStruct: true };
  const helmVersion = new Dict({
    Version: "v4.2.0",
    GitCommit: "",
    GitTreeState: "",
    GoVersion: "",
    KubeClientVersion: "",
  });
  helmVersion.goType = { name: "version.BuildInfo", isStruct: true };
  kubeVersion.methods = { GitVersion: () => version, String: () => version };
  const apiVersions = once((): ListWithMethods => {
    const names: Value[] = [...apisOn(cluster)];
    return Object.assign(names, { methods: { Has: (name: Value) => names.includes(name) } });
  });
  const dict = Dict.of([
    ["KubeVersion", kubeVersion],
    ["HelmVersion", helmVersion],
  ]);
  dict.goType = { name: "common.Capabilities", isStruct: true };
  dict.methods = {
    APIVersions() {
      recorder.trace.reads.add(APIS_INPUT);
      return apiVersions();
    },
  };
  return dict;
}

const NO_METADATA: JsonObject = {
  ...Object.fromEntries(
    "AppVersion Condition Description Home Icon KubeVersion Tags Type Version".split(" ").map((key) => [key, ""]),
  ),
  ...Object.fromEntries("Dependencies Keywords Maintainers Sources".split(" ").map((key) => [key, []])),
  Annotations: {},
};

/** Go's names for the fields of Chart.yaml. */
function capitalised(value: Json): JsonObject {
  const entries = entriesOf(value).map(([key, item]) => [
    key.replace(/^(api|url|.)/, (start) => start.toUpperCase()),
    isList(item) ? item.map((inner) => (isObject(inner) ? capitalised(inner) : inner)) : item,
  ]);
  return Object.fromEntries(entries.filter(([, item]) => item !== null));
}

const metadataOf = perObject(({ metadata: { value } }: Chart) => ({
  ...NO_METADATA,
  ...capitalised(value),
  Deprecated: get(value, "deprecated") === "true",
}));

const ownFilesOf = perObject(({ files }: Chart) =>
  files.filter((path) => !/^(templates\/|(Chart|values)\.yaml$|Chart\.lock$|values\.schema\.json$)/.test(path)),
);

/** Tells a context which file is running. That is no edit by a template. */
export function enterTemplate(context: Dict, Name: string, BasePath: string, recorder: Recorder): void {
  const { isContextEdited = false } = recorder;
  context.set("Template", new Dict({ Name, BasePath }, { recorder, paths: ["Template"] }));
  recorder.isContextEdited = isContextEdited;
}

function valuesObject(dict: Dict): Dict {
  dict.methods = {
    AsMap: () => Object.assign(dict, { goType: undefined }),
    YAML: () => `${toGoYaml(toJson(dict), HELM_STYLE)}\n`,
  };
  return dict;
}

/** The context of each instance. A parent sees its subcharts' values as the very maps that they see. */
export function contextsOf(
  root: Instance,
  cluster: Cluster,
  { name: Name, namespace: Namespace }: HelmRelease,
  recorder: Recorder,
): Map<Instance, Dict> {
  const isUpgrade = cluster.installed !== undefined;
  const release = new Dict({
    Name,
    Namespace,
    Service: "Helm",
    IsInstall: !isUpgrade,
    IsUpgrade: isUpgrade,
  });
  release.set("Revision", isUpgrade ? 2n : 1n);
  release.origin = { recorder, paths: ["Release"] };
  const shared = [
    ["Release", release],
    ["Capabilities", capabilities(cluster, recorder)],
  ] as const;
  const contexts = new Map<Instance, Dict>();

  const contextFor = (instance: Instance, values: Dict, outerGlobals: Value): Dict => {
    const { chart, name, subcharts, missing } = instance;
    const globals = values.peek("global");
    if (globals instanceof Dict && outerGlobals instanceof Dict) globals.inherit(outerGlobals);
    const absent =
      (dependency: string) =>
      (key: string): Value =>
        markOf(`${dependency} ${key}`, {
          construct: `the values of the absent chart ${dependency}`,
          file: chart.metadata.file,
          line: 1,
          truth: "unlikely",
          draws: [],
        });
    for (const dependency of missing) {
      const own = values.peek(dependency);
      if (own instanceof Dict && own.origin) own.origin = { ...own.origin, whenAbsent: absent(dependency) };
    }
    const below = subcharts.map((subchart): [string, Value] => [
      subchart.name,
      contextFor(subchart, values.peek(subchart.name) as Dict, globals ?? new Dict({}, values.originOf("global"))),
    ]);
    const metadata = { ...metadataOf(chart), Name: name, IsRoot: instance === root };
    const context = Dict.of([
      ...shared,
      ["Values", valuesObject(values)],
      ["Chart", new Dict(metadata, { recorder, paths: [inputPath("Chart", chart.metadata.file)] })],
      ["Files", filesObject(chart, ownFilesOf(chart), recorder)],
      [
        "Subcharts",
        Dict.of([...below, ...missing.map((dependency): [string, Value] => [dependency, absent(dependency)("")])]),
      ],
    ]);
    context.context = { chart: instance.path, recorder };
    contexts.set(instance, context);
    return context;
  };
  const values = new Dict(root.values, { recorder, paths: [VALUES] });
  values.goType = { name: "common.Values", isStruct: false };
  contextFor(root, values, undefined);
  return contexts;
}
