// Generators write a small part of YAML: block mappings, block sequences and scalars. Reading only that is several times
// quicker than a full parser, and lets a block that was read before be reused unread. Anything else is left to js-yaml.
import { remember, runCache } from "../data/cache.ts";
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
const OFF_PATH = -1;

const sharedBlocks = runCache<string, { readonly text: string; readonly value: Json }[]>();
const literalBodies = new Map<number, { readonly lines: RegExp; readonly margin: RegExp }>();

const GIVE_UP = new Error("not in the block subset");
const FOUND = new Error("found");

class BlockReader {
  private readonly text: string;
  private readonly sought: DataPath;
  private lineStart = 0;
  private start = 0;
  private indent = -1;
  /** The deepest point of the sought path that has been seen. */
  reached = 0;

  constructor(text: string, sought: DataPath) {
    this.text = text;
    this.sought = sought;
  }

  document(step: number): Json {
    this.advance(0);
    this.reached = this.start;
    if (this.indent !== 0 || !this.atKey()) throw GIVE_UP;
    const value = this.mapping(step);
    if (this.start < this.text.length) throw GIVE_UP;
    return value;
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

  private follow(step: number, key: string | number, offset: number): number {
    if (step === OFF_PATH || String(this.sought[step]) !== String(key)) return OFF_PATH;
    this.reached = offset;
    if (step + 1 === this.sought.length) throw FOUND;
    return step + 1;
  }

  private mapping(step: number): Json {
    const { indent } = this;
    if (indent > LIMITS.nesting / 2) throw GIVE_UP;
    const mapping: Record<string, Json> = {};
    while (this.indent === indent) {
      KEY.lastIndex = this.start;
      const match = KEY.exec(this.text);
      if (!match) throw GIVE_UP;
      const key = match[1] === undefined ? ((match[2] ?? match[3]) as string) : String(resolvePlain(match[1]));
      if (key === "__proto__" || key === "<<" || Object.hasOwn(mapping, key)) throw GIVE_UP;
      const inner = this.follow(step, key, this.start);
      this.start = KEY.lastIndex;
      mapping[key] = this.text[this.start] === "\n" ? this.nested(key, indent, inner) : this.scalar(indent, inner);
    }
    if (this.indent > indent) throw GIVE_UP;
    return mapping;
  }

  private nested(key: string, parent: number, step: number): Json {
    const keyEnd = this.start;
    this.advance(keyEnd + 1);
    if (this.indent >= parent && this.atDash()) return this.sequence(step);
    if (this.indent <= parent) return null;
    if (this.atKey()) return step === OFF_PATH ? this.sharedMapping(key) : this.mapping(step);
    this.start = keyEnd;
    return this.delegate(parent, step);
  }

  private sharedMapping(key: string): Json {
    const { lineStart, indent } = this;
    const name = `${indent} ${key}`;
    const known = sharedBlocks.get(name);
    for (const block of known ?? []) {
      const end = lineStart + block.text.length;
      if (end > this.text.length || this.text[end - 1] !== "\n" || this.text.slice(lineStart, end) !== block.text)
        continue;
      this.advance(end);
      if (this.lineStart === end && this.indent < indent) return block.value;
      this.advance(lineStart);
    }
    const value = this.mapping(OFF_PATH);
    if (this.lineStart - lineStart >= SHARED_FROM_LENGTH) {
      sharedBlocks.set(name, [
        { text: this.text.slice(lineStart, this.lineStart), value },
        ...(known ?? []).slice(0, SHARED_PER_KEY),
      ]);
    }
    return value;
  }

  private sequence(step: number): Json {
    const { indent } = this;
    const items: Json[] = [];
    while (this.indent === indent && this.atDash()) {
      const dash = this.start;
      this.start = this.afterSpaces(dash + 1);
      this.indent += this.start - dash;
      if (this.atDash() || "\n#".includes(this.text[this.start] as string)) throw GIVE_UP;
      const inner = this.follow(step, items.length, this.start);
      items.push(this.atKey() ? this.mapping(inner) : this.scalar(indent, inner));
    }
    if (this.indent > indent) throw GIVE_UP;
    return items;
  }

  private scalar(parent: number, step: number): Json {
    const { start } = this;
    let end = this.text.indexOf("\n", start);
    let source = this.text.slice(start, end);
    if (source === "|" || source === "|-")
      return this.literal(parent, end + 1, source === "|") ?? this.delegate(parent, step);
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
    return this.delegate(parent, step);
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
  private delegate(parent: number, step: number): Json {
    const { start } = this;
    do this.advance(this.text.indexOf("\n", this.start) + 1);
    while (this.indent > parent);
    const source = this.text.slice(start, this.lineStart);
    const parsed = parseYaml(`${" ".repeat(parent)}value: ${source}`);
    if (!isObject(parsed) || parsed.value === undefined || Object.keys(parsed).length > 1) throw GIVE_UP;
    // Anchors, tags and lines inside a collection need the whole document.
    const isCollection = typeof parsed.value === "object" && parsed.value !== null;
    if (/^[&*!]/.test(source) || (isCollection && (step !== OFF_PATH || !/^[[{]/.test(source) || source.length > 4096)))
      throw GIVE_UP;
    return parsed.value;
  }
}

function isOutsideSubset(error: unknown): boolean {
  return error === GIVE_UP || error instanceof SyntaxFault;
}

/** The document's value, or undefined if it needs a full parser. Equal blocks come back as one object, so never mutate it. */
export function readBlocks(text: string): Json | undefined {
  if (!text.endsWith("\n") || UNUSUAL_CHARACTER.test(text)) return undefined;
  try {
    return new BlockReader(text, []).document(OFF_PATH);
  } catch (error) {
    if (isOutsideSubset(error)) return undefined;
    throw error;
  }
}

/** Only for a text that `readBlocks` has read. */
export function seekInBlocks(text: string, path: DataPath): Position | undefined {
  const reader = new BlockReader(text, path);
  try {
    reader.document(path.length > 0 ? 0 : OFF_PATH);
    return { offset: reader.reached, exact: path.length === 0 };
  } catch (error) {
    if (error === FOUND) return { offset: reader.reached, exact: true };
    if (isOutsideSubset(error)) return undefined;
    throw error;
  }
}
