// With a scale subresource, the server validates the fields that it names on every write, whatever their schema allows.

import { textAt } from "../../data/json.ts";
import type { Finding } from "../../model/finding.ts";
import { ANYTHING, fieldOf } from "../../schema/schema.ts";
import { above, and, type Formula, isKind, not } from "../../schema/witness/formula.ts";
import * as rules from "./crd-rules.ts";
import { findingAt } from "./field-finding.ts";
import { type NodePair, pairBelow, topPair, type Versioned } from "./node-pair.ts";
import { acceptedByBase } from "./proof.ts";
import { undecided } from "./schema-rules.ts";

const KIND_AT = { specReplicasPath: "integer", statusReplicasPath: "integer", labelSelectorPath: "string" } as const;

function pairAt(top: NodePair, path: string): NodePair | undefined {
  return path
    .split(".")
    .slice(1)
    .reduce<NodePair | undefined>((node, name) => {
      const [base, head] = node ? [fieldOf(node.base, name), fieldOf(node.head, name)] : [];
      return node && base && head && pairBelow(node, name, base, head);
    }, top);
}

const isCount = (): Formula => and(above(0, true), not(above(2 ** 31 - 1, false)));

export function* scaleRefusals(from: Versioned, to: Versioned): Iterable<Finding> {
  for (const [key, kind] of Object.entries(KIND_AT)) {
    const [old, now] = [from, to].map(({ version }) => textAt(version.subresources, "scale", key));
    const node = now === undefined || now === old ? undefined : pairAt(topPair(from, to), now);
    // A field that no schema declares has no values that meant anything.
    if (!node || node.base === ANYTHING) continue;
    const place = to.crd.document.place(...to.version.subresourcesAt, "scale", key);

    const other = acceptedByBase(node, () => not(isKind(kind)));
    if (other === "unknown") yield findingAt(undecided, node, { about: "scale", type: kind }, { place });
    else if (other !== "none")
      yield findingAt(rules.scaleRefuses, node, { type: kind }, { place, witness: { effect: "refused", ...other } });
    else if (kind === "integer" && acceptedByBase(node, () => not(isCount())) !== "none")
      yield findingAt(rules.scaleLimits, node, {}, { place });
  }
}
