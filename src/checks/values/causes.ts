// Breaks of a chart's values that are true, and may still not be worth a stop.

import { perObject } from "../../data/cache.ts";
import type { JsonObject } from "../../data/json.ts";
import { equal, get, isEmpty, leavesOf, startsWith, textAt } from "../../data/json.ts";
import type { Chart, Dependency } from "../../install/helm/chart.ts";
import { placeInChart } from "../../install/helm/stand-ins.ts";
import { inputsAbove, type Trace } from "../../install/helm/template/trace.ts";
import type { Cause } from "../../model/cause.ts";
import { despiteEvidence } from "../../model/cause.ts";
import type { Finding } from "../../model/finding.ts";
import { isUnder } from "../../tree/paths.ts";
import type { Charts } from "./charts.ts";
import type { Failure } from "./failures.ts";
import type { Keys } from "./keys.ts";
import { valueKeys, valuePath, withValue } from "./keys.ts";
import type { Break } from "./proof.ts";
import { CUSTOM } from "./samples.ts";
import { declaredAt } from "./schema-nodes.ts";

const isPublishedElsewhere = ({ entry }: Dependency): boolean =>
  !/^(file:|$)/.test(textAt(entry?.value, "repository") ?? "");

/** The subcharts that another project publishes, each with the keys that its values lie under. */
const foreignChartsIn = perObject((top: Chart): { keys: Keys; chart: Chart }[] =>
  top.dependencies.flatMap((dependency) => {
    const { name, chart } = dependency;
    if (!chart) return [];
    // A library has no values or objects of its own.
    if (get(chart.metadata.value, "type") === "library") return [];
    if (isPublishedElsewhere(dependency)) return [{ keys: [name], chart }];
    return foreignChartsIn(chart).map((below) => ({ ...below, keys: [name, ...below.keys] }));
  }),
);

export function isInForeignChart({ head }: Charts, file: string): boolean {
  return foreignChartsIn(head.usual.chart).some(({ chart }) =>
    chart.archive ? file === placeInChart(chart.archive)().file : isUnder(chart.folder, file),
  );
}

/** Dropping or renaming a dependency, or no longer reading its values oneself, is the author's own doing. */
export function isOfDependency({ base, head }: Charts, keys: Keys, template: string | undefined): boolean {
  const former = foreignChartsIn(base.usual.chart);
  const kept = foreignChartsIn(head.usual.chart).filter((one) => former.some((old) => equal(old.keys, one.keys)));
  return kept.some((foreign) =>
    template === undefined
      ? startsWith(keys, foreign.keys)
      : template.startsWith(foreign.keys.map((name) => `charts/${name}/`).join("")),
  );
}

const LIMITING = /^(min|max|exclusiveM)|^(multipleOf|pattern|format)$/;

function isNewValidation({ base, edits }: Charts, { kind, keyword, place, reads }: Failure): boolean {
  if (kind === "stop") return keyword === "fail" && edits.head.touchesLine(place());
  if (kind !== "schema" || keyword === undefined || !LIMITING.test(keyword)) return false;
  return !declaredAt(base.root, valueKeys(reads.at(-1) ?? valuePath([]))).some((node) => node[keyword] !== undefined);
}

/** The umbrella chart's own values.yaml gives a dependency this value, and that had an effect. */
export function isSetByParent({ base, head }: Charts, keys: Keys): boolean {
  const [old, now] = [base, head].map(({ usual }) => get(usual.chart.values.value, ...keys));
  return (
    old !== undefined &&
    now !== undefined &&
    foreignChartsIn(head.usual.chart).some((foreign) => startsWith(keys, foreign.keys))
  );
}

/** None where a values file, or the defaults themselves, show that somebody has such values. */
export function causesOfBreaks(charts: Charts, group: readonly [Break, ...Break[]]): Cause[] {
  // A value of the parent's own that failed would stop the defaults, so one that is only set shows nothing of a failure.
  const isOwnValueHit = ({ keys, failure }: Break): boolean => !failure && isSetByParent(charts, keys);
  if (group.some((broken) => broken.isInFile || isEmpty(broken.values) || isOwnValueHit(broken))) return [];
  const [{ keys, template, failure }] = group;
  const isForeign =
    failure && failure.kind !== "schema"
      ? isInForeignChart(charts, failure.place().file)
      : isOfDependency(charts, keys, failure ? undefined : template);
  return [
    ...(isForeign ? (["dependency"] as const) : []),
    ...(failure && isNewValidation(charts, failure) ? (["new-validation"] as const) : []),
  ];
}

/** The same for a finding on an object, if one of the files sets all the values that show it. */
export function inLightOfFiles(finding: Finding, files: readonly JsonObject[]): Finding {
  const { values } = finding.context;
  const setsAll = (file: JsonObject): boolean =>
    leavesOf(values).every((keys) => equal(get(file, ...keys), get(values, ...keys)));
  return files.some(setsAll) ? { ...finding, causes: despiteEvidence(finding.causes) } : finding;
}

/** Nothing told whether a map holds texts or objects. The text that was tried fails, and an object works on both sides. */
function restsOnGuessedType({ base, head }: Charts, { values, failure }: Break): boolean {
  const guessed = failure?.kind === "error" ? leavesOf(values).find((keys) => keys.at(-1) === CUSTOM) : undefined;
  const withObject = guessed && withValue(values, guessed, { name: CUSTOM });
  return withObject !== undefined && base.works(withObject) && head.failuresWith(withObject).length === 0;
}

/** The API server takes a map's default keys where they now go, and only refuses one that was made up beside them. */
function isBesideTakenKeys({ base }: Charts, { values, failure }: Break): boolean {
  const isBesideDefaults = (keys: Keys): boolean =>
    keys.length > 1 && keys.at(-1) === CUSTOM && !isEmpty(base.defaultAt(keys.slice(0, -1)));
  return failure?.kind === "object" && leavesOf(values).some(isBesideDefaults);
}

/** It only shows with a key that was made up: in a map of which the base only reads the keys that it names, or with a guessed value. */
export function restsOnInventedKey(charts: Charts, broken: Break): boolean {
  const [{ base }, { values, isInFile }] = [charts, broken];
  const traces = (): Trace[] => [...base.whole(values).templates.values()].map(({ trace }) => trace);
  const isTakenWhole = (keys: Keys): boolean =>
    inputsAbove(valuePath(keys))
      .slice(1)
      .some((path) => traces().some(({ wholes }) => wholes.has(path)));
  const isUnread = leavesOf(values).some((keys) => keys.length > 1 && keys.at(-1) === CUSTOM && !isTakenWhole(keys));
  return !isInFile && (isUnread || isBesideTakenKeys(charts, broken) || restsOnGuessedType(charts, broken));
}
