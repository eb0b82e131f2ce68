// An author's own word that a change breaks something.

import { isChangelog } from "../data/conventions.ts";
import type { Tree } from "../tree/tree.ts";
import { differingPaths, readIfAble } from "../tree/tree.ts";

const TITLE_MARK = /^(?:[*-] +)?(?:[a-z]+(?:\([^)\n]*\))?!:|⚠|:warning:)/i;
const FOOTER = /\b(?:BREAKING[ -]CHANGES?:|ACTION REQUIRED\b)(?![\s:*_]*(?:none|no|n\/?a)\b[^\w\n]*$)/m;

/** What a template or a quotation holds isn't the author's word. A release-note block is. */
function ownWords(text: string): string {
  return text
    .replace(/<!--[\s\S]*?(-->|$)/g, "")
    .replace(/^ *(`{3,}|~{3,})(.*)\n([\s\S]*?)(?:^ *\1|(?![\s\S]))/gm, (_all, _fence, kind: string, block: string) =>
      kind.trim() === "release-note" ? block : "",
    )
    .replace(/`[^`\n]*`/g, "")
    .replace(/^\s*[*+-] \[ \].*/gm, "");
}

/** For a commit's message, or a pull request's title and text. A squashed commit lists its titles as bullets. */
export function announces(message: string): boolean {
  const text = ownWords(message.replaceAll("\r\n", "\n"));
  const [title = "", ...body] = text.split("\n");
  return TITLE_MARK.test(title) || body.some((line) => /^[*-] +[a-z]+(\([^)]*\))?!:/.test(line)) || FOOTER.test(text);
}

const MARKED = /\bbreaking(?:[ _-]changes?)?(?: *[:\]*_)]|["']?\s*$)|⚠|:warning:|action required/i;

const isMarked = (line: string): boolean =>
  (MARKED.test(line) || /\bBREAKING\b/.test(line)) && !/\b(no|non|not|without)[ -](a |any )?breaking/i.test(line);

/** The entries that are marked as breaking, by themselves or by their heading. */
function breakingEntries(text: string): string[] {
  let depthOfSection = 0;
  return ownWords(text)
    .split("\n")
    .flatMap((line) => {
      const depth = /^#+(?= )/.exec(line)?.[0].length;
      if (depth !== undefined && (depthOfSection === 0 || depth <= depthOfSection))
        depthOfSection = /(?<!no |non-)breaking/i.test(line) ? depth : 0;
      const isEntry =
        depthOfSection > 0 ? /^[*+-] +(?!(none|n\/a)\W*$)/i.test(line) : depth === undefined && isMarked(line);
      return isEntry ? [line.replace(/\s+/g, " ").trim()] : [];
    });
}

/** An entry that only moves, or is reworded, leaves as many as there were. */
export function changelogAnnounces(base: Tree, head: Tree): boolean {
  const files = differingPaths(base, head).filter(isChangelog);
  const countIn = (tree: Tree): number => files.flatMap((file) => breakingEntries(readIfAble(tree, file) ?? "")).length;
  return countIn(head) > countIn(base);
}
