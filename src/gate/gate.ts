import { createHash } from "node:crypto";
import type { Config, Waiver } from "../config/config.ts";
import { canonical } from "../data/json.ts";
import { topOf } from "../manifest/document.ts";
import type { Approvable, Declaration } from "../report.ts";
import { type Finding, identityOf, isHarmful, wordingOf } from "../rule.ts";
import { unusedWaiver } from "./rules.ts";

export interface Judged extends Approvable {
  readonly finding: Finding;
  readonly declared: Declaration | undefined;
  readonly fails: boolean;
}

export interface Policy {
  readonly config: Config;
  /** The bump that declares a break, if one does. */
  bumpFor(finding: Finding): string | undefined;
  isApproved(fingerprint: string, finding: Approvable): boolean;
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

function declarationOf(finding: Finding, keys: Approvable, { config, bumpFor, isApproved }: Policy): Declaration | undefined {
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

const digestOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 12);

function keysOf(finding: Finding): Approvable {
  const [fingerprint, former] = [digestOf(identityOf(finding)), digestOf(wordingOf(finding))];
  return {
    fingerprint,
    ...(former !== fingerprint && { formerFingerprint: former }),
    ...(finding.extent !== undefined && { extent: digestOf(canonical(finding.extent)) }),
  };
}

/** Declaring a finding lets it pass, and never changes its level. */
export function judge(finding: Finding, policy: Policy): Judged {
  const keys = keysOf(finding);
  const declared = declarationOf(finding, keys, policy);
  return { finding, ...keys, declared, fails: isHarmful(finding.level) && !declared };
}
