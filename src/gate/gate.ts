import type { Config } from "../config/config.ts";
import { versioningOf } from "../config/config.ts";
import { CAUSES } from "../model/cause.ts";
import type { Finding } from "../model/finding.ts";
import type { Approvable, Declaration, Mode } from "../model/report.ts";
import { isHarmful, type Level } from "../model/rule.ts";
import { coversBreak } from "../release/bump.ts";
import { keysOf } from "./fingerprint.ts";
import { hasPlaceholder, type WaiverContext, waiverFor } from "./waivers.ts";

export interface Judged {
  readonly finding: Finding;
  readonly fingerprint: string;
  readonly declared: Declaration | undefined;
  readonly fails: boolean;
}

export interface Policy extends WaiverContext {
  readonly mode: Mode;
  isApproved(fingerprint: string, finding: Approvable): boolean;
}

function levelOf({ rule, level, cause }: Finding, { rules, causes }: Config): Level | "off" {
  const ofRule = rules[rule.id];
  const usual = ofRule ?? (rule.optional ? "off" : level);
  if (!cause || usual === "off" || !isHarmful(usual)) return usual;
  // A level that the team gave the rule counts for more than the cause's default.
  const ofCause = causes[cause] ?? ofRule ?? CAUSES[cause].level;
  return ofCause === "breaking" ? usual : ofCause;
}

/** Gives findings the levels that the configuration asks for, and drops those that are off. */
export function configured(findings: readonly Finding[], config: Config): Finding[] {
  return findings.flatMap((finding) => {
    const level = levelOf(finding, config);
    return level === "off" ? [] : [finding.isUnreleased ? finding : { ...finding, level }];
  });
}

function declarationOf(finding: Finding, keys: Approvable, policy: Policy): Declaration | undefined {
  const { config, mode, stepsOf, isApproved } = policy;
  const waiver = finding.level === "note" ? undefined : waiverFor(finding, policy);
  if (waiver) return { by: "waiver", reason: hasPlaceholder(waiver) ? "" : waiver.reason };
  if (finding.level !== "breaking" || finding.rule.onlyWaivers) return undefined;
  const steps = stepsOf(finding);
  if (steps.every(({ from, to }) => coversBreak(from, to, versioningOf(config))))
    return { by: "bump", reason: `the bump from ${steps[0]?.from} to ${steps[0]?.to}` };
  if (config.versioning === "none" && (mode === "release" || finding.isEarlier))
    return { by: "versioning", reason: "versioning: none, under which a release only lists its breaks" };
  return isApproved(keys.fingerprint, keys)
    ? { by: "approval", reason: `the label ${config.labels.approved}` }
    : undefined;
}

/** Declaring a finding lets it pass, and never changes its level. */
export function judge(finding: Finding, policy: Policy): Judged {
  const keys = keysOf(finding);
  const declared = declarationOf(finding, keys, policy);
  return { finding, fingerprint: keys.fingerprint, declared, fails: isHarmful(finding.level) && !declared };
}
