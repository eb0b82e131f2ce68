import type { DataPath } from "../../data/json.ts";
import type { Crd, CrdVersion } from "../../kubernetes/crd.ts";
import type { Details, Finding } from "../../model/finding.ts";
import type { Rule } from "../../model/rule.ts";
import { dotted, keywordsOf, type Step } from "../../schema/path.ts";
import type { Schema } from "../../schema/schema.ts";

export interface Versioned {
  readonly crd: Crd;
  readonly version: CrdVersion;
}

/** The same place in two schemas. */
export interface NodePair {
  readonly from: Versioned;
  readonly to: Versioned;
  readonly base: Schema;
  readonly head: Schema;
  readonly steps: readonly Step[];
  readonly parent?: NodePair;
  readonly baseAt: DataPath;
  readonly headAt: DataPath;
}

export function topPair(from: Versioned, to: Versioned): NodePair {
  return {
    from,
    to,
    base: from.version.schema(),
    head: to.version.schema(),
    steps: [],
    baseAt: from.version.schemaAt,
    headAt: to.version.schemaAt,
  };
}

export function pairBelow(parent: NodePair, step: Step, base: Schema, head: Schema): NodePair {
  const written = (schema: Schema): DataPath =>
    typeof step === "string" && schema.additional ? ["additionalProperties"] : keywordsOf(step);
  return {
    ...parent,
    base,
    head,
    steps: [...parent.steps, step],
    parent,
    baseAt: [...parent.baseAt, ...written(parent.base)],
    headAt: [...parent.headAt, ...written(parent.head)],
  };
}

export function pairsAbove(node: NodePair): NodePair[] {
  return node.parent ? [node.parent, ...pairsAbove(node.parent)] : [];
}

export interface FieldDetails extends Details {
  /** The keyword whose line the finding is on. */
  readonly keyword?: DataPath;
  /** The finding is about this field of the node. */
  readonly field?: string;
}

/** A finding whose message is the node's path followed by `change`. */
export function findingAt(
  rule: Rule,
  node: NodePair,
  change: string,
  { keyword = [], field, ...details }: FieldDetails = {},
): Finding {
  const path = dotted(field === undefined ? node.steps : [...node.steps, field]);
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
  return rule.at(site, `${path || node.to.crd.kind} ${change}`, { change, hasFieldsBelow, ...details });
}
