import { groupBy } from "../data/collections.ts";
import type { Rule } from "../model/rule.ts";
import { EXAMPLE_CAPTIONS } from "../rulebook/example.ts";
import { codeBlock, inline } from "./escape.ts";

const levelOf = ({ level, optional }: Rule): string => (optional ? "off by default" : level);
const exampleOf = ({ example: [, before, after], nearMiss }: Rule): string =>
  `before: ${before}\nafter:  ${after}${nearMiss ? `\nnot on: ${nearMiss}` : ""}`;

function waysOut({ id, level, onlyWaivers }: Rule): string[] {
  const declarations =
    level === "breaking" && !onlyWaivers
      ? ["Bump the major version (the minor, below 1.0.0).", "Set the approval label on the pull request."]
      : [];
  const waiver =
    level === "breaking" || level === "blocker"
      ? [`Add a waiver to .upgate.yaml: waivers: [{rule: ${id}, subject: ..., reason: ...}]`]
      : [];
  return [
    ...declarations,
    ...waiver,
    `Give the rule another level in .upgate.yaml: rules: {${id}: ${level === "warning" ? "note" : "warning"}}`,
  ];
}

export function explanation(rule: Rule): string {
  const example = exampleOf(rule).replace(/^/gm, "  ");
  const ways = [...(rule.level === "note" ? [] : [rule.fix]), ...waysOut(rule)].map((way) => `  - ${way}`).join("\n");
  return `${rule.id} (${levelOf(rule)})\n\n${rule.why}\n\nExample. ${EXAMPLE_CAPTIONS[rule.example[0]]}:\n${example}\n\nWays out:\n${ways}\n`;
}

export function ruleList(rules: readonly Rule[]): string {
  return rules.map((rule) => `${rule.id.padEnd(42)}${levelOf(rule)}\n`).join("");
}

export function ruleReference(rules: readonly Rule[]): string {
  const captions = Object.entries(EXAMPLE_CAPTIONS).map(([kind, caption]) => `| ${kind} | ${inline(caption)}. |`);
  const areas = [...groupBy(rules, ({ id }) => id.split("/")[0])].flatMap(([area, own]) => [
    `## ${area}`,
    ...own.map((rule) => {
      const fix = rule.level === "note" ? "" : ` **Fix:** ${inline(rule.fix)}`;
      return `### ${rule.id}\n\n**${levelOf(rule)}.** ${inline(rule.why)}${fix}\n\n${codeBlock("yaml", `# ${rule.example[0]}\n${exampleOf(rule)}`)}`;
    }),
  ]);
  const opening =
    "Generated from the rules' declarations by `npm run generate`. `upgate explain RULE` prints the same. Each example runs as a test. The rule must not fire on its `not on` line or, without one, on the example in reverse. An example names its form:";
  return `${["# Rules", opening, ["| Form | Shows |", "| --- | --- |", ...captions].join("\n"), ...areas].join("\n\n")}\n`;
}
