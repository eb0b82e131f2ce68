// What happens to one value apart from its constraints: its type, its null, its default and how it merges.

import { missingFrom, unique } from "../../data/collections.ts";
import { canonical, equal, type Json, textAt, textsAt } from "../../data/json.ts";
import { dotted, ITEM, isWithin, VALUE } from "../../data/path.ts";
import { listed } from "../../data/words.ts";
import type { Finding } from "../../model/finding.ts";
import { PROSE, sameKeyword } from "../../schema/meaning.ts";
import {
  ANYTHING,
  EMBEDDED,
  INT_OR_STRING,
  KEEPS_UNKNOWN,
  kindsOf,
  LIST_KEYS,
  LIST_TYPE,
  MAP_TYPE,
  RULES,
  type Schema,
} from "../../schema/schema.ts";
import { store } from "../../schema/store.ts";
import { field, isKind, not } from "../../schema/witness/formula.ts";
import { LOST_DIGITS } from "../../yaml/exact-integers.ts";
import { causesOfDefault, ownDifferences } from "./defaults.ts";
import { demandAt } from "./demand.ts";
import { findingAt } from "./field-finding.ts";
import { LIMIT_RULES } from "./limit-rules.ts";
import { limitChange } from "./lost-demand.ts";
import type { NodePair } from "./node-pair.ts";
import { type Proof, prove, witnessOf } from "./proof.ts";
import * as rules from "./schema-rules.ts";
import { proveFirstSetting, proveRekeying } from "./updates.ts";

const VALIDATING = [
  ...[
    "type",
    INT_OR_STRING,
    "nullable",
    "enum",
    "format",
    "pattern",
    "required",
    "allOf",
    "anyOf",
    "oneOf",
    "not",
    RULES,
    KEEPS_UNKNOWN,
    EMBEDDED,
  ],
  ...[...Object.keys(LIMIT_RULES), "exclusiveMinimum", "exclusiveMaximum"],
];
/** The API server drops these from a CRD as it reads it. */
const IGNORED = [
  "$schema",
  "$comment",
  "examples",
  "deprecated",
  "readOnly",
  "writeOnly",
  "x-kubernetes-patch-strategy",
  "x-kubernetes-patch-merge-key",
];
const UNDERSTOOD = new Set([
  ...VALIDATING,
  ...PROSE,
  ...IGNORED,
  "properties",
  "items",
  "additionalProperties",
  "default",
  LIST_TYPE,
  LIST_KEYS,
  MAP_TYPE,
]);

function typeWords(schema: Schema): string {
  if (schema.intOrString) return "an integer or a string";
  return schema.type === undefined
    ? "of any type"
    : schema.type === "array"
      ? "a list"
      : `${/^[io]/.test(schema.type) ? "an" : "a"} ${schema.type}`;
}

export function typeChange(node: NodePair): Finding | undefined {
  const { base, head } = node;
  const lost = missingFrom(kindsOf(head), kindsOf(base));
  const proof = lost.length > 0 ? prove(node, () => isKind(...lost)) : undefined;
  if (!proof || proof.result === "safe") return undefined;
  const was = base === ANYTHING ? undefined : typeWords(base);
  const keyword = [head.intOrString ? INT_OR_STRING : "type"];
  return findingAt(
    rules.typeChanged,
    node,
    { was, now: typeWords(head) },
    {
      keyword,
      witness: witnessOf(proof),
      demand: demandAt(node, "type", () => isKind(...lost)),
    },
  );
}

function isRefusedHere(node: NodePair, proof: Proof): boolean {
  return proof.result === "lost" && proof.refusals.some(({ path }) => isWithin(dotted(node.steps), path));
}

export function* nullChange(node: NodePair): Iterable<Finding> {
  const { base, head, parent, steps } = node;
  // A field that is newly declared has a finding of its own, and the entries of a map don't.
  if (!base.nullable || head.nullable || (base === ANYTHING && steps.at(-1) !== VALUE)) return;
  const proof = prove(node, () => isKind("null"));
  const step = steps.at(-1);
  if (
    proof.result === "safe" ||
    (step === ITEM && head.type === undefined && !head.intOrString && head.default === undefined)
  )
    return;
  const isNeeded = step === ITEM || (typeof step === "string" && parent?.head.required.includes(step));
  const keyword = ["nullable"];
  if (isNeeded && head.default === undefined)
    yield findingAt(rules.nullRefused, node, {}, { keyword, witness: witnessOf(proof) });
  else yield findingAt(rules.nullDropped, node, { hasDefault: head.default !== undefined }, { keyword });
}

export function* defaultChange(node: NodePair): Iterable<Finding> {
  const { base, head, parent, steps } = node;
  const name = steps.at(-1);
  // The default of an item or a map's value only ever replaces a null.
  if (
    equal(base.default, head.default) ||
    !parent ||
    (typeof name !== "string" && !base.nullable && base.default !== undefined)
  )
    return;
  const keyword = ["default"];
  const [before, after] = [base.default, head.default];
  // Defaults inside a default are filled in, so spelling them out changes nothing.
  if (before !== undefined && after !== undefined && equal(store(head, before), store(head, after))) return;
  const omitted = typeof name === "string" ? prove(parent, () => not(field(name))) : undefined;
  if (!omitted || omitted.result === "safe") {
    yield findingAt(rules.stillAccepts, node, { keywords: keyword, limits: [] }, { keyword });
  } else if (before === undefined) {
    const update = proveFirstSetting(node);
    if (update.result === "lost")
      yield findingAt(
        rules.updateRefused,
        node,
        { default: after, example: update.value },
        { keyword, witness: update.witness },
      );
    else yield findingAt(rules.defaultAdded, node, { now: after as Json }, { keyword });
  } else if (after !== undefined) {
    const paths = ownDifferences(node);
    if (paths.length > 0)
      yield findingAt(
        rules.defaultChanged,
        node,
        { was: before, now: after },
        { keyword, causes: causesOfDefault(node, paths), witness: witnessOf(omitted) },
      );
  } else if (isRefusedHere(node, omitted) || parent.head.required.includes(name as string)) {
    if (parent.base.required.includes(name as string))
      yield findingAt(rules.requiredLosesDefault, node, { was: before }, { keyword, witness: witnessOf(omitted) });
  } else {
    yield findingAt(rules.defaultRemoved, node, { was: before }, { keyword });
  }
}

function mergeWords(schema: Schema): string {
  if (schema.type !== "array") return textAt(schema.raw, MAP_TYPE) === "atomic" ? "as a whole" : "field by field";
  const keys = schema.uniqueBy;
  return !keys ? "as a whole" : keys.length > 0 ? `by ${listed(keys.toSorted())}` : "as a set";
}

export function* mergeChange(node: NodePair): Iterable<Finding> {
  const { base, head } = node;
  if (base.type !== head.type || mergeWords(base) === mergeWords(head)) return;
  const keyword = [
    [LIST_TYPE, LIST_KEYS, MAP_TYPE].find((name) => !sameKeyword(base.raw, head.raw, name)) ?? LIST_TYPE,
  ];
  const proof = proveRekeying(node);
  const [refusal] = proof?.result === "lost" ? proof.refusals : [];
  if (proof && refusal)
    return yield findingAt(
      rules.itemsMatchedAnew,
      node,
      { by: mergeWords(head), field: dotted(refusal.path.map((key) => (typeof key === "number" ? ITEM : key))) },
      { keyword, witness: witnessOf(proof) },
    );
  yield findingAt(
    rules.mergeChanged,
    node,
    { was: mergeWords(base), now: mergeWords(head) },
    {
      keyword,
    },
  );
}

export function* unexplainedChanges(node: NodePair): Iterable<Finding> {
  const { base, head } = node;
  for (const keyword of unique([...Object.keys(head.raw), ...Object.keys(base.raw)])) {
    if (UNDERSTOOD.has(keyword) || sameKeyword(base.raw, head.raw, keyword)) continue;
    if (keyword === LOST_DIGITS) {
      const isKept = missingFrom(textsAt(head.raw, keyword), textsAt(base.raw, keyword)).length === 0;
      if (!isKept && (head.enum || head.default !== undefined))
        yield findingAt(
          rules.undecided,
          node,
          { about: "digits", value: head.raw[keyword] },
          { keyword: [head.enum ? "enum" : "default"] },
        );
      continue;
    }
    yield findingAt(
      rules.unknownChange,
      node,
      { of: "field", key: keyword, now: head.raw[keyword] },
      { keyword: [keyword] },
    );
  }
}

/** The server also validates an embedded resource's apiVersion, kind and metadata, and rewrites the metadata. */
export function* embeddingBegins(node: NodePair): Iterable<Finding> {
  if (node.head.embedded && !node.base.embedded)
    yield findingAt(rules.undecided, node, { about: "embedding" }, { keyword: [EMBEDDED] });
}

/** For a node where nothing is lost. */
export function* safeChanges(node: NodePair): Iterable<Finding> {
  const { base, head } = node;
  const added = base.enum && head.enum ? missingFrom(base.enum.map(canonical), head.enum.map(canonical)) : [];
  if (added.length > 0)
    yield findingAt(
      rules.enumWidened,
      node,
      { added: added.map((text): Json => JSON.parse(text)) },
      { keyword: ["enum"] },
    );
  const changed = VALIDATING.filter(
    (keyword) => !sameKeyword(base.raw, head.raw, keyword) && !(keyword === "enum" && added.length > 0),
  );
  if (changed.length === 0) return;
  const limits = changed.flatMap((keyword) => limitChange(node, keyword) ?? []);
  yield findingAt(rules.stillAccepts, node, { keywords: changed, limits }, { keyword: changed.slice(0, 1) });
}
