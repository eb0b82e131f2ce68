// What Crossplane refuses in an XRD itself. Its API is judged as the CRDs that are made from it.

import { equal, get, isEmpty, type Json } from "../data/json.ts";
import { contrasted } from "../data/words.ts";
import { isXrd, scopeOfXrd } from "../install/crossplane/xrd.ts";
import { type Manifest, siteAt } from "../install/manifest.ts";
import { XRD_KIND } from "../kubernetes/crd.ts";
import { defineRule, type Finding } from "../model/finding.ts";
import { newSince } from "../model/identity.ts";
import type { Refusing } from "../model/rule.ts";
import { defineCheck } from "./check.ts";
import { filesExample } from "./examples.ts";

const xrd = (spec: string, version = "v1"): string =>
  `xrd.yaml: {apiVersion: apiextensions.crossplane.io/${version}, kind: ${XRD_KIND}, metadata: {name: xwidgets.example.com}, spec: {group: example.com, names: {kind: XWidget, plural: xwidgets}, ${spec}versions: [{name: v1, served: true, referenceable: true, schema: {openAPIV3Schema: {type: object}}}]}}`;
const claiming = (more = ""): string => `claimNames: {kind: Widget, plural: widgets${more}}, `;

export const xrdImmutable = defineRule({
  id: "crossplane/immutable-field-changed",
  level: "blocker",
  title: "An XRD's immutable field changes",
  why: "Crossplane refuses any change to an XRD's names, claimNames, scope or enforcedCompositionRef, even a new short name.",
  fix: "Keep the field as it was, or ship an XRD with another name beside this one.",
  example: filesExample(xrd(claiming()), xrd(claiming(", shortNames: [wd]"))),
  nearMiss: `{${xrd("")}}`,
  task: "adapt",
  words: ({ key, was, now }: { key: string; was: Json; now: Json }, at) =>
    `spec.${key} of ${at.name} is now ${contrasted(now, was).join("; it was ")}, and Crossplane refuses any change to it.`,
});
export const xrdInvalid = defineRule({
  id: "crossplane/invalid-definition",
  level: "blocker",
  title: "Crossplane refuses an XRD",
  absolute: true,
  why: "Only an XRD of the scope LegacyCluster, which needs apiextensions.crossplane.io/v1, may have claims or connection secrets.",
  fix: "Keep the XRD in v1, or remove the field.",
  example: filesExample("", xrd(claiming(), "v2")),
  nearMiss: ["crossplane.io/v2", "crossplane.io/v1"],
  task: "internal",
  words: ({ reason }: Refusing, at) => `Crossplane refuses ${at.name}: ${reason}.`,
});

function* faultsOf(object: Manifest): Iterable<Finding> {
  const scope = scopeOfXrd(object.value);
  const isLegacy = scope === "LegacyCluster";
  const refuse = (key: string, reason: string): Finding => xrdInvalid.at(siteAt(object, ["spec", key]), { reason });
  if (isLegacy && object.apiVersion.endsWith("/v2")) yield refuse("scope", "v2 has no scope LegacyCluster");
  for (const key of isLegacy ? [] : ["claimNames", "connectionSecretKeys"])
    if (!isEmpty(get(object.value, "spec", key))) yield refuse(key, `it has ${key}, and the scope ${scope}`);
}

function* immutableChanges(before: Manifest, after: Manifest): Iterable<Finding> {
  const isNamespaced = ({ value }: Manifest): boolean => scopeOfXrd(value) === "Namespaced";
  const settingOf = ({ value }: Manifest, key: string): Json | undefined =>
    key === "scope" ? scopeOfXrd(value) : get(value, "spec", key);
  for (const key of ["names", "claimNames", "scope", "enforcedCompositionRef"]) {
    const [old, now] = [settingOf(before, key), settingOf(after, key)];
    // Another kind or scope under one name is what the API server itself refuses in the CRD.
    const isOfCrd =
      key === "scope"
        ? isNamespaced(before) !== isNamespaced(after)
        : get(old, "kind") !== get(now, "kind") && get(old, "plural") === get(now, "plural");
    if (!old || !now || equal(old, now) || isOfCrd) continue;
    yield xrdImmutable.at(siteAt(after, ["spec", key], before), { key, was: old, now });
  }
}

export const xrds = defineCheck({
  kinds: [XRD_KIND],
  objects: (before, after) =>
    isXrd(after.value) ? [...immutableChanges(before, after), ...newSince(faultsOf(before), faultsOf(after))] : [],
  upgrade: ({ added }) => added.filter(({ value }) => isXrd(value)).flatMap((object) => [...faultsOf(object)]),
});
