import { dump, EVENT_ID, type Event, getScalarValue, load, parseEvents, type Schema, YAMLException } from "js-yaml";
import { perRun, remember } from "../data/cache.ts";
import type { DataPath, Json } from "../data/json.ts";
import { LIMITS } from "../data/limits.ts";
import { KUBECTL_SCHEMA, resolvePlain } from "./scalars.ts";

/** A fault at a line of the text that was parsed, counted from 0. */
export class SyntaxFault extends Error {
  readonly lineOffset: number;

  constructor(lineOffset: number, reason: string) {
    super(reason);
    this.lineOffset = lineOffset;
  }
}

export class TooLarge extends SyntaxFault {}

/** Where a path leads in a text: to the value itself, or to the nearest parent that exists. */
export interface Position {
  readonly offset: number;
  readonly exact: boolean;
}

const REREAD_CHARACTERS = 20_000_000;
const TOO_MANY_VALUES = `the document holds more than the limit of ${LIMITS.valuesPerDocument} values`;
const TOO_DEEP = `the document is nested deeper than the limit of ${LIMITS.nesting} levels`;

/** Refuses, before any memory is spent, a text that is certain to be past the limit. */
export function checkDensity(text: string): void {
  if (text.length < LIMITS.valuesPerDocument) return;
  const separators = /[\n,[{]/g;
  for (let count = 0; separators.test(text); count++)
    if (count > LIMITS.valuesPerDocument) throw new TooLarge(0, TOO_MANY_VALUES);
}

/** Measures a value as if its aliases were written out, without writing them out. */
export function checkExpansion(root: Json): void {
  const measured = new Map<object, { readonly size: number; readonly height: number }>();
  const measure = (value: Json | undefined, depth: number): { readonly size: number; readonly height: number } => {
    if (typeof value !== "object" || value === null) return { size: 1, height: 0 };
    if (depth > LIMITS.nesting) throw new TooLarge(0, TOO_DEEP);
    return remember(measured, value, () => {
      let [size, height] = [1, 1];
      for (const item of Object.values(value)) {
        const inner = measure(item, depth + 1);
        size += inner.size;
        height = Math.max(height, inner.height + 1);
      }
      if (size > LIMITS.valuesPerDocument)
        throw new TooLarge(0, `${TOO_MANY_VALUES}, counting what its aliases stand for`);
      if (height > LIMITS.nesting) throw new TooLarge(0, TOO_DEEP);
      return { size, height };
    });
  };
  measure(root, 0);
}

/** The text with the spaces that YAML asks for at a fault, and kubectl doesn't. Undefined for any other fault. */
function withMissingSpaces(source: string, { reason, mark }: YAMLException): string | undefined {
  if (!mark) return undefined;
  const spaced = (at: number, count: number): string => source.slice(0, at) + " ".repeat(count) + source.slice(at);
  // A quoted or bracketed value may go on at any indentation, and a comment may touch it.
  if (reason === "deficient indentation")
    return spaced(source.lastIndexOf("\n", mark.position - 1) + 1, LIMITS.nesting);
  return /^["'[\]{},|>+-]#/.test(source.slice(mark.position - 1, mark.position + 1))
    ? spaced(mark.position, 1)
    : undefined;
}

function loadAsKubectl(text: string, schema: Schema): Json {
  let firstError: unknown;
  for (let source = text, tries = Math.min(200, REREAD_CHARACTERS / text.length); ; tries--) {
    try {
      return load(source, { schema, json: true, maxDepth: LIMITS.nesting }) as Json;
    } catch (error) {
      firstError ??= error;
      const mended = error instanceof YAMLException && tries >= 1 ? withMissingSpaces(source, error) : undefined;
      if (mended === undefined) throw firstError;
      source = mended;
    }
  }
}

/** One YAML document of any shape. As in kubectl, the last of two equal keys wins. */
export function parseYaml(text: string, schema: Schema = KUBECTL_SCHEMA): Json {
  if (!/^[ \t]*[^#\s]/m.test(text)) return null;
  checkDensity(text);
  try {
    const value = loadAsKubectl(text, schema);
    if (text.includes("*")) checkExpansion(value);
    return value ?? null;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const line = error.mark?.line ?? 0;
    throw /maxDepth/.test(error.reason)
      ? new TooLarge(line, TOO_DEEP)
      : new SyntaxFault(line, `not valid YAML: ${error.reason}`);
  }
}

const STYLE = { lineWidth: -1, noRefs: true, seqNoIndent: true, skipInvalid: true, quoteStyle: "double" } as const;

/** Quotes whatever YAML 1.1 or 1.2 would read as something else. */
export function toYaml(value: Json): string {
  return dump(value, STYLE);
}

interface Outline {
  offset: number;
  readonly children: Map<string, Outline>;
}

const outlines = perRun(() => new Map<string, Outline>());

function outlineOf(text: string): Outline {
  const events = parseEvents(text, { maxDepth: LIMITS.nesting });
  let next = 1;
  const keyOf = (event: Event | undefined): string => {
    if (event?.type !== EVENT_ID.SCALAR) return "";
    const key = getScalarValue(text, event);
    return event.style === 1 ? String(resolvePlain(key)) : key;
  };
  const read = (): Outline => {
    const event = events[next++];
    const children = new Map<string, Outline>();
    if (event?.type === EVENT_ID.SCALAR) return { offset: event.valueStart, children };
    if (event?.type === EVENT_ID.ALIAS) return { offset: event.anchorStart, children };
    if (event?.type !== EVENT_ID.MAPPING && event?.type !== EVENT_ID.SEQUENCE) return { offset: 0, children };
    while (events[next]?.type !== EVENT_ID.POP) {
      if (event.type === EVENT_ID.SEQUENCE) children.set(String(children.size), read());
      else children.set(keyOf(events[next]), { offset: read().offset, children: read().children });
    }
    next++;
    return { offset: event.start, children };
  };
  return read();
}

/** Works on any YAML, and so on JSON. */
export function seekInYaml(text: string, path: DataPath): Position {
  let node = remember(outlines(), text, (): Outline => {
    try {
      return outlineOf(text);
    } catch {
      return { offset: 0, children: new Map() }; // JSON that YAML refuses still gets its document's first line.
    }
  });
  let offset = Math.max(0, node.offset);
  for (const key of path) {
    const child = node.children.get(String(key));
    if (!child) return { offset, exact: false };
    node = child;
    if (child.offset >= 0) offset = child.offset;
  }
  return { offset, exact: true };
}
