// What the server demands of single kinds, beyond their pods.

import { entriesOf, get, isEmpty, textAt } from "../../data/json.ts";
import { labelObjections } from "./metadata.ts";
import {
  type AdmissionObjection,
  DNS_LABEL,
  distinct,
  inRange,
  oneOf,
  type Part,
  partAt,
  partsIn,
  required,
  spelt,
} from "./objection.ts";
import { portObjections } from "./pods.ts";

function* service(object: Part): Iterable<AdmissionObjection> {
  const spec = partAt(object, "spec");
  const [ports, type = "ClusterIP", isHeadless] = [
    partsIn(spec, "ports"),
    textAt(spec.value, "type") || undefined,
    get(spec.value, "clusterIP") === "None",
  ];
  yield* oneOf(partAt(spec, "type"), "ClusterIP NodePort LoadBalancer ExternalName");
  yield* labelObjections(partAt(spec, "selector"));
  if (!isHeadless && type !== "ExternalName") yield* required(spec, "ports");
  if (isHeadless && type !== "ClusterIP")
    yield { path: [...spec.path, "clusterIP"], fault: "conflict", reason: `is None in a Service of type ${type}` };
  if (get(spec.value, "loadBalancerClass") && type !== "LoadBalancer")
    yield {
      path: [...spec.path, "loadBalancerClass"],
      fault: "conflict",
      reason: `is set in a Service of type ${type}`,
    };
  for (const port of ports) {
    yield* required(port, "port", ...(ports.length > 1 ? ["name"] : []));
    yield* inRange(partAt(port, "port"), 1, 65_535);
    yield* spelt(partAt(port, "name"), DNS_LABEL);
    yield* oneOf(partAt(port, "protocol"), "TCP UDP SCTP");
    if (get(port.value, "targetPort") !== 0) yield* portObjections(partAt(port, "targetPort"));
    if (get(port.value, "nodePort") && type === "ClusterIP")
      yield { path: [...port.path, "nodePort"], fault: "conflict", reason: "is set in a Service of type ClusterIP" };
  }
  yield* distinct(ports.map((port) => partAt(port, "name")));
}

function* deployment(object: Part): Iterable<AdmissionObjection> {
  const strategy = partAt(object, "spec", "strategy");
  yield* oneOf(partAt(strategy, "type"), "Recreate RollingUpdate");
  if (get(strategy.value, "type") === "Recreate" && get(strategy.value, "rollingUpdate"))
    yield {
      path: [...strategy.path, "rollingUpdate"],
      fault: "conflict",
      reason: "is set although the strategy is Recreate",
    };
}

function* role(object: Part): Iterable<AdmissionObjection> {
  for (const rule of partsIn(object, "rules"))
    yield* required(rule, "verbs", ...(isEmpty(get(rule.value, "nonResourceURLs")) ? ["apiGroups", "resources"] : []));
}

function* binding(object: Part, kind: string): Iterable<AdmissionObjection> {
  const isClusterWide = kind === "ClusterRoleBinding";
  yield* required(partAt(object, "roleRef"), "kind", "name");
  yield* oneOf(partAt(object, "roleRef", "kind"), isClusterWide ? "ClusterRole" : "Role ClusterRole");
  for (const subject of partsIn(object, "subjects")) {
    const needsNamespace = isClusterWide && get(subject.value, "kind") === "ServiceAccount";
    yield* required(subject, "kind", "name", ...(needsNamespace ? ["namespace"] : []));
    yield* oneOf(partAt(subject, "kind"), "ServiceAccount User Group");
  }
}

function* webhookConfiguration(object: Part): Iterable<AdmissionObjection> {
  for (const webhook of partsIn(object, "webhooks")) {
    yield* required(webhook, "name", "clientConfig", "sideEffects", "admissionReviewVersions");
    yield* oneOf(partAt(webhook, "failurePolicy"), "Fail Ignore");
    yield* inRange(partAt(webhook, "timeoutSeconds"), 1, 30);
  }
}

function* budget(object: Part): Iterable<AdmissionObjection> {
  const [least, most] = [partAt(object, "spec", "minAvailable"), partAt(object, "spec", "maxUnavailable")];
  if (least.value !== undefined && most.value !== undefined)
    yield { path: most.path, fault: "conflict", reason: "is set beside minAvailable" };
}

function* claim(object: Part): Iterable<AdmissionObjection> {
  yield* required(partAt(object, "spec"), "accessModes");
  yield* required(partAt(object, "spec", "resources", "requests"), "storage");
}

function* keyedData(object: Part): Iterable<AdmissionObjection> {
  for (const field of ["data", "stringData", "binaryData"]) {
    const invalid = entriesOf(get(object.value, field)).filter(([key]) => !/^[-.\w]{1,253}$/.test(key));
    for (const [key] of invalid) yield { path: [field, key], fault: "spelling", reason: "isn't a valid key" };
  }
}

export const KIND_OBJECTIONS: ReadonlyMap<string, (object: Part, kind: string) => Iterable<AdmissionObjection>> =
  new Map([
    ["Service", service],
    ["Deployment", deployment],
    ["Role", role],
    ["ClusterRole", role],
    ["RoleBinding", binding],
    ["ClusterRoleBinding", binding],
    ["ValidatingWebhookConfiguration", webhookConfiguration],
    ["MutatingWebhookConfiguration", webhookConfiguration],
    ["PodDisruptionBudget", budget],
    ["PersistentVolumeClaim", claim],
    ["ConfigMap", keyedData],
    ["Secret", keyedData],
  ]);
