// The API server's worst-case cost of one evaluation. The oracle tests hold it to the server's own figures.
import type { ExprTypes } from "./check.ts";
import { largestSize } from "./sizes.ts";
import type { Call, Expr, Loop } from "./syntax.ts";
import { DYN, type Type, typeOfField } from "./types.ts";

interface Estimate {
  readonly cost: number;
  /** The largest size of the result; undefined if nothing is known. */
  readonly size?: number | undefined;
  readonly itemSize?: number | undefined;
  /** The server reads every path from `self`, whatever its first step is. */
  readonly path?: readonly string[];
}

interface CostScope {
  readonly self: Type;
  readonly types: ExprTypes;
  readonly locals: ReadonlyMap<string, Omit<Estimate, "cost">>;
}

const UNKNOWN_SIZE = 2 ** 64;
const LIST_LITERAL = 10;
const MAP_LITERAL = 30;
const FIXED_SIZE = new Set(["bool", "int", "uint", "double", "duration", "timestamp"]);
const READS_ITS_TEXT = new Set([
  "url",
  "ip",
  "cidr",
  "isIP",
  "isCIDR",
  "quantity",
  "isQuantity",
  "semver",
  "isSemver",
  "strings.quote",
  "format",
]);
const MAPS_ITS_TEXT = new Set(["lowerAscii", "upperAscii", "substring", "trim"]);
const READS_EACH_ITEM = new Set(["isSorted", "sum", "max", "min", "indexOf", "lastIndexOf"]);

const scan = (size: number, passes = 1): number => Math.ceil(size * 0.1 * passes);
const sizeOf = (estimate: Estimate | undefined): number => estimate?.size ?? UNKNOWN_SIZE;
const total = (estimates: readonly Estimate[]): number => estimates.reduce((sum, { cost }) => sum + cost, 0);

function sizeAt(self: Type, path: readonly string[] = []): number | undefined {
  let type: Type | undefined = path.length > 0 ? self : undefined;
  for (const step of path.slice(1)) {
    if (type?.name === "object") type = typeOfField(type, step);
    else
      type =
        step === "@keys"
          ? type?.name === "map"
            ? type.parameters[0]
            : undefined
          : step.startsWith("@")
            ? type?.parameters.at(-1)
            : undefined;
  }
  return type && largestSize(type);
}

function itemSizeOf(list: Estimate, self: Type): number {
  return (list.path && sizeAt(self, [...list.path, "@items"])) ?? UNKNOWN_SIZE;
}

function replaceSize(text: number, old: Expr | undefined, replacement: number): number {
  const shortest = old?.op === "literal" ? [...String(old.value)].length : 0;
  return shortest === 0
    ? (text + 1) * replacement + text
    : replacement <= shortest
      ? text
      : Math.ceil(text / shortest) * replacement;
}

/** A call's own cost, apart from its arguments'. */
function ownCost(expr: Call, args: readonly Estimate[], { types, self }: CostScope): Estimate {
  const { name } = expr;
  const [first = { cost: 0 }, second] = args;
  const [a, b] = [sizeOf(first), sizeOf(second)];
  const type = types.get(expr.args[0] as Expr) ?? DYN;
  const operandTypes = expr.args.map((operand) => types.get(operand)?.name ?? "dyn");
  const mayBeText = operandTypes.every((operand) => ["string", "bytes", "dyn"].includes(operand));
  if (READS_ITS_TEXT.has(name) && type.name !== "cidr") return { cost: scan(a), size: name === "url" ? a : undefined };
  if (MAPS_ITS_TEXT.has(name)) return { cost: scan(a), size: a };
  if (READS_EACH_ITEM.has(name)) {
    const holdsText = ["string", "bytes"].includes(type.parameters[0]?.name ?? "");
    return { cost: type.name === "list" ? a * (1 + (holdsText ? scan(itemSizeOf(first, self)) : 0)) : scan(a) };
  }
  switch (name) {
    case "&&":
    case "||":
      return { cost: 0 };
    case "==":
    case "!=":
      return {
        cost: name === "==" && ["ip", "cidr", "quantity", "semver"].includes(type.name) ? 1 : scan(Math.min(a, b)),
      };
    case "<":
    case "<=":
    case ">":
    case ">=":
      return { cost: mayBeText ? scan(Math.min(a, b)) : 1 };
    case "+":
      return mayBeText
        ? { cost: scan(a + b), size: a + b }
        : { cost: 1, size: type.name === "list" ? a + b : undefined, itemSize: first.itemSize ?? second?.itemSize };
    case "in":
      return { cost: operandTypes[1] === "map" ? 1 : b };
    case "[]":
      return {
        cost: 1,
        size: first.itemSize,
        path: type.name === "optional" ? undefined : [...(first.path ?? []), "@items"],
      };
    case "startsWith":
    case "endsWith":
      return { cost: scan(b) };
    case "contains":
      return { cost: scan(a) * scan(b) };
    case "matches":
    case "find":
    case "findAll":
      return expr.isMethod
        ? { cost: scan(a + 1) * Math.ceil(b / 4), size: name === "matches" ? undefined : a }
        : { cost: 1 };
    case "replace":
      return { cost: scan(a, 2), size: replaceSize(a, expr.args[1], sizeOf(args[2])) };
    case "split":
      return { cost: scan(a, 2), size: expr.args[2]?.op === "literal" ? Math.abs(Number(expr.args[2].value)) : a };
    case "join": {
      const size = a * itemSizeOf(first, self) + (second ? b * Math.max(0, a - 1) : 0);
      return { cost: scan(size), size };
    }
    case "bytes":
      return mayBeText && type.name !== "bytes" ? { cost: scan(a), size: a * 4 } : { cost: 1 };
    case "string":
      return mayBeText && type.name !== "string" ? { cost: scan(a), size: a } : { cost: 1 };
    case "dyn":
      return { cost: 1, size: first.size, itemSize: first.itemSize };
    case "ip.isCanonical":
      return { cost: scan(a, 2) };
    case "containsIP":
    case "containsCIDR":
      return { cost: (name === "containsIP" ? 4 : 7) + (operandTypes[1] === "string" ? scan(b) : 0) };
    case "validate":
      return { cost: scan(b) * 32 };
    case "sets.contains":
    case "sets.intersects":
    case "sets.equivalent":
      return { cost: 1 + a * b * (name === "sets.equivalent" ? 2 : 1) };
    case "distinct":
    case "sort":
      return { cost: 11 + 2 * a * a, size: a };
    case "reverse":
    case "slice":
    case "flatten":
      return { cost: 11 + a, size: a };
    case "lists.range": {
      const size = expr.args[0]?.op === "literal" ? Number(expr.args[0].value) : UNKNOWN_SIZE;
      return { cost: 11 + size, size };
    }
    default:
      return { cost: 1 };
  }
}

function callCost(expr: Call, context: CostScope): Estimate {
  const args = expr.args.map((argument) => estimate(argument, context));
  const [test, yes, no] = args;
  if (expr.name === "?:" && test && yes && no) {
    return {
      cost: test.cost + Math.max(yes.cost, no.cost),
      size: Math.max(sizeOf(yes), sizeOf(no)),
      itemSize: yes.itemSize ?? no.itemSize,
    };
  }
  const own = ownCost(expr, args, context);
  return { ...own, cost: own.cost + total(args) };
}

/** What each macro's expansion adds: once, and on each round. */
const LOOP_OVERHEAD: Readonly<Record<string, readonly [once: number, each: number]>> = {
  all: [1, 3],
  exists: [1, 4],
  exists_one: [2, 2],
  filter: [11, 13],
  map: [11, 12],
  transformList: [11, 12],
};

function loopCost({ name, variables, args }: Loop, context: CostScope): Estimate {
  const range = estimate(args[0] as Expr, context);
  const isList = context.types.get(args[0] as Expr)?.name === "list";
  const item = { path: [...(range.path ?? []), "@items"], size: range.itemSize };
  const key = { path: [...(range.path ?? []), isList ? "@indices" : "@keys"] };
  const bound = name.startsWith("opt") ? [{}] : variables.length === 2 ? [key, item] : [isList ? item : key];
  const locals = new Map([
    ...context.locals,
    ...variables.map((variable, index) => [variable, bound[index] ?? {}] as const),
  ]);
  const body = args.slice(1).map((child) => estimate(child, { ...context, locals }));
  if (name.startsWith("opt")) return { cost: range.cost * 2 + total(body) + 14 };
  const [once, each] = LOOP_OVERHEAD[name] ?? [31, 2];
  const cost = range.cost + once + sizeOf(range) * (each + total(body));
  if (once < 10) return { cost };
  return {
    cost,
    size: sizeOf(range),
    itemSize: name === "filter" ? (sizeAt(context.self, item.path) ?? item.size) : sizeOf(body.at(-1)),
  };
}

function shapeCost(expr: Expr, context: CostScope): Estimate {
  if (expr.op === "literal")
    return {
      cost: 0,
      size: typeof expr.value === "string" || expr.value instanceof Uint8Array ? [...expr.value].length : 1,
    };
  if (expr.op === "id") {
    const local = context.locals.get(expr.name) ?? { path: [expr.name] };
    return { ...local, cost: 1, size: sizeAt(context.self, local.path) ?? local.size };
  }
  if (expr.op === "call") return callCost(expr, context);
  if (expr.op === "loop") return loopCost(expr, context);
  const args = expr.args.map((child) => estimate(child, context));
  if (expr.op === "has") return { cost: total(args) };
  if (expr.op === "select") {
    const isStruct = ["object", "map"].includes(context.types.get(expr.args[0])?.name ?? "");
    return { cost: total(args) + Number(isStruct), path: [...(args[0]?.path ?? []), expr.field] };
  }
  const isList = expr.op === "list";
  return {
    cost: total(args) + (isList ? LIST_LITERAL : MAP_LITERAL),
    size: args.length / (isList ? 1 : 2),
    itemSize: Math.max(0, ...args.map(sizeOf)),
  };
}

function estimate(expr: Expr, context: CostScope): Estimate {
  const found = shapeCost(expr, context);
  const type = context.types.get(expr) ?? DYN;
  const isFixed = FIXED_SIZE.has((type.name === "optional" ? type.parameters[0] : type)?.name ?? "");
  return { ...found, size: found.size ?? sizeAt(context.self, found.path) ?? (isFixed ? 1 : undefined) };
}

export function worstCost(expr: Expr, self: Type, types: ExprTypes): number {
  return estimate(expr, { self, types, locals: new Map() }).cost;
}
