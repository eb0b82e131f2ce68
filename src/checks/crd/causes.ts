// Breaks that are true, and may still not be worth a stop.

import { dotted, type Step } from "../../data/path.ts";
import { kubernetesMade, type TypeChange } from "../../kubernetes/type-changes.ts";
import type { Cause } from "../../model/cause.ts";
import type { Rule } from "../../model/finding.ts";
import { ANYTHING } from "../../schema/schema.ts";
import {
  above,
  and,
  type Formula,
  field,
  isKind,
  isNumber,
  larger,
  not,
  or,
  some,
} from "../../schema/witness/formula.ts";
import { type NodePair, pairsAbove } from "./node-pair.ts";
import * as rules from "./schema-rules.ts";

const UPSTREAM_CHANGES = new Map<Rule, TypeChange>([
  [rules.fieldRemoved, "removed"],
  [rules.requiredAdded, "required"],
  [rules.duplicatesRefused, "keyed"],
]);

/** `steps` lead to the field that changed. */
function followsKubernetes(rule: Rule, node: NodePair, steps: readonly Step[]): boolean {
  const change = UPSTREAM_CHANGES.get(rule);
  return (
    change !== undefined &&
    [node, ...pairsAbove(node)].some((holder) =>
      kubernetesMade(change, [...holder.head.properties.keys()], dotted(steps.slice(holder.steps.length))),
    )
  );
}

/** A schema for `spec` or `status` as a whole describes values that meant something before. */
function isNewlyDeclared(node: NodePair): boolean {
  const { base, parent, steps } = node;
  const name = steps.at(-1);
  if (base !== ANYTHING || !parent) return false;
  if (parent.base === ANYTHING) return isNewlyDeclared(parent);
  return typeof name === "string" && steps.length > 1 && !parent.head.required.includes(name);
}

/** The causes that a break has by where it lies. */
export function causeOfPlace(rule: Rule, node: NodePair, steps: readonly Step[]): Cause | undefined {
  if (rule.level !== "breaking") return undefined;
  if (isNewlyDeclared(node)) return "newly-declared";
  return followsKubernetes(rule, node, steps) ? "upstream-type" : undefined;
}

const edgeValue = (): Formula =>
  or(and(isKind("string", "array", "object"), not(larger(0))), and(isNumber(), not(above(0, true))));

/** A value that is no negative number and isn't empty, and has no such item or named field. */
export function ordinaryValue(fields: readonly string[]): Formula {
  const inFields = fields.map((name) => not(field(name, edgeValue())));
  return and(not(edgeValue()), or(not(isKind("array")), not(some(edgeValue()))), ...inFields);
}
