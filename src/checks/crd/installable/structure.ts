import { type DataPath, equal, get, objectAt } from "../../../data/json.ts";
import { dotted, keywordsOf, type Step, VALUE } from "../../../data/path.ts";
import { oneLine, shown } from "../../../data/words.ts";
import { Undecided, withinBudget } from "../../../schema/budget.ts";
import { childAt, childrenOf } from "../../../schema/children.ts";
import { isReworded } from "../../../schema/meaning.ts";
import { compilePattern } from "../../../schema/pattern/regex.ts";
import {
  ANYTHING,
  EMBEDDED,
  fieldOf,
  INT_OR_STRING,
  itemsOf,
  KEEPS_UNKNOWN,
  LIST_KEYS,
  LIST_TYPE,
  MAP_TYPE,
  RULES,
  type Schema,
} from "../../../schema/schema.ts";
import { store } from "../../../schema/store.ts";
import { type Objection, validate } from "../../../schema/validate.ts";
import { isSet, keywordObjections } from "./keywords.ts";
import type { KeywordObjection, SchemaObjection } from "./objection.ts";
import * as rules from "./rules.ts";

export interface Demands {
  /** v1beta1 only asks for a structural schema once it prunes. */
  readonly isStructural: boolean;
  readonly hasStatus: boolean;
}

const COMBINATORS = ["allOf", "anyOf", "oneOf"] as const;
const NOT_IN_COMBINATORS = [
  "type",
  "additionalProperties",
  "default",
  "title",
  "description",
  LIST_KEYS,
  LIST_TYPE,
  MAP_TYPE,
  RULES,
];
const FLAGS_NOT_IN_COMBINATORS = ["nullable", KEEPS_UNKNOWN, EMBEDDED, INT_OR_STRING];
const NOT_AT_TOP_WITH_STATUS = [...COMBINATORS, "not", "minProperties", "maxProperties", "enum", "default", MAP_TYPE];
const INTEGER_OR_STRING = [{ type: "integer" }, { type: "string" }];

function branchesIn(schema: Schema): [DataPath, Schema][] {
  const branches = COMBINATORS.flatMap((keyword) =>
    schema.branches(keyword).map((branch, index): [DataPath, Schema] => [[keyword, index], branch]),
  );
  return schema.not ? [...branches, [["not"], schema.not]] : branches;
}

function* patternObjections(schema: Schema): Iterable<KeywordObjection> {
  const regex = schema.pattern === undefined ? undefined : compilePattern(schema.pattern);
  if (regex instanceof Error) yield [`has a pattern that Go can't compile: ${regex.message}`, "pattern"];
}

/** `outside` is the schema that the branch's fields must also be declared in; the server only asks that at the top. */
function* branchObjections(branch: Schema, at: DataPath, outside: Schema | undefined): Iterable<KeywordObjection> {
  for (const [reason, ...keyword] of [...keywordObjections(branch, true), ...patternObjections(branch)])
    yield [reason, ...at, ...keyword];
  const misplaced = [
    ...NOT_IN_COMBINATORS.filter((name) => isSet(branch.raw, name)),
    ...FLAGS_NOT_IN_COMBINATORS.filter((name) => branch.raw[name] === true),
  ];
  for (const keyword of misplaced) yield [`has ${keyword} inside ${at[0]}`, ...at, keyword];
  if (branch.properties.has("metadata")) yield [`constrains metadata inside ${at[0]}`, ...at, "properties", "metadata"];
  for (const [step, child] of childrenOf(branch)) {
    const declared = childAt(outside, step);
    if (outside && !declared && !outside.additional)
      yield [`names ${dotted([step])} only inside ${at[0]}`, ...at, ...keywordsOf(step)];
    yield* branchObjections(child, [...at, ...keywordsOf(step)], declared);
  }
  for (const [where, inner] of branchesIn(branch)) {
    if (!(at.join() === "allOf,0" && where[0] === "anyOf" && equal(branch.raw.anyOf, INTEGER_OR_STRING)))
      yield* branchObjections(inner, [...at, ...where], outside);
  }
}

function* resourceObjections(schema: Schema, isTop: boolean): Iterable<KeywordObjection> {
  if (schema.type !== "object" && (schema.type !== undefined || !isTop)) yield ["must have type: object", "type"];
  if (schema.additional) yield ["can't have additionalProperties", "additionalProperties"];
  if (!isTop && !schema.keepsUnknown && schema.properties.size === 0)
    yield ["is an embedded resource with no fields", EMBEDDED];
  for (const [name, type] of Object.entries({ apiVersion: "string", kind: "string", metadata: "object" })) {
    if (schema.properties.has(name) && schema.properties.get(name)?.type !== type)
      yield [`must give ${name} the type ${type}`, "properties", name];
  }
  if (!isTop) return;
  const metadata = objectAt(schema.raw, "properties", "metadata");
  const extra = [
    ...Object.keys(metadata).filter(
      (keyword) =>
        !["type", "properties", "example"].includes(keyword) && isSet(metadata, keyword) && metadata[keyword] !== false,
    ),
    ...Object.keys(objectAt(metadata, "properties")).filter((name) => name !== "name" && name !== "generateName"),
  ];
  if (extra.length > 0)
    yield [`may constrain only name and generateName in metadata, not ${extra[0]}`, "properties", "metadata"];
  for (const path of [["apiVersion"], ["kind"], ["metadata", "properties", "name"]]) {
    if (get(schema.raw, "properties", ...path, "default") !== undefined)
      yield [`can't default ${path.at(-1)}`, "properties", ...path, "default"];
  }
}

function* structureObjections(schema: Schema, isTop: boolean): Iterable<KeywordObjection> {
  if (schema.type === undefined && !schema.intOrString && !schema.keepsUnknown && !isSet(schema.raw, "$ref"))
    yield ["has no type"];
  if (schema.type === "array" && schema.raw.items === undefined) yield ["is a list with no items", "type"];
  if (schema.intOrString && (schema.keepsUnknown || schema.embedded))
    yield ["is an int-or-string that also keeps fields", INT_OR_STRING];
  if (isTop || schema.embedded) yield* resourceObjections(schema, isTop);
  for (const [at, branch] of branchesIn(schema)) {
    if (!(at[0] === "anyOf" && equal(schema.raw.anyOf, INTEGER_OR_STRING)))
      yield* branchObjections(branch, at, isTop ? schema : undefined);
  }
}

const nodeAt = (schema: Schema, path: DataPath): Schema =>
  path.reduce(
    (node: Schema, step) => (typeof step === "number" ? itemsOf(node) : (fieldOf(node, step) ?? ANYTHING)),
    schema,
  );

/** Only a rule that reads it notices an int-or-string that is neither. Those above it give refusals of their own. */
const isUncheckedInDefault = ({ path, reason }: Objection, schema: Schema): boolean =>
  reason === "has duplicate items" ||
  (reason === "must be of type integer or string" && nodeAt(schema, path).rules.length === 0);

/** The server checks a default as it is written, before the defaults inside it apply. */
function defaultObjection(schema: Schema): string | undefined {
  const value = schema.default;
  if (value === undefined) return undefined;
  const objection = withinBudget(() => {
    const pruned: DataPath[] = [];
    store(schema, value, pruned);
    const refusal = [...validate(schema, value, value), ...validate(schema, value)].find(
      (one) => !isUncheckedInDefault(one, schema),
    );
    const [path, reason] = pruned[0]
      ? [pruned[0], "is an unknown field"]
      : [refusal?.path ?? [], refusal?.failedRule ? `fails the rule ${oneLine(refusal.failedRule)}` : refusal?.reason];
    return (
      reason && `has the default ${shown(value)}, ${path.length > 0 ? `in which ${dotted(path)}` : "which"} ${reason}`
    );
  });
  return objection instanceof Undecided ? undefined : objection;
}

/** Skips whatever only rewords its counterpart in `known`. */
export function* structureFaults(
  schema: Schema,
  known: Schema | undefined,
  demands: Demands,
  steps: readonly Step[] = [],
  at: DataPath = [],
): Iterable<SchemaObjection> {
  if (steps.length > 0 && isReworded(schema.raw, known?.raw)) return;
  const isTop = steps.length === 0;
  const fault = (rule: SchemaObjection["rule"], [reason, ...keyword]: KeywordObjection): SchemaObjection => ({
    rule,
    steps,
    at: [...at, ...keyword],
    facts: { reason },
  });
  const objections = [
    ...keywordObjections(schema, demands.isStructural),
    ...(demands.isStructural ? structureObjections(schema, isTop) : []),
  ];
  if (isTop && schema.nullable) objections.push(["can't be nullable", "nullable"]);
  for (const keyword of isTop && demands.hasStatus
    ? NOT_AT_TOP_WITH_STATUS.filter((name) => isSet(schema.raw, name))
    : []) {
    objections.push([`can't have ${keyword} at the top of its schema while it has a status subresource`, keyword]);
  }
  for (const objection of objections) yield fault(rules.invalidSchema, objection);
  for (const objection of demands.isStructural && schema.pattern !== known?.pattern ? patternObjections(schema) : [])
    yield fault(rules.invalidPattern, objection);
  const badDefault = steps.includes(VALUE) || objections.length > 0 ? undefined : defaultObjection(schema);
  if (badDefault) yield fault(rules.invalidDefault, [badDefault, "default"]);
  for (const [step, child] of childrenOf(schema))
    yield* structureFaults(child, childAt(known, step), demands, [...steps, step], [...at, ...keywordsOf(step)]);
}
