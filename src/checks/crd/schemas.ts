import { unique } from "../../data/collections.ts";
import { describesScaffoldField } from "../../data/conventions.ts";
import type { Json } from "../../data/json.ts";
import { textAt, without } from "../../data/json.ts";
import { dotted, ITEM, VALUE } from "../../data/path.ts";
import type { Finding } from "../../model/finding.ts";
import { inContext } from "../../model/finding.ts";
import { isHarmful } from "../../model/rule.ts";
import { Undecided, withinBudget } from "../../schema/budget.ts";
import { sameMeaning } from "../../schema/meaning.ts";
import {
  ANYTHING,
  defaultOfField,
  fieldNamesOf,
  fieldOf,
  isResourceField,
  itemsOf,
  KEEPS_UNKNOWN,
  kindsOf,
  otherFieldsOf,
  type Schema,
  schemaOf,
} from "../../schema/schema.ts";
import { store } from "../../schema/store.ts";
import { validate } from "../../schema/validate.ts";
import { among, and, isKind, not, some, someKey } from "../../schema/witness/formula.ts";
import { lostToConstraints } from "./constraints.ts";
import { wasGoing } from "./deprecations.ts";
import { findingAt } from "./field-finding.ts";
import { laterFormatChange } from "./later-formats.ts";
import { type NodePair, pairBelow, topPair, type Versioned } from "./node-pair.ts";
import { prove, SAFE, witnessOf } from "./proof.ts";
import * as rules from "./schema-rules.ts";
import { unstoredChanges } from "./unstored-parts.ts";
import {
  defaultChange,
  embeddingBegins,
  mergeChange,
  nullChange,
  safeChanges,
  typeChange,
  unexplainedChanges,
} from "./values.ts";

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
  const successor = successors.length === 1 ? successors[0]?.[0] : undefined;
  const isScaffold = describesScaffoldField(textAt(base.raw, "description") ?? "");
  const finding = findingAt(rules.fieldRemoved, node, { successor, isScaffold }, { witness: witnessOf(proof) });
  return [inContext(finding, { wasDeprecated: wasGoing(node) })];
}

/** The server doesn't check a default beneath a map until it applies it, and then refuses the object. */
function* badDefault(node: NodePair, value: Json): Iterable<Finding> {
  const refusals = node.steps.includes(VALUE) ? withinBudget(() => validate(node.head, store(node.head, value))) : [];
  const proof =
    refusals instanceof Undecided || refusals.length > 0
      ? prove(node.parent as NodePair, () => isKind("object"))
      : SAFE;
  const details = { keyword: ["default"], witness: witnessOf(proof) };
  if (proof.result === "lost") yield findingAt(rules.requiredAdded, node, { isNew: true, badDefault: value }, details);
  if (proof.result === "undecided") yield findingAt(rules.undecided, node, { about: "default", value }, details);
}

function addition(node: NodePair): Finding[] {
  const value = node.head.default;
  return [findingAt(rules.fieldAdded, node, { value }), ...(value === undefined ? [] : badDefault(node, value))];
}

const undeclared = (node: NodePair): Finding => findingAt(rules.fieldUndeclared, node, {});

function newlyPruned(node: NodePair): Finding | undefined {
  const { base, head } = node;
  if (!otherFieldsOf(base) || otherFieldsOf(head) || !kindsOf(head).includes("object")) return undefined;
  const declared = among(...base.properties.keys(), ...head.properties.keys());
  const proof = prove(node, () => and(someKey(not(declared)), not(some(isKind("null")))));
  if (proof.result === "safe") return undefined;
  return findingAt(
    rules.pruningBegins,
    node,
    { wasMap: base.additional !== undefined },
    {
      keyword: [base.additional ? "additionalProperties" : KEEPS_UNKNOWN],
      witness: witnessOf(proof),
    },
  );
}

/** A map's default doesn't fill in an absent key, so it is no counterpart of a declared field's default. */
function fieldIn(schema: Schema, name: string, other: Schema): Schema | undefined {
  const found = fieldOf(schema, name);
  const isMapValue = found?.default !== undefined && !schema.properties.has(name);
  return isMapValue && defaultOfField(other, name) !== undefined ? schemaOf(without(found.raw, ["default"])) : found;
}

function walkFields(node: NodePair, outer: Walk): void {
  const pruning = outer.isPruningReported && !node.base.additional ? undefined : newlyPruned(node);
  if (pruning) outer.findings.push(pruning);
  const walk = {
    ...outer,
    isPruningReported: outer.isPruningReported || (pruning !== undefined && node.from.crd.keepsUnknown),
  };
  const isOtherApi =
    node.from.version.name !== node.to.version.name ||
    node.from.crd.name !== node.to.crd.name ||
    node.from.crd.kind !== node.to.crd.kind;
  for (const name of unique([...node.head.properties.keys(), ...fieldNamesOf(node.base)])) {
    const [base, head] = [fieldIn(node.base, name, node.head), fieldIn(node.head, name, node.base)];
    if (!node.parent && isOtherApi && isResourceField(name)) continue;
    if (base && head && head !== ANYTHING && !(base === ANYTHING && (pruning || walk.isPruningReported))) {
      const found = walk.findings.length;
      walkNode(pairBelow(node, name, base, head), walk);
      if (base !== ANYTHING || walk.findings.slice(found).some(({ level }) => level !== "note")) continue;
      walk.findings.length = found;
    }
    if (base && !head) walk.findings.push(...removal(node, name, base));
    else if (walk.lossesOnly || !head) continue;
    else if (head !== ANYTHING) walk.findings.push(...addition(pairBelow(node, name, head, head)));
    else if (node.base.properties.has(name)) walk.findings.push(undeclared(pairBelow(node, name, base ?? head, head)));
  }
  const [baseValues, headValues] = [otherFieldsOf(node.base), otherFieldsOf(node.head)];
  if (baseValues && headValues) walkNode(pairBelow(node, VALUE, baseValues, headValues), walk);
}

function walkNode(node: NodePair, walk: Walk): void {
  const { base, head } = node;
  if (sameMeaning(base.raw, head.raw)) return;
  const retyped = typeChange(node);
  if (retyped) return void walk.findings.push(retyped);
  const found = walk.findings.length;
  const couldBe = (kind: "object" | "array"): boolean => kindsOf(base).includes(kind) && kindsOf(head).includes(kind);
  if (couldBe("object")) walkFields(node, walk);
  if (couldBe("array") && (base.items ?? head.items) !== undefined)
    walkNode(pairBelow(node, ITEM, itemsOf(base), itemsOf(head)), walk);
  if (walk.lossesOnly) return;

  const isExplained = walk.findings.slice(found).some(({ level }) => level !== "note");
  const own = [
    ...lostToConstraints(node, isExplained),
    ...nullChange(node),
    ...defaultChange(node),
    ...unexplainedChanges(node),
  ];
  // Once a node is known to break, these doubts about it add nothing.
  for (const doubts of [unstoredChanges, laterFormatChange, mergeChange, embeddingBegins])
    if (!own.some(({ level }) => isHarmful(level))) own.push(...doubts(node));
  const isQuiet =
    own.every(({ level }) => level === "note") &&
    !walk.isPruningReported &&
    !walk.findings
      .slice(found)
      .some(({ rule, site }) => rule === rules.pruningBegins && (site.path ?? "") === dotted(node.steps));
  walk.findings.push(...own, ...(isQuiet ? safeChanges(node) : []));
}

function walked(from: Versioned, to: Versioned, lossesOnly: boolean): Finding[] {
  if (sameMeaning(from.version.declared, to.version.declared)) return [];
  const findings: Finding[] = [];
  walkNode(topPair(from, to), { findings, lossesOnly, isPruningReported: false });
  const harmed = new Set(findings.filter(({ level }) => isHarmful(level)).map(({ site }) => site.path));
  return findings.filter(({ rule, site }) => rule !== rules.fieldAdded || !harmed.has(site.path));
}

/** What `to` does differently with the objects that `from` accepts. */
export function compareSchemas(from: Versioned, to: Versioned): Finding[] {
  return walked(from, to, false);
}

/** The fields that `to` drops or can't hold. */
export function dataLosses(from: Versioned, to: Versioned): Finding[] {
  return walked(from, to, true);
}
