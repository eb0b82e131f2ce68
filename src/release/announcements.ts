import { isChangelog, isUnshipped } from "../data/conventions.ts";
import { oneLine } from "../data/words.ts";
import type { Announcement } from "../model/report.ts";
import type { Tree } from "../tree/tree.ts";
import { readIfAble } from "../tree/tree.ts";

// An author's own word that a change breaks something.

const TITLE_MARK = /^(?:[*-] +)?(?:[a-z]+(?:\([^)\n]*\))?!:|⚠\ufe0f?|:warning:)/i;
const LISTED_TITLE_MARK = /^[*-] +[a-z]+(\([^)]*\))?!:/;
const FOOTER = /\b(?:BREAKING[ -]CHANGES?:|ACTION REQUIRED\b)(?![\s:*_]*(?:none|no|n\/?a)\b[^\w\n]*$)/m;
const TRAILER = /^(?:[\w-]+-by|Change-Id|Refs|Fixes|Closes):? .*$/gim;
/** Dependabot and Renovate paste the release notes of what they bump. */
const QUOTED_NOTES =
  /(?:<blockquote>|^#+ Release Notes\s+<details>)[\s\S]*?(?:<\/details>(?!\s*<details>)|(?![\s\S]))/gm;
const LONGEST_WORDS = 600;

/** What a template or a quotation holds isn't the author's word. A release-note block is. Lines keep their numbers. */
function ownText(text: string): string {
  const blank = (part: string): string => part.replace(/[^\n]/g, "");
  return text
    .replaceAll("\r\n", "\n")
    .replace(/<!--[\s\S]*?(-->|$)/g, blank)
    .replace(QUOTED_NOTES, blank)
    .replace(/^ *(`{3,}|~{3,})(.*)\n([\s\S]*?)(?:^ *\1|(?![\s\S]))/gm, (all, _fence, kind: string, block: string) =>
      kind.trim() === "release-note" ? `\n${block}` : blank(all),
    )
    .replace(/^ *[*+-] \[ \].*/gm, "");
}

/** A mark between backticks is only spoken of. */
const withoutCode = (text: string): string => text.replace(/`[^`\n]*`/g, (code) => " ".repeat(code.length));

/** Plain words: a link is its text, and emphasis goes. */
const tidied = (text: string): string =>
  oneLine(
    text
      .replace(/\[([^\]\n]*)\]\([^)\s]*\)/g, "$1")
      .replace(/\*\*/g, "")
      .replace(/^[\s:*_\]-]+/, ""),
    LONGEST_WORDS,
  );

/** For a commit's message, or a pull request's title and text. A squashed commit lists its titles as bullets. */
export function announcementIn(message: string): string | undefined {
  const text = ownText(message);
  const [title = "", ...body] = text.split("\n");
  const footer = FOOTER.exec(withoutCode(text));
  const [paragraph = ""] = footer
    ? text
        .slice(footer.index + footer[0].length)
        .replace(TRAILER, "")
        .replace(/^[\s:*_]+/, "")
        .split(/\n\s*\n/)
    : [];
  const marked = TITLE_MARK.test(title) ? title : body.find((line) => LISTED_TITLE_MARK.test(line));
  if (!footer && marked === undefined) return undefined;
  return tidied(paragraph) || tidied((marked ?? title).replace(TITLE_MARK, ""));
}

const MARKED = /\bbreaking(?:[ _-]changes?)?(?: *[:\]*_)]|["']?\s*$)|⚠|:warning:|action required/i;
const LEADING_MARK =
  /^[\s*+-]*(?:[*_[(]*(?:breaking(?:[ _-]changes?)?|action required)\b[*_\]):]*|⚠\ufe0f?|:warning:)?/i;

const isMarked = (line: string): boolean =>
  (MARKED.test(line) || /\bBREAKING\b/.test(line)) &&
  !/\b(no|non|not|without|circuit)[ -](a |any )?(breaking|action required)/i.test(line);

const indentOf = (line: string): number => line.search(/\S/);
const isBullet = (line: string): boolean => /^\s*([*+-]|\d+\.) /.test(line);
const isProse = (line: string): boolean => line.trim() !== "" && !isBullet(line) && !/^\s*[#|]/.test(line);

/** A line and those that are indented under it. */
function blockAt(lines: readonly string[], index: number): string[] {
  const [first = "", ...rest] = lines.slice(index, index + 20);
  const end = rest.findIndex((line) => indentOf(line) <= indentOf(first));
  return [first, ...rest.slice(0, end < 0 ? undefined : end)];
}

/** A fragment has its mark under one key, and its words under a later one. */
function fragmentAt(lines: readonly string[], index: number): string {
  const key = /^\s*(?:note|body|contents|description|summary): *[|>]?-?/;
  const at = lines.findIndex((line, other) => other > index && key.test(line));
  return at < 0
    ? ""
    : blockAt(lines, at)
        .join(" ")
        .replace(key, "")
        .replace(/^\s*["']|["']\s*$/g, "");
}

/** The bullet, or the whole paragraph, that a line is in. */
function entryAt(lines: readonly string[], index: number): string {
  const line = lines[index] ?? "";
  if (/^[\s-]*\w+: *["']?breaking[\w -]*["']?\s*$/i.test(line)) return tidied(fragmentAt(lines, index));
  if (isBullet(line)) return tidied(blockAt(lines, index).join(" ").replace(LEADING_MARK, ""));
  let [start, end] = [index, index + 1];
  while (
    start > 0 &&
    isProse(lines[start] ?? "") &&
    (lines[start - 1] ?? "").trim() !== "" &&
    !/^\s*[#|]/.test(lines[start - 1] ?? "")
  )
    start--;
  while (isProse(lines[end] ?? "")) end++;
  return tidied(lines.slice(start, end).join(" ").replace(LEADING_MARK, "")).replace(/:$/, ".");
}

/** The entries that are marked as breaking, by themselves or by their heading. */
function breakingEntries(tree: Tree, file: string): Announcement[] {
  let depthOfSection = 0;
  const lines = ownText(readIfAble(tree, file) ?? "").split("\n");
  const isYaml = /\.ya?ml$/.test(file);
  return lines.flatMap((whole, index) => {
    const line = withoutCode(isYaml ? whole.replace(/(^|\s)#.*/, "") : whole);
    const depth = /^#+(?= )/.exec(line)?.[0].length;
    if (depth !== undefined && (depthOfSection === 0 || depth <= depthOfSection))
      depthOfSection = /(?<!no |non-)breaking/i.test(line) ? depth : 0;
    // A generator pastes all that follows a squashed commit's footer. The sign-off is where the other commits begin.
    if (/^Signed-off-by: /.test(line)) depthOfSection = 0;
    const isEntry =
      depthOfSection > 0 ? /^ ?[*+-] +(?!(none|n\/a)\W*$)/i.test(line) : depth === undefined && isMarked(line);
    const text = isEntry ? entryAt(lines, index) : "";
    return text ? [{ text, file, line: index + 1 }] : [];
  });
}

/** An entry that only moves, or is reworded, leaves as many as there were. New ones come first in a changelog. */
export function announcedInChangelogs(base: Tree, head: Tree, differing: readonly string[]): Announcement[] {
  const entriesIn = (tree: Tree, paths: readonly string[]): Announcement[] => {
    const files = paths.filter((path) => isChangelog(path) && !isUnshipped(path));
    tree.preload(files);
    return files.flatMap((file) => breakingEntries(tree, file));
  };
  const now = entriesIn(head, differing);
  const gained = now.length - entriesIn(base, differing).length;
  if (gained <= 0) return [];
  // An archive copies its entries from a changelog that may stay as it is.
  const known = new Set(entriesIn(base, base.paths()).map(({ text }) => text));
  return now.filter(({ text }) => !known.has(text)).slice(0, gained);
}
