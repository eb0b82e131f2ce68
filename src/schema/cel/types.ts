import { fieldOf, isResourceField, type Schema } from "../schema.ts";
import { unescapeField } from "./syntax.ts";

export interface Type {
  /** `int`, `list`, `object`, `dyn`, and so on; a capital letter is a type variable. */
  readonly name: string;
  readonly parameters: readonly Type[];
  /** For a type that comes from the CRD. */
  readonly schema?: Schema;
  /** Object types are nominal: two with the same fields at different paths differ. */
  readonly origin?: string;
}

export const typeNamed = (name: string, ...parameters: Type[]): Type => ({ name, parameters });
export const DYN: Type = typeNamed("dyn");

const SCALARS: Readonly<Record<string, string>> = {
  integer: "int",
  number: "double",
  boolean: "bool",
  string: "string",
};
const FORMATS: Readonly<Record<string, string>> = {
  byte: "bytes",
  duration: "duration",
  date: "timestamp",
  "date-time": "timestamp",
};

/** Undefined for what CEL can't see: values with no declared type, and collections of them. */
export function typeOfSchema(schema: Schema, origin = ""): Type | undefined {
  if (schema.intOrString) return { ...DYN, schema };
  const { type = "", format = "", items, additional } = schema;
  if (Object.hasOwn(SCALARS, type)) {
    return {
      ...typeNamed((type === "string" && Object.hasOwn(FORMATS, format) ? FORMATS[format] : SCALARS[type]) as string),
      schema,
    };
  }
  if (type === "object" && typeof schema.raw.additionalProperties !== "object")
    return { ...typeNamed("object"), schema, origin };
  const inner = type === "array" ? items : type === "object" ? additional : undefined;
  const element = inner && typeOfSchema(inner, `${origin}.*`);
  return (
    element && {
      ...(type === "array" ? typeNamed("list", element) : typeNamed("map", typeNamed("string"), element)),
      schema,
    }
  );
}

export function typeOfField({ schema, origin }: Type, field: string): Type | undefined {
  const name = unescapeField(field);
  const declared =
    schema && (schema.embedded && isResourceField(name) ? fieldOf(schema, name) : schema.properties.get(name));
  if (
    !declared &&
    origin?.endsWith(".metadata") &&
    (name === "name" || name === "generateName") &&
    schema?.keepsUnknown
  )
    return typeNamed("string");
  return declared && typeOfSchema(declared, `${origin}.${name}`);
}

export function showType({ name, parameters }: Type): string {
  return parameters.length > 0 ? `${name}(${parameters.map(showType).join(", ")})` : name;
}

const NEVER_NULL = new Set(["int", "uint", "double", "bool", "string", "bytes", "list", "map", "type"]);

/** Whether a value of type `given` fits `wanted`, binding the variables in `wanted`. */
export function fits(wanted: Type, given: Type, bindings = new Map<string, Type>()): boolean {
  if (/^[A-Z]$/.test(wanted.name)) {
    const bound = bindings.get(wanted.name);
    if (!bound || given.name === "dyn" || bound.name === "null_type") bindings.set(wanted.name, given);
    return !bound || fits(bound, given);
  }
  if (wanted.name === "dyn" || given.name === "dyn") return true;
  if (wanted.name !== given.name)
    return (
      [wanted, given].some(({ name }) => name === "null_type") &&
      ![wanted, given].some(({ name }) => NEVER_NULL.has(name))
    );
  return (
    wanted.origin === given.origin &&
    wanted.parameters.every((parameter, index) => fits(parameter, given.parameters[index] ?? DYN, bindings))
  );
}

export function instantiate(type: Type, bindings: ReadonlyMap<string, Type>): Type {
  if (/^[A-Z]$/.test(type.name)) return bindings.get(type.name) ?? DYN;
  return { ...type, parameters: type.parameters.map((parameter) => instantiate(parameter, bindings)) };
}
