import type { Json } from "../../data/json.ts";
import { isEmpty } from "../../data/json.ts";
import { asCode, contrasted, excerpt, listed, shown } from "../../data/words.ts";
import { defineRule } from "../../model/finding.ts";
import type { NoFacts } from "../../model/rule.ts";
import { EMBEDDED } from "../../schema/schema.ts";
import {
  BOTH_NAMES,
  BOTH_VALUES,
  DECLARED_BESIDE_UNKNOWN,
  DEFAULT_BY_CHOICE,
  inNewField,
  onlyWhereChosen,
  REQUIRED_WITH_DEFAULT,
  SECOND_FIELD,
} from "./safe-ways.ts";
import type { CelFacts, Dropped, Exemplified, LaterFormat, ObjectHarm, UnknownChange } from "./words.ts";
import {
  celWords,
  compatibleWords,
  doubtWords,
  exampleWords,
  LONGEST_CODE,
  laterFormatWords,
  updateWords,
} from "./words.ts";

const IN_A_NEW_VERSION = "Keep this version as it was and make the change in a new one, or declare the break.";

const object = (fields: string, more = ""): string => `{type: object, properties: {${fields}}${more}}`;
const strings = (more = ""): string => `{type: array, items: {type: string}${more}}`;
const stringMap = (more = ""): string => `{type: object, additionalProperties: {type: string}${more}}`;
const KEEPING = ", x-kubernetes-preserve-unknown-fields: true";
const TWO_FIELDS = "git: {type: string}, oci: {type: string}";

const keyedBy = (keys: string): string =>
  `{type: array, items: ${object(TWO_FIELDS, ", required: [git, oci]")}, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [${keys}]}`;

export const fieldRemoved = defineRule({
  id: "crd/field-removed",
  level: "breaking",
  title: "A field is removed",
  why: "The API server drops the field from every object that sets it, and readers no longer get it.",
  fix: "Keep the field and mark it deprecated; remove it in a new version.",
  example: ["field", object(TWO_FIELDS), object("git: {type: string}")],
  nearMiss: ["}}}", "}}, x-kubernetes-preserve-unknown-fields: true}"],
  safely: BOTH_NAMES,
  task: "correct-objects",
  words: ({ successor, isScaffold }: { successor: string | undefined; isScaffold: boolean }, at) =>
    isScaffold
      ? `${at.field}, the example field that scaffolding left, is removed.`
      : `${at.field} is removed: the API server drops it from objects that set it.${successor === undefined ? "" : ` It may have been renamed to ${successor}.`}`,
  levelFor: ({ isScaffold }) => (isScaffold ? "note" : undefined),
  incidental: ["successor", "isScaffold"],
});
export const pruningBegins = defineRule({
  id: "crd/unknown-fields-pruned",
  level: "breaking",
  title: "Unknown fields are no longer kept",
  why: "Fields that were stored without being declared are now dropped.",
  fix: "Keep x-kubernetes-preserve-unknown-fields: true, or additionalProperties, here.",
  example: ["field", `{type: object${KEEPING}}`, object("git: {type: string}")],
  nearMiss: ["}}}", "}}, x-kubernetes-preserve-unknown-fields: true}"],
  safely: DECLARED_BESIDE_UNKNOWN,
  task: "correct-objects",
  words: ({ wasMap }: { wasMap: boolean }, at) =>
    wasMap
      ? `${at.field} was a map, and now drops every key that it doesn't declare.`
      : `${at.field} no longer keeps unknown fields: they are dropped.`,
});
export const typeChanged = defineRule({
  id: "crd/type-changed",
  level: "breaking",
  title: "A field gets another type",
  why: "Values of the old type are refused, and stored objects that hold them may no longer be read by the controller.",
  fix: "Keep the type, and add a field with a new name for the new one.",
  example: ["field", "{type: string}", "{type: integer}"],
  nearMiss: "{x-kubernetes-int-or-string: true}",
  safely: SECOND_FIELD,
  task: "correct-objects",
  words: ({ was, now }: { was: string | undefined; now: string }, at) =>
    `${at.field} is now ${now}; ${was === undefined ? "it was kept with any value, as an unknown field" : `it was ${was}`}.`,
});
export const requiredAdded = defineRule({
  id: "crd/required-added",
  level: "breaking",
  title: "A field becomes required",
  concern: "field-needed",
  why: "Manifests that leave the field out are refused.",
  fix: "Keep the field optional, or give it a default.",
  example: ["field", object(TWO_FIELDS), object(TWO_FIELDS, ", required: [git]")],
  nearMiss: ["git: {type: string}", "git: {type: string, default: main}"],
  safely: REQUIRED_WITH_DEFAULT,
  task: "correct-objects",
  words: ({ isNew, badDefault }: { isNew: boolean; badDefault?: Json }, at) =>
    badDefault !== undefined
      ? `${at.field} is new, and its default, ${shown(badDefault)}, may be refused by its own schema.`
      : `${at.field} ${isNew ? "is new and required, and has no default" : "is now required"}.`,
});
export const requiredLosesDefault = defineRule({
  id: "crd/required-default-removed",
  level: "breaking",
  title: "A required field loses its default",
  concern: "field-needed",
  why: "Manifests that relied on the default are refused.",
  fix: "Keep the default.",
  example: [
    "field",
    object("git: {type: string, default: main}", ", required: [git]"),
    object("git: {type: string}", ", required: [git]"),
  ],
  nearMiss: [", required: [git]", ""],
  task: "correct-objects",
  words: ({ was }: { was: Json }, at) => `${at.field} is required, and no longer defaults to ${shown(was)}.`,
});
export const defaultChanged = defineRule({
  id: "crd/default-changed",
  level: "breaking",
  title: "A field's default changes",
  why: "The same manifest gives another object.",
  fix: IN_A_NEW_VERSION,
  example: ["field", "{type: string, default: Retain}", "{type: string, default: Delete}"],
  nearMiss: "{type: string, default: Retain, example: Delete}",
  safely: DEFAULT_BY_CHOICE,
  task: "set-defaults",
  words: ({ was, now, ofNull }: { was: Json; now: Json; ofNull?: true }, at) => {
    const [is, old] = contrasted(now, was);
    return ofNull
      ? `${at.field} now has a null replaced by ${is}; it was replaced by ${old}.`
      : `${at.field} now defaults to ${is}; it defaulted to ${old}.`;
  },
});
export const nullRefused = defineRule({
  id: "crd/null-refused",
  level: "breaking",
  title: "A null is refused",
  why: "A null in a required field or a list is now refused.",
  fix: "Keep nullable: true.",
  example: ["field", "{type: array, items: {type: string, nullable: true}}", strings()],
  nearMiss: ["{type: string}", "{type: string, default: none}"],
  task: "correct-objects",
  words: ({ formerDefault }: { formerDefault?: Json }, at) =>
    formerDefault === undefined
      ? `${at.field} no longer takes null.`
      : `${at.field} no longer has a default, so a null is no longer replaced by ${shown(formerDefault)}.`,
});
export const nullKept = defineRule({
  id: "crd/null-no-longer-defaulted",
  level: "breaking",
  title: "A null is stored where it got the default",
  why: "A null, as templates often write for an unset value, was replaced by the default and is now stored.",
  fix: "Keep the field from being nullable, or declare the break.",
  example: ["field", "{type: integer, default: 3}", "{type: integer, default: 3, nullable: true}"],
  nearMiss: ["nullable: true", "nullable: false"],
  task: "correct-objects",
  words: ({ was }: { was: Json; now: Json | undefined }, at) =>
    `${at.field} is now nullable, so a null is stored; it was replaced by the default, ${shown(was)}.`,
});
export const keptValueRefused = defineRule({
  id: "crd/kept-value-refused",
  level: "breaking",
  title: "A value that was dropped is now kept, and refused",
  why: "A null or an unknown field that was dropped is now kept, and an enum, a count or a rule then refuses the object.",
  fix: "Keep dropping it, or declare the break.",
  example: ["field", "{type: string, enum: [gold]}", "{type: string, enum: [gold], nullable: true}"],
  nearMiss: ["enum: [gold], ", ""],
  task: "correct-objects",
  words: ({ kept, field, reason }: { kept: Dropped; field: string; reason: string }, at) =>
    `${at.field} now keeps ${kept}, where it dropped it. The object is then refused: ${field || "it"} ${reason}.`,
});
export const enumNarrowed = defineRule({
  id: "crd/enum-value-removed",
  level: "breaking",
  title: "An enum loses a value",
  why: "Objects that use the value are refused.",
  fix: "Keep accepting the value and deprecate it; remove it in a new version.",
  example: ["field", "{type: string, enum: [gold, silver]}", "{type: string, enum: [gold]}"],
  nearMiss: ["[gold]", "[silver, gold]"],
  safely: BOTH_VALUES,
  task: "correct-objects",
  words: ({ lost }: { lost: readonly Json[] }, at) => `${at.field} no longer allows ${listed(lost.map(shown), 12)}.`,
});
export const enumAdded = defineRule({
  id: "crd/enum-added",
  level: "breaking",
  title: "A field gains an enum",
  spans: "fields",
  why: "Objects with any other value are refused.",
  fix: IN_A_NEW_VERSION,
  example: ["field", "{type: string}", "{type: string, enum: [gold]}"],
  nearMiss: ["enum: [gold]", "example: gold"],
  safely: inNewField("type: string", "type: string, enum: [gold]"),
  task: "correct-objects",
  words: ({ allowed, example }: { allowed: readonly Json[] } & Exemplified, at) =>
    `${at.field} now allows only ${listed(allowed.map(shown))}; ${shown(example)} was valid.`,
  forUsers: ({ allowed }, at) => `${at.field} now allows only ${listed(allowed.map(shown), 12)}.`,
  incidental: ["example"],
});

export const patternNarrowed = defineRule({
  id: "crd/pattern-narrowed",
  level: "breaking",
  title: "A pattern refuses values that were valid",
  spans: "fields",
  why: "Some string that was valid no longer matches.",
  fix: IN_A_NEW_VERSION,
  example: ["field", "{type: string, pattern: '^[a-z_]+$'}", "{type: string, pattern: '^[a-z]+$'}"],
  nearMiss: ["[a-z]", "[_a-z]"],
  safely: inNewField("type: string", "type: string, pattern: '^[a-z]+$'"),
  task: "correct-objects",
  words: ({ was, now, example }: { was: string; now: string } & Exemplified, at) =>
    `${at.field} must now match ${asCode(excerpt(now, was, LONGEST_CODE))}. That refuses ${exampleWords(example)}.`,
  incidental: ["example", "was"],
});
export const formatNarrowed = defineRule({
  id: "crd/format-narrowed",
  level: "breaking",
  title: "A format refuses values that were valid",
  spans: "fields",
  why: "Strings outside the format are refused.",
  fix: IN_A_NEW_VERSION,
  example: ["field", "{type: string}", "{type: string, format: ipv4}"],
  nearMiss: ["ipv4", "password"],
  safely: inNewField("type: string", "type: string, format: ipv4"),
  task: "correct-objects",
  words: (facts: LaterFormat | ({ format: string | undefined } & Exemplified), at) =>
    "since" in facts
      ? laterFormatWords(facts, at)
      : `${at.field} must now have the format ${facts.format}. That refuses ${exampleWords(facts.example)}.`,
  incidental: ["example"],
});
export const combinatorNarrowed = defineRule({
  id: "crd/combinator-narrowed",
  level: "breaking",
  title: "allOf, anyOf, oneOf or not refuses objects that were valid",
  why: "allOf, anyOf, oneOf, not, or a demand on the object as a whole refuses a value that was valid.",
  fix: IN_A_NEW_VERSION,
  example: [
    "field",
    object(TWO_FIELDS, ", anyOf: [{required: [git]}, {required: [oci]}]"),
    object(TWO_FIELDS, ", oneOf: [{required: [git]}, {required: [oci]}]"),
  ],
  nearMiss: ["oneOf: [{required: [git]}, {required: [oci]}]", "anyOf: [{required: [oci]}, {required: [git]}]"],
  safely: onlyWhereChosen("has(self.replicas)"),
  task: "correct-objects",
  words: ({ keyword, example }: { keyword: string; value?: Json | undefined } & Exemplified, at) =>
    keyword === EMBEDDED
      ? `${at.field} is now an embedded resource, so it needs apiVersion and kind.`
      : `The ${keyword} of ${at.field} now refuses ${exampleWords(example)}.`,
  incidental: ["example"],
});
export const duplicatesRefused = defineRule({
  id: "crd/list-duplicates-refused",
  level: "breaking",
  title: "A list refuses repeated items",
  why: "Lists with repeated items or keys are refused.",
  fix: IN_A_NEW_VERSION,
  example: ["field", keyedBy("git, oci"), keyedBy("git")],
  nearMiss: ["keys: [git]", "keys: [oci, git]"],
  safely: inNewField(
    "type: array, items: {type: string}",
    "type: array, items: {type: string}, x-kubernetes-list-type: set",
  ),
  task: "correct-objects",
  gathersAs: "Repeated items are also refused at",
  words: ({ keys }: { keys: readonly string[] | undefined }, at) =>
    `${at.field} now refuses ${keys?.length ? `items with the same ${listed(keys)}` : "repeated items"}.`,
});
export const celNarrowed = defineRule({
  id: "crd/cel-rule-narrowed",
  level: "breaking",
  title: "A CEL rule refuses objects that were valid",
  spans: "fields",
  why: "A validation rule refuses an object that was valid. A rule that reads an absent field fails, and so refuses too.",
  fix: "Make the rule bind only new fields or values, or add it in a new version, or declare the break.",
  example: [
    "field",
    "{type: integer, x-kubernetes-validations: [{rule: self <= 10}]}",
    "{type: integer, x-kubernetes-validations: [{rule: self < 10}]}",
  ],
  nearMiss: ["self < 10", "self < 11"],
  safely: onlyWhereChosen("(has(self.replicas) && self.replicas < 10)"),
  task: "correct-objects",
  words: (facts: CelFacts & Exemplified, at) =>
    `${at.field} must now satisfy ${celWords(facts)}. That refuses ${exampleWords(facts.example)}.`,
  incidental: ["example", "said", "nearest"],
});
export const updateRefused = defineRule({
  id: "crd/update-refused",
  level: "breaking",
  title: "A rule refuses updates that were allowed",
  spans: "fields",
  why: "A rule on updates refuses an edit that was allowed.",
  fix: IN_A_NEW_VERSION,
  example: ["field", "{type: string}", "{type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}"],
  nearMiss: ["self == oldSelf", "self == oldSelf || true"],
  safely: inNewField("type: string", "type: string, x-kubernetes-validations: [{rule: self == oldSelf}]"),
  task: "finish-edits",
  words: updateWords,
  incidental: ["example", "said", "nearest"],
});
const withFixedSize = (key: string): string =>
  `{type: array, maxItems: 1, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [${key}], items: {type: object, required: [name, port], properties: {name: {type: string, maxLength: 8}, port: {type: integer}, size: {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}}}}`;
export const itemsMatchedAnew = defineRule({
  id: "crd/list-keys-bind-other-items",
  level: "breaking",
  title: "A list's new keys bind other items to a rule on updates",
  why: "A rule on updates compares the items that have the same keys. Under other keys, an edit that replaced an item now changes one.",
  fix: "Keep the list's keys.",
  example: ["field", withFixedSize("name"), withFixedSize("port")],
  nearMiss: ["[port]", "[name, port]"],
  task: "finish-edits",
  words: ({ by, field }: { by: string; field: string }, at) =>
    `The items of ${at.field} are now matched ${by}, so the rule on ${field} refuses updates that it allowed.`,
});
export const objectAffected = defineRule({
  id: "crd/object-affected",
  level: "breaking",
  title: "A sample or one of your objects is refused, or loses data",
  why: "A sample or one of your own objects is valid today, and is refused or loses data after the change. It is a finding of its own only when no other break explains it.",
  fix: IN_A_NEW_VERSION,
  example: [
    "files",
    "{crd.yaml: {$field: {type: integer, minimum: 0}}, sample.yaml: {apiVersion: example.com/v1, kind: Widget, metadata: {name: big}, spec: {size: 7919}}}",
    "{crd.yaml: {$field: {type: integer, minimum: 0, x-kubernetes-validations: [{rule: self * 3 != 23757}]}}}",
  ],
  nearMiss: ["23757", "23758"],
  task: "correct-objects",
  words: ({ object, effect, field, reason }: ObjectHarm) =>
    `${object} ${effect === "refused" ? "is now refused" : "now loses data"}: ${field} ${reason}.`,
});

export const undecided = defineRule({
  id: "crd/undecided",
  level: "warning",
  title: "A schema change is neither proved safe nor shown to break",
  isUndecided: true,
  why: "upgate could prove neither that the change is safe nor that it breaks an object.",
  fix: "Check by hand that every object that was valid still is; --objects tries your own.",
  example: [
    "field",
    "{type: integer, minimum: 0}",
    "{type: integer, minimum: 0, x-kubernetes-validations: [{rule: self / 2 <= self}]}",
  ],
  nearMiss: ["self / 2 <= self", "self >= 0"],
  task: "check-reliance",
  words: doubtWords,
  incidental: ["reason", "said", "nearest"],
});
export const unknownChange = defineRule({
  id: "crd/unknown-change",
  level: "warning",
  title: "Something changes that no rule understands",
  why: "Something changed that no rule understands.",
  fix: "Check by hand what the change does to existing objects and clients.",
  example: ["field", "{type: string}", "{type: string, x-kubernetes-unions: [a]}"],
  nearMiss: "{type: string, description: A name.}",
  task: "check-reliance",
  words: (facts: UnknownChange, at) =>
    facts.of === "scale"
      ? `The scale subresource's ${facts.key} is now ${facts.now}; it was ${facts.was}.`
      : {
          definition: `spec.${facts.key} changed`,
          version: `Version ${at.version} has another ${facts.key}`,
          field: `${at.field} has another ${facts.key}`,
        }[facts.of].concat(", which upgate doesn't understand."),
});
export const fieldUndeclared = defineRule({
  id: "crd/field-undeclared",
  level: "warning",
  title: "A field leaves the schema and is still stored",
  why: "The field is still stored, because unknown fields are kept, but the controller has probably stopped reading it.",
  fix: "If the controller no longer reads the field, treat this as a removal.",
  example: ["field", object(TWO_FIELDS, KEEPING), object("git: {type: string}", KEEPING)],
  nearMiss: ["git: {type: string}", "git: {type: string}, oci: {x-kubernetes-int-or-string: true}"],
  task: "check-reliance",
  spans: "fields",
  words: (_facts: NoFacts, at) => `${at.field} is no longer in the schema, though it is still stored.`,
});
export const defaultAdded = defineRule({
  id: "crd/default-added",
  level: "warning",
  title: "A field gains a default",
  why: "Objects that leave the field out now get a value, also those already stored.",
  fix: "Check that the controller treated an absent field as this value.",
  example: ["field", "{type: integer}", "{type: integer, default: 3}"],
  nearMiss: ["default: 3", "example: 3"],
  task: "set-defaults",
  gathersAs: "Also given a default:",
  words: ({ now, ofNull }: { now: Json; ofNull?: true }, at) =>
    ofNull
      ? `${at.field} now has a null replaced by ${shown(now)}.`
      : `${at.field} now defaults to ${shown(now)}; it had no default.`,
});
export const defaultRemoved = defineRule({
  id: "crd/default-removed",
  level: "warning",
  title: "A field loses its default",
  why: "New objects that leave the field out no longer get a value.",
  fix: "Check that the controller treats an absent field as the old default.",
  example: ["field", "{type: integer, default: 3}", "{type: integer}"],
  nearMiss: ["integer", "integer, default: 3, description: The size."],
  task: "set-defaults",
  gathersAs: "Also left without a default:",
  words: ({ was, ofNull }: { was: Json; ofNull?: true }, at) =>
    ofNull
      ? `${at.field} no longer has a default, so a null is dropped.`
      : `${at.field} no longer defaults to ${shown(was)}.`,
});
export const nullDropped = defineRule({
  id: "crd/nullable-removed",
  level: "warning",
  title: "A field is no longer nullable",
  why: "A null in this field is now dropped, or replaced by the default.",
  fix: "Check that the controller doesn't tell null from absent.",
  example: ["field", "{type: string, nullable: true}", "{type: string}"],
  nearMiss: ["string", "string, nullable: true, description: The size."],
  task: "check-reliance",
  spans: "fields",
  words: ({ hasDefault }: { hasDefault: boolean }, at) =>
    `${at.field} is no longer nullable, so a null is ${hasDefault ? "replaced by the default" : "dropped"}.`,
});
export const mergeChanged = defineRule({
  id: "crd/merge-strategy-changed",
  level: "warning",
  title: "Server-side apply merges a field differently",
  why: "Server-side apply merges the value differently, so field managers may conflict or overwrite each other.",
  fix: "Check how several writers share this field.",
  example: ["field", stringMap(), stringMap(", x-kubernetes-map-type: atomic")],
  nearMiss: "{type: object, additionalProperties: {type: string}, x-kubernetes-map-type: granular}",
  task: "check-reliance",
  spans: "fields",
  words: ({ was, now }: { was: string; now: string }, at) =>
    `${at.field} is now merged ${now} by server-side apply; it was merged ${was}.`,
});
export const numberNarrowed = defineRule({
  id: "crd/number-format-narrowed",
  level: "warning",
  title: "A number's format holds less",
  why: "Kubernetes refuses values outside the format from 1.36 on. Before that, a controller that decodes them fails.",
  fix: "Check that no object holds a value past 32 bits. With a kubernetes range that reaches 1.36, this is a break.",
  example: ["field", "{type: integer, format: int64}", "{type: integer, format: int32}"],
  nearMiss: ["format: int32", "format: int32, enum: [1]"],
  task: "check-reliance",
  spans: "fields",
  words: (facts: LaterFormat | { was: "int64" }, at) =>
    "was" in facts ? `${at.field} is now an int32; it was an int64.` : laterFormatWords(facts, at),
});

export const formatEnforcedLater = defineRule({
  id: "crd/format-enforced-later",
  level: "warning",
  title: "A field gains a format that later clusters enforce",
  why: "Kubernetes 1.34 ignores the format, and later versions refuse strings outside it.",
  fix: "Check that no object holds such a string. With a kubernetes range that reaches 1.35, this is a break.",
  example: ["field", "{type: string}", "{type: string, format: k8s-short-name}"],
  nearMiss: ["k8s-short-name", "short-name"],
  task: "check-reliance",
  words: laterFormatWords,
});

export const fieldAdded = defineRule({
  id: "crd/field-added",
  level: "note",
  title: "A field is new",
  adds: true,
  why: "A new optional field changes no existing object.",
  fix: "Nothing to do.",
  example: ["field", object("git: {type: string}"), object(TWO_FIELDS)],
  nearMiss: [", oci: {type: string}}", "}, description: oci"],
  task: "new",
  newName: ({ value }: { value: Json | undefined }, at) => (isEmpty(value) ? at.field : undefined),
  words: ({ value }: { value: Json | undefined }, at) =>
    value === undefined
      ? `${at.field} is new.`
      : `${at.field} is new, and existing objects get its default, ${shown(value)}.`,
});
export const fieldDeprecated = defineRule({
  id: "crd/field-deprecated",
  level: "note",
  title: "A field is described as deprecated",
  why: "The field still works, and its description now says to stop using it.",
  fix: "Nothing to do.",
  example: [
    "field",
    "{type: integer, description: The size.}",
    "{type: integer, description: 'The size. Deprecated: use replicas.'}",
  ],
  nearMiss: ["Deprecated: use replicas.", "It replaces the deprecated replicas."],
  task: "plan-removal",
  words: ({ description }: { description: string }, at) =>
    `${at.field} is now described as deprecated: "${description}"`,
});
export const valueDeprecated = defineRule({
  id: "crd/value-deprecated",
  level: "note",
  title: "One of a field's values is described as deprecated",
  why: "Users should move to another value, and can keep the field.",
  fix: "Nothing to do.",
  example: [
    "field",
    "{type: string, enum: [gold, tin]}",
    "{type: string, enum: [gold, tin], description: tin is deprecated.}",
  ],
  nearMiss: ["tin is deprecated", "tin is cheap"],
  task: "plan-removal",
  words: ({ values }: { values: string[] }, at) =>
    `The ${values.length > 1 ? "values" : "value"} ${listed(values.map(shown))} of ${at.field} ${values.length > 1 ? "are" : "is"} now deprecated.`,
});

export const fieldIgnored = defineRule({
  id: "crd/field-ignored",
  level: "warning",
  title: "A field is described as ignored",
  why: "Objects that set the field are still accepted, and no longer get what they asked for.",
  fix: "Keep honouring the field for a release after you deprecate it, or tell users what to set instead.",
  example: [
    "field",
    "{type: integer, description: The size.}",
    "{type: integer, description: 'The size. This field is ignored.'}",
  ],
  nearMiss: ["is ignored", "is ignored if replicas is set"],
  task: "check-reliance",
  spans: "fields",
  words: ({ description }: { description: string }, at) => `${at.field} is now described as ignored: "${description}"`,
});
export const enumWidened = defineRule({
  id: "crd/enum-value-added",
  level: "note",
  title: "An enum gains a value",
  adds: true,
  why: "Every old object stays valid.",
  fix: "Nothing to do.",
  example: ["field", "{type: string, enum: [gold]}", "{type: string, enum: [gold, silver]}"],
  nearMiss: ["gold, silver", "gold, gold"],
  task: "new",
  words: ({ added }: { added: readonly Json[] }, at) => `${at.field} now also allows ${listed(added.map(shown))}.`,
});
export const stillAccepts = defineRule({
  id: "crd/validation-compatible",
  level: "note",
  title: "Validation changes, and accepts all that it did",
  why: "The validation changed, and accepts every object that it accepted.",
  fix: "Nothing to do.",
  example: ["field", "{type: integer, maximum: 5}", "{type: integer, maximum: 10}"],
  nearMiss: ["maximum: 10", "maximum: 4"],
  task: "minor",
  words: compatibleWords,
});
