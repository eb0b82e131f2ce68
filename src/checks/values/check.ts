// A chart's values are its API. The edits to a chart say where to look; rendering both sides decides.

import { missingFrom, unique } from "../../data/collections.ts";
import { OverLimit, Refused } from "../../data/errors.ts";
import { equal, get, objectAt } from "../../data/json.ts";
import { dotted } from "../../data/path.ts";
import type { Rendering } from "../../install/helm/render.ts";
import type { Upgrade } from "../../install/upgrade.ts";
import type { Change } from "../../model/change.ts";
import type { Finding } from "../../model/finding.ts";
import { relativeTo } from "../../tree/paths.ts";
import { objectRefused } from "../admission/check.ts";
import { type Checking, defineCheck } from "../check.ts";
import { mayReachAbsentHelper } from "./absent.ts";
import { inLightOfFiles } from "./causes.ts";
import type { Charts } from "./charts.ts";
import { addedValues, defaultFindings } from "./defaults.ts";
import { changedDefaults, editsOf } from "./edits.ts";
import { absentDependencyFindings, breakFindings, gatedFindings } from "./findings.ts";
import { breaksIn, type GivenValues, givenValues } from "./given.ts";
import { lacksParentsGlobal } from "./globals.ts";
import { olderClusterFindings } from "./older-clusters.ts";
import { holdingForRelease } from "./released.ts";
import { successorOfValue } from "./renames.ts";
import { valuesUndecided } from "./rules.ts";
import { schemaBreaks } from "./schema-change.ts";
import { type Search, searchEdits, sortedOut } from "./search.ts";
import { Budget, Side } from "./side.ts";
import { distinctStates, variantFindings } from "./variants.ts";

function chartsOf(upgrade: Upgrade, { changed }: Change): Charts | undefined {
  const { before, after } = upgrade;
  const fresh = after?.fresh;
  if (!before?.rendering || !fresh?.rendering || before.isRenderedByOperator) return undefined;
  // A template that only one side renders is another finding, or unchecked.
  const brokenIn = ({ chart, templates, gaps }: Rendering): string[] => {
    const refused = [...templates.values()].flatMap((result) =>
      result.gaps.filter(({ error }) => error instanceof Refused),
    );
    return unique([...gaps, ...refused].map(({ hides }) => relativeTo(chart.folder, hides ?? ""))).sort();
  };
  const isOverLimit = [before, fresh].some(({ gaps }) => gaps.some(({ error }) => error instanceof OverLimit));
  if (isOverLimit || !equal(brokenIn(before.rendering), brokenIn(fresh.rendering))) return undefined;
  const budget = new Budget();
  const base = new Side(before, budget);
  const head = new Side(fresh, budget, base);
  const defaults = changedDefaults(base, head);
  return {
    base,
    head,
    budget,
    defaults,
    changed,
    edits: { base: editsOf(base, head, defaults, changed), head: editsOf(head, base, defaults, changed) },
  };
}

function inOwnBudget<Result>({ budget }: Charts, task: () => Result): Result {
  budget.renew();
  return task();
}

function untriedFindings(
  { base, head }: Charts,
  { unsettled, unproven, handedOn }: Pick<Search, "unsettled" | "unproven" | "handedOn">,
  unfit: readonly GivenValues[],
): Finding[] {
  const site = { subject: { name: head.installation.name }, place: head.usual.chart.metadata.place("name") };
  const doubts = [
    { why: "budget", keys: unsettled },
    { why: "unproven", keys: unproven },
    { why: "handed on", keys: handedOn },
  ] as const;
  const ofFiles = unfit.map(({ document }) => {
    const [failure] = base.failuresWith(objectAt(document.value));
    return valuesUndecided.at(site, {
      file: document.file,
      reason: failure?.reason,
      fix: "Give the values that the old chart was installed with.",
    });
  });
  return [...doubts.filter(({ keys }) => keys.length > 0).map((doubt) => valuesUndecided.at(site, doubt)), ...ofFiles];
}

/** The breaks that whole files show. Those of a chart's tests are held to the same standard as samples. */
function searchFiles(charts: Charts, files: readonly GivenValues[]): Pick<Search, "breaks" | "unsettled"> {
  const results = inOwnBudget(charts, () => files.map((file) => breaksIn(charts, file)));
  const breaks = results.flatMap((result) => result.breaks.map((broken) => ({ ...broken, isInFile: true })));
  const ofTests = inOwnBudget(charts, () =>
    sortedOut(
      charts,
      breaks.filter(({ givenIn }) => !givenIn),
    ),
  );
  return {
    breaks: [...ofTests.breaks, ...breaks.filter(({ givenIn }) => givenIn)],
    unsettled: [...results, ofTests].flatMap((result) => result.unsettled),
  };
}

function compared(charts: Charts, checking: Checking): Finding[] {
  const search = searchEdits(charts);
  const schema = inOwnBudget(charts, () => schemaBreaks(charts));
  const given = inOwnBudget(charts, () => givenValues(charts, checking.change.values));
  const working = given.filter(({ document }) => charts.base.works(objectAt(document.value)));
  const inFiles = searchFiles(charts, working);

  const suspected = [search, schema, inFiles]
    .flatMap((part) => part.breaks)
    .filter((broken) => !lacksParentsGlobal(charts, broken));
  const doubtful = suspected.filter((broken) => mayReachAbsentHelper(charts, broken));
  const breaks = missingFrom(doubtful, suspected);
  const handedOn = unique([...search.handedOn, ...doubtful.map(({ keys }) => dotted(keys))]);
  const successors = new Map(breaks.map((broken) => [broken, successorOfValue(charts, broken, search.newReads)]));
  const brokenKeys = [...breaks, ...search.gated.map(({ broken }) => broken)]
    .map(({ keys }) => keys)
    .filter((keys) => keys.length > 0);
  const newKeys = [...successors.values()].filter((keys) => keys !== undefined);

  const ofFiles = working.map(({ document }) => objectAt(document.value));
  const variants = [...ofFiles, ...distinctStates(charts, search.states)];
  const upgraded = inOwnBudget(charts, () => variantFindings(charts, variants, checking));
  const isSaidOfValue = ({ rule, context: { values } }: Finding): boolean =>
    rule === objectRefused &&
    breaks.some(({ keys, failure }) => failure?.kind === "object" && get(values, ...keys) !== undefined);

  const unsettled = [search, schema, inFiles, upgraded].flatMap((part) => part.unsettled);
  const unfit = missingFrom(working, given).filter(({ isOwn }) => isOwn);
  return [
    ...breakFindings(charts, breaks, successors),
    ...gatedFindings(charts, search.gated),
    ...inOwnBudget(charts, () => olderClusterFindings(charts, search.baseStates, brokenKeys)),
    ...absentDependencyFindings(charts),
    ...inOwnBudget(charts, () => [...defaultFindings(charts, brokenKeys)]),
    ...addedValues(charts, search.newReads, newKeys),
    ...upgraded.findings
      .filter((finding) => !isSaidOfValue(finding))
      .map((finding) => inLightOfFiles(finding, ofFiles)),
    ...untriedFindings(charts, { ...search, unsettled, handedOn }, unfit),
  ];
}

export const chartValues = defineCheck({
  kinds: [],
  lastly(upgrade, checking) {
    const charts = checking.change.isAboutRefusals ? undefined : chartsOf(upgrade, checking.change);
    const asked = checking.change.focus?.findings;
    if (!charts) return [];
    return asked ? holdingForRelease(charts, asked, checking) : compared(charts, checking);
  },
});
