// Names what a rule uses, so that it can be looked up in the table of Kubernetes versions.

import { unique } from "../../data/collections.ts";
import type { CelRule, Schema } from "../schema.ts";
import type { ExprTypes } from "./check.ts";
import { typesIn } from "./rule.ts";
import { childrenOf, type Expr, isReservedWord, parseCel } from "./syntax.ts";

const NUMBERS = ["int", "uint", "double"];

function featureOf(expr: Expr, types: ExprTypes): string | undefined {
  const [left = "", right = ""] = childrenOf(expr).map((child) => types.get(child)?.name);
  if (expr.op === "loop") return expr.variables.length === 2 ? "two-variables" : `.${expr.name}`;
  if (expr.op === "select" || expr.op === "has")
    return left === "object" && isReservedWord(expr.field) ? "reserved-word" : undefined;
  if (expr.op !== "call") return undefined;
  if (/^[<>]/.test(expr.name))
    return left !== right && [left, right].every((type) => NUMBERS.includes(type)) ? "int<double" : undefined;
  return expr.isMethod ? `.${expr.name}` : expr.name.replace(/^format\..*/, "format.*");
}

export function featuresOf(rule: CelRule, schema: Schema): string[] {
  const expr = parseCel(rule.source);
  if (expr instanceof Error) return [];
  const types = typesIn(expr, rule, schema);
  const within = (part: Expr): string[] => [featureOf(part, types) ?? [], ...childrenOf(part).map(within)].flat();
  return unique([...within(expr), ...(rule.optionalOldSelf ? ["optionalOldSelf"] : [])]);
}
