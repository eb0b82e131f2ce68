import { type ASTNode, Environment } from "@marcbachmann/cel-js";
import { once, perRun, remember } from "../../data/cache.ts";
import { messageOf } from "../../data/errors.ts";
import { Undecided } from "../budget.ts";
import { Boxed, type CelValue, measured, typeNameOf } from "./values.ts";

/** Operators are calls, and a method's receiver is its first argument. */
export type Expr =
  | { readonly op: "literal"; readonly value: CelValue }
  | { readonly op: "id"; readonly name: string }
  | { readonly op: "select" | "has"; readonly field: string; readonly args: readonly [Expr] }
  | { readonly op: "list" | "map"; readonly args: readonly Expr[] }
  | Call
  | Loop;

export interface Call {
  readonly op: "call";
  readonly name: string;
  readonly isMethod?: boolean;
  readonly args: readonly Expr[];
}

/** A macro such as `all`: its range, then the expressions that see its variables. */
export interface Loop {
  readonly op: "loop";
  readonly name: string;
  readonly variables: readonly string[];
  readonly args: readonly Expr[];
}

/** CEL that the API server refuses to compile. */
export class CompileError extends Error {}

export const literal = (value: CelValue): Expr => ({ op: "literal", value });
export const id = (name: string): Expr => ({ op: "id", name });
export const call = (name: string, ...args: Expr[]): Expr => ({ op: "call", name, args });
export const select = (target: Expr, field: string): Expr => ({ op: "select", field, args: [target] });
export const has = (target: Expr, field: string): Expr => ({ op: "has", field, args: [target] });

const NAMESPACES = new Set(["sets", "optional", "format", "lists", "strings"]);

/** How many variables each macro takes, by its number of arguments. */
const MACROS: Readonly<Record<string, Readonly<Record<number, number>>>> = {
  all: { 2: 1, 3: 2 },
  exists: { 2: 1, 3: 2 },
  exists_one: { 2: 1, 3: 2 },
  existsOne: { 2: 1, 3: 2 },
  map: { 2: 1, 3: 1 },
  filter: { 2: 1 },
  sortBy: { 2: 1 },
  optMap: { 2: 1 },
  optFlatMap: { 2: 1 },
  transformList: { 3: 2, 4: 2 },
  transformMap: { 3: 2, 4: 2 },
  transformMapEntry: { 3: 2, 4: 2 },
};

function convertMethod(name: string, target: Expr, args: Expr[], bound: ReadonlySet<string>): Expr {
  const isNamespace =
    target.op === "id" && !bound.has(target.name) && (NAMESPACES.has(target.name) || target.name === "ip");
  return isNamespace
    ? call(`${target.name}.${name}`, ...args)
    : { op: "call", name, isMethod: true, args: [target, ...args] };
}

function convert(node: ASTNode, bound: ReadonlySet<string>): Expr {
  const inner = (child: ASTNode): Expr => convert(child, bound);
  switch (node.op) {
    case "value": {
      const isUnsigned = typeof node.args === "object" && node.args !== null && !(node.args instanceof Uint8Array);
      return literal(isUnsigned ? measured("uint", BigInt(String(node.args))) : (node.args as CelValue));
    }
    case "id":
      return id(node.args);
    case ".": {
      const wellKnown = /^google\.protobuf\.(Duration|Timestamp)$/.exec(node.input.slice(node.start, node.end))?.[1];
      return wellKnown
        ? literal(new Boxed("type", wellKnown.toLowerCase()))
        : select(inner(node.args[0]), node.args[1]);
    }
    case ".?":
      return call(".?", inner(node.args[0]), literal(node.args[1]));
    case "list":
      return { op: "list", args: node.args.map(inner) };
    case "map":
      return { op: "map", args: node.args.flat().map(inner) };
    case "!_":
      return call("!", inner(node.args));
    case "-_": {
      const operand = inner(node.args);
      const isNumber =
        operand.op === "literal" && (typeof operand.value === "bigint" || typeof operand.value === "number");
      return isNumber ? literal(-(operand.value as number)) : call("negate", operand);
    }
    case "call": {
      const args = node.args[1].map(inner);
      if (node.args[0] !== "has" || args.length !== 1) return call(node.args[0], ...args);
      if (args[0]?.op !== "select") throw new CompileError("has() takes a field selection");
      return { ...args[0], op: "has" };
    }
    case "rcall": {
      const [name, target, args] = node.args;
      const count = Object.hasOwn(MACROS, name) ? MACROS[name]?.[args.length] : undefined;
      if (count === undefined) return convertMethod(name, inner(target), args.map(inner), bound);
      const variables = args.slice(0, count).flatMap((variable) => (variable.op === "id" ? [variable.args] : []));
      if (variables.length < count) throw new CompileError(`${name}() takes a variable's name first`);
      const body = args.slice(count).map((child) => convert(child, new Set([...bound, ...variables])));
      return {
        op: "loop",
        name: name === "existsOne" ? "exists_one" : name,
        variables,
        args: [inner(target), ...body],
      };
    }
    default:
      return call(node.op, ...(node.args as ASTNode[]).map(inner));
  }
}

const STRING = String.raw`[rR](?:"""[^]*?"""|'''[^]*?'''|"[^"]*"|'[^']*')|"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;
const LEADING_DOT = new RegExp(String.raw`${STRING}|(?<=(?:^|[-+*/%<>=!&|?:,([{]|\bin)\s{0,40})\.(?=\s*\w)`, "g");
const UNSUPPORTED = /[[{,]\s*\?|`|\w\s*\{/;

/** The parser lacks `.self` and `.5`. */
function respelled(source: string): string {
  return source.replace(LEADING_DOT, (match, at: number) =>
    match !== "." ? match : /\d/.test(source[at + 1] as string) ? "0." : "",
  );
}

const parser = once(() => new Environment({ enableOptionalTypes: true, unlistedVariablesAreDyn: true }));
const parsed = perRun(() => new Map<string, Expr | CompileError | Undecided>());

/** A `CompileError` if it isn't CEL, and `Undecided` if it may be CEL that the parser lacks. */
export function parseCel(source: string): Expr | CompileError | Undecided {
  return remember(parsed(), source, () => {
    try {
      return convert(parser().parse(respelled(source)).ast, new Set());
    } catch (error) {
      if (error instanceof CompileError) return error;
      const isLimit = error instanceof RangeError || (error as { code?: string }).code === "limit_exceeded";
      if (isLimit || UNSUPPORTED.test(source.replace(new RegExp(STRING, "g"), "")))
        return new Undecided("it uses CEL syntax that upgate can't read");
      return new CompileError(`syntax error: ${messageOf(error).split("\n")[0]}`);
    }
  });
}

export function childrenOf(expr: Expr): readonly Expr[] {
  return "args" in expr ? expr.args : [];
}

export function mapChildren(expr: Expr, change: (child: Expr, index: number) => Expr): Expr {
  return "args" in expr ? ({ ...expr, args: expr.args.map(change) } as Expr) : expr;
}

export function freeVariables(expr: Expr): string[] {
  if (expr.op === "id") return [expr.name];
  const isBound = (name: string, index: number): boolean =>
    expr.op === "loop" && index > 0 && expr.variables.includes(name);
  return childrenOf(expr).flatMap((child, index) => freeVariables(child).filter((name) => !isBound(name, index)));
}

export function substitute(expr: Expr, name: string, replacement: Expr): Expr {
  if (expr.op === "id") return expr.name === name ? replacement : expr;
  const isShadowed = expr.op === "loop" && expr.variables.includes(name);
  return mapChildren(expr, (child, index) => (isShadowed && index > 0 ? child : substitute(child, name, replacement)));
}

function printValue(value: CelValue | undefined): string {
  if (Array.isArray(value) || value instanceof Map) return `[${[...value].map(printValue)}]`;
  if (value instanceof Boxed && value.type === "optional") return `optional(${printValue(value.content as CelValue)})`;
  return value === undefined
    ? ""
    : `${typeNameOf(value)}${JSON.stringify(String(value instanceof Boxed ? value.content : value))}`;
}

const COMMUTATIVE = new Set(["&&", "||", "==", "*"]);

/** A text that is equal for expressions that differ only in variable names and in the order of commutative operands. */
export function fingerprint(expr: Expr, bound: readonly string[] = []): string {
  if (expr.op === "literal") return printValue(expr.value);
  if (expr.op === "id") return bound.includes(expr.name) ? `#${bound.lastIndexOf(expr.name)}` : expr.name;
  const parts = expr.args.map((child, index) =>
    fingerprint(child, expr.op === "loop" && index > 0 ? [...bound, ...expr.variables] : bound),
  );
  if (expr.op === "call" && COMMUTATIVE.has(expr.name)) parts.sort();
  return `${"name" in expr ? expr.name : "field" in expr ? `${expr.op} ${unescapeField(expr.field)}` : expr.op}(${parts})`;
}

const ESCAPES: Readonly<Record<string, string>> = { underscores: "__", dot: ".", dash: "-", slash: "/" };
const RESERVED =
  "true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while";
const ESCAPED_WORD = new RegExp(`^__(${RESERVED})__$`);

/** Kubernetes spells the field `log-level` as `log__dash__level`, and `namespace` as `__namespace__`. */
export function unescapeField(field: string): string {
  return (
    ESCAPED_WORD.exec(field)?.[1] ??
    field.replace(/__(underscores|dot|dash|slash)__/g, (_all, word: string) => ESCAPES[word] as string)
  );
}

export const isReservedWord = (field: string): boolean => ESCAPED_WORD.test(`__${field}__`);
