import { compareText } from "../../data/collections.ts";
import { get } from "../../data/json.ts";
import { CRD_KIND } from "../../kubernetes/crd.ts";
import { annotationOf, type Manifest } from "../manifest.ts";

const wordsIn = (object: Manifest, annotation: string): string[] =>
  annotationOf(object, annotation)
    ?.split(",")
    .map((word) => word.trim().toLowerCase()) ?? [];

/** Undefined for what is no hook. Helm reads the annotation with no value as an empty event. */
export function hookEventsOf(object: Manifest): string[] | undefined {
  const written = get(object.value, "metadata", "annotations", "helm.sh/hook");
  return written === undefined ? undefined : written === null ? [""] : wordsIn(object, "helm.sh/hook");
}

const EVENTS = /^((pre|post)-(install|upgrade|delete|rollback)|test(-success)?)$/;

/** One event that Helm doesn't know, such as Helm 2's crd-install, makes it drop the object. */
export const isUnknownHook = (object: Manifest): boolean =>
  !object.unknownAt("metadata", "annotations", "helm.sh/hook") &&
  (hookEventsOf(object) ?? []).some((word) => !EVENTS.test(word));

/** Helm runs hooks by weight, and those of one weight by name. */
export function runsBefore(one: Manifest, other: Manifest): boolean {
  const weightOf = (hook: Manifest): number =>
    Number(/^[-+]?\d+$/.exec(annotationOf(hook, "helm.sh/hook-weight") ?? "")?.[0] ?? 0);
  return (weightOf(one) - weightOf(other) || compareText(one.name, other.name)) <= 0;
}

export function runsOn(hook: Manifest, action: "install" | "upgrade", phases = ["pre", "post"]): boolean {
  return phases.some((phase) => wordsIn(hook, "helm.sh/hook").includes(`${phase}-${action}`));
}

/** Tests, and hooks for deleting or rolling back, take no part in an install or an upgrade. */
export function isApplied(object: Manifest): boolean {
  return object.role === "hook" ? runsOn(object, "install") || runsOn(object, "upgrade") : object.role !== "optional";
}

/** Helm never deletes a CRD that is a hook. */
export function staysAfterInstall(object: Manifest): boolean {
  if (object.role !== "hook") return object.role !== "optional";
  return (
    runsOn(object, "install") &&
    (object.kind === CRD_KIND || !wordsIn(object, "helm.sh/hook-delete-policy").includes("hook-succeeded"))
  );
}

export function isDeletedBeforeRunning(hook: Manifest): boolean {
  const policies = wordsIn(hook, "helm.sh/hook-delete-policy");
  return policies.length === 0 || policies.includes("before-hook-creation");
}

/** Helm deletes a hook before or after it runs, whatever its resource policy says. */
export function isDeletedByUpgrade(object: Manifest): boolean {
  const isDeletedAfter = wordsIn(object, "helm.sh/hook-delete-policy").includes("hook-succeeded");
  return object.role === "hook" && runsOn(object, "upgrade") && (isDeletedBeforeRunning(object) || isDeletedAfter);
}
