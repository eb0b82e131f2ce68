// Finds a value that a schema accepts and that satisfies a goal, or proves that there is none. Every value that it gives has
// been tested against the formula; every "impossible" rests on a builder that has covered all candidates.
import { perRun, remember } from "../../data/cache.ts";
import { uniqueBy } from "../../data/collections.ts";
import { canonical, type Json } from "../../data/json.ts";
import { OutOfBudget, spend, Undecided } from "../budget.ts";
import { type Kind, kindOf, kindsOf, type Schema } from "../schema.ts";
import { arrays } from "./arrays.ts";
import { branchesOf } from "./branches.ts";
import { and, FALSE, type Formula, type Literal, literalsOf } from "./formula.ts";
import { ownFormula } from "./from-schema.ts";
import { holds } from "./holds.ts";
import { fractions, integers } from "./numbers.ts";
import { objects } from "./objects.ts";
import { type Candidates, ONE, type Problem, type SearchOptions, type Solutions } from "./search.ts";
import { strings } from "./strings.ts";

const MOST_FRUITLESS_BRANCHES = 24;
const MOST_VARIED_BRANCHES = 6;

function* exactly(values: readonly Json[]): Candidates {
  yield* values;
  return true;
}

const BUILDERS: Readonly<Record<Kind, (problem: Problem) => Candidates>> = {
  string: strings,
  integer: integers,
  fraction: fractions,
  object: objects,
  array: arrays,
  boolean: () => exactly([true, false]),
  null: () => exactly([null]),
};

function candidatesFor(kind: Kind, schema: Schema, literals: readonly Literal[], asked: SearchOptions): Candidates {
  const listed = literalsOf(literals, "among").find(({ positive }) => positive);
  if (listed) return exactly(listed.atom.values.filter((value) => kindOf(value) === kind));
  const opaque = literalsOf(literals, "opaque").map(({ atom }) => atom);
  const want = {
    count: asked.count,
    focus: uniqueBy([...opaque.flatMap(({ reads }) => reads), ...asked.focus], canonical),
    hints: uniqueBy([...opaque.flatMap(({ hints }) => hints), ...asked.hints], canonical),
  };
  return BUILDERS[kind]({ schema, literals, want, solve });
}

/** Undefined if a rule can't be evaluated on the value. */
function tryOn(formula: Formula, value: Json): boolean | undefined {
  try {
    return holds(formula, value);
  } catch (error) {
    if (error instanceof Undecided && !(error instanceof OutOfBudget)) return undefined;
    throw error;
  }
}

function take(candidates: Candidates, formula: Formula, count: number): Solutions {
  const found = new Map<string, Json>();
  let isCertain = true;
  for (let next = candidates.next(); ; next = candidates.next()) {
    if (next.done) return { values: [...found.values()], impossible: found.size === 0 && isCertain && next.value };
    const fits = tryOn(formula, next.value);
    isCertain &&= fits !== undefined;
    if (fits) found.set(count > 1 ? canonical(next.value) : "", next.value);
    if (found.size >= count) return { values: [...found.values()], impossible: false };
  }
}

function search(schema: Schema, goal: Formula, want: SearchOptions): Solutions {
  const formula = and(goal, ownFormula(schema));
  const lists: (readonly Json[])[] = [];
  let impossible = true;
  for (const kind of schema.nullable ? [...kindsOf(schema), "null" as const] : kindsOf(schema)) {
    let [fruitful, fruitless] = [0, 0];
    for (const literals of branchesOf(formula, kind, schema, solve)) {
      const answer = take(candidatesFor(kind, schema, literals, want), formula, want.count);
      if (answer.impossible) continue;
      if (want.count === 1 && answer.values.length > 0) return answer;
      impossible = false;
      lists.push(answer.values);
      if (answer.values.length > 0 ? ++fruitful === MOST_VARIED_BRANCHES : ++fruitless === MOST_FRUITLESS_BRANCHES)
        break;
    }
  }
  const inTurn = lists.flatMap((list) => list.map((value, turn) => ({ value, turn }))).sort((a, b) => a.turn - b.turn);
  return {
    values: uniqueBy(
      inTurn.map(({ value }) => value),
      canonical,
    ).slice(0, want.count),
    impossible,
  };
}

const answersFor = perRun(() => new Map<Schema, Map<string, Solutions>>());

export function solve(schema: Schema, goal: Formula, want: SearchOptions = ONE): Solutions {
  if (goal === FALSE) return { values: [], impossible: true };
  spend(4);
  const answers = remember(answersFor(), schema, () => new Map<string, Solutions>());
  return remember(answers, want === ONE ? `${goal.id}` : `${goal.id} ${JSON.stringify(want)}`, () =>
    search(schema, goal, want),
  );
}
