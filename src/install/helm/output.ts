// Turns a template's output into objects that know their lines, and what is unknown in them.

import { once } from "../../data/cache.ts";
import { Refused, Unreadable } from "../../data/errors.ts";
import type { Json } from "../../data/json.ts";
import { type DataPath, equal, get, isObject, objectAt, textAt } from "../../data/json.ts";
import { MARK } from "../../data/marks.ts";
import { currentApiOf } from "../../kubernetes/apis.ts";
import { CRD_KIND } from "../../kubernetes/crd.ts";
import { kindsNamedIn } from "../../kubernetes/kinds.ts";
import type { Document } from "../../yaml/document.ts";
import { type Location, parseChunks } from "../../yaml/document.ts";
import type { Chunk } from "../../yaml/split.ts";
import type { Gap } from "../gap.ts";
import { type Manifest, manifestsOf } from "../manifest.ts";
import { type Hole, hasMark, type Unknown, unknownOf, unknownsIn } from "../unknown.ts";
import { hookEventsOf, isUnknownHook } from "./hooks.ts";
import type { Piece } from "./template/evaluate.ts";
import type { Template } from "./template/parse.ts";
import type { Trace } from "./template/trace.ts";

export interface Output {
  readonly objects: Manifest[];
  readonly gaps: Gap[];
}

/** An unknown that no value holds, at an offset of the output. */
interface Unplaced {
  readonly offset: number;
  readonly unknown: Unknown;
}

/** Helm's own separator, which needs no space after it. */
const SEPARATOR = /(?:^|\n)---\s*/g;
const ENTRY = /^( *)((?:- +)*)(?:("[^"]*"|'[^']*'|[^\s#"'][^#]*?) *:(?: |$))?/;

/** Takes out the marks that would spoil the syntax: guards, and unknowns that stand for whole lines. */
function withoutLineMarks(pieces: readonly Piece[]): { text: string; starts: number[]; unplaced: Unplaced[] } {
  const [starts, unplaced]: [number[], Unplaced[]] = [[], []];
  let text = "";
  for (const [position, piece] of pieces.entries()) {
    starts.push(text.length);
    const parts = piece.text.split(MARK);
    for (const [index, part] of parts.entries()) {
      const unknown = index % 2 === 1 ? unknownOf(part) : undefined;
      const rest =
        parts[index + 1] ||
        (index + 2 < parts.length
          ? "x"
          : (pieces.slice(position + 1, position + 9).find((next) => next.text)?.text ?? ""));
      const isAloneOnLine = unknown !== undefined && /(^|\n) *$/.test(text.slice(-200)) && /^ *(\n|$)/.test(rest);
      if (unknown && (unknown.isGuard || isAloneOnLine)) unplaced.push({ offset: text.length, unknown });
      else text += index % 2 === 1 ? `\ue000${part}\ue001` : part;
    }
  }
  return { text, starts, unplaced };
}

export function chunksOf(text: string): Chunk[] {
  const cuts = [...text.matchAll(SEPARATOR)];
  const starts = [Math.max(0, text.search(/\S/)), ...cuts.map(({ index, 0: separator }) => index + separator.length)];
  return starts.flatMap((offset, index): Chunk[] => {
    const written = text.slice(offset, Math.max(offset, cuts[index]?.index ?? text.length));
    // Helm doesn't trim a document's end, which only shows in a block that keeps its final line breaks.
    const body = /[|>]\d?\+/.test(written)
      ? written + (cuts[index] ? "\n" : "")
      : written.trimEnd().replace(/\n\.\.\.$/, "");
    return /^[ \t]*[^#\s]/m.test(body) ? [{ text: `${body}\n`, offset, syntax: "yaml" }] : [];
  });
}

/** The path of the last entry that begins on `lines`, among those that are indented less than `column`. */
function pathAbove(lines: readonly string[], column: number): DataPath {
  const open: { readonly column: number; readonly key: string | number }[] = [];
  for (const line of lines) {
    const [, margin = "", dashes = "", key] = ENTRY.exec(line) ?? [];
    for (const dash of dashes.matchAll(/-/g)) {
      // A list may be as far left as its key, so its items count as half a column deeper.
      const at = margin.length + dash.index + 0.5;
      while ((open.at(-1)?.column ?? -1) > at) open.pop();
      open.push({ column: at, key: open.at(-1)?.column === at ? Number(open.pop()?.key) + 1 : 0 });
    }
    if (key === undefined) continue;
    while ((open.at(-1)?.column ?? -1) >= margin.length + dashes.length) open.pop();
    open.push({ column: margin.length + dashes.length, key: key.replace(/^["']|["']$/g, "") });
  }
  return open.filter((entry) => entry.column < column).map(({ key }) => key);
}

function holesOf({ text, offset: start }: Chunk, { offset, unknown }: Unplaced, output: string): Hole[] {
  const lineStart = output.lastIndexOf("\n", offset - 1) + 1;
  const [before = "", after = ""] = [
    output.slice(lineStart, offset),
    /.*/y.exec(output.slice(offset, offset + 500))?.[0],
  ];
  const above = text.slice(0, Math.max(0, lineStart - start)).split("\n");
  const everything = Number.POSITIVE_INFINITY;
  if (before.trim() !== "")
    return [{ path: pathAbove([...above, before + after], everything), unknown, isPartial: false }];
  const around = pathAbove(above, before.length + (after.startsWith("-") ? 0.25 : 0));
  // Lines that would stand as far left as the key above them may be its list.
  const listAbove =
    after.trim() === "" && /:\s*$/.test(above.findLast((line) => line.trim()) ?? "")
      ? [pathAbove(above, before.length + 0.25)]
      : [];
  const own = after.trim() === "" ? [] : [pathAbove([...above, before + after], before.length + 0.75)];
  return [
    ...[around, ...listAbove].map((path) => ({ path, unknown, isPartial: true })),
    ...own.filter((path) => path.length > around.length).map((path) => ({ path, unknown, isPartial: false })),
  ];
}

const CRD_PARTS: readonly DataPath[] = [
  ["metadata", "name"],
  ...["group", "names", "scope", "versions"].map((field) => ["spec", field]),
  ["spec", "conversion", "strategy"],
];

/** Random values are drawn anew on each side, so they don't tell two texts apart. */
const withoutDraws = (text: string): string =>
  text.replace(MARK, (mark, id) => (unknownOf(id)?.draws.length ? "" : mark));

function doubted({ construct, file, line }: Unknown, hides: string, kinds: readonly string[], text: string): Gap {
  const error = new Unreadable(file, line, `the template depends on ${construct}, which upgate can't evaluate`);
  return { error, hides, kinds: kinds.length > 0 ? kinds : "any", content: withoutDraws(text) };
}

/** What keeps Helm from taking a document as an object. */
function lackOf(value: Json): string | undefined {
  if (!isObject(value) || typeof value.kind !== "string" || !value.kind || !value.apiVersion)
    return "no apiVersion or no kind";
  return isObject(value.metadata) || value.kind.endsWith("List") ? undefined : "no metadata";
}

function withKnownApi(document: Document): Document {
  const { value } = document;
  const apiVersion = hasMark(get(value, "apiVersion")) ? currentApiOf(textAt(value, "kind")) : undefined;
  return apiVersion ? { ...document, value: { ...objectAt(value), apiVersion } } : document;
}

/** Nothing can be said of an object whose kind is unknown, or of a CRD whose API is. */
function undecidable(object: Manifest): Unknown | undefined {
  const { kind, apiVersion, value, unknownAt } = object;
  const parts =
    kind === CRD_KIND ? [...CRD_PARTS, ...(get(value, "spec", "validation") ? [["spec", "validation"]] : [])] : [];
  const written = parts.filter((path) => get(value, ...path) !== undefined || path.at(-1) === "versions");
  return unknownsIn([kind, apiVersion])[0] ?? written.map((path) => unknownAt(...path)).find(Boolean);
}

export function parseOutput(template: Template, pieces: readonly Piece[], trace: Trace): Output {
  const { file, source } = template;
  const { text, starts, unplaced } = withoutLineMarks(pieces);
  const lines = once(() => source.split("\n"));
  const origin = (offset: number): Location => {
    const index = starts.findLastIndex((start) => start <= offset);
    const piece = pieces[index];
    const line =
      (piece?.line ?? 1) + (piece?.isVerbatim ? text.slice(starts[index], offset).split("\n").length - 1 : 0);
    const lastOnLine = starts.findLastIndex((start) => start <= Math.max(offset, text.indexOf("\n", offset) - 1));
    const events = trace.events.slice(pieces[index - 1]?.eventCount ?? 0, pieces[lastOnLine]?.eventCount);
    return { file, line, quote: lines()[line - 1] ?? "", causes: [events, trace.events] };
  };

  const output: Output = { objects: [], gaps: [] };
  const chunks = chunksOf(text);
  for (const [index, chunk] of chunks.entries()) {
    const end = text.indexOf("\n---", chunk.offset) + 1 || text.length + 1;
    const within = unplaced.filter(
      ({ offset }) => offset >= (index === 0 ? 0 : chunk.offset) && offset < end && !text.startsWith("---", offset),
    );
    const { documents, faults } = parseChunks(file, text, [chunk], { origin });
    const kinds = once(() => kindsNamedIn(chunk.text));
    const suspect = once(() => within[0]?.unknown ?? unknownsIn(chunk.text)[0]);
    for (const { error, isPastLimit } of faults) {
      const refused = isPastLimit ? error : new Refused(file, error.line, `its output is ${error.message}`);
      output.gaps.push(
        suspect()
          ? doubted(suspect() as Unknown, file, kinds(), chunk.text)
          : { error: refused, hides: file, kinds: kinds().length > 0 ? kinds() : "any", content: chunk.text },
      );
    }
    const holes = within.flatMap((mark) => holesOf(chunk, mark, text));
    // A condition around a whole object leaves open whether it is there, and not what it is.
    const condition = holes.find(({ path, isPartial }) => !isPartial && path.join() === "kind")?.unknown;
    const inner = condition ? holes.filter(({ path }) => path.length > 1) : holes;
    for (const object of manifestsOf(documents.map(withKnownApi), { holes: inner })) {
      const unknown = undecidable(object);
      const usualRole = hookEventsOf(object) === undefined ? "managed" : "hook";
      const isDropped = isUnknownHook(object);
      if (isDropped && object.kind !== CRD_KIND) continue;
      const role = (condition || isDropped) && object.kind === CRD_KIND ? "optional" : usualRole;
      if (unknown) output.gaps.push(doubted(unknown, file, hasMark(object.kind) ? [] : [object.kind], chunk.text));
      else output.objects.push({ ...object, role, condition });
    }
    const stray = suspect() ? undefined : documents.find(({ value }) => lackOf(value) !== undefined);
    if (stray && !equal(stray.value, {}))
      output.gaps.push({
        error: new Refused(file, stray.place()().line, `its output has a document with ${lackOf(stray.value)}`),
        hides: file,
        kinds: "any",
        content: chunk.text,
      });
  }
  const unseen = chunks.length === 0 ? unplaced.find(({ unknown }) => !unknown.isGuard) : undefined;
  if (unseen) output.gaps.push(doubted(unseen.unknown, file, kindsNamedIn(source), source));
  return output;
}
