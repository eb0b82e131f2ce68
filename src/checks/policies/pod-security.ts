import { equal, get, textAt } from "../../data/json.ts";
import { isApplied } from "../../install/helm/hooks.ts";
import type { Installation } from "../../install/installation.ts";
import type { Manifest } from "../../install/manifest.ts";
import { subjectOf } from "../../install/manifest.ts";
import type { PodSecurityLevel, Shortfall } from "../../kubernetes/pod-security.ts";
import { POD_SECURITY_LEVELS, shortfallsOf } from "../../kubernetes/pod-security.ts";
import { POD_OWNERS, podTemplatePathOf } from "../../kubernetes/pods.ts";
import type { Finding, Site } from "../../model/finding.ts";
import { defineRule } from "../../model/finding.ts";
import type { Refusing } from "../../model/rule.ts";
import { subjectText } from "../../model/subject.ts";
import { defineCheck } from "../check.ts";
import { filesExample, objectExample, podExample } from "../examples.ts";
import { whereWorse } from "./worse.ts";

// Which Pod Security level does each pod meet?

const NAMESPACE = objectExample("v1", "Namespace", "", "labels: {pod-security.kubernetes.io/enforce: baseline}");
const inNamespace = (spec: string): string =>
  `deploy.yaml: {$deployment: {metadata: {namespace: widget}, spec: {template: {spec: {${spec}}}}}}`;

export const podLevelDropped = defineRule({
  id: "policy/pod-security-level-dropped",
  level: "warning",
  title: "A pod meets a lower Pod Security level than before",
  why: "In a namespace that enforces the old level, the new pods are refused and the rollout hangs.",
  fix: "Keep the pod at its level, or say in the release notes which level its namespace needs.",
  example: filesExample(`deploy.yaml: ${podExample("")}`, `deploy.yaml: ${podExample("hostNetwork: true")}`),
  nearMiss: ["true", "false"],
  task: "check-reliance",
  words: ({ was, reason }: { was: PodSecurityLevel } & Refusing, at) =>
    `${at.subject} ${was === "restricted but for seccomp" ? "met the Pod Security level restricted, but for a seccomp profile, and now falls short of it" : `no longer meets the Pod Security level ${was}`}: ${reason}.`,
});

export const podRefused = defineRule({
  id: "policy/pod-refused-by-namespace",
  level: "breaking",
  title: "A shipped Namespace refuses a shipped pod",
  absolute: true,
  supersedes: [podLevelDropped],
  why: "The Namespace enforces a Pod Security level that the pod doesn't meet, so the pod is never created.",
  fix: "Make the pod meet the level, or lower the Namespace's label.",
  example: filesExample(`namespace.yaml: ${NAMESPACE}, ${inNamespace("")}`, inNamespace("hostNetwork: true")),
  nearMiss: ["true", "false"],
  task: "adapt",
  words: ({ level, reason }: { level: string } & Refusing, at) =>
    `The pods of ${at.subject} are refused, since their Namespace enforces the level ${level}: ${reason}.`,
});

const rankOfLevel = (level: string | undefined): number => POD_SECURITY_LEVELS.indexOf(level as PodSecurityLevel);

/** What keeps a workload's pods lowest, unless that rests on something unknown. */
function worstOf(workload: Manifest): Shortfall | "none" | "unknown" {
  const spec = [...(podTemplatePathOf(workload.kind) ?? []), "spec"];
  const [worst] = shortfallsOf(get(workload.value, ...spec));
  if (!worst) return "none";
  const isUnknown = [[], worst.path].some((path) => workload.unknownAt(...spec, ...path, "securityContext"));
  return isUnknown ? "unknown" : { ...worst, path: [...spec, ...worst.path] };
}

const siteOfShortfall = (workload: Manifest, { path }: Shortfall): Site => ({
  subject: subjectOf(workload),
  place: workload.place(...path),
});

function* refusedPods(installation: Installation): Iterable<Finding> {
  for (const { name, value } of installation.allOf("Namespace")) {
    const level = textAt(value, "metadata", "labels", "pod-security.kubernetes.io/enforce");
    for (const workload of level
      ? POD_OWNERS.flatMap(installation.allOf).filter((one) => one.namespace === name && isApplied(one))
      : []) {
      const worst = worstOf(workload);
      if (level && typeof worst === "object" && rankOfLevel(worst.level) < rankOfLevel(level))
        yield podRefused.at(siteOfShortfall(workload, worst), { level, reason: worst.reason });
    }
  }
}

export const podSecurity = defineCheck({
  kinds: [...POD_OWNERS, "Namespace"],
  isAboutDefaults: true,
  upgrade: whereWorse(refusedPods, ({ site }) => subjectText(site.subject)),
  *objects(before, after) {
    if (after.kind === "Namespace" || !isApplied(after) || equal(before.value, after.value)) return;
    const [old, now] = [worstOf(before), worstOf(after)];
    const was = old === "none" ? "restricted" : old === "unknown" ? "privileged" : old.level;
    if (typeof now === "object" && rankOfLevel(now.level) < rankOfLevel(was))
      yield podLevelDropped.at(siteOfShortfall(after, now), { was, reason: now.reason });
  },
});
