import { perRun, remember } from "../data/cache.ts";

/** One document's text, and where it begins in its file. */
export interface Chunk {
  readonly text: string;
  readonly offset: number;
  readonly syntax: "yaml" | "json";
}

/** Like kubectl, splits at separator lines before parsing, so one broken document doesn't hide the others. */
function splitYaml(text: string): Chunk[] {
  const chunks: Chunk[] = [];
  let offset = 0;
  const add = (end: number): void => {
    const body = text.slice(offset, end);
    if (/^[ \t]*[^#%\s]/m.test(body))
      chunks.push({ text: body.endsWith("\n") ? body : `${body}\n`, offset, syntax: "yaml" });
  };
  const opening = /^---(?:[ \t]*\n|(?=\s))/.exec(text);
  if (opening) offset = opening[0].length;
  const separator = /\n(?:---|\.\.\.)(?=\s|$)/g;
  for (let match = separator.exec(text); match; match = separator.exec(text)) {
    add(match.index + 1);
    offset = separator.lastIndex + (text[separator.lastIndex] === "\n" ? 1 : 0);
  }
  add(text.length);
  return chunks;
}

function endOfString(text: string, opening: number): number {
  for (let quote = text.indexOf('"', opening + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let slashes = 0;
    while (text[quote - 1 - slashes] === "\\") slashes++;
    if (slashes % 2 === 0) return quote + 1;
  }
  return text.length;
}

/** Cuts concatenated JSON values apart. Whatever isn't balanced ends up in a chunk that fails to parse. */
export function splitJsonStream(text: string): Chunk[] {
  const chunks: Chunk[] = [];
  const marks = /["{}[\]]/g;
  let [offset, depth] = [0, 0];
  const add = (end: number): void => {
    const start = text.slice(offset, end).search(/\S/);
    if (start >= 0) chunks.push({ text: text.slice(offset + start, end), offset: offset + start, syntax: "json" });
    offset = end;
  };
  while (marks.test(text)) {
    const at = marks.lastIndex - 1;
    const mark = text[at];
    if (mark === '"') marks.lastIndex = endOfString(text, at);
    else if (mark === "{" || mark === "[") depth++;
    else if (--depth <= 0) {
      depth = 0;
      add(at + 1);
    }
  }
  add(text.length);
  return chunks;
}

const splits = perRun(() => new Map<string, Map<string, readonly Chunk[]>>());

export function splitDocuments(file: string, text: string): readonly Chunk[] {
  const ofFile = remember(splits(), file, () => new Map<string, readonly Chunk[]>());
  return remember(ofFile, text, () => splitAnew(file, text));
}

function splitAnew(file: string, text: string): Chunk[] {
  const opensLikeJson = /\.json$/i.test(file)
    ? /^\s*[{[/]/.test(text)
    : /^\s*\{\s*"/.test(text) && /\}\s*\{\s*"/.test(text);
  return opensLikeJson ? splitJsonStream(text) : splitYaml(text);
}

/** The texts of the documents that only one of two versions of a file has. */
export function changedChunks(file: string, before: string | undefined, after: string | undefined): Set<string> {
  const [old, now] = [before, after].map(
    (text) => new Set(splitDocuments(file, text ?? "").map((chunk) => chunk.text)),
  ) as [Set<string>, Set<string>];
  return new Set([...[...old].filter((text) => !now.has(text)), ...[...now].filter((text) => !old.has(text))]);
}
