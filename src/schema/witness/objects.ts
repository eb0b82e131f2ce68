import { perObject } from "../../data/cache.ts";
import { groupBy, unique } from "../../data/collections.ts";
import type { Json } from "../../data/json.ts";
import { spend } from "../budget.ts";
import { fieldNamesOf, fieldOf, otherFieldsOf, type Schema, TEXT } from "../schema.ts";
import { among, and, constant, FALSE, type Formula, type Literal, literalsOf, not, TRUE } from "./formula.ts";
import { holds, storedCount } from "./holds.ts";
import { type Candidates, combinations, LARGEST_COLLECTION, type Problem, type Solve, wantBelow } from "./search.ts";

export interface FieldDemand {
  readonly isNeeded: boolean;
  /** What its value must satisfy, if it is there. */
  readonly formula: Formula;
}

const VARIETY = 24;
const MOST_COMBINATIONS = 800;
const NO_DEMAND: FieldDemand = { isNeeded: false, formula: TRUE };

function forAll(literals: readonly Literal[], is: "some" | "someKey"): Formula {
  return and(...literalsOf(literals, is).flatMap(({ atom, positive }) => (positive ? [] : [not(atom.inner)])));
}

/** What the literals ask of each field. */
export function demandsOf(literals: readonly Literal[]): { readonly names: string[]; of(name: string): FieldDemand } {
  const byName = groupBy(literalsOf(literals, "field"), ({ atom }) => atom.name);
  const [everyValue, everyKey] = [forAll(literals, "some"), forAll(literals, "someKey")];
  return {
    names: [...byName.keys()],
    of(name) {
      const about = byName.get(name) ?? [];
      if (about.length === 0 && everyValue === TRUE && everyKey === TRUE) return NO_DEMAND;
      const parts = about.map(({ atom, positive }) => (positive ? atom.inner : not(atom.inner)));
      return {
        isNeeded: about.some(({ positive }) => positive),
        formula: and(...parts, everyValue, constant(holds(everyKey, name))),
      };
    },
  };
}

export function isImpossibleField(schema: Schema, name: string, formula: Formula, solve: Solve): boolean {
  const child = fieldOf(schema, name);
  return !child || formula === FALSE || solve(child, formula).impossible;
}

/** Whether the number of fields is bound to be wrong. */
function countIsImpossible(
  { schema, literals }: Problem,
  needed: readonly string[],
  possible: () => readonly string[],
): boolean {
  const sizes = literalsOf(literals, "larger");
  const isClash = (least: (typeof sizes)[number]): boolean =>
    sizes.some(
      ({ positive, atom }) =>
        !positive &&
        atom.size <= least.atom.size &&
        `${atom.defaulted} ${atom.dropped}` === `${least.atom.defaulted} ${least.atom.dropped}`,
    );
  return sizes.some((size) =>
    size.positive
      ? isClash(size) || (!otherFieldsOf(schema) && storedCount(possible(), size.atom) <= size.atom.size)
      : storedCount(needed, size.atom) > size.atom.size,
  );
}

const declaredIn = perObject((schema: Schema) => [...fieldNamesOf(schema)]);

export function* objects(problem: Problem): Candidates {
  const { schema, literals, want, solve } = problem;
  const demands = demandsOf(literals);
  const needed = demands.names.filter((name) => demands.of(name).isNeeded);
  const declared = declaredIn(schema);
  const canBeSet = (name: string): boolean => !isImpossibleField(schema, name, demands.of(name).formula, solve);
  if (!needed.every(canBeSet) || countIsImpossible(problem, needed, () => declared.filter(canBeSet))) return true;

  const valuesOf = (name: string, count = 1): readonly Json[] => {
    const child = fieldOf(schema, name);
    return child
      ? solve(child, demands.of(name).formula, count > 1 ? wantBelow(want, name, count) : undefined).values
      : [];
  };
  const fields = new Map<string, Json>();
  const set = (name: string | undefined, value: Json | undefined): boolean =>
    name !== undefined && value !== undefined && Boolean(fields.set(name, value));
  if (!needed.every((name) => set(name, valuesOf(name)[0]))) return false;

  const others = otherFieldsOf(schema);
  const [everyValue, everyKey] = [forAll(literals, "some"), forAll(literals, "someKey")];
  const freshKeys = (demand: Formula, count: number, hints: readonly Json[] = []): string[] => {
    const taken = among("", ...declared, ...demands.names, ...fields.keys());
    return others
      ? (solve(TEXT, and(everyKey, demand, not(taken)), { count, focus: hints.length > 0 ? [[]] : [], hints })
          .values as string[])
      : [];
  };
  const otherValues = (demand: Formula, count = 1): readonly Json[] =>
    others ? solve(others, and(everyValue, demand), count > 1 ? wantBelow(want, null, count) : undefined).values : [];

  for (const { atom } of [...literalsOf(literals, "some"), ...literalsOf(literals, "someKey")].filter(
    ({ positive }) => positive,
  )) {
    const isKey = atom.is === "someKey";
    if ([...fields].some(([name, value]) => holds(atom.inner, isKey ? name : value))) continue;
    const key =
      freshKeys(isKey ? atom.inner : TRUE, 1)[0] ??
      (isKey ? ["", ...declared].find((name) => holds(atom.inner, name)) : undefined);
    if (key !== undefined && set(key, isKey ? valuesOf(key)[0] : otherValues(atom.inner)[0])) continue;
    if (isKey) return solve(TEXT, and(everyKey, atom.inner, others ? TRUE : among(...declared))).impossible;
    return others !== undefined && declared.length === 0 && solve(others, and(everyValue, atom.inner)).impossible;
  }

  for (const { atom } of literalsOf(literals, "larger").filter(({ positive }) => positive)) {
    const lacking = (): number => atom.size + 1 - storedCount(fields.keys(), atom);
    if (lacking() > LARGEST_COLLECTION) return false;
    const counts = (name: string): boolean =>
      !fields.has(name) && !atom.defaulted.includes(name) && !atom.dropped.includes(name);
    for (const name of declared) if (lacking() > 0 && counts(name)) set(name, valuesOf(name)[0]);
    for (const name of lacking() > 0 ? freshKeys(TRUE, lacking()) : []) set(name, otherValues(TRUE)[0]);
  }
  yield Object.fromEntries(fields);

  // Vary what an opaque rule reads, or what has to tell list items apart.
  const readsWhole = want.focus.some((path) => path.length === 0 || path[0] === null);
  const named = want.focus.flatMap(([first]) => (typeof first === "string" ? [first] : []));
  const varied = unique([...named, ...(readsWhole ? [...fields.keys(), ...declared].slice(0, 4) : [])]);
  const count = Math.max(want.count, VARIETY);
  const choices: (readonly [string, Json] | undefined)[][] = varied.map((name) => {
    const given = valuesOf(name, count).map((value) => [name, value] as const);
    return fields.has(name) ? given : [undefined, ...given];
  });
  if (readsWhole && others) {
    const [keys, values] = [freshKeys(TRUE, 8, ["b", ...want.hints]), otherValues(TRUE, count)];
    choices.push([
      undefined,
      ...(keys.length > 0 && values.length > 0
        ? (combinations<Json>([keys, values], 60) as Iterable<[string, Json]>)
        : []),
    ]);
  }
  for (const picks of combinations(
    choices.filter(({ length }) => length > 0),
    MOST_COMBINATIONS + count,
  )) {
    spend(fields.size + picks.length);
    yield Object.fromEntries([...fields, ...picks.filter((pick) => pick !== undefined)]);
  }
  return false;
}
