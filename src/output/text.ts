import { styleText } from "node:util";
import { counted, listed } from "../data/words.ts";
import type { Report, ReportedFinding } from "../model/report.ts";
import type { Level } from "../model/rule.ts";
import { forLog } from "./escape.ts";
import { adviceLine, causeLine, originLine, proofOf, safeWayFor, waiverYaml } from "./evidence.ts";
import { comparedLine, headline, releaseLine, tally, waysOutOf } from "./phrases.ts";

export type Style = "red" | "magenta" | "yellow" | "cyan" | "green" | "bold" | "dim";
export type Paint = (style: Style, text: string) => string;

export const painter =
  (inColour: boolean): Paint =>
  (style, text) =>
    inColour ? styleText(style, text, { validateStream: false }) : text;

const COLOURS: Readonly<Record<Level, Style>> = {
  blocker: "magenta",
  breaking: "red",
  warning: "yellow",
  note: "cyan",
};
const MOST_NOTES = 30;

const indented = (text: string): string[] =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => `    ${forLog(line)}`);

function findingLines(finding: ReportedFinding, paint: Paint): string[] {
  const { level, rule, subject, file, line, source, message, before, after, copies, affected, waiver } = finding;
  if (level === "note") return [`${paint(COLOURS.note, "note")} ${forLog(`${subject}: ${message}`)}`];
  const [proof, safeWay] = [proofOf(finding), safeWayFor(finding)];
  const withoutBreak = safeWay ? `Without the break: ${safeWay.how} upgate explain ${rule} shows it.` : [];
  const quote = (sign: string, style: Style, { line: number, text }: NonNullable<typeof before>): string =>
    paint(style, `  ${sign} ${String(number).padStart(5)} | ${forLog(text.trim())}`);
  return [
    `${paint(COLOURS[level], level)} ${paint("bold", forLog(message))}`,
    paint("dim", `  ${forLog(`${file}:${line}${finding.inBase ? " (in the base)" : ""}  ${subject}  ${rule}`)}`),
    ...(before ? [quote("-", "red", before)] : []),
    ...(after ? [quote(before ? "+" : ">", "green", after)] : []),
    ...(source ? [`  In Go: ${forLog(`${source.file}:${source.line}${source.inBase ? " (in the base)" : ""}`)}`] : []),
    ...(source?.before ? [quote("-", "red", source.before)] : []),
    ...(source?.after ? [quote(source.before ? "+" : ">", "green", source.after)] : []),
    ...(copies ? [`  Also in ${forLog(listed(copies))}.`] : []),
    ...(proof ? [`  ${proof.caption}`, ...indented(proof.yaml)] : []),
    ...(affected ?? []).map(
      (object) => `  Affected: ${forLog(`${object.name} (${object.file}:${object.line}): ${object.reason}`)}`,
    ),
    ...[originLine(finding) ?? [], causeLine(finding) ?? [], adviceLine(finding), withoutBreak]
      .flat()
      .map((text) => `  ${forLog(text)}`),
    ...(waiver
      ? [
          paint("dim", "  To declare it, add to .upgate.yaml:"),
          ...indented(waiverYaml(finding)).map((text) => paint("dim", text)),
        ]
      : []),
    "",
  ];
}

export function renderText(report: Report, inColour: boolean): string {
  const paint = painter(inColour);
  const notes = report.findings.filter(({ level }) => level === "note");
  const ways = waysOutOf(report);
  const lines = [
    ...report.configWarnings.flatMap((warning) => [paint("yellow", forLog(warning)), ""]),
    ...[...report.findings.filter(({ level }) => level !== "note"), ...notes.slice(0, MOST_NOTES)].flatMap((finding) =>
      findingLines(finding, paint),
    ),
    ...(notes.length > MOST_NOTES
      ? [`… and ${counted(notes.length - MOST_NOTES, "more note")}; --format json lists them.`]
      : []),
    ...report.unchecked.flatMap(({ file, line, reason, fix }, index, all) => [
      `${paint("red", "unchecked")} ${forLog(`${file}:${line}: ${reason}`)}`,
      ...(fix && fix !== all[index + 1]?.fix ? [`  ${forLog(fix)}`] : []),
    ]),
    ...report.skipped
      .slice(0, MOST_NOTES)
      .map(({ file, reason }) => paint("dim", `skipped ${forLog(`${file}: ${reason}`)}`)),
    ...(report.skipped.length > MOST_NOTES
      ? [`… and ${report.skipped.length - MOST_NOTES} more skipped; --format json lists them.`]
      : []),
    ...report.notices.map((notice) => paint("dim", forLog(notice))),
    ...(ways.length > 0 ? ["Any of these lets the check pass:", ...ways.map((way) => `  - ${forLog(way)}`)] : []),
  ];
  const summary = `${report.passed ? "PASS" : "FAIL"} ${headline(report)}: ${tally(report)}.`;
  return `${[...lines, ...(lines.at(-1) ? [""] : []), paint(report.passed ? "green" : "red", summary), forLog(`${comparedLine(report)} ${releaseLine(report)}`.trim())].join("\n")}\n`;
}
