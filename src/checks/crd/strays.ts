// A stray is a part of a manifest that the base doesn't store as it is written: a null where none is taken, or an unknown
// field. The solver only builds values without any, so what the head does to strays is argued here.

import { equal, isList, isObject, type Json, type JsonObject, without } from "../../data/json.ts";
import { contrasted, shown } from "../../data/words.ts";
import type { Finding } from "../../model/finding.ts";
import type { Rule } from "../../model/rule.ts";
import { withinBudget } from "../../schema/budget.ts";
import type { Focus } from "../../schema/cel/reads.ts";
import { readsIn } from "../../schema/cel/reads.ts";
import { expressionAt } from "../../schema/cel/rule.ts";
import { parseCel } from "../../schema/cel/syntax.ts";
import { childAt } from "../../schema/children.ts";
import { dotted, ITEM, type Step, VALUE } from "../../schema/path.ts";
import {
  ANYTHING,
  type CelRule,
  KEEPS_UNKNOWN,
  kindsOf,
  otherFieldsOf,
  type Schema,
  schemaOf,
} from "../../schema/schema.ts";
import type { Refusal } from "../../schema/validate.ts";
import { and, type Formula, field, not, TRUE } from "../../schema/witness/formula.ts";
import { solve } from "../../schema/witness/solve.ts";
import { largerThan, plainView } from "../../schema/witness/view.ts";
import { findingAt } from "./field-finding.ts";
import { type NodePair, pairsAbove } from "./node-pair.ts";
import { confirmed, liftedTo, type Proof, replaced, undecidedBy, witnessOf } from "./proof.ts";
import * as rules from "./schema-rules.ts";

interface Stray {
  /** The object or list that holds it. */
  readonly holder: NodePair;
  /** Its field, or `ITEM` or `VALUE`. */
  readonly step: Step;
  readonly value: Json;
}

const UNKNOWN_FIELD = "unknownField";
const HOLDERS_TRIED = 8;

function withStray(holder: Json, { step, value }: Stray): Json[] {
  if (isList(holder)) return [[...holder, value], ...(holder.length > 0 ? [holder.with(0, value)] : [])];
  const keys = typeof step === "string" ? [step] : ["a", "b", UNKNOWN_FIELD];
  return isObject(holder) ? keys.map((key) => ({ ...holder, [key]: value })) : [];
}

/** Whole objects that the base takes, each without the stray and with it. */
function* probes(stray: Stray): Iterable<readonly [plain: Json, strayed: Json]> {
  const { holder, step } = stray;
  const absent: Formula = typeof step === "string" ? not(field(step)) : TRUE;
  const most = holder.head.limit("maxProperties");
  const [whole] = solve(holder.from.version.schema(), liftedTo(holder.steps, absent)).values;
  const goals = [absent, ...(most === undefined ? [] : [and(absent, largerThan(plainView(holder.base), most - 1))])];
  for (const goal of whole === undefined ? [] : goals) {
    for (const plain of solve(holder.base, goal, { count: HOLDERS_TRIED, focus: [[]], hints: [] }).values)
      for (const strayed of withStray(plain, stray))
        yield [replaced(whole, holder.steps, plain), replaced(whole, holder.steps, strayed)];
  }
}

/** The first probe that the head refuses, as a new object or as an update; with `orChanges`, or stores otherwise. */
function probed(stray: Stray, orChanges: boolean): Proof {
  const isShown = (proof: Proof | undefined): boolean =>
    proof?.result === "lost" && (orChanges || proof.refusals.length > 0);
  const outcome = withinBudget(() => {
    for (const [plain, strayed] of probes(stray)) {
      const attempts = [undefined, ...(orChanges ? [] : [plain as JsonObject])];
      const proof = attempts.map((previous) => confirmed(stray.holder, stray.value, strayed, previous)).find(isShown);
      if (proof) return proof;
    }
    return undefined;
  });
  return undecidedBy(outcome);
}

/** Whether a branch of a combinator could tell that a stray is there, at the end of `steps`. */
function branchSees(branch: Schema, [step, ...rest]: readonly Step[]): boolean {
  if (branch.enum || step === undefined) return branch.enum !== undefined;
  const child = childAt(branch, step);
  const inner = [
    ...(["allOf", "anyOf", "oneOf"] as const).flatMap((keyword) => branch.branches(keyword)),
    ...(branch.not ? [branch.not] : []),
  ];
  const counts = branch.limit("minProperties") !== undefined || branch.limit("maxProperties") !== undefined;
  const names = typeof step === "string" ? branch.required.includes(step) : branch.required.length > 0;
  return (
    (rest.length === 0 && (counts || names)) ||
    (child ? branchSees(child, rest) : step === VALUE && branch.properties.size > 0) ||
    inner.some((other) => branchSees(other, [step, ...rest]))
  );
}

/** To CEL a null field is absent and an unknown one has no name, so only a whole value or a map's entries show them. */
function ruleSees(rule: CelRule, at: Schema, steps: readonly Step[]): boolean {
  if (parseCel(rule.source) instanceof Error) return true;
  const holder = steps.slice(0, -1);
  const leadsToHolder = (path: Focus): boolean =>
    path.every(
      (step, index) =>
        index < holder.length && (step === holder[index] || step === null || typeof holder[index] !== "string"),
    );
  return readsIn(expressionAt(rule, at)).some(
    ({ path, isWhole }) =>
      leadsToHolder(path) && (isWhole || (steps.at(-1) === VALUE && path.length === holder.length)),
  );
}

/** Whether any demand around a stray that is now stored could tell it from none. One more field never lacks a required one. */
function isObserved({ holder, step }: Stray): boolean {
  return [holder, ...pairsAbove(holder)].some(({ head, steps }) => {
    const below: Step[] = [...holder.steps.slice(steps.length), step];
    const branches = schemaOf(without(head.raw, ["properties", "items", "required", "minProperties"]));
    return branchSees(branches, below) || head.rules.some((rule) => ruleSees(rule, head, below));
  });
}

function* refusalOf(
  node: NodePair,
  stray: Stray,
  what: string,
  keyword: string,
  isRefusable = isObserved(stray),
): Iterable<Finding> {
  if (!isRefusable) return;
  const proof = probed(stray, false);
  const details = { keyword: [keyword], witness: witnessOf(proof) };
  if (proof.result === "lost")
    yield findingAt(
      rules.strayRefused,
      node,
      `now keeps ${what}, which was dropped, and the object is then refused: ${refusalWords(proof.refusals)}.`,
      details,
    );
  if (proof.result === "undecided")
    yield findingAt(
      rules.undecided,
      node,
      `now keeps ${what}, which a rule or keyword around it can see; upgate can't tell if that is safe: ${proof.reason}.`,
      details,
    );
}

const refusalWords = ([first]: readonly Refusal[]): string => `${dotted(first?.path ?? []) || "it"} ${first?.reason}`;

/** What becomes of a null that the base replaced by a default, or dropped. */
function* strayNull(node: NodePair, stray: Stray): Iterable<Finding> {
  const { base, head } = node;
  const isEntry = typeof stray.step !== "string";
  const changed = (rule: Rule, change: string, keyword: string): Finding =>
    findingAt(rule, node, change, {
      keyword: [keyword],
      witness: witnessOf(probed(stray, true)),
      extent: head.default,
    });
  if (base.default !== undefined && head.nullable)
    yield changed(
      rules.nullKept,
      `is now nullable, so a null is stored; it was replaced by the default, ${shown(base.default)}.`,
      "nullable",
    );
  else if (base.default !== undefined && isEntry && !equal(base.default, head.default)) {
    if (head.default !== undefined) {
      const [now, old] = contrasted(head.default, base.default);
      yield changed(rules.defaultChanged, `now has a null replaced by ${now}; it was replaced by ${old}.`, "default");
    } else if (stray.step === ITEM)
      yield changed(
        rules.nullRefused,
        `no longer has a default, so a null is no longer replaced by ${shown(base.default)}.`,
        "default",
      );
    else
      yield findingAt(rules.defaultRemoved, node, `no longer has a default, so a null is dropped.`, {
        keyword: ["default"],
      });
  } else if (base.default === undefined && !wasRefused(stray, base)) {
    if (head.nullable)
      yield* refusalOf(
        node,
        stray,
        "a null",
        "nullable",
        stray.step !== ITEM && (head.enum !== undefined || isObserved(stray)),
      );
    else if (isEntry && head.default !== undefined)
      yield findingAt(rules.defaultAdded, node, `now has a null replaced by ${shown(head.default)}.`, {
        keyword: ["default"],
      });
  }
}

function wasRefused({ holder, step }: Stray, schema: Schema): boolean {
  return step === ITEM
    ? schema.type !== undefined || schema.intOrString
    : typeof step === "string" && holder.base.required.includes(step);
}

export function* strayChanges(node: NodePair): Iterable<Finding> {
  const { base, head, parent, steps } = node;
  const step = steps.at(-1);
  if (parent && step !== undefined && !base.nullable) yield* strayNull(node, { holder: parent, step, value: null });
  if (kindsOf(base).includes("object") && !otherFieldsOf(base) && otherFieldsOf(head) === ANYTHING)
    yield* refusalOf(node, { holder: node, step: UNKNOWN_FIELD, value: "a" }, "an unknown field", KEEPS_UNKNOWN);
}
