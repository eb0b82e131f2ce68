// Charts are rendered for the newest cluster. A value may only have had an effect on older ones, as pspEnabled had.

import { groupBy } from "../../data/collections.ts";
import { get, type Json, type JsonObject } from "../../data/json.ts";
import { dotted } from "../../data/path.ts";
import { satisfiesConstraint } from "../../install/helm/constraints.ts";
import { type RenderedTemplate, render } from "../../install/helm/render.ts";
import type { InputPath } from "../../install/helm/template/trace.ts";
import type { Finding } from "../../model/finding.ts";
import type { Charts } from "./charts.ts";
import { valueSite } from "./findings.ts";
import { type Keys, overlapsAny, valueKeys, valuesReadIn, withoutValue, withValue } from "./keys.ts";
import { valueLostOnOlderClusters } from "./rules.ts";
import { samplesFor } from "./samples.ts";
import type { Side, Trial } from "./side.ts";
import { isNamed } from "./uses.ts";

/** The last version before the large removals of beta APIs in 1.22 and 1.25. */
const OLDEST_TRIED = 21;
const MOST_CONTEXTS = 6;

function oldestMinorOf({ installation, usual }: Side): number | undefined {
  const claim = installation.kubeVersion?.text;
  const older = Array.from({ length: usual.options.cluster.minor - OLDEST_TRIED }, (_, index) => OLDEST_TRIED + index);
  return older.find((minor) => !claim || satisfiesConstraint(claim, `1.${minor}.0`));
}

const asksCluster = (side: Side, template: string): boolean =>
  side.templates.get(template)?.template.source.includes("Capabilities") === true;

function runOnOldest(side: Side, { values, template }: Trial): RenderedTemplate | undefined {
  const [minor, only] = [oldestMinorOf(side), side.templates.get(template)?.name];
  if (minor === undefined || only === undefined || side.budget.isSpent) return undefined;
  const { chart, options } = side.usual;
  const { templates, steps } = render(chart, { cluster: { ...options.cluster, minor }, values, only });
  side.budget.spend(steps);
  return templates.get(only)?.isCutShort ? undefined : templates.get(only);
}

/** Values that set the key, and render something else for it on the oldest cluster that the chart runs on. */
function valuesWithEffect(side: Side, keys: Keys, { values, template }: Trial): JsonObject | undefined {
  const textWith = (some: JsonObject): string | undefined => runOnOldest(side, { values: some, template })?.text.trim();
  const rest = withoutValue(values, keys);
  const usual = textWith(rest);
  const choices = usual === undefined ? [] : (samplesFor(side, keys)[0]?.choices ?? []);
  return choices.map((value) => withValue(rest, keys, value)).find((some) => (textWith(some) ?? usual) !== usual);
}

export function hadEffectOnOlderCluster(side: Side, keys: Keys, values: JsonObject): boolean {
  return [...side.templates.keys()].some(
    (template) => asksCluster(side, template) && valuesWithEffect(side, keys, { values, template }),
  );
}

/** `states` reach what the change touches in the base. `broken` are the keys that other findings speak of. */
export function olderClusterFindings(charts: Charts, states: readonly Trial[], broken: readonly Keys[]): Finding[] {
  const { base, head } = charts;
  const isGone = (path: InputPath): boolean =>
    !head.firstReads.has(path) && !overlapsAny(valueKeys(path), broken) && !isNamed(head, valueKeys(path));
  const reads = states
    .filter(({ template }) => asksCluster(base, template))
    .flatMap((state) => valuesReadIn(runOnOldest(base, state)?.trace.events ?? []).map((path) => ({ path, state })));
  const lost = [...groupBy(reads, ({ path }) => path)]
    .filter(([path]) => isGone(path))
    .flatMap(([path, places]) => {
      const keys = valueKeys(path);
      const values = places
        .slice(0, MOST_CONTEXTS)
        .map(({ state }) => valuesWithEffect(base, keys, state))
        .find(Boolean);
      return values ? [{ keys, values, value: get(values, ...keys) as Json }] : [];
    });
  if (!lost[0]) return [];
  const facts = { keys: lost.map(({ keys }) => dotted(keys)), minor: oldestMinorOf(base) };
  return [
    valueLostOnOlderClusters.at(valueSite(charts, lost[0].keys), facts, { values: lost[0].values, settings: lost }),
  ];
}
