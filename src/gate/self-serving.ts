import { uniqueBy } from "../data/collections.ts";
import { counted } from "../data/words.ts";
import { messageFor } from "../model/message.ts";
import { rank } from "../model/rule.ts";
import { subjectText } from "../model/subject.ts";
import type { Assessment } from "../release/assessment.ts";
import type { Judged } from "./gate.ts";

/** A change as one configuration judges it. */
export interface Judgement {
  readonly assessment: Assessment;
  readonly judged: readonly Judged[];
}

const MOST_NAMED = 10;

function effectOn(former: Judged, current: Judged | undefined): string | undefined {
  if (!current) return "hides";
  if (rank(current.level) < rank(former.level)) return `lowers to ${current.level}`;
  if (current.declared?.by === "waiver" && former.declared?.by !== "waiver") return "waives";
  return former.fails && !current.fails ? "declares" : undefined;
}

/** What a change's own edit of the configuration does to its findings: `before` is how the base's configuration judges them. */
export function selfServingEdits(file: string, before: Judgement, after: Judgement): string[] {
  const now = new Map(after.judged.map((judged) => [judged.keys.fingerprint, judged]));
  const stillUnchecked = new Set(after.assessment.unchecked.map((unchecked) => unchecked.file));
  const ofFiles = uniqueBy(before.assessment.unchecked, (unchecked) => unchecked.file)
    .filter((unchecked) => !stillUnchecked.has(unchecked.file))
    .map(
      (unchecked) =>
        `This change's own edit of ${file} leaves out ${unchecked.file}, which can't be checked: ${unchecked.reason}.`,
    );
  const ofFindings = before.judged.flatMap((former) => {
    const { level, finding, keys } = former;
    const effect = effectOn(former, now.get(keys.fingerprint));
    return effect && level !== "note"
      ? [
          `This change's own edit of ${file} ${effect} a ${level} finding on ${subjectText(finding.site.subject)}: ${messageFor(former)}`,
        ]
      : [];
  });
  const edits = [...ofFiles, ...ofFindings];
  return edits.length > MOST_NAMED
    ? [...edits.slice(0, MOST_NAMED), `It does the same to ${counted(edits.length - MOST_NAMED, "more finding")}.`]
    : edits;
}
