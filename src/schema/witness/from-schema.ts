import { once, perObject } from "../../data/cache.ts";
import type { DataPath } from "../../data/json.ts";
import { canonical, equal, type Json } from "../../data/json.ts";
import { expressionAt, isTransition } from "../cel/rule.ts";
import { call, parseCel, substitute } from "../cel/syntax.ts";
import { formatNamed } from "../formats.ts";
import { storedAlike } from "../likeness.ts";
import { sameMeaning } from "../meaning.ts";
import { isValidPattern } from "../pattern/regex.ts";
import { type CelRule, EMBEDDED, type Kind, kindsOf, LIST_TYPE, RULES, type Schema, wholeLimit } from "../schema.ts";
import { store } from "../store.ts";
import { sizeOf } from "../validate.ts";
import {
  above,
  among,
  and,
  atom,
  FALSE,
  type Formula,
  isKind,
  larger,
  matching,
  not,
  or,
  some,
  someKey,
  TRUE,
  tried,
  unknowable,
} from "./formula.ts";
import { celFormula } from "./from-cel.ts";
import { holds } from "./holds.ts";
import { itemView, largerThan, markOf, plainView, type View, withField } from "./view.ts";

/** One demand that a schema makes of its own value, apart from its type and its children's schemas. */
export interface Constraint {
  /** Where it is written: a keyword, and an index for `required` and for rules. */
  readonly at: readonly [keyword: string, ...rest: DataPath];
  readonly formula: () => Formula;
}

const ifKind = (kind: Kind, demand: Formula): Formula => or(not(isKind(kind)), demand);
const ifNumber = (limit: number, demand: (limit: number) => Formula): Formula =>
  and(ifKind("integer", demand(wholeLimit(limit))), ifKind("fraction", demand(limit)));
const SIZED = { Length: "string", Items: "array", Properties: "object" } as const;

function ruleFormula(rule: CelRule, view: View): Formula {
  const expr = parseCel(rule.source);
  if (expr instanceof Error)
    return unknowable(rule.source + markOf(view, sameMeaning(view.shape.raw, view.schema.raw)), expr.message);
  const passes = celFormula(substitute(expressionAt(rule, view.schema), "oldSelf", call("optional.none")), view);
  return view.shape.nullable ? or(isKind("null"), passes) : passes;
}

/** The numbers that pass an enum only because the server converts them: see `isListedAs` in the validator. */
function convertedTo(allowed: readonly Json[], shape: Schema): Formula {
  const kinds = kindsOf(shape);
  const wholes = kinds.includes("fraction") ? (allowed.filter(Number.isInteger) as number[]) : [];
  const letters = kinds.includes("integer")
    ? allowed.filter((one) => typeof one === "string" && sizeOf(one) === 1)
    : [];
  const cutTo = (whole: number): Formula =>
    and(
      isKind("fraction"),
      above(whole > 0 ? whole : whole - 1, false),
      not(above(whole < 0 ? whole : whole + 1, true)),
    );
  return or(...wholes.map(cutTo), ...letters.map((letter) => among((letter as string).codePointAt(0) as number)));
}

/** An enum is compared with the stored value, so one of objects or lists depends on their defaults. */
function enumFormula(allowed: readonly Json[], view: View): Formula {
  const listed = among(...allowed.filter((value) => value !== null));
  if (!allowed.some((value) => typeof value === "object" && value !== null) || storedAlike(view.shape, view.schema))
    return or(listed, convertedTo(allowed, view.shape));
  return tried(`enum ${canonical(allowed)}${markOf(view, false)}`, (value) => holds(listed, store(view.schema, value)));
}

function uniqueFormula(keys: readonly string[], view: View): Formula {
  const { shape, schema } = itemView(view);
  const isAlike = keys.length > 0 || (storedAlike(shape, schema) && equal(shape.default, schema.default));
  return ifKind("array", atom({ is: "unique", keys, items: schema, mark: markOf(view, isAlike) }));
}

function exactlyOne(branches: readonly Formula[]): Formula {
  return or(
    ...branches.map((branch, index) => and(branch, ...branches.filter((_, other) => other !== index).map(not))),
  );
}

/** A schema inside a combinator, which speaks of children too. */
function branchFormula(branch: Schema, view: View): Formula {
  const fields = [...branch.properties].map(([name, child]) =>
    not(withField(view, name, (at) => not(branchFormula(child, at)))),
  );
  const items = branch.items ? ifKind("array", not(some(not(branchFormula(branch.items, itemView(view)))))) : TRUE;
  const type = branch.type === undefined ? TRUE : isKind(...kindsOf(branch));
  return and(
    type,
    ...constraintsOf(branch, view).map(({ formula }) => formula()),
    ifKind("object", and(...fields)),
    items,
  );
}

export function constraintsOf(schema: Schema, view: View): Constraint[] {
  const found: Constraint[] = [];
  const add = (keyword: string, formula: () => Formula, ...rest: DataPath): void =>
    void found.push({ at: [keyword, ...rest], formula: once(formula) });
  const { raw, pattern, uniqueBy, enum: allowed, not: forbidden } = schema;
  const [minimum, maximum, factor] = [schema.limit("minimum"), schema.limit("maximum"), schema.limit("multipleOf")];
  const format = formatNamed(schema.format);

  if (allowed) add("enum", () => enumFormula(allowed, view));
  if (minimum !== undefined)
    add("minimum", () => ifNumber(minimum, (bound) => above(bound, raw.exclusiveMinimum !== true)));
  if (maximum !== undefined)
    add("maximum", () => ifNumber(maximum, (bound) => not(above(bound, raw.exclusiveMaximum === true))));
  if (factor !== undefined)
    add("multipleOf", () => ifNumber(factor, (step) => (step > 0 ? atom({ is: "multiple", factor: step }) : FALSE)));
  for (const [unit, kind] of Object.entries(SIZED) as [keyof typeof SIZED, Kind][]) {
    const [least, most] = [schema.limit(`min${unit}`), schema.limit(`max${unit}`)];
    if (least !== undefined) add(`min${unit}`, () => ifKind(kind, largerThan(view, least - 1)));
    if (most !== undefined) add(`max${unit}`, () => ifKind(kind, not(largerThan(view, most))));
  }
  if (pattern !== undefined && isValidPattern(pattern)) add("pattern", () => ifKind("string", matching(pattern)));
  if (format)
    add("format", () =>
      ifKind("string", and(matching(format.pattern), format.check ? atom({ is: "format", format }) : TRUE)),
    );
  if (uniqueBy) add(LIST_TYPE, () => uniqueFormula(uniqueBy, view));
  for (const [index, name] of schema.required.entries())
    add("required", () => ifKind("object", withField(view, name)), index);
  if (schema.embedded)
    add(EMBEDDED, () =>
      ifKind("object", and(...["apiVersion", "kind"].map((name) => withField(view, name, () => larger(0))))),
    );
  if (raw.additionalProperties === false)
    add("additionalProperties", () => not(someKey(not(among(...schema.properties.keys())))));

  const unlessNull = (formula: Formula): Formula => or(isKind("null"), formula);
  for (const [keyword, combine] of [
    ["allOf", and],
    ["anyOf", or],
    ["oneOf", (...parts: Formula[]) => exactlyOne(parts)],
  ] as const) {
    const branches = schema.branches(keyword);
    if (branches.length > 0)
      add(keyword, () => unlessNull(combine(...branches.map((branch) => branchFormula(branch, view)))));
  }
  if (forbidden) add("not", () => unlessNull(not(branchFormula(forbidden, view))));
  for (const [index, rule] of schema.rules.entries()) {
    if (rule.optionalOldSelf || !isTransition(rule)) add(RULES, () => ruleFormula(rule, view), index, "rule");
  }
  return found;
}

const isOnCreation = (schema: Schema, { at: [keyword, index] }: Constraint): boolean =>
  keyword === RULES && isTransition(schema.rules[index as number] as CelRule);

/** What rules with `optionalOldSelf` demand of a value that has no old one. */
export function creationFormula(schema: Schema): Formula {
  const constraints = constraintsOf(schema, plainView(schema)).filter((one) => isOnCreation(schema, one));
  return and(...constraints.map(({ formula }) => formula()));
}

/** All of a schema's own constraints. A value that can't be created may still be reached by an update. */
export const ownFormula: (schema: Schema) => Formula = perObject((schema: Schema) => {
  const always = constraintsOf(schema, plainView(schema)).filter((one) => !isOnCreation(schema, one));
  const created = creationFormula(schema);
  const updated =
    created === TRUE ? FALSE : unknowable(`updated ${created.id}`, "only an update could reach the value");
  return and(...always.map(({ formula }) => formula()), or(created, updated));
});
