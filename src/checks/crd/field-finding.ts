import type { DataPath } from "../../data/json.ts";
import type { Details, Finding } from "../../model/finding.ts";
import type { Rule } from "../../model/rule.ts";
import { dotted } from "../../schema/path.ts";
import { causeOfPlace } from "./causes.ts";
import type { NodePair } from "./node-pair.ts";

export interface FieldDetails extends Details {
  /** The keyword whose line the finding is on. */
  readonly keyword?: DataPath;
  /** The finding is about this field of the node. */
  readonly field?: string;
}

/** A finding whose message is the node's path followed by `change`. `knownAs` is put after the path likewise. */
export function findingAt(
  rule: Rule,
  node: NodePair,
  change: string,
  { keyword = [], field, knownAs, cause, ...details }: FieldDetails = {},
): Finding {
  const steps = field === undefined ? node.steps : [...node.steps, field];
  const path = dotted(steps);
  const site = {
    subject: { name: node.to.crd.name, version: node.to.version.name },
    path: path || undefined,
    place: node.to.crd.document.place(...node.headAt, ...keyword),
    was: node.from.crd.document.place(...node.baseAt, ...keyword),
  };
  const schema = field === undefined ? node.head : node.head.properties.get(field);
  const hasFieldsBelow = ["properties", "items", "additionalProperties"].some(
    (child) => schema?.raw[child] !== undefined,
  );
  const name = path || node.to.crd.kind;
  return rule.at(site, `${name} ${change}`, {
    change,
    hasFieldsBelow,
    inSchema: { steps, keyword: keyword[0]?.toString() },
    knownAs: knownAs && `${name} ${knownAs}`,
    cause: causeOfPlace(rule, node, steps) ?? cause,
    ...details,
  });
}
