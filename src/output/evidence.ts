// The proof and the way out, as the text and Markdown reports show them alike.

import { isEmpty, type Json } from "../data/json.ts";
import { clipped } from "../data/words.ts";
import { CAUSES } from "../model/cause.ts";
import type { Witness } from "../model/evidence.ts";
import type { ReportedFinding } from "../model/report.ts";
import { PLACEHOLDER_REASON } from "../model/report.ts";
import type { SafeWay } from "../model/rule.ts";
import { isHarmful } from "../model/rule.ts";
import { ruleNamed } from "../rulebook/rules.ts";
import { toYaml } from "../yaml/parse.ts";

const EFFECTS: Readonly<Record<Witness["effect"], string>> = {
  refused: "is refused",
  pruned: "loses data",
  changed: "is stored differently",
  unserved: "gets 404",
};

function witnessCaption({ effect, previous, subresource, since }: Witness): string {
  const through =
    (since ? ` on Kubernetes ${since} and later` : "") +
    (subresource ? " (its status is written with --subresource=status)" : "");
  return previous
    ? `Updating the first object to the second works today, and ${EFFECTS[effect]} after the upgrade${through}:`
    : `This object applies today, and ${EFFECTS[effect]} after the upgrade${through}:`;
}

const LONGEST_WITNESS = 6000;

function proofYaml(documents: readonly Json[]): string {
  const text = documents.map(toYaml).join("---\n");
  return text.length > LONGEST_WITNESS ? "# Too long to show: it is in the JSON report.\n" : text;
}

/** The object or the values file that shows a finding. Default values need no showing. */
export function proofOf({ witness, values }: ReportedFinding): { caption: string; yaml: string } | undefined {
  if (witness)
    return {
      caption: witnessCaption(witness),
      yaml: proofYaml([...(witness.previous ? [witness.previous] : []), witness.object]),
    };
  return values && !isEmpty(values)
    ? { caption: "These values work today, and show it after the upgrade:", yaml: proofYaml([values]) }
    : undefined;
}

const MOST_WAIVERS = 40;

export function waiverYaml({
  waiver,
  waivers = waiver ? [waiver] : [],
}: Pick<ReportedFinding, "waiver" | "waivers">): string {
  const shown = waivers.slice(0, MOST_WAIVERS).map((scope) => ({ ...scope, reason: PLACEHOLDER_REASON }));
  const left = waivers.length - shown.length;
  return toYaml({ waivers: shown }) + (left > 0 ? `# The JSON report has ${left} more, under waivers.\n` : "");
}

function declaredLine({ by, reason }: NonNullable<ReportedFinding["declared"]>): string {
  return by === "waiver" ? `Waived: ${reason || "no reason is given."}` : `Declared by ${reason}.`;
}

export function originLine({ madeIn }: ReportedFinding): string | undefined {
  return madeIn && `Made in ${madeIn.commit.slice(0, 10)}: ${clipped(madeIn.title, 200)}`;
}

/** How to reach the same aim without the break, for one that stops the change. */
export function safeWayFor({ rule, fails }: ReportedFinding): SafeWay | undefined {
  return fails ? ruleNamed(rule)?.safely : undefined;
}

export function causeLine({ cause }: ReportedFinding): string | undefined {
  return cause && `Cause: ${cause}. ${CAUSES[cause].why}`;
}

/** What the author can do. A break that its cause has lowered needs no mending. */
export function adviceLine({ declared, cause, level, fix }: ReportedFinding): string {
  if (declared) return declaredLine(declared);
  return cause && !isHarmful(level)
    ? "It doesn't fail the check, and the upgrade notes will mention it."
    : `Fix: ${fix}`;
}
