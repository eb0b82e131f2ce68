import { isMultiple } from "../validate.ts";
import { literalsOf } from "./formula.ts";
import type { Candidates, Problem } from "./search.ts";

const MOST_STEPS = 2000;
const INT64 = 2 ** 63;

interface Interval {
  readonly low: number;
  readonly high: number;
  readonly lowIsOpen: boolean;
  readonly highIsOpen: boolean;
  /** Whether some factor is both required and ruled out. */
  readonly isContradictory: boolean;
  readonly factors: readonly number[];
}

function rangeOf({ literals }: Problem): Interval {
  const bounds = literalsOf(literals, "above");
  const low = Math.max(...bounds.filter(({ positive }) => positive).map(({ atom }) => atom.bound));
  const high = Math.min(...bounds.filter(({ positive }) => !positive).map(({ atom }) => atom.bound));
  const multiples = literalsOf(literals, "multiple");
  const factors = multiples.filter(({ positive }) => positive).map(({ atom }) => atom.factor);
  return {
    low,
    high,
    lowIsOpen: bounds.some(({ positive, atom }) => positive && atom.bound === low && !atom.orEqual),
    highIsOpen: bounds.some(({ positive, atom }) => !positive && atom.bound === high && atom.orEqual),
    isContradictory: multiples.some(
      ({ positive, atom }) => !positive && factors.some((factor) => isMultiple(factor, atom.factor)),
    ),
    factors,
  };
}

const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));

function hintedNumbers({ want }: Problem): number[] {
  return want.hints.flatMap((hint) => (typeof hint === "number" ? [hint, hint + 1, hint - 1] : []));
}

export function* integers(problem: Problem): Candidates {
  const { low, high, lowIsOpen, highIsOpen, isContradictory, factors } = rangeOf(problem);
  const step = factors
    .filter(Number.isInteger)
    .reduce((multiple, factor) => (multiple * factor) / divisor(multiple, factor), 1);
  const rulesOutStep = literalsOf(problem.literals, "multiple").some(
    ({ positive, atom }) => !positive && isMultiple(step, atom.factor),
  );
  if (isContradictory || rulesOutStep || !(step > 0) || low >= INT64 || high <= -INT64) return true;
  const first = Math.ceil((lowIsOpen ? Math.floor(low) + 1 : low) / step) * step || 0;
  const last = Math.floor((highIsOpen ? Math.ceil(high) - 1 : high) / step) * step || 0;
  if (first > last) return true;
  // Past 2^53 a number can't be written exactly.
  if (first > Number.MAX_SAFE_INTEGER || last < Number.MIN_SAFE_INTEGER) return false;
  const edges = lowIsOpen && !highIsOpen ? [last, first] : [first, last];
  const plain = step >= first && step <= last && !(lowIsOpen && Number.isSafeInteger(last)) ? [step] : [];
  yield* [...plain, ...edges, 0, ...hintedNumbers(problem), -1, 2, 1000, 1_000_000].filter(Number.isSafeInteger);
  const start = Math.min(Math.max(0, first), last);
  for (let steps = 0; steps <= MOST_STEPS; steps++) {
    const around = [start + steps * step, start - steps * step].filter((value) => value >= first && value <= last);
    if (around.length === 0) return true;
    yield* around;
  }
  return false;
}

export function* fractions(problem: Problem): Candidates {
  const { low, high, isContradictory, factors } = rangeOf(problem);
  if (isContradictory || low > high || factors.some(Number.isInteger)) return true;
  const [factor] = factors;
  const anchor = Number.isFinite(low) ? low : Number.isFinite(high) ? high - 1 : 0;
  const spaced = factor
    ? Array.from({ length: 200 }, (_, index) => Number(((Math.ceil(anchor / factor) + index) * factor).toPrecision(12)))
    : [];
  const inside = [0.5, 0.25, 0.75, 0.1, 0.01, 0.123].flatMap((share) => [
    anchor + share,
    high - share,
    low + (high - low) * share,
  ]);
  const hinted = hintedNumbers(problem).flatMap((hint) => [hint, hint + 0.5]);
  yield* [0.5, low, high, ...spaced, ...inside, ...hinted].filter(
    (value) => Number.isFinite(value) && !Number.isInteger(value),
  );
  return low === high || (factor !== undefined && (spaced.at(-1) as number) > high && Number.isFinite(low));
}
