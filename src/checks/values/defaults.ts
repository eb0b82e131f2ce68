// Defaults, judged by what is rendered with the old one put back.

import { type DataPath, differences, equal, get, isEmpty, type Json } from "../../data/json.ts";
import { dotted } from "../../data/path.ts";
import { objectsIn } from "../../install/helm/render.ts";
import type { InputPath } from "../../install/helm/template/trace.ts";
import { type Manifest, objectKey, titleOf } from "../../install/manifest.ts";
import type { Finding } from "../../model/finding.ts";
import type { Charts } from "./charts.ts";
import { isNewImage } from "./edits.ts";
import { valueSite } from "./findings.ts";
import { type Keys, overlapsAny, valueKeys, valuePath, valuesReadIn, withValue } from "./keys.ts";
import { defaultChanged, defaultEmptied, defaultSwitchesObjects, valueAdded } from "./rules.ts";
import { switchesOf } from "./side.ts";
import { contextUsing } from "./uses.ts";

function effectOfDefault(
  { base, head, edits }: Charts,
  keys: Keys,
): { added: string[]; removed: string[]; losing: string[]; isVisible: boolean } | undefined {
  const old = base.defaultAt(keys) as Json;
  // No template reads the switch of a subchart.
  const use =
    (switchesOf(head).some((other) => equal(other, keys)) ? { values: {} } : undefined) ??
    contextUsing(base, edits.base, keys, [head.defaultAt(keys) ?? null]) ??
    contextUsing(head, edits.head, keys, [old]);
  if (!use) return undefined;
  const [kept, now, was] = [
    head.whole(withValue(use.values, keys, old)),
    head.whole(use.values),
    base.whole(use.values),
  ].map((rendering) => new Map(objectsIn(rendering).map((object) => [objectKey(object), object]))) as [
    Map<string, Manifest>,
    Map<string, Manifest>,
    Map<string, Manifest>,
  ];
  const only = (one: typeof kept, other: typeof kept): Manifest[] =>
    [...one].flatMap(([key, object]) => (other.has(key) ? [] : [object]));
  const [added, dropped] = [
    only(now, kept).filter((object) => !was.has(objectKey(object))),
    only(kept, now).filter((object) => was.has(objectKey(object))),
  ];

  // The same kinds on both hands is a new name, which the checks on objects judge.
  const isRenaming = equal(added.map(({ kind }) => kind).sort(), dropped.map(({ kind }) => kind).sort());
  const losing = [...now].flatMap(([key, object]) => {
    const isLost = (path: DataPath): boolean =>
      isEmpty(get(object.value, ...path)) && !isEmpty(get(was.get(key)?.value, ...path));
    return kept.has(key) && differences(kept.get(key)?.value, object.value, true).some(isLost) ? [object] : [];
  });
  return {
    added: isRenaming ? [] : added.map(titleOf),
    removed: isRenaming ? [] : dropped.map(titleOf),
    losing: losing.map(titleOf),
    isVisible: head.hasEffect(withValue(use.values, keys, old), keys),
  };
}

/** `broken` are the keys that other findings speak of. */
export function* defaultFindings(charts: Charts, broken: readonly Keys[]): Iterable<Finding> {
  const { base, head, budget, defaults } = charts;
  for (const keys of defaults.filter((one) => !overlapsAny(one, broken))) {
    const [old, now] = [base.defaultAt(keys), head.defaultAt(keys)];
    const site = valueSite(charts, keys);
    const change = { key: dotted(keys), was: old, now };
    const isPlain = (isEmpty(old) && isEmpty(now)) || isNewImage(base, head, keys);
    const effect = isPlain || budget.isSpent ? undefined : effectOfDefault(charts, keys);
    const { added = [], removed = [], losing = [], isVisible = false } = effect ?? {};
    if (added.length + removed.length > 0) yield defaultSwitchesObjects.at(site, { ...change, added, removed });
    else if (losing.length > 0 && isEmpty(now)) yield defaultEmptied.at(site, { ...change, losing });
    else if (!isEmpty(now) || isVisible) yield defaultChanged.at(site, change);
  }
}

/** New in values.yaml, or read for the first time. */
export function addedValues(
  { base, head }: Charts,
  newReads: readonly InputPath[],
  successors: readonly Keys[],
): Finding[] {
  const listedAnew = differences(base.root.values, head.root.values)
    .map((path) => path.map(String))
    .filter((keys) => base.defaultAt(keys) === undefined && keys.at(-1) !== "global");
  const readAnew = valuesReadIn(newReads)
    .map(valueKeys)
    .filter((keys) => head.defaultAt(keys) === undefined && !overlapsAny(keys, listedAnew));
  const sources = [...base.program.definitions.values()].map(({ source }) => source);
  const wasRead = (keys: Keys): boolean =>
    base.firstReads.has(valuePath(keys)) ||
    sources.some((source) => source.includes(["Values", ...keys].slice(-2).join(".")));
  // Helm hands each subchart a copy of its parent's globals.
  const isCopy = (keys: Keys): boolean =>
    keys.indexOf("global") > 0 && head.defaultAt(keys.slice(keys.indexOf("global"))) !== undefined;
  return [...listedAnew, ...readAnew]
    .filter((keys) => !wasRead(keys) && !isCopy(keys) && !overlapsAny(keys, successors))
    .map((keys) => valueAdded.at(valueSite({ base, head }, keys), { key: dotted(keys) }));
}
