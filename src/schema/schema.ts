import { perObject } from "../data/cache.ts";
import { unique } from "../data/collections.ts";
import { entriesOf, get, isList, isObject, type Json, type JsonObject, listAt, textAt, textsAt } from "../data/json.ts";

export interface CelRule {
  readonly source: string;
  readonly optionalOldSelf: boolean;
  readonly message?: string | undefined;
}

export const KEEPS_UNKNOWN = "x-kubernetes-preserve-unknown-fields";
export const INT_OR_STRING = "x-kubernetes-int-or-string";
export const EMBEDDED = "x-kubernetes-embedded-resource";
export const LIST_TYPE = "x-kubernetes-list-type";
export const LIST_KEYS = "x-kubernetes-list-map-keys";
export const MAP_TYPE = "x-kubernetes-map-type";
export const RULES = "x-kubernetes-validations";

export type Limit = `${"min" | "max"}${"imum" | "Length" | "Items" | "Properties"}` | "multipleOf";

/** One node of an OpenAPI schema. A keyword of the wrong type reads as absent, and children are wrapped only when asked for. */
export class Schema {
  readonly raw: JsonObject;
  readonly type: string | undefined;
  readonly nullable: boolean;
  readonly keepsUnknown: boolean;
  readonly intOrString: boolean;
  readonly embedded: boolean;
  readonly default: Json | undefined;
  #properties: ReadonlyMap<string, Schema> | undefined;

  constructor(raw: JsonObject) {
    this.raw = raw;
    this.type = textAt(raw, "type") || undefined;
    this.nullable = raw.nullable === true;
    this.keepsUnknown = raw[KEEPS_UNKNOWN] === true;
    this.intOrString = raw[INT_OR_STRING] === true;
    this.embedded = raw[EMBEDDED] === true;
    this.default = raw.default ?? undefined;
  }

  get properties(): ReadonlyMap<string, Schema> {
    this.#properties ??= new Map(entriesOf(this.raw.properties).map(([name, raw]) => [name, schemaOf(raw)]));
    return this.#properties;
  }

  /** The schema of a map's values. */
  get additional(): Schema | undefined {
    const raw = this.raw.additionalProperties;
    return raw === undefined || raw === null ? undefined : schemaOf(raw);
  }

  get items(): Schema | undefined {
    return isObject(this.raw.items) ? schemaOf(this.raw.items) : undefined;
  }

  get not(): Schema | undefined {
    return isObject(this.raw.not) ? schemaOf(this.raw.not) : undefined;
  }

  get enum(): readonly Json[] | undefined {
    return isList(this.raw.enum) && this.raw.enum.length > 0 ? this.raw.enum : undefined;
  }

  get required(): string[] {
    return textsAt(this.raw, "required");
  }

  get rules(): CelRule[] {
    return listAt(this.raw, RULES).map((rule) => ({
      source: textAt(rule, "rule") ?? "",
      message: textAt(rule, "message"),
      optionalOldSelf: get(rule, "optionalOldSelf") === true,
    }));
  }

  get pattern(): string | undefined {
    return textAt(this.raw, "pattern") || undefined;
  }

  get format(): string | undefined {
    return textAt(this.raw, "format");
  }

  get listType(): string {
    return textAt(this.raw, LIST_TYPE) ?? "atomic";
  }

  /** The fields that make an item unique; none for a set, where the whole item does; undefined if items may repeat. */
  get uniqueBy(): readonly string[] | undefined {
    return this.listType === "map" ? textsAt(this.raw, LIST_KEYS) : this.listType === "set" ? [] : undefined;
  }

  limit(keyword: Limit): number | undefined {
    const value = this.raw[keyword];
    return typeof value === "number" ? value : undefined;
  }

  branches(keyword: "allOf" | "anyOf" | "oneOf"): Schema[] {
    return listAt(this.raw, keyword).map(schemaOf);
  }
}

const wrap = perObject((raw: JsonObject) => new Schema(raw));
const UNTYPED: JsonObject = {};

export function schemaOf(raw: Json | undefined): Schema {
  return wrap(isObject(raw) ? raw : UNTYPED);
}

/** Any value, kept as it is. */
export const ANYTHING: Schema = schemaOf({ [KEEPS_UNKNOWN]: true, nullable: true });
export const TEXT: Schema = schemaOf({ type: "string" });

const RESOURCE_FIELDS = new Map([
  ["apiVersion", schemaOf({ type: "string", example: "v1" })],
  ["kind", schemaOf({ type: "string", example: "ConfigMap" })],
  [
    "metadata",
    schemaOf({ type: "object", [KEEPS_UNKNOWN]: true, properties: { name: TEXT.raw, generateName: TEXT.raw } }),
  ],
]);

const keepingUnknown = perObject((schema: Schema) =>
  schema.keepsUnknown ? schema : schemaOf({ ...schema.raw, [KEEPS_UNKNOWN]: true }),
);

export function isResourceField(name: string): boolean {
  return RESOURCE_FIELDS.has(name);
}

/** The schema that a field is stored by, or undefined if the field is pruned. */
export function fieldOf(schema: Schema, name: string): Schema | undefined {
  const declared = schema.properties.get(name);
  if (schema.embedded && isResourceField(name))
    return declared && name === "metadata" ? keepingUnknown(declared) : (declared ?? RESOURCE_FIELDS.get(name));
  return declared ?? otherFieldsOf(schema);
}

/** The schema of fields that `properties` doesn't name. */
export function otherFieldsOf(schema: Schema): Schema | undefined {
  return schema.additional ?? (schema.keepsUnknown ? ANYTHING : undefined);
}

/** A list that keeps unknown fields passes that on to its items. */
export function itemsOf(schema: Schema): Schema {
  const { items } = schema;
  if (!schema.keepsUnknown) return items ?? schemaOf(undefined);
  return items ? keepingUnknown(items) : ANYTHING;
}

export const KINDS = ["string", "integer", "boolean", "fraction", "object", "array", "null"] as const;
export type Kind = (typeof KINDS)[number];

export function kindOf(value: Json): Kind {
  if (typeof value === "number") return Number.isInteger(value) ? "integer" : "fraction";
  return value === null ? "null" : isList(value) ? "array" : (typeof value as Kind);
}

/** The kinds of value that `type` allows, null aside. */
export function kindsOf(schema: Schema): readonly Kind[] {
  if (schema.intOrString) return ["integer", "string"];
  if (schema.type === "number") return ["integer", "fraction"];
  return KINDS.filter((kind) => kind !== "null" && (schema.type === undefined || kind === schema.type));
}

/** The declared fields, and those that every embedded resource has. */
export function fieldNamesOf(schema: Schema): string[] {
  return unique([...schema.properties.keys(), ...(schema.embedded ? RESOURCE_FIELDS.keys() : [])]);
}

/** A limit as the server applies it to a whole value: without its fraction, and overflowed if it is past 64 bits. */
export function wholeLimit(limit: number): number {
  return Math.abs(limit) >= 2 ** 63 ? -(2 ** 63) : Math.trunc(limit) || 0;
}

/** What an absent field becomes. The default of a map's value only replaces a null. */
export function defaultOfField(schema: Schema, name: string): Json | undefined {
  return schema.properties.get(name)?.default;
}
