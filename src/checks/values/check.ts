// A chart's values are its API. The edits to a chart say where to look; rendering both sides decides.

import { missingFrom, unique } from "../../data/collections.ts";
import { Refused } from "../../data/errors.ts";
import { get, objectAt } from "../../data/json.ts";
import { listed } from "../../data/words.ts";
import type { Rendering } from "../../install/helm/render.ts";
import type { Upgrade } from "../../install/upgrade.ts";
import type { Change } from "../../model/change.ts";
import type { Finding } from "../../model/finding.ts";
import { objectRefused } from "../admission/check.ts";
import { type Checking, defineCheck } from "../check.ts";
import { addedValues, defaultFindings } from "./defaults.ts";
import { changedDefaults, editsOf } from "./edits.ts";
import { newFailures, refusalsOf } from "./failures.ts";
import { absentDependencyFindings, breakFindings, gatedFindings } from "./findings.ts";
import { breaksIn, givenValues } from "./given.ts";
import { leavesOf } from "./keys.ts";
import { failuresWith, provenFailure, provenIgnored } from "./proof.ts";
import { successorOfValue } from "./renames.ts";
import { idleValueRefused, valueFails, valuesUndecided } from "./rules.ts";
import { schemaBreaks } from "./schema-change.ts";
import { searchEdits, sortedOut } from "./search.ts";
import { Budget, type Charts, Side } from "./side.ts";
import { contextUsing } from "./uses.ts";
import { distinctStates, variantFindings } from "./variants.ts";

function chartsOf({ before, after }: Upgrade, { changed }: Change): Charts | undefined {
  const fresh = after?.fresh;
  if (!before?.rendering || !fresh?.rendering) return undefined;
  // A chart that doesn't render is another finding, or unchecked.
  const isBroken = ({ gaps, templates }: Rendering): boolean =>
    gaps.length > 0 ||
    [...templates.values()].some((result) =>
      result.gaps.some(({ error, isExpected }) => error instanceof Refused && !isExpected),
    );
  if (isBroken(before.rendering) || isBroken(fresh.rendering)) return undefined;
  const budget = new Budget();
  const [base, head] = [new Side(before, budget), new Side(fresh, budget)];
  const defaults = changedDefaults(base, head);
  return {
    base,
    head,
    budget,
    edits: { base: editsOf(base, head, defaults, changed), head: editsOf(head, base, defaults, changed) },
  };
}

function inOwnBudget<Result>({ budget }: Charts, task: () => Result): Result {
  budget.renew();
  return task();
}

function* compared(charts: Charts, run: Checking): Iterable<Finding> {
  const { base, head } = charts;
  const search = searchEdits(charts);
  const schema = inOwnBudget(charts, () => schemaBreaks(charts));
  const given = inOwnBudget(charts, () => givenValues(charts, run.change.values));
  const working = given.filter(({ document }) => base.works(objectAt(document.value)));
  const ofFiles = inOwnBudget(charts, () => working.map((file) => breaksIn(charts, file)));
  const ofTests = inOwnBudget(charts, () =>
    sortedOut(
      charts,
      ofFiles.flatMap((file) => file.breaks).filter(({ givenIn }) => !givenIn),
    ),
  );
  const breaks = [
    ...search.breaks,
    ...schema.breaks,
    ...ofTests.breaks,
    ...ofFiles.flatMap((file) => file.breaks).filter(({ givenIn }) => givenIn),
  ];
  const successors = new Map(breaks.map((broken) => [broken, successorOfValue(charts, broken, search.newReads)]));
  const broken = [...breaks, ...search.gated.map((one) => one.broken)]
    .filter(({ keys }) => keys.length > 0)
    .map(({ keys }) => keys);
  yield* breakFindings(charts, breaks, successors);
  yield* gatedFindings(charts, search.gated);
  yield* absentDependencyFindings(charts);
  yield* inOwnBudget(charts, () => [...defaultFindings(charts, broken)]);
  yield* addedValues(
    charts,
    search.newReads,
    [...successors.values()].flatMap((keys) => (keys ? [keys] : [])),
  );

  const variants = [
    ...working.map(({ document }) => objectAt(document.value)),
    ...inOwnBudget(charts, () => distinctStates(charts, search.states)),
  ];
  const upgraded = inOwnBudget(charts, () => variantFindings(charts, variants, run));
  const failing = breaks.filter(({ failure }) => failure?.kind === "object");
  yield* upgraded.findings.filter(
    ({ rule, values }) => rule !== objectRefused || !failing.some(({ keys }) => get(values, ...keys) !== undefined),
  );

  const site = { subject: { name: head.installation.name }, place: head.usual.chart.metadata.place("name") };
  const unsettled = unique([search, schema, ...ofFiles, ofTests, upgraded].flatMap((part) => part.unsettled));
  if (unsettled.length > 0)
    yield valuesUndecided.at(
      site,
      `The budget of steps ran out before these values were settled: ${listed(unsettled, 12)}.`,
      { extent: unsettled },
    );
  for (const { document } of missingFrom(working, given).filter(({ isOwn }) => isOwn)) {
    const [failure] = [
      ...refusalsOf(base.whole(objectAt(document.value))),
      ...newFailures(base.usual, base.whole(objectAt(document.value))),
    ];
    yield valuesUndecided.at(
      site,
      `${document.file} wasn't tried, since it doesn't work with the base either: ${failure?.reason}.`,
      { fix: "Give the values that the old chart was installed with." },
    );
  }
}

/** With a release in place of the base: those of the change's findings that hold for it too. */
function* replayed(charts: Charts, findings: readonly Finding[], run: Checking): Iterable<Finding> {
  const { base, head, edits } = charts;
  for (const finding of findings.filter(({ foundIn, values }) => values && foundIn === head.installation.file)) {
    charts.budget.renew();
    const { values = {}, settings, rule } = finding;
    const completed = base.completed(values);
    const holds = settings
      ? settings.some(
          ({ keys, value }) => contextUsing(base, edits.base, keys, [value]) || provenIgnored(charts, values, keys),
        )
      : rule.concern === valueFails.concern
        ? completed &&
          (rule === idleValueRefused ||
            finding.affected ||
            failuresWith(charts, completed).some(
              ({ key }) => provenFailure(charts, completed, key)?.wasIdle === false,
            ) ||
            leavesOf(values).every((keys) => base.hasEffect(completed, keys)))
        : variantFindings(charts, [values], { ...run, earlier: () => [] }).findings.some(
            (other) => other.rule === rule,
          );
    if (holds || charts.budget.isSpent) yield finding;
  }
  yield* absentDependencyFindings(charts);
  yield* defaultFindings(charts, []);
}

export const chartValues = defineCheck({
  kinds: [],

  lastly(upgrade, run) {
    const charts = chartsOf(upgrade, run.change);
    const asked = run.change.focus?.findings;
    return !charts ? [] : asked ? replayed(charts, asked, run) : compared(charts, run);
  },
});
