import type { DataPath } from "../../data/json.ts";
import { keywordsOf, type Step } from "../../data/path.ts";
import type { Crd, CrdVersion } from "../../kubernetes/crd.ts";
import type { ClusterRange } from "../../model/change.ts";
import type { Schema } from "../../schema/schema.ts";

export interface Versioned {
  readonly crd: Crd;
  readonly version: CrdVersion;
  /** The clusters that the project claims to run on. */
  readonly clusters?: ClusterRange | undefined;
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
