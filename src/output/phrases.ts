// What the text and Markdown reports say alike.
import type { JsonObject } from "../data/json.ts";
import { counted, listed } from "../data/words.ts";
import type { Report, ReportedFinding } from "../model/report.ts";
import { LEVELS, type Witness } from "../model/rule.ts";

export type ToYaml = (value: JsonObject) => string;

export function headline({ verdict, passed, unchecked, findings }: Report): string {
  if (unchecked.length > 0 && !findings.some(({ fails }) => fails)) return "The check is incomplete";
  if (verdict === "clean") return "Nothing breaks";
  if (verdict === "warning") return "Nothing is known to break, but look at the warnings";
  if (passed) return `This change ${verdict === "blocker" ? "has a blocker" : "is breaking"}, and that is declared`;
  return verdict === "blocker" ? "This change can't be installed or upgraded to" : "This change breaks existing users";
}

export function tally({ findings, unchecked }: Report): string {
  const counts = LEVELS.toReversed().flatMap((level) => {
    const count = findings.filter((finding) => finding.level === level).length;
    return count > 0 ? [counted(count, level === "breaking" ? "break" : level)] : [];
  });
  return (
    listed([...counts, ...(unchecked.length > 0 ? [`${counted(unchecked.length, "file")} not checked`] : [])]) ||
    "no findings"
  );
}

export function releaseLine({ requiredBump, baseline, nextVersion, mode }: Report): string {
  const since = baseline
    ? ` Last release: ${baseline}.`
    : mode === "pr" && requiredBump !== "none"
      ? " No release tag is known, so the base counts as released."
      : "";
  return `Required bump: ${requiredBump}${nextVersion ? `, to ${nextVersion}` : ""}.${since}`;
}

const EFFECTS: Readonly<Record<Witness["effect"], string>> = {
  refused: "is refused",
  pruned: "loses data",
  changed: "is stored differently",
  unserved: "gets 404",
};

export function witnessCaption({ effect, previous, subresource }: Witness): string {
  const through = subresource ? " (its status is written with --subresource=status)" : "";
  return previous
    ? `Updating the first object to the second works today, and ${EFFECTS[effect]} after the upgrade${through}:`
    : `This object applies today, and ${EFFECTS[effect]} after the upgrade${through}:`;
}

const LONGEST_WITNESS = 6000;

export function witnessYaml({ object, previous }: Witness, toYaml: ToYaml): string {
  const text = [...(previous ? [previous] : []), object].map(toYaml).join("---\n");
  return text.length > LONGEST_WITNESS ? "# Too long to show: it is in the JSON report.\n" : text;
}

const MOST_WAIVERS = 40;

export function waiverYaml({ waiver, waivers = waiver ? [waiver] : [] }: ReportedFinding, toYaml: ToYaml): string {
  const shown = waivers
    .slice(0, MOST_WAIVERS)
    .map((scope) => ({ ...scope, reason: "Say why, and what users should do." }));
  const left = waivers.length - shown.length;
  return toYaml({ waivers: shown }) + (left > 0 ? `# The JSON report has ${left} more, under waivers.\n` : "");
}

export function declaredLine({ by, reason }: NonNullable<ReportedFinding["declared"]>): string {
  return by === "waiver" ? `Waived: ${reason}` : `Declared by ${reason}.`;
}
