import { counted } from "../data/words.ts";
import { rank } from "../model/rule.ts";
import { subjectText } from "../model/subject.ts";
import type { Judged } from "./gate.ts";

const MOST_NAMED = 10;

/** What a change's own edit of the configuration does to its findings: `before` is how the base's configuration judges them. */
export function selfServingEdits(file: string, before: readonly Judged[], after: readonly Judged[]): string[] {
  const now = new Map(after.map((judged) => [judged.fingerprint, judged]));
  const edits = before.flatMap(({ finding: { level, subject, message }, fingerprint, declared }) => {
    const current = now.get(fingerprint);
    const isLowered = current && rank(current.finding.level) < rank(level);
    const effect = !current
      ? "hides"
      : isLowered
        ? `lowers to ${current.finding.level}`
        : current.declared?.by === "waiver" && declared?.by !== "waiver"
          ? "waives"
          : undefined;
    return effect && level !== "note"
      ? [`This change's own edit of ${file} ${effect} a ${level} finding on ${subjectText(subject)}: ${message}`]
      : [];
  });
  return edits.length > MOST_NAMED
    ? [...edits.slice(0, MOST_NAMED), `It does the same to ${counted(edits.length - MOST_NAMED, "more finding")}.`]
    : edits;
}
