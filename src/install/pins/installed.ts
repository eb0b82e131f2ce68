// A pin as one more kind of installation: its chart, rendered and applied as its tool does it.

import { perObject, remember } from "../../data/cache.ts";
import { objectAt } from "../../data/json.ts";
import { compareVersions } from "../../data/version.ts";
import { MODELLED_KUBERNETES } from "../../kubernetes/releases.ts";
import type { Change } from "../../model/change.ts";
import { resolveIn } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Document } from "../../yaml/document.ts";
import type { Excuses } from "../gap.ts";
import { overlaid } from "../helm/coalesce.ts";
import { defaultsOf } from "../helm/instances.ts";
import { chartFileIn } from "../helm/layout.ts";
import { loadChart } from "../helm/loader.ts";
import type { Installation } from "../installation.ts";
import { byKind } from "../installation.ts";
import type { Manifest } from "../manifest.ts";
import type { Upgrade } from "../upgrade.ts";
import { upgradeOf } from "../upgrade.ts";
import { withPatches } from "./flux-overlays.ts";
import type { Pin } from "./pin.ts";
import { layered, layerInFile } from "./values.ts";

export interface PinnedRelease {
  readonly pin: Pin;
  /** The chart with its own defaults, under the pin's release name. */
  readonly chart: Installation;
  /** All that the pin gives it. */
  readonly values: Document;
  /** Where it was found, in words. */
  readonly origin: string;
}

const loaded = perObject((_tree: Tree) => new Map<string, Installation>());

function chartOfPin(
  { chart }: Pin,
  tree: Tree,
  { supplies, clusters }: Change,
): { chart: Installation; origin: string } | undefined {
  if (typeof chart === "string") return undefined;
  const minor = clusters.head?.max ?? MODELLED_KUBERNETES;
  const [found] =
    "folder" in chart
      ? [{ tree, folder: chart.folder, origin: `the folder ${chart.folder || "."}` }]
      : supplies.charts([chart], tree);
  const isOther =
    found && "exact" in chart && chart.exact && "version" in found && compareVersions(chart.exact, found.version) !== 0;
  const file = found && !isOther ? chartFileIn(found.tree, found.folder) : undefined;
  if (!found || file === undefined) return undefined;
  return {
    chart: remember(loaded(found.tree), `${file} ${minor}`, () => loadChart(found.tree, file, { minor, supplies })),
    origin: found.origin,
  };
}

/** Undefined if the chart can't be had. */
export function pinnedRelease(pin: Pin, tree: Tree, change: Change, excuses: Excuses): PinnedRelease | undefined {
  const found = chartOfPin(pin, tree, change);
  if (!found) return undefined;
  // A chart that doesn't load by itself may have a build that fills it in.
  const chart = found.chart.rendering ? found.chart : (found.chart.despite?.(excuses) ?? found.chart);
  const own = chart.rendering?.chart;
  const inChart = pin.chartValues
    .flatMap(
      (path) =>
        (own && layerInFile(own.tree, resolveIn(own.folder, path) ?? "")) ??
        layerInFile(tree, resolveIn("", path)) ??
        [],
    )
    .filter(({ file }) => file !== own?.values.file);
  const defaults = own && inChart.length > 0 ? overlaid(objectAt(layered(inChart).value), defaultsOf(own)) : undefined;
  return {
    pin,
    chart: chart.with?.({ release: pin.release, defaults, excuses: undefined }) ?? chart,
    values: layered(pin.layers),
    origin: found.origin,
  };
}

function asApplied(rendered: Installation, { manner, patches }: Pin): Installation {
  const isApplied = ({ role }: Manifest): boolean =>
    role !== "optional" &&
    !(role === "installed-once" && manner.crds === "left out") &&
    !(role === "hook" && manner.skipsHooks);
  const kept = rendered.objects.filter(isApplied);
  const objects = patches.length > 0 ? withPatches(kept, patches) : kept;
  return {
    ...rendered,
    upgradedBy: manner.hasRelease ? "helm" : "kubectl",
    owner: undefined,
    objects,
    allOf: byKind(objects),
  };
}

export function pinUpgrade(before: PinnedRelease | undefined, after: PinnedRelease): Upgrade {
  const rendered = ({ chart, values }: PinnedRelease): Installation =>
    chart.with?.({ values: objectAt(values.value) }) ?? chart;
  const old = before && asApplied(rendered(before), before.pin);
  const fresh = rendered(after);
  const now = asApplied((old && after.pin.manner.hasRelease && fresh.over?.(old)) || fresh, after.pin);
  // Where crds/ is applied, the chart's own objects meet the new CRDs.
  const isRefreshed = (crd: Manifest): boolean => crd.role === "installed-once" && after.pin.manner.crds === "upgraded";
  const objects = [
    ...(old?.objects.filter((object) => !isRefreshed(object)) ?? []),
    ...now.objects.filter(isRefreshed),
  ];
  return upgradeOf(old && { ...old, allOf: byKind(objects) }, now);
}
