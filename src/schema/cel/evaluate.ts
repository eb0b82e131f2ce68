import { spend, Undecided } from "../budget.ts";
import { signaturesOf, TYPE_NAMES } from "./functions.ts";
import { access, lookUp, OPERATORS } from "./operators.ts";
import type { Call, Expr, Loop } from "./syntax.ts";
import { Boxed, CelError, type CelValue, fail, isOptional, optional, order, readable, typeNameOf } from "./values.ts";

export type Scope = ReadonlyMap<string, CelValue>;

/** The value, or the CEL error in its place. */
export function attempt(expr: Expr, scope: Scope): CelValue | CelError {
  try {
    return evaluate(expr, scope);
  } catch (error) {
    if (error instanceof CelError) return error;
    throw error;
  }
}

const asBoolean = (value: CelValue): boolean => (typeof value === "boolean" ? value : fail("no such overload"));

/** `&&`, `||`, `all` and `exists`: a deciding operand wins even over an error in another. */
function decide(operands: Iterable<readonly [Expr, Scope]>, deciding: boolean): boolean {
  let error: CelError | undefined;
  for (const [expr, scope] of operands) {
    const value = attempt(expr, scope);
    if (value === deciding) return deciding;
    if (value !== !deciding) error ??= value instanceof CelError ? value : new CelError("no such overload");
  }
  if (error) throw error;
  return !deciding;
}

function evaluateLoop({ name, variables, args }: Loop, scope: Scope): CelValue {
  const range = evaluate(args[0] as Expr, scope);
  const body = args.at(-1) as Expr;
  const bind = (...values: CelValue[]): Scope =>
    new Map([
      ...scope,
      ...variables.map((variable, index): [string, CelValue] => [variable, values[index] as CelValue]),
    ]);
  if (isOptional(range)) {
    if (range.content === undefined) return range;
    const mapped = evaluate(body, bind(range.content));
    return name === "optMap" ? optional(mapped) : mapped;
  }
  const pairs: [CelValue, CelValue][] = Array.isArray(range)
    ? range.map((item, index) => [BigInt(index), item])
    : range instanceof Map
      ? [...range]
      : fail("not a collection");
  spend(pairs.length * 3);
  const rounds = pairs.map(([key, item]) => {
    const single = range instanceof Map ? key : item;
    return { key, single, scope: variables.length === 2 ? bind(key, item) : bind(single) };
  });
  if (name === "all" || name === "exists")
    return decide(
      rounds.map((round) => [body, round.scope] as const),
      name === "exists",
    );
  const test = name === "filter" || name === "exists_one" ? body : args.length === 3 ? args[1] : undefined;
  const kept = test ? rounds.filter((round) => asBoolean(evaluate(test, round.scope))) : rounds;
  if (name === "exists_one") return kept.length === 1;
  if (name === "filter") return kept.map(({ single }) => single);
  const results = kept.map((round) => ({ ...round, result: evaluate(body, round.scope) }));
  if (name === "sortBy") return results.sort((a, b) => order(a.result, b.result)).map(({ single }) => single);
  if (name === "transformMap") return new Map(results.map(({ key, result }) => [key, result]));
  if (name === "transformMapEntry") throw new Undecided("upgate can't evaluate transformMapEntry()");
  return results.map(({ result }) => result);
}

function evaluateCall(expr: Call, scope: Scope): CelValue {
  const { name, args } = expr;
  const argument = (index: number): CelValue => evaluate(args[index] as Expr, scope);
  if (name === "&&" || name === "||")
    return decide(
      args.map((operand) => [operand, scope] as const),
      name === "||",
    );
  if (name === "?:") return argument(asBoolean(argument(0)) ? 1 : 2);
  if (name === "or" || name === "orValue") {
    const first = argument(0);
    return !isOptional(first)
      ? fail("no such overload")
      : first.content === undefined
        ? argument(1)
        : name === "or"
          ? first
          : first.content;
  }
  const values = args.map((_, index) => argument(index));
  for (const value of values) if (typeof value === "string" || Array.isArray(value)) spend(value.length / 16);
  if (Object.hasOwn(OPERATORS, name))
    return OPERATORS[name]?.(values[0] as CelValue, values[1] as CelValue) as CelValue;
  const signatures = signaturesOf(expr);
  const takes = (wanted: string, value: CelValue): boolean => /^[A-Z]$/.test(wanted) || wanted === typeNameOf(value);
  const chosen = signatures.find(
    ({ parameters }) =>
      parameters.length === values.length &&
      parameters.every((types, index) => types.some((type) => takes(type.name, values[index] as CelValue))),
  );
  if (signatures.length > 0 && !chosen) fail("no such overload");
  if (!chosen?.run) throw new Undecided(`upgate can't evaluate ${name}()`);
  return chosen.run(...values);
}

/** Throws `CelError` where CEL fails, and `Undecided` where upgate does. */
export function evaluate(expr: Expr, scope: Scope): CelValue {
  spend(1);
  switch (expr.op) {
    case "literal":
      return expr.value;
    case "id":
      if (scope.has(expr.name)) return readable(scope.get(expr.name) as CelValue);
      return TYPE_NAMES.has(expr.name)
        ? new Boxed("type", expr.name.replace("optional_type", "optional"))
        : fail(`undeclared ${expr.name}`);
    case "select":
      return access(evaluate(expr.args[0], scope), expr.field);
    case "has": {
      const target = evaluate(expr.args[0], scope);
      const container = isOptional(target) ? target.content : target;
      return container !== undefined && lookUp(container, expr.field) !== undefined;
    }
    case "list":
      return expr.args.map((item) => evaluate(item, scope));
    case "map": {
      const values = expr.args.map((item) => evaluate(item, scope));
      return new Map(
        values.flatMap((key, index): [CelValue, CelValue][] =>
          index % 2 === 0 ? [[key, values[index + 1] as CelValue]] : [],
        ),
      );
    }
    case "loop":
      return evaluateLoop(expr, scope);
    case "call":
      return evaluateCall(expr, scope);
  }
}
