// Names, messages and paths come from pull requests. Whatever shows them goes through here.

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

function fenceFor(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), least));
}

export function codeSpan(text: string): string {
  const content = forLog(text);
  const [fence, margin] = [fenceFor(content, 1), content.includes("`") || content.trim() === "" ? " " : ""];
  return fence + margin + content + margin + fence;
}

const HARMLESS = /^["'(]*(?:[\p{L}\p{N}]+(?:['’,-][\p{L}\p{N}]+)*|v?\d[\d.]*\d|…)?["').,;:?!]*$/u;
const LOOKS_LINKED = /\bGH-\d|\b[0-9a-f]{7,40}\b/i;

/** Text as Markdown. Every run of words that could be markup, a link, a mention or a reference becomes code. */
export function inline(text: string): string {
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
