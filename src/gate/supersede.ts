import { groupBy } from "../data/collections.ts";
import type { Finding } from "../model/finding.ts";
import { rank } from "../model/rule.ts";

/** One finding hides another only once both have their final level, or a lowered one would take a higher one with it. */
export function withoutSuperseded(findings: readonly Finding[]): Finding[] {
  const hiding = groupBy(
    findings.filter(({ rule }) => rule.supersedes),
    ({ subject }) => subject.name,
  );
  const hides = (finding: Finding, other: Finding): boolean =>
    finding.rule.supersedes?.includes(other.rule) === true &&
    rank(finding.level) >= rank(other.level) &&
    (other.path === undefined || other.path === finding.path);
  return findings.filter((other) => !hiding.get(other.subject.name)?.some((finding) => hides(finding, other)));
}
