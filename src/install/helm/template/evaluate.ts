import { remember } from "../../../data/cache.ts";
import { messageOf } from "../../../data/errors.ts";
import { LIMITS } from "../../../data/limits.ts";
import { bounded, checkSize, FUNCTIONS, printed, TRANSPARENT } from "./functions.ts";
import { type Block, type Node, type Pipeline, parseTemplate, type Template, type Term } from "./parse.ts";
import {
  doubtMark,
  isDict,
  isTruthy,
  isUnknown,
  keyOf,
  lengthOf,
  PLACEHOLDER,
  sortedEntries,
  TemplateError,
  type Value,
} from "./values.ts";

/** A run of output, and the line that wrote it. */
export interface Piece {
  readonly text: string;
  readonly line: number;
  /** Copied from the template, so its lines follow the template's. */
  readonly isVerbatim: boolean;
}

/** Something that can't be known without a cluster, a clock or a user's values. */
export interface Doubt {
  readonly file: string;
  readonly line: number;
  readonly construct: string;
  /** For a condition: how far what it guards is indented. */
  readonly indent?: number;
}

interface Frame {
  readonly file: string;
  readonly dot: Value;
  readonly variables: Map<string, Value>[];
  readonly output: Piece[];
  line: number;
}

type Flow = "break" | "continue" | undefined;

/** Evaluates the templates of one chart. It has no access to anything but the values that it is given. */
export class Evaluator {
  readonly doubts: Doubt[] = [];
  /** Given the source of a branch, says whether to take it whatever its condition. */
  forces: ((source: string) => boolean) | undefined;
  private readonly definitions: Map<string, Template>;
  private readonly inline = new Map<string, Template>();
  private steps = 0;
  private depth = 0;
  private lastLine = 1;

  constructor(definitions: Map<string, Template>) {
    this.definitions = definitions;
  }

  /** Throws `TemplateError`. */
  run({ file, nodes }: Template, dot: Value): Piece[] {
    const frame: Frame = { file, dot, variables: [new Map([["$", dot]])], output: [], line: 1 };
    try {
      if (++this.depth > LIMITS.templateDepth)
        throw new Error(`templates include each other deeper than the limit of ${LIMITS.templateDepth}`);
      this.runNodes(nodes, frame);
      bounded(frame.output.reduce((sum, { text }) => sum + text.length, 0));
      return frame.output;
    } catch (error) {
      throw error instanceof TemplateError ? error : new TemplateError(file, this.lastLine, messageOf(error));
    } finally {
      this.depth--;
    }
  }

  unknown(file: string, line: number, construct: string): string {
    return PLACEHOLDER + doubtMark(this.doubts.push({ file, line, construct }) - 1);
  }

  private step(count = 1): void {
    this.steps += count;
    if (this.steps > LIMITS.templateSteps)
      throw new Error(`the chart takes more than the limit of ${LIMITS.templateSteps} steps`);
  }

  private runNodes(nodes: readonly Node[], frame: Frame): Flow {
    for (const node of nodes) {
      frame.line = node.line;
      this.lastLine = node.line;
      this.step();
      if (node.is === "text") frame.output.push({ text: node.text, line: node.line, isVerbatim: true });
      else if (node.is === "print") {
        const value = this.pipeline(node.pipeline, frame);
        if (node.pipeline.variables.length === 0 && value !== undefined && value !== null)
          frame.output.push({ text: printed(value), line: node.line, isVerbatim: false });
      } else {
        const flow =
          "pipeline" in node ? this.runBlock(node, { ...frame, variables: [...frame.variables, new Map()] }) : node.is;
        if (flow) return flow;
      }
    }
    return undefined;
  }

  private runBlock(block: Block, frame: Frame): Flow {
    const value = this.pipeline(block.is === "range" ? { ...block.pipeline, variables: [] } : block.pipeline, frame);
    const isOpen = isUnknown(value) && /^(unknown)?\ue000\d+\ue001$/.test(value);
    // Whatever an unknown condition guards is itself in doubt, in the place where it would be written.
    if (isOpen) frame.output.push({ text: this.guardMark(value, block), line: block.line, isVerbatim: false });
    if (block.is === "range") return this.runRange(block, isOpen ? [] : value, frame);
    const [inBody, inOtherwise] = block.sources.map((source) => this.forces?.(source) === true);
    const takesBody = inBody === inOtherwise ? (isOpen ? Boolean(inBody) : isTruthy(value)) : inBody;
    return takesBody
      ? this.runNodes(block.body, block.is === "with" ? { ...frame, dot: value } : frame)
      : this.runNodes(block.otherwise, frame);
  }

  private guardMark(condition: string, { sources: [body] }: Block): string {
    const cause = this.doubts[Number(/\d+/.exec(condition)?.[0])] as Doubt;
    const margin = /^\s*\n( *(?:- )?)[^\s{]/.exec(body)?.[1];
    return doubtMark(this.doubts.push({ ...cause, indent: margin?.length }) - 1);
  }

  private runRange({ pipeline, body, otherwise }: Block, value: Value, frame: Frame): Flow {
    if (typeof value === "bigint") this.step(Math.max(0, Number(value)));
    const items =
      typeof value === "bigint" ? Array.from({ length: Number(value) }, (_, index) => BigInt(index)) : value;
    const entries = Array.isArray(items)
      ? items.map((item, index) => [BigInt(index), item] as const)
      : isDict(items)
        ? sortedEntries(items)
        : [];
    this.step(entries.length);
    for (const [key, item] of entries) {
      const bound = pipeline.variables.map((name, index): [string, Value] => [
        name,
        index === pipeline.variables.length - 1 ? item : key,
      ]);
      if (this.runNodes(body, { ...frame, dot: item, variables: [...frame.variables, new Map(bound)] }) === "break")
        break;
    }
    return entries.length === 0 ? this.runNodes(otherwise, frame) : undefined;
  }

  private pipeline({ commands, variables, declares }: Pipeline, frame: Frame): Value {
    const [value] = commands.reduce<Value[]>(
      (piped, [first, ...args]) => [this.term(first as Term, frame, args, piped)],
      [],
    );
    for (const name of variables) (declares ? frame.variables.at(-1) : this.scopeOf(name, frame))?.set(name, value);
    return value;
  }

  private scopeOf(name: string, frame: Frame): Map<string, Value> {
    const scope = frame.variables.findLast((variables) => variables.has(name));
    if (!scope) throw new Error(`${name} isn't defined`);
    return scope;
  }

  private term(term: Term, frame: Frame, args: readonly Term[] = [], piped: readonly Value[] = []): Value {
    this.step();
    const values = (): Value[] => [...args.map((argument) => this.term(argument, frame)), ...piped];
    let value: Value;
    if (term.is === "literal") value = term.value;
    else if (term.is === "group") value = this.pipeline(term.pipeline, frame);
    else if (term.is === "variable")
      value = term.name === "." ? frame.dot : this.scopeOf(term.name, frame).get(term.name);
    else if (term.name === "and" || term.name === "or")
      value = this.shortCircuit(term.name === "or", args, piped, frame);
    else value = this.call(term.name, values(), frame);
    for (const [index, field] of term.fields.entries()) {
      if (isUnknown(value)) return value;
      value = keyOf(value, field);
      if (typeof value !== "function") continue;
      const given = index === term.fields.length - 1 ? values() : [];
      value = given.find(isUnknown) ?? value(...given);
    }
    return value;
  }

  private shortCircuit(deciding: boolean, args: readonly Term[], piped: readonly Value[], frame: Frame): Value {
    let [last, open]: Value[] = [];
    for (const operand of [
      ...args.map((argument) => () => this.term(argument, frame)),
      ...piped.map((value) => () => value),
    ]) {
      last = operand();
      if (isUnknown(last)) open ??= last;
      else if (isTruthy(last) === deciding) return last;
    }
    return open ?? last;
  }

  private call(written: string, args: Value[], frame: Frame): Value {
    const name = written.replace(/^must([A-Z])/, (_all, letter: string) => letter.toLowerCase());
    const [first, second] = args;
    const unknown = (construct: string): string => this.unknown(frame.file, frame.line, construct);
    if (name === "fail") throw new Error(`it calls fail: ${printed(first)}`);
    if (name === "required")
      return second === undefined || second === null || second === ""
        ? unknown("a required value that the chart doesn't set")
        : second;
    if (name === "include" || name === "tpl") {
      if (isUnknown(first)) return first;
      const template =
        name === "tpl" ? this.parseInline(printed(first ?? ""), frame) : this.definitions.get(printed(first));
      const output = template
        ? this.run(template, second)
            .map(({ text }) => text)
            .join("")
        : unknown(`the absent template ${printed(first)}`);
      this.step(output.length / 256);
      return output;
    }
    const run = Object.hasOwn(FUNCTIONS, name) ? FUNCTIONS[name] : undefined;
    if (!run) return unknown(name);
    const marked = Object.hasOwn(TRANSPARENT, name) ? undefined : args.find(isUnknown);
    if (marked) return PLACEHOLDER + (/\ue000\d+\ue001/.exec(marked)?.[0] ?? "");
    const result = checkSize(run(...args));
    for (const value of [...args, result])
      this.step(typeof value === "string" ? value.length / 256 : Array.isArray(value) ? lengthOf(value) / 8 : 0);
    return result;
  }

  private parseInline(source: string, frame: Frame): Template {
    return remember(this.inline, source, () => {
      const { template, definitions } = parseTemplate(frame.file, source);
      for (const [name, definition] of definitions) this.definitions.set(name, definition);
      return template;
    });
  }
}
