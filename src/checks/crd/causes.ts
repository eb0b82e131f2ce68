// Breaks that are true, and may still not be worth a stop.

import { missingFrom } from "../../data/collections.ts";
import type { Json } from "../../data/json.ts";
import { dotted, type Step } from "../../data/path.ts";
import { isKubernetesType, kubernetesMade, type TypeChange } from "../../kubernetes/type-changes.ts";
import type { Cause } from "../../model/cause.ts";
import type { Rule } from "../../model/finding.ts";
import { withinBudget } from "../../schema/budget.ts";
import { isTransition } from "../../schema/cel/rule.ts";
import type { CelRule } from "../../schema/schema.ts";
import { ANYTHING, LIST_TYPE, RULES, type Schema } from "../../schema/schema.ts";
import { store } from "../../schema/store.ts";
import { validate } from "../../schema/validate.ts";
import {
  above,
  among,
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
import type { Constraint } from "../../schema/witness/from-schema.ts";
import { LIMIT_RULES } from "./limit-rules.ts";
import { type NodePair, pairsAbove } from "./node-pair.ts";
import { isRuledOut } from "./proof.ts";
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

/** The causes that a finding has by where it lies. */
export function causesOfPlace(rule: Rule, node: NodePair, steps: readonly Step[]): Cause[] {
  if (rule.level === "warning") {
    const holders = [node, ...pairsAbove(node)];
    return rule !== rules.fieldUndeclared && holders.some(({ head }) => isKubernetesType([...head.properties.keys()]))
      ? ["upstream-type"]
      : [];
  }
  if (rule.level !== "breaking") return [];
  if (isNewlyDeclared(node)) return ["newly-declared"];
  return followsKubernetes(rule, node, steps) ? ["upstream-type"] : [];
}

/** Whether the base took a value at the node, and the head doesn't. */
export function isNewlyRefused({ base, head }: NodePair, value: Json): boolean {
  const isTakenBy = (schema: Schema): boolean => validate(schema, store(schema, value)).length === 0;
  return withinBudget(() => isTakenBy(base) && !isTakenBy(head)) === true;
}

/** Stored objects hold the base's defaults. */
export function refusesOwnDefault(node: NodePair): boolean {
  return [node, ...pairsAbove(node)].some(
    (holder) => holder.base.default !== undefined && isNewlyRefused(holder, holder.base.default),
  );
}

const edgeValue = (): Formula =>
  or(and(isKind("string", "array", "object"), not(larger(0))), and(isNumber(), not(above(0, true))));

/** A value that is no negative number and isn't empty, and has no such item or named field. */
function ordinaryValue(fields: readonly string[]): Formula {
  const inFields = fields.map((name) => not(field(name, edgeValue())));
  return and(not(edgeValue()), or(not(isKind("array")), not(some(edgeValue()))), ...inFields);
}

/** Whether all that a demand newly refuses is a negative number, or empty. */
function refusesOnlyEdges(node: NodePair, rule: CelRule | undefined, refused: () => Formula): boolean {
  const fields = [...node.base.properties.keys()].filter((name) => rule?.source.includes(name));
  // An object with no field is no edge: it is how the fields that are now demanded are left out.
  const couldBe = node.base.properties.size === 0 || isRuledOut(node, () => and(refused(), among({})));
  return couldBe && isRuledOut(node, () => and(refused(), ordinaryValue(fields)));
}

/** The usual ways to say in CEL that a list's items, or one field of them, are all different. */
const SAYS_UNIQUE =
  /^self\.all\((\w+),self\.exists_one\((\w+),(\1([\w.]*)==\2\4|\2([\w.]*)==\1\5)\)\)$|^self\.size\(\)==self\.distinct\(\)\.size\(\)$/;

function isEdge(node: NodePair, [keyword, index]: Constraint["at"], refused: () => Formula): boolean {
  const { base, head, steps } = node;
  // A list that loses one of its keys refuses items that were meant to differ.
  if (keyword === LIST_TYPE) return !base.uniqueBy?.length;
  const spec = steps.length === 0 ? base.properties.get("spec") : undefined;
  const isSpecNeeded = spec?.required.some((name) => spec.properties.get(name)?.default === undefined) === true;
  if (keyword === "required") return isSpecNeeded && head.required[index as number] === "spec";
  // A rule at the top that reads `self.spec` ends in an error where there is none.
  if (isSpecNeeded && isRuledOut(node, () => and(refused(), field("spec")))) return true;
  const rule = keyword === RULES ? head.rules[index as number] : undefined;
  return SAYS_UNIQUE.test(rule?.source.replace(/\s+/g, "") ?? "") || refusesOnlyEdges(node, rule, refused);
}

function isNewValidation({ base, head }: NodePair, [keyword, index]: Constraint["at"]): boolean {
  if (keyword !== RULES)
    return [...Object.keys(LIMIT_RULES), "pattern", "format"].includes(keyword) && base.raw[keyword] === undefined;
  // Where one of the base's rules is gone, this one takes its place.
  const [before, after] = [base, head].map((schema) => schema.rules.map(({ source }) => source)) as [
    string[],
    string[],
  ];
  const rule = head.rules[index as number] as CelRule;
  return !isTransition(rule) && !before.includes(rule.source) && missingFrom(after, before).length === 0;
}

/** The causes that a demand has by what it refuses. */
export function causesOfDemand(node: NodePair, at: Constraint["at"], refused: () => Formula): Cause[] {
  return [
    ...(isEdge(node, at, refused) ? (["edge-value"] as const) : []),
    ...(isNewValidation(node, at) ? (["new-validation"] as const) : []),
  ];
}
