// Equal text isn't equal meaning: a keyword or a rule sees a value only after the schema has pruned, defaulted and typed it.
// These functions take values that are written for `base` with nothing that it drops. checks/crd/unstored-parts.ts takes the rest.

import { unique } from "../data/collections.ts";
import { equal } from "../data/json.ts";
import { type Read, readsIn } from "./cel/reads.ts";
import type { Expr } from "./cel/syntax.ts";
import { typeOfSchema } from "./cel/types.ts";
import { sameMeaning } from "./meaning.ts";
import { ANYTHING, defaultOfField, fieldNamesOf, fieldOf, itemsOf, otherFieldsOf, type Schema } from "./schema.ts";

type Alike = (base: Schema, head: Schema) => boolean;

/** The schemas of a field, an item or a map's value. A field that the base lacks is always absent there. */
function slotsAlike(base: Schema | undefined, head: Schema | undefined, alike: Alike): boolean {
  if (!base || !head) return !base && head?.default === undefined;
  return equal(base.default, head.default) && (head.nullable || !base.nullable) && alike(base, head);
}

function fieldsAlike(base: Schema, head: Schema, name: string, alike: Alike): boolean {
  return (
    equal(defaultOfField(base, name), defaultOfField(head, name)) &&
    slotsAlike(fieldOf(base, name), fieldOf(head, name), alike)
  );
}

function childrenAlike(base: Schema, head: Schema, names: Iterable<string>, alike: Alike): boolean {
  if (base.type === "array") return slotsAlike(itemsOf(base), itemsOf(head), alike);
  return (
    (!otherFieldsOf(base) || slotsAlike(otherFieldsOf(base), otherFieldsOf(head), alike)) &&
    [...names].every((name) => fieldsAlike(base, head, name, alike))
  );
}

const namesInEither = (base: Schema, head: Schema): string[] => unique([...fieldNamesOf(base), ...fieldNamesOf(head)]);
const isUnchanged = (base: Schema, head: Schema): boolean => sameMeaning(base.raw, head.raw);

/** Whether both store every value as the same JSON. */
export function storedAlike(base: Schema, head: Schema): boolean {
  const isFree = base === ANYTHING && head.keepsUnknown && head.properties.size === 0;
  return isFree || isUnchanged(base, head) || childrenAlike(base, head, namesInEither(base, head), storedAlike);
}

/** An integer or a plain string stays what it is when its field becomes an int-or-string. */
function typedAlike(base: Schema, head: Schema): boolean {
  const [before, after] = [base, head].map((schema) => typeOfSchema(schema)?.name);
  return before === after || (head.intOrString && (before === "int" || before === "string"));
}

/** For CEL, which can only compare an object with another of its type. A new field's default is the same in both. */
function comparedAlike(base: Schema, head: Schema): boolean {
  if (isUnchanged(base, head)) return true;
  const names = otherFieldsOf(base) ? namesInEither(base, head) : fieldNamesOf(base);
  return (
    typedAlike(base, head) && equal(base.uniqueBy, head.uniqueBy) && childrenAlike(base, head, names, comparedAlike)
  );
}

function readAlike(base: Schema, head: Schema, { path: [step, ...rest], isWhole }: Read): boolean {
  if (isUnchanged(base, head)) return true;
  if (!typedAlike(base, head)) return false;
  const onward: Alike = (from, to) => readAlike(from, to, { path: rest, isWhole });
  if (typeof step === "string") return fieldsAlike(base, head, step, onward);
  if (step === null) return childrenAlike(base, head, [], onward);
  if (isWhole) return comparedAlike(base, head);
  return (base.type !== "array" && !base.additional) || childrenAlike(base, head, [], () => true);
}

/** Whether an expression comes to the same under both. */
export function seenAlike(expr: Expr, base: Schema, head: Schema): boolean {
  return base === head || readsIn(expr).every((read) => readAlike(base, head, read));
}
