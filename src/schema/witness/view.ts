import { perRun, remember } from "../../data/cache.ts";
import { defaultOfField, fieldOf, itemsOf, otherFieldsOf, type Schema, TEXT } from "../schema.ts";
import { and, constant, FALSE, type Formula, field, isKind, larger, not, or, TRUE } from "./formula.ts";
import { holds } from "./holds.ts";

/**
 * A value that was written for the base (`shape`), seen after `schema` has pruned and defaulted it. Through a view, a new
 * field is always absent or its default, which is why a rule that binds only new fields comes out safe.
 */
export interface View {
  readonly shape: Schema;
  readonly schema: Schema;
}

export const plainView = (schema: Schema): View => ({ shape: schema, schema });
export const KEY_VIEW: View = plainView(TEXT);

const schemasSeen = perRun(() => new Map<Schema, number>());

/** Keeps a test apart from the base's test of the same text, where the head's schema makes it see something else. */
export function markOf({ schema }: View, isSeenAlike: boolean): string {
  return isSeenAlike ? "" : ` under ${remember(schemasSeen(), schema, () => schemasSeen().size)}`;
}

export function itemView({ shape, schema }: View): View {
  return { shape: itemsOf(shape), schema: itemsOf(schema) };
}

export function valueView({ shape, schema }: View): View | undefined {
  const [shapeValues, values] = [otherFieldsOf(shape), schema.additional];
  return shapeValues && values && shape.properties.size === 0 ? { shape: shapeValues, schema: values } : undefined;
}

/** The stored object has the field, and its value satisfies `inner`. */
export function withField(view: View, name: string, inner: (view: View) => Formula = () => TRUE): Formula {
  const [shape, schema] = [fieldOf(view.shape, name), fieldOf(view.schema, name)];
  if (!schema) return FALSE;
  const defaultFits = schema.default !== undefined && holds(inner(plainView(schema)), schema.default);
  const isDefaulted = defaultFits && defaultOfField(view.schema, name) !== undefined;
  if (!shape) return constant(isDefaulted);
  const given = shape.nullable && !schema.nullable ? not(isKind("null")) : TRUE;
  const fits = inner({ shape, schema });
  if (defaultFits && !isDefaulted) return field(name, or(not(given), fits));
  return defaultFits ? not(field(name, and(given, not(fits)))) : field(name, and(given, fits));
}

/** The stored string, list or object has more than `size` characters, items or fields. */
export function largerThan({ shape, schema }: View, size: number): Formula {
  const defaulted = [...schema.properties].flatMap(([name, child]) => (child.default === undefined ? [] : [name]));
  const dropped = [...shape.properties.keys()].filter((name) => !fieldOf(schema, name));
  return larger(size, defaulted, dropped);
}
