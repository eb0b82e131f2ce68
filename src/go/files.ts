// What can be told of Go files from their paths and text alone, so that most changes never load the parser.

import { missingFrom } from "../data/collections.ts";
import { nameOf } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";
import { readIfAble } from "../tree/tree.ts";

export const isGoSource = (path: string): boolean => path.endsWith(".go") && !path.endsWith("_test.go");

export const hasGoModule = (tree: Tree): boolean => tree.paths().some((path) => nameOf(path) === "go.mod");

const DECLARING = /\/p?flag"|"flag"|Flags\(\)|FlagSet|FeatureSpec|VersionedSpecs|featuregate\.Stage|Opts\{|NewDesc\(/;

/** Every file with a flag, a gate or a metric passes, and many without. */
export const mayDeclare = (text: string): boolean => DECLARING.test(text);

const OPENS_GROUP = /^(const|var|import) *\(/;
const TOP_LEVEL_LINE = /^(const|var|import|package|\/\/go:build) /;
const PASSES_FLAGS_OR_METRICS = /flag|metric|counter|gauge|histogram|summary|feature/i;

/** The lines that a declaration elsewhere could rest on: constants, imports, and calls that may lead to one. */
function linesOfConsequence(text: string): string[] {
  let isInGroup = false;
  return text
    .split("\n")
    .filter((line) => {
      isInGroup = OPENS_GROUP.test(line) || (isInGroup && !line.startsWith(")"));
      return isInGroup || TOP_LEVEL_LINE.test(line) || PASSES_FLAGS_OR_METRICS.test(line);
    })
    .map((line) => line.replace(/\s+/g, " ").trim())
    .filter((line) => !line.startsWith("// "));
}

/** Of Go files that differ, those whose change could alter what a program declares. */
export function bearingOnDeclarations(base: Tree, head: Tree, differing: readonly string[]): string[] {
  base.preload(differing, head);
  return differing.filter((path) => {
    const [before = "", after = ""] = [readIfAble(base, path), readIfAble(head, path)];
    if (before === after) return false;
    return (
      mayDeclare(before) ||
      mayDeclare(after) ||
      missingFrom(linesOfConsequence(after), linesOfConsequence(before)).length > 0
    );
  });
}
