// A CRD has no marker for a deprecated field, so authors say it in the description.

import type { Json } from "../../data/json.ts";
import { get, isObject, textAt } from "../../data/json.ts";
import type { Step } from "../../data/path.ts";
import { oneLine } from "../../data/words.ts";
import type { Finding } from "../../model/finding.ts";
import { childAt, childrenOf } from "../../schema/children.ts";
import type { Schema } from "../../schema/schema.ts";
import { findingAt } from "./field-finding.ts";
import { type NodePair, pairBelow } from "./node-pair.ts";
import { fieldDeprecated } from "./schema-rules.ts";

const SAYS_DEPRECATED =
  /(?:^|[.!:([\n] ?)deprecated\b|\b(?:this (?:field|option|setting|property|parameter)|it|and) (?:is|has been|was) (?:now )?deprecated\b/i;

/** The description from where it says so. */
function deprecationIn({ raw }: Schema, name: Step | undefined): string | undefined {
  const text = textAt(raw, "description") ?? "";
  const byName = typeof name === "string" ? text.toLowerCase().indexOf(`${name.toLowerCase()} is deprecated`) : -1;
  const index = byName >= 0 ? byName : text.search(SAYS_DEPRECATED);
  return index < 0 ? undefined : oneLine(text.slice(index).replace(/^\W+/, ""), 200);
}

/** Whether the word is anywhere in what differs. It spares the walk where a generator has reworded everything. */
function mentionsDeprecation(now: Json | undefined, old: Json | undefined): boolean {
  if (now === old) return false;
  if (typeof now === "string") return /deprecated/i.test(now);
  return isObject(now) && Object.keys(now).some((key) => mentionsDeprecation(now[key], get(old, key)));
}

/** The highest fields that the head newly describes as deprecated. */
export function* newDeprecations(node: NodePair): Iterable<Finding> {
  const { base, head, steps } = node;
  if (!mentionsDeprecation(head.raw, base.raw)) return;
  const name = steps.at(-1);
  const isNews = typeof name === "string" && !deprecationIn(base, name);
  const words = isNews ? deprecationIn(head, name) : undefined;
  if (words) yield findingAt(fieldDeprecated, node, { description: words }, { keyword: ["description"] });
  for (const [step, child] of words ? [] : childrenOf(head)) {
    const old = childAt(base, step);
    if (old) yield* newDeprecations(pairBelow(node, step, old, child));
  }
}
