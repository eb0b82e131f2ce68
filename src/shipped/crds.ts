import { drift, sharedConflicts } from "../checks/copies/agreement.ts";
import { type Copy, compareCopies, onSourceCopy, pairUp } from "../checks/copies/copies.ts";
import { deliveryChanges } from "../checks/copies/delivery.ts";
import { turnover } from "../checks/crd/definitions.ts";
import { withAffectedObjects } from "../checks/crd/objects.ts";
import { missingFrom } from "../data/collections.ts";
import type { Review } from "../model/comparison.ts";
import type { Finding } from "../model/rule.ts";
import type { Document } from "../yaml/document.ts";
import { blamed } from "./blame.ts";

export interface CrdSides {
  readonly base: ReadonlyMap<string, readonly Copy[]>;
  readonly head: ReadonlyMap<string, readonly Copy[]>;
  /** The CRDs to compare. */
  readonly names: readonly string[];
  /** Whether a copy's other side couldn't be read, so that nothing can be said of it. */
  isObscured(copy: Copy): boolean;
  readonly objects: readonly Document[];
}

export function compareShippedCrds(review: Review, sides: CrdSides): Finding[] {
  const relocate = (finding: Finding, copy: Copy): Finding => blamed(review, finding, copy);
  const clear = (copies: readonly Copy[] = []): Copy[] => copies.filter((copy) => !sides.isObscured(copy));
  const findings: Finding[] = [];
  for (const name of sides.names) {
    const [bases, heads] = [clear(sides.base.get(name)), clear(sides.head.get(name))];
    if (heads.length === 0) continue;
    const pairs = pairUp(bases, heads);
    const own = compareCopies(pairs, bases, review.reviewsApi, relocate);
    const changed =
      pairs.find(
        ({ head }) =>
          own.some(({ copies, level }) => level !== "note" && !copies?.includes(head.file)) &&
          review.changed.includes(head.file),
      ) ?? pairs[0];
    const conflicts = sharedConflicts(pairs);
    findings.push(
      ...(changed?.base && own.length > 0
        ? withAffectedObjects(own, sides.objects, changed.base.crd, changed.head.crd)
        : own),
    );
    findings.push(
      ...(conflicts.length > 0 ? conflicts : drift(pairs)),
      ...deliveryChanges(review, bases, heads, relocate),
    );
  }

  const only = (side: CrdSides["base"], other: CrdSides["base"]): Copy[][] =>
    missingFrom(
      other.keys(),
      sides.names.filter((name) => side.has(name)),
    )
      .map((name) => [...(side.get(name) ?? [])])
      .filter((copies) => !copies.some(sides.isObscured));
  const [removed, added] = [only(sides.base, sides.head), only(sides.head, sides.base)];
  const first = (groups: readonly Copy[][]): Copy["crd"][] => groups.map((copies) => (copies[0] as Copy).crd);
  for (const { finding, base, head } of turnover(first(removed), first(added))) {
    const copies = (head ? sides.head.get(head.name) : sides.base.get(base?.name ?? "")) ?? [];
    if (base && !head && review.handedOver.has(base.name)) continue;
    const merged = onSourceCopy([{ finding, copies }]);
    findings.push(...(base ? withAffectedObjects(merged, sides.objects, base, undefined) : merged));
  }
  return findings;
}
