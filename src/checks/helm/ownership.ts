// Helm only takes over an object that exists if that object says that it is the release's.

import { get } from "../../data/json.ts";
import { USUAL_RELEASE } from "../../install/helm/context.ts";
import { isDeletedBeforeRunning, runsOn, staysAfterInstall } from "../../install/helm/hooks.ts";
import { annotationOf, type Manifest, siteAt } from "../../install/manifest.ts";
import { CRD_KIND } from "../../kubernetes/crd.ts";
import { defineRule } from "../../model/finding.ts";
import type { NoFacts } from "../../model/rule.ts";
import { defineCheck } from "../check.ts";
import { chartExample, objectExample } from "../examples.ts";

const settings = (annotations = ""): string =>
  `templates/a.yaml: ${objectExample("v1", "ConfigMap", "", annotations && `annotations: {${annotations}}`)}`;
const HOOK = "helm.sh/hook: 'pre-install,pre-upgrade'";

export const adoptionRefused = defineRule({
  id: "helm/object-not-owned",
  level: "blocker",
  title: "Helm refuses to adopt an object",
  why: "The object exists already and lacks Helm's ownership label and annotations, so helm upgrade refuses to adopt it.",
  fix: "Give the object a new name. Otherwise users have to upgrade with --take-ownership.",
  example: chartExample(settings(HOOK), settings()),
  nearMiss: ["name: widget", "name: widget-settings"],
  task: "adapt",
  words: ({ was }: { was: "hook" | "crds/" | "namespace" }, at) =>
    was === "namespace"
      ? "The chart now renders the release's own Namespace, which exists and isn't Helm's."
      : `${at.subject} ${was === "hook" ? "is no longer a hook" : "moves from crds/ to the templates"}, and Helm refuses to adopt the one that is there.`,
});
export const hookInTheWay = defineRule({
  id: "helm/hook-left-behind",
  level: "warning",
  title: "A hook finds its earlier self in the way",
  why: "Helm 3 fails to create a hook that still exists. Helm 4 applies over it, so a finished Job doesn't run again.",
  fix: "Add before-hook-creation to helm.sh/hook-delete-policy.",
  example: chartExample(settings(HOOK), settings(`${HOOK}, helm.sh/hook-delete-policy: hook-failed`)),
  nearMiss: ["hook-failed", "'before-hook-creation,hook-failed'"],
  task: "check-reliance",
  words: (_facts: NoFacts, at) =>
    `The hook ${at.subject} isn't deleted before it runs, so the one from the install is in its way.`,
});

export const leftUnowned = defineRule({
  id: "helm/object-left-unowned",
  level: "warning",
  title: "An upgrade leaves an object outside the release",
  why: "A fresh install now gets the object from a template. An upgraded cluster keeps the one that Helm doesn't own, and no release updates it.",
  fix: "Say in the upgrade notes how to delete the old object, or to give it Helm's ownership label and annotations.",
  example: chartExample(
    `crds/a.yaml: ${objectExample("v1", "ConfigMap")}`,
    "crds/a.yaml: null, templates/a.yaml: '{{ if not (lookup `v1` `ConfigMap` `default` `widget`) }}{apiVersion: v1, kind: ConfigMap, metadata: {name: widget}}{{ end }}'",
  ),
  nearMiss: ["crds/a.yaml: null, ", ""],
  task: "check-reliance",
  words: (_facts: NoFacts, at) =>
    `${at.subject} moves from crds/ to the templates, and an upgrade leaves the installed one as it is.`,
  spans: "objects",
});

function saysItIsOwned(object: Manifest): boolean {
  const isLabelled = get(object.value, "metadata", "labels", "app.kubernetes.io/managed-by") === "Helm";
  return (
    isLabelled &&
    ["name", "namespace"].every((key) => annotationOf(object, `meta.helm.sh/release-${key}`) !== undefined)
  );
}

const isInItsOwnWay = (installed: Manifest, hook: Manifest): boolean =>
  hook.role === "hook" && runsOn(hook, "upgrade") && !isDeletedBeforeRunning(hook) && staysAfterInstall(installed);

export const ownership = defineCheck({
  kinds: "all",
  *upgrade({ before, after, pairs, added, removed }) {
    if (!before || after?.upgradedBy !== "helm") return;
    // CRDs have rules of their own, which look at all their copies.
    for (const pair of pairs.filter((some) => some.after.kind !== CRD_KIND)) {
      const isUnowned = pair.before.role !== "managed" && staysAfterInstall(pair.before) && !saysItIsOwned(pair.before);

      if (isUnowned && pair.after.role === "managed")
        yield adoptionRefused.at(siteAt(pair.after), { was: pair.before.role === "hook" ? "hook" : "crds/" });
      if (isInItsOwnWay(pair.before, pair.after) && !isInItsOwnWay(pair.before, pair.before)) {
        const site = {
          ...siteAt(pair.after),
          place: pair.after.place("metadata", "annotations", "helm.sh/hook-delete-policy"),
        };
        yield hookInTheWay.at(site, {});
      }
    }
    for (const old of removed.filter(({ kind, role }) => kind !== CRD_KIND && role === "installed-once")) {
      const fresh = after.fresh?.allOf(old.kind).find(({ name, role }) => name === old.name && role === "managed");
      if (fresh) yield leftUnowned.at(siteAt(fresh), {});
    }
    for (const object of added.filter(
      ({ kind, name, role }) =>
        kind === "Namespace" &&
        name === (after.rendering?.options.release ?? USUAL_RELEASE).namespace &&
        role === "managed",
    )) {
      const fix = "Leave the release's Namespace to --create-namespace, or put it behind a flag that is off.";
      yield adoptionRefused.at(siteAt(object), { was: "namespace", fix });
    }
  },
});
