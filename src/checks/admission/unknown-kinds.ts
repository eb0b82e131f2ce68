import { closest } from "fastest-levenshtein";
import { isFilledInLater } from "../../data/conventions.ts";
import { isApplied } from "../../install/helm/hooks.ts";
import type { Manifest } from "../../install/manifest.ts";
import { siteAt } from "../../install/manifest.ts";
import { BUILT_IN_APIS, builtInApi, CORE_KINDS, currentApiOf } from "../../kubernetes/apis.ts";
import { groupOf, isBuiltIn } from "../../kubernetes/kinds.ts";
import { shapeOfKind } from "../../kubernetes/shapes.ts";
import { defineRule } from "../../model/finding.ts";
import { defineCheck } from "../check.ts";
import { filesExample, objectExample } from "../examples.ts";

export const kindUnknown = defineRule({
  id: "kubernetes/unknown-kind",
  level: "blocker",
  title: "A built-in API has no such kind",
  absolute: true,
  why: "No cluster serves the kind in that group and version, and no CRD can add it there.",
  fix: "Correct the apiVersion or the kind.",
  example: filesExample("deploy.yaml: {$deployment: {}}", `policy.yaml: ${objectExample("v1", "NetworkPolicy")}`),
  nearMiss: ["apiVersion: v1", "apiVersion: networking.k8s.io/v1"],
  task: "internal",
  words: ({ apiVersion }: { apiVersion: string }, at) =>
    `The API ${apiVersion} has no kind ${at.kind}, so ${at.subject} can't be applied.`,
});

/** OpenShift's client takes these under v1. */
const OF_OPENSHIFT =
  /^(Template|Route|DeploymentConfig|BuildConfig|ImageStream|SecurityContextConstraints|Project(Request)?)$/;

function isServedNowhere({ apiVersion, kind }: Manifest): boolean {
  // A CRD's group needs a dot. Alpha versions come and go too quickly for the table.
  const isReserved =
    (isBuiltIn(apiVersion.toLowerCase()) || !groupOf(apiVersion).includes(".")) && !apiVersion.includes("alpha");
  const isKnown =
    shapeOfKind(apiVersion, kind) ?? builtInApi(apiVersion, kind) ?? (apiVersion === "v1" && CORE_KINDS.includes(kind));
  return (
    isReserved &&
    !isKnown &&
    !OF_OPENSHIFT.test(kind) &&
    !/(List|Review)$/.test(kind) &&
    !isFilledInLater(`${apiVersion} ${kind}`)
  );
}

export const unknownKinds = defineCheck({
  kinds: "all",
  *upgrade({ before, after, pairs, added }) {
    const known = new Set(before?.objects.map(({ apiVersion, kind }) => `${apiVersion} ${kind}`));
    for (const object of [...pairs.map((pair) => pair.after), ...added].filter(isApplied)) {
      const { apiVersion, kind } = object;
      if (known.has(`${apiVersion} ${kind}`) || !isServedNowhere(object)) continue;
      const meant = currentApiOf(kind);
      const isMisspelt = before?.allOf(closestKind(kind)).some(({ name }) => name === object.name) === true;
      // Other programs give their settings an apiVersion too, so a loose file has to name a kind that exists.
      if (after?.kind === "manifests" && !isMisspelt && !(meant && isBuiltIn(apiVersion.toLowerCase()))) continue;
      const site = { ...siteAt(object), place: object.place(meant ? "apiVersion" : "kind") };
      yield kindUnknown.at(site, { apiVersion, fix: meant && `Write apiVersion: ${meant}.` });
    }
  },
});

const closestKind = (kind: string): string => closest(kind, [...CORE_KINDS, ...BUILT_IN_APIS.map((api) => api.kind)]);
