import { clipped, counted, listed } from "../data/words.ts";
import type { Skipped } from "../model/comparison.ts";
import type { Report, ReportedFinding } from "../model/report.ts";
import type { Level } from "../model/rule.ts";
import { codeBlock, codeSpan, inline } from "./escape.ts";
import { declaredLine, proofOf, waiverYaml } from "./evidence.ts";
import { toMermaid } from "./graph.ts";
import { comparedLine, headline, releaseLine, tally } from "./phrases.ts";

const BADGES: Readonly<Record<Level, string>> = {
  blocker: "⛔ Blocker",
  breaking: "💥 Breaking",
  warning: "⚠️ Warning",
  note: "Note",
};
const MOST_LISTED = 20;

const folded = (summary: string, body: string): string =>
  `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;

/** A finding as a colleague's review: what changed, the proof, who is hurt, the way out. */
export function findingMarkdown(finding: ReportedFinding, withPlace: boolean): string {
  const {
    level,
    rule,
    subject,
    file,
    line,
    message,
    before,
    after,
    copies,
    affected = [],
    declared,
    waiver,
    fix,
  } = finding;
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
    [...objects, ...(affected.length > MOST_LISTED ? [`- and ${affected.length - MOST_LISTED} more`] : [])].join("\n"),
    inline(clipped(declared ? declaredLine(declared) : fix, 2000)) +
      (copies ? ` Also in ${listed(copies.map((copy) => codeSpan(clipped(copy, 300))))}.` : ""),
    waiver
      ? folded("Declare it in <code>.upgate.yaml</code>", codeBlock("yaml", clipped(waiverYaml(finding), 12_000)))
      : "",
    `<sub>${where}</sub>`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

const oneLiner = ({ level, subject, message }: ReportedFinding): string =>
  `- ${level === "note" ? "" : `**${BADGES[level]}:** `}${codeSpan(clipped(subject, 200))}: ${inline(clipped(message, 300))}`;

/** Keeps blocks in order while they fit. */
function fitting(blocks: Iterable<string>, room: number): string[] {
  const kept: string[] = [];
  let left = room;
  for (const block of blocks) {
    left -= Buffer.byteLength(block) + 8;
    if (left < 0) break;
    kept.push(block);
  }
  return kept;
}

function* mapped<Item>(items: readonly Item[], render: (item: Item) => string): Iterable<string> {
  for (const item of items) yield render(item);
}

function fileList(files: readonly (Skipped & { readonly line?: number })[], room: number): string {
  const lines = fitting(
    mapped(
      files,
      ({ file, line, reason }) =>
        `- ${codeSpan(clipped(file, 300) + (line ? `:${line}` : ""))}: ${inline(clipped(reason, 400))}`,
    ),
    room,
  );
  return [...lines, ...(lines.length < files.length ? [`- and ${files.length - lines.length} more`] : [])].join("\n");
}

const sizeOf = (blocks: readonly string[]): number =>
  blocks.reduce((sum, block) => sum + Buffer.byteLength(block) + 8, 0);

/** The report in at most `limit` bytes: the worst findings in full, then a line each, then a count. */
export function renderMarkdown(
  report: Report,
  limit = Number.POSITIVE_INFINITY,
  whereRestIs = "the JSON report",
): string {
  const { findings, unchecked, skipped, notices, graphs, configWarnings } = report;
  const opening = [
    `## upgate: ${headline(report)}`,
    ...fitting(
      mapped(configWarnings, (warning) => `> [!WARNING]\n> ${inline(clipped(warning, 500))}`),
      limit / 10,
    ),
    `The check **${report.passed ? "passes" : "fails"}**, with ${tally(report)}. ${inline(clipped(`${comparedLine(report)} ${releaseLine(report)}`, 600))}`,
    ...(unchecked.length > 0 ? [`### Not checked\n\n${fileList(unchecked, limit / 10)}`] : []),
  ];
  const closing = [
    skipped.length > 0 ? folded(`${counted(skipped.length, "file")} skipped`, fileList(skipped, limit / 20)) : "",
    ...fitting(
      mapped(
        graphs,
        (picture) =>
          `${inline(clipped(`Upgrades in ${picture.title}:`, 300))}\n\n${codeBlock("mermaid", toMermaid(picture))}`,
      ),
      limit / 8,
    ),
    ...fitting(
      mapped(notices, (notice) => `<sub>${inline(clipped(notice, 400))}</sub>`),
      limit / 20,
    ),
  ];
  const room = limit - sizeOf([...opening, ...closing]) - 500;
  const [serious, notes] = [
    findings.filter(({ level }) => level !== "note"),
    findings.filter(({ level }) => level === "note"),
  ];
  const brief = serious.map(oneLiner);
  // Detail gives way where that lets every finding be named.
  const full = fitting(
    mapped(serious, (finding) => findingMarkdown(finding, true)),
    sizeOf(brief) < room * 0.9 ? room - sizeOf(brief) : room / 3,
  );
  const lines = fitting(brief.slice(full.length), room - sizeOf(full));
  const noted =
    full.length + lines.length < serious.length
      ? []
      : fitting(mapped(notes, oneLiner), room - sizeOf([...full, ...lines]));
  const left = findings.length - full.length - lines.length - noted.length;
  const blocks = [
    ...opening,
    full.join("\n\n---\n\n"),
    lines.join("\n"),
    noted.length > 0 ? folded(counted(notes.length, "note"), noted.join("\n")) : "",
    left > 0 ? `**${counted(left, "more finding")}** didn't fit here; see ${whereRestIs}.` : "",
    ...closing,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
