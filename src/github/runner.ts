// Everything that needs no token. For a fork, this is the whole report.

import { appendFileSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as core from "@actions/core";
import type { Report } from "../model/report.ts";
import { mainPlaceOf } from "../model/report.ts";
import { forLog, jsonForLog } from "../output/escape.ts";
import { renderMarkdown } from "../output/markdown.ts";
import { renderNotes } from "../output/notes.ts";
import { toSarif } from "../output/sarif.ts";
import { renderText } from "../output/text.ts";

const SUMMARY_BYTES = 2 ** 20 - 1024;
const ANNOTATIONS_PER_LEVEL = 10;
const LONGEST_OUTPUT = 100_000;

interface Annotation {
  readonly kind: "error" | "warning";
  readonly title: string;
  readonly text: string;
  readonly file: string;
  readonly line: number;
}

/** Where a line of the checked commit is in the commit that GitHub shows. */
export type LineShown = (file: string, line: number) => number;

function annotate({ findings, unchecked }: Report, lineShown: LineShown): void {
  const annotations: Annotation[] = [
    ...unchecked.map(({ file, line, reason, fix }) => ({
      kind: "error" as const,
      title: "Not checked",
      text: `${reason}. ${fix}`,
      file,
      line,
    })),
    ...findings
      .filter(({ level }) => level !== "note")
      .map((finding): Annotation => {
        const { level, fails, rule, message, fix } = finding;
        const { file, line } = mainPlaceOf(finding);
        return { kind: fails ? "error" : "warning", title: `${level}: ${rule}`, text: `${message} ${fix}`, file, line };
      }),
  ];
  for (const kind of ["error", "warning"] as const) {
    // The step's own failure takes one of the errors that GitHub shows.
    for (const { title, text, file, line } of annotations
      .filter((annotation) => annotation.kind === kind)
      .slice(0, ANNOTATIONS_PER_LEVEL - Number(kind === "error"))) {
      (kind === "error" ? core.error : core.warning)(forLog(text), {
        title,
        file: forLog(file),
        startLine: lineShown(file, line),
      });
    }
  }
}

export function tellRunner(report: Report, lineShown: LineShown): void {
  const folder = mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), "upgate-"));
  const saved = (name: string, content: string): string => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const notes = renderNotes(report);
  // Code scanning ignores suppressions, and would open an alert for each declared break.
  const forScanning = { ...report, findings: report.findings.filter(({ declared }) => !declared) };
  const outputs = {
    verdict: report.verdict,
    passed: String(report.passed),
    "required-bump": report.requiredBump,
    "next-version": report.nextVersion ?? "",
    report: saved("report.json", jsonForLog(report)),
    sarif: saved("report.sarif", jsonForLog(toSarif(forScanning))),
    notes: notes.length > LONGEST_OUTPUT ? "The upgrade notes are too long for an output; use notes-file." : notes,
    "notes-file": saved("notes.md", notes),
  };
  for (const [name, value] of Object.entries(outputs)) core.setOutput(name, value);
  core.info(renderText(report, false));
  annotate(report, lineShown);
  const summaryFile = process.env.GITHUB_STEP_SUMMARY;
  if (summaryFile) appendFileSync(summaryFile, renderMarkdown(report, SUMMARY_BYTES));
}
