// Generators write a small part of YAML: block mappings, block sequences and scalars. Reading only that is several times
// quicker than a full parser, and lets a block that was read before be reused unread. Anything else is left to js-yaml.
import { perRun, remember } from "../data/cache.ts";
import { type DataPath, isObject, type Json } from "../data/json.ts";
import { LIMITS } from "../data/limits.ts";
import { type Position, parseYaml, SyntaxFault } from "./parse.ts";
import { resolvePlain } from "./scalars.ts";

const UNUSUAL_CHARACTER = /[^\t\n\x20-\x7e\xa0-\u2027\u202a-\ufefe\uff00-\ufffd]/;
const KEY = /(?:([\w$/][\w$./-]{0,500})|"([^"\\\n]{0,500})"|'([^'\n]{0,500})'):(?: +|(?=\n))/y;
const SPACES = / */y;
const PLAIN_START = /^(?:[^-?:,[\]{}#&*!|>'"%@`<.\s]|[-.][\w$]|--\w)/;
const NOT_PLAIN = /: |:$| #|\t| $/;
const SIMPLY_QUOTED = /^(?:"([^"\\]*)"|'([^']*)')$/;
const QUOTED = /(?:"(?:[^"\\]|\\[\s\S]){0,20000}"|'(?:[^']|''){0,20000}')(?=\n)/y;
const SHARED_FROM_LENGTH = 1024;
const SHARED_PER_KEY = 24;

const sharedBlocks = perRun(() => new Map<string, { readonly text: string; readonly value: Json }[]>());
const literalBodies = new Map<number, { readonly lines: RegExp; readonly margin: RegExp }>();

const GIVE_UP = new Error("not in the block subset");

/** Where a block collection begins. */
interface Cursor {
  readonly lineStart: number;
  readonly start: number;
  readonly indent: number;
}

/** A key or an item of the collection that is being indexed. */
interface BlockEntry {
  readonly offset: number;
  /** Its value, if that is a collection; `foreign` for one that only js-yaml reads. */
  inner?: Cursor | "foreign";
  entries?: ReadonlyMap<string, BlockEntry>;
}

class BlockReader {
  private readonly text: string;
  private lineStart = 0;
  private start = 0;
  private indent = -1;
  /** Up to here, the text is known to have no unusual character. */
  private vetted = 0;

  constructor(text: string) {
    this.text = text;
  }

  /** Moves to the top mapping. */
  opening(): Cursor {
    this.advance(0);
    if (this.indent !== 0 || !this.atKey()) throw GIVE_UP;
    return this.cursor();
  }

  document(): Json {
    this.opening();
    const value = this.mapping();
    if (this.start < this.text.length) throw GIVE_UP;
    this.vetUpTo(this.text.length);
    return value;
  }

  entriesAt({ lineStart, start, indent }: Cursor): Map<string, BlockEntry> {
    [this.lineStart, this.start, this.indent] = [lineStart, start, indent];
    this.vetted = this.text.length;
    const index = new Map<string, BlockEntry>();
    if (this.atDash()) this.sequence(index);
    else this.mapping(index);
    return index;
  }

  /** In parts, since a shared block was vetted when it was first read. */
  private vetUpTo(end: number): void {
    if (UNUSUAL_CHARACTER.test(this.text.slice(this.vetted, end))) throw GIVE_UP;
    this.vetted = Math.max(this.vetted, end);
  }

  private cursor(): Cursor {
    return { lineStart: this.lineStart, start: this.start, indent: this.indent };
  }

  private afterSpaces(from: number): number {
    SPACES.lastIndex = from;
    SPACES.test(this.text);
    return SPACES.lastIndex;
  }

  /** Moves to the first line at or after `from` that isn't blank or a comment. */
  private advance(from: number): void {
    for (let line = from; line < this.text.length; ) {
      const start = this.afterSpaces(line);
      const first = this.text[start];
      if (first === "\t") throw GIVE_UP;
      if (first !== "\n" && first !== "#") {
        this.lineStart = line;
        this.start = start;
        this.indent = start - line;
        return;
      }
      line = this.text.indexOf("\n", start) + 1;
    }
    this.lineStart = this.text.length;
    this.start = this.text.length;
    this.indent = -1;
  }

  private atKey(): boolean {
    KEY.lastIndex = this.start;
    return KEY.test(this.text);
  }

  private atDash(): boolean {
    return this.text.startsWith("- ", this.start);
  }

  private entryIn(index: Map<string, BlockEntry>, key: string): BlockEntry {
    const entry = { offset: this.start };
    index.set(key, entry);
    return entry;
  }

  private mapping(index?: Map<string, BlockEntry>): Json {
    const { indent } = this;
    if (indent > LIMITS.nesting / 2) throw GIVE_UP;
    const mapping: Record<string, Json> = {};
    while (this.indent === indent) {
      KEY.lastIndex = this.start;
      const match = KEY.exec(this.text);
      if (!match) throw GIVE_UP;
      const key = match[1] === undefined ? ((match[2] ?? match[3]) as string) : String(resolvePlain(match[1]));
      if (key === "__proto__" || key === "<<" || Object.hasOwn(mapping, key)) throw GIVE_UP;
      const entry = index && this.entryIn(index, key);
      this.start = KEY.lastIndex;
      mapping[key] = this.text[this.start] === "\n" ? this.nested(key, indent, entry) : this.scalar(indent, entry);
    }
    if (this.indent > indent) throw GIVE_UP;
    return mapping;
  }

  private nested(key: string, parent: number, entry: BlockEntry | undefined): Json {
    const keyEnd = this.start;
    this.advance(keyEnd + 1);
    const isSequence = this.indent >= parent && this.atDash();
    if (!isSequence && this.indent <= parent) return null;
    if (isSequence || this.atKey()) {
      if (entry) entry.inner = this.cursor();
      return isSequence ? this.sequence() : this.sharedMapping(key);
    }
    this.start = keyEnd;
    return this.delegate(parent, entry);
  }

  private sharedMapping(key: string): Json {
    const { lineStart, indent } = this;
    const name = `${indent} ${key}`;
    const known = sharedBlocks().get(name);
    for (const block of known ?? []) {
      const end = lineStart + block.text.length;
      if (end > this.text.length || this.text[end - 1] !== "\n" || this.text.slice(lineStart, end) !== block.text)
        continue;
      this.advance(end);
      if (this.lineStart === end && this.indent < indent) {
        this.vetUpTo(lineStart);
        this.vetted = Math.max(this.vetted, end);
        return block.value;
      }
      this.advance(lineStart);
    }
    const value = this.mapping();
    if (this.lineStart - lineStart >= SHARED_FROM_LENGTH) {
      this.vetUpTo(this.lineStart);
      sharedBlocks().set(name, [
        { text: this.text.slice(lineStart, this.lineStart), value },
        ...(known ?? []).slice(0, SHARED_PER_KEY),
      ]);
    }
    return value;
  }

  private sequence(index?: Map<string, BlockEntry>): Json {
    const { indent } = this;
    const items: Json[] = [];
    while (this.indent === indent && this.atDash()) {
      const dash = this.start;
      this.start = this.afterSpaces(dash + 1);
      this.indent += this.start - dash;
      if (this.atDash() || "\n#".includes(this.text[this.start] as string)) throw GIVE_UP;
      const entry = index && this.entryIn(index, String(items.length));
      const isMapping = this.atKey();
      if (entry && isMapping) entry.inner = this.cursor();
      items.push(isMapping ? this.mapping() : this.scalar(indent, entry));
    }
    if (this.indent > indent) throw GIVE_UP;
    return items;
  }

  private scalar(parent: number, entry: BlockEntry | undefined): Json {
    const { start } = this;
    let end = this.text.indexOf("\n", start);
    let source = this.text.slice(start, end);
    if (source === "|" || source === "|-")
      return this.literal(parent, end + 1, source === "|") ?? this.delegate(parent, entry);
    QUOTED.lastIndex = start;
    const spread = /^["']/.test(source) ? QUOTED.exec(this.text)?.[0] : undefined;
    if (spread?.includes("\n")) {
      this.advance(QUOTED.lastIndex + 1);
      return parseYaml(spread);
    }
    const isPlain = PLAIN_START.test(source) && !NOT_PLAIN.test(source);
    this.advance(end + 1);
    while (isPlain && this.indent > parent && this.lineStart === end + 1) {
      const lineEnd = this.text.indexOf("\n", this.start);
      const more = this.text.slice(this.start, lineEnd);
      if (NOT_PLAIN.test(more)) break;
      source += ` ${more}`;
      end = lineEnd;
      this.advance(end + 1);
    }
    if (this.indent <= parent) {
      if (isPlain) return resolvePlain(source);
      if (source === "{}") return {};
      if (source === "[]") return [];
      const quoted = SIMPLY_QUOTED.exec(source);
      if (quoted) return (quoted[1] ?? quoted[2]) as string;
    }
    this.start = start;
    return this.delegate(parent, entry);
  }

  private literal(parent: number, from: number, keepsBreak: boolean): string | undefined {
    const first = this.afterSpaces(from);
    const indent = first - from;
    if (indent <= parent || this.text[first] === "\n") return undefined;
    const { lines, margin } = remember(literalBodies, indent, () => ({
      lines: new RegExp(`(?:\\n* {${indent}}.+\\n){1,2000}`, "y"),
      margin: new RegExp(`\\n {${indent}}`, "g"),
    }));
    lines.lastIndex = from;
    if (!lines.test(this.text)) return undefined;
    const end = lines.lastIndex;
    const { start } = this;
    this.advance(end);
    if (this.indent > parent || (this.lineStart > end && /[^\n]/.test(this.text.slice(end, this.lineStart)))) {
      this.start = start;
      return undefined;
    }
    return this.text.slice(first, keepsBreak ? end : end - 1).replace(margin, "\n");
  }

  /** Hands one value to js-yaml: everything up to the next line that is indented no more than its parent. */
  private delegate(parent: number, entry: BlockEntry | undefined): Json {
    const { start } = this;
    do this.advance(this.text.indexOf("\n", this.start) + 1);
    while (this.indent > parent);
    const source = this.text.slice(start, this.lineStart);
    const parsed = parseYaml(`${" ".repeat(parent)}value: ${source}`);
    if (!isObject(parsed) || parsed.value === undefined || Object.keys(parsed).length > 1) throw GIVE_UP;
    // Anchors, tags and lines inside a collection need the whole document.
    const isCollection = typeof parsed.value === "object" && parsed.value !== null;
    if (/^[&*!]/.test(source) || (isCollection && (!/^[[{]/.test(source) || source.length > 4096))) throw GIVE_UP;
    if (entry && isCollection) entry.inner = "foreign";
    return parsed.value;
  }
}

function isOutsideSubset(error: unknown): boolean {
  return error === GIVE_UP || error instanceof SyntaxFault;
}

/** The document's value, or undefined if it needs a full parser. Equal blocks come back as one object, so never mutate it. */
export function readBlocks(text: string): Json | undefined {
  if (!text.endsWith("\n")) return undefined;
  try {
    return new BlockReader(text).document();
  } catch (error) {
    if (isOutsideSubset(error)) return undefined;
    throw error;
  }
}

const topEntries = perRun(() => new Map<string, BlockEntry>());

/**
 * Only for a text that `readBlocks` has read. Each collection on the way is indexed once, so many paths cost little more
 * than one. Undefined if the path leads into a value that needs the full parser.
 */
export function seekInBlocks(text: string, path: DataPath): Position | undefined {
  const reader = new BlockReader(text);
  let entry = remember(topEntries(), text, (): BlockEntry => {
    const inner = reader.opening();
    return { offset: inner.start, inner };
  });
  for (const key of path) {
    if (entry.inner === "foreign") return undefined;
    entry.entries ??= entry.inner && reader.entriesAt(entry.inner);
    const next = entry.entries?.get(String(key));
    if (!next) return { offset: entry.offset, exact: false };
    entry = next;
  }
  return { offset: entry.offset, exact: true };
}
