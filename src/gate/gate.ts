import type { Config } from "../config/config.ts";
import type { Finding } from "../model/finding.ts";
import type { Approvable, Declaration } from "../model/report.ts";
import { isHarmful } from "../model/rule.ts";
import { keysOf } from "./fingerprint.ts";
import { waives } from "./waivers.ts";

export interface Judged {
  readonly finding: Finding;
  readonly fingerprint: string;
  readonly declared: Declaration | undefined;
  readonly fails: boolean;
}

export interface Policy {
  readonly config: Config;
  /** The bump that declares a break, if one does. */
  bumpFor(finding: Finding): string | undefined;
  isApproved(fingerprint: string, finding: Approvable): boolean;
}

/** Gives findings the levels that the configuration asks for, and drops those that are off. */
export function configured(findings: readonly Finding[], { rules }: Config): Finding[] {
  return findings.flatMap((finding) => {
    const level = rules[finding.rule.id] ?? (finding.rule.optional ? "off" : finding.level);
    return level === "off" ? [] : [finding.isUnreleased ? finding : { ...finding, level }];
  });
}

function declarationOf(
  finding: Finding,
  keys: Approvable,
  { config, bumpFor, isApproved }: Policy,
): Declaration | undefined {
  const waiver = finding.level === "note" ? undefined : config.waivers.find((candidate) => waives(candidate, finding));
  if (waiver) return { by: "waiver", reason: waiver.reason };
  if (finding.level !== "breaking" || finding.rule.onlyWaivers) return undefined;
  const bump = bumpFor(finding);
  return bump
    ? { by: "bump", reason: bump }
    : isApproved(keys.fingerprint, keys)
      ? { by: "approval", reason: `the label ${config.labels.approved}` }
      : undefined;
}

/** Declaring a finding lets it pass, and never changes its level. */
export function judge(finding: Finding, policy: Policy): Judged {
  const keys = keysOf(finding);
  const declared = declarationOf(finding, keys, policy);
  return { finding, fingerprint: keys.fingerprint, declared, fails: isHarmful(finding.level) && !declared };
}
