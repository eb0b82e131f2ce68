import { ITEM, type Step, VALUE } from "../data/path.ts";
import type { Schema } from "./schema.ts";

export function childrenOf(schema: Schema): [Step, Schema][] {
  const { items, additional } = schema;
  const children: [Step, Schema][] = [...schema.properties];
  if (items) children.push([ITEM, items]);
  if (additional && typeof schema.raw.additionalProperties === "object") children.push([VALUE, additional]);
  return children;
}

export function childAt(schema: Schema | undefined, step: Step): Schema | undefined {
  return step === ITEM ? schema?.items : step === VALUE ? schema?.additional : schema?.properties.get(step);
}
