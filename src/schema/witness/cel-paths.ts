import { isCall } from "../cel/normalise.ts";
import { childrenOf, type Expr, fingerprint, has, literal, mapChildren, unescapeField } from "../cel/syntax.ts";
import { isFormatted } from "../cel/values.ts";
import { defaultOfField, fieldOf } from "../schema.ts";
import { and, type Formula, isKind, not, TRUE } from "./formula.ts";
import { itemView, type View, withField } from "./view.ts";

/** The fields that lead from a variable to the value of `self.a['b']`; undefined for any other expression. */
export function pathOf(expr: Expr, variable = "self"): string[] | undefined {
  if (expr.op === "id") return expr.name === variable ? [] : undefined;
  const [target, key] = childrenOf(expr);
  const index = isCall(expr, "[]") && key?.op === "literal" && typeof key.value === "string" ? key.value : undefined;
  const name = expr.op === "select" ? unescapeField(expr.field) : index;
  const prefix = name !== undefined && target ? pathOf(target, variable) : undefined;
  return prefix && [...prefix, name as string];
}

/** CEL can read the path, and finds a value that satisfies `inner`. To CEL a null field is absent. */
export function along(view: View, path: readonly string[], inner: (view: View) => Formula = () => TRUE): Formula {
  const [name, ...rest] = path;
  if (name === undefined) return inner(view);
  return withField(view, name, (child) =>
    and(child.shape.nullable && !view.schema.additional ? not(isKind("null")) : TRUE, along(child, rest, inner)),
  );
}

/** The view at a path; its shape is the head's own where the base has no such field. */
export function viewAt(view: View, path: readonly string[]): View | undefined {
  const [name, ...rest] = path;
  if (name === undefined) return view;
  const schema = fieldOf(view.schema, name);
  return schema && viewAt({ shape: fieldOf(view.shape, name) ?? schema, schema }, rest);
}

const LAZY = new Set(["&&", "||", "?:", "or", "orValue", ".?", "[?]"]);

/** Paths whose absence is certain to make the expression fail. */
export function neededPaths(expr: Expr): string[][] {
  const path = pathOf(expr);
  if (path) return [path];
  const isLazy = expr.op === "loop" || (expr.op === "call" && LAZY.has(expr.name));
  const operands = isCall(expr, "&&") || isCall(expr, "||") ? [] : childrenOf(expr).slice(0, isLazy ? 1 : undefined);
  return operands.flatMap(neededPaths);
}

interface Known {
  readonly views: ReadonlyMap<string, View>;
  /** Fingerprints of the `has()` tests that are true here. */
  readonly present: ReadonlySet<string>;
}

/** The view of a path that can't fail to be there. */
function certainView(expr: Expr, known: Known): View | undefined {
  if (expr.op === "id") return known.views.get(expr.name);
  const parent = expr.op === "select" ? certainView(expr.args[0], known) : undefined;
  if (expr.op !== "select" || !parent) return undefined;
  const name = unescapeField(expr.field);
  const child = fieldOf(parent.shape, name) && viewAt(parent, [name]);
  const isAlways =
    !child?.shape.nullable &&
    (parent.shape.required.includes(name) || defaultOfField(parent.schema, name) !== undefined);
  return isAlways || known.present.has(fingerprint(has(expr.args[0], expr.field))) ? child : undefined;
}

function decided(expr: Expr, known: Known): boolean | undefined {
  if (expr.op === "has") {
    const parent = certainView(expr.args[0], known);
    const name = unescapeField(expr.field);
    return parent && !fieldOf(parent.shape, name) ? defaultOfField(parent.schema, name) !== undefined : undefined;
  }
  const value = isCall(expr, "==") ? expr.args.find((side) => side.op === "literal") : undefined;
  const other = childrenOf(expr).find((side) => side !== value);
  const view = value && other && certainView(other, known);
  if (value?.op !== "literal" || typeof value.value !== "string" || !view?.shape.enum || isFormatted(view.schema))
    return undefined;
  return view.shape.enum.includes(value.value) || view.schema.default === value.value ? undefined : false;
}

/** The `has()` tests that must be true for an operand's value to matter. */
function guardsOf(expr: Expr, index: number): Expr[] {
  const others = childrenOf(expr).filter((_, other) => other !== index);
  if (isCall(expr, "&&")) return others;
  if (isCall(expr, "||")) return others.flatMap((other) => (isCall(other, "!") ? other.args : []));
  const test = isCall(expr, "?:") && index === 1 ? expr.args[0] : undefined;
  return test ? (isCall(test, "&&") ? [...test.args] : [test]) : [];
}

/** Settles, even inside loops, the tests for fields and enum values that no object of the base can have. */
export function specialise(expr: Expr, view: View): Expr {
  const visit = (part: Expr, known: Known): Expr => {
    const answer = decided(part, known);
    if (answer !== undefined) return literal(answer);
    const rangePath = part.op === "loop" && known.views.get("self") === view ? pathOf(part.args[0] as Expr) : undefined;
    const range =
      part.op === "loop"
        ? (certainView(part.args[0] as Expr, known) ?? (rangePath && viewAt(view, rangePath)))
        : undefined;
    return mapChildren(part, (child, index) => {
      if (part.op !== "loop") {
        const guards = guardsOf(part, index).filter(({ op }) => op === "has");
        return visit(
          child,
          guards.length > 0
            ? { ...known, present: new Set([...known.present, ...guards.map((guard) => fingerprint(guard))]) }
            : known,
        );
      }
      if (index === 0) return visit(child, known);
      const views = new Map([...known.views].filter(([name]) => !part.variables.includes(name)));
      if (range?.schema.type === "array") views.set(part.variables.at(-1) as string, itemView(range));
      return visit(child, {
        views,
        present: part.variables.some((name) => known.views.has(name)) ? new Set() : known.present,
      });
    });
  };
  return visit(expr, { views: new Map([["self", view]]), present: new Set() });
}
