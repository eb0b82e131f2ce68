import { clipped, counted, oneLine } from "../data/words.ts";
import type { Skipped } from "../model/comparison.ts";
import type { Report, ReportedFinding } from "../model/report.ts";
import { mainPlaceOf } from "../model/report.ts";
import { nameOf } from "../tree/paths.ts";
import { cell, codeBlock, codeSpan, inline } from "./escape.ts";
import { BADGES, findingMarkdown, folded, sharedWaysOut } from "./finding-markdown.ts";
import { toMermaid } from "./graph.ts";
import { bumpForContributor, comparedLine, headline, tally, waysOutOf } from "./phrases.ts";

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

function fileList(
  files: readonly (Skipped & { readonly line?: number; readonly fix?: string })[],
  room: number,
): string {
  const lines = fitting(
    mapped(
      files,
      ({ file, line, reason, fix }) =>
        `- ${codeSpan(clipped(file, 300) + (line ? `:${line}` : ""))}: ${inline(clipped(reason, 400) + (fix ? `. ${fix}` : ""))}`,
    ),
    room,
  );
  return [...lines, ...(lines.length < files.length ? [`- and ${files.length - lines.length} more`] : [])].join("\n");
}

const sizeOf = (blocks: readonly string[]): number =>
  blocks.reduce((sum, block) => sum + Buffer.byteLength(block) + 8, 0);

/** The address of the review thread about a finding, if it has one. */
export type ThreadOf = (finding: ReportedFinding) => string | undefined;

function tableRow(finding: ReportedFinding, thread: string | undefined): string {
  const { level, kind, subject, message, declared, repeats = [] } = finding;
  const { file, line } = mainPlaceOf(finding);
  const place = codeSpan(`${clipped(nameOf(file), 80)}:${line}`);
  const cells = [
    `${BADGES[level]}${declared ? ", declared" : ""}`,
    codeSpan(clipped(kind && !subject.startsWith(`${kind}/`) ? kind : subject, 100)) +
      (repeats.length > 0 ? ` and ${counted(repeats.length, "more place")}` : ""),
    inline(clipped(message, 200)),
    thread ? `[${place}](${thread})` : place,
  ];
  return `| ${cells.map(cell).join(" | ")} |`;
}

/** The blocks that tell of the findings above a note, in at most `room` bytes, and how many they name. */
function bodyFor(
  serious: readonly ReportedFinding[],
  room: number,
  threadOf: ThreadOf,
): { blocks: string[]; named: number } {
  const [only, second] = serious;
  const alone = only && !second && !threadOf(only) ? fitting([findingMarkdown(only, "alone")], room) : [];
  if (!only || alone.length > 0) return { blocks: alone, named: alone.length };

  const rows = fitting(
    mapped(serious, (finding) => tableRow(finding, threadOf(finding))),
    room * 0.9,
  );
  // A thread has its finding's proof and ways out.
  const threadless = serious.slice(0, rows.length).filter((finding) => !threadOf(finding));
  const ways = fitting(sharedWaysOut(threadless), (room - sizeOf(rows)) / 4);
  const proofs = fitting(
    mapped(threadless, (finding) => findingMarkdown(finding, "among others")),
    room - sizeOf([...rows, ...ways]) - 300,
  );
  const blocks = [
    rows.length > 0 ? ["| Level | In | Change | Where |", "| --- | --- | --- | --- |", ...rows].join("\n") : "",
    proofs.length > 0 ? folded(`Proofs and fixes for ${counted(proofs.length, "finding")}`, proofs.join("\n\n")) : "",
    ...ways,
  ];
  return { blocks, named: rows.length };
}

/** Most notices are the same on every change, so they take one line between them. */
function noticesLine(notices: readonly string[], room: number): string {
  const shown = fitting(
    mapped(notices, (notice) => inline(clipped(notice, 400))),
    room,
  );
  if (shown.length < 2) return shown.map((notice) => `<sub>${notice}</sub>`).join("");
  return folded(
    `${counted(notices.length, "notice")} on what was assumed or left out`,
    shown.map((notice) => `- ${notice}`).join("\n"),
  );
}

function closingOf(report: Report, limit: number): string[] {
  const { skipped, graphs, notices } = report;
  const drawn = mapped(graphs, (picture) => codeBlock("mermaid", toMermaid([picture])));
  return [
    skipped.length > 0 ? folded(`${counted(skipped.length, "file")} skipped`, fileList(skipped, limit / 20)) : "",
    ...fitting(drawn, limit / 8),
    noticesLine(notices, limit / 20),
  ];
}

function rendered(report: Report, threadOf: ThreadOf, limit: number, whereRestIs: string): string {
  const { findings, unchecked, configWarnings } = report;
  const opening = [
    `## upgate: ${headline(report)}`,
    ...fitting(
      mapped(configWarnings, (warning) => `> [!WARNING]\n> ${inline(clipped(warning, 500))}`),
      limit / 10,
    ),
    `The check **${report.passed ? "passes" : "fails"}**, with ${tally(report)}. ${inline(clipped(comparedLine(report), 300))}`,
    ...(unchecked.length > 0 ? [`### Not checked\n\n${fileList(unchecked, limit / 10)}`] : []),
  ];
  const ways = waysOutOf(report).map((way, index) => `${index + 1}. ${inline(clipped(way, 400))}`);
  const advice = [
    ways.length > 0 ? `**Any of these lets the check pass:**\n\n${ways.join("\n")}` : "",
    inline(clipped(bumpForContributor(report), 400)),
  ];
  const closing = closingOf(report, limit);
  const room = limit - sizeOf([...opening, ...advice, ...closing]) - 500;
  const [serious, notes] = [
    findings.filter(({ level }) => level !== "note"),
    findings.filter(({ level }) => level === "note"),
  ];
  const { blocks, named } = bodyFor(serious, room, threadOf);
  const noted = named < serious.length ? [] : fitting(mapped(notes, oneLiner), room - sizeOf(blocks));
  const left = findings.length - named - noted.length;
  const all = [
    ...opening,
    ...blocks,
    left > 0 ? `**${counted(left, "more finding")}** didn't fit here; see ${whereRestIs}.` : "",
    ...advice,
    noted.length > 0 ? folded(counted(notes.length, "note"), noted.join("\n")) : "",
    ...closing,
  ];
  return `${all
    .filter(Boolean)
    .map((block) => block.trimEnd())
    .join("\n\n")}\n`;
}

/** The whole report, in at most `limit` bytes. */
export function renderMarkdown(report: Report, limit = Number.POSITIVE_INFINITY): string {
  return rendered(report, () => undefined, limit, "the JSON report");
}

/** The comment on a pull request, which leaves the details to the review threads. */
export function renderSummary(report: Report, limit: number, threadOf: ThreadOf): string {
  return rendered(report, threadOf, limit, "the job summary and the JSON report");
}

/** In place of a report, for a run that ended early. */
export function renderFailure(cause: string): string {
  return `## upgate: The check couldn't be completed\n\nThe check **fails**. ${inline(oneLine(cause, 2000))}`;
}
