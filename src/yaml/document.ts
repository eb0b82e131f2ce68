import { once, perObject, perRun, remember } from "../data/cache.ts";
import { messageOf, OverLimit, Unreadable } from "../data/errors.ts";
import { type DataPath, get, isList, type Json, listAt, textAt } from "../data/json.ts";
import type { Tree } from "../tree/tree.ts";
import { likelyCause } from "./accidents.ts";
import { readBlocks, seekInBlocks } from "./block-reader.ts";
import { withLostDigits } from "./exact-integers.ts";
import { checkDensity, checkExpansion, parseYaml, SyntaxFault, seekInYaml, TooLarge } from "./parse.ts";
import { AS_TYPED_SCHEMA, KUSTOMIZE_SCHEMA } from "./scalars.ts";
import { type Chunk, splitDocuments } from "./split.ts";

export interface Location {
  readonly file: string;
  readonly line: number;
  /** What the line says. */
  readonly quote?: string | undefined;
  /** False when the value isn't there, and this is the line of its nearest parent. */
  readonly exact?: boolean;
  /** The value lies in somebody else's package, and this is the line that takes that in. */
  readonly isStandIn?: boolean;
  /** For generated text: what was read and run to make it, the closest circle first. A string is a path of inputs. */
  readonly causes?: readonly (readonly (string | Pick<Location, "file" | "line">)[])[];
}

/** Finding a line takes work, so it waits until a finding is reported. */
export type Place = () => Location;

export interface Document {
  readonly file: string;
  readonly value: Json;
  place(...path: DataPath): Place;
}

/** A document that doesn't parse. */
export interface Fault {
  readonly error: Unreadable;
  /** Undefined if the whole file can't be had. */
  readonly text: string | undefined;
  /** It is upgate that refuses it, for its size. */
  readonly isPastLimit?: boolean;
}

export interface Parsed {
  readonly documents: Document[];
  readonly faults: Fault[];
}

export interface ParseOptions {
  /** Documents whose text fails this test aren't parsed. */
  readonly only?: (text: string) => boolean;
  /** Keeps numbers and booleans as the text that was typed. */
  readonly asTyped?: boolean;
  /** A mapping's own keys win over a `<<` that comes after them. */
  readonly asKustomize?: boolean;
  /** For generated text: the source line that produced an offset. */
  readonly origin?: (offset: number) => Location;
}

interface ParsedText {
  readonly value: Json;
  readonly inBlocks: boolean;
}

const readings = perRun(() => new Map<string, ParsedText>());

function parseJson(text: string): Json {
  checkDensity(text);
  let value: Json;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    const reason = messageOf(error).replace(/ in JSON at position.*|, (\.\.\.)?".*/s, "");
    throw new SyntaxFault(text.slice(0, Number(position ?? 0)).split("\n").length - 1, `not valid JSON: ${reason}`);
  }
  checkExpansion(value);
  return value;
}

function readAnew({ text, syntax }: Chunk): ParsedText {
  if (syntax === "json") return { value: parseJson(text), inBlocks: false };
  checkDensity(text);
  const value = readBlocks(text);
  return value === undefined ? { value: parseYaml(text), inBlocks: false } : { value, inBlocks: true };
}

function read(chunk: Chunk, { asTyped, asKustomize }: ParseOptions = {}): ParsedText {
  const { text, syntax } = chunk;
  const schema = asTyped ? AS_TYPED_SCHEMA : asKustomize && text.includes("<<") ? KUSTOMIZE_SCHEMA : undefined;
  if (schema && syntax === "yaml") return { value: parseYaml(text, schema), inBlocks: false };
  return remember(readings(), text, () => {
    const { value, inBlocks } = readAnew(chunk);
    return { value: withLostDigits(text, value, () => parseYaml(text, AS_TYPED_SCHEMA)), inBlocks };
  });
}

/** Throws `SyntaxFault`. */
export const valueOfChunk = (chunk: Chunk): Json => read(chunk).value;

/** Throws `SyntaxFault`. */
export const isPlainBlocks = (chunk: Chunk): boolean => read(chunk).inBlocks;

/** Maps offsets in a text to its lines. */
export function lineFinder(file: string, text: string): (offset: number) => Location {
  const starts = once(() => {
    const found = [0];
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) found.push(at + 1);
    return found;
  });
  return (offset) => {
    const lines = starts();
    let [low, high] = [0, lines.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >>> 1;
      if ((lines[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return { file, line: low + 1, quote: text.slice(lines[low], lines[low + 1] ?? text.length).trimEnd() };
  };
}

/** A part of a document, as a document of its own. */
export function partOf(document: Document, ...prefix: DataPath): Document {
  return {
    file: document.file,
    value: get(document.value, ...prefix) ?? null,
    place: (...path) => document.place(...prefix, ...path),
  };
}

/** The items of a list in a document, each as a document. */
export function itemsIn(document: Document, ...path: DataPath): Document[] {
  return listAt(document.value, ...path).map((_, index) => partOf(document, ...path, index));
}

function unwrapLists(document: Document): Document[] {
  const { value } = document;
  if (isList(value))
    return value.some((item) => textAt(item, "apiVersion"))
      ? value.map((_, index) => partOf(document, index))
      : [document];
  const items = get(value, "items");
  if (!isList(items) || !textAt(value, "kind")?.endsWith("List")) return [document];
  return items.flatMap((_, index) => unwrapLists(partOf(document, "items", index)));
}

function offsetOfLine(text: string, line: number): number {
  let offset = 0;
  for (let passed = 0; passed < line; passed++) offset = text.indexOf("\n", offset) + 1 || offset;
  return Math.min(offset, text.length - 1);
}

export function parseChunks(file: string, text: string, chunks: readonly Chunk[], options: ParseOptions = {}): Parsed {
  const origin = options.origin ?? lineFinder(file, text);
  const parsed: Parsed = { documents: [], faults: [] };
  for (const chunk of chunks) {
    if (options.only?.(chunk.text) === false) continue;
    try {
      const { value, inBlocks } = read(chunk, options);
      const place = (...path: DataPath): Place =>
        once(() => {
          const { offset, exact } =
            (inBlocks ? seekInBlocks(chunk.text, path) : undefined) ?? seekInYaml(chunk.text, path);
          return { ...origin(chunk.offset + offset), exact };
        });
      if (value !== null) for (const document of unwrapLists({ file, value, place })) parsed.documents.push(document);
    } catch (error) {
      if (!(error instanceof SyntaxFault)) throw error;
      const { line } = origin(chunk.offset + offsetOfLine(chunk.text, error.lineOffset));
      const reason = error.message + likelyCause(chunk.text);
      parsed.faults.push({
        error: new (error instanceof TooLarge ? OverLimit : Unreadable)(file, line, reason),
        text: chunk.text,
        isPastLimit: error instanceof TooLarge,
      });
    }
  }
  return parsed;
}

export function parseDocuments(file: string, text: string, options: ParseOptions = {}): Parsed {
  return parseChunks(file, text, splitDocuments(file, text), options);
}

const parsedFiles = perObject((_tree: Tree) => new Map<string, Parsed>());

export function readDocuments(tree: Tree, file: string, options?: ParseOptions): Parsed {
  const parse = (): Parsed => {
    try {
      return parseDocuments(file, tree.read(file) ?? "", options);
    } catch (error) {
      if (error instanceof Unreadable) return { documents: [], faults: [{ error, text: undefined }] };
      throw error;
    }
  };
  return options ? parse() : remember(parsedFiles(tree), file, parse);
}

/** The one document of a settings file, if the file exists. Throws `Unreadable`. */
export function readSettings(tree: Tree, file: string, options?: ParseOptions): Document | undefined {
  if (tree.id(file) === undefined) return undefined;
  const { documents, faults } = readDocuments(tree, file, options);
  if (faults[0]) throw faults[0].error;
  return documents[0] ?? { file, value: {}, place: () => topOf(file) };
}

export function topOf(file: string, line = 1): Place {
  return () => ({ file, line });
}

/** A setting as it is written, and where. */
export interface Stated {
  readonly text: string;
  readonly place: Place;
}
