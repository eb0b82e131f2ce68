import { get } from "../../data/json.ts";
import { oneLine, shown } from "../../data/words.ts";
import type { Finding } from "../../model/finding.ts";
import { isTransition } from "../../schema/cel/rule.ts";
import { sameKeyword } from "../../schema/meaning.ts";
import { type CelRule, LIST_TYPE, RULES, type Schema } from "../../schema/schema.ts";
import { among, and, type Formula, not } from "../../schema/witness/formula.ts";
import { type Constraint, constraintsOf } from "../../schema/witness/from-schema.ts";
import { ordinaryValue } from "./causes.ts";
import { COMPANIONS, type Description, describe, describeRule, ruleWords } from "./constraint-words.ts";
import { demandAt } from "./demand.ts";
import { type FieldDetails, findingAt } from "./field-finding.ts";
import type { NodePair } from "./node-pair.ts";
import { prove } from "./proof.ts";
import * as rules from "./schema-rules.ts";
import { proveUpdate } from "./updates.ts";

/** Keywords whose demand also depends on which fields there are, and on their defaults. */
const SEES_CHILDREN = new Set([RULES, LIST_TYPE, "minProperties", "maxProperties", "allOf", "anyOf", "oneOf", "not"]);

function undecidedAbout(
  node: NodePair,
  reason: string,
  what: string,
  rule: CelRule | undefined,
  where: FieldDetails,
): Finding {
  const words = (shownRule: string): string =>
    `has ${what}${rule ? `, ${shownRule}` : ""}; upgate can't tell if that is safe: ${reason}.`;
  return findingAt(rules.undecided, node, words(rule ? ruleWords(node, rule) : ""), {
    ...where,
    knownAs: words(oneLine(rule?.source ?? "")),
  });
}

function breakOf(node: NodePair, [rule, change, extent, knownAs]: Description, details: FieldDetails): Finding {
  return findingAt(rule, node, change, { ...details, extent, knownAs });
}

/** Whether all that a demand newly refuses is a negative number, or empty. */
function refusesOnlyEdges(node: NodePair, keyword: string, rule: CelRule | undefined, refused: () => Formula): boolean {
  const fields = [...node.base.properties.keys()].filter((name) => rule?.source.includes(name));
  // An object with no field is no edge: it is how the fields that are now demanded are left out.
  const couldBe =
    keyword !== "required" &&
    !(node.base.properties.size > 0 && prove(node, () => and(refused(), among({}))).result !== "safe");
  return couldBe && prove(node, () => and(refused(), ordinaryValue(fields))).result === "safe";
}

const hasRule = (schema: Schema, rule: CelRule | undefined): boolean =>
  schema.rules.some(
    ({ source, optionalOldSelf }) => source === rule?.source && optionalOldSelf === rule.optionalOldSelf,
  );

function isUnchanged({ base, head }: NodePair, [keyword, index]: Constraint["at"], isReshaped: boolean): boolean {
  // A required field that loses its default or its null is judged at the field.
  if (keyword === "required") return base.required.includes(head.required[index as number] as string);
  if (isReshaped && SEES_CHILDREN.has(keyword)) return false;
  if (keyword === RULES) return hasRule(base, head.rules[index as number]);
  return [keyword, COMPANIONS[keyword] ?? keyword].every((name) => sameKeyword(base.raw, head.raw, name));
}

/** The head's demands at a node that refuse something the base took. `isReshaped`: fields or defaults below it changed. */
export function* lostToConstraints(node: NodePair, isReshaped: boolean): Iterable<Finding> {
  const { base, head } = node;
  const refusing = new Set<number>();
  for (const { at, formula } of constraintsOf(head, { shape: base, schema: head })) {
    if (isUnchanged(node, at, isReshaped)) continue;
    const [keyword, index] = at;
    const refused = (): Formula => not(formula());
    const proof = prove(node, refused);
    const rule = keyword === RULES ? head.rules[index as number] : undefined;
    // An old rule is only looked at again because its neighbours changed; they have findings of their own.
    if (proof.result === "safe" || (proof.result === "undecided" && isUnchanged(node, at, false))) continue;
    const companion = COMPANIONS[keyword];
    const where = {
      keyword: companion && sameKeyword(base.raw, head.raw, keyword) ? [companion] : at,
      extent: rule?.source ?? head.raw[keyword],
      demand: demandAt(node, at.join(), refused),
      ...(keyword === "required" && { field: head.required[index as number] }),
    };
    if (proof.result === "undecided") {
      yield undecidedAbout(node, proof.reason, rule ? "a new rule" : `another ${keyword}`, rule, where);
      continue;
    }
    if (rule) refusing.add(index as number);
    const cause = refusesOnlyEdges(node, keyword, rule, refused) ? "edge-value" : undefined;
    yield breakOf(node, describe(node, at, proof.value), { ...where, cause, witness: proof.witness });
  }
  for (const [index, rule] of head.rules.entries())
    if (isTransition(rule) && !hasRule(base, rule) && !refusing.has(index)) yield* lostUpdates(node, rule, index);
}

function* lostUpdates(node: NodePair, rule: CelRule, index: number): Iterable<Finding> {
  const proof = proveUpdate(node, rule);
  const where = { keyword: [RULES, index, "rule"], extent: rule.source };
  if (proof.result === "undecided") yield undecidedAbout(node, proof.reason, "a new rule on updates", rule, where);
  if (proof.result !== "lost") return;
  const [old, now] = [get(proof.value, "oldSelf"), get(proof.value, "self")];
  const edit = typeof old === "object" ? "an update that was allowed" : `an update from ${shown(old)} to ${shown(now)}`;
  yield breakOf(node, describeRule(rules.updateRefused, node, rule, edit), { ...where, witness: proof.witness });
}
