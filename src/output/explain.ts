import { groupBy } from "../data/collections.ts";
import type { Rule } from "../model/finding.ts";
import type { Example } from "../model/rule.ts";
import { cell, codeBlock, inline } from "./escape.ts";
import { exampleDiff } from "./example-diff.ts";

const levelOf = ({ level, optional }: Rule): string => (optional ? "off by default" : level);

function waysOut({ id, level, onlyWaivers }: Rule): string[] {
  const declarations =
    level === "breaking" && !onlyWaivers
      ? [
          "Set the approval label on the pull request, or pass --approved.",
          "Bump the major version (the minor, below 1.0.0 or with versioning: minor).",
        ]
      : [];
  const waiver =
    level === "breaking" || level === "blocker" ? ["Add a waiver to .upgate.yaml: upgate waive --reason TEXT"] : [];
  return [
    ...declarations,
    ...waiver,
    `Give the rule another level in .upgate.yaml: rules: {${id}: ${level === "warning" ? "note" : "warning"}}`,
  ];
}

export function explanation(rule: Rule): string {
  const shown = (example: Example): string => exampleDiff(example).replace(/^/gm, "  ");
  const safely = rule.safely ? `Without the break: ${rule.safely.how}\n${shown(rule.safely.example)}\n\n` : "";
  const ways = [...(rule.level === "note" ? [] : [rule.fix]), ...waysOut(rule)].map((way) => `  - ${way}`).join("\n");
  return `${rule.id} (${levelOf(rule)}): ${rule.title}\n\n${rule.why}\n\nExample:\n${shown(rule.example)}\n\n${safely}Ways out:\n${ways}\n`;
}

export function ruleList(rules: readonly Rule[]): string {
  const width = Math.max(...rules.map(({ id }) => id.length)) + 2;
  return rules.map((rule) => `${rule.id.padEnd(width)}${levelOf(rule).padEnd(16)}${rule.title}\n`).join("");
}

export function ruleReference(rules: readonly Rule[]): string {
  const areas = [...groupBy(rules, ({ id }) => id.split("/")[0])].flatMap(([area, own]) => [
    `## ${area}`,
    ...own.map((rule) => {
      const fix = rule.level === "note" ? "" : ` **Fix:** ${inline(rule.fix)}`;
      const safely = rule.safely
        ? `\n\n**Without the break:** ${inline(rule.safely.how)}\n\n${codeBlock("diff", exampleDiff(rule.safely.example))}`
        : "";
      return `### ${rule.id}\n\n**${inline(rule.title)}** (${levelOf(rule)}). ${inline(rule.why)}${fix}\n\n${codeBlock("diff", exampleDiff(rule.example))}${safely}`;
    }),
  ]);
  const opening =
    "Generated from the rules' declarations by `npm run generate`. `upgate explain RULE` prints the same. Each example runs as a test.";
  const rows = rules.map(
    (rule) => `| [${rule.id}](#${rule.id.replace("/", "")}) | ${levelOf(rule)} | ${cell(inline(rule.title))} |`,
  );
  const table = ["| Rule | Level | What it detects |", "| --- | --- | --- |", ...rows].join("\n");
  return `${["# Rules", opening, table, ...areas].join("\n\n")}\n`;
}
