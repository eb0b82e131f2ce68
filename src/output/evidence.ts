// The proof and the way out, as the text and Markdown reports show them alike.

import type { Witness } from "../model/evidence.ts";
import type { ReportedFinding } from "../model/report.ts";
import { toYaml } from "../yaml/parse.ts";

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

export function witnessYaml({ object, previous }: Witness): string {
  const text = [...(previous ? [previous] : []), object].map(toYaml).join("---\n");
  return text.length > LONGEST_WITNESS ? "# Too long to show: it is in the JSON report.\n" : text;
}

const MOST_WAIVERS = 40;

export function waiverYaml({ waiver, waivers = waiver ? [waiver] : [] }: ReportedFinding): string {
  const shown = waivers
    .slice(0, MOST_WAIVERS)
    .map((scope) => ({ ...scope, reason: "Say why, and what users should do." }));
  const left = waivers.length - shown.length;
  return toYaml({ waivers: shown }) + (left > 0 ? `# The JSON report has ${left} more, under waivers.\n` : "");
}

export function declaredLine({ by, reason }: NonNullable<ReportedFinding["declared"]>): string {
  return by === "waiver" ? `Waived: ${reason}` : `Declared by ${reason}.`;
}
