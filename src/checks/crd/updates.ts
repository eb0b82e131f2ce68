// Rules on updates are solved as rules on a pair: an object with the fields `self` and `oldSelf`.

import { get, isObject, type Json, type JsonObject } from "../../data/json.ts";
import { Undecided, withinBudget } from "../../schema/budget.ts";
import { normalise } from "../../schema/cel/normalise.ts";
import { expressionAt, expressionOf, isTransition } from "../../schema/cel/rule.ts";
import { call, type Expr, fingerprint, id, select, substitute } from "../../schema/cel/syntax.ts";
import { isFormatted } from "../../schema/cel/values.ts";
import { childrenOf } from "../../schema/children.ts";
import { seenAlike } from "../../schema/likeness.ts";
import { type CelRule, type Schema, schemaOf } from "../../schema/schema.ts";
import { along } from "../../schema/witness/cel-paths.ts";
import { among, and, type Formula, field, not, or, TRUE } from "../../schema/witness/formula.ts";
import { celFormula } from "../../schema/witness/from-cel.ts";
import { solve } from "../../schema/witness/solve.ts";
import { plainView, type View } from "../../schema/witness/view.ts";
import { type NodePair, pairsAbove } from "./node-pair.ts";
import { confirmed, liftedTo, type Proof, replaced, SAFE, undecidedBy } from "./proof.ts";

interface PlacedRule {
  readonly rule: CelRule;
  /** The schema that has the rule. */
  readonly schema: Schema;
  readonly path: readonly string[];
}

const IMMUTABLE = fingerprint(call("==", id("self"), id("oldSelf")));
const ALTERNATIVES = 6;

function pairOf({ raw }: Schema): Schema {
  const { default: _default, nullable: _nullable, ...side } = raw;
  return schemaOf({ type: "object", required: ["oldSelf", "self"], properties: { self: side, oldSelf: side } });
}

function withOld({ optionalOldSelf }: CelRule, expr: Expr, old: Expr): Expr {
  return substitute(expr, "oldSelf", optionalOldSelf ? call("optional.of", old) : old);
}

/** The pairs that a rule allows. It only runs where both sides have its field. */
function allowedBy({ rule, schema, path }: PlacedRule, view: View): Formula {
  const [newPath, oldPath] = [
    ["self", ...path],
    ["oldSelf", ...path],
  ];
  const reach = (names: readonly string[]): Expr =>
    names.reduce((target, name) => select(target, name.replaceAll("__", "__underscores__")), id("self"));
  const expr = withOld(rule, substitute(expressionAt(rule, schema), "self", reach(newPath)), reach(oldPath));
  return or(not(along(view, newPath)), not(along(view, oldPath)), celFormula(expr, view));
}

const childSchemasOf = (schema: Schema): Schema[] => childrenOf(schema).map(([, child]) => child);

/** An optional `oldSelf` holds a list or an object as plain JSON, and some values then compare otherwise. */
function differsUntyped(schema: Schema): boolean {
  return schema.nullable || schema.keepsUnknown || isFormatted(schema) || childSchemasOf(schema).some(differsUntyped);
}

function transitionsAt(schema: Schema, path: readonly string[]): PlacedRule[] {
  return schema.rules.filter(isTransition).map((rule) => ({ rule, schema, path }));
}

function transitionsBelow(schema: Schema, path: readonly string[]): PlacedRule[] {
  return [...schema.properties].flatMap(([name, child]) => [
    ...transitionsAt(child, [...path, name]),
    ...transitionsBelow(child, [...path, name]),
  ]);
}

/** Looks for an update that the base allows and that one of the head's rules refuses. */
export function proveUpdate(node: NodePair, rule: CelRule): Proof {
  const lineage = [node, ...pairsAbove(node)];
  const outcome = withinBudget((): Proof | undefined => {
    const isFrozen = lineage.some(({ base }) =>
      base.rules.some((old) => isTransition(old) && fingerprint(normalise(expressionOf(old))) === IMMUTABLE),
    );
    const unchanged = (): Formula =>
      celFormula(withOld(rule, expressionAt(rule, node.head), id("self")), { shape: node.base, schema: node.head });
    // Values that the base takes for equal, such as 60s and 1m, must still look equal.
    const isArguable =
      !rule.optionalOldSelf || !(node.head.keepsUnknown || childSchemasOf(node.head).some(differsUntyped));
    if (
      isArguable &&
      isFrozen &&
      seenAlike(expressionAt(rule, node.head), node.base, node.head) &&
      solve(node.base, not(unchanged())).impossible
    )
      return SAFE;

    // The base's rules further up count too, as far as plain fields connect them.
    const firstItem = lineage.findIndex(({ steps }) => typeof steps.at(-1) !== "string");
    const connected = lineage.slice(0, firstItem + 1);
    const top = connected.findLast(({ base }) => base.rules.some(isTransition)) ?? node;
    const pathTo = ({ steps }: NodePair): string[] => steps.slice(top.steps.length) as string[];
    const known = connected
      .slice(0, connected.indexOf(top) + 1)
      .flatMap((above) => transitionsAt(above.base, pathTo(above)));
    const shape = pairOf(top.base);
    const goal = and(
      not(allowedBy({ rule, schema: node.head, path: pathTo(node) }, { shape, schema: pairOf(top.head) })),
      ...[...known, ...transitionsBelow(node.base, pathTo(node))].map((old) => allowedBy(old, plainView(shape))),
    );
    const first = solve(shape, goal);
    if (first.impossible) return isArguable ? SAFE : undefined;
    const [whole] = solve(node.from.version.schema(), liftedTo(top.steps, and())).values;
    const tryPair = (pair: Json): Proof | undefined => {
      const [object, previous] = ["self", "oldSelf"].map((side) => replaced(whole, top.steps, get(pair, side) ?? null));
      const proof = whole === undefined ? undefined : confirmed(node, pair, object, previous as JsonObject);
      return proof?.result === "lost" && proof.refusals.length > 0 ? proof : undefined;
    };
    const more = (): readonly Json[] => solve(shape, goal, { count: ALTERNATIVES, focus: [], hints: [] }).values;
    return first.values.map(tryPair).find(Boolean) ?? more().map(tryPair).find(Boolean);
  });
  return undecidedBy(outcome);
}

/** A rule on updates didn't run while its field was unset. With a default, the field is never unset. */
export function proveFirstSetting(node: NodePair): Proof {
  const { parent, base, head } = node;
  const name = node.steps.at(-1);
  if (!parent || typeof name !== "string" || !head.rules.some(isTransition)) return SAFE;
  const outcome = withinBudget(() => {
    const [unset] = solve(node.from.version.schema(), liftedTo(parent.steps, not(field(name)))).values;
    const { values } = solve(base, TRUE, { count: ALTERNATIVES, focus: [[]], hints: [] });
    const proofs = isObject(unset)
      ? values.map((value) => confirmed(node, value, replaced(unset, node.steps, value), unset))
      : [];
    return proofs.find((proof) => proof?.result === "lost" && proof.refusals.length > 0);
  });
  return undecidedBy(outcome);
}

/** Under other keys, other items count as one and the same, and the rules on updates of an item then bind them. */
export function proveRekeying(node: NodePair): Proof | undefined {
  const { base, head } = node;
  const item = head.listType === "map" ? head.items : undefined;
  if (!item || !base.items || transitionsAt(item, []).length + transitionsBelow(item, []).length === 0)
    return undefined;
  const outcome = withinBudget(() => {
    const [whole] = solve(node.from.version.schema(), liftedTo(node.steps, and())).values;
    const names = [...(base.items as Schema).properties.keys()];
    const filled = and(...names.map((name) => field(name)));
    const [first] = solve(base.items as Schema, filled).values;
    if (whole === undefined || !isObject(first)) return undefined;
    // The same item by the new keys, and another in every other field that can differ.
    const otherValueOf = (name: string): Json | undefined => {
      const [differing] = solve(base.items as Schema, and(filled, field(name, not(among(first[name] ?? null))))).values;
      return get(differing, name) ?? first[name];
    };
    const other = Object.fromEntries(
      names.map((name) => [name, head.uniqueBy?.includes(name) ? first[name] : otherValueOf(name)]),
    );
    return confirmed(
      node,
      [other],
      replaced(whole, node.steps, [other]),
      replaced(whole, node.steps, [first]) as JsonObject,
    );
  });
  return outcome instanceof Undecided ? undefined : outcome;
}
