// Helm runs the hooks of a "pre" event before it applies any other object, and waits for each Job or Pod.

import { runsBefore, runsOn, staysAfterInstall } from "../../install/helm/hooks.ts";
import type { Installation } from "../../install/installation.ts";
import type { Manifest } from "../../install/manifest.ts";
import { siteAt, titleOf } from "../../install/manifest.ts";
import { hasMark } from "../../install/unknown.ts";
import type { Finding } from "../../model/finding.ts";
import { defineRule } from "../../model/finding.ts";
import { defineCheck } from "../check.ts";
import { chartExample, objectExample } from "../examples.ts";
import { podLinks, referenceDangling } from "../references.ts";

const migration = `templates/job.yaml: ${objectExample("v1", "Pod", "spec: {serviceAccountName: widget, containers: [{name: a, image: a}]}", "annotations: {helm.sh/hook: pre-upgrade}")}`;

export const hookTooEarly = defineRule({
  id: "helm/hook-runs-too-early",
  level: "blocker",
  title: "A hook needs an object that Helm makes after it",
  why: "The hook's pod can't start, so Helm waits for it until it gives up.",
  fix: "Make the object a hook of the same event, with a lower helm.sh/hook-weight.",
  example: chartExample(
    "values.yaml: {}",
    `${migration}, templates/account.yaml: ${objectExample("v1", "ServiceAccount")}`,
  ),
  nearMiss: ["pre-upgrade", "post-upgrade"],
  task: "internal",
  supersedes: [referenceDangling],
  words: ({ target, action }: { target: string; action: Action }, at) =>
    `The hook ${at.subject} needs ${target}, which isn't there yet when it runs on ${action === "install" ? "a first install" : "the upgrade"}.`,
});

type Action = "install" | "upgrade";

function isThereFor(hook: Manifest, target: Manifest, action: Action, phase: string): boolean {
  if (target.role !== "hook") return phase === "post" || target.role === "installed-once";
  if (phase === "post" && runsOn(target, action, ["pre"])) return true;
  const isOrderKnown = [hook, target].every(
    (object) => !hasMark(object.name) && !object.unknownAt("metadata", "annotations"),
  );
  return runsOn(target, action, [phase]) && (!isOrderKnown || runsBefore(target, hook));
}

function* earlyHooks(chart: Installation, action: Action, installed: readonly Manifest[]): Iterable<Finding> {
  for (const hook of ["Job", "Pod"].flatMap(chart.allOf)) {
    const phase = ["pre", "post"].find((one) => runsOn(hook, action, [one]));
    for (const { kind, name, path } of phase ? podLinks(hook) : []) {
      const isTarget = (object: Manifest): boolean => object.kind === kind && object.name === name;
      const targets = chart.allOf(kind).filter(isTarget);
      const isThere =
        installed.some(isTarget) || targets.some((target) => isThereFor(hook, target, action, phase as string));
      if (targets[0] && !isThere && !hook.unknownAt(...path))
        yield hookTooEarly.at(siteAt(hook, path), { target: titleOf(targets[0]), action });
    }
  }
}

/** The chart made its hook's account, and no longer makes the one that the hook names. */
function* hooksWithoutAccount(before: Installation, after: Installation): Iterable<Finding> {
  const chart = after.fresh ?? after;
  if (chart.isPartial || chart.gaps.length > 0) return;
  const hooks = ["Job", "Pod"].flatMap(chart.allOf).filter((hook) => runsOn(hook, "install"));
  for (const hook of hooks) {
    for (const { kind, name, path } of podLinks(hook).filter((link) => link.kind === "ServiceAccount")) {
      const formerNames = before
        .allOf(hook.kind)
        .filter((other) => other.name === hook.name)
        .flatMap(podLinks)
        .map((link) => link.name);
      const wasOwn = before
        .allOf(kind)
        .some((account) => account.name === name || (account.role === "hook" && formerNames.includes(account.name)));
      const mayBeThere = chart.allOf(kind).some((account) => account.name === name || hasMark(account.name));
      if (wasOwn && !mayBeThere && !hook.unknownAt(...path))
        yield hookTooEarly.at(siteAt(hook, path), {
          target: `${kind}/${name}`,
          action: "install",
          fix: "Keep the account, or name another.",
        });
    }
  }
}

export const hookOrder = defineCheck({
  kinds: "all",
  *upgrade({ before, after }) {
    if (after?.upgradedBy !== "helm") return;
    const onInstall = [...earlyHooks(after.fresh ?? after, "install", [])];
    // A chart that never installed with these values has no users to lose.
    const known = before && onInstall.length > 0 ? [...earlyHooks(before, "install", [])] : [];
    if (known.length === 0) yield* onInstall;
    if (before) yield* hooksWithoutAccount(before, after);
    if (before && onInstall.length === 0) yield* earlyHooks(after, "upgrade", before.objects.filter(staysAfterInstall));
  },
});
