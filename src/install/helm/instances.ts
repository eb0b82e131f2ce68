// Which subcharts some values switch on, and which values each of them sees.

import { perObject } from "../../data/cache.ts";
import { missingFrom } from "../../data/collections.ts";
import {
  equal,
  get,
  isObject,
  type Json,
  type JsonObject,
  listAt,
  objectAt,
  textAt,
  textsAt,
} from "../../data/json.ts";
import type { Chart, Dependency } from "./chart.ts";
import { coalesced, nestedAt, overlaid } from "./coalesce.ts";

/** A chart or subchart as it is installed. */
export interface Instance {
  readonly chart: Chart;
  /** Its alias, if its parent gives it one. */
  readonly name: string;
  /** Its path as Helm names templates: `parent/charts/child`. */
  readonly path: string;
  readonly values: JsonObject;
  readonly subcharts: readonly Instance[];
  /** Dependencies that are switched on, and aren't in the repository. */
  readonly missing: readonly string[];
}

function importsOf({ name, entry, chart }: Dependency, own: JsonObject): JsonObject[] {
  const imports = listAt(entry?.value, "import-values");
  const visible = chart && imports.length > 0 ? overlaid(objectAt(own, name), defaultsOf(chart)) : {};
  return imports.map((item) => {
    const [child, parent = "."] = [textAt(item, "child") ?? `exports.${textAt(item)}`, textAt(item, "parent")];
    const table = get(visible, ...child.split("."));
    return isObject(table) ? nestedAt(parent === "." ? [] : parent.split("."), table) : {};
  });
}

/** Its own values, over those that it imports from subcharts. */
export const defaultsOf: (chart: Chart) => JsonObject = perObject((chart: Chart) =>
  defaultsWith(chart, chart.dependencies),
);

/** Helm drops a subchart that is switched off before it imports anything. */
function defaultsWith(chart: Chart, enabled: readonly Dependency[]): JsonObject {
  const own = objectAt(chart.values.value);
  return enabled.flatMap((dependency) => importsOf(dependency, own)).reduce(overlaid, own);
}

/** Helm trims the list, and not its items: a path after a comma and a space names nothing. */
export function conditionsOf({ entry }: Dependency): string[][] {
  return (textAt(entry?.value, "condition") ?? "")
    .trim()
    .split(",")
    .filter(Boolean)
    .map((condition) => condition.split("."));
}

function isSwitchedOn(dependency: Dependency, visible: JsonObject, tags: Json | undefined): boolean {
  const decided = conditionsOf(dependency)
    .map((path) => get(visible, ...path))
    .find((value) => typeof value === "boolean");
  const tagged = textsAt(dependency.entry?.value, "tags").map((tag) => get(tags, tag));
  return decided ?? (tagged.includes(true) || !tagged.includes(false));
}

interface Placement {
  readonly name: string;
  readonly path: string;
  readonly tags?: Json | undefined;
  /** Takes every subchart as switched on. */
  readonly hasAll: boolean;
}

const lastInstances = perObject(
  (_chart: Chart) => new Map<string, { readonly given: Json; readonly instance: Instance }>(),
);

/** Most values are for the chart above, so a subchart is mostly handed what it was the last time. */
function subchartAt(chart: Chart, handed: JsonObject, globals: JsonObject, placement: Placement): Instance {
  const [key, given] = [`${placement.path} ${placement.hasAll}`, [handed, globals, placement.tags ?? null]];
  const last = lastInstances(chart).get(key);
  if (last && equal(last.given, given)) return last.instance;
  const instance = instanceAt(
    chart,
    { ...handed, global: overlaid(globals, objectAt(handed, "global")) },
    defaultsOf(chart),
    placement,
  );
  lastInstances(chart).set(key, { given, instance });
  return instance;
}

function instanceAt(
  chart: Chart,
  given: JsonObject,
  defaults: JsonObject,
  { name, path, tags, hasAll }: Placement,
): Instance {
  const own = coalesced(
    given,
    defaults,
    chart.dependencies.map((dependency) => dependency.name),
  );
  const allTags = tags ?? get(own, "tags") ?? {};
  const below = chart.dependencies.map((dependency) => {
    const handed = objectAt(own, dependency.name);

    const placement = { name: dependency.name, path: `${path}/charts/${dependency.name}`, tags: allTags, hasAll };
    return {
      dependency,
      instance: dependency.chart && subchartAt(dependency.chart, handed, objectAt(own, "global"), placement),
    };
  });
  const valuesWith = (some: typeof below): JsonObject => {
    const handed = some.flatMap(({ instance }) => (instance ? [[instance.name, instance.values]] : []));
    return handed.length === 0 ? own : { ...own, ...Object.fromEntries(handed) };
  };
  const visible = valuesWith(below);
  const enabled = below.filter(({ dependency }) => hasAll || isSwitchedOn(dependency, visible, allTags));
  const losesImports = missingFrom(enabled, below).some(
    ({ dependency }) => listAt(dependency.entry?.value, "import-values").length > 0,
  );
  if (losesImports && defaults === defaultsOf(chart)) {
    const fewer = defaultsWith(
      chart,
      enabled.map(({ dependency }) => dependency),
    );
    return instanceAt(chart, given, { ...fewer }, { name, path, tags, hasAll });
  }
  return {
    chart,
    name,
    path,
    values: valuesWith(enabled),
    subcharts: enabled.flatMap(({ instance }) => instance ?? []),
    missing: enabled.flatMap(({ instance, dependency }) => (instance ? [] : [dependency.name])),
  };
}

/** `defaults` stand in for the chart's own, as the old ones do under `--reuse-values`. */
export function instanceOf(chart: Chart, given: JsonObject, defaults = defaultsOf(chart), hasAll = false): Instance {
  return instanceAt(chart, given, defaults, { name: chart.name, path: chart.name, hasAll });
}

export function instancesIn(instance: Instance): Instance[] {
  return [instance, ...instance.subcharts.flatMap(instancesIn)];
}
