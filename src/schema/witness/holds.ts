import { remember } from "../../data/cache.ts";
import { unique } from "../../data/collections.ts";
import { entriesOf, equal, get, isList, isObject, type Json } from "../../data/json.ts";
import { spend } from "../budget.ts";
import { hasFormat } from "../formats.ts";
import { matches } from "../pattern/regex.ts";
import { type Kind, kindOf } from "../schema.ts";
import { store } from "../store.ts";
import { isMultiple, itemKey, sizeOf } from "../validate.ts";
import type { Atom, Formula } from "./formula.ts";

const SPEAKS_OF: Partial<Record<Atom["is"], readonly Kind[]>> = {
  above: ["integer", "fraction"],
  multiple: ["integer", "fraction"],
  larger: ["string", "array", "object"],
  matches: ["string"],
  format: ["string"],
  unique: ["array"],
  field: ["object"],
  some: ["array", "object"],
  someKey: ["object"],
};

/** The atom's truth, where the kind of value settles it. */
export function truthForKind(atom: Atom, kind: Kind): boolean | undefined {
  if (atom.is === "kind") return atom.kinds.includes(kind);
  const applies =
    atom.is === "among"
      ? atom.values.some((value) => kindOf(value) === kind)
      : (SPEAKS_OF[atom.is]?.includes(kind) ?? true);
  return applies ? undefined : false;
}

/** How many fields an object has once it is stored. */
export function storedCount(names: Iterable<string>, { defaulted, dropped }: Extract<Atom, { is: "larger" }>): number {
  return unique([...names, ...defaulted]).filter((name) => !dropped.includes(name)).length;
}

function atomHolds(atom: Atom, value: Json): boolean {
  switch (atom.is) {
    case "kind":
      return true;
    case "among":
      return atom.values.some((allowed) => equal(allowed, value));
    case "above":
      return (value as number) > atom.bound || (atom.orEqual && value === atom.bound);
    case "multiple":
      return isMultiple(value as number, atom.factor);
    case "larger":
      return (isObject(value) ? storedCount(Object.keys(value), atom) : sizeOf(value)) > atom.size;
    case "matches":
      return matches(atom.pattern, value as string);
    case "format":
      return hasFormat(atom.format, value as string);
    case "unique":
      return (
        new Set((value as Json[]).map((item) => itemKey(store(atom.items, item), atom.keys))).size === sizeOf(value)
      );
    case "field": {
      const inner = get(value, atom.name);
      return inner !== undefined && holds(atom.inner, inner);
    }
    case "some":
      return (isList(value) ? value : entriesOf(value).map(([, item]) => item)).some((item) => holds(atom.inner, item));
    case "someKey":
      return entriesOf(value).some(([key]) => holds(atom.inner, key));
    case "opaque":
      return atom.test(value);
  }
}

/** Throws `Undecided` if a CEL rule can't be evaluated. */
export function holds(formula: Formula, value: Json): boolean {
  const known = new Map<number, boolean>();
  const visit = (part: Formula): boolean =>
    remember(known, part.id, () => {
      spend(1);
      if (part.op !== "literal") return part.op === "and" ? part.parts.every(visit) : part.parts.some(visit);
      return (truthForKind(part.atom, kindOf(value)) ?? atomHolds(part.atom, value)) === part.positive;
    });
  return visit(formula);
}
