// The parts of a manifest that the base does not store as they are written: a null where none is taken, or an unknown
// field. The solver only builds values without any, so what the head does to them is argued here.

import { missingFrom } from "../../data/collections.ts";
import { differences, equal, isList, isObject, type Json, type JsonObject, without } from "../../data/json.ts";
import { dotted, ITEM, type Step, VALUE } from "../../data/path.ts";
import type { Finding } from "../../model/finding.ts";
import { withinBudget } from "../../schema/budget.ts";
import type { ValuePath } from "../../schema/cel/reads.ts";
import { readsIn } from "../../schema/cel/reads.ts";
import { expressionAt } from "../../schema/cel/rule.ts";
import { parseCel } from "../../schema/cel/syntax.ts";
import { childAt, childrenOf } from "../../schema/children.ts";
import {
  ANYTHING,
  type CelRule,
  KEEPS_UNKNOWN,
  kindsOf,
  otherFieldsOf,
  type Schema,
  schemaOf,
} from "../../schema/schema.ts";
import { and, type Formula, field, not, TRUE } from "../../schema/witness/formula.ts";
import { solve } from "../../schema/witness/solve.ts";
import { largerThan, plainView } from "../../schema/witness/view.ts";
import { causesOfDefault } from "./defaults.ts";
import type { FieldDetails } from "./field-finding.ts";
import { findingAt } from "./field-finding.ts";
import { type NodePair, pairsAbove } from "./node-pair.ts";
import { confirmed, liftedTo, type Proof, replaced, undecidedBy, witnessOf } from "./proof.ts";
import * as rules from "./schema-rules.ts";
import type { Dropped } from "./words.ts";

interface UnstoredPart {
  /** The object or list that holds it. */
  readonly holder: NodePair;
  /** Its field, or `ITEM` or `VALUE`. */
  readonly step: Step;
  readonly value: Json;
}

const UNKNOWN_FIELD = "unknownField";
const HOLDERS_TRIED = 8;

function withPart(holder: Json, { step, value }: UnstoredPart): Json[] {
  if (isList(holder)) return [[...holder, value], ...(holder.length > 0 ? [holder.with(0, value)] : [])];
  const keys = typeof step === "string" ? [step] : ["a", "b", UNKNOWN_FIELD];
  return isObject(holder) ? keys.map((key) => ({ ...holder, [key]: value })) : [];
}

/** Whole objects that the base takes, each without the part and with it. */
function* probes(part: UnstoredPart): Iterable<readonly [plain: Json, withIt: Json]> {
  const { holder, step } = part;
  const absent: Formula = typeof step === "string" ? not(field(step)) : TRUE;
  const most = holder.head.limit("maxProperties");
  const [whole] = solve(holder.from.version.schema(), liftedTo(holder.steps, absent)).values;
  const goals = [absent, ...(most === undefined ? [] : [and(absent, largerThan(plainView(holder.base), most - 1))])];
  for (const goal of whole === undefined ? [] : goals) {
    for (const plain of solve(holder.base, goal, { count: HOLDERS_TRIED, focus: [[]], hints: [] }).values)
      for (const withIt of withPart(plain, part))
        yield [replaced(whole, holder.steps, plain), replaced(whole, holder.steps, withIt)];
  }
}

/** The first probe that the head refuses, as a new object or as an update; with `orChanges`, or stores otherwise. */
function probed(part: UnstoredPart, orChanges: boolean): Proof {
  const isShown = (proof: Proof | undefined): boolean =>
    proof?.result === "lost" && (orChanges || proof.refusals.length > 0);
  const outcome = withinBudget(() => {
    for (const [plain, withIt] of probes(part)) {
      const attempts = [undefined, ...(orChanges ? [] : [plain as JsonObject])];
      const proof = attempts.map((previous) => confirmed(part.holder, part.value, withIt, previous)).find(isShown);
      if (proof) return proof;
    }
    return undefined;
  });
  return undecidedBy(outcome);
}

const branchesIn = (schema: Schema): Schema[] => [
  ...(["allOf", "anyOf", "oneOf"] as const).flatMap((keyword) => schema.branches(keyword)),
  ...(schema.not ? [schema.not] : []),
];

/** Whether a branch of a combinator could tell that a part is there, at the end of `steps`. */
function branchSees(branch: Schema, [step, ...rest]: readonly Step[]): boolean {
  if (branch.enum || step === undefined) return branch.enum !== undefined;
  const child = childAt(branch, step);
  const counts = branch.limit("minProperties") !== undefined || branch.limit("maxProperties") !== undefined;
  const names = typeof step === "string" ? branch.required.includes(step) : branch.required.length > 0;
  return (
    (rest.length === 0 && (counts || names)) ||
    (child ? branchSees(child, rest) : step === VALUE && branch.properties.size > 0) ||
    branchesIn(branch).some((other) => branchSees(other, [step, ...rest]))
  );
}

/** To CEL a null field is absent and an unknown one has no name, so only a whole value or a map's entries show them. */
function ruleSees(rule: CelRule, at: Schema, steps: readonly Step[]): boolean {
  if (parseCel(rule.source) instanceof Error) return true;
  const holder = steps.slice(0, -1);
  const leadsToHolder = (path: ValuePath): boolean =>
    path.every(
      (step, index) =>
        index < holder.length && (step === holder[index] || step === null || typeof holder[index] !== "string"),
    );
  return readsIn(expressionAt(rule, at)).some(
    ({ path, isWhole }) =>
      leadsToHolder(path) && (isWhole || (steps.at(-1) === VALUE && path.length === holder.length)),
  );
}

/** Whether any demand around a part that is now stored could tell it from none. One more field never lacks a required one. */
function isObserved({ holder, step }: UnstoredPart): boolean {
  return [holder, ...pairsAbove(holder)].some(({ head, steps }) => {
    const below: Step[] = [...holder.steps.slice(steps.length), step];
    const branches = schemaOf(without(head.raw, ["properties", "items", "required", "minProperties"]));
    return branchSees(branches, below) || head.rules.some((rule) => ruleSees(rule, head, below));
  });
}

function* refusalOf(
  node: NodePair,
  part: UnstoredPart,
  kept: Dropped,
  keyword: string,
  isRefusable = isObserved(part),
): Iterable<Finding> {
  if (!isRefusable) return;
  const proof = probed(part, false);
  const details = { keyword: [keyword], witness: witnessOf(proof) };
  if (proof.result === "undecided")
    yield findingAt(rules.undecided, node, { about: "dropped", kept, reason: proof.reason }, details);
  const [refusal] = proof.result === "lost" ? proof.refusals : [];
  if (refusal)
    yield findingAt(
      rules.keptValueRefused,
      node,
      { kept, field: dotted(refusal.path), reason: refusal.reason },
      details,
    );
}

/** What becomes of a null that the base replaced by a default, or dropped. */
function* unstoredNull(node: NodePair, part: UnstoredPart): Iterable<Finding> {
  const { base, head } = node;
  const isEntry = typeof part.step !== "string";
  const shownAt = (keyword: string): FieldDetails => ({ keyword: [keyword], witness: witnessOf(probed(part, true)) });
  const [was, now] = [base.default, head.default];
  if (was !== undefined && head.nullable) yield findingAt(rules.nullKept, node, { was, now }, shownAt("nullable"));
  else if (was !== undefined && isEntry && !equal(was, now)) {
    if (now !== undefined)
      yield findingAt(
        rules.defaultChanged,
        node,
        { was, now, ofNull: true },
        { ...shownAt("default"), causes: causesOfDefault(node, differences(was, now)) },
      );
    else if (part.step === ITEM) yield findingAt(rules.nullRefused, node, { formerDefault: was }, shownAt("default"));
    else yield findingAt(rules.defaultRemoved, node, { was, ofNull: true }, { keyword: ["default"] });
  } else if (was === undefined && !wasRefused(part, base)) {
    if (head.nullable)
      yield* refusalOf(
        node,
        part,
        "a null",
        "nullable",
        part.step !== ITEM && (head.enum !== undefined || isObserved(part)),
      );
    else if (isEntry && now !== undefined)
      yield findingAt(
        rules.defaultAdded,
        node,
        { now, ofNull: true },
        {
          keyword: ["default"],
        },
      );
  }
}

function wasRefused({ holder, step }: UnstoredPart, schema: Schema): boolean {
  return step === ITEM
    ? schema.type !== undefined || schema.intOrString
    : typeof step === "string" && holder.base.required.includes(step);
}

/** The names that the combinators of a schema require, at any depth. They needn't be declared. */
function namesRequiredByBranches(schema: Schema): string[] {
  const inBranch = (branch: Schema): string[] => [
    ...branch.required,
    ...namesRequiredByBranches(branch),
    ...childrenOf(branch).flatMap(([, child]) => inBranch(child)),
  ];
  return branchesIn(schema).flatMap(inBranch);
}

/** An unknown field that is now kept: one of any name, or one that a combinator names. */
function keptUnknownField(node: NodePair): Finding[] {
  const named = [node, ...pairsAbove(node)].flatMap(({ head }) => namesRequiredByBranches(head));
  const declared = [...node.base.properties.keys(), ...node.head.properties.keys()];
  for (const step of [UNKNOWN_FIELD, ...missingFrom(declared, named)]) {
    const [refusal] = refusalOf(node, { holder: node, step, value: "a" }, "an unknown field", KEEPS_UNKNOWN);
    if (refusal) return [refusal];
  }
  return [];
}

export function* unstoredChanges(node: NodePair): Iterable<Finding> {
  const { base, head, parent, steps } = node;
  const step = steps.at(-1);
  if (parent && step !== undefined && !base.nullable) yield* unstoredNull(node, { holder: parent, step, value: null });
  if (kindsOf(base).includes("object") && !otherFieldsOf(base) && otherFieldsOf(head) === ANYTHING)
    yield* keptUnknownField(node);
}
