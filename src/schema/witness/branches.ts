import { perObject, remember } from "../../data/cache.ts";
import { groupBy } from "../../data/collections.ts";
import { spend } from "../budget.ts";
import type { Kind, Schema } from "../schema.ts";
import { and, type Formula, type Literal, literalsOf, not } from "./formula.ts";
import { truthForKind } from "./holds.ts";
import { demandsOf, isImpossibleField } from "./objects.ts";
import type { Solve } from "./search.ts";

/** Roughly how much has to be written to satisfy a formula: trying the least first keeps witnesses small. */
const effortOf: (formula: Formula) => number = perObject((formula: Formula) => {
  if (formula.op === "literal")
    return formula.positive ? (formula.atom.is === "opaque" ? 3 : 1) : formula.atom.is === "opaque" ? 2 : 0;
  const efforts = formula.parts.map(effortOf);
  return formula.op === "and" ? efforts.reduce((sum, effort) => sum + effort, 0) : Math.min(...efforts);
});

/** Whether opaque comparisons of one quantity leave it no value. */
function scalesClash(literals: readonly Literal[]): boolean {
  return [...groupBy(literalsOf(literals, "opaque"), ({ atom }) => atom.scale.name).values()].some((group) => {
    // With only negations, the expression may simply fail.
    if (!group.some(({ positive }) => positive)) return false;
    const bounds = group.map(({ atom }) => atom.scale.bound);
    const points = bounds.flatMap((bound) => [
      bound - 1 - Math.abs(bound),
      bound + 1 + Math.abs(bound),
      ...bounds.map((other) => (bound + other) / 2),
    ]);
    const fits = (point: number): boolean =>
      group.every(({ positive, atom: { scale } }) => scale.signs.includes(Math.sign(point - scale.bound)) === positive);
    return !(
      group[0].atom.scale.isWhole ? points.flatMap((point) => [Math.floor(point), Math.ceil(point)]) : points
    ).some(fits);
  });
}

/** Each way of satisfying the formula with a value of one kind, as a set of literals. Together they cover every such value. */
export function* branchesOf(formula: Formula, kind: Kind, schema: Schema, solve: Solve): Generator<readonly Literal[]> {
  /** What the literals chosen so far already say about a formula. */
  function judge(chosen: ReadonlyMap<number, Literal>): (part: Formula) => boolean | undefined {
    const demands = demandsOf([...chosen.values()]);
    const known = new Map<number, boolean | undefined>();
    const ofLiteral = ({ id, atom, positive }: Literal): boolean | undefined => {
      if (chosen.has(id) || chosen.has(-id)) return chosen.has(id);
      let truth = truthForKind(atom, kind);
      if (truth === undefined && atom.is === "field") {
        const { isNeeded, formula: given } = demands.of(atom.name);
        if (isImpossibleField(schema, atom.name, and(given, atom.inner), solve)) truth = false;
        else if (isNeeded && isImpossibleField(schema, atom.name, and(given, not(atom.inner)), solve)) truth = true;
      }
      return truth === undefined ? undefined : truth === positive;
    };
    const truthOf = (part: Formula): boolean | undefined =>
      remember(known, part.id, () => {
        spend(2);
        if (part.op === "literal") return ofLiteral(part);
        const deciding = part.op === "or";
        if (part.parts.some((inner) => truthOf(inner) === deciding)) return deciding;
        return part.parts.some((inner) => truthOf(inner) === undefined) ? undefined : !deciding;
      });
    return truthOf;
  }

  function* extend(given: ReadonlyMap<number, Literal>, pending: readonly Formula[]): Generator<readonly Literal[]> {
    spend(given.size + pending.length);
    const chosen = new Map(given);
    const choices: Extract<Formula, { op: "and" | "or" }>[] = [];
    for (const part of pending.flatMap((item) => (item.op === "and" ? item.parts : [item]))) {
      if (part.op !== "literal") choices.push(part);
      else if (chosen.has(-part.id) || truthForKind(part.atom, kind) === !part.positive) return;
      else if (truthForKind(part.atom, kind) === undefined) chosen.set(part.id, part);
    }
    const literals = [...chosen.values()];
    if (scalesClash(literals)) return;
    // A list of allowed values is simply tried, one by one.
    const isListed = literalsOf(literals, "among").some(({ positive }) => positive);
    const truthOf = judge(chosen);
    const open = (isListed ? [] : choices)
      .filter((choice) => truthOf(choice) !== true)
      .map((choice) => ({ choice, options: choice.parts.filter((option) => truthOf(option) !== false) }));
    const next =
      open.find(({ options }) => options.length === 0) ?? open.find(({ options }) => options.length === 1) ?? open[0];
    if (!next) return yield literals;
    const rest = open.filter((other) => other !== next).map(({ choice }) => choice);
    for (const option of next.options.toSorted((a, b) => effortOf(a) - effortOf(b)))
      yield* extend(chosen, [option, ...rest]);
  }

  yield* extend(new Map(), [formula]);
}
