import { defineRule, type Example, type Rule } from "../../../model/rule.ts";

function refusal(name: string, why: string, fix: string, example: Example): Rule {
  return defineRule({ id: `crd/${name}`, level: "blocker", absolute: true, why, fix, example });
}

export const invalidDefinition = refusal(
  "invalid-definition",
  "The API server refuses a CRD whose names, versions, subresources or conversion aren't valid.",
  "Correct the definition, and try it with kubectl apply --dry-run=server.",
  ["crd", "{}", "{conversion: {strategy: Webhook}}"],
);
export const protectedGroup = refusal(
  "protected-group",
  "Groups under k8s.io and kubernetes.io need the api-approved.kubernetes.io annotation.",
  "Use a group of your own, or set api-approved.kubernetes.io to the approving pull request's URL.",
  ["crd", "null", "{group: example.k8s.io}"],
);
export const invalidSchema = refusal(
  "invalid-schema",
  "The API server refuses a schema that isn't structural, or that misuses a Kubernetes extension.",
  "Correct the schema, or the marker that generates it.",
  ["field", "{type: array, items: {type: string}}", "{type: array}"],
);
export const invalidPattern = refusal(
  "invalid-pattern",
  "Patterns are compiled by Go's RE2, which has no lookaround and no backreferences.",
  "Rewrite the pattern for RE2, or express it as a CEL rule.",
  ["field", "{type: string}", "{type: string, pattern: '^(?!kube-)'}"],
);
export const invalidDefault = refusal(
  "invalid-default",
  "The API server refuses a default that its own schema refuses or prunes.",
  "Change the default to a valid value. Quote it if YAML reads it as another type.",
  ["field", "{type: string}", "{type: string, default: off}"],
);
export const invalidRule = refusal(
  "invalid-cel-rule",
  "The API server compiles and type-checks every validation rule.",
  "Correct the rule.",
  ["field", "{type: string}", "{type: string, x-kubernetes-validations: [{rule: self > 0}]}"],
);
export const overBudget = refusal(
  "cel-over-budget",
  "The API server refuses rules whose worst case costs too much, and assumes that an unbounded value fills a whole request.",
  "Set maxItems, maxProperties and maxLength on what the rule reads and on the lists around it, or simplify the rule.",
  [
    "field",
    "{type: array, items: {type: string}}",
    "{type: array, items: {type: string}, x-kubernetes-validations: [{rule: 'self.all(a, self.all(b, a.contains(b)))'}]}",
  ],
);
export const tooLargeToApply = defineRule({
  id: "crd/too-large-for-client-side-apply",
  level: "warning",
  why: "Client-side kubectl apply keeps the whole CRD in an annotation, which holds 262,144 bytes.",
  fix: "Shorten or strip the descriptions, or tell users to apply with --server-side.",
  example: ["field", "{type: string}", "{type: string, description: $300_KB_OF_TEXT}"],
});
const LEGACY_CRD = `{crd.yaml: {apiVersion: apiextensions.k8s.io/v1beta1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com}, spec: {group: example.com, scope: Namespaced, names: {kind: Widget, plural: widgets}, version: v1}}}`;
export const unknownFieldsStillKept = defineRule({
  id: "crd/preserve-unknown-fields-left-on",
  level: "blocker",
  why: "A v1beta1 CRD is stored with preserveUnknownFields: true. Applying a v1 manifest that omits the field leaves it on, and defaults and conversion webhooks need it off.",
  fix: "Set spec.preserveUnknownFields: false in the manifest.",
  example: ["files", LEGACY_CRD, "{crd.yaml: {$field: {type: integer, default: 1}}}"],
  nearMiss: "{crd.yaml: {$field: {type: integer}}}",
});
