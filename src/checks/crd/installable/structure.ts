import { type DataPath, equal, get, objectAt } from "../../../data/json.ts";
import { shown } from "../../../data/words.ts";
import { Undecided, withinBudget } from "../../../schema/budget.ts";
import { childAt, childrenOf } from "../../../schema/children.ts";
import { isReworded } from "../../../schema/meaning.ts";
import { dotted, keywordsOf, type Step, VALUE } from "../../../schema/path.ts";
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
import { type Refusal, validate } from "../../../schema/validate.ts";
import type { Complaint, SchemaFault } from "./fault.ts";
import { isSet, keywordComplaints } from "./keywords.ts";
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

function* patternComplaints(schema: Schema): Iterable<Complaint> {
  const regex = schema.pattern === undefined ? undefined : compilePattern(schema.pattern);
  if (regex instanceof Error) yield [`has a pattern that Go can't compile: ${regex.message}`, "pattern"];
}

/** `outside` is the schema that the branch's fields must also be declared in; the server only asks that at the top. */
function* branchComplaints(branch: Schema, at: DataPath, outside: Schema | undefined): Iterable<Complaint> {
  for (const [reason, ...keyword] of [...keywordComplaints(branch, true), ...patternComplaints(branch)])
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
    yield* branchComplaints(child, [...at, ...keywordsOf(step)], declared);
  }
  for (const [where, inner] of branchesIn(branch)) {
    if (!(at.join() === "allOf,0" && where[0] === "anyOf" && equal(branch.raw.anyOf, INTEGER_OR_STRING)))
      yield* branchComplaints(inner, [...at, ...where], outside);
  }
}

function* resourceComplaints(schema: Schema, isTop: boolean): Iterable<Complaint> {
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

function* structureComplaints(schema: Schema, isTop: boolean): Iterable<Complaint> {
  if (schema.type === undefined && !schema.intOrString && !schema.keepsUnknown && !isSet(schema.raw, "$ref"))
    yield ["has no type"];
  if (schema.type === "array" && schema.raw.items === undefined) yield ["is a list with no items", "type"];
  if (schema.intOrString && (schema.keepsUnknown || schema.embedded))
    yield ["is an int-or-string that also keeps fields", INT_OR_STRING];
  if (isTop || schema.embedded) yield* resourceComplaints(schema, isTop);
  for (const [at, branch] of branchesIn(schema)) {
    if (!(at[0] === "anyOf" && equal(schema.raw.anyOf, INTEGER_OR_STRING)))
      yield* branchComplaints(branch, at, isTop ? schema : undefined);
  }
}

const nodeAt = (schema: Schema, path: DataPath): Schema =>
  path.reduce(
    (node: Schema, step) => (typeof step === "number" ? itemsOf(node) : (fieldOf(node, step) ?? ANYTHING)),
    schema,
  );

/** Only a rule that reads it notices an int-or-string that is neither. Those above it give refusals of their own. */
const isUncheckedInDefault = ({ path, reason }: Refusal, schema: Schema): boolean =>
  reason === "has duplicate items" ||
  (reason === "must be of type integer or string" && nodeAt(schema, path).rules.length === 0);

/** The server checks a default as it is written, before the defaults inside it apply. */
function defaultComplaint(schema: Schema): string | undefined {
  const value = schema.default;
  if (value === undefined) return undefined;
  const complaint = withinBudget(() => {
    const pruned: DataPath[] = [];
    store(schema, value, pruned);
    const refusal = [...validate(schema, value, value), ...validate(schema, value)].find(
      (one) => !isUncheckedInDefault(one, schema),
    );
    const [path, reason] = pruned[0]
      ? [pruned[0], "is an unknown field"]
      : [refusal?.path ?? [], refusal?.knownAs ?? refusal?.reason];
    return (
      reason && `has the default ${shown(value)}, ${path.length > 0 ? `in which ${dotted(path)}` : "which"} ${reason}`
    );
  });
  return complaint instanceof Undecided ? undefined : complaint;
}

/** Skips whatever only rewords its counterpart in `known`. */
export function* structureFaults(
  schema: Schema,
  known: Schema | undefined,
  demands: Demands,
  steps: readonly Step[] = [],
  at: DataPath = [],
): Iterable<SchemaFault> {
  if (steps.length > 0 && isReworded(schema.raw, known?.raw)) return;
  const isTop = steps.length === 0;
  const fault = (rule: SchemaFault["rule"], [reason, ...keyword]: Complaint): SchemaFault => ({
    rule,
    steps,
    at: [...at, ...keyword],
    reason,
  });
  const complaints = [
    ...keywordComplaints(schema, demands.isStructural),
    ...(demands.isStructural ? structureComplaints(schema, isTop) : []),
  ];
  if (isTop && schema.nullable) complaints.push(["can't be nullable", "nullable"]);
  for (const keyword of isTop && demands.hasStatus
    ? NOT_AT_TOP_WITH_STATUS.filter((name) => isSet(schema.raw, name))
    : []) {
    complaints.push([`can't have ${keyword} at the top of its schema while it has a status subresource`, keyword]);
  }
  for (const complaint of complaints) yield fault(rules.invalidSchema, complaint);
  for (const complaint of demands.isStructural && schema.pattern !== known?.pattern ? patternComplaints(schema) : [])
    yield fault(rules.invalidPattern, complaint);
  const badDefault = steps.includes(VALUE) || complaints.length > 0 ? undefined : defaultComplaint(schema);
  if (badDefault) yield fault(rules.invalidDefault, [badDefault, "default"]);
  for (const [step, child] of childrenOf(schema))
    yield* structureFaults(child, childAt(known, step), demands, [...steps, step], [...at, ...keywordsOf(step)]);
}
