// Helm reads a values.schema.json by the draft that it declares, and as 2020-12 if it declares none.

import { Ajv, type Format, type Options } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import draft6 from "ajv/dist/refs/json-schema-draft-06.json" with { type: "json" };
import Ajv4 from "ajv-draft-04";
import { fullFormats } from "ajv-formats/dist/formats.js";
import type { Json } from "../../data/json.ts";
import { get } from "../../data/json.ts";
import { isValidPattern } from "../../schema/pattern/regex.ts";

export interface Draft {
  readonly metaschema: string;
  create(options: Options): Ajv;
  /** Up to draft 7, formats are asserted, and what stands beside a $ref means nothing. */
  readonly isClassic: boolean;
  /** Keywords that the validator knows, and the draft doesn't. */
  readonly lacks: readonly string[];
}

const CONDITIONS = ["if", "then", "else"];

const LATEST: Draft = {
  metaschema: "https://json-schema.org/draft/2020-12/schema",
  create: (options) => new Ajv2020(options),
  isClassic: false,
  lacks: [],
};

const DRAFTS: readonly Draft[] = [
  {
    metaschema: "http://json-schema.org/draft-04/schema",
    create: (options) => new Ajv4.default(options),
    isClassic: true,
    lacks: [...CONDITIONS, "const", "contains", "propertyNames"],
  },
  {
    metaschema: "http://json-schema.org/draft-06/schema",
    create: (options) => (options.meta ? new Ajv(options).addMetaSchema(draft6, undefined, false) : new Ajv(options)),
    isClassic: true,
    lacks: CONDITIONS,
  },
  {
    metaschema: "http://json-schema.org/draft-07/schema",
    create: (options) => new Ajv(options),
    isClassic: true,
    lacks: [],
  },
  {
    metaschema: "https://json-schema.org/draft/2019-09/schema",
    create: (options) => new Ajv2019(options),
    isClassic: false,
    lacks: [],
  },
  LATEST,
];

const bare = (address: string): string => address.replace(/^https?:|#$/g, "");

/** Undefined for a metaschema that Helm would download. */
export function declaredDraft(schema: Json): Draft | undefined {
  const written = get(schema, "$schema");
  const declared = bare(typeof written === "string" ? written : LATEST.metaschema);
  return declared === "//json-schema.org/schema"
    ? LATEST
    : DRAFTS.find(({ metaschema }) => bare(metaschema) === declared);
}

export const draftOf = (schema: Json): Draft => declaredDraft(schema) ?? LATEST;

const SAME_AS_GO = [
  "date",
  "time",
  "date-time",
  "duration",
  "ipv4",
  "ipv6",
  "uuid",
  "hostname",
  "json-pointer",
] as const;

/** Go's parsers take far more for an address than the standards do. */
export const SCHEMA_FORMATS: Record<string, Format> = {
  ...Object.fromEntries(SAME_AS_GO.map((name) => [name, fullFormats[name]])),
  uri: /^[a-z][a-z\d+.-]*:(?!\/\/[^/?#]* )/i,
  email: /^[^@]+@[^@]+$/,
  regex: isValidPattern,
};
