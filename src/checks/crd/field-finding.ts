import type { DataPath } from "../../data/json.ts";
import { dotted } from "../../data/path.ts";
import { isKubernetesType } from "../../kubernetes/type-changes.ts";
import type { Cause } from "../../model/cause.ts";
import { despiteEvidence } from "../../model/cause.ts";
import type { Witness } from "../../model/evidence.ts";
import type { Demand, Finding, Rule } from "../../model/finding.ts";
import { RULES } from "../../schema/schema.ts";
import type { Place } from "../../yaml/document.ts";
import { causesOfPlace, isNewlyRefused, refusesOwnDefault } from "./causes.ts";
import type { NodePair } from "./node-pair.ts";
import { pairsAbove } from "./node-pair.ts";

export interface FieldDetails {
  /** The keyword whose line the finding is on. */
  readonly keyword?: DataPath;
  /** The finding is about this field of the node. */
  readonly field?: string | undefined;
  /** Where the cause is written, if that isn't in the schema. */
  readonly place?: Place;
  readonly demand?: Demand;
  readonly witness?: Witness | undefined;
  readonly causes?: readonly Cause[];
}

/** A finding on a node of a schema. */
export function findingAt<Facts extends object>(
  rule: Rule<Facts>,
  node: NodePair,
  facts: NoInfer<Facts>,
  { keyword = [], field, place, demand, witness, causes = [] }: FieldDetails = {},
): Finding {
  const { from, to, head } = node;
  const steps = field === undefined ? node.steps : [...node.steps, field];
  const schema = field === undefined ? head : head.properties.get(field);
  const [name, index] = keyword;
  const inSchema = {
    steps,
    keyword: name?.toString(),
    celRule: name === RULES && typeof index === "number" ? head.rules[index]?.source : undefined,
    hasFieldsBelow: ["properties", "items", "additionalProperties"].some((child) => schema?.raw[child] !== undefined),
    demand,
    schema: (schema ?? head).raw,
    isEmbedded: () => pairsAbove(node).some((holder) => isKubernetesType([...holder.head.properties.keys()])),
    refusesEmptyString: () => field === undefined && isNewlyRefused(node, ""),
  };
  const site = {
    subject: { name: to.crd.name, version: to.version.name },
    kind: to.crd.kind,
    path: dotted(steps) || undefined,
    place: place ?? to.crd.document.place(...node.headAt, ...keyword),
    was: place ? undefined : from.crd.document.place(...node.baseAt, ...keyword),
    inSchema,
  };
  const all = [...causesOfPlace(rule, node, steps), ...causes];
  return rule.at(site, facts, witness, all.length > 0 && refusesOwnDefault(node) ? despiteEvidence(all) : all);
}
