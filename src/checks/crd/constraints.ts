import type { Finding } from "../../model/finding.ts";
import { expressionAt, isTransition } from "../../schema/cel/rule.ts";
import { id, parseCel } from "../../schema/cel/syntax.ts";
import { seenAlike, storedAlike } from "../../schema/likeness.ts";
import { sameKeyword } from "../../schema/meaning.ts";
import { type CelRule, LIST_TYPE, RULES, type Schema } from "../../schema/schema.ts";
import { and, type Formula, not, TRUE } from "../../schema/witness/formula.ts";
import { type Constraint, constraintsOf, creationFormula } from "../../schema/witness/from-schema.ts";
import { causesOfDemand } from "./causes.ts";
import { demandAt } from "./demand.ts";
import { findingAt } from "./field-finding.ts";
import { withinFormat } from "./later-formats.ts";
import { COMPANIONS, celFactsOf, lostToDemand } from "./lost-demand.ts";
import type { NodePair } from "./node-pair.ts";
import { prove } from "./proof.ts";
import * as rules from "./schema-rules.ts";
import { proveUpdate } from "./updates.ts";

/** Keywords whose demand also depends on which fields there are, and on their defaults. */
const SEES_CHILDREN = new Set(["enum", LIST_TYPE, "minProperties", "maxProperties", "allOf", "anyOf", "oneOf", "not"]);

const hasRule = (schema: Schema, rule: CelRule | undefined): boolean =>
  schema.rules.some(
    ({ source, optionalOldSelf }) => source === rule?.source && optionalOldSelf === rule.optionalOldSelf,
  );

function hasSameText({ base, head }: NodePair, [keyword, index]: Constraint["at"]): boolean {
  if (keyword === "required") return base.required.includes(head.required[index as number] as string);
  if (keyword === RULES) return hasRule(base, head.rules[index as number]);
  return [keyword, COMPANIONS[keyword] ?? keyword].every((name) => sameKeyword(base.raw, head.raw, name));
}

/** The argument that lets a demand go unproved: the same text, applied to values that look the same to it. */
function hasSameMeaning(node: NodePair, at: Constraint["at"]): boolean {
  const { base, head } = node;
  const [keyword, index] = at;
  if (!hasSameText(node, at)) return false;
  // A required field that loses its default or its null is judged at the field.
  if (keyword !== RULES) return !SEES_CHILDREN.has(keyword) || storedAlike(base, head);
  const rule = head.rules[index as number] as CelRule;
  // Of a rule that can't be read, it has to be assumed that it looks at everything.
  return seenAlike(parseCel(rule.source) instanceof Error ? id("self") : expressionAt(rule, head), base, head);
}

/** The head's demands at a node that refuse something the base took. `isExplained`: a finding below says what changed. */
export function* lostToConstraints(node: NodePair, isExplained: boolean): Iterable<Finding> {
  const { base, head } = node;
  const refusing = new Set<number>();
  for (const { at, formula } of constraintsOf(head, { shape: base, schema: head })) {
    if (hasSameMeaning(node, at)) continue;
    const [keyword, index] = at;
    const rule = keyword === RULES ? head.rules[index as number] : undefined;
    const refused = (): Formula =>
      and(not(formula()), rule?.optionalOldSelf ? creationFormula(base) : TRUE, withinFormat(node));
    const proof = prove(node, refused);
    const isOld = hasSameText(node, at);
    if (proof.result === "safe" || (proof.result === "undecided" && isOld && isExplained)) continue;
    const companion = COMPANIONS[keyword];
    const where = {
      keyword: companion && sameKeyword(base.raw, head.raw, keyword) ? [companion] : at,

      demand: demandAt(node, at.join(), refused),
      ...(keyword === "required" && { field: head.required[index as number] }),
    };
    if (proof.result === "undecided") {
      const demand = rule ? celFactsOf(node, rule) : { value: keyword === "required" ? undefined : head.raw[keyword] };
      yield findingAt(
        rules.undecided,
        node,
        { about: "demand", keyword, isOld, isOnUpdates: false, ...demand, reason: proof.reason },
        where,
      );
      continue;
    }
    if (rule) refusing.add(index as number);
    const causes = causesOfDemand(node, at, refused);
    yield lostToDemand(node, at, proof.value, { ...where, causes, witness: proof.witness });
  }
  for (const [index, rule] of head.rules.entries()) {
    const isSettled =
      refusing.has(index) || hasSameMeaning(node, [RULES, index]) || (isExplained && hasRule(base, rule));
    if (isTransition(rule) && !isSettled) yield* lostUpdates(node, rule, index);
  }
}

function* lostUpdates(node: NodePair, rule: CelRule, index: number): Iterable<Finding> {
  const proof = proveUpdate(node, rule);
  if (proof.result === "safe") return;
  const [keyword, facts] = [[RULES, index, "rule"], celFactsOf(node, rule)];
  if (proof.result === "lost")
    return yield findingAt(
      rules.updateRefused,
      node,
      { ...facts, example: proof.value },
      { keyword, witness: proof.witness },
    );
  const doubt = {
    about: "demand",
    keyword: RULES,
    isOld: hasRule(node.base, rule),
    isOnUpdates: true,
    reason: proof.reason,
  } as const;
  yield findingAt(rules.undecided, node, { ...doubt, ...facts }, { keyword });
}
