import type { Json } from "../../data/json.ts";
import { Undecided } from "../budget.ts";
import type { CelRule, Schema } from "../schema.ts";
import { attempt } from "./evaluate.ts";
import { type Expr, freeVariables, parseCel } from "./syntax.ts";
import { fromJson, optional, type Value } from "./values.ts";

/** Throws `Undecided` for a rule that can't be read. */
export function expressionOf({ source }: CelRule): Expr {
  const expr = parseCel(source);
  if (expr instanceof Error) throw new Undecided(expr.message);
  return expr;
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
  const scope = new Map<string, Value>([["self", fromJson(schema, value)]]);
  if (usesOld) {
    const old = previous === undefined ? undefined : fromJson(schema, previous);
    scope.set("oldSelf", rule.optionalOldSelf ? optional(old) : (old as Value));
  }
  return attempt(expressionOf(rule), scope) === true;
}
