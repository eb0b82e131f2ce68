import { bounded } from "../budget.ts";
import { print } from "../format.ts";
import { Int64, integerOf, numberOf, type Value } from "../values.ts";
import { computing, type Functions, type TemplateFunction } from "./signature.ts";

/** Go's syntax for a whole number, where a leading 0 means octal. */
export function parseInteger(text: string): bigint | undefined {
  const [, sign, digits] =
    /^([-+]?)(0[xX][\da-fA-F]+|0[bB][01]+|0[oO]?[0-7]+|0|[1-9]\d*)$/.exec(text.replaceAll("_", "")) ?? [];
  return digits === undefined ? undefined : BigInt(digits.replace(/^0(?=\d)/, "0o")) * (sign === "-" ? -1n : 1n);
}

/** What isn't a number is 0. */
export function toInteger(value: Value): bigint {
  if (typeof value === "string") return parseInteger(value.replace(/\.0+$/, "")) ?? 0n;
  return (
    integerOf(value) ??
    (typeof value === "number" && Number.isFinite(value) ? BigInt(Math.trunc(value)) : BigInt(value === true))
  );
}

const toFloat = (value: Value): number =>
  numberOf(value) ?? (typeof value === "string" ? Number(value) || 0 : Number(value === true));

function integers<Letters extends "a*" | "aa" | "aa*">(
  parameters: Letters,
  step: (a: bigint, b: bigint) => bigint,
): TemplateFunction {
  const run = (...args: Value[]): Value =>
    new Int64(args.length === 0 ? 0n : args.map(toInteger).reduce((a, b) => BigInt.asIntN(64, step(a, b))));
  return { ...computing("a*", run), parameters };
}

const placesOf = (value: number): number => /\.(\d+)/.exec(String(value))?.[1]?.length ?? 0;

/** Sprig computes these in decimal, so that 0.1 and 0.2 give 0.3. `places` is how many the exact result has at most. */
function decimals(
  step: (a: number, b: number) => number,
  places = (a: number, b: number) => placesOf(a) + placesOf(b),
): TemplateFunction {
  const exactly = (a: number, b: number): number => {
    if (!Number.isFinite(step(a, b))) throw new Error("decimal division by 0");
    return Number(step(a, b).toFixed(Math.min(places(a, b), 100)));
  };
  return computing("aa*", (...args) => args.map(toFloat).reduce(exactly));
}

function sequence(start: bigint, end: bigint, step: bigint): bigint[] {
  const length = step === 0n ? 0 : Math.ceil(Number(end - start) / Number(step));
  return Array.from({ length: bounded(length * 64) / 64 }, (_, index) => start + BigInt(index) * step);
}

function seq(...given: bigint[]): string {
  const [start = 1n, end = 0n] = [given.length > 1 ? given[0] : 1n, given.at(-1)];
  const direction = end < start ? -1n : 1n;
  const step = given.length === 3 ? (given[1] as bigint) : direction;
  return given.length === 0 || given.length > 3 ? "" : sequence(start, end + direction, step).join(" ");
}

function rounded(value: Value, places: bigint, threshold = 0.5): number {
  const scaled = toFloat(value) * 10 ** Number(places);
  return (scaled % 1 >= threshold ? Math.ceil(scaled) : Math.floor(scaled)) / 10 ** Number(places);
}

const ordered = (a: bigint, b: bigint): [bigint, bigint] => (a < b ? [a, b] : [b, a]);
const largest = integers("aa*", (a, b) => ordered(a, b)[1]);

export const NUMBERS: Functions = {
  int: computing("a", toInteger),
  int64: computing("a", (value) => new Int64(toInteger(value))),
  atoi: computing("s", (text) => (/^[-+]?\d+$/.test(text) ? BigInt(text.replace("+", "")) : 0n)),
  float64: computing("a", toFloat),
  toDecimal: computing("a", (value) => new Int64(parseInteger(`0${print(value)}`) ?? 0n)),
  add: integers("a*", (a, b) => a + b),
  add1: computing("a", (value) => new Int64(toInteger(value) + 1n)),
  sub: integers("aa", (a, b) => a - b),
  mul: integers("aa*", (a, b) => a * b),
  div: integers("aa", (a, b) => a / b),
  mod: integers("aa", (a, b) => a % b),
  max: largest,
  biggest: largest,
  min: integers("aa*", (a, b) => ordered(a, b)[0]),
  addf: decimals((a, b) => a + b),
  add1f: computing("a", (value) => toFloat(value) + 1),
  subf: decimals((a, b) => a - b),
  mulf: decimals((a, b) => a * b),
  divf: decimals(
    (a, b) => a / b,
    () => 16,
  ),
  maxf: decimals(Math.max),
  minf: decimals(Math.min),
  ceil: computing("a", (value) => Math.ceil(toFloat(value))),
  floor: computing("a", (value) => Math.floor(toFloat(value))),
  round: computing("aif*", rounded),
  until: computing("i", (end) => sequence(0n, end, end < 0 ? -1n : 1n)),
  untilStep: computing("iii", sequence),
  seq: computing("i*", seq),
};
