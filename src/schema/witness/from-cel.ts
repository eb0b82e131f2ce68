import { groupBy } from "../../data/collections.ts";
import { TYPE_NAMES } from "../cel/functions.ts";
import { isCall, normalise } from "../cel/normalise.ts";
import {
  call,
  type Expr,
  fingerprint,
  freeVariables,
  id,
  type Loop,
  literal,
  mapChildren,
  substitute,
  unescapeField,
} from "../cel/syntax.ts";
import { along, pathOf, specialise, viewAt } from "./cel-paths.ts";
import { knownTest, testAt } from "./cel-tests.ts";
import { among, and, constant, FALSE, type Formula, not, or, some, someKey, TRUE } from "./formula.ts";
import { type Outcomes, opaqueTruth } from "./opaque.ts";
import { itemView, KEY_VIEW, type View, valueView } from "./view.ts";

/** One of the things that an expression with conditions inside can come to. */
interface Case<Of = Expr> {
  readonly when: Formula;
  readonly expr: Of;
}

const MOST_CASES = 64;
const CONDITIONS = new Set(["&&", "||", "!", "==", "<", "<=", "in", "all"]);

function variablesOf(expr: Expr): string[] {
  return freeVariables(expr).filter((name) => !TYPE_NAMES.has(name));
}

/** Pulls conditions out of a call's arguments, so that `(has(a) ? 1 : 0) + (has(b) ? 1 : 0)` becomes cases of 0, 1 and 2. */
function callCases(expr: Expr, view: View): Case[] {
  let combinations: Case<readonly Expr[]>[] = [{ when: TRUE, expr: [] }];
  for (const argument of expr.op === "call" || expr.op === "select" || expr.op === "has" ? expr.args : []) {
    const cases = casesOf(argument, view);
    combinations = combinations.flatMap((left) =>
      cases.map((right) => ({ when: and(left.when, right.when), expr: [...left.expr, right.expr] })),
    );
    if (combinations.length > MOST_CASES) return [{ when: TRUE, expr }];
  }
  if (combinations.length === 1 && combinations[0]?.when === TRUE) return [{ when: TRUE, expr }];
  const results = combinations.map(({ when, expr: args }) => ({
    when,
    expr: normalise(mapChildren(expr, (_, index) => args[index] as Expr)),
  }));
  return [...groupBy(results, (result) => fingerprint(result.expr)).values()]
    .map((alike) => ({ when: or(...alike.map(({ when }) => when)), expr: alike[0].expr }))
    .filter(({ when }) => when !== FALSE);
}

function casesOf(expr: Expr, view: View): Case[] {
  const isCondition = expr.op === "has" || ((expr.op === "call" || expr.op === "loop") && CONDITIONS.has(expr.name));
  if (!isCondition && !isCall(expr, "?:")) return callCases(expr, view);
  const [test = expr, ifSo = literal(true), ifNot = literal(false)] = isCall(expr, "?:") ? expr.args : [];
  const { yes, no } = truthOf(test, view);
  const under = (guard: Formula, branch: Expr): Case[] =>
    casesOf(branch, view).map(({ when, expr: result }) => ({ when: and(guard, when), expr: result }));
  return [...under(yes, ifSo), ...under(no, ifNot)];
}

/** `all` over a list or a map, with a test that reads only the loop's variable. */
function quantified({ name, variables, args }: Loop, view: View): Outcomes | undefined {
  const [range, body] = args;
  const path = name === "all" && range && body ? pathOf(range) : undefined;
  const collection = path && viewAt(view, path);
  if (!path || !collection || !body) return undefined;
  const isList = collection.schema.type === "array";
  const [key = "", value = isList ? key : undefined] = variables;
  const lookUp = fingerprint(call("[]", range as Expr, id(key)));
  const withItem = (part: Expr): Expr =>
    !isList && fingerprint(part) === lookUp ? id("#value") : mapChildren(part, withItem);
  const test = withItem(value === undefined ? body : substitute(body, value, id("#value")));
  const used = new Set(variablesOf(test));
  const overKeys = !isList && used.has(key);
  if (used.size > 1 || (used.size === 1 && !overKeys && !used.has("#value")) || (!isList && !valueView(collection)))
    return undefined;
  const inner = (at: View): Outcomes =>
    truthOf(
      substitute(test, overKeys ? key : "#value", id("self")),
      overKeys ? KEY_VIEW : isList ? itemView(at) : (valueView(at) ?? at),
    );
  const exists = overKeys ? someKey : some;
  return {
    yes: along(view, path, (at) => not(exists(not(inner(at).yes)))),
    no: along(view, path, (at) => exists(inner(at).no)),
  };
}

function simpleTruth(expr: Expr, view: View): Outcomes {
  if (expr.op === "literal") return { yes: constant(expr.value === true), no: constant(expr.value === false) };
  if (variablesOf(expr).length === 0 && isCall(expr, "/")) return { yes: FALSE, no: FALSE };
  if (isCall(expr, "!")) return truthOf(expr, view);
  const known =
    expr.op === "has"
      ? testAt(view, expr.args[0], (at) => along(at, [unescapeField(expr.field)]))
      : expr.op === "loop"
        ? quantified(expr, view)
        : (testAt(view, expr, () => among(true)) ?? (expr.op === "call" ? knownTest(expr, view) : undefined));
  return known ?? opaqueTruth(expr, view);
}

function truthOf(expr: Expr, view: View): Outcomes {
  if (expr.op === "call" && ["&&", "||", "!", "?:"].includes(expr.name)) {
    const operands = expr.args.map((operand) => truthOf(operand, view));
    const [yes, no] = [operands.map((operand) => operand.yes), operands.map((operand) => operand.no)];
    const [test, ifSo, ifNot] = operands as [Outcomes, Outcomes, Outcomes];
    if (expr.name === "!") return { yes: test.no, no: test.yes };
    if (expr.name === "?:")
      return {
        yes: or(and(test.yes, ifSo.yes), and(test.no, ifNot.yes)),
        no: or(and(test.yes, ifSo.no), and(test.no, ifNot.no)),
      };
    return expr.name === "&&" ? { yes: and(...yes), no: or(...no) } : { yes: or(...yes), no: and(...no) };
  }
  const cases = callCases(expr, view).map(({ when, expr: result }) => ({ when, ...simpleTruth(result, view) }));
  return {
    yes: or(...cases.map(({ when, yes }) => and(when, yes))),
    no: or(...cases.map(({ when, no }) => and(when, no))),
  };
}

/** The values for which an expression on `self` is true. */
export function celFormula(expr: Expr, view: View): Formula {
  return truthOf(normalise(specialise(normalise(expr), view)), view).yes;
}
