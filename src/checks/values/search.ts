// Searches the templates that a change touches for values that worked with the base, and fail or are ignored with the head.

import { remember } from "../../data/cache.ts";
import { groupBy, unique, uniqueBy } from "../../data/collections.ts";
import { equal, get, isObject, type Json, type JsonObject, leavesOf } from "../../data/json.ts";
import { dotted } from "../../data/path.ts";
import { nestedAt, overlaid } from "../../install/helm/coalesce.ts";
import type { RenderedTemplate } from "../../install/helm/render.ts";
import type { InputPath } from "../../install/helm/template/trace.ts";
import type { Charts } from "./charts.ts";
import { type ExploredTrial, editedStatesOf } from "./explore.ts";
import { type Failure, failuresOfTemplate, newFailures } from "./failures.ts";
import { ignoredItemField } from "./items.ts";
import { type Keys, overlapsAny, valueKeys, valuePath, withoutValue, withValue } from "./keys.ts";
import { type Break, isHeeded, provenFailure, provenIgnored } from "./proof.ts";
import { type Samples, samplesFor } from "./samples.ts";
import type { Trial } from "./side.ts";
import { switchesOf } from "./side.ts";
import { editedReads, suspectsIn } from "./suspects.ts";
import { contextUsing, isHandedToAbsentChart, isNamed } from "./uses.ts";

export interface Search {
  readonly breaks: readonly Break[];
  /** Ignored unless a value that is new in the head is set too. */
  readonly gated: readonly { readonly broken: Break; readonly gate: Keys }[];
  /** Values under which the change makes a difference. */
  readonly states: readonly Trial[];
  /** The values that reach what the change touches in the base. */
  readonly baseStates: readonly Trial[];
  /** The head's reads on lines that changed. */
  readonly newReads: readonly InputPath[];
  /** The values, and the templates, that the budget didn't reach. */
  readonly unsettled: readonly string[];
  /** Values that are no longer read, in a chart that renders with no values that could be found. */
  readonly unproven: readonly string[];
  /** Global values that are no longer read, unless by a dependency that isn't in the repository. */
  readonly handedOn: readonly string[];
}

/** A value that shows no effect in so many states is left to the search through the whole chart. */
const MOST_ATTEMPTS = 3;

type Probe = Break | "unharmed" | "idle";

function answerTo(charts: Charts, context: Trial, keys: Keys, { choices }: Samples): Probe {
  const { base, head } = charts;
  const { template } = context;
  const [old, now] = [base.run(context), head.run(context)];
  const failedIn = (usual: RenderedTemplate | undefined, result: RenderedTemplate | undefined): Failure | undefined => {
    const known = usual ? failuresOfTemplate(usual).map(({ key }) => key) : [];
    return result && failuresOfTemplate(result).find(({ key }) => !known.includes(key));
  };
  const suspicious: { values: JsonObject; failure: Failure | undefined }[] = [];
  const candidates = new Set(choices);
  for (const value of candidates) {
    const values = withValue(context.values, keys, value);
    const before = base.run({ values, template });
    const isOtherKey = isObject(value) && !before?.trace.wholes.has(valuePath(keys));
    if (!before || before.isCutShort || before.text === old?.text || isOtherKey) continue;
    const after = head.run({ values, template });
    const unfit = failedIn(old, before);
    // Where the server refuses a sample, it often says what it would take.
    for (const other of choices.includes(value) ? (unfit?.instead ?? []) : [])
      if (typeof other === typeof value) candidates.add(other);
    if (unfit && unfit.kind !== "stop") continue;
    const isUnmoved = after?.text === now?.text && after?.stops.length === now?.stops.length && !after?.isCutShort;
    const failure = isUnmoved ? undefined : failedIn(now, after);
    if (!isUnmoved && !failure) return "unharmed";
    suspicious.push({ values, failure });
  }
  for (const { values, failure } of suspicious) {
    const [worst = failure] = failure ? [] : newFailures(head.whole(context.values), head.whole(values));
    const proven = worst ? provenFailure(charts, values, worst.key) : provenIgnored(charts, values, keys);
    // What a switch turns on is judged as an upgrade is.
    if (proven?.failure?.kind === "object" && typeof get(values, ...keys) === "boolean") return "unharmed";
    if (proven && !proven.wasIdle) return { ...proven, ...(worst?.kind !== "stop" && { keys }), template };
    if (base.works(values)) return "unharmed";
  }
  return "idle";
}

function probed(charts: Charts, context: Trial, keys: Keys): Probe {
  const rest = { ...context, values: withoutValue(context.values, keys) };
  const answers = samplesFor(charts.base, keys, charts.base.run(rest)?.trace).map((samples) =>
    answerTo(charts, rest, keys, samples),
  );
  const broken = answers.find((answer) => typeof answer === "object");
  return broken ?? (answers.includes("unharmed") ? (ignoredItemField(charts, rest, keys) ?? "unharmed") : "idle");
}

function failuresIn(charts: Charts, state: ExploredTrial, known: Set<string>): Break[] {
  const { result, values, isFarFetched } = state;
  const refusals = isFarFetched
    ? []
    : failuresOfTemplate(result).filter(({ kind }) => kind === "stop" || kind === "error");
  return refusals.flatMap(({ key }) => {
    const proven = known.has(key) ? undefined : provenFailure(charts, values, key);
    if (!proven || proven.wasIdle) return [];
    known.add(key);
    return [proven];
  });
}

function brokenSwitches(charts: Charts): Break[] {
  const [old, now] = [switchesOf(charts.base), switchesOf(charts.head)];
  const suspects = equal(old, now) ? [] : uniqueBy(old, valuePath);
  return suspects.flatMap((keys) =>
    [true, false].flatMap((value) => provenIgnored(charts, nestedAt(keys, value), keys) ?? []).slice(0, 1),
  );
}

/** The head uses the key under the break's own values, with one switch flipped or with the switches' old defaults. */
function isUsedNearby(charts: Charts, { keys, values }: Break): boolean {
  const { base, head, defaults } = charts;
  const isOtherSwitch = (other: Keys, value: Json | undefined): boolean =>
    typeof value === "boolean" && !overlapsAny(other, [keys]);
  const flipped = leavesOf(values)
    .filter((other) => isOtherSwitch(other, get(values, ...other)))
    .map((other) => withValue(values, other, !get(values, ...other)));
  const asBefore = defaults
    .filter((other) => isOtherSwitch(other, base.defaultAt(other)))
    .reduce((some, other) => overlaid(some, nestedAt(other, base.defaultAt(other) as Json)), values);
  return [...flipped, asBefore].some((some) => head.works(some) && isHeeded(charts, some, keys));
}

/** A value that the head uses under other values isn't gone. */
export function sortedOut(
  charts: Charts,
  candidates: readonly Break[],
): Pick<Search, "breaks" | "gated" | "unsettled"> {
  const { base, head, edits, budget } = charts;
  const [breaks, gated, unsettled]: [Break[], Search["gated"][number][], string[]] = [[], [], []];
  for (const broken of candidates) {
    const { keys, values, failure, itemField } = broken;
    if (itemField !== undefined) breaks.push(broken);
    // Where the head names nothing of the map around it, no other values can bring it back.
    else if (!failure && goneMapAround(charts, keys) !== undefined && !isNamed(head, keys)) {
      breaks.push(broken);
      continue;
    }
    if (itemField !== undefined || (!failure && isUsedNearby(charts, broken))) continue;
    const use = failure ? undefined : contextUsing(head, edits.head, keys, [get(values, ...keys) as Json]);
    const gate = leavesOf(use?.values).find(
      (other) => base.defaultAt(other) === undefined && !base.firstReads.has(valuePath(other)),
    );
    if (gate) gated.push({ broken, gate });
    else if (!use && !failure && budget.isSpent) unsettled.push(dotted(keys));
    else if (!use) breaks.push(broken);
  }
  const restsOnBreak = ({ values }: Break): boolean => breaks.some(({ keys }) => get(values, ...keys) !== undefined);
  return { breaks, gated: gated.filter(({ broken }) => !restsOnBreak(broken)), unsettled };
}

interface Exploration extends Search {
  /** For each value that may fare otherwise, where it was read. */
  readonly suspects: ReadonlyMap<InputPath, readonly Trial[]>;
}

/** Without what it rendered, which would fill the memory. */
const trialOf = ({ values, template }: Trial): Trial => ({ values, template });

function explored(charts: Charts): Omit<Exploration, "gated" | "unproven" | "handedOn"> {
  const { base, head, edits, budget } = charts;
  const [breaks, states, newReads, unsettled]: [Break[], Trial[], InputPath[], string[]] = [[], [], [], []];
  const [failed, suspects] = [new Set<string>(), new Map<InputPath, Trial[]>()];
  const baseStates: Trial[] = [];
  for (const template of unique([...edits.base.templates, ...edits.head.templates])) {
    for (const state of editedStatesOf(base, template, edits.base)) {
      baseStates.push(trialOf(state));
      const now = head.run(state);
      if (now) breaks.push(...failuresIn(charts, { ...state, result: now }, failed));
      if (now?.text !== state.result.text) states.push(trialOf(state));
      for (const keys of template.endsWith("NOTES.txt") ? [] : suspectsIn(charts, state.result, now))
        remember(suspects, valuePath(keys), () => []).push({ values: state.values, template });
    }
    for (const state of editedStatesOf(head, template, edits.head)) {
      breaks.push(...failuresIn(charts, state, failed));
      newReads.push(...editedReads(state.result, edits.head));
      states.push(trialOf(state));
    }
    if (budget.isSpent) unsettled.push(`those of ${template}`);
  }
  return { breaks, states, baseStates, newReads: unique(newReads), unsettled, suspects };
}

/** Tries a value in each template that reads it, in the first state where it has an effect. */
function settled(charts: Charts, keys: Keys, contexts: readonly Trial[]): Probe {
  const { base, head, edits, budget } = charts;
  const harmless = new Set<string>();
  for (const context of [...groupBy(contexts, ({ template }) => template).values()].flatMap((all) =>
    all.slice(0, MOST_ATTEMPTS),
  )) {
    const answer = harmless.has(context.template) || budget.isSpent ? "idle" : probed(charts, context, keys);
    if (typeof answer === "object") return answer;
    if (answer === "unharmed") harmless.add(context.template);
  }
  if (harmless.size > 0) return "unharmed";
  const mayBeGone = !budget.isSpent && !head.firstReads.has(valuePath(keys)) && !isObject(base.defaultAt(keys));
  const elsewhere = mayBeGone && contextUsing(base, edits.base, keys, samplesFor(base, keys)[0]?.choices ?? []);
  return elsewhere ? probed(charts, elsewhere, keys) : "idle";
}

/** The highest map around a value of which the head knows nothing any more. */
function goneMapAround({ head }: Charts, keys: Keys): InputPath | undefined {
  const isGone = (above: Keys): boolean =>
    head.defaultAt(above) === undefined && !head.firstReads.has(valuePath(above)) && !isNamed(head, above);
  const gone = keys
    .map((_, depth) => keys.slice(0, depth))
    .slice(1)
    .find(isGone);
  return gone && valuePath(gone);
}

/** So many proofs settle that a whole map is ignored. Only a value that may have moved is still worth its own. */
const PROOFS_FOR_A_MAP = 24;

function settledSuspects(charts: Charts, suspects: Exploration["suspects"]): Pick<Search, "breaks" | "unsettled"> {
  const { base, head, budget } = charts;
  const [breaks, unsettled, proofs] = [[] as Break[], [] as string[], new Map<InputPath | undefined, number>()];
  const newNames = new Set(
    [...head.firstReads.keys()].filter((path) => !base.firstReads.has(path)).map((path) => valueKeys(path).at(-1)),
  );
  for (const [path, contexts] of suspects) {
    const keys = valueKeys(path);
    const map = goneMapAround(charts, keys);
    const count = proofs.get(map) ?? 0;
    if (map !== undefined && count >= PROOFS_FOR_A_MAP && !newNames.has(keys.at(-1))) continue;
    const answer = settled(charts, keys, contexts);
    if (typeof answer === "object") {
      breaks.push(answer);
      proofs.set(map, count + 1);
    } else if (budget.isSpent && (map === undefined || count === 0)) unsettled.push(dotted(keys));
  }
  return { breaks, unsettled };
}

export function searchEdits(charts: Charts): Search {
  const { base, head, budget } = charts;
  const found = explored(charts);
  budget.renew();
  const ofSuspects = settledSuspects(charts, found.suspects);
  const [candidates, unsettled] = [
    [...found.breaks, ...ofSuspects.breaks],
    [...found.unsettled, ...ofSuspects.unsettled],
  ];
  budget.renew();
  const sorted = sortedOut(charts, [...candidates, ...brokenSwitches(charts)]);
  const unread = [...found.suspects.keys()].filter((path) => !head.firstReads.has(path)).map(valueKeys);
  const unproven =
    unread.length === 0 || base.completed({})
      ? []
      : unread.filter((keys) => !isNamed(head, keys)).map((keys) => dotted(keys));
  const handedOn = unread
    .filter((keys) => keys[0] === "global" && isHandedToAbsentChart(head, keys))
    .filter((keys) => !contextUsing(head, charts.edits.head, keys, samplesFor(base, keys)[0]?.choices ?? []))
    .filter((keys) => !head.firstReads.has(valuePath(keys)))
    .map((keys) => dotted(keys));
  return { ...found, ...sorted, unproven, handedOn, unsettled: [...unsettled, ...sorted.unsettled] };
}
