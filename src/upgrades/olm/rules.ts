import { filesExample } from "../../checks/examples.ts";
import { listed } from "../../data/words.ts";
import type { Statement } from "../../model/finding.ts";
import { defineRule } from "../../model/finding.ts";
import type { Refusing, Where } from "../../model/rule.ts";

const NOTHING = "Nothing to do.";
const REQUIRES = "required: [{name: widgets.example.com, version: v1, kind: Widget}]";
const published = (description: string): string =>
  `{operators/widget/1.0.0/widget.csv.yaml: {$csv: {spec: {description: ${description}, customresourcedefinitions: null}}}}`;

export type CatalogRefusing =
  | Refusing
  /** `heads` are those below the highest. They stay heads when a release is put on top of that one. */
  | { readonly heads: readonly string[]; readonly top: string; readonly hasSkipRange: boolean }
  /** One cut in the chain is one finding, and each of the `loose` entries is a repeat of it. */
  | { readonly entry: string; readonly loose: readonly string[] };

function catalogFaultWords(facts: CatalogRefusing, { channel }: Where): string {
  const where = channel === undefined ? "" : `In the channel ${channel}, `;
  if ("reason" in facts) return `${where}${facts.reason}.`;
  if ("heads" in facts)
    return `${where}${listed([...facts.heads, facts.top])} are all heads: nothing replaces or skips them${facts.hasSkipRange ? " (a skipRange doesn't count)" : ""}.`;
  return `${where}${listed(facts.loose)} ${facts.loose.length > 1 ? "are" : "is"} neither skipped nor on the replaces chain from the head.`;
}

export const invalidCatalog = defineRule({
  id: "olm/invalid-catalog",
  level: "blocker",
  title: "opm validate refuses a catalog",
  absolute: true,
  why: "opm validate refuses the catalog, so it can't be served.",
  fix: "Correct the catalog.",
  example: ["catalog", "{stable: [{name: 1.0.0}]}", "{stable: [{name: 1.0.0}, {name: 1.1.0}]}"],
  nearMiss: ["{name: 1.1.0}", "{name: 1.1.0, replaces: 1.0.0}"],
  task: "internal",
  words: catalogFaultWords,
  incidental: ["top", "hasSkipRange", "loose"],
  perPlace: ["entry"],
});
export const invalidBundle = defineRule({
  id: "olm/invalid-bundle",
  level: "blocker",
  title: "The bundle validators refuse a bundle",
  absolute: true,
  why: "The Operator Framework's validators refuse the bundle, or OLM can't install it.",
  fix: "Correct the bundle.",
  example: ["csv", "{}", "{metadata: {annotations: {olm.skipRange: ^1.0.0}}}"],
  nearMiss: ["^1.0.0", "'<1.0.0'"],
  task: "internal",
  words: ({ reason }: Refusing) => `The bundle is refused: ${reason}.`,
});
export const lastVersionUncovered = defineRule({
  id: "olm/previous-version-uncovered",
  level: "breaking",
  title: "A new version has no edge from the last one",
  why: "Clusters on the last version have no edge to this one.",
  fix: "Name the last version in replaces, skips or olm.skipRange.",
  example: [
    "csv",
    "{spec: {replaces: widget.v0.9.0}}",
    "{metadata: {name: widget.v1.1.0}, spec: {version: 1.1.0, replaces: widget.v0.9.0}}",
  ],
  nearMiss: ["widget.v0.9.0", "widget.v1.0.0"],
  task: "check-path",
  words: ({ was, now }: Record<"was" | "now", string | undefined>) => `${was} has no edge to ${now}.`,
});
export const packageRenamed = defineRule({
  id: "olm/package-renamed",
  level: "breaking",
  title: "A package is renamed",
  why: "Subscriptions name the package, so they get no more upgrades.",
  fix: "Keep the package's name, or declare the break.",
  example: ["csv", "{}", "{$package: gadget}"],
  nearMiss: "{spec: {displayName: Gadget}}",
  task: "check-path",
  words: ({ was, now }: { was: string; now: string }) => `The package ${was} is renamed to ${now}.`,
});
export const installModeDropped = defineRule({
  id: "olm/install-mode-dropped",
  level: "breaking",
  title: "An install mode is dropped",
  why: "The upgrade fails in every OperatorGroup that uses the mode.",
  fix: "Keep supporting the mode, or declare the break.",
  example: ["csv", "{}", "{spec: {installModes: [{type: AllNamespaces, supported: true}]}}"],
  nearMiss: ["true}]", "true}, {type: OwnNamespace, supported: true}]"],
  task: "check-path",
  words: ({ mode }: { mode: string }) => `The install mode ${mode} is no longer supported.`,
});
export const apiDropped = defineRule({
  id: "olm/provided-api-dropped",
  level: "breaking",
  title: "An operator no longer provides an API",
  why: "Its objects are no longer reconciled, and operators that require the API can't be resolved.",
  fix: "Keep providing the API, or declare the break.",
  example: ["csv", "{}", "{spec: {customresourcedefinitions: null}}"],
  nearMiss: ["null", "{required: []}"],
  task: "check-path",
  words: ({ api }: { api: string }) => `The operator no longer provides ${api}.`,
});
export const ownedBecameRequired = defineRule({
  id: "olm/owned-crd-now-required",
  level: "warning",
  title: "An owned API is now required from another operator",
  why: "The upgrade waits until another operator in a catalog provides the CRD.",
  fix: "Make sure that the providing operator is in every catalog that carries this one.",
  example: ["csv", "{}", `{spec: {customresourcedefinitions: {owned: null, ${REQUIRES}}}}`],
  nearMiss: ["owned: null, ", ""],
  task: "check-reliance",
  words: ({ api }: { api: string }) => `The operator no longer owns ${api}, and requires it from another.`,
});
export const dependencyAdded = defineRule({
  id: "olm/dependency-added",
  level: "warning",
  title: "A bundle needs something new",
  why: "The upgrade waits until the dependency can be resolved, which in a mirrored catalog may be never. OLM v1 refuses bundles with dependencies.",
  fix: "Make sure that the dependency is in every catalog that carries this operator.",
  example: [
    "csv",
    "{}",
    "{spec: {customresourcedefinitions: {required: [{name: gadgets.example.com, version: v1, kind: Gadget}]}}}",
  ],
  nearMiss: ["[{name: gadgets.example.com, version: v1, kind: Gadget}]", "[]"],
  task: "check-reliance",
  words: ({ dependency }: { dependency: string }) => `The operator now needs ${dependency}.`,
});
export const refusedByOlmV1 = defineRule({
  id: "olm/refused-by-olm-v1",
  level: "warning",
  title: "OLM v1 refuses the bundle",
  why: "Clusters that run the operator under OLM v1 can't upgrade to this bundle.",
  fix: "Do without it, or say in the release notes that the operator needs OLM v0.",
  example: [
    "csv",
    "{}",
    "{spec: {apiservicedefinitions: {owned: [{group: metrics.example.com, version: v1, kind: Usage}]}}}",
  ],
  nearMiss: ["owned", "required"],
  task: "check-reliance",
  words: ({ reason }: Refusing) => `The bundle ${reason}, which OLM v1 refuses.`,
});
const OWNED = "bundle/manifests/widget.clusterserviceversion.yaml: {$csv: {}}";
const matching = (pattern: string): string =>
  `bundle/manifests/crd.yaml: {$field: {type: string, pattern: '${pattern}'}}`;

export const preflightRefuses = defineRule({
  id: "olm/preflight-refuses",
  level: "note",
  title: "OLM v1's preflight refuses a safe change to a CRD",
  why: "OLM v1 refuses each change to a schema that it has no rule for, such as one to a pattern, a default or a CEL rule.",
  fix: "Nothing under OLM v0. Users of OLM v1 have to switch the preflight off for this upgrade; if you have such users, raise this rule's level.",
  example: filesExample(`${OWNED}, ${matching("^a$")}`, matching("^[ab]$")),
  nearMiss: ["'^[ab]$'", "'^a$', description: A letter."],
  task: "minor",
  words: ({ keyword, more }: { keyword: string; more: number }, at) =>
    `OLM v1's preflight refuses the change to ${keyword} in ${at.field}${more > 0 ? `, and ${more} more in this CRD` : ""}.`,
  incidental: ["more"],
});

export const nameOutOfStep = defineRule({
  id: "olm/name-and-version-out-of-step",
  level: "blocker",
  title: "A CSV's name and version don't move together",
  why: "A catalog can hold neither one name nor one version twice, so the bundle can't be published beside the last one.",
  fix: "Change the CSV's name and its version together.",
  example: ["csv", "{}", "{spec: {version: 1.1.0}}"],
  nearMiss: "{metadata: {name: widget.v1.1.0}, spec: {version: 1.1.0}}",
  task: "internal",
  words: ({ name, version, moved }: { name: string; version: string | undefined; moved: "name" | "version" }) =>
    moved === "version"
      ? `The version is now ${version}, and the CSV is still named ${name}.`
      : `The CSV is now named ${name}, and its version is still ${version}.`,
});
export const storedObjectsRefused = defineRule({
  id: "olm/stored-objects-refused",
  level: "breaking",
  title: "A newly served version refuses stored objects",
  spans: "fields",
  why: "Before an upgrade, OLM validates every stored object against each served version, and stops if one fails. Recent versions of OLM first do so at the upgrade after the one that adds the version.",
  fix: "Have the new version accept all that the stored one does, or add a conversion webhook.",
  example: [
    "files",
    "{bundle/csv.yaml: {$csv: {}}, bundle/crd.yaml: {$crd: {}}}",
    "{bundle/crd.yaml: {$crd: {versions: [{name: v1, storage: true}, {name: v2, $field: {type: integer, minimum: 1}}]}}}",
  ],
  nearMiss: ["minimum: 1", "description: The size."],
  task: "correct-objects",
  words: ({ stored, refusal }: { stored: string; refusal: Statement }, at) =>
    `In ${at.version}, ${refusal.rule.words(refusal.facts, at)} OLM checks stored ${stored} objects against each served version, and no webhook converts them.`,
});
export const leftChannel = defineRule({
  id: "olm/release-left-channel",
  level: "warning",
  title: "A new release leaves a channel",
  why: "Subscribers of that channel don't get this release.",
  fix: "List the channel again, or tell its subscribers to switch.",
  example: ["csv", "{$channels: 'stable,fast'}", "{}"],
  nearMiss: "{$channels: 'fast, stable'}",
  task: "check-reliance",
  words: ({ channels }: { channels: string[] }) => `The bundle is no longer in ${listed(channels)}.`,
});
export const exampleRefused = defineRule({
  id: "olm/example-refused",
  level: "warning",
  title: "The bundle's CRD refuses one of its alm-examples",
  absolute: true,
  why: "The console offers alm-examples as templates, and the bundle's own CRD refuses this one.",
  fix: "Update the sample that alm-examples is generated from.",
  example: [
    "csv",
    "{}",
    `{metadata: {annotations: {alm-examples: '[{"apiVersion": "example.com/v1", "kind": "Widget", "spec": {"size": "big"}}]'}}}`,
  ],
  nearMiss: ['"big"', "3"],
  task: "internal",
  words: ({ kind, field, reason }: { kind: string; field: string } & Refusing) =>
    `The ${kind} in alm-examples is refused by the bundle's CRD: ${field} ${reason}.`,
});
export const descriptionEdited = defineRule({
  id: "olm/published-metadata-edited",
  level: "note",
  title: "A published bundle's metadata is edited",
  why: "A published bundle was edited, and what it installs is the same.",
  fix: NOTHING,
  example: ["files", published("Widgets"), published("Good widgets")],
  nearMiss:
    "{operators/widget/1.0.0/widget.csv.yaml: {$csv: {spec: {install: {strategy: other}, customresourcedefinitions: null}}}}",
  task: "minor",
  words: ({ version }: { version: string | undefined }) => `The metadata of ${version} changed.`,
});
