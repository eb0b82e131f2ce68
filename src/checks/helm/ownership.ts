// Helm only takes over an object that exists if that object says that it is the release's.

import { get } from "../../data/json.ts";
import { USUAL_RELEASE } from "../../install/helm/context.ts";
import { isDeletedBeforeRunning, runsOn, staysAfterInstall } from "../../install/helm/hooks.ts";
import { annotationOf, type Manifest, siteAt, titleOf } from "../../install/manifest.ts";
import { CRD_KIND } from "../../kubernetes/crd.ts";
import { defineRule } from "../../model/rule.ts";
import { defineCheck } from "../check.ts";
import { chartExample, objectExample } from "../examples.ts";

const settings = (annotations = ""): string =>
  `templates/a.yaml: ${objectExample("v1", "ConfigMap", "", annotations && `annotations: {${annotations}}`)}`;
const HOOK = "helm.sh/hook: 'pre-install,pre-upgrade'";

export const adoptionRefused = defineRule({
  id: "helm/object-not-owned",
  level: "blocker",
  why: "The object exists already and lacks Helm's ownership label and annotations, so helm upgrade refuses to adopt it.",
  fix: "Give the object a new name. Otherwise users have to upgrade with --take-ownership.",
  example: chartExample(settings(HOOK), settings()),
});
export const hookInTheWay = defineRule({
  id: "helm/hook-left-behind",
  level: "warning",
  why: "Helm 3 fails to create a hook that still exists. Helm 4 applies over it, so a finished Job doesn't run again.",
  fix: "Add before-hook-creation to helm.sh/hook-delete-policy.",
  example: chartExample(settings(HOOK), settings(`${HOOK}, helm.sh/hook-delete-policy: hook-failed`)),
});

export const leftUnowned = defineRule({
  id: "helm/object-left-unowned",
  level: "warning",
  why: "A fresh install now gets the object from a template. An upgraded cluster keeps the one that Helm doesn't own, and no release updates it.",
  fix: "Say in the upgrade notes how to delete the old object, or to give it Helm's ownership label and annotations.",
  example: chartExample(
    `crds/a.yaml: ${objectExample("v1", "ConfigMap")}`,
    "crds/a.yaml: null, templates/a.yaml: '{{ if not (lookup `v1` `ConfigMap` `default` `widget`) }}{apiVersion: v1, kind: ConfigMap, metadata: {name: widget}}{{ end }}'",
  ),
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
      const origin = pair.before.role === "hook" ? "is no longer a hook" : "moves from crds/ to the templates";
      if (isUnowned && pair.after.role === "managed")
        yield adoptionRefused.at(
          siteAt(pair.after),
          `${titleOf(pair.after)} ${origin}, and Helm refuses to adopt the one that is there.`,
        );
      if (isInItsOwnWay(pair.before, pair.after) && !isInItsOwnWay(pair.before, pair.before)) {
        const site = {
          ...siteAt(pair.after),
          place: pair.after.place("metadata", "annotations", "helm.sh/hook-delete-policy"),
        };
        yield hookInTheWay.at(
          site,
          `The hook ${titleOf(pair.after)} isn't deleted before it runs, so the one from the install is in its way.`,
        );
      }
    }
    for (const old of removed.filter(({ kind, role }) => kind !== CRD_KIND && role === "installed-once")) {
      const fresh = after.fresh?.allOf(old.kind).find(({ name, role }) => name === old.name && role === "managed");
      if (fresh)
        yield leftUnowned.at(
          siteAt(fresh),
          `${titleOf(fresh)} moves from crds/ to the templates, and an upgrade leaves the installed one as it is.`,
          { change: "is left unowned" },
        );
    }
    for (const object of added.filter(
      ({ kind, name, role }) =>
        kind === "Namespace" &&
        name === (after.rendering?.options.release ?? USUAL_RELEASE).namespace &&
        role === "managed",
    )) {
      const fix = "Leave the release's Namespace to --create-namespace, or put it behind a flag that is off.";
      yield adoptionRefused.at(
        siteAt(object),
        "The chart now renders the release's own Namespace, which exists and isn't Helm's.",
        { fix },
      );
    }
  },
});
