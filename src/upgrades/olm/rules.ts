import { defineRule, type Level, type Rule, type RuleDeclaration, withNearMiss } from "../../model/rule.ts";

function csvRule(
  name: string,
  level: Level,
  why: string,
  fix: string,
  before: string,
  after: string,
  more?: Partial<RuleDeclaration>,
): Rule {
  return defineRule({ id: `olm/${name}`, level, why, fix, example: ["csv", before, after], ...more });
}

const NOTHING = "Nothing to do.";
const REQUIRES = "required: [{name: widgets.example.com, version: v1, kind: Widget}]";
const published = (description: string): string =>
  `{widget/1.0.0/widget.csv.yaml: {$csv: {spec: {description: ${description}, customresourcedefinitions: null}}}}`;

export const invalidCatalog = defineRule({
  id: "olm/invalid-catalog",
  level: "blocker",
  absolute: true,
  why: "opm validate refuses the catalog, so it can't be served.",
  fix: "Correct the catalog.",
  example: ["catalog", "{stable: [{name: 1.0.0}]}", "{stable: [{name: 1.0.0}, {name: 1.1.0}]}"],
});
export const invalidBundle = csvRule(
  "invalid-bundle",
  "blocker",
  "The Operator Framework's validators refuse the bundle, or OLM can't install it.",
  "Correct the bundle.",
  "{}",
  "{metadata: {annotations: {olm.skipRange: ^1.0.0}}}",
  { absolute: true },
);
export const lastVersionUncovered = csvRule(
  "previous-version-uncovered",
  "breaking",
  "Clusters on the last version have no edge to this one.",
  "Name the last version in replaces, skips or olm.skipRange.",
  "{spec: {replaces: widget.v0.9.0}}",
  "{metadata: {name: widget.v1.1.0}, spec: {version: 1.1.0, replaces: widget.v0.9.0}}",
);
export const packageRenamed = withNearMiss(
  "{spec: {displayName: Gadget}}",
  csvRule(
    "package-renamed",
    "breaking",
    "Subscriptions name the package, so they get no more upgrades.",
    "Keep the package's name, or declare the break.",
    "{}",
    "{$package: gadget}",
  ),
);
export const installModeDropped = csvRule(
  "install-mode-dropped",
  "breaking",
  "The upgrade fails in every OperatorGroup that uses the mode.",
  "Keep supporting the mode, or declare the break.",
  "{}",
  "{spec: {installModes: [{type: AllNamespaces, supported: true}]}}",
);
export const apiDropped = csvRule(
  "provided-api-dropped",
  "breaking",
  "Its objects are no longer reconciled, and operators that require the API can't be resolved.",
  "Keep providing the API, or declare the break.",
  "{}",
  "{spec: {customresourcedefinitions: null}}",
);
export const ownedBecameRequired = csvRule(
  "owned-crd-now-required",
  "warning",
  "The upgrade waits until another operator in a catalog provides the CRD.",
  "Make sure that the providing operator is in every catalog that carries this one.",
  "{}",
  `{spec: {customresourcedefinitions: {owned: null, ${REQUIRES}}}}`,
);
export const dependencyAdded = csvRule(
  "dependency-added",
  "warning",
  "The upgrade waits until the dependency can be resolved, which in a mirrored catalog may be never. OLM v1 refuses bundles with dependencies.",
  "Make sure that the dependency is in every catalog that carries this operator.",
  "{}",
  "{spec: {customresourcedefinitions: {required: [{name: gadgets.example.com, version: v1, kind: Gadget}]}}}",
);
export const refusedByOlmV1 = csvRule(
  "refused-by-olm-v1",
  "warning",
  "Clusters that run the operator under OLM v1 can't upgrade to this bundle.",
  "Do without it, or say in the release notes that the operator needs OLM v0.",
  "{}",
  "{spec: {apiservicedefinitions: {owned: [{group: metrics.example.com, version: v1, kind: Usage}]}}}",
);
export const nameOutOfStep = withNearMiss(
  "{metadata: {name: widget.v1.1.0}, spec: {version: 1.1.0}}",
  csvRule(
    "name-and-version-out-of-step",
    "blocker",
    "A catalog can hold neither one name nor one version twice, so the bundle can't be published beside the last one.",
    "Change the CSV's name and its version together.",
    "{}",
    "{spec: {version: 1.1.0}}",
  ),
);
export const storedObjectsRefused = defineRule({
  id: "olm/stored-objects-refused",
  level: "breaking",
  spansFields: true,
  why: "Before an upgrade, OLM validates every stored object against each served version, and stops if one fails. Recent versions of OLM first do so at the upgrade after the one that adds the version.",
  fix: "Have the new version accept all that the stored one does, or add a conversion webhook.",
  example: [
    "files",
    "{bundle/csv.yaml: {$csv: {}}, bundle/crd.yaml: {$crd: {}}}",
    "{bundle/crd.yaml: {$crd: {versions: [{name: v1, storage: true}, {name: v2, $field: {type: integer, minimum: 1}}]}}}",
  ],
});
export const leftChannel = csvRule(
  "release-left-channel",
  "warning",
  "Subscribers of that channel don't get this release.",
  "List the channel again, or tell its subscribers to switch.",
  "{$channels: 'stable,fast'}",
  "{}",
);
export const exampleRefused = csvRule(
  "example-refused",
  "warning",
  "The console offers alm-examples as templates, and the bundle's own CRD refuses this one.",
  "Update the sample that alm-examples is generated from.",
  "{}",
  `{metadata: {annotations: {alm-examples: '[{"apiVersion": "example.com/v1", "kind": "Widget", "spec": {"size": "big"}}]'}}}`,
  { absolute: true },
);
export const descriptionEdited = defineRule({
  id: "olm/published-metadata-edited",
  level: "note",
  why: "A published bundle was edited, and what it installs is the same.",
  fix: NOTHING,
  example: ["files", published("Widgets"), published("Good widgets")],
  nearMiss:
    "{widget/1.0.0/widget.csv.yaml: {$csv: {spec: {install: {strategy: other}, customresourcedefinitions: null}}}}",
});
