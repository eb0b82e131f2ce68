import type { Config } from "../config/config.ts";
import { groupBy, uniqueBy } from "../data/collections.ts";
import type { Finding } from "../model/finding.ts";
import type { WaiverScope } from "../model/report.ts";
import { subjectText } from "../model/subject.ts";
import { topOf } from "../yaml/document.ts";
import { keysOf } from "./fingerprint.ts";
import { unusedWaiver } from "./rules.ts";

const [SUBJECT_SEPARATORS, PATH_SEPARATORS] = [/[/@]/g, /[.[]/g];

/** What a waiver may say in order to cover a subject or a path: `spec.size` covers `spec.size.max`, but not `spec.sizes`. */
function scopesCovering(text: string | undefined, separators: RegExp): (string | undefined)[] {
  return text === undefined
    ? [undefined]
    : [undefined, ...[...text.matchAll(separators)].map(({ index }) => text.slice(0, index)), text];
}

export function waives({ rule, subject, path, fingerprint }: Partial<WaiverScope>, finding: Finding): boolean {
  return (
    (rule === undefined || rule === finding.rule.id) &&
    scopesCovering(subjectText(finding.subject), SUBJECT_SEPARATORS).includes(subject) &&
    scopesCovering(finding.path, PATH_SEPARATORS).includes(path) &&
    (fingerprint === undefined || fingerprint === keysOf(finding).fingerprint)
  );
}

/** Gives the waivers that declare a group of repeated findings, and no other finding. */
export function waiverSuggester(all: readonly Finding[]): (group: readonly Finding[]) => WaiverScope[] {
  const keyOf = (rule: string, subject: string | undefined, path: string | undefined): string =>
    JSON.stringify([rule, subject, path]);
  const reach = all.flatMap((finding) =>
    scopesCovering(subjectText(finding.subject), SUBJECT_SEPARATORS).flatMap((subject) =>
      scopesCovering(finding.path, PATH_SEPARATORS).map((path) => keyOf(finding.rule.id, subject, path)),
    ),
  );
  const covered = groupBy(reach, (key) => key);
  const narrowest = (finding: Finding): WaiverScope => {
    const { rule, path, hasFieldsBelow } = finding;
    const subject = subjectText(finding.subject);
    const coversMore = hasFieldsBelow || covered.get(keyOf(rule.id, subject, path))?.length !== 1;
    return { rule: rule.id, subject, path, ...(coversMore && { fingerprint: keysOf(finding).fingerprint }) };
  };
  return (group) => uniqueBy(group.map(narrowest), (waiver) => JSON.stringify(waiver));
}

export function unusedWaivers({ waivers, file }: Config, findings: readonly Finding[]): Finding[] {
  return waivers
    .filter((waiver) => !findings.some((finding) => waives(waiver, finding)))
    .map(({ rule, subject, path, fingerprint, line }) =>
      unusedWaiver.at(
        { subject: { name: file }, place: topOf(file, line) },
        `The waiver for ${[rule, subject, path, fingerprint].filter(Boolean).join(" ")} no longer matches anything.`,
      ),
    );
}
