import { Unreadable } from "../../data/errors.ts";
import { get, isObject, type Json } from "../../data/json.ts";
import { type Document, type Fault, type Location, lineFinder, type Parsed, parseChunks } from "../../yaml/document.ts";
import { splitDocuments } from "../../yaml/split.ts";
import type { Doubt, Piece } from "./template/evaluate.ts";
import { DOUBT_MARK, PLACEHOLDER } from "./template/values.ts";

/** Parts of a manifest that upgate's findings depend on; a doubt anywhere else doesn't matter. */
function weightyParts(value: Json): string[][] {
  const fields =
    get(value, "kind") === "CustomResourceDefinition"
      ? ["group", "names", "scope", "versions", "version", "validation"]
      : [];
  return fields.length > 0
    ? [["metadata", "name"], ...fields.map((field) => ["spec", field]), ["spec", "conversion", "strategy"]]
    : [];
}

/** Whether a line of the output lies in the block that starts at a path. */
function isInside(
  document: Document,
  path: readonly string[],
  lines: readonly string[],
  line: number,
  indent = Number.POSITIVE_INFINITY,
): boolean {
  const start = document.place(...path)();
  if (!start.exact || line < start.line) return false;
  const depth = (text: string): number => text.replace(/^( *)- /, "$1  ").search(/\S/);
  const margin = depth(lines[start.line - 1] ?? "");
  return (
    indent > margin &&
    lines
      .slice(start.line, line)
      .every((text) => depth(text) < 0 || depth(text) > margin || text.trimStart().startsWith("#"))
  );
}

/** Parses a template's output into documents whose lines are the template's. A CRD that rests on a doubt is a fault. */
export function parseOutput(file: string, source: string, pieces: readonly Piece[], doubts: readonly Doubt[]): Parsed {
  const marks: { readonly offset: number; readonly doubt: Doubt }[] = [];
  const starts: number[] = [];
  let text = "";
  for (const piece of pieces) {
    starts.push(text.length);
    for (const [index, part] of piece.text.split(DOUBT_MARK).entries()) {
      const doubt = index % 2 === 1 ? doubts[Number(part)] : undefined;
      if (!doubt) {
        text += part;
        continue;
      }
      // An unknown that is alone on its line stands for whole lines, which may be none.
      const indent = new RegExp(`(?:^|\\n)( *)${PLACEHOLDER}$`).exec(text.slice(-200))?.[1]?.length;
      if (indent !== undefined) text = text.slice(0, -PLACEHOLDER.length);
      marks.push({ offset: text.length, doubt: { ...doubt, indent: doubt.indent ?? (indent || undefined) } });
    }
  }
  const origin = (offset: number): Location => {
    const index = starts.findLastIndex((start) => start <= offset);
    const piece = pieces[index];
    const line =
      (piece?.line ?? 1) + (piece?.isVerbatim ? text.slice(starts[index], offset).split("\n").length - 1 : 0);
    return { file, line, quote: source.split("\n", line).at(-1) ?? "" };
  };
  const parsed: Parsed = { documents: [], faults: [] };
  for (const chunk of splitDocuments("output.yaml", text)) {
    const { documents, faults } = parseChunks(file, text, [chunk], { origin });
    const within = marks.filter(({ offset }) => offset >= chunk.offset && offset < chunk.offset + chunk.text.length);
    const [asWritten] = within.length > 0 ? parseChunks(file, text, [chunk]).documents : [];
    const [lines, lineOf] = [within.length > 0 ? text.split("\n") : [], lineFinder(file, text)];
    const isWeighty = ({ offset, doubt: { indent } }: (typeof marks)[number]): boolean =>
      !asWritten ||
      (isObject(asWritten.value) &&
        weightyParts(asWritten.value).some((path) => isInside(asWritten, path, lines, lineOf(offset).line, indent)));
    const doubt = within.find(isWeighty)?.doubt;
    const doubted: Fault[] = doubt
      ? [
          {
            error: new Unreadable(
              doubt.file,
              doubt.line,
              `the template depends on ${doubt.construct}, which upgate can't evaluate`,
            ),
            text: chunk.text,
          },
        ]
      : [];
    parsed.faults.push(...(doubt ? doubted : faults));
    if (!doubt) parsed.documents.push(...documents);
  }
  return parsed;
}
