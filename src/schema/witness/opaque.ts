import type { Json } from "../../data/json.ts";
import { attempt } from "../cel/evaluate.ts";
import { isCall } from "../cel/normalise.ts";
import type { ValuePath } from "../cel/reads.ts";
import { sourceOf } from "../cel/reads.ts";
import { childrenOf, type Expr, fingerprint, id, mapChildren } from "../cel/syntax.ts";
import { Boxed, type CelValue, fromJson, numberOf } from "../cel/values.ts";
import { seenAlike } from "../likeness.ts";
import { stringsOf } from "../pattern/language.ts";
import { isValidPattern } from "../pattern/regex.ts";
import { store } from "../store.ts";
import { along, neededPaths, pathOf } from "./cel-paths.ts";
import { and, atom, type Formula, type Opaque } from "./formula.ts";
import type { View } from "./view.ts";
import { markOf } from "./view.ts";

/** When an expression is true and when it is false. Where it is neither, it fails. */
export interface Outcomes {
  readonly yes: Formula;
  readonly no: Formula;
}

function readsOf(expr: Expr, variables: ReadonlyMap<string, ValuePath>): ValuePath[] {
  if (expr.op === "loop") {
    const range = sourceOf(expr.args[0] as Expr, variables);
    const inner = new Map([...variables].filter(([name]) => !expr.variables.includes(name)));
    if (range) inner.set(expr.variables.at(-1) as string, [...range, null]);
    return expr.args.flatMap((child, index) => readsOf(child, index === 0 ? variables : inner));
  }
  const source = sourceOf(expr, variables);
  const inner = childrenOf(expr).flatMap((child) => readsOf(child, variables));
  return source ? [source, ...inner.filter((read) => !read.every((step, index) => source[index] === step))] : inner;
}

function hintsOfValue(value: CelValue): Json[] {
  if (Array.isArray(value)) return value.flatMap(hintsOfValue);
  if (value instanceof Map) return [...value].flatMap(hintsOfValue);
  if (typeof value === "string") return [value];
  if (numberOf(value) !== undefined) return [Number(numberOf(value))];
  if (!(value instanceof Boxed) || value.measure === undefined)
    return value instanceof Boxed ? [String(value.content)] : [];
  const units = Number(value.measure) / 1e9;
  const near = [units, units + 1, units - 1, units / 2, units * 2];
  return near.map((size) =>
    value.type === "timestamp" ? new Date(size * 1000).toISOString() : `${size}${value.type === "duration" ? "s" : ""}`,
  );
}

/** The formats take these, and CEL's functions don't. */
const LENIENT_ADDRESSES = ["010.1.1.1", "010.1.1.1/8", "::ffff:1.1.1.1", "::ffff:1.1.1.1/120"];

/** Values that are likely to sit at the edges of what the expression allows. */
function hintsOf(expr: Expr): Json[] {
  if (expr.op === "literal") return hintsOfValue(expr.value);
  const [subject, pattern] = childrenOf(expr);
  if (isCall(expr, "isIP") || isCall(expr, "isCIDR"))
    return [...LENIENT_ADDRESSES, ...childrenOf(expr).flatMap(hintsOf)];
  if (!isCall(expr, "matches") || pattern?.op !== "literal" || !isValidPattern(String(pattern.value)))
    return childrenOf(expr).flatMap(hintsOf);
  const [match] = stringsOf({ required: [String(pattern.value)], forbidden: [], minLength: 1, maxLength: 256 });
  return [...(match === undefined ? [] : [match]), ...hintsOf(subject as Expr)];
}

const SIGNS: Readonly<Record<string, readonly number[]>> = { "<": [-1], "<=": [-1, 0], "==": [0] };

/** Comparisons of one quantity share a scale, so `a < b` is known to imply `a <= b`, and `f(x) < 5` to imply `f(x) < 9`. */
function scaleOf(expr: Expr): Opaque["scale"] {
  const signs = expr.op === "call" && Object.hasOwn(SIGNS, expr.name) ? SIGNS[expr.name] : undefined;
  const [left, right] = childrenOf(expr);
  if (!signs || !left || !right) return { name: fingerprint(expr), bound: 0, isWhole: false, signs: [0] };
  const measureOf = (side: Expr): bigint | number | undefined =>
    side.op === "literal" ? (side.value instanceof Boxed ? side.value.measure : numberOf(side.value)) : undefined;
  const isFlipped =
    measureOf(left) !== undefined || (measureOf(right) === undefined && fingerprint(left) > fingerprint(right));
  const [subject, other] = isFlipped ? [right, left] : [left, right];
  // Past 2^53 two bounds may round to one.
  const isExact =
    other.op === "literal" &&
    (other.value instanceof Boxed || Math.abs(Number(other.value)) <= Number.MAX_SAFE_INTEGER);
  const bound = isExact ? measureOf(other) : undefined;
  return {
    name: bound === undefined ? `${fingerprint(subject)} against ${fingerprint(other)}` : fingerprint(subject),
    bound: Number(bound ?? 0),
    isWhole: isCall(subject, "size") || isCall(subject, "int"),
    signs: isFlipped ? signs.map((sign) => 0 - sign) : signs,
  };
}

function opaqueAtom(expr: Expr, view: View, outcome: boolean): Formula {
  const mark = markOf(view, seenAlike(expr, view.shape, view.schema));
  const plain = scaleOf(expr);
  const scale = { ...plain, name: plain.name + mark };
  const test = (value: Json): boolean =>
    attempt(expr, new Map([["self", fromJson(view.schema, store(view.schema, value))]])) === outcome;
  const described = atom({
    is: "opaque",
    name: `${outcome} ${fingerprint(expr)}${mark}`,
    test,
    reads: readsOf(expr, new Map([["self", []]])),
    hints: hintsOf(expr),
    scale: outcome ? scale : { ...scale, signs: [-1, 0, 1].filter((sign) => !scale.signs.includes(sign)) },
  });
  return and(...neededPaths(expr).map((path) => along(view, path)), described);
}

/** The expression with `self.name` as its `self`, if it reads nothing else. */
function movedDown(expr: Expr, name: string): Expr | undefined {
  let readsMore = false;
  const visit = (part: Expr): Expr => {
    const path = pathOf(part);
    if (path?.length === 1 && path[0] === name) return id("self");
    readsMore ||= path?.length === 0 || (part.op === "loop" && part.variables.includes("self"));
    return mapChildren(part, visit);
  };
  const moved = visit(expr);
  return readsMore ? undefined : moved;
}

/** A test of one field is placed on that field, where it meets the field's own rules and keywords. */
export function opaqueTruth(expr: Expr, view: View): Outcomes {
  const outcome = (part: Expr, at: View, wanted: boolean): Formula => {
    const name = neededPaths(part)[0]?.[0];
    const moved = name === undefined ? undefined : movedDown(part, name);
    return moved ? along(at, [name as string], (child) => outcome(moved, child, wanted)) : opaqueAtom(part, at, wanted);
  };
  return { yes: outcome(expr, view, true), no: outcome(expr, view, false) };
}
