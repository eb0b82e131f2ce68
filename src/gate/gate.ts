// A break stops one change: the one that makes it.

import type { Config } from "../config/config.ts";
import { versioningOf } from "../config/config.ts";
import { approvalNamesOf } from "../migrations/stored.ts";
import { affectedIn } from "../model/evidence.ts";
import type { Approvable, Declaration, Mode, WayToDeclare } from "../model/report.ts";
import { isHarmful } from "../model/rule.ts";
import type { Assessed, PastChange } from "../model/stages.ts";
import { bumpBetween, coversBreak } from "../release/bump.ts";
import { keysOf } from "./fingerprint.ts";
import type { Levelled } from "./levels.ts";
import type { WaiverContext } from "./waivers.ts";
import { hasPlaceholder, waiverFor } from "./waivers.ts";

/** A finding at its configured level, and whether it passes. */
export interface Judged extends Levelled {
  readonly keys: Approvable;
  readonly declared: Declaration | undefined;
  /** For a break that earlier changes made: the first that didn't declare it, or else the first. */
  readonly madeIn: PastChange | undefined;
  readonly fails: boolean;
}

export interface Policy extends WaiverContext {
  readonly mode: Mode;
  isApproved(fingerprint: string, finding: Approvable): boolean;
  /** Approvals are labels on pull requests, as against `--approved`. */
  readonly readsLabels: boolean;
  /** Whether the change that is being checked announces a break. */
  readonly isAnnounced: boolean;
  makersOf(found: Assessed): readonly PastChange[];
}

export const isOwnBreak = ({ standing }: Assessed, { mode }: Pick<Policy, "mode">): boolean =>
  mode === "pr" && standing.is === "new";

/** With these, only a bump or a waiver lets a break into a version. */
export const isStrict = ({ versioning }: Config): boolean => versioning === "semver" || versioning === "minor";

export const setsVersion = (found: Assessed, { stepsOf }: WaiverContext): boolean =>
  stepsOf(found).some(({ isSet }) => isSet);

export function shipsInPatch(found: Assessed, { stepsOf, config }: WaiverContext): boolean {
  return stepsOf(found).some(
    ({ from, to, isSet }) => isSet && bumpBetween(from, to, versioningOf(config).successors) === "patch",
  );
}

/** A version number warns others. It doesn't help those who have just seen that they are hit. */
export const hitsYourOwn = ({ affected, evidence }: Assessed): boolean =>
  [...affected, ...affectedIn(evidence)].some(({ isYours }) => isYours);

function byBump(found: Assessed, { stepsOf, config }: Policy): Declaration | undefined {
  const steps = stepsOf(found);
  const isCovered = !hitsYourOwn(found) && steps.every(({ from, to }) => coversBreak(from, to, versioningOf(config)));
  return isCovered ? { by: "bump", reason: `the bump from ${steps[0]?.from} to ${steps[0]?.to}` } : undefined;
}

const BY_DEPRECATION: Declaration = { by: "deprecation", reason: "its deprecation in the last release" };

const isApproved = (found: Assessed, policy: Policy): boolean =>
  approvalNamesOf(keysOf(found)).some((fingerprint) => policy.isApproved(fingerprint, keysOf(found)));

function inOwnChange(found: Assessed, policy: Policy): Declaration | undefined {
  const { config } = policy;
  const counts = (way: WayToDeclare): boolean => config.declaredBy.includes(way);
  const bump = counts("bump") ? byBump(found, policy) : undefined;
  if (bump || (isStrict(config) && setsVersion(found, policy))) return bump;
  if (counts("approval") && isApproved(found, policy))
    return { by: "approval", reason: policy.readsLabels ? `the label ${config.labels.approved}` : "--approved" };
  if (counts("deprecation") && found.wasDeprecated && !shipsInPatch(found, policy)) return BY_DEPRECATION;
  return counts("announcement") && policy.isAnnounced
    ? { by: "announcement", reason: "the change's own announcement" }
    : undefined;
}

const isDeclaredIn = ({ isApproved, isAnnounced }: PastChange): boolean => isApproved || isAnnounced;

function inEarlierChange(found: Assessed, policy: Policy): Declaration | undefined {
  const { config, mode } = policy;
  const bump = byBump(found, policy);
  if (bump) return bump;
  if (config.versioning === "none")
    return { by: "versioning", reason: "versioning: none, under which a release only lists its breaks" };
  if (isStrict(config) || shipsInPatch(found, policy)) return undefined;
  if (mode === "pr") return { by: "merged", reason: "the merge of the change that made it" };
  if (isApproved(found, policy)) return { by: "approval", reason: "--approved" };
  if (found.wasDeprecated) return BY_DEPRECATION;
  const makers = policy.makersOf(found);
  if (makers.length === 0 || !makers.every(isDeclaredIn)) return undefined;
  return makers[0]?.isApproved
    ? { by: "approval", reason: `the label ${config.labels.approved} on the change that made it` }
    : { by: "announcement", reason: "the announcement in the change that made it" };
}

function declarationOf(found: Assessed, policy: Policy): Declaration | undefined {
  const {
    level,
    finding: { rule, context },
  } = found;
  const isBreak = level === "breaking" && !rule.onlyWaivers;
  const isOwn = isOwnBreak(found, policy);
  const takesWaiver = level !== "note" && !(isBreak && isOwn && !policy.config.declaredBy.includes("waiver"));
  const waiver = takesWaiver ? waiverFor(found, policy) : undefined;
  if (waiver) return { by: "waiver", reason: hasPlaceholder(waiver) ? "" : waiver.reason };
  if (!isBreak) return undefined;
  if (context.publishedIn !== undefined && !isStrict(policy.config))
    return { by: "merged", reason: `its publication in ${context.publishedIn}` };
  return isOwn ? inOwnChange(found, policy) : inEarlierChange(found, policy);
}

/** Declaring a finding lets it pass, and never changes its level. */
export function judge(found: Levelled, policy: Policy): Judged {
  const [declared, makers] = [declarationOf(found, policy), policy.makersOf(found)];
  const madeIn = makers.find((change) => !isDeclaredIn(change)) ?? makers[0];
  return { ...found, keys: keysOf(found), declared, madeIn, fails: isHarmful(found.level) && !declared };
}
