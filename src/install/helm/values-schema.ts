// A chart's values.schema.json. Its patterns run on RE2, and a $ref that leaves the file is never fetched.

import type { ErrorObject, ValidateFunction } from "ajv";
import { parseJSONPointer } from "immutable-json-patch";
import { perObject } from "../../data/cache.ts";
import { messageOf, OverLimit, Refused, Unreadable } from "../../data/errors.ts";
import type { DataPath } from "../../data/json.ts";
import { entriesOf, get, isList, isObject, type Json, type JsonObject, objectAt, textAt } from "../../data/json.ts";
import { LIMITS } from "../../data/limits.ts";
import { dotted } from "../../data/path.ts";
import { oneLine } from "../../data/words.ts";
import { isValidPattern, matches } from "../../schema/pattern/regex.ts";
import type { Objection } from "../../schema/validate.ts";
import { inside } from "../../tree/paths.ts";
import { type Document, type Place, readDocuments } from "../../yaml/document.ts";
import type { Gap } from "../gap.ts";
import type { Chart } from "./chart.ts";
import type { Instance } from "./instances.ts";
import type { Draft } from "./schema-drafts.ts";
import { declaredDraft, draftOf, SCHEMA_FORMATS } from "./schema-drafts.ts";
import { NOT_UTF8 } from "./settings.ts";
import { placeInChart } from "./stand-ins.ts";

export interface SchemaRefusal {
  /** The value that is refused or missing. */
  readonly keys: readonly string[];
  readonly keyword: string;
  /** It only says why one of several alternatives isn't met. */
  readonly isOfAlternative: boolean;
  readonly reason: string;
  readonly place: Place;
}

const SCHEMA_FILE = "values.schema.json";

export const schemaDocumentOf = ({ tree, folder, files }: Chart): Document | undefined =>
  files.includes(SCHEMA_FILE) ? readDocuments(tree, inside(folder, SCHEMA_FILE)).documents[0] : undefined;

const HOLDS_NAMES = ["properties", "patternProperties", "definitions", "$defs", "dependencies", "dependentSchemas"];
const HOLDS_SCHEMAS =
  `items prefixItems additionalItems contains additionalProperties propertyNames unevaluatedProperties
  unevaluatedItems allOf anyOf oneOf not if then else`.split(/\s+/);
const NOT_FOR_VALIDATOR = ["$schema", "$id", "id", "$async", "nullable", "description"];
const BESIDE_REFERENCE = ["$ref", "definitions", "$defs"];
const HOLDS_DATA = ["enum", "const", "default", "examples"];

/** References can double the work at each level, so a keyword of our own counts each one that is followed. */
const COUNTED = "x-upgate-counted";
let referencesFollowed = 0;

function countReference(): boolean {
  if (++referencesFollowed > LIMITS.schemaReferences) throw new RangeError();
  return true;
}

/** Each schema in a schema, with the way there. */
export function* subschemasOf(schema: Json, path: DataPath = []): Iterable<[JsonObject, DataPath]> {
  if (isList(schema)) for (const [index, item] of schema.entries()) yield* subschemasOf(item, [...path, index]);
  if (!isObject(schema)) return;
  yield [schema, path];
  for (const [key, value] of entriesOf(schema)) {
    if (HOLDS_NAMES.includes(key))
      for (const [name, item] of entriesOf(value)) yield* subschemasOf(item, [...path, key, name]);
    else if (HOLDS_SCHEMAS.includes(key)) yield* subschemasOf(value, [...path, key]);
  }
}

/** Without what would make the validator look elsewhere, and what the draft gives no meaning. */
function selfContained(schema: Json, draft: Draft): Json {
  if (isList(schema)) return schema.map((item) => selfContained(item, draft));
  if (!isObject(schema)) return schema;
  if (schema.$ref === "") return selfContained({ ...schema, $ref: "#" }, draft);
  const reference = typeof schema.$ref === "string" ? schema.$ref : undefined;
  const ignored = [...NOT_FOR_VALIDATOR, ...draft.lacks, ...(reference?.startsWith("#") === false ? ["$ref"] : [])];
  const counts = (key: string): boolean =>
    !ignored.includes(key) && (reference === undefined || !draft.isClassic || BESIDE_REFERENCE.includes(key));
  const inner = (key: string, value: Json): Json =>
    HOLDS_NAMES.includes(key) && isObject(value)
      ? Object.fromEntries(entriesOf(value).map(([name, item]) => [name, selfContained(item, draft)]))
      : HOLDS_DATA.includes(key)
        ? value
        : selfContained(value, draft);
  return {
    ...Object.fromEntries(entriesOf(schema).flatMap(([key, value]) => (counts(key) ? [[key, inner(key, value)]] : []))),
    ...(reference !== undefined && { [COUNTED]: true }),
  };
}

const onRe2 = Object.assign(
  (pattern: string) => ({ test: (text: string) => matches(pattern, text), toString: () => pattern }),
  { code: "" },
);

/** Text says why the schema can't be compiled. */
const validatorOf = perObject((schema: JsonObject): ValidateFunction | string => {
  const draft = draftOf(schema);
  const options = {
    strict: false,
    allErrors: true,
    validateFormats: draft.isClassic,
    formats: SCHEMA_FORMATS,
    validateSchema: false,
    meta: false,
    inlineRefs: false,
    logger: false,
  } as const;
  try {
    const keywords = [{ keyword: COUNTED, validate: countReference, errors: false, before: "$ref" }];
    return draft
      .create({ ...options, keywords, code: { regExp: onRe2, optimize: false } })
      .compile(objectAt(selfContained(schema, draft)));
  } catch (error) {
    return messageOf(error);
  }
});

/** Undefined if the schema refers to itself without end, or past the limit. */
function errorsOf(validate: ValidateFunction, values: JsonObject): ErrorObject[] | undefined {
  referencesFollowed = 0;
  try {
    return validate(values) ? [] : (validate.errors ?? []);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Compiling a metaschema takes a while, so it waits until a schema has changed. */
const metaschemaOf = perObject((draft: Draft) =>
  draft
    .create({
      strict: false,
      meta: true,
      validateSchema: false,
      validateFormats: false,
      logger: false,
      code: { optimize: false },
    })
    .getSchema(draft.metaschema),
);

function* objectionsToSchema(schema: Json): Iterable<Objection> {
  const draft = declaredDraft(schema);
  const validate = draft && metaschemaOf(draft);
  const [error] = validate && !validate(schema) ? (validate.errors ?? []) : [];
  if (error) yield { path: parseJSONPointer(error.instancePath), reason: error.message ?? "isn't valid" };
  const nodes = [...subschemasOf(schema)];
  const hasAddress = nodes.some(([{ $id, id }]) => typeof ($id ?? id) === "string");
  for (const [node, path] of nodes) {
    for (const pattern of [textAt(node, "pattern") ?? [], Object.keys(objectAt(node, "patternProperties"))].flat())
      if (!isValidPattern(pattern)) yield { path, reason: `has the pattern ${pattern}, which Go can't compile` };
    // Helm only follows the references that it reaches.
    const reference =
      hasAddress || path[0] === "definitions" || path[0] === "$defs" ? "" : (textAt(node, "$ref") ?? "");
    if (reference.startsWith("#/") && get(schema, ...pointerKeys(reference)) === undefined)
      yield { path, reason: `refers to ${reference}, which isn't in the schema` };
    else if (!/^($|#|[a-z]+:|values\.schema\.json)/.test(reference))
      yield { path, reason: `refers to ${reference}, which Helm looks for at the root of the disk` };
  }
}

/** Why Helm refuses a schema itself, whatever the values. */
export function schemaFaultOf({ file, value, place }: Document): Refused | undefined {
  const [objection] = objectionsToSchema(value);
  return (
    objection &&
    new Refused(
      file,
      place(...objection.path)().line,
      `${objection.path.join(".") || "the schema"} ${objection.reason}`,
    )
  );
}

/** Why a chart's own schema can't be applied. */
export function schemaGapsOf({ tree, folder, files, values }: Chart): Gap[] {
  const file = inside(folder, SCHEMA_FILE);
  const {
    documents: [schema],
    faults: [fault],
  } = files.includes(SCHEMA_FILE) ? readDocuments(tree, file) : { documents: [], faults: [] };
  const gap = (error: Unreadable): Gap[] => [{ error, hides: file, kinds: "any" }];
  if (fault)
    return gap(
      fault.text === undefined || fault.isPastLimit
        ? fault.error
        : new Refused(file, fault.error.line, fault.error.message),
    );
  if (schema && !tree.isUtf8(file) && !tree.read(file)?.includes("\ufffd")) return gap(new Refused(file, 1, NOT_UTF8));
  if (schema && !/^\s*(\{\s*["}]|true|false)/.test(tree.read(file) ?? ""))
    return gap(new Refused(file, 1, "the file isn't a JSON object"));
  const validator = schema && validatorOf(objectAt(schema.value));
  if (schema && typeof validator === "string")
    return gap(schemaFaultOf(schema) ?? new Unreadable(file, 1, `the schema can't be applied: ${oneLine(validator)}`));
  const isEndless = typeof validator === "function" && errorsOf(validator, objectAt(values.value)) === undefined;
  return isEndless
    ? gap(new OverLimit(file, 1, `the schema follows more than the limit of ${LIMITS.schemaReferences} references`))
    : [];
}

export const pointerKeys = (pointer: string): string[] =>
  parseJSONPointer(decodeURIComponent(pointer.replace(/^#/, "")));

function described(
  error: ErrorObject,
  schema: Document,
  above: readonly string[],
  archive: string | undefined,
): SchemaRefusal {
  const named = error.params.missingProperty ?? error.params.additionalProperty ?? error.params.unevaluatedProperty;
  const keys = [...above, ...parseJSONPointer(error.instancePath), ...(named === undefined ? [] : [named])];
  const reason =
    error.keyword === "required"
      ? "is required"
      : error.keyword === "additionalProperties" || error.keyword === "unevaluatedProperties"
        ? "isn't allowed"
        : error.message;
  return {
    keys,
    keyword: error.keyword,
    isOfAlternative: /\/(any|one)Of\/\d/.test(error.schemaPath),
    reason: `${dotted(keys) || "the file"} ${reason}`,
    place: archive ? placeInChart(archive) : schema.place(...pointerKeys(error.schemaPath)),
  };
}

/** What the schemas of a chart and its subcharts have against the values that each gets. */
export function schemaRefusals({ chart, values, subcharts }: Instance, above: readonly string[] = []): SchemaRefusal[] {
  const schema = schemaDocumentOf(chart);
  const compiled = schema && validatorOf(objectAt(schema.value));
  const validate = typeof compiled === "string" ? undefined : compiled;
  const errors = (validate && errorsOf(validate, values)) ?? [];
  const own = schema ? errors.map((error) => described(error, schema, above, chart.archive)) : [];
  return [...own, ...subcharts.flatMap((subchart) => schemaRefusals(subchart, [...above, subchart.name]))];
}
