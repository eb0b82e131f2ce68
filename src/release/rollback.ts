// A rollback is the comparison of two releases, backwards.

import type { Comparison } from "../model/comparison.ts";
import type { Finding } from "../model/finding.ts";
import { wordsOf } from "../model/message.ts";
import { findingIn } from "../model/stages.ts";
import { subjectText } from "../model/subject.ts";

export interface Rollback {
  readonly outcome: "safe" | "lossy" | "refused" | "unknown";
  /** What is refused, lost or unknown; the worst first. */
  readonly reasons: readonly string[];
}

/** A finding as a reason in a table, where nothing else says what it is about. */
export function reasonOf(finding: Finding): string {
  const [subject, words] = [subjectText(finding.site.subject), wordsOf(finding)];
  return words.includes(subject) ? words : `${subject}: ${words}`;
}

/** Going back to an old default refuses and drops nothing. */
const isLoss = ({ level, rule }: Finding): boolean => level === "breaking" && rule.task !== "set-defaults";

/** `backwards` has the newer release as its base. `keptCrds` are those that Helm leaves on the cluster. */
export function rollbackOf(backwards: Comparison, keptCrds: ReadonlySet<string>): Rollback {
  const losesNothing = ({ rule, site }: Finding): boolean =>
    rule.removesCrd === true && keptCrds.has(site.subject.name);
  const findings = backwards.findings
    .map(findingIn)
    .filter((finding) => !finding.rule.optional && !losesNothing(finding));
  const said = (some: readonly Finding[]): string[] => some.map(reasonOf);
  const candidates: Rollback[] = [
    { outcome: "refused", reasons: said(findings.filter(({ level }) => level === "blocker")) },
    { outcome: "lossy", reasons: said(findings.filter(isLoss)) },
    {
      outcome: "unknown",
      reasons: [
        ...backwards.unchecked.map(({ file, reason }) => `${file} wasn't checked: ${reason}.`),
        ...said(findings.filter(({ rule }) => rule.isUndecided)),
      ],
    },
  ];
  return candidates.find(({ reasons }) => reasons.length > 0) ?? { outcome: "safe", reasons: [] };
}
