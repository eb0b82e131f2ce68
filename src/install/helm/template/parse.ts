import { Refused, Unreadable } from "../../../data/errors.ts";
import { LIMITS } from "../../../data/limits.ts";
import { isFunction } from "./functions/index.ts";
import { parseInteger } from "./functions/numbers.ts";
import type { SourceLine } from "./trace.ts";
import type { Value } from "./values.ts";

export type Term = (
  | { readonly is: "literal"; readonly value: Value }
  | { readonly is: "variable" | "function"; readonly name: string }
  | { readonly is: "group"; readonly pipeline: Pipeline }
) & { readonly fields: readonly string[] };

export interface Pipeline {
  readonly variables: readonly string[];
  readonly declares: boolean;
  readonly commands: readonly { readonly term: Term; readonly args: readonly Term[] }[];
}

export interface Block extends SourceLine {
  readonly is: "if" | "with" | "range";
  readonly pipeline: Pipeline;
  readonly body: readonly Node[];
  readonly otherwise: readonly Node[];
  /** The text of the body and of the `else` branch. */
  readonly sources: readonly [string, string];
}

export type Node =
  | (SourceLine & { readonly is: "text"; readonly text: string })
  | (SourceLine & { readonly is: "print"; readonly pipeline: Pipeline })
  | (SourceLine & { readonly is: "break" | "continue" })
  | Block;

export interface Template {
  readonly file: string;
  readonly source: string;
  readonly nodes: readonly Node[];
}

const commandOf = ([term, ...args]: readonly Term[]): Pipeline["commands"][number] => ({ term: term as Term, args });

const TOKEN =
  /\s*(?:(-\}\}(?<=\s-\}\})\s*|\}\})|("(?:[^"\\\n]|\\.)*"|`[^`]*`|'(?:[^'\\\n]|\\.)+'|:=|[=|(,]|\)(?:\.\w+)*|[-+]?\.?\d(?:[eEpP][-+]|[\w.])*|(?:\$?[\p{L}\w]+|\$)(?:\.[\p{L}\w]+)*|(?:\.[\p{L}\w]+)+|\.))/uy;
const KEYWORD_WITH_FIELD = /^(if|with|range)(\..*)/;
const CONSTANTS = new Map<string, Value>([
  ["true", true],
  ["false", false],
  ["nil", null],
]);
const ESCAPES: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
  "\\": "\\",
  '"': '"',
  "'": "'",
};

const ESCAPE = /\\(?:(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})|([0-7]{3})|(.))/g;

class Parser {
  readonly definitions = new Map<string, Template>();
  private readonly file: string;
  private readonly source: string;
  private offset = 0;
  private counted = 0;
  private line = 1;
  private actionStart = 0;
  private tokens: string[] = [];
  /** The variables in scope. */
  private variables = ["$"];

  constructor(file: string, source: string) {
    this.file = file;
    this.source = source;
  }

  fail(reason: string): never {
    throw new Refused(this.file, this.line, reason);
  }

  private lineAt(offset: number): number {
    for (
      let at = this.source.indexOf("\n", this.counted);
      at >= 0 && at < offset;
      at = this.source.indexOf("\n", at + 1)
    ) {
      this.line++;
      this.counted = at + 1;
    }
    return this.line;
  }

  /** Adds the text before the next action to `nodes`, and reads the action's tokens. False at the end of the source. */
  private nextAction(nodes: Node[]): boolean {
    const opening = this.source.indexOf("{{", this.offset);
    const trims = opening >= 0 && /^-\s/.test(this.source.slice(opening + 2, opening + 4));
    const text = this.source.slice(this.offset, opening < 0 ? undefined : opening);
    if (text)
      nodes.push({ is: "text", file: this.file, line: this.lineAt(this.offset), text: trims ? text.trimEnd() : text });
    if (opening < 0) return false;
    this.lineAt(opening);
    this.actionStart = opening;
    this.offset = opening + (trims ? 4 : 2);
    const isComment = this.source.startsWith("/*", this.offset);
    if (isComment)
      this.offset = (this.source.indexOf("*/", this.offset + 2) + 1 || this.fail("a comment isn't closed")) + 1;
    if (isComment && !/^(\s-)?\}\}/.test(this.source.slice(this.offset, this.offset + 4)))
      this.fail("a comment ends before its action does");
    for (this.tokens = []; ; ) {
      TOKEN.lastIndex = this.offset;
      const [, closing, token = ""] =
        TOKEN.exec(this.source) ?? this.fail("an action isn't closed, or holds an unexpected character");
      this.offset = TOKEN.lastIndex;
      if (closing) break;
      this.tokens.push(...(KEYWORD_WITH_FIELD.exec(token)?.slice(1) ?? [token]));
    }
    if (this.tokens.length === 0 && !isComment) this.fail("an action is empty");
    this.tokens.reverse();
    return true;
  }

  private number(token: string): bigint | number {
    const [, sign, whole, fraction = "", power] =
      /^([-+]?)0x([\da-f]*)(?:\.([\da-f]*))?p([-+]?\d+)$/i.exec(token) ?? [];
    if (power) return Number.parseInt(`${sign}${whole}${fraction}`, 16) * 2 ** (Number(power) - 4 * fraction.length);
    const value = parseInteger(token) ?? Number(token.replaceAll("_", ""));
    return Number.isNaN(value) ? this.fail(`bad number syntax: ${token}`) : value;
  }

  private unquoted(token: string): string {
    if (token.startsWith("`")) return token.slice(1, -1);
    return token.slice(1, -1).replace(ESCAPE, (_all, hex?: string, octal?: string, letter = "") => {
      if (hex || octal)
        return String.fromCodePoint(
          hex ? Math.min(Number.parseInt(hex.slice(1), 16), 0x10ffff) : Number.parseInt(octal ?? "", 8),
        );
      return ESCAPES[letter] ?? this.fail(`invalid syntax: \\${letter} is no escape`);
    });
  }

  private term(token: string, depth: number): Term {
    const [name = "", ...fields] = token.split(".");
    if (token === "(") {
      const pipeline = this.pipeline(depth + 1);
      return {
        is: "group",
        pipeline,
        fields: (this.tokens.pop() ?? this.fail("a bracket isn't closed")).split(".").slice(1),
      };
    }
    if (/^["`']/.test(token))
      return {
        is: "literal",
        value: token.startsWith("'") ? BigInt(this.unquoted(token).codePointAt(0) ?? 0) : this.unquoted(token),
        fields: [],
      };
    if (/^[-+]?\.?\d/.test(token)) return { is: "literal", value: this.number(token), fields: [] };
    if (CONSTANTS.has(token)) return { is: "literal", value: CONSTANTS.get(token), fields: [] };
    if (!/^[\p{L}\w$.]/u.test(token)) this.fail(`unexpected ${token}`);
    const isCall = !/^[$.]/.test(token);
    if (isCall && !isFunction(name)) this.fail(`function "${name}" not defined`);
    if (token.startsWith("$") && !this.variables.includes(name)) this.fail(`undefined variable "${name}"`);
    return { is: isCall ? "function" : "variable", name: name || ".", fields: fields.filter(Boolean) };
  }

  private pipeline(depth: number): Pipeline {
    if (depth > LIMITS.templateDepth)
      throw new Unreadable(
        this.file,
        this.line,
        `brackets are nested deeper than the limit of ${LIMITS.templateDepth}`,
      );
    const ahead = this.tokens.slice(-4).reverse();
    const width =
      [2, 4].find(
        (count) =>
          ahead[0]?.startsWith("$") &&
          [":=", "="].includes(ahead[count - 1] ?? "") &&
          (count === 2 || ahead[1] === ","),
      ) ?? 0;
    this.tokens.length -= width;
    const variables = ahead.slice(0, width).filter((token) => token.startsWith("$"));
    this.variables.push(...variables);
    const commands: Term[][] = [[]];
    for (let token = this.tokens.at(-1); token !== undefined && !token.startsWith(")"); token = this.tokens.at(-1)) {
      this.tokens.pop();
      if (token === "|") commands.push([]);
      else commands.at(-1)?.push(this.term(token, depth));
    }
    // Go lets a pipeline end in a bar.
    if (commands.length > 1 && commands.at(-1)?.length === 0) commands.pop();
    if (commands.some(({ length }) => length === 0)) this.fail("a value is missing");
    if (depth === 0 && this.tokens.length > 0) this.fail("unexpected )");
    return {
      variables,
      declares: ahead[width - 1] === ":=",
      commands: commands.map(commandOf),
    };
  }

  private block(is: Block["is"], depth: number): Block {
    const { line, offset } = this;
    const outerVariables = this.variables.length;
    const pipeline = this.pipeline(0);
    const [body, closer] = this.nodes(depth + 1);
    const [source, middle] = [this.source.slice(offset, this.actionStart), this.offset];
    const chained = closer === "else" ? this.tokens.pop() : undefined;
    if (chained !== undefined && chained !== "if" && chained !== "with") this.fail(`unexpected ${chained} after else`);
    const [otherwise, last] = chained
      ? [[this.block(chained, depth + 1)], "end"]
      : closer === "else"
        ? this.nodes(depth + 1)
        : [[], closer];
    if (last !== "end") throw new Refused(this.file, line, `this ${is} has no end`);
    this.variables.length = outerVariables;
    return {
      is,
      file: this.file,
      line,
      pipeline,
      body,
      otherwise,
      sources: [source, this.source.slice(middle, Math.max(middle, this.actionStart))],
    };
  }

  /** `define`, `template` and `block`, which does both. A call is parsed as an `include`. */
  private named(keyword: string, nodes: Node[], depth: number): void {
    const { line, offset } = this;
    const token = this.tokens.pop() ?? "";
    const name = /^["`]/.test(token) ? this.unquoted(token) : this.fail(`${keyword} needs a quoted name`);
    const data: Term =
      this.tokens.length > 0
        ? { is: "group", pipeline: this.pipeline(0), fields: [] }
        : { is: "literal", value: null, fields: [] };
    const command: Term[] = [
      { is: "function", name: "include", fields: [] },
      { is: "literal", value: name, fields: [] },
      data,
    ];
    if (keyword !== "define")
      nodes.push({
        is: "print",
        file: this.file,
        line,
        pipeline: { variables: [], declares: false, commands: [commandOf(command)] },
      });
    if (keyword === "template") return;
    const outerVariables = this.variables;
    this.variables = ["$"];
    const [body, closer] = this.nodes(depth + 1);
    this.variables = outerVariables;
    if (closer !== "end") throw new Refused(this.file, line, `this ${keyword} has no end`);
    this.definitions.set(name, { file: this.file, source: this.source.slice(offset, this.actionStart), nodes: body });
  }

  /** Nodes up to an `end`, an `else` or the end of the source. */
  nodes(depth: number): [Node[], string | undefined] {
    if (depth > LIMITS.templateDepth * 3)
      throw new Unreadable(
        this.file,
        this.line,
        `blocks are nested deeper than the limit of ${LIMITS.templateDepth * 3}`,
      );
    const nodes: Node[] = [];
    while (this.nextAction(nodes)) {
      const word = this.tokens.pop();
      if (word === "end" && this.tokens.length > 0) this.fail(`unexpected ${this.tokens.at(-1)} in end`);
      if (word === "end" || word === "else") return [nodes, word];
      if (word === "if" || word === "with" || word === "range") nodes.push(this.block(word, depth));
      else if (word === "define" || word === "template" || word === "block") this.named(word, nodes, depth);
      else if (word === "break" || word === "continue") nodes.push({ is: word, file: this.file, line: this.line });
      else if (word !== undefined && this.tokens.push(word))
        nodes.push({ is: "print", file: this.file, line: this.line, pipeline: this.pipeline(0) });
    }
    return [nodes, undefined];
  }
}

/** A Go template, and the templates that it defines. Throws `Refused`. */
export function parseTemplate(
  file: string,
  source: string,
): { template: Template; definitions: ReadonlyMap<string, Template> } {
  const parser = new Parser(file, source);
  const [nodes, closer] = parser.nodes(0);
  if (closer) parser.fail(`unexpected ${closer}`);
  return { template: { file, source, nodes }, definitions: parser.definitions };
}
