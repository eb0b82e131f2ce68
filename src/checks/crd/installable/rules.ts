import { asCode, oneLine } from "../../../data/words.ts";
import { defineRule } from "../../../model/finding.ts";
import type { Refusing, Where } from "../../../model/rule.ts";
import { LONGEST_CODE } from "../words.ts";

/** A CEL expression that doesn't compile or, with no `error`, that costs too much. */
interface RefusedExpression {
  readonly key: "rule" | "messageExpression";
  readonly source: string;
  readonly error?: string;
  /** It is the costliest of rules that are only too costly together. */
  readonly isCostliest?: true;
}

export type SchemaRefusing = Refusing | RefusedExpression;

function expressionWords({ key, source, error, isCostliest }: RefusedExpression): string {
  const code = asCode(oneLine(source, LONGEST_CODE));
  if (error !== undefined) return `has a ${key} that doesn't compile, ${code}: ${error}`;
  return isCostliest
    ? "has the costliest of the schema's rules, which together are over the cost budget"
    : `has a ${key} over the cost budget: ${code}`;
}

const schemaFaultWords = (facts: SchemaRefusing, at: Where): string =>
  `The API server refuses this CRD: ${at.field} ${"reason" in facts ? facts.reason : expressionWords(facts)}.`;

export const invalidDefinition = defineRule({
  id: "crd/invalid-definition",
  level: "blocker",
  title: "A CRD's definition is invalid",
  absolute: true,
  why: "The API server refuses a CRD whose names, versions, subresources or conversion aren't valid.",
  fix: "Correct the definition, and try it with kubectl apply --dry-run=server.",
  example: ["crd", "{}", "{conversion: {strategy: Webhook}}"],
  nearMiss: ["Webhook", "None"],
  task: "internal",
  words: ({ reason }: Refusing) => `The API server refuses this CRD: ${reason}.`,
});
export const protectedGroup = defineRule({
  id: "crd/protected-group",
  level: "blocker",
  title: "A CRD in a protected group has no approval",
  absolute: true,
  why: "Groups under k8s.io and kubernetes.io need the api-approved.kubernetes.io annotation.",
  fix: "Use a group of your own, or set api-approved.kubernetes.io to the approving pull request's URL.",
  example: ["crd", "null", "{group: example.k8s.io}"],
  nearMiss: ["example.k8s.io", "example.x-k8s.io"],
  task: "internal",
  words: ({ group }: { group: string }) =>
    `The API server refuses this CRD: ${group} is a protected group, and the CRD has no valid api-approved.kubernetes.io annotation.`,
});
export const invalidSchema = defineRule({
  id: "crd/invalid-schema",
  level: "blocker",
  title: "A schema isn't structural",
  absolute: true,
  why: "The API server refuses a schema that isn't structural, or that misuses a Kubernetes extension.",
  fix: "Correct the schema, or the marker that generates it.",
  example: ["field", "{type: array, items: {type: string}}", "{type: array}"],
  nearMiss: ["type: array", "type: array, items: {x-kubernetes-int-or-string: true}"],
  task: "internal",
  words: schemaFaultWords,
});
export const invalidPattern = defineRule({
  id: "crd/invalid-pattern",
  level: "blocker",
  title: "A pattern isn't RE2",
  absolute: true,
  why: "Patterns are compiled by Go's RE2, which has no lookaround and no backreferences.",
  fix: "Rewrite the pattern for RE2, or express it as a CEL rule.",
  example: ["field", "{type: string}", "{type: string, pattern: '^(?!kube-)'}"],
  nearMiss: ["(?!kube-)", "(?:kube-)?"],
  task: "internal",
  words: schemaFaultWords,
});
export const invalidDefault = defineRule({
  id: "crd/invalid-default",
  level: "blocker",
  title: "A default doesn't fit its schema",
  absolute: true,
  why: "The API server refuses a default that its own schema refuses or prunes.",
  fix: "Change the default to a valid value. Quote it if YAML reads it as another type.",
  example: ["field", "{type: string}", "{type: string, default: off}"],
  nearMiss: ["default: off", "default: 'off'"],
  task: "internal",
  words: schemaFaultWords,
});
export const invalidRule = defineRule({
  id: "crd/invalid-cel-rule",
  level: "blocker",
  title: "A CEL rule doesn't compile",
  absolute: true,
  why: "The API server compiles and type-checks every validation rule.",
  fix: "Correct the rule.",
  example: ["field", "{type: string}", "{type: string, x-kubernetes-validations: [{rule: self > 0}]}"],
  nearMiss: ["self > 0", "size(self) >= 0"],
  task: "internal",
  words: schemaFaultWords,
});
export const overBudget = defineRule({
  id: "crd/cel-over-budget",
  level: "blocker",
  title: "A CEL rule is over the cost budget",
  absolute: true,
  why: "The API server refuses rules whose worst case costs too much, and assumes that an unbounded value fills a whole request.",
  fix: "Set maxItems, maxProperties and maxLength on what the rule reads and on the lists around it, or simplify the rule.",
  example: [
    "field",
    "{type: array, items: {type: string}}",
    "{type: array, items: {type: string}, x-kubernetes-validations: [{rule: 'self.all(a, self.all(b, a.contains(b)))'}]}",
  ],
  nearMiss: ["items: {type: string}", "maxItems: 8, items: {type: string, maxLength: 8}"],
  task: "internal",
  words: schemaFaultWords,
});
export const tooLargeToApply = defineRule({
  id: "crd/too-large-for-client-side-apply",
  level: "warning",
  title: "A CRD outgrows client-side apply",
  why: "Client-side kubectl apply keeps the whole CRD in an annotation, which holds 262,144 bytes.",
  fix: "Shorten or strip the descriptions, or tell users to apply with --server-side.",
  example: ["field", "{type: string}", "{type: string, description: $300_KB_OF_TEXT}"],
  nearMiss: ["$300_KB_OF_TEXT", "A name."],
  task: "check-reliance",
  spans: "objects",
  perPlace: ["crd"],
  words: ({ crd }: { crd: string }) =>
    `${crd} is now too large for client-side kubectl apply, whose limit is 262,144 bytes.`,
});
const LEGACY_CRD = `{crd.yaml: {apiVersion: apiextensions.k8s.io/v1beta1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com}, spec: {group: example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, version: v1}}}`;
export const unknownFieldsStillKept = defineRule({
  id: "crd/preserve-unknown-fields-left-on",
  level: "blocker",
  title: "The installed CRD's preserveUnknownFields refuses the update",
  why: "A v1beta1 CRD is stored with preserveUnknownFields: true. Applying a v1 manifest that omits the field leaves it on, and defaults and conversion webhooks need it off.",
  fix: "Set spec.preserveUnknownFields: false in the manifest.",
  example: ["files", LEGACY_CRD, "{crd.yaml: {$field: {type: integer, default: 1}}}"],
  nearMiss: "{crd.yaml: {$field: {type: integer}}}",
  task: "adapt",
  words: ({ gains }: { gains: "a conversion webhook" | "a default" }) =>
    `The API server refuses the update: the installed CRD keeps preserveUnknownFields: true, which doesn't go with ${gains}.`,
});
