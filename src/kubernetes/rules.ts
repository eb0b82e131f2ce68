import { defineRule } from "../model/rule.ts";

const BUDGET = "pdb.yaml: {apiVersion: policy/v1beta1, kind: PodDisruptionBudget, metadata: {name: widget}}";
const RANGE = ".upgate.yaml: {kubernetes: {min: '1.21', max: '1.30'}}";
const deployment = (app: string): string =>
  `{deploy.yaml: {apiVersion: apps/v1, kind: Deployment, metadata: {name: widget}, spec: {selector: {matchLabels: {app: ${app}}}}}}`;

export const apiUnavailable = defineRule({
  id: "kubernetes/api-unavailable",
  level: "blocker",
  absolute: true,
  why: "A cluster that the project claims to support doesn't serve this API, so the manifest can't be applied there.",
  fix: "Use an API that the whole range serves, or narrow the range.",
  example: ["files", `{${RANGE}}`, `{${BUDGET}}`],
});
export const removedApiAdded = defineRule({
  id: "kubernetes/removed-api-added",
  level: "warning",
  absolute: true,
  why: "Current clusters don't serve this API, and the project doesn't say which clusters it supports.",
  fix: "Use the replacement, or state the supported range under kubernetes in .upgate.yaml.",
  example: ["files", "{}", `{${BUDGET}}`],
});
export const selectorChanged = defineRule({
  id: "kubernetes/selector-changed",
  level: "blocker",
  why: "A workload's selector is immutable, so the upgrade is refused.",
  fix: "Keep the selector, or give the workload a new name.",
  example: ["files", deployment("widget"), deployment("gadget")],
});
export const supportNarrowed = defineRule({
  id: "kubernetes/support-narrowed",
  level: "warning",
  why: "Clusters outside the new range of Kubernetes, OpenShift or KUDO versions stop receiving upgrades.",
  fix: "Say so in the release notes.",
  example: ["csv", "{spec: {minKubeVersion: 1.25.0}}", "{spec: {minKubeVersion: 1.29.0}}"],
});
