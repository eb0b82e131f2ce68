import { listed } from "../../data/words.ts";
import type { Statement } from "../../model/finding.ts";
import { defineRule } from "../../model/finding.ts";
import type { NoFacts } from "../../model/rule.ts";
import { BOTH_CRDS, BOTH_VERSIONS, DEPRECATED_FIRST } from "./safe-ways.ts";
import { scaleWords } from "./words.ts";

const NOTHING = "Nothing to do.";
const V1 = "{name: v1, storage: true}";
const V2 = "{name: v2, storage: true}";
const OTHER_SIZE = "$field: {type: string}";
const WEBHOOK =
  "conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: 'https://example.com'}}}";
const versions = (...entries: string[]): string => `{versions: [${entries.join(", ")}]}`;

interface OfVersion {
  readonly version: string;
}

interface StorageMove {
  readonly from: string;
  readonly to: string;
}

export const crdAdded = defineRule({
  id: "crd/added",
  level: "note",
  title: "A CRD is new",
  adds: true,
  why: "A new CRD changes no existing object.",
  fix: NOTHING,
  example: ["crd", "null", "{}"],

  task: "new",
  words: ({ crd }: { crd: string }) => `${crd} is new.`,
});
export const crdRemoved = defineRule({
  id: "crd/removed",
  level: "breaking",
  title: "A CRD is removed",
  removesCrd: true,
  why: "Its objects are no longer reconciled, and a tool that prunes deletes them with the CRD.",
  fix: "Keep the CRD and deprecate its versions first, or declare the break.",
  example: ["crd", "{}", "null"],
  nearMiss: "{versions: [{name: v1, storage: true, deprecated: true}]}",
  safely: DEPRECATED_FIRST,
  task: "back-up",
  words: (_facts: { definition: string }, at) => `${at.name} is removed.`,
});
export const crdRenamed = defineRule({
  id: "crd/renamed",
  level: "breaking",
  title: "A CRD gets another group or plural",
  why: "There is no conversion between CRDs: every object has to be copied, and every manifest and RBAC rule edited.",
  fix: "Keep the name, or declare the break and publish the procedure that upgate notes writes.",
  example: ["crd", "{}", "{group: example.org}"],
  nearMiss: "{names: {shortNames: [wd]}}",
  safely: BOTH_CRDS,
  task: "copy-objects",
  words: ({ to }: { to: string }, at) => `${at.name} is renamed to ${to}: existing objects aren't carried over.`,
});
export const immutableChanged = defineRule({
  id: "crd/immutable-field-changed",
  level: "blocker",
  title: "A CRD's scope or kind changes",
  why: "The API server refuses to change the scope or kind of an established CRD.",
  fix: "Keep the field as it was, or ship a CRD with another name beside this one.",
  example: ["crd", "{}", "{scope: Cluster}"],
  nearMiss: "{names: {singular: widget}}",
  task: "adapt",
  words: ({ key, was, now }: { key: string; was: string; now: string }) =>
    `The ${key} is now ${now}; it was ${was}. The API server refuses any change to it.`,
});
export const nameRemoved = defineRule({
  id: "crd/name-removed",
  level: "breaking",
  title: "A short name, category or other name is removed",
  why: "Scripts that use the short name, singular, category or list kind fail.",
  fix: "Keep the old name; a CRD can have several short names and categories.",
  example: ["crd", "{names: {shortNames: [wd]}}", "{}"],
  nearMiss: "{names: {shortNames: [wd, wg]}}",
  task: "adapt",
  words: ({ what, name }: { what: string; name: string }) => `The ${what} ${name} is removed.`,
});
export const versionAdded = defineRule({
  id: "crd/version-added",
  level: "note",
  title: "A version is newly served",
  adds: true,
  why: "A new version changes no existing client.",
  fix: NOTHING,
  example: ["crd", "{}", versions(V1, "{name: v2}")],
  nearMiss: ["{name: v2}", "{name: v2, served: false}"],
  task: "new",
  words: ({ version }: OfVersion) => `Version ${version} is now served.`,
});
export const versionUnconverted = defineRule({
  id: "crd/version-without-conversion",
  level: "warning",
  title: "A version with another schema has no conversion",
  adds: true,
  why: "Without a webhook, objects are stored by the storage version's schema, so this version's other fields are lost.",
  fix: "Add a conversion webhook, or give both versions the same schema.",
  example: ["crd", "{}", versions(V1, `{name: v2, ${OTHER_SIZE}}`)],
  nearMiss: ["type: string", "type: integer, description: The size."],
  task: "check-reliance",
  words: ({ version, stored }: OfVersion & { stored: string }) =>
    `Version ${version} has another schema than the storage version ${stored}, and no webhook converts them.`,
});
export const versionUnserved = defineRule({
  id: "crd/version-unserved",
  level: "breaking",
  title: "A version is no longer served",
  concern: "version-lost",
  why: "Clients and manifests that use the version get 404.",
  fix: "Keep serving the version and mark it deprecated first, or declare the break.",
  example: ["crd", versions(V1, "{name: v1beta1}"), "{}"],
  nearMiss: "{versions: [{name: v1, storage: true}, {name: v1beta1, deprecated: true}]}",
  safely: BOTH_VERSIONS,
  task: "leave-version",
  words: ({ version, isRemoved }: OfVersion & { isRemoved: boolean }) =>
    `Version ${version} is ${isRemoved ? "removed" : "no longer served"}: its clients get 404.`,
});
export const storedVersionRemoved = defineRule({
  id: "crd/stored-version-removed",
  level: "blocker",
  title: "The storage version is removed",
  concern: "version-lost",
  why: "The API server refuses the update while status.storedVersions lists the version.",
  fix: "Keep the version in spec.versions, with served: false if need be, until a release has migrated the stored objects.",
  example: ["crd", "{}", versions(V2)],
  nearMiss: "{versions: [{name: v1, served: false}, {name: v2, storage: true}]}",
  task: "leave-version",
  words: ({ version }: OfVersion) =>
    `Version ${version} is removed, but it is the storage version, so the API server refuses the update.`,
});
export const unservedVersionRemoved = defineRule({
  id: "crd/unserved-version-removed",
  level: "warning",
  title: "A version that wasn't served is removed",
  concern: "version-lost",
  dropsStoredVersion: true,
  why: "The update is refused on clusters that once stored the version and still list it in status.storedVersions.",
  fix: "Make sure that an earlier release migrated stored objects and removed the version from status.storedVersions.",
  example: ["crd", versions(V1, "{name: v1beta1, served: false}"), "{}"],
  nearMiss: "{versions: [{name: v1beta1, served: false}, {name: v1, storage: true}]}",
  task: "leave-version",
  words: ({ version }: OfVersion) => `Version ${version}, which wasn't served, is removed.`,
});
export const storageMoved = defineRule({
  id: "crd/storage-moved",
  level: "warning",
  title: "The storage version moves",
  why: "Stored objects must be migrated before the old version can be removed.",
  fix: "Keep the old version until users have migrated; upgate notes writes the commands.",
  example: ["crd", versions(V1, "{name: v2}"), versions("{name: v1}", V2)],
  nearMiss: "{versions: [{name: v2}, {name: v1, storage: true}]}",
  task: "migrate-storage",
  words: ({ from, to, stricter = [], isNew }: StorageMove & { stricter?: string[]; isNew?: boolean }) =>
    [
      `The storage version moves from ${from} to ${to}, so stored objects need migrating.`,
      stricter.length > 0 &&
        `${to} is stricter at ${listed(stricter, 4)}, and refuses stored objects that don't meet that.`,
      isNew && `The CRD had no ${to} before, so this can't be rolled back.`,
    ]
      .filter(Boolean)
      .join(" "),
  incidental: ["stricter", "isNew"],
});
export const storageLosesData = defineRule({
  id: "crd/storage-loses-data",
  level: "breaking",
  title: "Storage moves to a version that drops data",
  supersedes: [storageMoved],
  why: "Without a webhook, each object is stored by the new version's schema on its next write.",
  fix: "Add a conversion webhook, or keep the field in the new storage version.",
  example: ["crd", "{}", versions("{name: v1}", `{name: v2, storage: true, ${OTHER_SIZE}}`)],
  nearMiss: [", $field: {type: string}", ""],
  task: "migrate-storage",
  words: ({ from, to, loss }: StorageMove & { loss: Statement }, at) =>
    `The storage version moves from ${from} to ${to}, and no webhook converts objects. In ${to}, ${loss.rule.words(loss.facts, at)}`,
});
export const webhookRemoved = defineRule({
  id: "crd/conversion-removed",
  level: "breaking",
  title: "The conversion webhook goes while schemas differ",
  why: "Objects are relabelled instead of converted, so fields that differ between versions are lost.",
  fix: "Keep the conversion webhook while the served schemas differ.",
  example: [
    "crd",
    `{${WEBHOOK}, versions: [${V1}, {name: v2, ${OTHER_SIZE}}]}`,
    versions(V1, `{name: v2, ${OTHER_SIZE}}`),
  ],
  nearMiss: [", $field: {type: string}", ""],
  task: "adapt",
  words: ({ versions }: { versions: string[] }) =>
    `The conversion webhook is removed, but the schemas of ${listed(versions)} differ.`,
});
export const versionDeprecated = defineRule({
  id: "crd/version-deprecated",
  level: "note",
  title: "A version is marked as deprecated",
  why: "Clients now get a warning, which is the right way to begin a removal.",
  fix: NOTHING,
  example: ["crd", "{}", versions("{name: v1, storage: true, deprecated: true}")],
  nearMiss: ["deprecated: true", "deprecated: false"],
  task: "plan-removal",
  words: ({ version }: OfVersion) => `Version ${version} is now deprecated.`,
});
const WITH_STATUS = versions("{name: v1, storage: true, subresources: {status: {}}}");
export const subresourceRemoved = defineRule({
  id: "crd/subresource-removed",
  level: "breaking",
  title: "A subresource, or a part of one, is removed",
  why: "Requests to /status or /scale fail, and with them autoscalers and kubectl scale.",
  fix: "Keep the subresource, or declare the break.",
  example: ["crd", WITH_STATUS, "{}"],
  nearMiss: "{versions: [{name: v1, storage: true, deprecated: true, subresources: {status: {}}}]}",
  task: "adapt",
  words: ({ name, key }: { name: string; key?: string }) =>
    key === undefined
      ? `The ${name} subresource is removed.`
      : `The ${name} subresource loses its ${key}, which autoscalers need.`,
});
export const statusSplitOff = defineRule({
  id: "crd/status-subresource-added",
  level: "warning",
  title: "status becomes a subresource",
  why: "Writes to the object itself now ignore status, and writing it needs its own RBAC rule.",
  fix: "Check that the controller writes status through the subresource.",
  example: ["crd", "{}", WITH_STATUS],
  nearMiss: ["{status: {}}", "{}"],
  task: "check-reliance",
  words: (_facts: NoFacts) => "status is now a subresource.",
});
export const selectableRemoved = defineRule({
  id: "crd/selectable-field-removed",
  level: "breaking",
  title: "A selectable field is removed",
  why: "Lists and watches with that field selector fail.",
  fix: "Keep the field selectable, or declare the break.",
  example: ["crd", versions("{name: v1, storage: true, selectableFields: [{jsonPath: .spec.size}]}"), "{}"],
  nearMiss: "{versions: [{name: v1, storage: true, deprecated: true, selectableFields: [{jsonPath: .spec.size}]}]}",
  task: "adapt",
  words: ({ field }: { field: string }) => `${field} is no longer a selectable field.`,
});
export const accessAdded = defineRule({
  id: "crd/access-added",
  level: "note",
  title: "A CRD gains a name, a selectable field or the scale subresource",
  adds: true,
  why: "A new short name, category, selectable field or scale subresource changes no existing request.",
  fix: NOTHING,
  example: ["crd", "{}", "{names: {shortNames: [wd]}}"],
  nearMiss: ["shortNames: [wd]", "singular: widget"],
  task: "new",
  words: ({ what, name }: { what: string; name: string }) =>
    what === "selectable field"
      ? `${name} is now a selectable field.`
      : what === "subresource"
        ? `The ${name} subresource is new.`
        : `The ${what} ${name} is new.`,
});
export const harmlessChange = defineRule({
  id: "crd/presentation-changed",
  level: "note",
  title: "Something changes that no request depends on",
  why: "Printer columns, conversion settings that lose nothing, and versions that are neither served nor stored affect no request.",
  fix: NOTHING,
  example: [
    "crd",
    "{}",
    versions(
      "{name: v1, storage: true, additionalPrinterColumns: [{name: Size, type: integer, jsonPath: .spec.size}]}",
    ),
  ],
  nearMiss: "{versions: [{name: v1, storage: true, deprecated: true}]}",
  task: "minor",
  words: ({ change }: { change: "columns" | "unserved schema" | "webhook added" | "webhook removed" }, at) =>
    ({
      columns: "The printer columns changed.",
      "unserved schema": `The schema of ${at.version}, which isn't served, changed.`,
      "webhook added": "The conversion webhook is new.",
      "webhook removed": "The conversion webhook is removed, and the served schemas agree.",
    })[change],
});
const scaled = (field: string, scale = ""): string => versions(`{name: v1, storage: true, $field: ${field}${scale}}`);
const SCALE = ", subresources: {scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.replicas}}";
export const scaleRefuses = defineRule({
  id: "crd/scale-refuses-values",
  level: "breaking",
  title: "The scale subresource refuses values that were valid",
  why: "The API server refuses every object whose replicas aren't an integer, once a scale subresource names the field.",
  fix: "Name a field that only takes integers, or declare the break.",
  example: ["crd", scaled("{x-kubernetes-int-or-string: true}"), scaled("{x-kubernetes-int-or-string: true}", SCALE)],
  nearMiss: [".spec.size", ".spec.replicas"],
  task: "correct-objects",
  words: scaleWords,
});
export const scaleLimits = defineRule({
  id: "crd/scale-limits-replicas",
  level: "note",
  title: "The scale subresource limits a count",
  why: "The schema takes numbers that the scale subresource refuses, and that are no count of replicas.",
  fix: "Check that no object uses a negative number, such as -1 for automatic.",
  example: ["crd", scaled("{type: integer}"), scaled("{type: integer}", SCALE)],
  nearMiss: [".spec.size", ".spec.replicas"],
  task: "minor",
  words: (_facts: NoFacts, at) =>
    `${at.field} is now read by the scale subresource, which refuses an object where it is negative or past 2147483647.`,
});
