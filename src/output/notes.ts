import { compareText, groupBy, unique } from "../data/collections.ts";
import { counted } from "../data/words.ts";
import type { Checked, Skipped } from "../model/comparison.ts";
import type { Report, ReportedFinding } from "../model/report.ts";
import { isHarmful } from "../model/rule.ts";
import { folderOf, isUnder, relativeTo } from "../tree/paths.ts";
import { cell, codeSpan, inline } from "./escape.ts";
import { applyingCrds, migrationSteps, procedureSteps } from "./migrations.ts";
import { checkedWords } from "./phrases.ts";
import type { Heading } from "./tasks.ts";
import { FOLLOW_UPS, PREPARATIONS, taskOf } from "./tasks.ts";

function entry({ level, subject, kind, message, declared }: ReportedFinding): string {
  // A kind may be served in several versions, and an object's subject is already in its message.
  const isOfVersion = kind !== undefined && subject.includes("/") && !subject.startsWith(`${kind}/`);
  const where = isOfVersion ? ` (${codeSpan(subject)})` : "";
  const why = declared?.by === "waiver" && declared.reason ? `\n  - Why: ${inline(declared.reason)}` : "";
  return `- ${isHarmful(level) ? "**Breaking:** " : ""}${inline(message)}${where}${why}`;
}

function renameTable(findings: readonly ReportedFinding[]): string[] {
  const rows = findings
    .flatMap(({ renames = [] }) => renames)
    .map(({ from, to }) => `| ${cell(codeSpan(from))} | ${cell(codeSpan(to))} |`);
  return rows.length > 0 ? [["| Old key | New key |", "| --- | --- |", ...rows].join("\n")] : [];
}

function stepsFor(findings: readonly ReportedFinding[]): string[] {
  const places = findings.flatMap((finding) => [finding, ...(finding.repeats ?? [])]);
  return unique([
    ...procedureSteps(places.flatMap(({ procedure }) => procedure ?? [])),
    ...migrationSteps(places.flatMap(({ migration }) => migration ?? [])),
  ]);
}

function taskSection({ title, advice }: Heading, findings: readonly ReportedFinding[]): string[] {
  const byKind = [...groupBy(findings, ({ kind, subject }) => kind ?? subject)].sort(([a], [b]) => compareText(a, b));
  const kinds = byKind.flatMap(([kind, own]) => [
    `#### ${inline(kind)}`,
    own.map(entry).join("\n"),
    ...renameTable(own),
  ]);
  return findings.length > 0 ? [`### ${title}`, advice, ...kinds, ...stepsFor(findings)] : [];
}

/** `helm upgrade` leaves a chart's `crds/` alone, so whatever changed there has to be applied by hand. */
function crdsSection({ checked, findings }: Report): string[] {
  const files = findings.filter(({ inBase }) => !inBase).flatMap(({ file, copies = [] }) => [file, ...copies]);
  const holdsChange = (chart: Checked): boolean =>
    files.some(
      (file) =>
        isUnder(folderOf(chart.file), file) && /^(charts\/[^/]+\/)*crds\//.test(relativeTo(folderOf(chart.file), file)),
    );
  const charts = unique(checked.filter((one) => one.kind === "chart" && holdsChange(one)).map(({ name }) => name));
  const steps = charts.flatMap((name) => [`#### ${inline(name)}`, applyingCrds(name)]);
  const advice = `${codeSpan("helm upgrade")} doesn't update the CRDs in a chart's ${codeSpan("crds/")} folder, and these have changed.`;
  return steps.length > 0 ? ["### Apply the CRDs by hand", advice, ...steps] : [];
}

function fileSection(title: string, files: readonly Skipped[]): string[] {
  const lines = files.map(({ file, reason }) => `- ${codeSpan(file)}: ${inline(reason)}`);
  return lines.length > 0 ? [`### ${title}`, lines.join("\n")] : [];
}

function coverage(report: Report, breaks: number): string {
  const compared = checkedWords(report);
  if (!compared) return "Nothing was found to compare.";
  const verdict =
    breaks > 0
      ? `They list ${counted(breaks, "breaking change")}.`
      : report.unchecked.length > 0
        ? ""
        : "Nothing there is known to break.";
  return [`These notes cover ${compared}, as they are declared, and not what the operator's code does.`, verdict].join(
    " ",
  );
}

/** Release-ready Markdown for the people who upgrade: by what they have to do, and then by kind. */
export function renderNotes(report: Report): string {
  const { findings, baseline, unchecked, skipped } = report;
  const forUsers = findings.filter(taskOf);
  const byTask = groupBy(forUsers, (finding): string | undefined => taskOf(finding));
  const sections = (headings: Readonly<Record<string, Heading>>): string[] =>
    Object.entries(headings).flatMap(([task, heading]) => taskSection(heading, byTask.get(task) ?? []));
  const blocks = [
    `## Upgrading${baseline ? ` from ${inline(baseline)}` : ""}`,
    coverage(report, forUsers.filter(({ level }) => isHarmful(level)).length),
    ...fileSection("Not checked", unchecked),
    ...sections(PREPARATIONS),
    ...crdsSection(report),
    ...sections(FOLLOW_UPS),
    ...fileSection("Left out", skipped),
  ];
  return `${blocks
    .filter(Boolean)
    .map((block) => block.trimEnd())
    .join("\n\n")}\n`;
}
