// A CRD has no marker for a deprecated field, so authors say it in the description.

import { missingFrom, unique } from "../../data/collections.ts";
import {
  deprecationIn,
  disuseIn,
  saysItIsGoing,
  saysValueIsGoing,
  withoutWordsOnValue,
} from "../../data/deprecation.ts";
import type { Json } from "../../data/json.ts";
import { get, isObject, textAt } from "../../data/json.ts";
import type { Step } from "../../data/path.ts";
import { oneLine } from "../../data/words.ts";
import type { Finding } from "../../model/finding.ts";
import { childAt, childrenOf } from "../../schema/children.ts";
import type { Schema } from "../../schema/schema.ts";
import { findingAt } from "./field-finding.ts";
import { type NodePair, pairBelow, pairsAbove } from "./node-pair.ts";
import { fieldDeprecated, fieldIgnored, valueDeprecated } from "./schema-rules.ts";

const nameIn = (steps: readonly Step[]): string => steps.findLast((step) => typeof step === "string") ?? "";
const descriptionOf = ({ raw }: Schema): string => textAt(raw, "description") ?? "";

/** The values that a field's description marks: those of its enum, or those that it quotes. */
function valuesGoing(schema: Schema, name: string): string[] {
  const text = descriptionOf(schema);
  const listedValues = (schema.enum ?? schema.items?.enum)?.map(String);
  const candidates = listedValues ?? [...text.matchAll(/[`"']([\w.-]+)/g)].map(([, word = ""]) => word);
  return unique(candidates).filter(
    (value) => value.toLowerCase() !== name.toLowerCase() && saysValueIsGoing(text, value),
  );
}

/** A description without what it says of single values. */
const aboutField = (schema: Schema, name: string): string =>
  valuesGoing(schema, name).reduce(withoutWordsOnValue, descriptionOf(schema));

/** Whether the base says so of the node, or of a field that it lies in. */
export function wasGoing(node: NodePair): boolean {
  return [node, ...pairsAbove(node)].some(
    ({ base, steps }) => steps.length > 1 && saysItIsGoing(aboutField(base, nameIn(steps)), nameIn(steps)),
  );
}

/** A list's description speaks of the values of its items. */
export function wereValuesGoing(node: NodePair, values: readonly Json[]): boolean {
  const holders = typeof node.steps.at(-1) === "string" || !node.parent ? [node] : [node, node.parent];
  const isMarked = (value: Json): boolean =>
    holders.some(({ base }) => saysValueIsGoing(descriptionOf(base), String(value)));
  const isAboutOneValue = node.base.enum?.some(isMarked) === true;
  return isAboutOneValue ? values.every(isMarked) : wasGoing(node);
}

/** Whether the word is anywhere in what differs. It spares the walk where a generator has reworded everything. */
function mentionsDeprecation(now: Json | undefined, old: Json | undefined): boolean {
  if (now === old) return false;
  if (typeof now === "string") return /deprecated|ignored|unused|no longer|no effect/i.test(now);
  return isObject(now) && Object.keys(now).some((key) => mentionsDeprecation(now[key], get(old, key)));
}

/** The highest fields that the head newly describes as deprecated or ignored. */
export function* newDeprecations(node: NodePair): Iterable<Finding> {
  const { base, head, steps } = node;
  if (!mentionsDeprecation(head.raw, base.raw)) return;
  const name = steps.at(-1);
  const newlySaid = (read: typeof deprecationIn): string | undefined =>
    typeof name === "string" && !read(aboutField(base, name), name) ? read(aboutField(head, name), name) : undefined;
  const values = typeof name === "string" ? missingFrom(valuesGoing(base, name), valuesGoing(head, name)) : [];
  if (values.length > 0) yield findingAt(valueDeprecated, node, { values }, { keyword: ["description"] });
  const disuse = steps[0] === "status" ? undefined : newlySaid(disuseIn);
  const words = disuse ?? newlySaid(deprecationIn);
  if (words)
    yield findingAt(
      disuse ? fieldIgnored : fieldDeprecated,
      node,
      { description: oneLine(words, 200) },
      { keyword: ["description"] },
    );
  for (const [step, child] of words ? [] : childrenOf(head)) {
    const old = childAt(base, step);
    if (old) yield* newDeprecations(pairBelow(node, step, old, child));
  }
}
