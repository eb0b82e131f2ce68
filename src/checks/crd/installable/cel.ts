import { perObject } from "../../../data/cache.ts";
import { type DataPath, get, isObject, type Json, type JsonObject, listAt, textAt } from "../../../data/json.ts";
import { ITEM, keywordsOf, type Step, VALUE } from "../../../data/path.ts";
import { checkTypes, type ExprTypes } from "../../../schema/cel/check.ts";
import { worstCost } from "../../../schema/cel/cost.ts";
import { isTransition } from "../../../schema/cel/rule.ts";
import { mostOccurrences } from "../../../schema/cel/sizes.ts";
import { CompileError, parseCel } from "../../../schema/cel/syntax.ts";
import { showType, type Type, typeNamed, typeOfSchema } from "../../../schema/cel/types.ts";
import { childAt, childrenOf } from "../../../schema/children.ts";
import { sameMeaning } from "../../../schema/meaning.ts";
import { EMBEDDED, fieldOf, RULES, type Schema, schemaOf } from "../../../schema/schema.ts";
import type { KeywordObjection, SchemaObjection } from "./objection.ts";
import * as rules from "./rules.ts";

const RULE_BUDGET = 10_000_000;
const SCHEMA_BUDGET = 100_000_000;
const REASONS = ["FieldValueInvalid", "FieldValueForbidden", "FieldValueRequired", "FieldValueDuplicate"];

/** A schema that has rules, and what the lists and maps around it imply. */
export interface RuledSchema {
  readonly schema: Schema;
  readonly steps: readonly Step[];
  /** How often it can occur in an object; undefined under an unbounded list or map. */
  readonly occurrences: number | undefined;
  readonly isCorrelatable: boolean;
}

const holdsRules: (raw: JsonObject) => boolean = perObject((raw: JsonObject) => {
  const children = [
    raw.items,
    raw.additionalProperties,
    ...(isObject(raw.properties) ? Object.values(raw.properties) : []),
  ];
  return (
    raw[RULES] !== undefined ||
    children.some(
      (child) =>
        isObject(child) &&
        (child[RULES] !== undefined ||
          ((child.properties ?? child.items ?? child.additionalProperties) !== undefined && holdsRules(child))),
    )
  );
});

export function* ruledSchemas(at: RuledSchema): Iterable<RuledSchema> {
  const { schema, steps, occurrences, isCorrelatable } = at;
  if (!holdsRules(schema.raw)) return;
  if (schema.rules.length > 0) yield at;
  for (const [step, child] of childrenOf(schema)) {
    const most = step === ITEM ? schema.limit("maxItems") : step === VALUE ? schema.limit("maxProperties") : 1;
    yield* ruledSchemas({
      schema: child,
      steps: [...steps, step],
      occurrences: occurrences === undefined || most === undefined ? undefined : occurrences * most,
      isCorrelatable: isCorrelatable && (step !== ITEM || schema.listType === "map"),
    });
  }
}

export const rulesIn = (top: Schema): RuledSchema[] => [
  ...ruledSchemas({ schema: top, steps: [], occurrences: 1, isCorrelatable: true }),
];

/** The cost of one evaluation; undefined if upgate can't read the expression. Throws `CompileError`. */
function compile(source: string, self: Type, oldSelf: Type, result: string): number | undefined {
  const expr = parseCel(source);
  if (expr instanceof CompileError) throw expr;
  if (expr instanceof Error) return undefined;
  const types: ExprTypes = new Map();
  const type = checkTypes(expr, new Map(Object.entries({ self, oldSelf })), types);
  if (type.name !== result && type.name !== "dyn") throw new CompileError(`it gives ${showType(type)}, not ${result}`);
  return worstCost(expr, self, types);
}

function isFieldPath(schema: Schema, path: string): boolean {
  const step = /\.([^.[\]]+)|\['((?:\\.|[^'\\])*)'\]/gy;
  const steps = [...path.matchAll(step)];
  const end = steps.reduce<Schema | undefined>(
    (at, [, name, quoted]) => at && (at.properties.get(name ?? quoted ?? "") ?? at.additional),
    schema,
  );
  return end !== undefined && steps.map(([text]) => text).join("") === path;
}

function* wordingObjections(rule: Json, schema: Schema): Iterable<KeywordObjection> {
  const [source = "", message, reason, fieldPath] = ["rule", "message", "reason", "fieldPath"].map((key) =>
    textAt(rule, key),
  );
  if (message && message.trim() === "") yield ["has a rule with a blank message", "message"];
  else if (message?.trim().includes("\n")) yield ["has a rule whose message has a line break", "message"];
  else if (!message && source.trim().includes("\n")) yield ["has a rule with a line break and no message", "rule"];
  if (reason !== undefined && !REASONS.includes(reason))
    yield [`has a rule with the unknown reason ${reason}`, "reason"];
  if (fieldPath && !isFieldPath(schema, fieldPath))
    yield [`has a rule whose fieldPath ${fieldPath} leads to no field`, "fieldPath"];
}

export interface RuleReport {
  readonly faults: SchemaObjection[];
  readonly costs: { readonly cost: number; readonly fault: SchemaObjection }[];
}

export function checkRules({ schema, steps, occurrences, isCorrelatable }: RuledSchema): RuleReport {
  const report: RuleReport = { faults: [], costs: [] };
  const isMetadata = steps.length === 1 && steps[0] === "metadata";
  const asResource = steps.length === 0 ? schemaOf({ ...schema.raw, [EMBEDDED]: true }) : schema;
  const self = typeOfSchema(isMetadata ? (fieldOf(schemaOf({ [EMBEDDED]: true }), "metadata") as Schema) : asResource);
  for (const [index, rule] of schema.rules.entries()) {
    const written = listAt(schema.raw, RULES)[index] as Json;
    const at = (...keyword: DataPath): DataPath => [...steps.flatMap(keywordsOf), RULES, index, ...keyword];
    const refuse = ([reason, ...keyword]: KeywordObjection): number =>
      report.faults.push({ rule: rules.invalidRule, steps, at: at(...keyword), facts: { reason } });
    for (const objection of wordingObjections(written, schema)) refuse(objection);
    if (!self) refuse(["has a rule, but no type that CEL can see", "rule"]);
    for (const [key, result] of self
      ? ([
          ["rule", "bool"],
          ["messageExpression", "string"],
        ] as const)
      : []) {
      const source = key === "rule" ? rule.source : textAt(written, key);
      if (!self || (key !== "rule" && !source)) continue;
      const [where, expression] = [
        { steps, at: at(key) },
        { key, source: source ?? "" },
      ];
      try {
        const once =
          compile(source ?? "", self, rule.optionalOldSelf ? typeNamed("optional", self) : self, result) ?? 0;
        const cost = key === "rule" ? once * (occurrences ?? mostOccurrences(asResource)) : once;
        report.costs.push({
          cost,
          fault: { ...where, rule: rules.overBudget, facts: expression },
        });
      } catch (error) {
        if (!(error instanceof CompileError)) throw error;
        report.faults.push({ ...where, rule: rules.invalidRule, facts: { ...expression, error: error.message } });
      }
    }
    const usesOld = !(parseCel(rule.source) instanceof Error) && isTransition(rule);
    if (usesOld && !isCorrelatable) refuse(["uses oldSelf inside a list that isn't a map list", "rule"]);
    if (get(written, "optionalOldSelf") !== undefined && !isTransition(rule))
      refuse(["sets optionalOldSelf on a rule without oldSelf", "optionalOldSelf"]);
  }
  return report;
}

function overBy(fault: SchemaObjection, cost: number, budget: number): SchemaObjection {
  return {
    ...fault,
    fix: `${rules.overBudget.fix} The estimate is ${cost > 100 * budget ? "over 100" : (cost / budget).toPrecision(3)} times the budget.`,
  };
}

function isAsBefore({ schema, steps }: RuledSchema, top: Schema, known: Schema | undefined): boolean {
  let [here, there]: (Schema | undefined)[] = [top, known];
  for (const step of steps) {
    if (
      ["maxItems", "maxProperties", "x-kubernetes-list-type"].some(
        (keyword) => here?.raw[keyword] !== there?.raw[keyword],
      )
    )
      return false;
    [here, there] = [childAt(here, step), childAt(there, step)];
  }
  return (
    there !== undefined &&
    sameMeaning(schema.raw, there.raw) &&
    JSON.stringify(schema.raw[RULES]) === JSON.stringify(there.raw[RULES])
  );
}

/** Compiles nothing if every rule, and all that it depends on, is as it is in `known`. */
export function celFaults(top: Schema, known: Schema | undefined): SchemaObjection[] {
  const ruled = rulesIn(top);
  if (ruled.every((at) => isAsBefore(at, top, known))) return [];
  const reports = ruled.map(checkRules);
  const costs = reports.flatMap((report) => report.costs).sort((a, b) => b.cost - a.cost);
  const tooCostly = costs
    .filter(({ cost }) => cost > RULE_BUDGET)
    .map(({ cost, fault }) => overBy(fault, cost, RULE_BUDGET));
  const total = costs.reduce((sum, { cost }) => sum + cost, 0);
  if (tooCostly.length === 0 && total > SCHEMA_BUDGET && costs[0]) {
    const { fault } = costs[0];
    tooCostly.push(overBy({ ...fault, facts: { ...fault.facts, isCostliest: true } }, total, SCHEMA_BUDGET));
  }
  return [...reports.flatMap(({ faults }) => faults), ...tooCostly];
}
