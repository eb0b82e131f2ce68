import { structuredPatch } from "diff";
import { missingFrom, unique } from "../data/collections.ts";
import { clipped, listed } from "../data/words.ts";
import type { Example } from "../model/rule.ts";
import { exampleFiles } from "../rulebook/example.ts";

const MOST_LINES_OF_FILE = 30;

function fileDiff(path: string, before: string | undefined, after: string | undefined): string[] {
  if (after === undefined) return [`--- ${path} is deleted`];
  const { hunks } = structuredPatch(path, path, before ?? "", after, "", "", { context: 3 });
  const lines = hunks
    .flatMap((hunk, index) => [...(index > 0 ? [" …"] : []), ...hunk.lines])
    .filter((line) => !line.startsWith("\\"))
    .map((line) => clipped(line, 200));
  const shown = lines.length > MOST_LINES_OF_FILE ? [...lines.slice(0, MOST_LINES_OF_FILE), " …"] : lines;
  return [before === undefined ? `+++ ${path} is new` : `--- ${path}`, ...shown];
}

/** A rule's example as the diff of a pull request. */
export function exampleDiff(example: Example): string {
  const { base, head } = exampleFiles(example);
  const paths = unique([...Object.keys(base), ...Object.keys(head)]);
  const changed = paths.filter((path) => base[path] !== head[path]);
  const kept = missingFrom(changed, paths);
  return [
    ...(example[0] === "merged" ? ["# Release v1.0.0 came before the base."] : []),
    ...(example[0] === "tagged" ? ["# The base is released as v1.0.0."] : []),
    ...(kept.length > 0 ? [`# Unchanged: ${listed(kept)}.`] : []),
    ...changed.flatMap((path) => fileDiff(path, base[path], head[path])),
  ].join("\n");
}
