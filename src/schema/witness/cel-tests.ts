// The single tests of CEL that mean the same as a keyword.

import type { Json } from "../../data/json.ts";
import { isCall } from "../cel/normalise.ts";
import { type Call, type Expr, fingerprint } from "../cel/syntax.ts";
import { Boxed, type CelValue, isFormatted, numberOf } from "../cel/values.ts";
import { isValidPattern, patternAfter, quotePattern } from "../pattern/regex.ts";
import type { Kind } from "../schema.ts";
import { wholeLimit } from "../schema.ts";
import { along, pathOf, viewAt } from "./cel-paths.ts";
import {
  above,
  among,
  and,
  atom,
  constant,
  FALSE,
  type Formula,
  isKind,
  isNumber,
  larger,
  matching,
  not,
  some,
  TRUE,
} from "./formula.ts";
import type { Outcomes } from "./opaque.ts";
import { itemView, largerThan, type View, withField } from "./view.ts";

/** A test on the value at a path. It fails where the path is absent or the value is outside `domain`. */
export function testAt(
  view: View,
  subject: Expr | undefined,
  test: (view: View) => Formula,
  domain: Formula = TRUE,
): Outcomes | undefined {
  const path = subject && pathOf(subject);
  const schema = path && viewAt(view, path)?.schema;
  if (!path || !schema || isFormatted(schema)) return undefined;
  return {
    yes: along(view, path, (at) => and(domain, test(at))),
    no: along(view, path, (at) => and(domain, not(test(at)))),
  };
}

function scalarOf(value: CelValue): Json | undefined {
  const number = numberOf(value);
  if (number !== undefined) return Math.abs(Number(number)) <= Number.MAX_SAFE_INTEGER ? Number(number) : undefined;
  return typeof value === "object" && value !== null ? undefined : (value as Json);
}

const KIND_OF_TYPE: Readonly<Record<string, Kind>> = { int: "integer", string: "string" };

/** `x < bound`, `x <= bound` or `x == bound` in terms of "above"; flipped, the bound is on the left. */
function ordered(operator: string, isFlipped: boolean, isAbove: (orEqual: boolean) => Formula): Formula {
  if (operator === "==") return and(isAbove(true), not(isAbove(false)));
  return isFlipped ? isAbove(operator === "<=") : not(isAbove(operator === "<"));
}

function againstConstant(
  view: View,
  operator: string,
  subject: Expr,
  value: CelValue,
  isFlipped: boolean,
): Outcomes | undefined {
  const scalar = scalarOf(value);
  const [operand, second] = subject.op === "call" ? subject.args : [];
  if (typeof scalar === "number" && isCall(subject, "size")) {
    const test = (at: View): Formula =>
      ordered(operator, isFlipped, (orEqual) => largerThan(at, orEqual ? Math.ceil(scalar) - 1 : Math.floor(scalar)));
    return testAt(view, operand, test, isKind("string", "array", "object"));
  }
  if (operator !== "==") {
    return typeof scalar === "number"
      ? testAt(view, subject, () => ordered(operator, isFlipped, (orEqual) => above(scalar, orEqual)), isNumber())
      : undefined;
  }
  if (isCall(subject, "%") && scalar === 0 && second?.op === "literal" && Number(second.value) > 0) {
    return testAt(view, operand, () => atom({ is: "multiple", factor: Number(second.value) }), isNumber());
  }
  const kind = value instanceof Boxed && value.type === "type" ? KIND_OF_TYPE[String(value.content)] : undefined;
  if (kind && isCall(subject, "type"))
    return testAt(view, operand, ({ schema }) => (schema.type === "number" ? FALSE : isKind(kind)));
  return scalar === undefined ? undefined : testAt(view, subject, () => among(scalar));
}

/** What no value at a path goes past, if it is always a number: ordering a string and a number is an error. */
function boundOf(view: View | undefined, keyword: "minimum" | "maximum"): number | undefined {
  const limit = view?.shape.limit(keyword);
  const isNumeric = view?.shape.type === "integer" || view?.shape.type === "number";
  if (!view || limit === undefined || !isNumeric || view.shape.default !== view.schema.default) return undefined;
  return (keyword === "maximum" ? Math.max : Math.min)(limit, wholeLimit(limit));
}

/** Two paths that are the same, or whose declared ranges don't overlap. */
function betweenPaths(view: View, operator: string, left: Expr, right: Expr): Outcomes | undefined {
  const [a, b] = [pathOf(left), pathOf(right)];
  if (!a || !b) return undefined;
  const views = [viewAt(view, a), viewAt(view, b)];
  const [highest, lowest] = [boundOf(views[0], "maximum"), boundOf(views[1], "minimum")];
  const isApart =
    highest !== undefined && lowest !== undefined && (highest < lowest || (highest === lowest && operator === "<="));
  const canFail = views.some((at) => !at || isFormatted(at.schema) || (at.shape.nullable && operator !== "=="));
  if (canFail || (!isApart && fingerprint(left) !== fingerprint(right))) return undefined;
  const [outcome, defined] = [constant(operator !== (isApart ? "==" : "<")), and(along(view, a), along(view, b))];
  return { yes: and(defined, outcome), no: and(defined, not(outcome)) };
}

const STRING_TESTS: Readonly<Record<string, (text: string) => string>> = {
  matches: (pattern) => pattern,
  contains: quotePattern,
  startsWith: (text) => `^${quotePattern(text)}`,
  endsWith: (text) => `${quotePattern(text)}$`,
};

/** A test on `text.substring(start)`, which fails for a text that is shorter. */
function onEnding(view: View, { args: [text, start, end] }: Call, pattern: string): Outcomes | undefined {
  const skipped = start?.op === "literal" && !end ? Number(start.value) : 0;
  const whole = skipped > 0 ? patternAfter(skipped, pattern) : undefined;
  return whole !== undefined && isValidPattern(whole)
    ? testAt(view, text, () => matching(whole), and(isKind("string"), larger(skipped - 1)))
    : undefined;
}

function membership(view: View, item: Json, collection: Expr): Outcomes | undefined {
  const at = viewAt(view, pathOf(collection) ?? []);
  if (at?.schema.type === "array")
    return isFormatted(itemView(at).schema) ? undefined : testAt(view, collection, () => some(among(item)));
  return typeof item === "string" && at?.schema.additional
    ? testAt(view, collection, (map) => withField(map, item))
    : undefined;
}

/** Undefined for a call that has no meaning in keywords. */
export function knownTest({ name, args }: Call, view: View): Outcomes | undefined {
  const [left, right] = args;
  if (!left || !right) return undefined;
  if (name === "==" || name === "<" || name === "<=") {
    if (right.op === "literal") return againstConstant(view, name, left, right.value, false);
    return left.op === "literal"
      ? againstConstant(view, name, right, left.value, true)
      : betweenPaths(view, name, left, right);
  }
  const item = name === "in" && left.op === "literal" ? scalarOf(left.value) : undefined;
  if (item !== undefined) return membership(view, item, right);
  const pattern =
    Object.hasOwn(STRING_TESTS, name) && right.op === "literal" ? STRING_TESTS[name]?.(String(right.value)) : undefined;
  if (pattern === undefined || !isValidPattern(pattern)) return undefined;
  return isCall(left, "substring")
    ? onEnding(view, left, pattern)
    : testAt(view, left, () => matching(pattern), isKind("string"));
}
