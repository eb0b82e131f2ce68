import { unique } from "../../data/collections.ts";
import { equal } from "../../data/json.ts";
import { shown } from "../../data/words.ts";
import type { Finding } from "../../model/finding.ts";
import { isHarmful } from "../../model/rule.ts";
import { sameMeaning } from "../../schema/meaning.ts";
import { ITEM, VALUE } from "../../schema/path.ts";
import {
  ANYTHING,
  fieldOf,
  isResourceField,
  itemsOf,
  KEEPS_UNKNOWN,
  kindsOf,
  otherFieldsOf,
  type Schema,
} from "../../schema/schema.ts";
import { among, and, isKind, not, some, someKey } from "../../schema/witness/formula.ts";
import { lostToConstraints } from "./constraints.ts";
import { findingAt } from "./field-finding.ts";
import { type NodePair, pairBelow, topPair, type Versioned } from "./node-pair.ts";
import { prove, witnessOf } from "./proof.ts";
import * as rules from "./schema-rules.ts";
import { defaultChange, mergeChange, nullChange, safeChanges, typeChange, unexplainedChanges } from "./values.ts";

interface Walk {
  readonly findings: Finding[];
  /** Only data that is dropped or retyped is looked for. */
  readonly lossesOnly: boolean;
  /** Pruning has begun further up, which is one cause however many objects it reaches. */
  readonly isPruningReported: boolean;
}

function removal(parent: NodePair, name: string, base: Schema): Finding[] {
  const node = pairBelow(parent, name, base, ANYTHING);
  const proof = prove(node, () => not(isKind("null")));
  if (proof.result === "safe") return [];
  const successors = [...parent.head.properties].filter(
    ([other, head]) => !parent.base.properties.has(other) && sameMeaning(base.raw, head.raw),
  );
  const hint = successors.length === 1 ? ` It may have been renamed to ${successors[0]?.[0]}.` : "";
  return [
    findingAt(rules.fieldRemoved, node, `is removed, and is dropped from objects that set it.${hint}`, {
      witness: witnessOf(proof),
    }),
  ];
}

function addition(node: NodePair): Finding {
  const value = node.head.default;
  const words = value === undefined ? "is new." : `is new, and existing objects get its default, ${shown(value)}.`;
  return findingAt(rules.fieldAdded, node, words, { knownAs: "is new." });
}

function newlyPruned(node: NodePair): Finding | undefined {
  const { base, head } = node;
  if (!otherFieldsOf(base) || otherFieldsOf(head) || !kindsOf(head).includes("object")) return undefined;
  const declared = among(...base.properties.keys(), ...head.properties.keys());
  const proof = prove(node, () => and(someKey(not(declared)), not(some(isKind("null")))));
  if (proof.result === "safe") return undefined;
  const change = base.additional
    ? "was a map, and now drops every key that it doesn't declare."
    : "no longer keeps unknown fields: they are dropped.";
  return findingAt(rules.pruningBegins, node, change, {
    keyword: [base.additional ? "additionalProperties" : KEEPS_UNKNOWN],
    witness: witnessOf(proof),
  });
}

/** Returns whether a rule further up might now see other fields or values. */
function walkFields(node: NodePair, outer: Walk): boolean {
  const pruning = outer.isPruningReported && !node.base.additional ? undefined : newlyPruned(node);
  if (pruning) outer.findings.push(pruning);
  const walk = {
    ...outer,
    isPruningReported: outer.isPruningReported || (pruning !== undefined && node.from.crd.keepsUnknown),
  };
  let isReshaped = pruning !== undefined;
  const isOtherApi =
    node.from.version.name !== node.to.version.name ||
    node.from.crd.name !== node.to.crd.name ||
    node.from.crd.kind !== node.to.crd.kind;
  for (const name of unique([...node.head.properties.keys(), ...node.base.properties.keys()])) {
    const [base, head] = [fieldOf(node.base, name), fieldOf(node.head, name)];
    if (!node.parent && isOtherApi && isResourceField(name)) continue;
    if (base && head && head !== ANYTHING && !(base === ANYTHING && (pruning || walk.isPruningReported))) {
      const found = walk.findings.length;
      isReshaped = walkNode(pairBelow(node, name, base, head), walk) || isReshaped;
      if (base !== ANYTHING || walk.findings.slice(found).some(({ level }) => level !== "note")) continue;
      walk.findings.length = found;
    }
    isReshaped ||= !head || head.default !== undefined || base !== undefined;
    if (base && !head) walk.findings.push(...removal(node, name, base));
    else if (walk.lossesOnly || !head) continue;
    else if (head === ANYTHING)
      walk.findings.push(
        findingAt(
          rules.fieldUndeclared,
          pairBelow(node, name, base ?? head, head),
          "is no longer in the schema, though it is still stored.",
        ),
      );
    else walk.findings.push(addition(pairBelow(node, name, head, head)));
  }
  const [baseValues, headValues] = [otherFieldsOf(node.base), node.head.additional];
  return (
    (baseValues && headValues ? walkNode(pairBelow(node, VALUE, baseValues, headValues), walk) : false) || isReshaped
  );
}

function walkNode(node: NodePair, walk: Walk): boolean {
  const { base, head } = node;
  if (sameMeaning(base.raw, head.raw)) return false;
  const retyped = typeChange(node);
  if (retyped) {
    walk.findings.push(retyped);
    return false;
  }
  const couldBe = (kind: "object" | "array"): boolean => kindsOf(base).includes(kind) && kindsOf(head).includes(kind);
  const inFields = couldBe("object") && walkFields(node, walk);
  const inItems =
    couldBe("array") &&
    (base.items ?? head.items) !== undefined &&
    walkNode(pairBelow(node, ITEM, itemsOf(base), itemsOf(head)), walk);
  if (walk.lossesOnly) return false;

  const own = [
    ...lostToConstraints(node, inFields || inItems),
    ...nullChange(node),
    ...defaultChange(node),
    ...unexplainedChanges(node),
  ];
  if (!own.some(({ level }) => isHarmful(level))) own.push(...mergeChange(node));
  const isQuiet =
    own.every(({ level }) => level === "note") &&
    !walk.isPruningReported &&
    !walk.findings.some(({ rule, path }) => rule === rules.pruningBegins && path === findingAt(rule, node, "").path);
  walk.findings.push(...own, ...(isQuiet ? safeChanges(node) : []));
  return (
    inFields ||
    inItems ||
    !equal(base.default, head.default) ||
    base.nullable !== head.nullable ||
    base.format !== head.format
  );
}

function walked(from: Versioned, to: Versioned, lossesOnly: boolean): Finding[] {
  if (sameMeaning(from.version.declared, to.version.declared)) return [];
  const findings: Finding[] = [];
  walkNode(topPair(from, to), { findings, lossesOnly, isPruningReported: false });
  const harmed = new Set(findings.filter(({ level }) => isHarmful(level)).map(({ path }) => path));
  return findings.filter(({ rule, path }) => rule !== rules.fieldAdded || !harmed.has(path));
}

/** What `to` does differently with the objects that `from` accepts. */
export function compareSchemas(from: Versioned, to: Versioned): Finding[] {
  return walked(from, to, false);
}

/** The fields that `to` drops or can't hold. */
export function dataLosses(from: Versioned, to: Versioned): Finding[] {
  return walked(from, to, true);
}
