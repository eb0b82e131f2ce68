import { perRun, remember } from "../../../data/cache.ts";
import { messageOf, OverLimit, Refused, Unreadable } from "../../../data/errors.ts";
import { LIMITS } from "../../../data/limits.ts";
import { withoutMarks } from "../../../data/marks.ts";
import { oneLine } from "../../../data/words.ts";
import { nameOf } from "../../../tree/paths.ts";
import type { Excuses } from "../../gap.ts";
import { hasMark, markOf, randomMark, type Unknown } from "../../unknown.ts";
import { bounded, CHARACTERS_A_STEP, charge, chargedTo, PastLimit } from "./budget.ts";
import { derived, guarded, guardMark, isCertain, leansTrue, markAmong, opposite, truthOf } from "./doubt.ts";
import { print } from "./format.ts";
import { COPYING, FUNCTIONS, RANDOM, UNEVALUATED } from "./functions/index.ts";
import { checkedArguments, letterAt, type TemplateFunction } from "./functions/signature.ts";
import type { HelperMemory, HelperRun } from "./memory.ts";
import { keyOfArgument } from "./memory.ts";
import { branchesWithObjects, endsBetweenDocuments, printsSomething, spellsObject } from "./open-blocks.ts";
import { type Block, type Node, type Pipeline, parseTemplate, type Template, type Term } from "./parse.ts";
import { type InputPath, keysOfInput, type Recorder, type SourceLine, Trace } from "./trace.ts";
import type { ListWithMethods, Value } from "./values.ts";
import { Dict, integerOf, isNil, typeOf } from "./values.ts";

/** A run of output, and the line that wrote it. */
export interface Piece {
  text: string;
  readonly line: number;
  /** Copied from the template, so its lines follow the template's. */
  readonly isVerbatim: boolean;
  /** Where the trace's events of this piece end. */
  readonly eventCount: number;
}

const UNSET = "a required value that the chart doesn't set";
const LEADING_PLACEHOLDER = /^(%+[A-Z_]{3,}%+|@[A-Za-z_]{3,}@)/;

/** Whether an action prints a part of a value, as in `image: a:{{ … }}`, and doesn't stand on a line of its own. */
function continuesLine(output: readonly Piece[], { line }: Node): boolean {
  const last = output.at(-1);
  const lines = last?.text.split("\n") ?? [];
  return last?.isVerbatim === true && last.line + lines.length - 1 === line && lines.at(-1)?.trim() !== "";
}

/** A `fail`, or a `required` value that isn't set. Helm ends there; upgate goes on, to see the rest. */
export interface Stop extends SourceLine {
  /** `fail` or `required`. */
  readonly by: string;
  readonly message: string;
  /** Where it lies in the trace's events. */
  readonly eventCount: number;
}

/** What lies outside the templates. */
export interface Environment {
  readonly definitions: ReadonlyMap<string, Template>;
  /** A dependency isn't in the repository, so a template that no file defines may be one of its. */
  readonly lacksCharts: boolean;
  readonly excuses?: Excuses | undefined;
  readonly memory?: HelperMemory | undefined;
  /** Names the series of random values. */
  readonly seed?: string;
  lookup(query: readonly string[], at: SourceLine): Value;
  /** Given the source of a block's two branches, says which to take whatever the condition. */
  readonly forces?: ((sources: Block["sources"]) => "body" | "otherwise" | undefined) | undefined;
}

export interface Evaluation {
  readonly pieces: readonly Piece[];
  readonly stops: readonly Stop[];
  /** The errors that were passed over, by their keys. */
  readonly excused: ReadonlyMap<string, Unreadable>;
  /** A `Refused` if Helm would end with it too. */
  readonly error: Unreadable | undefined;
}

interface Frame {
  dot: Value;
  readonly variables: [name: string, value: Value][];
  readonly output: Piece[];
}

class NilPointer extends Error {}

const isInputPath = (event: InputPath | SourceLine): boolean => typeof event === "string";

type Flow = "break" | "continue" | undefined;

/** What Go prints for nil. Helm deletes it once a whole file is rendered, so functions still see it. */
const NO_VALUE = "<no value>";
const NOTHING: readonly never[] = [];

const SEARCHING = /^(must)?(has|without|uniq|sortAlpha|compact)$/i;

const COMPARING = new Set(["eq", "ne", "has", "contains"]);
/** The texts that a value is compared with become samples for it. */
const MOST_COMPARED = 16;

const parsedInline = perRun(() => new Map<string, ReturnType<typeof parseTemplate>>());

/** Evaluates one template file. It has no access to anything but the values that it is given. */
class Evaluator {
  readonly stops: Stop[] = [];
  readonly excused = new Map<string, Unreadable>();
  at: SourceLine;
  /** The unknown condition that the running code is under. */
  guard: string | undefined;
  private readonly environment: Environment;
  private trace: Trace;
  /** How many events came before those of `trace`, while a helper has one of its own. */
  private earlierEvents = 0;
  /** Counts what a helper does that its trace doesn't show. One that does any of it has to run each time. */
  private sideEffects = 0;

  /** What the texts of running `tpl` calls define, innermost last. */
  private readonly inlineDefinitions: ReadonlyMap<string, Template>[] = [];
  private depth = 0;
  private draws = 0;

  constructor(file: string, environment: Environment, trace: Trace) {
    this.at = { file, line: 1 };
    this.environment = environment;
    this.trace = trace;
  }

  run({ nodes }: Template, dot: Value, output: Piece[]): void {
    if (++this.depth > LIMITS.templateDepth)
      throw new PastLimit(`templates include each other deeper than the limit of ${LIMITS.templateDepth}`);
    this.runNodes(nodes, { dot, variables: [["$", dot]], output });
    bounded(output.reduce((sum, piece) => sum + piece.text.length, 0));
    this.depth--;
  }

  private write({ output }: Frame, text: string, { line, is }: Node): void {
    charge(text.length / CHARACTERS_A_STEP.copied);
    output.push({ text, line, isVerbatim: is === "text", eventCount: this.trace.events.length });
  }

  private runNodes(nodes: readonly Node[], frame: Frame): Flow {
    for (const node of nodes) {
      charge(1);
      // The text that `tpl` is given lies in no file.
      if (node.file !== "") {
        this.at = node;
        this.trace.events.push(node);
      }
      if (node.is === "text") this.write(frame, node.text, node);
      else if (node.is === "print") {
        const stopsBefore = this.stops.length;
        const value = this.pipeline(node.pipeline, frame);
        if (node.pipeline.variables.length > 0) continue;
        const text = value === undefined ? NO_VALUE : print(value);
        const isLacking = text === "" && this.stops.length > stopsBefore && continuesLine(frame.output, node);
        this.write(frame, isLacking ? this.unknown(UNSET, "true", []) : this.pastPlaceholder(text), node);
      } else {
        const flow = "pipeline" in node ? this.runBlock(node, frame) : node.is;
        if (flow) return flow;
      }
    }
    return undefined;
  }

  /** No YAML value begins with such a placeholder, so a chart that prints one only works once a build has filled it in. */
  private pastPlaceholder(text: string): string {
    const [placeholder] = (this.environment.excuses && LEADING_PLACEHOLDER.exec(text)) || [];
    if (placeholder === undefined) return text;
    this.sideEffects++;
    if (!this.environment.excuses?.(placeholder)) return text;
    const { file, line } = this.at;
    if (!this.excused.has(placeholder))
      this.excused.set(placeholder, new Unreadable(file, line, `a build has to fill in ${placeholder}`));
    return this.unknown("a value that a build fills in", "true", [placeholder]) + text.slice(placeholder.length);
  }

  private runBlock(block: Block, frame: Frame): Flow {
    const { dot, variables, output } = frame;
    const [scope, written, outerGuard, from] = [variables.length, output.length, this.guard, this.trace.events.length];
    const value = block.is === "range" ? this.commands(block.pipeline, frame) : this.pipeline(block.pipeline, frame);
    const truth = block.is === "range" && hasMark(value) ? "unlikely" : truthOf(value);
    this.trace.branches.push({ block, isTaken: leansTrue(truth), from, to: this.trace.events.length });
    const forced = block.is === "range" ? undefined : this.environment.forces?.(block.sources);
    const isOpen = !isCertain(truth) && !forced;
    if (isOpen) this.guard = value as string;

    const [inBody, inOtherwise] = isOpen ? this.objectsUnder(block, frame) : [false, false];
    const takesBody = forced ? forced === "body" : inBody === inOtherwise ? leansTrue(truth) : inBody;
    if (block.is === "with" && takesBody) frame.dot = value;
    const items = !isOpen ? value : takesBody ? [derived("item", [value])] : [];
    const flow =
      block.is === "range"
        ? this.runRange(block, items, frame)
        : this.runNodes(takesBody ? block.body : block.otherwise, frame);
    if (isOpen) {
      this.markGuarded(block, frame, written, guardMark(value as string));
      if (block.is !== "range" && this.depth === 1 && block.sources.every(spellsObject))
        this.runOtherObjects(block, { ...frame, dot: block.is === "with" && !takesBody ? value : dot }, takesBody);
      const skipped = assignedIn(takesBody ? block.otherwise : block.body);
      for (const variable of variables.filter(([name]) => skipped.includes(name)))
        variable[1] = this.underGuard(variable[1]);
    }
    [frame.dot, variables.length, this.guard] = [dot, scope, outerGuard];
    return flow;
  }

  private objectsUnder(block: Block, { output }: Frame): [body: boolean, otherwise: boolean] {
    charge(output.length / 16);
    return branchesWithObjects(block, this.depth === 1 && endsBetweenDocuments(output.map(({ text }) => text)));
  }

  /** Where either branch has whole objects, those of the one that wasn't taken follow as documents of their own. */
  private runOtherObjects(block: Block, frame: Frame, tookBody: boolean): void {
    this.write(frame, "\n---\n", block);
    const written = frame.output.length;
    this.runNodes(tookBody ? block.otherwise : block.body, frame);
    this.markGuarded(block, frame, written, guardMark(this.guard as string));
  }

  private markGuarded(block: Block, frame: Frame, written: number, mark: string): void {
    const pieces = frame.output.slice(written);
    const length = [...block.sources, ...pieces.map(({ text }) => text)].reduce((sum, text) => sum + text.length, 0);
    charge(pieces.length + length / CHARACTERS_A_STEP.visited);
    const texts = guarded(
      pieces.map(({ text }) => text),
      mark,
    );
    for (const [index, piece] of pieces.entries()) piece.text = texts[index] as string;
    // The other branch may write what this one doesn't. Its indentation tells where.
    const other = block.sources.find(printsSomething);
    const margin = /^[ \t]*(\n\s*?)( *)[^\s{]/.exec(other ?? "")?.[2];
    if (other !== undefined && !texts.some((text) => text.includes(mark)))
      this.write(frame, margin === undefined ? mark : `\n${" ".repeat(margin.length)}${mark}`, block);
  }

  private runRange({ pipeline, body, otherwise }: Block, value: Value, frame: Frame): Flow {
    const count = integerOf(value);
    if (count !== undefined) charge(Math.max(0, Number(count)));
    const items =
      count === undefined ? (value ?? []) : Array.from({ length: Number(count) }, (_, index) => BigInt(index));
    if (!Array.isArray(items) && !(items instanceof Dict))
      throw new Error(`range can't iterate over ${oneLine(print(items), 60)}`);
    const entries = Array.isArray(items)
      ? items.map((item, index) => [BigInt(index), item] as const)
      : items.entries("whole");
    charge(entries.length);
    const scope = frame.variables.length;
    for (const [key, item] of entries) {
      frame.variables.length = scope;
      for (const [index, name] of pipeline.variables.entries())
        this.bind(name, index === pipeline.variables.length - 1 ? item : key, pipeline, frame);
      frame.dot = item;
      if (this.runNodes(body, frame) === "break") break;
    }
    return entries.length === 0 ? this.runNodes(otherwise, frame) : undefined;
  }

  private commands({ commands }: Pipeline, frame: Frame): Value {
    let piped: readonly Value[] = NOTHING;
    // Between commands, Go turns a map's nil into no value.
    for (const { term, args } of commands) piped = [this.term(term, frame, args, piped) ?? undefined];
    return piped[0];
  }

  private pipeline(pipeline: Pipeline, frame: Frame): Value {
    const value = this.commands(pipeline, frame);
    for (const name of pipeline.variables) this.bind(name, value, pipeline, frame);
    return value;
  }

  private bind(name: string, value: Value, { declares }: Pipeline, frame: Frame): void {
    if (declares) frame.variables.push([name, value]);
    else this.variable(name, frame)[1] = this.underGuard(value);
  }

  /** What is assigned under an unknown condition is unknown afterwards. */
  private underGuard(value: Value): Value {
    return this.guard === undefined
      ? value
      : derived("assigned", [this.guard, value], leansTrue(truthOf(value)) ? "likely" : "unlikely");
  }

  private variable(name: string, { variables }: Frame): [string, Value] {
    charge(variables.length / 128);
    const found = variables.findLast(([declared]) => declared === name);
    if (!found) throw new Error(`undefined variable ${name}`);
    return found;
  }

  private term(term: Term, frame: Frame, args: readonly Term[] = NOTHING, piped: readonly Value[] = NOTHING): Value {
    charge(1);
    try {
      return this.valueOfTerm(term, frame, args, piped);
    } catch (failure) {
      return this.passedOver(failure);
    }
  }

  /** An unknown in place of what failed, where Helm would have stopped before, or the fault is an old one. Else throws. */
  private passedOver(failure: unknown): string {
    if (failure instanceof PastLimit || failure instanceof Unreadable) throw failure;
    this.sideEffects++;
    const { file, line } = this.at;
    const reason = withoutMarks(messageOf(failure));
    // A missing map is one cause, wherever it is read.
    const key =
      failure instanceof NilPointer ? String(this.trace.events.findLast(isInputPath)) : `${nameOf(file)} ${reason}`;
    if (this.stops.length === 0) {
      if (!this.environment.excuses?.(key)) throw failure;
      if (!this.excused.has(key)) this.excused.set(key, new Unreadable(file, line, reason));
    }
    return this.unknown("a value that the chart doesn't have by itself", "unlikely", [key, reason]);
  }

  private valueOfTerm(term: Term, frame: Frame, args: readonly Term[], piped: readonly Value[]): Value {
    if (term.is === "function" && term.fields.length === 0) return this.callWith(term.name, args, piped, frame);
    let value = this.start(term, frame);
    let left = term.fields.length;
    for (const field of term.fields) {
      const methods = typeof value === "object" ? (value as ListWithMethods | null)?.methods : undefined;
      const method = methods && Object.hasOwn(methods, field) ? methods[field] : undefined;
      left--;
      if (!method) value = fieldOf(value, field);
      else if (left > 0) value = method();
      else {
        const given = this.operands(args, piped, frame);
        return given.some(hasMark) ? derived(field, given) : method(...given);
      }
    }
    const takesNoArguments =
      args.length + piped.length > 0 && !hasMark(value) && (value !== undefined || term.fields.length === 0);
    if (takesNoArguments) throw new Error(`${term.fields.at(-1) ?? "a value"} is no function, but has arguments`);
    return value;
  }

  private start(term: Term, frame: Frame): Value {
    if (term.is === "literal") return term.value ?? undefined;
    if (term.is === "group") return this.pipeline(term.pipeline, frame);
    if (term.is === "function") return this.callWith(term.name, [], [], frame);
    return term.name === "." ? frame.dot : this.variable(term.name, frame)[1];
  }

  private operands(args: readonly Term[], piped: readonly Value[], frame: Frame): Value[] {
    const values: Value[] = [];
    for (const argument of args) values.push(this.term(argument, frame));
    if (piped.length > 0) values.push(piped[0]);
    return values;
  }

  private callWith(name: string, args: readonly Term[], piped: readonly Value[], frame: Frame): Value {
    if (name === "and" || name === "or") {
      const lazy = [...args.map((argument) => () => this.term(argument, frame)), ...piped.map((value) => () => value)];
      if (lazy.length === 0) throw new Error(`wrong number of args for ${name}: want at least 1 got 0`);
      return firstDeciding(name, lazy, name === "or");
    }
    const { at } = this;
    const values = this.operands(args, piped, frame);
    this.at = at;
    const result = this.call(name, values);
    this.at = at;
    return result;
  }

  private call(name: string, args: Value[]): Value {
    const own = FUNCTIONS.get(name);
    if (own) return this.callPlain(name, own, args);
    const { file, line } = this.at;
    if (name === "default" || name === "coalesce") {
      const operands = name === "coalesce" ? [...args, undefined] : [args[1], checkedArguments(name, "aa*", args)[0]];
      return firstDeciding(
        name,
        operands.map((value) => () => value),
        true,
      );
    }
    if (name === "lookup" || RANDOM.has(name)) this.sideEffects++;
    if (RANDOM.has(name)) return randomMark(`${this.environment.seed} ${this.draws++}`, name, file, line);
    if (UNEVALUATED.has(name)) return this.unknown(name, "likely", args);
    if (name === "lookup") {
      const query = checkedArguments(name, "ssss", args) as string[];
      return query.some(hasMark) ? derived(name, query, "unlikely") : this.environment.lookup(query, this.at);
    }
    const [text, value] = checkedArguments(name, name === "fail" ? "s" : "sa", args) as [string, Value];
    if (name === "include" || name === "tpl")
      return name === "tpl" ? this.inline(text, value) : this.include(text, value);
    if (name === "required" && !isNil(value) && value !== "") return value;
    this.sideEffects++;
    const eventCount = this.earlierEvents + this.trace.events.length;
    if (this.guard === undefined) this.stops.push({ file, line, by: name, message: withoutMarks(text), eventCount });
    return name === "fail" ? "" : this.unknown(UNSET, "true", [text]);
  }

  private callPlain(name: string, { parameters, run, keepsMarks }: TemplateFunction, args: Value[]): Value {
    const isOpaque = (value: Value, index: number): boolean =>
      hasMark(value) && !(keepsMarks && "as".includes(letterAt(parameters, index)));
    const isUnknownList = !keepsMarks && args.some(Array.isArray) && SEARCHING.test(name) && markAmong(args, true);
    if (args.some(isOpaque) || isUnknownList) {
      const truth = name === "not" || name === "empty" ? opposite(truthOf(args[0])) : undefined;
      return truth && isCertain(truth) ? truth === "true" : derived(name, args, truth);
    }
    if (COMPARING.has(name)) this.noteComparison(args);
    if (name === "semverCompare") this.trace.versionRanges.add(print(args[0]));
    if (name === "set" && args[0] instanceof Dict) args[2] = this.underGuard(args[2]);
    const charactersAStep = CHARACTERS_A_STEP[COPYING.has(name) ? "copied" : "visited"];
    for (const argument of args) payFor(argument, charactersAStep);
    const result = run(...checkedArguments(name, parameters, args));
    payFor(result, charactersAStep);
    return result;
  }

  private noteComparison(args: readonly Value[]): void {
    const operands = args.flatMap((value) => (Array.isArray(value) ? value.slice(0, MOST_COMPARED) : [value]));
    const [first, ...others] = operands.map((value) => value ?? "").filter((value) => typeof value === "string");
    for (const other of others.slice(0, MOST_COMPARED)) this.trace.comparisons.push([first as string, other]);
  }

  private unknown(construct: string, truth: Unknown["truth"], args: readonly Value[]): string {
    const { file, line } = this.at;
    return markOf(`${construct} ${args.map(print)}`, { construct, file, line, truth, draws: [] });
  }

  private textOf(template: Template, dot: Value): string {
    const output: Piece[] = [];
    this.run(template, dot ?? undefined, output);
    const text = output.map((piece) => piece.text).join("");
    charge(text.length / CHARACTERS_A_STEP.copied);
    return text;
  }

  private helperText(name: string, template: Template, dot: Value): string {
    const { memory } = this.environment;
    const isUsual =
      memory && !memory.recorder.isContextEdited && this.inlineDefinitions.every(({ size }) => size === 0);
    const argument = isUsual ? keyOfArgument(dot) : undefined;
    if (!memory || argument === undefined) return this.textOf(template, dot);
    const key = `${name} ${this.guard} ${argument}`;
    const known = memory.runs.find(key, memory.inputs);
    if (known) {
      charge(known.trace.events.length / 16 + (key.length + known.text.length) / CHARACTERS_A_STEP.copied);
      this.trace.append(known.trace);
      return known.text;
    }
    const { sideEffects } = this;
    const run = this.inOwnTrace(memory.recorder, () => this.textOf(template, dot));
    const isRepeatable =
      sideEffects === this.sideEffects && !memory.recorder.isContextEdited && keyOfArgument(dot) === argument;
    if (isRepeatable) memory.runs.keep(key, memory.inputs, run);
    return run.text;
  }

  private inOwnTrace(recorder: Recorder, task: () => string): HelperRun {
    const [outer, trace] = [this.trace, new Trace()];
    this.earlierEvents += outer.events.length;
    [this.trace, recorder.trace] = [trace, trace];
    try {
      return { text: task(), trace };
    } finally {
      this.earlierEvents -= outer.events.length;
      [this.trace, recorder.trace] = [outer, outer];
      outer.append(trace);
    }
  }

  private include(name: string, dot: Value): string {
    if (hasMark(name)) return derived("include", [name]);
    const template =
      this.inlineDefinitions.findLast((definitions) => definitions.has(name))?.get(name) ??
      this.environment.definitions.get(name);
    if (template) return this.helperText(name, template, dot);
    if (!this.environment.lacksCharts) throw new Error(`no template "${name}" is defined`);
    const argument = keyOfArgument(dot);
    this.trace.absentCalls.push({ name, argument: argument ?? "", seesContext: argument?.includes("@") ?? true });
    return this.unknown(`the absent template ${name}`, "likely", []);
  }

  private inline(source: string, dot: Value): string {
    charge(source.length / CHARACTERS_A_STEP.copied);
    if (!source.includes("{{")) return source;
    charge(source.split("{{").length);
    const { template, definitions } = remember(parsedInline(), source, () => parseTemplate("", source));
    this.inlineDefinitions.push(definitions);
    const text = this.textOf(template, dot);
    this.inlineDefinitions.pop();
    return text.replaceAll(NO_VALUE, "");
  }
}

function payFor(value: Value, charactersAStep: number): void {
  if (typeof value === "string") charge(bounded(value.length) / charactersAStep);
  else if (Array.isArray(value)) charge(bounded(value.length * 64) / 512);
}

/** The variables from outside that some nodes may assign to. */
function assignedIn(nodes: readonly Node[]): string[] {
  return nodes.flatMap((node) => [
    ...("pipeline" in node && !node.pipeline.declares ? node.pipeline.variables : []),
    ...("body" in node ? assignedIn([...node.body, ...node.otherwise]) : []),
  ]);
}

function fieldOf(value: Value, field: string): Value {
  if (value instanceof Dict) {
    if (value.goType?.isStruct && value.peek(field) === undefined)
      throw new Error(`can't evaluate field ${field} in type ${value.goType.name}`);
    return value.get(field) ?? null;
  }
  if (value === undefined) return undefined;
  if (hasMark(value)) return derived(`.${field}`, [value]);
  if (value === null) throw new NilPointer(`nil pointer evaluating .${field}`);
  throw new Error(`can't evaluate field ${field} in type ${typeOf(value)}`);
}

/** The first operand whose truth is `deciding`, else the last. Unknown if an unknown comes before it and could be it. */
function firstDeciding(name: string, operands: readonly (() => Value)[], deciding: boolean): Value {
  const open: Value[] = [];
  let value: Value;
  for (const [index, operand] of operands.entries()) {
    value = operand();
    const truth = truthOf(value);
    if (!isCertain(truth) && index < operands.length - 1) open.push(value);
    else if (leansTrue(truth) === deciding) break;
  }
  if (open.length === 0) return value;
  // Where the last one decides, the truth is certain although the value isn't.
  const isDecided = truthOf(value) === String(deciding);
  if (isDecided && !deciding) return value;
  const leansDeciding = [...open, value].some((operand) => leansTrue(truthOf(operand)) === deciding);
  return derived(name, [...open, value], isDecided ? "true" : leansDeciding === deciding ? "likely" : "unlikely");
}

export function evaluate(
  template: Template,
  dot: Value,
  environment: Environment,
  trace: Trace,
  budget = { steps: 0 },
): Evaluation {
  const evaluator = new Evaluator(template.file, environment, trace);
  const pieces: Piece[] = [];
  try {
    chargedTo(budget, () => evaluator.run(template, dot, pieces));
    for (const piece of pieces) piece.text = piece.text.replaceAll(NO_VALUE, "");
    return { pieces, stops: evaluator.stops, excused: evaluator.excused, error: undefined };
  } catch (failure) {
    const { at, guard, stops, excused } = evaluator;
    const isOurs = failure instanceof Unreadable && !(failure instanceof Refused);
    // Past a stop, or under an unknown condition, Helm may never get here.
    const isCertainError = !isOurs && guard === undefined && stops.length === 0;
    const Fault = failure instanceof PastLimit ? OverLimit : isCertainError ? Refused : Unreadable;
    // What an earlier line read isn't what is missing here.
    const lastRead = trace.events.at(-1);
    const missing = failure instanceof NilPointer && typeof lastRead === "string" ? lastRead : undefined;
    const hint = missing && `.${keysOfInput(missing).join(".")} isn't set`;
    return { pieces: [], stops, excused, error: new Fault(at.file, at.line, withoutMarks(messageOf(failure)), hint) };
  }
}
