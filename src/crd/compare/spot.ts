import type { DataPath } from "../../data/json.ts";
import type { Details, Finding, Rule } from "../../rule.ts";
import type { Crd, CrdVersion } from "../model.ts";
import { dotted, keywordsOf, type Step } from "../schema/path.ts";
import type { Schema } from "../schema/schema.ts";

export interface Versioned {
  readonly crd: Crd;
  readonly version: CrdVersion;
}

/** The same place in two schemas. */
export interface Spot {
  readonly from: Versioned;
  readonly to: Versioned;
  readonly base: Schema;
  readonly head: Schema;
  readonly steps: readonly Step[];
  readonly parent?: Spot;
  readonly baseAt: DataPath;
  readonly headAt: DataPath;
}

export function topSpot(from: Versioned, to: Versioned): Spot {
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

export function spotBelow(parent: Spot, step: Step, base: Schema, head: Schema): Spot {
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

export function spotsAbove(spot: Spot): Spot[] {
  return spot.parent ? [spot.parent, ...spotsAbove(spot.parent)] : [];
}

export interface Remark extends Details {
  /** The keyword whose line the finding is on. */
  readonly keyword?: DataPath;
  /** The finding is about this field of the spot. */
  readonly field?: string;
}

/** A finding whose message is the spot's path followed by `change`. */
export function remark(rule: Rule, spot: Spot, change: string, { keyword = [], field, ...details }: Remark = {}): Finding {
  const path = dotted(field === undefined ? spot.steps : [...spot.steps, field]);
  const site = {
    subject: `${spot.to.crd.name}/${spot.to.version.name}`,
    path: path || undefined,
    place: spot.to.crd.document.place(...spot.headAt, ...keyword),
    was: spot.from.crd.document.place(...spot.baseAt, ...keyword),
  };
  const schema = field === undefined ? spot.head : spot.head.properties.get(field);
  const hasFieldsBelow = ["properties", "items", "additionalProperties"].some((child) => schema?.raw[child] !== undefined);
  return rule.at(site, `${path || spot.to.crd.kind} ${change}`, { change, hasFieldsBelow, ...details });
}
