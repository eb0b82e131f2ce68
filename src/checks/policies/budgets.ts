// Can a pod be evicted?

import type { Json, JsonObject } from "../../data/json.ts";
import { get, isEmpty, textAt } from "../../data/json.ts";
import { counted } from "../../data/words.ts";
import type { Installation } from "../../install/installation.ts";
import type { Manifest } from "../../install/manifest.ts";
import { siteAt, titleOf } from "../../install/manifest.ts";
import { podTemplateOf, selects } from "../../kubernetes/pods.ts";
import type { Finding } from "../../model/finding.ts";
import { defineRule } from "../../model/finding.ts";
import { defineCheck } from "../check.ts";
import { filesExample, objectExample } from "../examples.ts";
import { whereWorse } from "./worse.ts";

export const evictionBlocked = defineRule({
  id: "policy/no-eviction-allowed",
  level: "warning",
  title: "A PodDisruptionBudget allows no eviction",
  absolute: true,
  why: "The node that runs such a pod can never be drained, so the cluster's own upgrades hang.",
  fix: "Write maxUnavailable: 1, or run more replicas than the budget needs.",
  example: filesExample(
    "deploy.yaml: {$deployment: {}}",
    `budget.yaml: ${objectExample("policy/v1", "PodDisruptionBudget", "spec: {minAvailable: 1, selector: {matchLabels: {app: widget}}}")}`,
  ),
  nearMiss: ["minAvailable", "maxUnavailable"],
  task: "check-reliance",
  words: ({ workload, replicas }: { workload: string; replicas: number }, at) =>
    `${at.subject} allows no eviction of ${workload}, which has ${counted(replicas, "replica")}.`,
});

/** Both limits round a percentage up. */
const podsIn = (limit: Json | undefined, replicas: number): number =>
  typeof limit === "string" && limit.endsWith("%")
    ? Math.ceil((Number.parseFloat(limit) * replicas) / 100)
    : Number(limit ?? Number.NaN);

function* blockedEvictions(installation: Installation): Iterable<Finding> {
  for (const budget of installation.allOf("PodDisruptionBudget")) {
    const spec = get(budget.value, "spec");
    const isSelected = (workload: Manifest): boolean =>
      workload.namespace === budget.namespace &&
      !isEmpty(get(spec, "selector")) &&
      selects(get(spec, "selector"), get(podTemplateOf(workload).value, "metadata", "labels"));
    const workloads = ["Deployment", "StatefulSet"].flatMap(installation.allOf).filter(isSelected);
    const isScaled = installation
      .allOf("HorizontalPodAutoscaler")
      .some(({ value }) => workloads.some(({ name }) => name === get(value, "spec", "scaleTargetRef", "name")));
    const replicas = workloads.reduce((sum, { value }) => sum + Number(get(value, "spec", "replicas") ?? 1), 0);
    const isBlocked =
      podsIn(get(spec, "maxUnavailable"), replicas) === 0 ||
      (!isScaled && podsIn(get(spec, "minAvailable"), replicas) >= replicas);
    if (workloads[0] && replicas > 0 && isBlocked && !budget.unknownAt("spec"))
      yield evictionBlocked.at(siteAt(budget), { workload: titleOf(workloads[0]), replicas });
  }
}

export const budgets = defineCheck({
  kinds: ["PodDisruptionBudget", "Deployment", "StatefulSet"],
  isAboutDefaults: true,
  upgrade: whereWorse(blockedEvictions, ({ facts }) => textAt(facts as JsonObject, "workload") ?? ""),
});
