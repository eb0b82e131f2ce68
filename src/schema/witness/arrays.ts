import { uniqueBy } from "../../data/collections.ts";
import { canonical, type Json } from "../../data/json.ts";
import { spend } from "../budget.ts";
import type { ValuePath } from "../cel/reads.ts";
import { itemsOf } from "../schema.ts";
import { store } from "../store.ts";
import { itemKey } from "../validate.ts";
import { among, and, field, literalsOf, not } from "./formula.ts";
import { type Candidates, combinations, LARGEST_COLLECTION, type Problem, sizeRange, wantBelow } from "./search.ts";

const VARIETY = 24;
const MOST_PAIRS = 600;

export function* arrays(problem: Problem): Candidates {
  const { schema, literals, want, solve } = problem;
  const { least, most } = sizeRange(literals);
  const items = itemsOf(schema);
  const quantified = literalsOf(literals, "some");
  const everyItem = and(...quantified.filter(({ positive }) => !positive).map(({ atom }) => not(atom.inner)));
  const demands = quantified.filter(({ positive }) => positive).map(({ atom }) => and(everyItem, atom.inner));
  const uniqueness = literalsOf(literals, "unique");
  const distinct = uniqueness.filter(({ positive }) => positive).map(({ atom }) => atom);
  const repeated = uniqueness.filter(({ positive }) => !positive).map(({ atom }) => atom.keys);

  // Items that differ in some keys differ in any more keys, and as a whole.
  const follows = (keys: readonly string[]): boolean =>
    distinct.some(
      (given) =>
        keys.length === 0 ||
        (given.keys.length > 0 && given.keys.every((key) => keys.includes(key)) && given.keys.length < keys.length),
    );
  const shortest = Math.max(least, repeated.length > 0 ? 2 : Number(demands.length > 0));
  if (shortest > most || repeated.some(follows)) return true;
  if ([...demands, ...(shortest > 0 ? [everyItem] : [])].some((demand) => solve(items, demand).impossible)) return true;
  if (most === 1 && demands.length > 1 && solve(items, and(...demands)).impossible) return true;
  if (distinct.length > 0 && shortest > (items.enum?.length ?? (items.type === "boolean" ? 2 : shortest))) return true;
  if (shortest > LARGEST_COLLECTION) return false;
  if (shortest === 0) yield [];
  if (most === 0) return true;

  const keyFocus = uniqueness.flatMap(({ atom }): ValuePath[] =>
    atom.keys.length > 0 ? atom.keys.map((key) => [key]) : [[]],
  );
  const itemWant = wantBelow(want, null, Math.max(want.count, VARIETY, distinct.length > 0 ? shortest + 4 : 0));
  const padded = (start: readonly Json[], size = shortest): Json[] => {
    if (start.length >= size) return [...start];
    spend(size);
    const [first] = distinct;
    if (!first)
      return [
        ...start,
        ...solve(items, everyItem).values.flatMap((item) => Array<Json>(size - start.length).fill(item)),
      ];
    const spare = solve(items, everyItem, { count: size + start.length, focus: keyFocus, hints: [] }).values;
    return uniqueBy([...start, ...spare], (item) => itemKey(store(first.items, item), first.keys)).slice(0, size);
  };
  const together = demands.length > 0 ? solve(items, and(...demands)).values : [];
  const needed = together.length > 0 ? together : demands.flatMap((demand) => solve(items, demand).values);
  yield padded(needed, Math.max(shortest, 1));

  const varied = { ...itemWant, focus: [...itemWant.focus, ...keyFocus] };
  // A rule that looks for items of one type needs such items, with whatever else their type demands.
  const named = itemWant.focus.flatMap(([name]) =>
    typeof name === "string" && items.properties.get(name)?.enum ? [name] : [],
  );
  const typed = named.flatMap((name) =>
    want.hints
      .slice(0, 6)
      .flatMap((hint) => solve(items, and(everyItem, field(name, among(hint))), { ...varied, count: 8 }).values),
  );
  const pool = uniqueBy([...typed, ...solve(items, everyItem, varied).values], canonical);
  for (const item of together.length > 0 ? solve(items, and(...demands), varied).values : []) yield padded([item]);
  for (const item of pool) yield padded([...needed, item]);
  for (const size of want.hints.filter((hint) => typeof hint === "number" && hint > 1 && hint < 200) as number[]) {
    yield* [padded(needed, size), padded(needed, size + 1), [...needed, ...pool.slice(0, size + 1)]];
  }
  for (const pair of pool.length > 0 ? combinations([pool, pool], MOST_PAIRS) : []) yield padded([...needed, ...pair]);
  return false;
}
