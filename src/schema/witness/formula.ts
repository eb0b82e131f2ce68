// The one language that keywords and CEL rules are translated to: a condition on a value as a user writes it.

import { perObject, perRun, remember } from "../../data/cache.ts";
import { uniqueBy } from "../../data/collections.ts";
import { canonical, type Json } from "../../data/json.ts";
import { spend, Undecided } from "../budget.ts";
import type { ValuePath } from "../cel/reads.ts";
import type { Format } from "../formats.ts";
import type { Kind, Schema } from "../schema.ts";

/** A CEL expression that can only be tried on values. It still says something about one quantity, its `scale`. */
export interface Opaque {
  readonly is: "opaque";
  readonly name: string;
  readonly test: (value: Json) => boolean;
  readonly reads: readonly ValuePath[];
  readonly hints: readonly Json[];
  readonly scale: {
    readonly name: string;
    readonly bound: number;
    readonly isWhole: boolean;
    readonly signs: readonly number[];
  };
}

/** An atom is false for the kinds of value that it doesn't speak of. */
export type Atom =
  | { readonly is: "kind"; readonly kinds: readonly Kind[] }
  | { readonly is: "among"; readonly values: readonly Json[] }
  | { readonly is: "above"; readonly bound: number; readonly orEqual: boolean }
  | { readonly is: "multiple"; readonly factor: number }
  | {
      readonly is: "larger";
      readonly size: number;
      readonly defaulted: readonly string[];
      readonly dropped: readonly string[];
    }
  | { readonly is: "matches"; readonly pattern: string }
  | { readonly is: "format"; readonly format: Format }
  | { readonly is: "unique"; readonly keys: readonly string[]; readonly items: Schema; readonly mark: string }
  | { readonly is: "field"; readonly name: string; readonly inner: Formula }
  | { readonly is: "some"; readonly inner: Formula }
  | { readonly is: "someKey"; readonly inner: Formula }
  | Opaque;

export interface Literal<Of extends Atom = Atom> {
  readonly op: "literal";
  /** Equal for formulas that are written alike; a literal's negation has the opposite id. */
  readonly id: number;
  readonly atom: Of;
  readonly positive: boolean;
}

export type Formula = Literal | { readonly op: "and" | "or"; readonly id: number; readonly parts: readonly Formula[] };

export const TRUE: Formula = { op: "and", id: 1, parts: [] };
export const FALSE: Formula = { op: "or", id: -1, parts: [] };

const ids = perRun(() => new Map<string, number>());

function idOf(key: string): number {
  spend(2);
  return remember(ids(), key, () => ids().size + 2);
}

function keyOf(atom: Atom): string {
  if ("inner" in atom) return `${atom.inner.id} ${"name" in atom ? atom.name : ""}`;
  if (atom.is === "unique")
    return (
      canonical(atom.keys.toSorted().map((key) => [key, atom.items.properties.get(key)?.default ?? null])) + atom.mark
    );
  return atom.is === "opaque" ? atom.name : atom.is === "format" ? atom.format.name : canonical(atom as Json);
}

export function atom(of: Atom): Formula {
  if ("inner" in of && of.inner === FALSE) return FALSE;
  return { op: "literal", id: idOf(`${of.is} ${keyOf(of)}`), atom: of, positive: true };
}

function join(op: "and" | "or", formulas: readonly Formula[]): Formula {
  const [neutral, deciding] = op === "and" ? [TRUE, FALSE] : [FALSE, TRUE];
  const parts = uniqueBy(
    formulas.flatMap((formula) => (formula.op === op ? formula.parts : formula)),
    ({ id }) => id,
  );
  const present = new Set(parts.map(({ id }) => id));
  if (parts.some((part) => part === deciding || present.has(-part.id))) return deciding;
  return parts.length > 1 ? { op, id: idOf(`${op} ${[...present].sort()}`), parts } : (parts[0] ?? neutral);
}

export const and = (...formulas: Formula[]): Formula => join("and", formulas);
export const or = (...formulas: Formula[]): Formula => join("or", formulas);

export const not: (formula: Formula) => Formula = perObject((formula: Formula) =>
  formula.op === "literal"
    ? { ...formula, id: -formula.id, positive: !formula.positive }
    : join(formula.op === "and" ? "or" : "and", formula.parts.map(not)),
);

export const constant = (value: boolean): Formula => (value ? TRUE : FALSE);
export const isKind = (...kinds: readonly Kind[]): Formula => atom({ is: "kind", kinds });
export const isNumber = (): Formula => isKind("integer", "fraction");
export const among = (...values: readonly Json[]): Formula => atom({ is: "among", values });
export const above = (bound: number, orEqual: boolean): Formula => atom({ is: "above", bound, orEqual });
export const matching = (pattern: string): Formula => atom({ is: "matches", pattern });
export const field = (name: string, inner: Formula = TRUE): Formula => atom({ is: "field", name, inner });
export const some = (inner: Formula): Formula => atom({ is: "some", inner });
export const someKey = (inner: Formula): Formula => atom({ is: "someKey", inner });

/** A condition of which nothing is known but how to try it on a value. The same name means the same condition. */
export function tried(name: string, test: Opaque["test"], hints: readonly Json[] = []): Formula {
  return atom({ is: "opaque", name, test, reads: [[]], hints, scale: { name, bound: 0, isWhole: false, signs: [0] } });
}

/** A condition that can't even be tried. */
export function unknowable(name: string, reason: string): Formula {
  return tried(name, () => {
    throw new Undecided(reason);
  });
}

export function larger(size: number, defaulted: readonly string[] = [], dropped: readonly string[] = []): Formula {
  return atom({ is: "larger", size, defaulted, dropped });
}

export function literalsOf<Is extends Atom["is"]>(
  literals: readonly Literal[],
  is: Is,
): Literal<Extract<Atom, { is: Is }>>[] {
  return literals.filter((literal) => literal.atom.is === is) as Literal<Extract<Atom, { is: Is }>>[];
}
