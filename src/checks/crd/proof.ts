// Turns "is there an object that…" into a search, and runs whatever it finds through both schemas before believing it.
import { type DataPath, equal, get, isList, isObject, type Json, type JsonObject, without } from "../../data/json.ts";
import { ITEM, type Step, VALUE } from "../../data/path.ts";
import type { Witness } from "../../model/evidence.ts";
import { Undecided, withinBudget } from "../../schema/budget.ts";
import { store } from "../../schema/store.ts";
import { type Objection, validate } from "../../schema/validate.ts";
import { type Formula, field, some } from "../../schema/witness/formula.ts";
import { solve } from "../../schema/witness/solve.ts";
import { type NodePair, pairsAbove, type Versioned } from "./node-pair.ts";

export type Proof =
  | { readonly result: "safe" }
  | { readonly result: "undecided"; readonly reason: string }
  /** `value` is what is lost at the node itself. Without a witness, only the rest of the object couldn't be built. */
  | {
      readonly result: "lost";
      readonly value: Json;
      readonly witness?: Witness;
      readonly refusals: readonly Objection[];
    };

export const SAFE: Proof = { result: "safe" };
export const NOTHING_FOUND = "no object was found that it refuses, and none could be ruled out";

/** What the head does to an object. */
export interface ObjectEffect {
  readonly refusals: readonly Objection[];
  readonly pruned: readonly DataPath[];
  /** What the base already dropped. */
  readonly prunedBefore: readonly DataPath[];
  readonly isChanged: boolean;
}

/** Undefined if the base refuses the object too. Throws `Undecided`. */
export function effectOn(
  from: Versioned,
  to: Versioned,
  object: JsonObject,
  previous?: JsonObject,
): ObjectEffect | undefined {
  const [base, head] = [from.version.schema(), to.version.schema()];
  const old = previous && store(base, previous);
  if (old && validate(base, old).length > 0) return undefined;
  const prunedBefore: DataPath[] = [];
  const before = store(base, object, prunedBefore);
  if (validate(base, before, old).length > 0) return undefined;
  const pruned: DataPath[] = [];
  const apiVersion = `${to.crd.group}/${to.version.name}`;
  const after = store(head, { ...object, apiVersion, kind: to.crd.kind }, pruned);
  const heldValue = (path: DataPath): boolean => get(object, ...path) !== null;
  return {
    refusals: validate(head, after, old && store(head, old)),
    pruned: pruned.filter((path) => heldValue(path) && get(before, ...path) !== undefined),
    prunedBefore: prunedBefore.filter(heldValue),
    isChanged: !equal(
      without(before as JsonObject, ["apiVersion", "kind"]),
      without(after as JsonObject, ["apiVersion", "kind"]),
    ),
  };
}

export function liftedTo(steps: readonly Step[], goal: Formula): Formula {
  return steps.reduceRight((inner, step) => (step === ITEM || step === VALUE ? some(inner) : field(step, inner)), goal);
}

function inUsualOrder({ apiVersion, kind, metadata, ...rest }: JsonObject): JsonObject {
  return { apiVersion, kind, metadata, ...rest };
}

function asWritten({ from }: NodePair, object: JsonObject): Pick<Witness, "object" | "subresource"> {
  const isThroughStatus = object.status !== undefined && from.version.subresources.status;
  return { object: inUsualOrder(object), ...(isThroughStatus ? { subresource: "status" } : {}) };
}

/** For a demand that the validator doesn't make: an object that the base takes, whose value at the node satisfies `goal`. */
export function acceptedByBase(node: NodePair, goal: () => Formula): ReturnType<typeof asWritten> | "none" | "unknown" {
  const schema = node.from.version.schema();
  const outcome = withinBudget(() => {
    if (solve(node.base, goal()).impossible) return "none";
    const {
      impossible,
      values: [object],
    } = solve(schema, liftedTo(node.steps, goal()));
    if (isObject(object) && validate(schema, store(schema, object)).length === 0) return asWritten(node, object);
    return impossible ? "none" : "unknown";
  });
  return outcome instanceof Undecided ? "unknown" : outcome;
}

/** A proof from a whole object, if the head really treats it differently. */
export function confirmed(
  node: NodePair,
  value: Json,
  object: Json | undefined,
  previous?: JsonObject,
): Proof | undefined {
  const effects = isObject(object) ? effectOn(node.from, node.to, object, previous) : undefined;
  if (!effects || !isObject(object) || (effects.refusals.length === 0 && !effects.isChanged)) return undefined;
  const effect = effects.refusals.length > 0 ? "refused" : effects.pruned.length > 0 ? "pruned" : "changed";
  const witness: Witness = {
    effect,
    ...asWritten(node, object),
    ...(previous && { previous: inUsualOrder(previous) }),
  };
  return { result: "lost", value, refusals: effects.refusals, ...(node.to.version.served && { witness }) };
}

export function undecidedBy(outcome: Proof | Undecided | undefined): Proof {
  return outcome instanceof Undecided
    ? { result: "undecided", reason: outcome.message }
    : (outcome ?? { result: "undecided", reason: NOTHING_FOUND });
}

function hasRulesAbove(node: NodePair): boolean {
  return pairsAbove(node).some(
    ({ base }) => base.rules.length > 0 || ["allOf", "anyOf", "oneOf", "not"].some((keyword) => base.raw[keyword]),
  );
}

/** Whether the node's own schema leaves no value that satisfies `goal`. It is much quicker than `prove`. */
export function isRuledOut(node: NodePair, goal: () => Formula): boolean {
  return withinBudget(() => solve(node.base, goal()).impossible) === true;
}

/** Looks for an object that the base accepts and whose value at the node satisfies `goal`. */
export function prove(node: NodePair, goal: () => Formula): Proof {
  const local = withinBudget(() => solve(node.base, goal()));
  if (local instanceof Undecided) return undecidedBy(local);
  if (local.impossible) return SAFE;
  const [value] = local.values;
  const whole = withinBudget(() => {
    const { impossible, values } = solve(node.from.version.schema(), liftedTo(node.steps, goal()));
    return impossible ? SAFE : values.length === 0 ? "unbuilt" : confirmed(node, value ?? null, values[0]);
  });
  const isUnbuilt = whole === "unbuilt" || whole instanceof Undecided;
  if (isUnbuilt && value !== undefined && !hasRulesAbove(node)) return { result: "lost", value, refusals: [] };
  return undecidedBy(whole === "unbuilt" ? undefined : whole);
}

/** The smallest object that a version accepts, as proof that its clients lose something. */
export function unservedWitness({ version }: Versioned): Witness | undefined {
  const object = withinBudget(() => {
    const [found] = solve(version.schema(), field("metadata")).values;
    return isObject(found) && validate(version.schema(), store(version.schema(), found)).length === 0
      ? found
      : undefined;
  });
  return object && !(object instanceof Undecided) && version.served
    ? { effect: "unserved", object: inUsualOrder(object as JsonObject) }
    : undefined;
}

export function witnessOf(proof: Proof): Witness | undefined {
  return proof.result === "lost" ? proof.witness : undefined;
}

/** `whole` with the first value at the node replaced. */
export function replaced(whole: Json | undefined, steps: NodePair["steps"], value: Json): Json {
  const [step, ...rest] = steps;
  if (step === undefined) return value;
  if (isList(whole)) return whole.with(0, replaced(whole[0], rest, value));
  const fields = isObject(whole) ? whole : {};
  const name = typeof step === "string" ? step : (Object.keys(fields).at(-1) ?? "a");
  return { ...fields, [name]: replaced(get(fields, name), rest, value) };
}
