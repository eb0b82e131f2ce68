import { compilePattern } from "../pattern/regex.ts";
import { attempt } from "./evaluate.ts";
import { signaturesOf, TYPE_NAMES } from "./functions.ts";
import { type Call, CompileError, type Expr, type Loop } from "./syntax.ts";
import { DYN, fits, instantiate, showType, type Type, typeNamed, typeOfField } from "./types.ts";
import { CelError, typeNameOf } from "./values.ts";

export type ExprTypes = Map<Expr, Type>;
type Variables = ReadonlyMap<string, Type>;

const BOOL = typeNamed("bool");

function refuse(reason: string): never {
  throw new CompileError(reason);
}

function fieldType(target: Type, field: string): Type {
  const [first = DYN, second = DYN] = target.parameters;
  if (target.name === "optional") return typeNamed("optional", fieldType(first, field));
  if (target.name === "map" || target.name === "dyn") return second;
  if (target.name !== "object") refuse(`a value of type ${showType(target)} has no field ${field}`);
  return typeOfField(target, field) ?? refuse(`undefined field ${field}`);
}

function commonType(types: readonly Type[], mayMix: boolean): Type {
  const [first = DYN] = types;
  const other = types.find((type) => !fits(first, type));
  if (other && !mayMix) refuse(`a literal mixes ${showType(first)} and ${showType(other)}`);
  return other || types.some(({ name }) => name === "dyn") ? DYN : first;
}

/** The API server tries these arguments while it compiles, when they are literals. */
function checkLiterals(expr: Call): void {
  const [first, second] = expr.args;
  if (
    ["matches", "find", "findAll"].includes(expr.name) &&
    second?.op === "literal" &&
    typeof second.value === "string"
  ) {
    const regex = compilePattern(second.value);
    if (regex instanceof Error) refuse(`invalid pattern: ${regex.message}`);
  }
  if (
    ["duration", "timestamp"].includes(expr.name) &&
    first?.op === "literal" &&
    attempt(expr, new Map()) instanceof CelError
  ) {
    refuse(`invalid ${expr.name} ${String(first.value)}`);
  }
}

function callType(expr: Call, args: readonly Type[]): Type {
  const signatures = signaturesOf(expr);
  if (signatures.length === 0) refuse(`undeclared function ${expr.name}`);
  const results = signatures.flatMap(({ parameters, result }) => {
    const bindings = new Map<string, Type>();
    const applies =
      parameters.length === args.length &&
      parameters.every((types, index) => types.some((type) => fits(type, args[index] as Type, bindings)));
    return applies ? [instantiate(result, bindings)] : [];
  });
  const [first = refuse(`${expr.name} can't be applied to (${args.map(showType).join(", ")})`)] = results;
  checkLiterals(expr);
  return results.every((result) => showType(result) === showType(first)) ? first : DYN;
}

function loopType({ name, variables, args }: Loop, scope: Variables, types: ExprTypes): Type {
  const range = checkTypes(args[0] as Expr, scope, types);
  if (!["dyn", ...(name.startsWith("opt") ? ["optional"] : ["list", "map"])].includes(range.name))
    refuse(`${name}() can't range over ${showType(range)}`);
  const [first = DYN, second = DYN] = range.parameters;
  const bound = variables.length === 1 ? [first] : range.name === "list" ? [typeNamed("int"), first] : [first, second];
  const inner = new Map([
    ...scope,
    ...variables.map((variable, index): [string, Type] => [variable, bound[index] as Type]),
  ]);
  const body = args.slice(1).map((child) => checkTypes(child, inner, types));
  const last = body.at(-1) as Type;
  const isTest = ["all", "exists", "exists_one", "filter"].includes(name);
  if ((isTest || body.length > 1) && !fits(BOOL, body[0] as Type))
    refuse(`${name}() needs a condition, not ${showType(body[0] as Type)}`);
  if (name === "filter" || name === "sortBy") return typeNamed("list", first);
  if (name === "map" || name === "transformList") return typeNamed("list", last);
  if (name === "transformMap") return typeNamed("map", bound[0] as Type, last);
  return isTest ? BOOL : name === "optMap" ? typeNamed("optional", last) : last;
}

function infer(expr: Expr, scope: Variables, types: ExprTypes, mayMix: boolean): Type {
  if (expr.op === "literal") return typeNamed(typeNameOf(expr.value));
  if (expr.op === "id")
    return (
      scope.get(expr.name) ?? (TYPE_NAMES.has(expr.name) ? typeNamed("type") : refuse(`undeclared name ${expr.name}`))
    );
  if (expr.op === "loop") return loopType(expr, scope, types);
  const args = expr.args.map((child) =>
    checkTypes(child, scope, types, mayMix || (expr.op === "call" && expr.name === "format")),
  );
  const [target = DYN] = args;
  switch (expr.op) {
    case "select":
      return fieldType(target, expr.field);
    case "has":
      fieldType(target, expr.field);
      return BOOL;
    case "list":
      return typeNamed("list", commonType(args, mayMix));
    case "map":
      return typeNamed(
        "map",
        ...[0, 1].map((side) =>
          commonType(
            args.filter((_, index) => index % 2 === side),
            mayMix,
          ),
        ),
      );
    case "call": {
      const field = expr.args[1];
      if (expr.name !== ".?" || field?.op !== "literal") return callType(expr, args);
      return fieldType(target.name === "optional" ? target : typeNamed("optional", target), String(field.value));
    }
  }
}

/** Records each subexpression's type. Throws `CompileError` only where the API server's checker certainly would. */
export function checkTypes(expr: Expr, scope: Variables, types: ExprTypes, mayMix = false): Type {
  const type = infer(expr, scope, types, mayMix);
  types.set(expr, type);
  return type;
}
