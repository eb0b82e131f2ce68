import { isAmongSources, isJavaResource } from "../data/conventions.ts";
import { isAmongOperands } from "../install/built-in.ts";
import { installationOf, narrowed, type Upgrade, upgradeOf } from "../install/upgrade.ts";
import { CRD_KIND } from "../kubernetes/crd.ts";
import type { Change } from "../model/change.ts";
import type { Outcome } from "../model/comparison.ts";
import { type Finding, inContext } from "../model/finding.ts";
import { distinctFindings, newSince } from "../model/identity.ts";
import { located } from "../model/stages.ts";
import { blamed } from "./blame.ts";
import type { Check, Touched } from "./check.ts";
import * as areas from "./list.ts";

const CHECKS: readonly Check[] = Object.values<object>(areas)
  .flatMap((area) => Object.values(area))
  .filter((exported): exported is Check => typeof exported === "object" && "reads" in exported);

function shownTo(check: Check, upgrades: readonly Upgrade[]): Upgrade[] {
  return upgrades
    .filter((upgrade) => check.readsIllustrations || !installationOf(upgrade).isIllustration)
    .map((upgrade) => narrowed(upgrade, ({ kind }) => check.reads(kind, installationOf(upgrade))));
}

/** The findings of the checks that look at one installation at a time. */
export function checkUpgrade(whole: Upgrade, checks = CHECKS): Finding[] {
  const findings = checks.flatMap((check) =>
    shownTo(check, [whole]).flatMap((upgrade) => [
      ...(check.upgrade?.(upgrade) ?? []),
      ...upgrade.pairs.flatMap(({ before, after }) => [...(check.objects?.(before, after, upgrade) ?? [])]),
    ]),
  );
  return distinctFindings(findings);
}

/** A chart may harm any upgrade, even one to itself. Where the base did so already, the change isn't to blame. */
function checkChange(upgrade: Upgrade, checks = CHECKS): Finding[] {
  const { before } = upgrade;
  const found = checkUpgrade(upgrade, checks);
  const again = found.length > 0 ? before?.over?.(before) : undefined;
  const isSteady =
    again?.objects.every((object, index) => object === before?.objects[index]) &&
    again.objects.length === before?.objects.length;
  return !again || isSteady ? found : newSince(checkUpgrade(upgradeOf(before, again), checks), found);
}

function isAppliedByOperator(upgrade: Upgrade, { base, head, goCodeOf }: Change): boolean {
  const { file, upgradedBy, allOf } = installationOf(upgrade);
  if (upgradedBy !== "kubectl") return false;
  if (isJavaResource(file) || (goCodeOf !== undefined && isAmongSources(file))) return true;
  // The base decides, so that a change can't excuse itself in a Dockerfile. What brings CRDs installs the operator.
  return isAmongOperands(upgrade.before ? base : head, file) && allOf(CRD_KIND).length === 0;
}

export function runChecks(touched: Touched): Outcome[] {
  const { change, upgrades } = touched;
  const ofOtherFiles = CHECKS.flatMap((check) => [...(check.otherFiles?.(touched) ?? [])]);
  const ofEach = upgrades.flatMap((upgrade) => {
    const installation = installationOf(upgrade);
    const { owner, file } = installation;
    const found = checkChange(upgrade);
    const recheck = (variant: Upgrade): Finding[] =>
      checkChange(
        variant,
        CHECKS.filter(({ isAboutDefaults }) => !isAboutDefaults),
      );
    for (const check of CHECKS)
      found.push(...(check.lastly?.(upgrade, { change, earlier: [...found], recheck }) ?? []));
    const isInput = found.length > 0 && isAppliedByOperator(upgrade, change);
    return found
      .map((finding) => (isInput ? inContext(finding, { isAppliedByOperator: true }) : finding))
      .map((finding) =>
        blamed(change, located(finding, { owners: owner ? [owner] : [], foundIn: file }), installation),
      );
  });
  const across = CHECKS.flatMap((check) => [
    ...(check.repository?.({ ...touched, upgrades: shownTo(check, upgrades) }) ?? []),
  ]);
  return [{ findings: [...ofEach, ...across] }, ...ofOtherFiles];
}
