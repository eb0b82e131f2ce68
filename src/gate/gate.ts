import type { Config } from "../config/config.ts";
import { versioningOf } from "../config/config.ts";
import { approvalNamesOf } from "../migrations/stored.ts";
import { CAUSES } from "../model/cause.ts";
import type { Approvable, Declaration, Mode } from "../model/report.ts";
import { isHarmful, type Level } from "../model/rule.ts";
import type { Assessed } from "../model/stages.ts";
import { coversBreak } from "../release/bump.ts";
import { keysOf } from "./fingerprint.ts";
import { hasPlaceholder, type WaiverContext, waiverFor } from "./waivers.ts";

/** A finding at its configured level, and whether it passes. */
export interface Judged extends Assessed {
  readonly keys: Approvable;
  readonly declared: Declaration | undefined;
  readonly fails: boolean;
}

export interface Policy extends WaiverContext {
  readonly mode: Mode;
  isApproved(fingerprint: string, finding: Approvable): boolean;
}

function levelOf({ finding: { rule }, level, cause }: Assessed, { rules, causes }: Config): Level | "off" {
  const ofRule = rules[rule.id];
  const usual = ofRule ?? (rule.optional ? "off" : level);
  if (!cause || usual === "off" || !isHarmful(usual)) return usual;
  // A level that the team gave the rule counts for more than the cause's default.
  const ofCause = causes[cause] ?? ofRule ?? CAUSES[cause].level;
  return ofCause === "breaking" ? usual : ofCause;
}

/** Gives findings the levels that the configuration asks for, and drops those that are off. */
export function configured(findings: readonly Assessed[], config: Config): Assessed[] {
  return findings.flatMap((found) => {
    const level = levelOf(found, config);
    return level === "off" ? [] : [found.standing.is === "unreleased" ? found : { ...found, level }];
  });
}

function declarationOf(found: Assessed, keys: Approvable, policy: Policy): Declaration | undefined {
  const { config, mode, stepsOf, isApproved } = policy;
  const waiver = found.level === "note" ? undefined : waiverFor(found, policy);
  if (waiver) return { by: "waiver", reason: hasPlaceholder(waiver) ? "" : waiver.reason };
  if (found.level !== "breaking" || found.finding.rule.onlyWaivers) return undefined;
  const steps = stepsOf(found);
  if (steps.every(({ from, to }) => coversBreak(from, to, versioningOf(config))))
    return { by: "bump", reason: `the bump from ${steps[0]?.from} to ${steps[0]?.to}` };
  if (config.versioning === "none" && (mode === "release" || found.standing.is === "earlier"))
    return { by: "versioning", reason: "versioning: none, under which a release only lists its breaks" };
  return approvalNamesOf(keys).some((fingerprint) => isApproved(fingerprint, keys))
    ? { by: "approval", reason: `the label ${config.labels.approved}` }
    : undefined;
}

/** Declaring a finding lets it pass, and never changes its level. */
export function judge(found: Assessed, policy: Policy): Judged {
  const keys = keysOf(found);
  const declared = declarationOf(found, keys, policy);
  return { ...found, keys, declared, fails: isHarmful(found.level) && !declared };
}
