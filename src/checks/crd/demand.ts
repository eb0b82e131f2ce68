import type { Demand } from "../../model/finding.ts";
import { kindsOf, schemaOf } from "../../schema/schema.ts";
import { and, type Formula, isKind } from "../../schema/witness/formula.ts";
import { constraintsOf } from "../../schema/witness/from-schema.ts";
import type { NodePair } from "./node-pair.ts";
import { prove, witnessOf } from "./proof.ts";

/** `refused` are the values at the node that the head's demand refuses. */
export function demandAt(node: NodePair, name: string, refused: () => Formula): Demand {
  return {
    name,
    formerSchema: node.base.raw,
    refusalUnder(raw) {
      const other = schemaOf(raw);
      const accepted = (): Formula =>
        and(
          isKind(...kindsOf(other), ...(other.nullable ? (["null"] as const) : [])),
          ...constraintsOf(other, { shape: node.base, schema: other }).map(({ formula }) => formula()),
        );
      const proof = prove(node, () => and(refused(), accepted()));
      return proof.result === "safe" ? undefined : { witness: witnessOf(proof) };
    },
  };
}
