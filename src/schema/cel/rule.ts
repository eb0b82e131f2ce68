import type { Json } from "../../data/json.ts";
import { Undecided } from "../budget.ts";
import type { CelRule, Schema } from "../schema.ts";
import { checkTypes, type ExprTypes } from "./check.ts";
import { attempt } from "./evaluate.ts";
import { CompileError, call, childrenOf, type Expr, freeVariables, literal, mapChildren, parseCel } from "./syntax.ts";
import { DYN, showType, typeNamed, typeOfSchema } from "./types.ts";
import { type CelValue, fromJson, optional, untyped } from "./values.ts";

/** Throws `Undecided` for a rule that can't be read. */
export function expressionOf({ source }: CelRule): Expr {
  const expr = parseCel(source);
  if (expr instanceof Error) throw new Undecided(expr.message);
  return expr;
}

/** The types of a rule's parts, as far as it compiles. */
export function typesIn(expr: Expr, { optionalOldSelf }: CelRule, schema: Schema): ExprTypes {
  const self = typeOfSchema(schema) ?? DYN;
  const types: ExprTypes = new Map();
  try {
    checkTypes(
      expr,
      new Map(Object.entries({ self, oldSelf: optionalOldSelf ? typeNamed("optional", self) : self })),
      types,
    );
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
  }
  return types;
}

/** Only an object's fields are escaped, so `a__dash__b` on a map is that very key. It is spelt as one here. */
export function expressionAt(rule: CelRule, schema: Schema): Expr {
  const expr = expressionOf(rule);
  if (!rule.source.includes("__")) return expr;
  const types = typesIn(expr, rule, schema);
  const isMap = (target: Expr | undefined): boolean =>
    /^(optional\()?map/.test(showType((target && types.get(target)) ?? DYN));
  const spelt = (part: Expr): Expr => {
    const inner = mapChildren(part, spelt);
    if (!isMap(childrenOf(part)[0])) return inner;
    if (inner.op === "select") return call("[]", inner.args[0], literal(inner.field));
    if (inner.op === "has") return call("in", literal(inner.field), inner.args[0]);
    return inner.op === "call" && inner.name === ".?" ? { ...inner, name: "[?]" } : inner;
  };
  return spelt(expr);
}

/** Whether the rule compares an update with what it replaces. */
export function isTransition({ source }: CelRule): boolean {
  if (!source.includes("oldSelf")) return false;
  const expr = parseCel(source);
  return expr instanceof Error || freeVariables(expr).includes("oldSelf");
}

/** A rule that ends in an error, as one that reads an absent field does, refuses the object. */
export function passesRule(rule: CelRule, schema: Schema, value: Json, previous: Json | undefined): boolean {
  const usesOld = isTransition(rule);
  if (usesOld && previous === undefined && !rule.optionalOldSelf) return true;
  const scope = new Map<string, CelValue>([["self", fromJson(schema, value)]]);
  if (usesOld) {
    const losesTypes = rule.optionalOldSelf && typeof previous === "object";
    const old = previous === undefined ? undefined : losesTypes ? untyped(previous) : fromJson(schema, previous);
    scope.set("oldSelf", rule.optionalOldSelf ? optional(old) : (old as CelValue));
  }
  return attempt(expressionOf(rule), scope) === true;
}
