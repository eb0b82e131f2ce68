import { runsOf, unique } from "../data/collections.ts";
import { clipped, counted } from "../data/words.ts";
import type { PathRow, Paths } from "../release/paths.ts";
import { inline } from "./escape.ts";
import { markdownBlocks, markdownTable, textBlocks, textTable, wrapped } from "./layout.ts";

// The releases that can upgrade to this one, as a table for release notes.

const LONGEST_REASON = 260;

interface PathsLayout {
  readonly rows: readonly (readonly [from: string, upgrade: string, rollback: string])[];
  /** The rows point to these by number. */
  readonly reasons: readonly string[];
  readonly closing: string;
}

const HEADER = ["From", "Upgrade", "Rollback"];

function upgradeWords({ upgrade, via, upgradeReasons }: PathRow): string {
  if (upgrade === "direct") return upgradeReasons.length > 0 ? "direct, with breaking changes" : "direct";
  return { via: `via ${via.join(", then ")}`, none: "no way", unknown: "unknown" }[upgrade];
}

/** Neighbouring releases with one answer, for one reason, share a row. */
function layoutOfPaths({ from, leftOut }: Paths): PathsLayout {
  const reasons: string[] = [];
  // An older release mostly has a newer one's reasons too, so one that has been given says the least again.
  const withReason = (answer: string, own: readonly string[]): string => {
    const reason = own.find((one) => reasons.includes(one)) ?? own[0];
    if (reason === undefined) return answer;
    if (!reasons.includes(reason)) reasons.push(reason);
    return `${answer} (${reasons.indexOf(reason) + 1})`;
  };
  const answers = from.map((row) => ({
    version: row.version,
    cells: [withReason(upgradeWords(row), row.upgradeReasons), withReason(row.rollback, row.rollbackReasons)] as const,
  }));
  const rows = runsOf(answers, ({ cells }) => cells.join()).map(
    (run) => [unique([run.at(-1)?.version, run[0].version]).join(" to "), ...run[0].cells] as const,
  );
  const hasMore = from.some(
    ({ upgradeReasons, rollbackReasons }) => upgradeReasons.length > 1 || rollbackReasons.length > 1,
  );
  const closing = [
    hasMore && "A row gives one reason; there may be more.",
    leftOut > 0 && `${counted(leftOut, "older release wasn't", "older releases weren't")} compared.`,
  ];
  return {
    rows,
    reasons: reasons.map((reason) => clipped(reason, LONGEST_REASON)),
    closing: closing.filter(Boolean).join(" "),
  };
}

const titleOfPaths = ({ release }: Paths): string =>
  `Upgrading to ${release === "unreleased" ? "the next release" : release}, and rolling back`;

export function pathsText(paths: Paths): string {
  const { rows, reasons, closing } = layoutOfPaths(paths);
  const numbered = reasons.flatMap((reason, index) => wrapped(`${index + 1}. ${reason}`, "   "));
  return textBlocks([[titleOfPaths(paths)], textTable([HEADER, ...rows], 3), numbered, closing ? [closing] : []]);
}

export function pathsMarkdown(paths: Paths): string {
  const { rows, reasons, closing } = layoutOfPaths(paths);
  return markdownBlocks([
    `### ${inline(titleOfPaths(paths))}`,
    markdownTable(
      HEADER,
      rows.map((row) => row.map(inline)),
    ),
    reasons.map((reason, index) => `${index + 1}. ${inline(reason)}`).join("\n"),
    closing,
  ]);
}
