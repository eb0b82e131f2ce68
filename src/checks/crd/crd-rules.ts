import { defineRule, type Level, type Rule, type RuleDeclaration, withNearMiss } from "../../model/rule.ts";

function rule(
  name: string,
  level: Level,
  why: string,
  fix: string,
  before: string,
  after: string,
  more?: Partial<RuleDeclaration>,
): Rule {
  return defineRule({ id: `crd/${name}`, level, why, fix, example: ["crd", before, after], ...more });
}

const NOTHING = "Nothing to do.";
const VERSION_LOST = { concern: "version-lost" };
const V1 = "{name: v1, storage: true}";
const V2 = "{name: v2, storage: true}";
const OTHER_SIZE = "$field: {type: string}";
const WEBHOOK =
  "conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: 'https://example.com'}}}";
const versions = (...entries: string[]): string => `{versions: [${entries.join(", ")}]}`;

export const crdAdded = rule("added", "note", "A new CRD changes no existing object.", NOTHING, "null", "{}", {
  adds: true,
});
export const crdRemoved = rule(
  "removed",
  "breaking",
  "Its objects are no longer reconciled, and a tool that prunes deletes them with the CRD.",
  "Keep the CRD and deprecate its versions first, or declare the break.",
  "{}",
  "null",
  { removesCrd: true },
);
export const crdRenamed = withNearMiss(
  "{names: {shortNames: [wd]}}",
  rule(
    "renamed",
    "breaking",
    "There is no conversion between CRDs: every object has to be copied, and every manifest and RBAC rule edited.",
    "Keep the name, or declare the break and publish the procedure that upgate notes writes.",
    "{}",
    "{group: example.org}",
  ),
);
export const immutableChanged = withNearMiss(
  "{names: {singular: widget}}",
  rule(
    "immutable-field-changed",
    "blocker",
    "The API server refuses to change the scope or kind of an established CRD.",
    "Keep the field as it was, or ship a CRD with another name beside this one.",
    "{}",
    "{scope: Cluster}",
  ),
);
export const nameRemoved = rule(
  "name-removed",
  "breaking",
  "Scripts that use the short name, singular, category or list kind fail.",
  "Keep the old name; a CRD can have several short names and categories.",
  "{names: {shortNames: [wd]}}",
  "{}",
);
export const versionAdded = rule(
  "version-added",
  "note",
  "A new version changes no existing client.",
  NOTHING,
  "{}",
  versions(V1, "{name: v2}"),
  { adds: true },
);
export const versionUnconverted = rule(
  "version-without-conversion",
  "warning",
  "Without a webhook, objects are stored by the storage version's schema, so this version's other fields are lost.",
  "Add a conversion webhook, or give both versions the same schema.",
  "{}",
  versions(V1, `{name: v2, ${OTHER_SIZE}}`),
  { adds: true },
);
export const versionUnserved = rule(
  "version-unserved",
  "breaking",
  "Clients and manifests that use the version get 404.",
  "Keep serving the version and mark it deprecated first, or declare the break.",
  versions(V1, "{name: v1beta1}"),
  "{}",
  VERSION_LOST,
);
export const storedVersionRemoved = withNearMiss(
  "{versions: [{name: v1, served: false}, {name: v2, storage: true}]}",
  rule(
    "stored-version-removed",
    "blocker",
    "The API server refuses the update while status.storedVersions lists the version.",
    "Keep the version in spec.versions, with served: false if need be, until a release has migrated the stored objects.",
    "{}",
    versions(V2),
    VERSION_LOST,
  ),
);
export const unservedVersionRemoved = rule(
  "unserved-version-removed",
  "warning",
  "The update is refused on clusters that once stored the version and still list it in status.storedVersions.",
  "Make sure that an earlier release migrated stored objects and removed the version from status.storedVersions.",
  versions(V1, "{name: v1beta1, served: false}"),
  "{}",
  { ...VERSION_LOST, dropsStoredVersion: true },
);
export const storageMoved = withNearMiss(
  "{versions: [{name: v2}, {name: v1, storage: true}]}",
  rule(
    "storage-moved",
    "warning",
    "Stored objects must be migrated before the old version can be removed.",
    "Keep the old version until users have migrated; upgate notes writes the commands.",
    versions(V1, "{name: v2}"),
    versions("{name: v1}", V2),
  ),
);
export const storageLosesData = rule(
  "storage-loses-data",
  "breaking",
  "Without a webhook, each object is stored by the new version's schema on its next write.",
  "Add a conversion webhook, or keep the field in the new storage version.",
  "{}",
  versions("{name: v1}", `{name: v2, storage: true, ${OTHER_SIZE}}`),
  { supersedes: [storageMoved] },
);
export const webhookRemoved = rule(
  "conversion-removed",
  "breaking",
  "Objects are relabelled instead of converted, so fields that differ between versions are lost.",
  "Keep the conversion webhook while the served schemas differ.",
  `{${WEBHOOK}, versions: [${V1}, {name: v2, ${OTHER_SIZE}}]}`,
  versions(V1, `{name: v2, ${OTHER_SIZE}}`),
);
export const versionDeprecated = rule(
  "version-deprecated",
  "note",
  "Clients now get a warning, which is the right way to begin a removal.",
  NOTHING,
  "{}",
  versions("{name: v1, storage: true, deprecated: true}"),
);
const WITH_STATUS = versions("{name: v1, storage: true, subresources: {status: {}}}");
export const subresourceRemoved = rule(
  "subresource-removed",
  "breaking",
  "Requests to /status or /scale fail, and with them autoscalers and kubectl scale.",
  "Keep the subresource, or declare the break.",
  WITH_STATUS,
  "{}",
);
export const statusSplitOff = rule(
  "status-subresource-added",
  "warning",
  "Writes to the object itself now ignore status, and writing it needs its own RBAC rule.",
  "Check that the controller writes status through the subresource.",
  "{}",
  WITH_STATUS,
);
export const selectableRemoved = rule(
  "selectable-field-removed",
  "breaking",
  "Lists and watches with that field selector fail.",
  "Keep the field selectable, or declare the break.",
  versions("{name: v1, storage: true, selectableFields: [{jsonPath: .spec.size}]}"),
  "{}",
);
export const accessAdded = rule(
  "access-added",
  "note",
  "A new short name, category, selectable field or scale subresource changes no existing request.",
  NOTHING,
  "{}",
  "{names: {shortNames: [wd]}}",
  { adds: true },
);
export const harmlessChange = withNearMiss(
  "{versions: [{name: v1, storage: true, deprecated: true}]}",
  rule(
    "presentation-changed",
    "note",
    "Printer columns, conversion settings that lose nothing, and versions that are neither served nor stored affect no request.",
    NOTHING,
    "{}",
    versions(
      "{name: v1, storage: true, additionalPrinterColumns: [{name: Size, type: integer, jsonPath: .spec.size}]}",
    ),
  ),
);
const scaled = (field: string, scale = ""): string => versions(`{name: v1, storage: true, $field: ${field}${scale}}`);
const SCALE = ", subresources: {scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.replicas}}";
export const scaleRefuses = rule(
  "scale-refuses-values",
  "breaking",
  "The API server refuses every object whose replicas aren't an integer, once a scale subresource names the field.",
  "Name a field that only takes integers, or declare the break.",
  scaled("{x-kubernetes-int-or-string: true}"),
  scaled("{x-kubernetes-int-or-string: true}", SCALE),
);
export const scaleLimits = rule(
  "scale-limits-replicas",
  "note",
  "The schema takes numbers that the scale subresource refuses, and that are no count of replicas.",
  "Check that no object uses a negative number, such as -1 for automatic.",
  scaled("{type: integer}"),
  scaled("{type: integer}", SCALE),
);
