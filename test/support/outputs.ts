import { expect } from "vitest";
import { formatted, REPORT_FORMATS } from "../../src/cli/output.ts";
import { planFor } from "../../src/github/plan.ts";
import { forLog } from "../../src/output/escape.ts";
import { renderNotes } from "../../src/output/notes.ts";
import { renderText } from "../../src/output/text.ts";

const NEW_PULL_REQUEST = {
  headCommit: "",
  labels: [],
  labelled: new Map(),
  summaries: [],
  state: undefined,
  threads: [],
};
const LABELS = { breaking: "breaking", blocker: "blocker", approved: "approved" };

/** Shows a report in every way that upgate can, and checks that each one names the worst finding. */
export async function expectEveryOutput(report) {
  const [text, json, markdown, sarif] = await Promise.all(REPORT_FORMATS.map((format) => formatted(report, format)));
  const anchorOf = ({ file, line }) => ({ path: file, line, side: "RIGHT" });
  const { summary, newThreads } = planFor(
    { report, labels: LABELS, approval: undefined, anchorOf, writes: { comments: true, labels: true } },
    NEW_PULL_REQUEST,
  );
  const notes = renderNotes(report);
  const coloured = renderText(report, true);
  for (const output of [text, coloured, markdown, notes, summary?.body ?? "", ...newThreads.map(({ body }) => body)]) {
    expect(output).not.toMatch(/\[object Object\]|\bundefined\b|\bNaN\b|[\ue000\ue001]/);
  }
  expect(JSON.parse(json).findings).toHaveLength(report.findings.length);
  expect(JSON.parse(sarif).runs[0].results).toHaveLength(report.findings.length);
  expect(notes).toMatch(/^## Upgrading/);

  const worst = report.findings.find(({ level }) => level !== "note");
  if (!worst) return;
  for (const output of [text, coloured]) expect(output).toContain(forLog(worst.message));
  for (const output of [markdown, summary.body, newThreads[0].body]) expect(output).toContain(worst.rule);
  if (worst.witness?.previous)
    for (const output of [text, markdown]) expect(output).toMatch(/Updating the first[\s\S]*---/);
}
