// Proven breaks as findings: one for each subtree that is ignored, and one for each way to fail.

import { groupBy, unique, uniqueBy } from "../../data/collections.ts";
import { isFilledInLater } from "../../data/conventions.ts";
import { get, isEmpty, isObject, type Json } from "../../data/json.ts";
import { dotted, ITEM } from "../../data/path.ts";
import type { SourceLine } from "../../install/helm/template/trace.ts";
import type { AffectedObject, Rename } from "../../model/evidence.ts";
import type { Finding, Site } from "../../model/finding.ts";
import { inContext } from "../../model/finding.ts";
import { nameOf } from "../../tree/paths.ts";
import { readIfAble } from "../../tree/tree.ts";
import type { Place } from "../../yaml/document.ts";
import { causesOfBreaks, isSetByParent, restsOnInventedKey } from "./causes.ts";
import type { Charts } from "./charts.ts";
import { wasValueGoing } from "./deprecated.ts";
import type { Edits } from "./edits.ts";
import type { Failure } from "./failures.ts";
import { type Keys, valueKeys, valuePath } from "./keys.ts";
import type { Break } from "./proof.ts";
import { fallbackFor } from "./renames.ts";
import {
  dependencyValuesLost,
  idleValueRefused,
  valueFails,
  valueGated,
  valueIgnored,
  valueRefused,
  valueRenamed,
  valueStops,
} from "./rules.ts";
import { CUSTOM, typeOf } from "./samples.ts";
import type { Search } from "./search.ts";
import type { Side } from "./side.ts";
import { isNamed } from "./uses.ts";
import type { ClosedSchema, FailingValues } from "./words.ts";
import { ownersFix } from "./words.ts";

export function valueSite({ base, head }: Pick<Charts, "base" | "head">, keys: Keys): Site {
  const isInHead = get(head.usual.chart.values.value, ...keys) !== undefined;
  const isInBase = get(base.usual.chart.values.value, ...keys) !== undefined;
  const { values, metadata } = (isInHead || !isInBase ? head : base).usual.chart;
  return {
    subject: { name: head.installation.name },
    path: dotted(keys),
    place: isInHead || isInBase ? values.place(...keys) : (lineReading(head, keys) ?? metadata.place("name")),
    ...(isInHead && isInBase && { was: base.usual.chart.values.place(...keys) }),
    gone: !isInHead && isInBase,
  };
}

/** The first line of the repository that reads a value. */
function lineReading(
  side: Side,
  keys: Keys,
  context = side.firstReads.get(valuePath(keys)),
  edits?: Edits,
): Place | undefined {
  const { tree } = side.usual.chart;
  let last: SourceLine | undefined;
  for (const event of (context && side.run(context)?.trace.events) ?? []) {
    if (typeof event !== "string") last = event;
    if (event !== valuePath(keys) || !last || !tree.id(last.file) || edits?.touchesLine(last) === false) continue;
    const { file, line } = last;
    return () => ({ file, line, quote: readIfAble(tree, file)?.split("\n")[line - 1] });
  }
  return undefined;
}

/** The line that the author changed: where the head reads the value or its successor, else where the base read it. */
function siteOfIgnored(
  charts: Charts,
  top: Keys,
  { keys, values, template }: Break,
  successor: Keys | undefined,
): Site {
  const { base, head, edits } = charts;
  const context = template === undefined ? undefined : { values, template };
  const was = lineReading(base, keys, context, edits.base);
  const now = successor
    ? lineReading(head, successor, undefined, edits.head)
    : lineReading(head, keys, context, edits.head);
  const site = valueSite(charts, top);
  if (isSetByParent(charts, keys)) return valueSite(charts, keys);
  if (now) return { ...site, place: now, was, gone: false };
  const isEdited = was && charts.changed.includes(was().file);
  return was && isEdited ? { ...site, place: was, was: undefined, gone: true } : site;
}

/** The highest map around a value of which the head reads nothing. */
function subtreeOf({ head }: Charts, keys: Keys): Keys {
  const isUnknown = (top: Keys): boolean => !head.firstReads.has(valuePath(top)) && !isNamed(head, top);
  return keys.map((_, index) => keys.slice(0, index + 1)).find(isUnknown) ?? keys;
}

function affectedBy(group: readonly Break[]): AffectedObject[] | undefined {
  const affected = group.flatMap(({ givenIn, keys, failure }): AffectedObject[] => {
    const location = givenIn?.place(...keys)();
    const [effect, reason] = failure ? (["refused", failure.reason] as const) : (["ignored", "it is ignored"] as const);
    return location
      ? [{ name: dotted(keys), file: location.file, line: location.line, effect, reason, isYours: true }]
      : [];
  });
  return affected.length > 0 ? affected : undefined;
}

type NewKeys = ReadonlyMap<Break, Keys | undefined>;

function renamesIn(group: readonly Break[], successors: NewKeys): Rename[] {
  const all = group.flatMap((broken) => {
    const to = successors.get(broken);
    return to ? [{ from: dotted(broken.keys), to: dotted(to) }] : [];
  });
  return uniqueBy(all, ({ from }) => from);
}

function ignoredFinding(charts: Charts, group: readonly [Break, ...Break[]], successors: NewKeys): Finding {
  const first = group.find((broken) => successors.get(broken)) ?? group[0];
  const nameIn = ({ keys, itemField }: Break): string =>
    dotted(itemField === undefined ? keys : [...keys, ITEM, itemField]);
  const [names, successor] = [unique(group.map(nameIn)), successors.get(first)];
  const subtree = subtreeOf(charts, first.keys);
  const top = names.length > 1 || charts.head.defaultAt(subtree) === undefined ? subtree : first.keys;
  const renames = renamesIn(group, successors);
  const value = get(first.values, ...first.keys);
  const isListed = charts.head.defaultAt(first.keys) !== undefined;
  const isStillRead = charts.head.firstReads.has(valuePath(first.keys)) && first.itemField === undefined;
  const fix = isSetByParent(charts, first.keys)
    ? ownersFix(first.keys, successor)
    : successor &&
      `Keep both keys working${names.length > 1 ? ", each like this" : ""}${isListed ? ", with the old one out of values.yaml" : ""}: ${fallbackFor(first.keys, successor)}`;
  const settings = uniqueBy(group, ({ keys }) => dotted(keys)).map(({ keys, values }) => ({
    keys,
    value: get(values, ...keys) as Json,
  }));
  return (successor ? valueRenamed : valueIgnored).at(
    siteOfIgnored(charts, top, first, successor),
    {
      keys: names,
      value: isStillRead ? value : undefined,
      renames,
      isInvented: group.every((broken) => restsOnInventedKey(charts, broken)) || undefined,
      fix,
    },
    { values: first.values, settings, renames, affected: affectedBy(group) },
    causesOfBreaks(charts, group),
  );
}

const RULE_OF_FAILURE = {
  stop: valueStops,
  schema: valueRefused,
  error: valueFails,
  object: valueFails,
  garbled: valueFails,
};

/** A schema may ask users for a value that values.yaml leaves empty. To refuse one that it sets is a slip. */
function refusesOwnDefault({ head }: Charts, { failure, values }: Break, keys: Keys): boolean {
  if (failure?.kind !== "schema" || !isEmpty(values)) return false;
  const own = head.defaultAt(keys);
  return (
    /^(additional|unevaluated)Properties$/.test(failure.keyword ?? "") ||
    !(isEmpty(own) || isObject(own) || isFilledInLater(String(own)))
  );
}

function failureFinding(charts: Charts, group: readonly [Break, ...Break[]], successors: NewKeys): Finding {
  const first = group.find(({ givenIn }) => givenIn) ?? group.find(({ wasIdle }) => !wasIdle) ?? group[0];
  const { values, wasIdle, givenIn } = first;
  const failure = first.failure as Failure;
  const keys = failure.kind === "schema" ? valueKeys(failure.reads.at(-1) ?? valuePath(first.keys)) : first.keys;
  const renames = renamesIn(group, successors);
  // Helm hands a dependency all the globals of its parent, whichever chart they are meant for.
  const closesGlobals = keys.length === 2 && keys[0] === "global" && keys[1] === CUSTOM && failure.kind === "schema";
  const rule = wasIdle && !givenIn && !closesGlobals ? idleValueRefused : RULE_OF_FAILURE[failure.kind];
  const [was, now] = [typeOf(get(values, ...keys)), typeOf(charts.head.defaultAt(keys))];
  const isRetyped =
    rule === valueFails && was !== now && was === typeOf(charts.base.defaultAt(keys)) && ![was, now].includes("null");
  const facts: FailingValues | ClosedSchema =
    wasIdle && keys.at(-1) === CUSTOM
      ? { kind: "closed" }
      : {
          kind: failure.kind,
          isOwnDefault: refusesOwnDefault(charts, first, keys) || undefined,
          reason: failure.reason,
          file: nameOf(failure.place().file),
          given: values,
          renames,
          retyped: isRetyped ? { was, now } : undefined,
          isInvented: (!wasIdle && group.every((broken) => restsOnInventedKey(charts, broken))) || undefined,
        };
  const site = {
    subject: { name: charts.head.installation.name },
    path: dotted(keys) || undefined,
    place: failure.kind === "garbled" ? (lineReading(charts.head, keys) ?? failure.place) : failure.place,
  };
  const causes = rule === idleValueRefused ? [] : causesOfBreaks(charts, [first, ...group]);
  const fix = isSetByParent(charts, keys) ? ownersFix(keys, undefined) : undefined;
  return rule.at(
    fix ? valueSite(charts, keys) : site,
    { ...facts, fix },
    { values, renames, affected: affectedBy(group) },
    causes,
  );
}

export function breakFindings(charts: Charts, breaks: readonly Break[], successors: NewKeys): Finding[] {
  const byFailure = groupBy(breaks, ({ failure }) => failure?.key);
  const causeOf = ({ failure, keys }: Break): string => {
    if (!failure) return valuePath(subtreeOf(charts, keys));
    // One value's old form may fail in many templates, and one stop may meet many values.
    return RULE_OF_FAILURE[failure.kind] === valueFails ? `fails ${byFailure.get(failure.key)?.[0].keys}` : failure.key;
  };
  const failing = breaks.filter(({ failure }) => failure).map(({ keys }) => valuePath(keys));
  const distinct = breaks.filter(({ failure, keys }) => failure || !failing.includes(valuePath(keys)));
  return [...groupBy(distinct, causeOf).values()].map((group) => {
    const finding = (group[0].failure ? failureFinding : ignoredFinding)(charts, group, successors);
    return inContext(finding, {
      wasDeprecated: group.every(({ keys, values }) => wasValueGoing(charts.base, keys, values)),
    });
  });
}

export function gatedFindings(charts: Charts, gated: Search["gated"]): Finding[] {
  return [...groupBy(gated, ({ gate }) => dotted(gate))].map(([name, group]) => {
    const [{ gate, broken }] = group;

    return valueGated.at(
      valueSite(charts, gate),
      { gate: name, keys: group.map((one) => dotted(one.broken.keys)) },
      {
        values: broken.values,
        settings: [{ keys: broken.keys, value: get(broken.values, ...broken.keys) as Json }],
      },
    );
  });
}

export function absentDependencyFindings({ base, head }: Charts): Finding[] {
  const { chart } = base.usual;
  const kept = head.usual.chart.dependencies.map(({ name }) => name);
  return chart.dependencies
    .filter((dependency) => !dependency.chart && !kept.includes(dependency.name))
    .map(({ name, entry = chart.metadata }) =>
      dependencyValuesLost.at(
        { subject: { name: head.installation.name }, path: name, place: entry.place("name"), gone: true },
        { name },
      ),
    );
}
