// Names, messages and paths come from pull requests. Whatever shows them goes through here.
import { asCode, fenceFor } from "../data/words.ts";

const INVISIBLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** One line, with control and direction characters spelt out. */
export function visible(text: string): string {
  return text.replace(INVISIBLE, (character) => (character === "\n" ? "\\n" : escaped(character)));
}

/** Safe for a terminal and for a CI log, whose runner obeys `::` at the start of a line and `##[` anywhere. */
export function forLog(text: string): string {
  return visible(text)
    .replaceAll("##[", "## [")
    .replace(/^(\s*):(?=:)/, "$1: ");
}

export function jsonForLog(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(/#(?=#\[)|[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g, escaped)}\n`;
}

export const codeSpan = (text: string): string => asCode(forLog(text));

const HARMLESS = /^["'(]*(?:[\p{L}\p{N}]+(?:['’,-][\p{L}\p{N}]+)*|v?\d[\d.]*\d|…)?["').,;:?!]*$/u;
const LOOKS_LINKED = /\bGH-\d|\b[0-9a-f]{7,40}\b/i;

/** Every run of words that could be markup, a link, a mention or a reference becomes code. */
function prose(text: string): string {
  const isPlain = (word: string, index: number): boolean =>
    HARMLESS.test(word) &&
    !LOOKS_LINKED.test(word) &&
    !(index === 0 && /^(\d+[.)]|:)/.test(word) && !/^\d+\.\d/.test(word));
  const words = forLog(text).split(/\s+/).filter(Boolean);
  const parts: string[] = [];
  for (let index = 0; index < words.length; ) {
    const start = index;
    while (index < words.length && !isPlain(words[index] as string, index)) index++;
    const [, run = "", closing = ""] = /^(.+?)([.,;:]?)$/s.exec(words.slice(start, index).join(" ")) ?? [];
    parts.push(index > start ? codeSpan(run) + closing : (words[index++] as string));
  }
  return parts.join(" ");
}

const QUOTED = /(?:^|(?<=\s))(`{1,4})(?!`|\s*`+(?:\s|$))(.{1,2000}?)(?<!`)\1([.,;:]?)(?=\s|$)/g;

/** Text as Markdown. What stands between backticks stays one piece of code. */
export function inline(text: string): string {
  const line = forLog(text);
  const parts: string[] = [];
  let done = 0;
  for (const { 0: whole, 2: code = "", 3: closing, index } of line.matchAll(QUOTED)) {
    parts.push(prose(line.slice(done, index)), codeSpan(code.trim()) + closing);
    done = index + whole.length;
  }
  return [...parts, prose(line.slice(done))].filter(Boolean).join(" ");
}

/** In a table, even code ends at a bare pipe. */
export function cell(markdown: string): string {
  return markdown.replaceAll("|", "\\|");
}

export function codeBlock(language: string, text: string): string {
  const content = text.replace(/\n$/, "").split("\n").map(forLog).join("\n");
  const fence = fenceFor(content, 3);
  return `${fence}${language}\n${content}\n${fence}`;
}

/** For a quoted Mermaid label: anything but plain characters becomes an entity. */
export function mermaidText(text: string): string {
  return visible(text).replace(/[^\p{L}\p{N} .+…()-]/gu, (character) => `#${character.codePointAt(0)};`);
}
