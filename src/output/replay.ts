import { clipped, counted } from "../data/words.ts";
import { isStopped, type Replay, type ReplayedChange, type Total } from "../model/replay.ts";
import { forLog } from "./escape.ts";
import { type Paint, painter, type Style } from "./text.ts";

const MOST_REASONS = 3;

function outcomeOf(change: ReplayedChange): readonly [word: string, style: Style] {
  if (isStopped(change)) return change.isRepeat ? ["AGAIN", "yellow"] : ["STOP", "red"];
  if (!change.passed) return ["UNREAD", "red"];
  if (change.verdict === "clean") return ["pass", "dim"];
  return change.verdict === "warning" ? ["warn", "yellow"] : ["declared", "yellow"];
}

function changeLines(change: ReplayedChange, paint: Paint): string[] {
  const { commit, date, title, findings, unchecked } = change;
  const [word, style] = outcomeOf(change);
  const reasons = [
    ...findings
      .filter(({ fails }) => fails)
      .map(({ rule, kind, subject, message }) => `${rule}, ${kind ?? subject}: ${message}`),
    ...unchecked.map(({ file, line, reason }) => `${file}:${line}: ${reason}`),
  ];
  const shown =
    reasons.length > MOST_REASONS + 1
      ? [...reasons.slice(0, MOST_REASONS), `and ${reasons.length - MOST_REASONS} more`]
      : reasons;
  return [
    `${paint(style, word.padEnd(8))} ${commit.slice(0, 10)} ${date} ${forLog(clipped(title, 80))}`,
    ...shown.map((reason) => `           ${forLog(`- ${clipped(reason, 240)}`)}`),
  ];
}

function totalLines(heading: string, totals: Readonly<Record<string, Total>>): string[] {
  const rows = Object.entries(totals).map(([name, { stopped, found }]) => [name, String(stopped), String(found)]);
  const table = [[heading, "Stopped", "Found in"], ...rows].map(
    ([name = "", stopped = "", found = ""]) => name.padEnd(44) + stopped.padStart(7) + found.padStart(10),
  );
  return rows.length > 0 ? ["", ...table] : [];
}

export function replayText(replay: Replay, inColour: boolean): string {
  const { changes, branch, stopped, repeated, incomplete, byRule, byCause, notices } = replay;
  const paint = painter(inColour);
  const example = changes.find(({ passed }) => !passed)?.commit.slice(0, 10);
  const lines = [
    ...changes.flatMap((change) => changeLines(change, paint)),
    ...totalLines("Rule", byRule),
    ...totalLines("Cause", byCause),
    "",
    ...notices,
    forLog(
      `upgate would have stopped ${stopped} of the last ${counted(changes.length, "change")} on ${branch}${incomplete > 0 ? `, and couldn't fully read ${incomplete} more` : ""}.`,
    ),
    ...(repeated > 0
      ? [
          `AGAIN marks ${counted(repeated, "stop")} for a break that had already stopped a change, as when a patch release ships it.`,
        ]
      : []),
    ...(example ? [`To see one in full: upgate check --base ${example}~1 --head ${example}`] : []),
  ];
  return `${lines.join("\n")}\n`;
}
