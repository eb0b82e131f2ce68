// A chart's values.schema.json. Its patterns run on RE2, and a $ref that leaves the file is never fetched.

import { Ajv, type ErrorObject, type ValidateFunction } from "ajv";
import { parseJSONPointer } from "immutable-json-patch";
import { perObject } from "../../data/cache.ts";
import { messageOf, OverLimit, Refused, Unreadable } from "../../data/errors.ts";
import { entriesOf, isList, isObject, type Json, type JsonObject, objectAt, without } from "../../data/json.ts";
import { LIMITS } from "../../data/limits.ts";
import { dotted } from "../../data/path.ts";
import { oneLine } from "../../data/words.ts";
import { matches } from "../../schema/pattern/regex.ts";
import { inside } from "../../tree/paths.ts";
import { type Document, type Place, readDocuments, topOf } from "../../yaml/document.ts";
import type { Gap } from "../gap.ts";
import type { Chart } from "./chart.ts";
import type { Instance } from "./instances.ts";

export interface SchemaRefusal {
  /** The value that is refused or missing. */
  readonly keys: readonly string[];
  readonly keyword: string;
  readonly reason: string;
  readonly place: Place;
}

const SCHEMA_FILE = "values.schema.json";

export const schemaDocumentOf = ({ tree, folder, files }: Chart): Document | undefined =>
  files.includes(SCHEMA_FILE) ? readDocuments(tree, inside(folder, SCHEMA_FILE)).documents[0] : undefined;

const HOLDS_NAMES = ["properties", "patternProperties", "definitions", "$defs", "dependencies"];
const HOLDS_DATA = ["enum", "const", "default", "examples"];

/** References can double the work at each level, so a keyword of our own counts each one that is followed. */
const COUNTED = "x-upgate-counted";
let referencesFollowed = 0;

function countReference(): boolean {
  if (++referencesFollowed > LIMITS.schemaReferences) throw new RangeError();
  return true;
}

/** Without what would make the validator look elsewhere, or follow another draft. */
function selfContained(schema: Json): Json {
  if (isList(schema)) return schema.map(selfContained);
  if (!isObject(schema)) return schema;
  const isForeign = typeof schema.$ref === "string" && !schema.$ref.startsWith("#");
  const entries = entriesOf(
    without(schema, ["$schema", "$id", "id", "$async", "nullable", "description", ...(isForeign ? ["$ref"] : [])]),
  );
  const inner = (key: string, value: Json): Json =>
    HOLDS_NAMES.includes(key) && isObject(value)
      ? Object.fromEntries(entriesOf(value).map(([name, item]) => [name, selfContained(item)]))
      : HOLDS_DATA.includes(key)
        ? value
        : selfContained(value);
  return {
    ...Object.fromEntries(entries.map(([key, value]) => [key, inner(key, value)])),
    ...(typeof schema.$ref === "string" && { [COUNTED]: true }),
  };
}

const onRe2 = Object.assign(
  (pattern: string) => ({ test: (text: string) => matches(pattern, text), toString: () => pattern }),
  { code: "" },
);

/** Text says why the schema can't be compiled. */
const validatorOf = perObject((schema: JsonObject): ValidateFunction | string => {
  const options = {
    strict: false,
    allErrors: true,
    validateFormats: false,
    validateSchema: false,
    meta: false,
    inlineRefs: false,
    logger: false,
  } as const;
  try {
    const keywords = [{ keyword: COUNTED, validate: countReference, errors: false, before: "$ref" }];
    return new Ajv({ ...options, keywords, code: { regExp: onRe2, optimize: false } }).compile(
      objectAt(selfContained(schema)),
    );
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
  const validator = schema && validatorOf(objectAt(schema.value));
  if (typeof validator === "string")
    return gap(new Unreadable(file, 1, `the schema can't be applied: ${oneLine(validator)}`));
  const isEndless = validator !== undefined && errorsOf(validator, objectAt(values.value)) === undefined;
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
  const named = error.params.missingProperty ?? error.params.additionalProperty;
  const keys = [...above, ...parseJSONPointer(error.instancePath), ...(named === undefined ? [] : [named])];
  const reason =
    error.keyword === "required"
      ? "is required"
      : error.keyword === "additionalProperties"
        ? "isn't allowed"
        : error.message;
  return {
    keys,
    keyword: error.keyword,
    reason: `${dotted(keys) || "the file"} ${reason}`,
    place: archive ? topOf(archive) : schema.place(...pointerKeys(error.schemaPath)),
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
