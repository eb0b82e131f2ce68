import picomatch from "picomatch";
import { entriesOf, get, type Json, mergePatch, objectAt, textAt, textsAt } from "../../data/json.ts";
import { BUILT_IN_APIS, isServedIn } from "../../kubernetes/apis.ts";
import { inside, nameOf } from "../../tree/paths.ts";
import type { Chart } from "./chart.ts";
import { FUNCTIONS } from "./template/functions.ts";
import { copyOf, type Dict, dictOf, type Method, print } from "./template/values.ts";

/** A chart or subchart as it is installed. */
export interface Instance {
  readonly chart: Chart;
  readonly values: Json;
  readonly isEnabled: boolean;
  /** Its path as Helm names templates: `parent/charts/child`. */
  readonly path: string;
}

/** Subcharts come first, so that a parent's definitions replace theirs. */
export function instancesOf(
  chart: Chart,
  given: Json = {},
  path = chart.name,
  isEnabled = true,
  tags?: Json,
): Instance[] {
  const own = mergePatch(chart.values, given);
  const allTags = tags ?? get(own, "tags");
  const below = chart.subcharts.map(({ chart: subchart, dependency }) => {
    const handed = mergePatch(objectAt(own, subchart.name), { global: objectAt(own, "global") });
    const visible = { ...objectAt(own), [subchart.name]: mergePatch(subchart.values, handed) };
    const conditions = (textAt(dependency, "condition") ?? "")
      .split(",")
      .map((condition) => get(visible, ...condition.trim().split(".")));
    const tagged = textsAt(dependency, "tags").map((tag) => get(allTags, tag));
    const isOn =
      conditions.find((condition) => typeof condition === "boolean") ??
      (tagged.includes(true) || !tagged.includes(false));
    return instancesOf(subchart, handed, `${path}/charts/${subchart.name}`, isEnabled && isOn, allTags ?? {});
  });
  const inherited = Object.fromEntries(
    below.map((instances) => instances.at(-1) as Instance).map((instance) => [instance.chart.name, instance.values]),
  );
  return [...below.flat(), { chart, values: { ...objectAt(own), ...inherited }, isEnabled, path }];
}

/** Methods aren't entries, so that `range` doesn't see them. */
function withMethods(dict: Dict, methods: Readonly<Record<string, Method>>): Dict {
  for (const [name, value] of Object.entries(methods)) Object.defineProperty(dict, name, { value });
  return dict;
}

function filesObject({ tree, folder }: Chart, paths: readonly string[]): Dict {
  const read: Method = (path) => (paths.includes(print(path)) ? (tree.read(inside(folder, print(path))) ?? "") : "");
  const byName =
    (encode: Method): Method =>
    () =>
      FUNCTIONS.toYaml?.(dictOf(paths.map((path) => [nameOf(path), encode(read(path))])));
  const files = dictOf([]);
  for (const path of paths)
    Object.defineProperty(files, path, { enumerable: true, configurable: true, get: () => read(path) });
  return withMethods(files, {
    Get: read,
    GetBytes: read,
    Lines: (path) => print(read(path)).replace(/\n$/, "").split("\n"),
    AsConfig: byName((text) => text),
    AsSecrets: byName(FUNCTIONS.b64enc as Method),
    Glob(pattern) {
      // More wildcards than any chart needs could make the match take exponential time.
      if (print(pattern).split(/[*{(]/).length > 8) throw new Error("a glob has too many wildcards");
      const matches = picomatch(print(pattern).replace(/\*\*(?=[^/])/g, "**/*"), { dot: true, noextglob: true });
      const found = paths.filter((path) => matches(path));
      tree.preload(found.map((path) => inside(folder, path)));
      return filesObject({ tree, folder } as Chart, found);
    },
  });
}

function capabilities(minor: number): Dict {
  const served = new Set(
    BUILT_IN_APIS.filter((api) => isServedIn(api, minor)).flatMap(({ apiVersion, kind }) => [
      apiVersion,
      `${apiVersion}/${kind}`,
    ]),
  );
  const version = `v1.${minor}.0`;
  return dictOf([
    ["KubeVersion", copyOf({ Version: version, GitVersion: version, Major: "1", Minor: String(minor) })],
    ["HelmVersion", copyOf({ Version: "v3.19.0" })],
    ["APIVersions", withMethods(dictOf([]), { Has: (name) => name === "v1" || served.has(print(name)) })],
  ]);
}

/** What `.` is at the top of a chart's templates, on a cluster of Kubernetes 1.`minor`. */
export function contextOf({ chart, values }: Instance, minor: number): Dict {
  const capitalised = entriesOf(chart.metadata.value).map(([key, value]) => [
    key.replace(/^(api|.)/, (start) => start.toUpperCase()),
    value,
  ]);
  return dictOf([
    ["Values", copyOf(values)],
    ["Chart", copyOf({ AppVersion: "", ...Object.fromEntries(capitalised), Name: chart.name })],
    [
      "Release",
      copyOf({
        Name: "release-name",
        Namespace: "default",
        Service: "Helm",
        IsInstall: true,
        IsUpgrade: false,
        Revision: 1n,
      }),
    ],
    ["Capabilities", capabilities(minor)],
    [
      "Files",
      filesObject(
        chart,
        chart.files.filter((path) => !/^(templates\/|Chart\.yaml$|values\.yaml$)/.test(path)),
      ),
    ],
  ]);
}
