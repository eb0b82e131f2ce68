// A finding lies where its field is written. If that line didn't change, it is moved to the line that changed its meaning.

import { once, perObject, remember } from "../data/cache.ts";
import { unique } from "../data/collections.ts";
import { type DataPath, equal, get, isObject } from "../data/json.ts";
import { type Chart, chartsIn } from "../install/helm/chart.ts";
import { VALUES } from "../install/helm/context.ts";
import { isChartFile } from "../install/helm/layout.ts";
import { keysOfInput } from "../install/helm/template/trace.ts";
import type { Installation } from "../install/installation.ts";
import type { Change } from "../model/change.ts";
import type { Located } from "../model/stages.ts";
import { located } from "../model/stages.ts";
import { inside } from "../tree/paths.ts";
import { readIfAble } from "../tree/tree.ts";
import { type Location, readDocuments } from "../yaml/document.ts";

/** The lines of a file that the base's lacks, by number. */
function newLinesOf({ base, head }: Change, file: string): Map<number, string> {
  const known = new Set((readIfAble(base, file) ?? "").split("\n"));
  return new Map(
    (readIfAble(head, file) ?? "")
      .split("\n")
      .flatMap((text, index) => (known.has(text) ? [] : [[index + 1, text] as const])),
  );
}

/** Where a file first differs, for a change that only removes lines. */
function firstDifference({ base, head }: Change, file: string): Location {
  const [before = [], after = []] = [base, head].map((tree) => (readIfAble(tree, file) ?? "").split("\n"));
  const index = Math.min(
    Math.max(
      0,
      after.findIndex((line, at) => line !== before[at]),
    ),
    Math.max(0, after.length - 2),
  );
  return { file, line: index + 1, quote: after[index] ?? "", exact: true };
}

function changedSetting(change: Change, file: string, path: DataPath): Location[] {
  const [before, after] = [change.base, change.head].map((tree) => readDocuments(tree, file).documents[0]);
  const [old, now] = [before, after].map((document) => get(document?.value, ...path));
  // A map is only on the way to the value that was read, unless it is new or gone.
  const isChanged = change.changed.includes(file) && !equal(old, now) && !(isObject(old) && isObject(now));
  return after && isChanged ? [after.place(...path)()] : [];
}

/** The settings files that may give the value at a path: the chart's own, and those of the subcharts on the way. */
function settingsFor(chart: Chart, keys: readonly string[]): [file: string, path: DataPath][] {
  const [first, ...rest] = keys;
  const below = chart.dependencies.find(({ name }) => name === first)?.chart;
  return [[chart.values.file, keys], ...(below && !below.archive ? settingsFor(below, rest) : [])];
}

function causesIn(
  change: Change,
  chart: Chart,
  events: NonNullable<Location["causes"]>[number],
  isClosest: boolean,
): Location[] {
  const newLines = new Map<string, Map<number, string>>();
  return unique(events).flatMap((event) => {
    if (typeof event === "string") {
      const [top, ...keys] = keysOfInput(event);
      const [file = "", field = ""] = keys;
      if (top === "Chart") return changedSetting(change, file, [field.replace(/^./, (letter) => letter.toLowerCase())]);
      return top === VALUES
        ? settingsFor(chart, keys).flatMap(([settings, path]) => changedSetting(change, settings, path))
        : [];
    }
    const { file, line } = event;
    if (!change.changed.includes(file) || (!isClosest && line === 0)) return [];
    const changed = remember(newLines, file, () => newLinesOf(change, file));
    const span =
      line === 0 ? Number.POSITIVE_INFINITY : ("text" in event ? String(event.text) : "").trimEnd().split("\n").length;
    return [...changed]
      .filter(([number]) => number >= line && number < line + span)
      .map(([number, quote]) => ({ file, line: number, quote, exact: true }));
  });
}

function causeInChart(change: Change, chart: Chart, own: Location): Location | undefined {
  const [closest = [], all = []] = own.causes ?? [];
  const isOwnFileChanged = change.changed.includes(own.file);
  if (isOwnFileChanged && (own.exact === false || newLinesOf(change, own.file).has(own.line))) return undefined;
  const elsewhere = (causes: readonly Location[]): Location | undefined => causes.find(({ file }) => file !== own.file);
  const near = elsewhere(causesIn(change, chart, closest, true));
  if (near || isOwnFileChanged) return near;
  const shortened = closest
    .flatMap((event) => (typeof event === "string" ? [] : [event.file]))
    .find((file) => change.changed.includes(file));
  // Versions change with every release and reach most templates, so they are the last suspect.
  const others = causesIn(change, chart, all, false).sort(
    (a, b) => Number(isChartFile(a.file)) - Number(isChartFile(b.file)),
  );
  return shortened ? firstDifference(change, shortened) : elsewhere(others);
}

function causeInSettings(change: Change, settings: readonly string[], own: Location): Location | undefined {
  const file = change.changed.includes(own.file)
    ? undefined
    : settings.find((path) => change.changed.includes(path) && change.head.id(path));
  if (file === undefined) return undefined;
  const [[line, quote] = []] = newLinesOf(change, file);
  return line === undefined ? firstDifference(change, file) : { file, line, quote, exact: true };
}

/** What any template of a chart may rest on, the likeliest cause first. */
const sharedFilesOf = perObject((top: Chart): string[] => {
  const charts = chartsIn(top);
  const helpers = charts.flatMap(({ folder, files }) =>
    files.filter((path) => /^templates\/(.*\/)?_/.test(path)).map((path) => inside(folder, path)),
  );
  return [...helpers, ...charts.map(({ values }) => values.file), ...charts.map(({ metadata }) => metadata.file)];
});

export function blamed(change: Change, found: Located, { settings, rendering }: Installation): Located {
  const place = once(() => {
    const own = found.place();
    const files = rendering ? sharedFilesOf(rendering.chart) : settings;
    return (
      (rendering && own.causes ? causeInChart(change, rendering.chart, own) : causeInSettings(change, files, own)) ??
      own
    );
  });
  return located(found, { place });
}
