import { perObject } from "../data/cache.ts";
import { groupBy, unique } from "../data/collections.ts";
import { clipped, fenceFor, listed } from "../data/words.ts";
import type { ReportedFinding } from "../model/report.ts";
import type { Level, SafeWay } from "../model/rule.ts";
import { codeBlock, codeSpan, inline, visible } from "./escape.ts";
import { adviceLine, causeLine, originLine, proofOf, safeWayFor, waiverYaml } from "./evidence.ts";
import { exampleDiff } from "./example-diff.ts";

export const BADGES: Readonly<Record<Level, string>> = {
  blocker: "⛔ Blocker",
  breaking: "💥 Breaking",
  warning: "⚠️ Warning",
  note: "Note",
};
const MOST_LISTED = 20;
const MOST_SAFE_WAYS = 2;

export const folded = (summary: string, body: string): string =>
  `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;

/** So many places can be read in the message. */
const FEW_PLACES = 6;
const MOST_PLACES = 100;
const LONGEST_SUGGESTION = 4000;

/** Every place by kind and field, where there are too many for a sentence. */
function placesOf(finding: ReportedFinding): string {
  const { repeats = [] } = finding;
  if (repeats.length < FEW_PLACES) return "";
  const shown = [finding, ...repeats].slice(0, MOST_PLACES);
  const lines = [...groupBy(shown, ({ kind, subject }) => kind ?? subject)].map(([kind, places]) => {
    const where = unique(places.map(({ path, subject }) => codeSpan(clipped(path ?? subject, 200))));
    return `- ${codeSpan(clipped(kind, 200))}: ${where.join(", ")}`;
  });
  const left = repeats.length + 1 - shown.length;
  return folded(
    `All ${repeats.length + 1} places`,
    [...lines, ...(left > 0 ? [`- and ${left} more, in the JSON report`] : [])].join("\n"),
  );
}

const safeExample = perObject(({ example }: SafeWay) => codeBlock("diff", exampleDiff(example)));

/** Nothing for a line that can't be shown just as it is. */
function suggestionBlock(text: string, isInGo: boolean): string {
  const isPlain = text.length < LONGEST_SUGGESTION && text.split(/[\n\t]/).every((part) => visible(part) === part);
  const fence = fenceFor(text, 3);
  const block = `${fence}suggestion\n${text && `${text}\n`}${fence}`;
  const advice = isInGo ? "If the break wasn't meant, commit this suggestion and generate the CRDs again:\n\n" : "";
  return isPlain ? advice + block : "";
}

/** GitHub only takes a suggestion on a line of the diff. */
const editBlock = ({ suggestion, after }: ReportedFinding): string =>
  suggestion === undefined || !after
    ? ""
    : codeBlock("diff", `- ${after.text.trim()}\n+ ${clipped(suggestion.trim(), 300)}`);

/** The ways out that several findings share: each way around a break once, and all waivers together. */
export function sharedWaysOut(findings: readonly ReportedFinding[]): string[] {
  const safeWays = unique(findings.flatMap((finding) => safeWayFor(finding) ?? []));
  const waivers = findings.flatMap(({ waiver, waivers: all = waiver ? [waiver] : [] }) => all);
  const examples = safeWays.slice(0, MOST_SAFE_WAYS).map((way) => `${inline(way.how)}\n\n${safeExample(way)}`);
  return [
    examples.length > 0 ? folded("How to make this change without the break", examples.join("\n\n")) : "",
    waivers.length > 0
      ? folded("Declare it in <code>.upgate.yaml</code>", codeBlock("yaml", clipped(waiverYaml({ waivers }), 12_000)))
      : "",
  ];
}

/** A finding as a colleague's review: what changed, the proof, who is hurt, the way out. */
export function findingMarkdown(
  finding: ReportedFinding,
  setting: "alone" | "thread" | "among others",
  suggestion?: string,
): string {
  const withPlace = setting !== "thread";
  const { level, rule, subject, file, line, source, message, before, after, copies, affected = [] } = finding;
  const proof = proofOf(finding);
  const [safeWay, waivers] = setting === "among others" ? [] : sharedWaysOut([finding]);
  const places = [
    ...(withPlace && source ? [source] : []),
    ...(withPlace || source || finding.pin ? [{ file, line }] : []),
  ];
  const where = [...places.map((place) => `${place.file}:${place.line}`), subject, rule]
    .map((text) => codeSpan(clipped(text, 300)))
    .join(" · ");
  const objects = affected
    .slice(0, MOST_LISTED)
    .map((object) => `- ${inline(clipped(`${object.name} (${object.file}:${object.line}): ${object.reason}`, 400))}`);
  return [
    `**${BADGES[level]}:** ${inline(message)}`,
    setting === "alone" && before
      ? codeBlock("diff", `- ${before.text.trim()}${after ? `\n+ ${after.text.trim()}` : ""}`)
      : "",
    proof ? `${inline(proof.caption)}\n\n${codeBlock("yaml", proof.yaml)}` : "",
    placesOf(finding),
    [...objects, ...(affected.length > MOST_LISTED ? [`- and ${affected.length - MOST_LISTED} more`] : [])].join("\n"),
    inline(originLine(finding) ?? ""),
    inline(causeLine(finding) ?? ""),
    inline(clipped(adviceLine(finding), 2000)) +
      (copies ? ` Also in ${listed(copies.map((copy) => codeSpan(clipped(copy, 300))))}.` : ""),
    safeWay,
    suggestion === undefined || !finding.fails ? editBlock(finding) : suggestionBlock(suggestion, source !== undefined),
    waivers,
    `<sub>${where}</sub>`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
