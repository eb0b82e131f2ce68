// The owner's values, tried on the chart that they had and on the one that they get.

import { perObject } from "../../data/cache.ts";
import { uniqueBy } from "../../data/collections.ts";
import type { JsonObject } from "../../data/json.ts";
import { equal, get, leavesOf, objectAt } from "../../data/json.ts";
import { dotted } from "../../data/path.ts";
import { inputsAbove } from "../../install/helm/template/trace.ts";
import type { PinnedRelease } from "../../install/pins/installed.ts";
import { hasMark } from "../../install/unknown.ts";
import type { Finding, Remedy, Site } from "../../model/finding.ts";
import type { Place } from "../../yaml/document.ts";
import type { Failure } from "../values/failures.ts";
import { refusalsOf } from "../values/failures.ts";
import type { Keys } from "../values/keys.ts";
import { overlapsAny, valueKeys, valuePath, valuesReadIn, withValue } from "../values/keys.ts";
import { successorOfValue } from "../values/renames.ts";
import { samplesFor } from "../values/samples.ts";
import { Budget, Side, switchesOf } from "../values/side.ts";
import { isHandedToAbsentChart, isNamed } from "../values/uses.ts";
import { ownersFix } from "../values/words.ts";
import type { PinStep } from "./rules.ts";
import { pinUndecided, valueLost, valueNeverRead, valuesRefused } from "./rules.ts";

export interface ValueTrial {
  readonly before: PinnedRelease | undefined;
  readonly after: PinnedRelease;
  readonly site: Site;
  readonly step: PinStep;
  readonly isSameChart: boolean;
}

const valuesOf = ({ values }: PinnedRelease): JsonObject => objectAt(values.value);

const sideOf = perObject(({ chart }: PinnedRelease) => new Side(chart, new Budget()));

function refusalsFor(release: PinnedRelease): Failure[] {
  const [side, values] = [sideOf(release), valuesOf(release)];
  const restsOnUnknown = ({ kind, reads }: Failure): boolean =>
    kind === "schema" && hasMark(get(values, ...valueKeys(reads.at(-1) ?? "")));
  return refusalsOf(side.whole(values)).filter(
    (failure) => !restsOnUnknown(failure) && !(failure.kind === "schema" && release.pin.manner.skipsSchema),
  );
}

/** The owner's value that a failure is about, if they set one. */
function blamedValue({ kind, reads }: Failure, values: JsonObject): Keys | undefined {
  const suspects = kind === "schema" ? reads.slice(-1) : valuesReadIn(reads).slice(-1);
  return suspects.map(valueKeys).find((keys) => get(values, ...keys) !== undefined);
}

/** A line with only its key changed, where the successor lies in the same map. */
function renamedLine(place: Place, keys: Keys, successor: Keys): string | undefined {
  const [{ quote, exact }, key, other] = [place(), keys.at(-1) ?? "", successor.at(-1) ?? ""];
  const isSibling = equal(keys.slice(0, -1), successor.slice(0, -1));
  return isSibling && exact !== false && quote?.trimStart().startsWith(`${key}:`)
    ? quote.replace(key, () => other)
    : undefined;
}

function successorIn({ before, after }: ValueTrial, keys: Keys): Keys | undefined {
  if (!before || get(valuesOf(before), ...keys) === undefined) return undefined;
  const [base, head] = [sideOf(before), sideOf(after)];
  const values = valuesOf(before);
  const readers = [...base.whole(values).templates].filter(([, { trace }]) =>
    trace.dependsOn(valuePath(keys), inputsAbove(valuePath(keys))),
  );
  // Running the templates with these values shows which others are read.
  for (const [name] of readers) for (const side of [base, head]) side.run({ values, template: base.shortName(name) });
  return readers
    .map(([name]) =>
      successorOfValue({ base, head }, { keys, values, failure: undefined, template: base.shortName(name) }, []),
    )
    .find(Boolean);
}

function remedyFor(trial: ValueTrial, keys: Keys): { successor: Keys | undefined } & Remedy {
  const successor = successorIn(trial, keys);
  return {
    successor,
    fix: ownersFix(keys, successor),
    suggestion: successor && renamedLine(trial.after.values.place(...keys), keys, successor),
  };
}

/** Why the new chart doesn't render, unless the old one didn't in the same way. */
export function refusalFindings(trial: ValueTrial): Finding[] {
  const { before, after, site, step } = trial;
  const known = before ? refusalsFor(before).map(({ reason }) => reason) : [];
  const refusals = uniqueBy(refusalsFor(after), ({ reason }) => reason).filter(({ reason }) => !known.includes(reason));
  return refusals.map((failure) => {
    const keys = blamedValue(failure, valuesOf(after));
    const { reason } = failure;
    if (!keys && after.pin.unknownValues.length > 0)
      return pinUndecided.at(site, { ...step, reason, sources: after.pin.unknownValues });
    if (!keys) return valuesRefused.at(site, { ...step, reason });
    const { fix, suggestion } = remedyFor(trial, keys);
    return valuesRefused.at(
      { ...site, path: dotted(keys), place: after.values.place(...keys) },
      { ...step, reason, fix, suggestion },
    );
  });
}

/** A value that is also the default changes nothing, so another one is tried in its place. */
function heeds(release: PinnedRelease, values: JsonObject, keys: Keys): boolean {
  const side = sideOf(release);
  const [path, given] = [valuePath(keys), get(values, ...keys)];
  const isRead = [...side.whole(values).templates.values()].some(({ trace }) =>
    trace.dependsOn(path, inputsAbove(path)),
  );
  if (!isRead) return overlapsAny(keys, switchesOf(side));
  const others = samplesFor(side, keys).flatMap(({ choices }) =>
    choices.filter((choice) => !equal(choice, given)).slice(0, 2),
  );
  return [values, ...others.map((other) => withValue(values, keys, other))].some((some) => side.hasEffect(some, keys));
}

function isUnknownToChart(release: PinnedRelease, keys: Keys): boolean {
  const side = sideOf(release);
  return (
    side.defaultAt(keys) === undefined &&
    !heeds(release, valuesOf(release), keys) &&
    !isNamed(side, keys) &&
    !isHandedToAbsentChart(side, keys)
  );
}

export function* valueFindings(trial: ValueTrial): Iterable<Finding> {
  const { before, after, site, step, isSameChart } = trial;
  const [old, now] = [before ? valuesOf(before) : {}, valuesOf(after)];
  for (const keys of leavesOf(now).filter((leaf) => get(now, ...leaf) !== null)) {
    const at = { ...site, path: dotted(keys), place: after.values.place(...keys) };
    if (get(old, ...keys) === undefined) {
      if (isUnknownToChart(after, keys)) yield valueNeverRead.at(at, step);
      continue;
    }
    if (!before || isSameChart || heeds(after, now, keys) || isHandedToAbsentChart(sideOf(after), keys)) continue;
    // What the owner's other edits switch off, the old chart would ignore too.
    if (![old, now].every((values) => sideOf(before).hasEffect(values, keys))) continue;
    const { successor, ...remedy } = remedyFor(trial, keys);
    // They have set the new key already, and only left the old one beside it.
    if (successor && equal(get(now, ...successor), get(now, ...keys))) continue;
    yield valueLost.at(at, { ...step, successor: successor && dotted(successor), ...remedy });
  }
}
