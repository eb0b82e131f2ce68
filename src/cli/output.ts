import type { Report } from "../model/report.ts";
import { forLog, jsonForLog } from "../output/escape.ts";
import { headline, releaseLine, tally } from "../output/phrases.ts";

export const REPORT_FORMATS = ["text", "json", "markdown", "sarif"] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export function wantsColour(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : !NO_COLOR && TERM !== "dumb" && process.stdout.isTTY === true;
}

/** Each renderer is loaded when it is asked for, which keeps an idle run short. */
export async function formatted(report: Report, format: ReportFormat): Promise<string> {
  if (format === "json") return jsonForLog(report);
  if (format === "sarif") return jsonForLog((await import("../output/sarif.ts")).toSarif(report));
  if (format === "markdown") return (await import("../output/markdown.ts")).renderMarkdown(report);
  const isEmpty = [report.findings, report.unchecked, report.skipped, report.notices, report.configWarnings].every(
    ({ length }) => length === 0,
  );
  if (isEmpty && !wantsColour()) return `PASS ${headline(report)}: ${tally(report)}.\n${forLog(releaseLine(report))}\n`;
  return (await import("../output/text.ts")).renderText(report, wantsColour());
}

/** One line on a terminal's standard error, rewritten in place; "" clears it. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${forLog(text)}`);
}
