// What other values switch on is upgraded too, so it goes through the same checks.

import { remember } from "../../data/cache.ts";
import { missingFrom, unique, uniqueBy } from "../../data/collections.ts";
import { isToolInput } from "../../data/conventions.ts";
import { canonical, isEmpty, type JsonObject, leavesOf } from "../../data/json.ts";
import { dotted } from "../../data/path.ts";
import type { Installation } from "../../install/installation.ts";
import { upgradeOf } from "../../install/upgrade.ts";
import type { Finding } from "../../model/finding.ts";
import { inContext, withCause } from "../../model/finding.ts";
import type { Checking } from "../check.ts";
import { templateLineOf } from "../variants.ts";
import { isInForeignChart } from "./causes.ts";
import type { Charts } from "./charts.ts";
import { smallest, valuePath } from "./keys.ts";
import { CUSTOM } from "./samples.ts";
import type { Trial } from "./side.ts";

function findingsWith({ base, head }: Charts, values: JsonObject, recheck: Checking["recheck"]): Finding[] {
  if (!base.works(values) || head.refusalsWith(values).some(({ kind }) => kind === "error")) return [];
  const before = base.nearest(values).with?.({ values }) as Installation;
  // Values that render the input of a tool were never installed.
  if (before.objects.some(({ apiVersion }) => isToolInput(apiVersion))) return [];
  const fresh = head.nearest(values).with?.({ values }) as Installation;
  const after = fresh.over?.(before) as Installation;
  base.budget.spend([before, fresh, after].reduce((sum, { rendering }) => sum + (rendering?.steps ?? 0), 0));
  const whole = upgradeOf(before, after);
  // Objects that the values don't reach have been checked.
  const usual = new Set([base, head].flatMap(({ installation }) => installation.objects));
  const pairs = whole.pairs.filter((pair) => !(usual.has(pair.before) && usual.has(pair.after)));
  const upgrade = {
    ...whole,
    pairs,
    added: whole.added.filter((object) => !usual.has(object)),
    removed: whole.removed.filter((object) => !usual.has(object)),
  };
  // A former API version may not be modelled, so nothing shows that it took a key which was made up.
  const movedKinds = pairs.flatMap((pair) => (pair.before.apiVersion === pair.after.apiVersion ? [] : pair.after.kind));
  const isMadeUp = ({ site }: Finding): boolean =>
    movedKinds.includes(site.subject.kind ?? "") && site.path?.split(".").at(-1) === CUSTOM;
  return recheck(upgrade).filter((finding) => finding.level !== "note" && !isMadeUp(finding));
}

/** Each finding carries the fewest values that show it. */
export function variantFindings(
  charts: Charts,
  variants: readonly JsonObject[],
  run: Checking,
): { findings: Finding[]; unsettled: string[] } {
  const { base, budget } = charts;
  const known = new Set(run.earlier.map(templateLineOf));
  const [findings, unsettled]: [Finding[], string[]] = [[], []];
  const tried = new Map<string, Finding[]>();
  // A finding holds on to all that was rendered for it, so those that are known aren't kept.
  const isNew = (finding: Finding): boolean => !known.has(templateLineOf(finding));
  const foundWith = (values: JsonObject): Finding[] =>
    remember(tried, canonical(values), () =>
      isEmpty(values) ? [] : findingsWith(charts, values, run.recheck).filter(isNew),
    );
  for (const given of uniqueBy(variants, canonical)) {
    if (budget.isSpent) unsettled.push(...leavesOf(given).map((keys) => dotted(keys)));
    const values = budget.isSpent ? undefined : base.completed(given);
    for (const key of values ? unique(missingFrom(known, foundWith(values).map(templateLineOf))) : []) {
      const shownBy = (some: JsonObject): Finding | undefined =>
        foundWith(some).find((finding) => templateLineOf(finding) === key);
      const fewest = smallest(values as JsonObject, (fewer) => !budget.isSpent && shownBy(fewer) !== undefined);
      const finding = shownBy(fewest) as Finding;
      known.add(key);
      // With keys that the base didn't know, nobody is upgrading.
      if (base.hasIdleKey(fewest)) continue;
      const found = inContext(finding, { values: fewest });
      findings.push(isInForeignChart(charts, finding.site.place().file) ? withCause(found, "dependency") : found);
    }
  }
  return { findings, unsettled };
}

/** One state for each difference that the change makes to a template. */
export function distinctStates({ base, head }: Charts, states: readonly Trial[]): JsonObject[] {
  const differenceIn = (state: Trial): string => {
    const [old = [], now = []] = [base, head].map((side) => side.run(state)?.text.split("\n") ?? []);
    return [state.template, ...missingFrom(old, now), "", ...missingFrom(now, old), old.length - now.length].join("\n");
  };
  const isKnownToBase = ({ values }: Trial): boolean =>
    leavesOf(values).every(
      (keys) =>
        base.defaultAt(keys) !== undefined ||
        keys.some((_, index) => index > 0 && base.firstReads.has(valuePath(keys.slice(0, index)))) ||
        base.firstReads.has(valuePath(keys)),
    );
  return uniqueBy(states.filter(isKnownToBase), differenceIn).map(({ values }) => values);
}
