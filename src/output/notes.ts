import { uniqueBy } from "../data/collections.ts";
import type { Migration } from "../model/evidence.ts";
import type { Report, ReportedFinding } from "../model/report.ts";
import { isHarmful } from "../model/rule.ts";
import { RULES } from "../rulebook/rules.ts";
import { codeSpan, inline } from "./escape.ts";
import { migrationSteps } from "./migrations.ts";
import { checkedWords } from "./phrases.ts";

const ruleOf = ({ rule }: ReportedFinding): (typeof RULES)[number] | undefined => RULES.find(({ id }) => id === rule);

const migratedCrd = (migration: Migration): string =>
  migration.kind === "storage" ? migration.crd : migration.from.crd;

/** A rule's fix speaks to maintainers; this speaks to those who upgrade. */
function adviceFor({ rule, path, witness, migration, renames = [] }: ReportedFinding): string {
  if (migration) return `Follow the migration of ${codeSpan(migratedCrd(migration))} below.`;
  if (rule === "crd/default-changed") return `Set ${codeSpan(path ?? "")} yourself to keep the old value.`;
  if (witness?.previous) return "Make such edits before upgrading, or recreate the object.";
  if (rule === "crd/removed") return "Save and delete these objects before upgrading.";
  if (rule === "crd/version-unserved")
    return "Move manifests and clients to a version that is still served before upgrading.";
  if (witness?.effect === "pruned")
    return `Stop setting ${path ? codeSpan(path) : "undeclared fields"}, and save the values that you need.`;
  if (rule.startsWith("crd/") && path)
    return `Correct ${codeSpan(path)} in stored objects and manifests before upgrading.`;
  if (rule.startsWith("kudo/parameter"))
    return `Check the value of ${codeSpan(path ?? "")} on each instance, and pass it with ${codeSpan("-p")} as you upgrade.`;
  if (renames.length > 0) return "Move your values to the new keys in the table below.";
  if (rule === "values/ignored") return `Stop setting ${codeSpan(path ?? "")}, and check what you set it for.`;
  if (rule.startsWith("values/"))
    return `Try your values with ${codeSpan("helm template")} on the new chart, and correct them before upgrading.`;
  if (/^(helm|kustomize)\/.*crd/.test(rule))
    return "Back the objects up, and keep your deploy tool from deleting the CRD.";
  if (rule === "kubernetes/immutable-field-changed")
    return "Save the object, and delete it before upgrading; the upgrade creates it again.";
  if (rule === "kubernetes/selector-changed")
    return "Delete the workload before upgrading; the upgrade creates it again.";
  return /^(graph|olm|kudo)\//.test(rule)
    ? "Check that your version and channel have a way to this release; if not, reinstall."
    : "Check whether you rely on this before upgrading.";
}

function entry(finding: ReportedFinding): string {
  const { subject, message, declared, level, migration } = finding;
  const details = [
    ...(finding.rule === "crd/undecided" ? [] : [`Who is affected: ${inline(ruleOf(finding)?.why ?? "")}`]),
    ...(isHarmful(level) || migration ? [`What to do: ${adviceFor(finding)}`] : []),
    ...(declared?.by === "waiver" ? [`Why: ${inline(declared.reason)}`] : []),
  ];
  return [`- ${codeSpan(subject)}: ${inline(message)}`, ...details.map((detail) => `  - ${detail}`)].join("\n");
}

function renameTable(findings: readonly ReportedFinding[]): string[] {
  const cell = (text: string): string => codeSpan(text).replaceAll("|", "\\|");
  const rows = findings.flatMap(({ subject, renames = [] }) =>
    renames.map(({ from, to }) => `| ${[subject, from, to].map(cell).join(" | ")} |`),
  );
  return rows.length > 0 ? ["| Chart | Old key | New key |", "| --- | --- | --- |", ...rows] : [];
}

/** Release-ready Markdown for the people who upgrade. */
export function renderNotes(report: Report): string {
  const { findings, baseline, unchecked, skipped } = report;
  const compared = checkedWords(report);
  const forUsers = findings.filter(({ rule }) => !/^(config|copies|api)\/|^release\/(version|addition)/.test(rule));
  const section = (title: string, entries: readonly string[]): string[] =>
    entries.length > 0 ? [`### ${title}\n\n${entries.join("\n")}`] : [];
  const migrations = uniqueBy(
    forUsers.flatMap(({ migration }) => migration ?? []),
    (migration) => JSON.stringify(migration),
  );
  const breaks = forUsers.filter(({ level }) => isHarmful(level));
  const isNews = (finding: ReportedFinding): boolean =>
    finding.level === "note" &&
    (ruleOf(finding)?.adds === true || /deprecated|widened|renamed|version-added/.test(finding.rule));
  const blocks = [
    `## Upgrading${baseline ? ` from ${inline(baseline)}` : ""}`,
    ...section(
      "Not checked",
      unchecked.map(({ file, reason }) => `- ${codeSpan(file)}: ${inline(reason)}`),
    ),
    compared ? `These notes cover ${compared}.` : "Nothing was found to compare.",
    ...section("Breaking changes", breaks.map(entry)),
    ...(compared && breaks.length + unchecked.length === 0 ? ["Nothing there is known to break."] : []),
    ...section("Check before you upgrade", forUsers.filter(({ level }) => level === "warning").map(entry)),
    ...section("Renamed values", renameTable(breaks)),
    ...migrations.map(
      (migration) => `### Migrating ${codeSpan(migratedCrd(migration))}\n\n${migrationSteps(migration)}`,
    ),
    ...section(
      "New and deprecated",
      forUsers.filter(isNews).map(({ subject, message }) => `- ${codeSpan(subject)}: ${inline(message)}`),
    ),
    ...section(
      "Left out",
      skipped.map(({ file, reason }) => `- ${codeSpan(file)}: ${inline(reason)}`),
    ),
  ];
  return `${blocks.join("\n\n")}\n`;
}
