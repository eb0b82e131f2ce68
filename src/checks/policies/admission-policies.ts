import { missingFrom, unique } from "../../data/collections.ts";
import type { Json } from "../../data/json.ts";
import { get, isEmpty, listAt, textAt, textsAt } from "../../data/json.ts";
import { listed } from "../../data/words.ts";
import { isApplied } from "../../install/helm/hooks.ts";
import type { Installation } from "../../install/installation.ts";
import type { Manifest } from "../../install/manifest.ts";
import { namesakeOf, objectKey, siteAt, titleOf } from "../../install/manifest.ts";
import { unknownsIn } from "../../install/unknown.ts";
import { BUILT_IN_APIS, CORE_KINDS } from "../../kubernetes/apis.ts";
import { CRD_KIND } from "../../kubernetes/crd.ts";
import { groupOf } from "../../kubernetes/kinds.ts";
import { selects } from "../../kubernetes/pods.ts";
import { defineRule } from "../../model/finding.ts";
import { withinBudget } from "../../schema/budget.ts";
import { attempt } from "../../schema/cel/evaluate.ts";
import { parseCel } from "../../schema/cel/syntax.ts";
import type { CelValue } from "../../schema/cel/values.ts";
import { untyped } from "../../schema/cel/values.ts";
import { defineCheck } from "../check.ts";
import { filesExample, objectExample } from "../examples.ts";

// Does a shipped ValidatingAdmissionPolicy deny what is shipped, or what the base shipped?

const [POLICY, BINDING] = ["ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding"];
const API = "admissionregistration.k8s.io/v1";

const RESOURCES =
  "matchConstraints: {resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments]}]}";

export const policyDenies = defineRule({
  id: "policy/objects-denied",
  level: "warning",
  title: "An admission policy denies the operator's own objects",
  absolute: true,
  why: "If it denies the base's objects, that release can't be applied again. If it denies the head's, the next apply fails, which is a break.",
  fix: "Let the policy take these objects, or say in the release notes that it has to be deleted before a rollback.",
  example: filesExample(
    "deploy.yaml: {$deployment: {spec: {replicas: 1}}}",
    `deploy.yaml: {$deployment: {spec: {replicas: 2}}}, policy.yaml: ${objectExample(API, POLICY, `spec: {${RESOURCES}, validations: [{expression: object.spec.replicas > 1}]}`)}, binding.yaml: ${objectExample(API, BINDING, "spec: {policyName: widget, validationActions: [Deny]}")}`,
  ),
  nearMiss: ["Deny", "Warn"],
  task: "check-reliance",
  words: ({ objects, of }: { objects: string[]; of: "base" | "head" }, at) =>
    of === "head"
      ? `${at.subject} denies ${listed(objects, 3)}, which is shipped with it.`
      : `${at.subject} denies ${listed(objects, 3)} as the base has it, so that can't be applied again.`,
  levelFor: ({ of }) => (of === "head" ? "breaking" : undefined),
  incidental: ["objects"],
});

function pluralOf(kind: string, installation: Installation): string {
  const crd = installation.allOf(CRD_KIND).find(({ value }) => get(value, "spec", "names", "kind") === kind);
  return (
    textAt(crd?.value, "spec", "names", "plural") ?? `${kind.toLowerCase().replace(/s$/, "se").replace(/y$/, "ie")}s`
  );
}

/** Whether `matchConstraints` or `matchResources` surely takes a request. A Namespace's labels are the cluster's. */
function isMatched(match: Json | undefined, object: Manifest, resource: string, operation: string): boolean {
  const has = (rule: Json, key: string, wanted: string): boolean =>
    textsAt(rule, key).some((one) => one === "*" || one === "*/*" || one === wanted);
  const takes = (rule: Json): boolean =>
    has(rule, "apiGroups", groupOf(object.apiVersion)) &&
    has(rule, "resources", resource) &&
    has(rule, "operations", operation) &&
    (listAt(rule, "resourceNames").length === 0 || has(rule, "resourceNames", object.name));
  const rules = listAt(match, "resourceRules");
  return (
    (rules.length === 0 || rules.some(takes)) &&
    !listAt(match, "excludeResourceRules").some(takes) &&
    selects(get(match, "objectSelector"), get(object.value, "metadata", "labels")) &&
    (object.namespace === undefined || isEmpty(get(match, "namespaceSelector")))
  );
}

/** An expression that needs the request, parameters or a field that the server would default gives no answer, and so no denial. */
function isDeniedBy(policy: Json | undefined, object: Manifest, stored: Manifest | undefined): boolean {
  const variables = new Map<CelValue, CelValue>();
  const scope = new Map<string, CelValue>([
    ["object", untyped(object.value)],
    ["oldObject", untyped(stored?.value ?? null)],
    ["variables", variables],
  ]);
  const answerTo = (entry: Json): CelValue | Error => {
    const expr = parseCel(textAt(entry, "expression") ?? "");
    return expr instanceof Error ? expr : attempt(expr, scope);
  };
  const isDenied = withinBudget(() => {
    for (const variable of listAt(policy, "variables")) {
      const value = answerTo(variable);
      if (!(value instanceof Error)) variables.set(textAt(variable, "name") ?? "", value);
    }
    return (
      listAt(policy, "matchConditions").every((condition) => answerTo(condition) === true) &&
      listAt(policy, "validations").some((one) => answerTo(one) === false)
    );
  });
  return isDenied === true;
}

/** The objects of `applied` that a policy of `guarding` denies, where `installed` is on the cluster. */
function deniedBy(policy: Manifest, guarding: Installation, applied: Installation, installed: Installation): string[] {
  const spec = get(policy.value, "spec");
  const bindings = guarding
    .allOf(BINDING)
    .filter(
      ({ value }) =>
        get(value, "spec", "policyName") === policy.name &&
        textsAt(value, "spec", "validationActions").includes("Deny"),
    );
  const named = listAt(spec, "matchConstraints", "resourceRules").flatMap((rule) => textsAt(rule, "resources"));
  const usual = [...CORE_KINDS, ...BUILT_IN_APIS.map(({ kind }) => kind)].filter((kind) =>
    named.includes(pluralOf(kind, applied)),
  );
  const objects =
    bindings.length > 0 ? unique([...usual, ...applied.objects.map(({ kind }) => kind)]).flatMap(applied.allOf) : [];
  return objects
    .filter((object) => {
      const stored = installed.allOf(object.kind).find((other) => objectKey(other) === objectKey(object));
      const isTaken = (match: Json | undefined): boolean =>
        isMatched(match, object, pluralOf(object.kind, applied), stored ? "UPDATE" : "CREATE");
      const isChecked =
        ![POLICY, BINDING].includes(object.kind) &&
        isTaken(get(spec, "matchConstraints")) &&
        bindings.some(({ value }) => isTaken(get(value, "spec", "matchResources")));
      return (
        isChecked && isApplied(object) && unknownsIn(object.value).length === 0 && isDeniedBy(spec, object, stored)
      );
    })
    .map(titleOf);
}

export const admissionPolicies = defineCheck({
  kinds: "all",
  isAboutDefaults: true,
  *upgrade({ before, after, pairs, added }) {
    if (!before || !after || [...added, ...pairs].length === 0) return;
    for (const policy of after.allOf(POLICY)) {
      const former = namesakeOf(policy, before.allOf(POLICY));
      const known = former ? deniedBy(former, before, before, before) : [];
      const [own = [], old = []] = [deniedBy(policy, after, after, before), deniedBy(policy, after, before, after)].map(
        (denied) => missingFrom(known, denied),
      );
      if (own.length + old.length > 0)
        yield policyDenies.at(
          siteAt(policy),
          own.length > 0 ? { objects: own, of: "head" } : { objects: old, of: "base" },
        );
    }
  },
});
