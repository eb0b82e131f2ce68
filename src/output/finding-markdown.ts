import { groupBy, unique } from "../data/collections.ts";
import { clipped, isAbridged, listed } from "../data/words.ts";
import type { ReportedFinding } from "../model/report.ts";
import type { Level } from "../model/rule.ts";
import { codeBlock, codeSpan, inline } from "./escape.ts";
import { adviceLine, causeLine, proofOf, waiverYaml } from "./evidence.ts";

export const BADGES: Readonly<Record<Level, string>> = {
  blocker: "⛔ Blocker",
  breaking: "💥 Breaking",
  warning: "⚠️ Warning",
  note: "Note",
};
const MOST_LISTED = 20;

export const folded = (summary: string, body: string): string =>
  `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;

const MOST_PLACES = 100;

/** Every place by kind and field, where the message has no room for them. */
function placesOf(finding: ReportedFinding): string {
  const { repeats = [], message } = finding;
  if (repeats.length === 0 || !isAbridged(message)) return "";
  const shown = [finding, ...repeats].slice(0, MOST_PLACES);
  const lines = [...groupBy(shown, ({ kind, subject }) => kind ?? subject)].map(([kind, places]) => {
    const where = unique(places.map(({ path, subject }) => codeSpan(clipped(path ?? subject, 200))));
    return `- ${codeSpan(clipped(kind, 200))}: ${where.join(", ")}`;
  });
  const left = repeats.length + 1 - shown.length;
  return folded(
    `All ${repeats.length + 1} places`,
    [...lines, ...(left > 0 ? [`- and ${left} more, in the JSON report`] : [])].join("\n"),
  );
}

/** A finding as a colleague's review: what changed, the proof, who is hurt, the way out. */
export function findingMarkdown(finding: ReportedFinding, withPlace: boolean): string {
  const { level, rule, subject, file, line, message, before, after, copies, affected = [], waiver } = finding;
  const proof = proofOf(finding);
  const where = [...(withPlace ? [`${file}:${line}`] : []), subject, rule]
    .map((text) => codeSpan(clipped(text, 300)))
    .join(" · ");
  const objects = affected
    .slice(0, MOST_LISTED)
    .map((object) => `- ${inline(clipped(`${object.name} (${object.file}:${object.line}): ${object.reason}`, 400))}`);
  return [
    `**${BADGES[level]}:** ${inline(message)}`,
    withPlace && before ? codeBlock("diff", `- ${before.text.trim()}${after ? `\n+ ${after.text.trim()}` : ""}`) : "",
    proof ? `${inline(proof.caption)}\n\n${codeBlock("yaml", proof.yaml)}` : "",
    placesOf(finding),
    [...objects, ...(affected.length > MOST_LISTED ? [`- and ${affected.length - MOST_LISTED} more`] : [])].join("\n"),
    inline(causeLine(finding) ?? ""),
    inline(clipped(adviceLine(finding), 2000)) +
      (copies ? ` Also in ${listed(copies.map((copy) => codeSpan(clipped(copy, 300))))}.` : ""),
    waiver
      ? folded("Declare it in <code>.upgate.yaml</code>", codeBlock("yaml", clipped(waiverYaml(finding), 12_000)))
      : "",
    `<sub>${where}</sub>`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
