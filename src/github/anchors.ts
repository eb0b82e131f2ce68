// A review comment outside the diff fails the whole review, and GitHub leaves large diffs out, so the hunks come from git.
import { remember } from "../data/cache.ts";
import type { ReportedFinding } from "../model/report.ts";
import type { Git } from "../tree/git.ts";

export interface Anchor {
  readonly path: string;
  readonly line: number;
  readonly side: "LEFT" | "RIGHT";
}

export type Placed = Pick<ReportedFinding, "file" | "line" | "inBase" | "before" | "after">;

export interface Hunk {
  readonly oldStart: number;
  readonly oldCount: number;
  readonly newStart: number;
  readonly newCount: number;
}

/** `checked` is the merge commit, or `pushed` itself. */
export interface Commits {
  readonly base: string;
  readonly checked: string;
  readonly pushed: string;
}

const CONTEXT_LINES = 3;

export function hunksIn(patch: string): Hunk[] {
  return [...patch.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)].map(
    ([, oldStart, oldCount = 1, newStart, newCount = 1]) => ({
      oldStart: Number(oldStart),
      oldCount: Number(oldCount),
      newStart: Number(newStart),
      newCount: Number(newCount),
    }),
  );
}

export function isInHunk(
  { oldStart, oldCount, newStart, newCount }: Hunk,
  { line, side }: Pick<Anchor, "line" | "side">,
): boolean {
  return side === "LEFT"
    ? line >= oldStart && line < oldStart + oldCount
    : line >= newStart && line < newStart + newCount;
}

/** Where a line is after a diff; undefined if the diff changes it. */
function carried(line: number, hunks: readonly Hunk[]): number | undefined {
  if (hunks.some((hunk) => isInHunk(hunk, { line, side: "LEFT" }))) return undefined;
  return hunks
    .filter(({ oldStart }) => oldStart < line)
    .reduce((moved, { oldCount, newCount }) => moved + newCount - oldCount, line);
}

function hunkReader(git: Git): (from: string, to: string, ...paths: string[]) => Hunk[] {
  const known = new Map<string, Hunk[]>();
  return (from, to, ...paths) =>
    from === to
      ? []
      : remember(known, [from, to, ...paths].join("\0"), () =>
          hunksIn(
            git.ask("diff-tree", "-r", "-p", "--text", "-U0", "-M", "--no-ext-diff", from, to, "--", ...paths) ?? "",
          ),
        );
}

/** GitHub places annotations by the lines of the pull request's head. A line that only the base has goes to the nearest. */
export function headLineFinder(git: Git, checked: string, pushed: string): (file: string, line: number) => number {
  const hunksOf = hunkReader(git);
  return (file, line) => {
    const drift = hunksOf(checked, pushed, file);
    return Math.max(
      1,
      carried(line, drift) ?? drift.find((hunk) => isInHunk(hunk, { line, side: "LEFT" }))?.newStart ?? 1,
    );
  };
}

export function anchorFinder(git: Git, { base, checked, pushed }: Commits): (place: Placed) => Anchor | undefined {
  const hunksOf = hunkReader(git);
  let renames: Map<string, string> | undefined;
  const formerPathOf = (path: string): string => {
    const listing = (): string =>
      git.ask("diff-tree", "-r", "-M", "-z", "--diff-filter=R", "--name-status", base, checked) ?? "";
    renames ??= new Map(
      [...listing().matchAll(/R\d+\0([^\0]*)\0([^\0]*)/g)].map(([, from = "", to = ""]) => [to, from]),
    );
    return renames.get(path) ?? path;
  };

  return ({ file: path, line, inBase, before, after }) => {
    const hunks = hunksOf(base, checked, formerPathOf(path), path);
    // Where the base branch has changed the file since, the pull request's lines differ from the merge commit's.
    const drift = hunksOf(checked, pushed, path);
    const onRight = (at: number): Anchor | undefined => {
      const moved = carried(at, drift);
      return moved === undefined || moved < 1 ? undefined : { path, line: moved, side: "RIGHT" };
    };
    if (!inBase && (after || !before) && hunks.some((hunk) => isInHunk(hunk, { line, side: "RIGHT" })))
      return onRight(line);
    const oldLine = inBase ? line : before?.file === formerPathOf(path) ? before.line : undefined;
    const removal = hunks.find((hunk) => oldLine !== undefined && isInHunk(hunk, { line: oldLine, side: "LEFT" }));
    if (removal)
      return drift.length === 0 ? { path, line: oldLine as number, side: "LEFT" } : onRight(removal.newStart);
    const isNear = ({ newStart, newCount }: Hunk): boolean =>
      line >= newStart + Number(newCount === 0) - CONTEXT_LINES &&
      line < newStart + Math.max(newCount, 1) + CONTEXT_LINES;
    if (!inBase && hunks.some(isNear)) return onRight(line);
    // Diffs of repetitive YAML slide, so a removal may be shown a few lines from where it was made.
    const slid =
      oldLine === undefined
        ? undefined
        : hunks.find(
            ({ oldStart, oldCount }) => oldCount > 0 && Math.abs(oldStart - oldLine) <= oldCount + CONTEXT_LINES,
          );
    return slid && drift.length === 0 ? { path, line: slid.oldStart, side: "LEFT" } : undefined;
  };
}
