import { createHash } from "node:crypto";
import type { Config, Waiver } from "../config/config.ts";
import { topOf } from "../manifest/document.ts";
import type { Declaration } from "../report.ts";
import { type Finding, identityOf, isHarmful } from "../rule.ts";
import { unusedWaiver } from "./rules.ts";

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
  isApproved(fingerprint: string): boolean;
}

/** `spec.size` covers `spec.size.max` and `spec.size[*]`, but not `spec.sizes`. */
function covers(wanted: string | undefined, actual: string | undefined, separators: string): boolean {
  return (
    wanted === undefined ||
    actual === wanted ||
    (actual?.startsWith(wanted) === true && separators.includes(actual[wanted.length] as string))
  );
}

export function waives({ rule, subject, path }: Waiver, finding: Finding): boolean {
  return (rule ?? finding.rule.id) === finding.rule.id && covers(subject, finding.subject, "/@") && covers(path, finding.path, ".[");
}

/** Gives findings the levels that the configuration asks for, and drops those that are off. */
export function configured(findings: readonly Finding[], { rules }: Config): Finding[] {
  return findings.flatMap((finding) => {
    const level = rules[finding.rule.id] ?? (finding.rule.optional ? "off" : finding.level);
    return level === "off" ? [] : [finding.isUnreleased ? finding : { ...finding, level }];
  });
}

export function unusedWaivers({ waivers, file }: Config, findings: readonly Finding[]): Finding[] {
  return waivers
    .filter((waiver) => !findings.some((finding) => waives(waiver, finding)))
    .map(({ rule, subject, path, line }) =>
      unusedWaiver.at(
        { subject: file, place: topOf(file, line) },
        `The waiver for ${[rule, subject, path].filter(Boolean).join(" ")} no longer matches anything.`,
      ),
    );
}

function declarationOf(finding: Finding, fingerprint: string, { config, bumpFor, isApproved }: Policy): Declaration | undefined {
  const waiver = finding.level === "note" ? undefined : config.waivers.find((candidate) => waives(candidate, finding));
  if (waiver) return { by: "waiver", reason: waiver.reason };
  if (finding.level !== "breaking" || finding.rule.onlyWaivers) return undefined;
  const bump = bumpFor(finding);
  return bump
    ? { by: "bump", reason: bump }
    : isApproved(fingerprint)
      ? { by: "approval", reason: `the label ${config.labels.approved}` }
      : undefined;
}

/** Declaring a finding lets it pass, and never changes its level. */
export function judge(finding: Finding, policy: Policy): Judged {
  const fingerprint = createHash("sha256").update(identityOf(finding)).digest("hex").slice(0, 12);
  const declared = declarationOf(finding, fingerprint, policy);
  return { finding, fingerprint, declared, fails: isHarmful(finding.level) && !declared };
}
