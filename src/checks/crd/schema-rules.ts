import { defineRule, type Example, type Rule, withNearMiss } from "../../model/rule.ts";

const IN_A_NEW_VERSION = "Keep this version as it was and make the change in a new one, or declare the break.";

function tightening(name: string, why: string, before: string, after: string, fix = IN_A_NEW_VERSION): Rule {
  return defineRule({ id: `crd/${name}`, level: "breaking", why, fix, example: ["field", before, after] });
}

/** A tightening for manifests that leave a field out, as against those that set it. */
function nowNeeded(...declaration: Parameters<typeof tightening>): Rule {
  return defineRule({ ...tightening(...declaration), concern: "field-needed" });
}

/** A tightening that one marker or one review makes on many fields at once. */
function sweeping(...declaration: Parameters<typeof tightening>): Rule {
  return defineRule({ ...tightening(...declaration), spansFields: true });
}

function safe(name: string, why: string, example: Example, adds?: true): Rule {
  return defineRule({ id: `crd/${name}`, level: "note", why, fix: "Nothing to do.", example, ...(adds && { adds }) });
}

const object = (fields: string, more = ""): string => `{type: object, properties: {${fields}}${more}}`;
const strings = (more = ""): string => `{type: array, items: {type: string}${more}}`;
const stringMap = (more = ""): string => `{type: object, additionalProperties: {type: string}${more}}`;
const KEEPING = ", x-kubernetes-preserve-unknown-fields: true";
const TWO_FIELDS = "git: {type: string}, oci: {type: string}";

export const fieldRemoved = tightening(
  "field-removed",
  "The API server drops the field from every object that sets it, and readers no longer get it.",
  object(TWO_FIELDS),
  object("git: {type: string}"),
  "Keep the field and mark it deprecated; remove it in a new version.",
);
export const pruningBegins = tightening(
  "unknown-fields-pruned",
  "Fields that were stored without being declared are now dropped.",
  `{type: object${KEEPING}}`,
  object("git: {type: string}"),
  "Keep x-kubernetes-preserve-unknown-fields: true, or additionalProperties, here.",
);
export const typeChanged = withNearMiss(
  "{x-kubernetes-int-or-string: true}",
  tightening(
    "type-changed",
    "Values of the old type are refused, and stored objects that hold them may no longer be read by the controller.",
    "{type: string}",
    "{type: integer}",
    "Keep the type, and add a field with a new name for the new one.",
  ),
);
export const requiredAdded = nowNeeded(
  "required-added",
  "Manifests that leave the field out are refused.",
  object(TWO_FIELDS),
  object(TWO_FIELDS, ", required: [git]"),
  "Keep the field optional, or give it a default.",
);
export const requiredLosesDefault = nowNeeded(
  "required-default-removed",
  "Manifests that relied on the default are refused.",
  object("git: {type: string, default: main}", ", required: [git]"),
  object("git: {type: string}", ", required: [git]"),
  "Keep the default.",
);
export const defaultChanged = withNearMiss(
  "{type: integer, default: 1, maximum: 3}",
  tightening(
    "default-changed",
    "The same manifest gives another object.",
    "{type: integer, default: 1}",
    "{type: integer, default: 3}",
  ),
);
export const nullRefused = tightening(
  "null-refused",
  "A null in a required field or a list is now refused.",
  "{type: array, items: {type: string, nullable: true}}",
  strings(),
  "Keep nullable: true.",
);
export const nullKept = tightening(
  "null-no-longer-defaulted",
  "A null, as templates often write for an unset value, was replaced by the default and is now stored.",
  "{type: integer, default: 3}",
  "{type: integer, default: 3, nullable: true}",
  "Keep the field from being nullable, or declare the break.",
);
export const strayRefused = tightening(
  "kept-value-refused",
  "A null or an unknown field that was dropped is now kept, and an enum, a count or a rule then refuses the object.",
  "{type: string, enum: [gold]}",
  "{type: string, enum: [gold], nullable: true}",
  "Keep dropping it, or declare the break.",
);
export const enumNarrowed = tightening(
  "enum-value-removed",
  "Objects that use the value are refused.",
  "{type: string, enum: [gold, silver]}",
  "{type: string, enum: [gold]}",
  "Keep accepting the value and deprecate it; remove it in a new version.",
);
export const enumAdded = sweeping(
  "enum-added",
  "Objects with any other value are refused.",
  "{type: string}",
  "{type: string, enum: [gold]}",
);

const limit = (name: string, why: string, type: string, before: string, after: string): Rule =>
  sweeping(
    name,
    why,
    `{${type}, ${before}}`,
    `{${type}, ${after}}`,
    "Keep the limit in this version and tighten it in a new one, or declare the break.",
  );
const [INTEGER, STRING, LIST, MAP] = [
  "type: integer",
  "type: string",
  strings().slice(1, -1),
  stringMap().slice(1, -1),
];

export const LIMIT_RULES = {
  maximum: limit(
    "maximum-lowered",
    "Objects with a value above the new maximum are refused.",
    INTEGER,
    "maximum: 10",
    "maximum: 5",
  ),
  minimum: limit(
    "minimum-raised",
    "Objects with a value below the new minimum are refused.",
    INTEGER,
    "minimum: 0",
    "minimum: 1",
  ),
  multipleOf: limit(
    "multiple-of-changed",
    "Objects with a value between the new steps are refused.",
    INTEGER,
    "multipleOf: 2",
    "multipleOf: 4",
  ),
  maxLength: limit(
    "max-length-lowered",
    "Objects with a longer string are refused.",
    STRING,
    "maxLength: 8",
    "maxLength: 4",
  ),
  minLength: limit(
    "min-length-raised",
    "Objects with a shorter string are refused.",
    STRING,
    "minLength: 0",
    "minLength: 1",
  ),
  maxItems: limit("max-items-lowered", "Objects with a longer list are refused.", LIST, "maxItems: 4", "maxItems: 2"),
  minItems: limit("min-items-raised", "Objects with a shorter list are refused.", LIST, "minItems: 0", "minItems: 1"),
  maxProperties: limit(
    "max-properties-lowered",
    "Objects with more entries are refused.",
    MAP,
    "maxProperties: 2",
    "maxProperties: 1",
  ),
  minProperties: limit(
    "min-properties-raised",
    "Objects with fewer entries are refused.",
    MAP,
    "minProperties: 0",
    "minProperties: 1",
  ),
} as const;

export const patternNarrowed = sweeping(
  "pattern-narrowed",
  "Some string that was valid no longer matches.",
  "{type: string, pattern: '^[a-z_]+$'}",
  "{type: string, pattern: '^[a-z]+$'}",
);
export const formatNarrowed = sweeping(
  "format-narrowed",
  "Strings outside the format are refused.",
  "{type: string}",
  "{type: string, format: ipv4}",
);
export const combinatorNarrowed = tightening(
  "combinator-narrowed",
  "allOf, anyOf, oneOf, not, or a demand on the object as a whole refuses a value that was valid.",
  object(TWO_FIELDS, ", anyOf: [{required: [git]}, {required: [oci]}]"),
  object(TWO_FIELDS, ", oneOf: [{required: [git]}, {required: [oci]}]"),
);
export const duplicatesRefused = tightening(
  "list-duplicates-refused",
  "Lists with repeated items or keys are refused.",
  strings(),
  strings(", x-kubernetes-list-type: set"),
);
export const celNarrowed = sweeping(
  "cel-rule-narrowed",
  "A validation rule refuses an object that was valid. A rule that reads an absent field fails, and so refuses too.",
  "{type: integer, x-kubernetes-validations: [{rule: self <= 10}]}",
  "{type: integer, x-kubernetes-validations: [{rule: self < 10}]}",
  "Make the rule bind only new fields or values, or add it in a new version, or declare the break.",
);
export const updateRefused = sweeping(
  "update-refused",
  "A rule on updates refuses an edit that was allowed.",
  "{type: string}",
  "{type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}",
);
export const objectAffected = defineRule({
  id: "crd/object-affected",
  level: "breaking",
  why: "A sample or one of your own objects is valid today, and is refused or loses data after the change. It is a finding of its own only when no other break explains it.",
  fix: IN_A_NEW_VERSION,
  example: [
    "files",
    "{crd.yaml: {$field: {type: integer, minimum: 0}}, sample.yaml: {apiVersion: example.com/v1, kind: Widget, metadata: {name: big}, spec: {size: 7919}}}",
    "{crd.yaml: {$field: {type: integer, minimum: 0, x-kubernetes-validations: [{rule: self * 3 != 23757}]}}}",
  ],
});

function doubt(name: string, why: string, fix: string, before: string, after: string): Rule {
  return defineRule({ id: `crd/${name}`, level: "warning", why, fix, example: ["field", before, after] });
}

export const undecided = defineRule({
  id: "crd/undecided",
  level: "warning",
  isUndecided: true,
  why: "upgate could prove neither that the change is safe nor that it breaks an object.",
  fix: "Check by hand that every object that was valid still is; --objects tries your own.",
  example: [
    "field",
    "{type: integer, minimum: 0}",
    "{type: integer, minimum: 0, x-kubernetes-validations: [{rule: self / 2 <= self}]}",
  ],
});
export const unknownChange = withNearMiss(
  "{type: string, description: A name.}",
  doubt(
    "unknown-change",
    "Something changed that no rule understands.",
    "Check by hand what the change does to existing objects and clients.",
    "{type: string}",
    "{type: string, x-kubernetes-unions: [a]}",
  ),
);
export const fieldUndeclared = doubt(
  "field-undeclared",
  "The field is still stored, because unknown fields are kept, but the controller has probably stopped reading it.",
  "If the controller no longer reads the field, treat this as a removal.",
  object(TWO_FIELDS, KEEPING),
  object("git: {type: string}", KEEPING),
);
export const defaultAdded = doubt(
  "default-added",
  "Objects that leave the field out now get a value, also those already stored.",
  "Check that the controller treated an absent field as this value.",
  "{type: integer}",
  "{type: integer, default: 3}",
);
export const defaultRemoved = doubt(
  "default-removed",
  "New objects that leave the field out no longer get a value.",
  "Check that the controller treats an absent field as the old default.",
  "{type: integer, default: 3}",
  "{type: integer}",
);
export const nullDropped = doubt(
  "nullable-removed",
  "A null in this field is now dropped, or replaced by the default.",
  "Check that the controller doesn't tell null from absent.",
  "{type: string, nullable: true}",
  "{type: string}",
);
export const mergeChanged = withNearMiss(
  "{type: object, additionalProperties: {type: string}, x-kubernetes-map-type: granular}",
  doubt(
    "merge-strategy-changed",
    "Server-side apply merges the value differently, so field managers may conflict or overwrite each other.",
    "Check how several writers share this field.",
    stringMap(),
    stringMap(", x-kubernetes-map-type: atomic"),
  ),
);
export const numberNarrowed = doubt(
  "number-format-narrowed",
  "Kubernetes refuses values outside the format from 1.36 on. Before that, a controller that decodes them fails.",
  "Check that no object holds a value past 32 bits. With a kubernetes range that reaches 1.36, this is a break.",
  "{type: integer, format: int64}",
  "{type: integer, format: int32}",
);

export const formatEnforcedLater = doubt(
  "format-enforced-later",
  "Kubernetes 1.34 ignores the format, and later versions refuse strings outside it.",
  "Check that no object holds such a string. With a kubernetes range that reaches 1.35, this is a break.",
  "{type: string}",
  "{type: string, format: k8s-short-name}",
);

export const fieldAdded = safe(
  "field-added",
  "A new optional field changes no existing object.",
  ["field", object("git: {type: string}"), object(TWO_FIELDS)],
  true,
);
export const fieldDeprecated = safe(
  "field-deprecated",
  "The field still works, and its description now says to stop using it.",
  [
    "field",
    "{type: integer, description: The size.}",
    "{type: integer, description: 'The size. Deprecated: use replicas.'}",
  ],
);
export const enumWidened = safe(
  "enum-value-added",
  "Every old object stays valid.",
  ["field", "{type: string, enum: [gold]}", "{type: string, enum: [gold, silver]}"],
  true,
);
export const stillAccepts = safe(
  "validation-compatible",
  "The validation changed, and accepts every object that it accepted.",
  ["field", "{type: integer, maximum: 5}", "{type: integer, maximum: 10}"],
);
