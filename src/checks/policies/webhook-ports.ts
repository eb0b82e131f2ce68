import type { Json, JsonObject } from "../../data/json.ts";
import { canonical, get, listAt, textsAt } from "../../data/json.ts";
import type { Installation } from "../../install/installation.ts";
import type { Manifest } from "../../install/manifest.ts";
import { siteAt } from "../../install/manifest.ts";
import { CRD_KIND } from "../../kubernetes/crd.ts";
import { WORKLOADS } from "../../kubernetes/kinds.ts";
import { containersOf, selects } from "../../kubernetes/pods.ts";
import type { Finding } from "../../model/finding.ts";
import { defineRule } from "../../model/finding.ts";
import type { Document } from "../../yaml/document.ts";
import { defineCheck } from "../check.ts";
import { filesExample, objectExample } from "../examples.ts";
import { podsBehind, serviceLinks } from "../references.ts";
import { whereWorse } from "./worse.ts";

// Can the API server reach each webhook's port?

const hook = `webhook.yaml: ${objectExample(
  "admissionregistration.k8s.io/v1",
  "ValidatingWebhookConfiguration",
  "webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {name: widget, namespace: default}}}]",
)}`;

export const webhookShutOff = defineRule({
  id: "policy/webhook-port-shut",
  level: "warning",
  title: "A NetworkPolicy shuts a webhook's port",
  absolute: true,
  why: "Where the network enforces policies, the API server can't call the webhook, and refuses or skips every request that needs it.",
  fix: "Add an ingress rule for the webhook's port.",
  example: filesExample(
    `deploy.yaml: {$deployment: {}}, service.yaml: {$service: {}}, ${hook}`,
    `policy.yaml: ${objectExample("networking.k8s.io/v1", "NetworkPolicy", "spec: {podSelector: {}, ingress: [{ports: [{port: 8080}]}]}")}`,
  ),
  nearMiss: ["8080", "443"],
  task: "check-reliance",
  words: ({ port, service }: { port: number; service: string }, at) =>
    `${at.subject} admits no traffic to port ${port}, where the webhook behind Service/${service} listens.`,
});

const CALLERS = ["ValidatingWebhookConfiguration", "MutatingWebhookConfiguration", "APIService", CRD_KIND];

/** A port of a pod, by its number or its name. */
function numberOfPort(pod: Document, port: Json | undefined): number | undefined {
  const named = containersOf(pod)
    .flatMap(({ value }) => listAt(value, "ports"))
    .find((one) => get(one, "name") === port);
  const number = typeof port === "number" ? port : get(named, "containerPort");
  return typeof number === "number" ? number : undefined;
}

function admits(policy: Manifest, pod: Document, port: number): boolean {
  const covers = (entry: Json): boolean => {
    const first = get(entry, "port") === undefined ? port : numberOfPort(pod, get(entry, "port"));
    return (
      (get(entry, "protocol") ?? "TCP") === "TCP" &&
      first !== undefined &&
      first <= port &&
      port <= Number(get(entry, "endPort") ?? first)
    );
  };
  return listAt(policy.value, "spec", "ingress").some(
    (rule) => listAt(rule, "ports").length === 0 || listAt(rule, "ports").some(covers),
  );
}

function* shutPorts(installation: Installation): Iterable<Finding> {
  const policies = installation.allOf("NetworkPolicy").filter(({ value }) => {
    const types = textsAt(value, "spec", "policyTypes");
    return types.length === 0 || types.includes("Ingress");
  });
  if (policies.length === 0 || policies.some((policy) => policy.unknownAt("spec"))) return;
  for (const link of CALLERS.flatMap(installation.allOf).flatMap(serviceLinks)) {
    const service = installation.allOf("Service").find(({ name }) => name === link.name);
    const entry = listAt(service?.value, "spec", "ports").find((one) => get(one, "port") === link.port);
    for (const pod of service && entry ? podsBehind(service, installation) : []) {
      const port = numberOfPort(pod, get(entry, "targetPort") ?? link.port);
      const selecting = policies.filter(
        ({ value, namespace }) =>
          namespace === service?.namespace &&
          selects(get(value, "spec", "podSelector"), get(pod.value, "metadata", "labels")),
      );
      if (
        selecting[0] &&
        port !== undefined &&
        !get(pod.value, "spec", "hostNetwork") &&
        !selecting.some((policy) => admits(policy, pod, port))
      )
        yield webhookShutOff.at(siteAt(selecting[0]), { port, service: link.name });
    }
  }
}

export const webhookPorts = defineCheck({
  kinds: ["NetworkPolicy", "Service", ...WORKLOADS, ...CALLERS.filter((kind) => kind !== CRD_KIND)],
  upgrade: whereWorse(shutPorts, ({ facts }) => canonical(facts as JsonObject)),
});
