// Rewrites an expression into a smaller language with the same meaning, errors included, so that respellings meet.
import { spend, Undecided } from "../budget.ts";
import { attempt } from "./evaluate.ts";
import { TYPE_NAMES } from "./functions.ts";
import {
  type Call,
  call,
  type Expr,
  fingerprint,
  freeVariables,
  has,
  type Loop,
  literal,
  mapChildren,
  select,
  substitute,
} from "./syntax.ts";
import { CelError } from "./values.ts";

const TRUE = literal(true);
const FALSE = literal(false);
const ERROR = call("/", literal(1n), literal(0n));

const isLiteral = (expr: Expr | undefined, value: unknown): boolean => expr?.op === "literal" && expr.value === value;

export function isCall<Name extends string>(expr: Expr, name: Name): expr is Call & { readonly name: Name } {
  return expr.op === "call" && expr.name === name;
}

function negated(expr: Expr): Expr {
  if (expr.op === "literal") return literal(!expr.value);
  if (isCall(expr, "!")) return expr.args[0] as Expr;
  if (isCall(expr, "&&")) return joined("||", expr.args.map(negated));
  return isCall(expr, "||") ? joined("&&", expr.args.map(negated)) : call("!", expr);
}

function joined(name: "&&" | "||", operands: readonly Expr[]): Expr {
  const deciding = name === "||";
  const flat = operands
    .flatMap((operand) => (isCall(operand, name) ? operand.args : [operand]))
    .filter((operand) => !isLiteral(operand, !deciding));
  if (flat.some((operand) => isLiteral(operand, deciding))) return literal(deciding);
  return flat.length > 1 ? call(name, ...flat) : (flat[0] ?? literal(!deciding));
}

function chosen(test: Expr, yes: Expr, no: Expr): Expr {
  if (test.op === "literal") return test.value ? yes : no;
  return isCall(test, "!") ? call("?:", test.args[0] as Expr, no, yes) : call("?:", test, yes, no);
}

interface Maybe {
  readonly present: Expr;
  readonly value: Expr;
}

/** An optional as a condition and a value. */
function unwrapped(expr: Expr): Maybe | undefined {
  const field = ({ present, value }: Maybe, name: string): Maybe => ({
    present: joined("&&", [present, has(value, name)]),
    value: select(value, name),
  });
  if (expr.op === "select") {
    const target = unwrapped(expr.args[0]);
    return target && field(target, expr.field);
  }
  if (expr.op !== "call") return undefined;
  const [first = ERROR, second = ERROR] = expr.args;
  if (expr.name === "optional.none") return { present: FALSE, value: ERROR };
  if (expr.name === "optional.of")
    return { present: first.op === "literal" ? TRUE : call("==", first, first), value: first };
  if (second.op !== "literal" || typeof second.value !== "string") return undefined;
  if (expr.name !== ".?" && expr.name !== "[?]") return undefined;
  const target = unwrapped(first) ?? { present: TRUE, value: first };
  if (expr.name === ".?") return field(target, second.value);
  return {
    present: joined("&&", [target.present, call("in", second, target.value)]),
    value: call("[]", target.value, second),
  };
}

function withoutOptionals({ name, args }: Call): Expr | undefined {
  const [first, second] = args.map(unwrapped);
  if (!first) return undefined;
  if (name === "hasValue") return first.present;
  if (name === "value" || name === "orValue") return chosen(first.present, first.value, args[1] ?? ERROR);
  if (name !== "==" || !second) return undefined;
  return chosen(
    first.present,
    joined("&&", [second.present, rewrite(call("==", first.value, second.value))]),
    negated(second.present),
  );
}

function itemsOfLiteral(expr: Expr | undefined): readonly Expr[] | undefined {
  if (expr?.op === "literal" && Array.isArray(expr.value)) return expr.value.map(literal);
  return expr?.op === "list" ? expr.args : undefined;
}

/** The loop's test applied to each item of a list that is written out, if no item can fail. */
function unrolled({ variables, args }: Loop): Expr[] | undefined {
  const cannotFail = (item: Expr): boolean => item.op === "literal" || (item.op === "has" && item.args[0].op === "id");
  const items = variables.length === 1 ? itemsOfLiteral(args[0]) : undefined;
  return items?.every(cannotFail)
    ? items.map((item) => normalise(substitute(args[1] as Expr, variables[0] as string, item)))
    : undefined;
}

const countOf = (tests: readonly Expr[]): Expr =>
  tests.reduce((sum, test) => call("+", sum, chosen(test, literal(1n), literal(0n))), literal(0n));

function rewriteLoop(expr: Loop): Expr {
  const [range = ERROR, body = ERROR] = expr.args;
  if (expr.name === "exists") return negated(rewriteLoop({ ...expr, name: "all", args: [range, negated(body)] }));
  if (expr.name === "all" && isCall(body, "&&"))
    return joined(
      "&&",
      body.args.map((part) => rewriteLoop({ ...expr, args: [range, part] })),
    );
  const tests = expr.name === "all" || expr.name === "exists_one" ? unrolled(expr) : undefined;
  return !tests ? expr : expr.name === "all" ? joined("&&", tests) : call("==", countOf(tests), literal(1n));
}

function rewriteCall(expr: Call): Expr {
  const [first = ERROR, second = ERROR, third = ERROR] = expr.args;
  switch (expr.name) {
    case "!":
      return negated(first);
    case "&&":
    case "||":
      return joined(expr.name, expr.args);
    case "?:":
      return chosen(first, second, third);
    case "!=":
      return negated(rewrite(call("==", first, second)));
    case ">":
      return call("<", second, first);
    case ">=":
      return call("<=", second, first);
    case "isLessThan":
    case "isGreaterThan":
      return [first, second].some((side) => fingerprint(side).includes("semver"))
        ? expr
        : call("<", ...(expr.name === "isLessThan" ? [first, second] : [second, first]));
    case "matches":
      return { ...expr, isMethod: true };
    case "size": {
      const tests = first.op === "loop" && first.name === "filter" ? unrolled(first) : undefined;
      return tests ? countOf(tests) : call("size", first);
    }
    case "in": {
      const items = itemsOfLiteral(second);
      const areConstant = items?.length && items.every((item) => item.op === "literal");
      return areConstant
        ? joined(
            "||",
            items.map((item) => rewrite(call("==", first, item))),
          )
        : expr;
    }
    case "==":
      if (isLiteral(second, true) || isLiteral(first, true)) return isLiteral(second, true) ? first : second;
      if (isLiteral(second, false) || isLiteral(first, false))
        return negated(isLiteral(second, false) ? first : second);
      return expr;
    default:
      return expr;
  }
}

function folded(expr: Expr): Expr {
  // An optional stays a call, so that it can be unwrapped.
  if (expr.op === "literal" || unwrapped(expr) || !freeVariables(expr).every((name) => TYPE_NAMES.has(name)))
    return expr;
  try {
    const value = attempt(expr, new Map());
    return value instanceof CelError ? expr : literal(value);
  } catch (error) {
    if (error instanceof Undecided) return expr;
    throw error;
  }
}

function rewrite(expr: Expr): Expr {
  spend(10);
  if (expr.op === "has") return unwrapped({ ...expr, op: "select" })?.present ?? expr;
  return folded(
    expr.op === "loop" ? rewriteLoop(expr) : expr.op === "call" ? (withoutOptionals(expr) ?? rewriteCall(expr)) : expr,
  );
}

export function normalise(expr: Expr): Expr {
  return rewrite(mapChildren(expr, normalise));
}
