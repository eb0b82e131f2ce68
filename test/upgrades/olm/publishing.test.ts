import { expect, test } from "vitest";
import { mergePatch } from "../../../src/data/json.ts";
import { toYaml } from "../../../src/yaml/parse.ts";
import { caseNamed, reportOnCase } from "../../support/cases.ts";
import { compare, rulesOf, yaml } from "../../support/manifests.ts";

const CSV = "bundle/manifests/widget.clusterserviceversion.yaml";
const CRD = "bundle/manifests/widgets.yaml";
const BUNDLE = caseNamed("publishing", "bundle-service-account-safe").base;
const csvWith = (patch) => mergePatch(yaml(BUNDLE[CSV]), yaml(patch));
const blockersOf = ({ findings }) => findings.filter(({ level }) => level === "blocker").map(({ message }) => message);
const saying = (words) => [expect.stringContaining(words)];
const webhook = (fields) => ({
  [CSV]: csvWith(`{spec: {webhookdefinitions: [{generateName: a.example.com, ${fields}}]}}`),
});

test.each([
  ["is still named widget.v1.0.0", { [CSV]: csvWith("{spec: {version: 1.1.0}}") }],
  ["its version is still 1.0.0", { [CSV]: csvWith("{metadata: {name: widget.v1.1.0}}") }],
  ["minKubeVersion 1.25 isn't a version", { [CSV]: csvWith("{spec: {minKubeVersion: '1.25'}}") }],
  ["must be spelt olm.skipRange", { [CSV]: csvWith("{metadata: {annotations: {olm.skiprange: <1.0.0}}}") }],
  ["related image agent", { [CSV]: csvWith("{spec: {relatedImages: [{name: agent, image: 'Not An Image'}]}}") }],
  ["has no spec.displayName", { [CSV]: csvWith("{spec: {displayName: null}}") }],
  ["which the CSV lacks", webhook("type: ValidatingAdmissionWebhook, deploymentName: other")],
  [
    "intercepts the group *",
    webhook("type: ValidatingAdmissionWebhook, deploymentName: widget, rules: [{apiGroups: ['*']}]"),
  ],
  ["needs AllNamespaces as the only", webhook("type: ConversionWebhook, deploymentName: widget")],
  ["doesn't own it", { "bundle/manifests/gadgets.yaml": BUNDLE[CRD].replaceAll("idget", "adget") }],
  ["can't hold that kind", { "bundle/manifests/space.yaml": "{apiVersion: v1, kind: Namespace, metadata: {name: a}}" }],
  [
    "has no version",
    { "bundle/metadata/dependencies.yaml": "dependencies: [{type: olm.package, value: {packageName: a}}]" },
  ],
])("a bundle is refused: %s", async (words, files) => {
  expect(blockersOf(await compare(BUNDLE, { ...BUNDLE, ...files }))).toEqual(saying(words));
});

test("an account that the CSV now makes, in place of a shipped one, is still there", async () => {
  const shipped = {
    ...BUNDLE,
    [CSV]: csvWith("{spec: {install: {spec: {clusterPermissions: null}}}}"),
    "bundle/manifests/account.yaml": "{apiVersion: v1, kind: ServiceAccount, metadata: {name: widget}}",
  };
  expect(rulesOf(await compare(shipped, BUNDLE))).toEqual([]);
});

test("a package manifest with all its CSVs in one folder is followed", async () => {
  const flat = (current, csvs) => ({
    "widget/widget.package.yaml": {
      packageName: "widget",
      channels: [{ name: "stable", currentCSV: `widget.v${current}` }],
    },
    "widget/widgets.crd.yaml": BUNDLE[CRD],
    ...Object.fromEntries(
      Object.entries(csvs).map(([version, replaces]) => [
        `widget/widget.v${version}.clusterserviceversion.yaml`,
        csvWith({ metadata: { name: `widget.v${version}` }, spec: { version, replaces } }),
      ]),
    ),
  });
  const released = (replaces) =>
    compare(flat("1.0.0", { "1.0.0": null }), flat("1.1.0", { "1.0.0": null, "1.1.0": replaces }));
  expect(rulesOf(await released("widget.v1.0.0"))).toEqual([]);
  expect(rulesOf(await released(null))).toContain("graph/version-stranded");
});

test("a CSV's base is compared with the release's own CSV, where the release had no base", async () => {
  const path = "config/manifests/bases/widget.clusterserviceversion.yaml";
  const baseWith = (more) => toYaml(mergePatch(csvWith("{metadata: {name: widget.vX.Y.Z}}"), more));
  const { findings } = await reportOnCase({
    released: [
      {
        tag: "v1.0.0",
        files: { "deploy/widget.v1.0.0.clusterserviceversion.yaml": BUNDLE[CSV].replace("widget.v1", "old.v1") },
      },
    ],
    base: { [path]: baseWith({}) },
    head: { [path]: baseWith({ spec: { installModes: [{ type: "OwnNamespace", supported: true }] } }) },
  });
  expect(findings).toMatchObject([{ level: "breaking", subject: "widget", rule: "olm/install-mode-dropped" }]);
});

const nameOf = (version) => `widget.v${version}`;
const chainOf = (...versions) =>
  versions.map((version, index) => ({
    name: nameOf(version),
    replaces: versions[index - 1] && nameOf(versions[index - 1]),
  }));

function blobsOf(entries, ...more) {
  const bundles = entries.map(({ name }) => ({
    schema: "olm.bundle",
    name,
    package: "widget",
    image: `example.com/${name}`,
    properties: [{ type: "olm.package", value: { packageName: "widget", version: name.slice("widget.v".length) } }],
  }));
  const channel = { schema: "olm.channel", name: "stable", package: "widget", entries };
  return [{ schema: "olm.package", name: "widget", defaultChannel: "stable" }, channel, ...bundles, ...more];
}

const catalogFor = (platform, entries, ...more) => ({
  [`catalogs/${platform}/widget/catalog.yaml`]: blobsOf(entries, ...more)
    .map(toYaml)
    .join("---\n"),
});
const TWO = chainOf("1.0.0", "1.1.0");

test.each([
  ["which isn't in the package", "{reference: {schema: olm.bundle, name: widget.v9.0.0}, message: Old}"],
  ["has no message", "{reference: {schema: olm.channel, name: stable}}"],
  ["has a name", "{reference: {schema: olm.package, name: widget}, message: Old}"],
])("a deprecation is refused: %s", async (words, entry) => {
  const blob = { schema: "olm.deprecations", package: "widget", entries: [yaml(entry)] };
  expect(blockersOf(await compare(catalogFor("v4.20", TWO), catalogFor("v4.20", TWO, blob)))).toEqual(saying(words));
});

test("a template of an unknown schema is skipped by name", async () => {
  const { skipped, verdict } = await compare(
    {},
    { "catalog/template.yaml": "schema: olm.template.future\nentries: []\n" },
  );
  expect([verdict, skipped]).toEqual([
    "clean",
    [{ file: "catalog/template.yaml", reason: saying("olm.template.future")[0] }],
  ]);
});

test("a substitution is for a bundle of the catalog", async () => {
  const template = (base) => ({
    "catalog/template.yaml": {
      schema: "olm.template.substitutes",
      entries: blobsOf(TWO),
      substitutions: base ? [{ name: "example.com/widget:1.1.0-1", base }] : [],
    },
  });
  expect(rulesOf(await compare(template(), template(nameOf("1.1.0"))))).toEqual([]);
  expect(blockersOf(await compare(template(), template(nameOf("9.0.0"))))).toEqual(saying("isn't in the catalog"));
});

test("a catalog for a new OpenShift version only answers for the edges that its sibling lacks", async () => {
  const downhill = chainOf("1.1.0", "1.0.0", "1.2.0");
  const added = (published) => compare(published, { ...published, ...catalogFor("v5.0", downhill) });
  expect(rulesOf(await added(catalogFor("v4.20", downhill)))).toEqual([]);
  expect(rulesOf(await added(catalogFor("v4.20", TWO)))).toEqual(["graph/edge-goes-backwards"]);
});

test("one cut in a chain is one finding, and so is a package that leaves several catalogs", async () => {
  const four = chainOf("1.0.0", "1.1.0", "1.2.0", "1.3.0");
  const cut = four.with(3, { ...four[3], skips: [nameOf("1.2.0")] });
  expect(blockersOf(await compare(catalogFor("v4.20", four), catalogFor("v4.20", cut)))).toEqual(
    saying("widget.v1.0.0 and widget.v1.1.0 are neither"),
  );
  expect(rulesOf(await compare({ ...catalogFor("v4.20", TWO), ...catalogFor("v5.0", TWO) }, {}))).toEqual([
    "graph/package-removed",
  ]);
});

test("a KUDO package needs its kubernetesVersion", async () => {
  const { base } = caseNamed("publishing", "kudo-phase-added-safe");
  const head = Object.entries(base).map(([path, text]) => [path, text.replace(/^kubernetesVersion.*\n/m, "")]);
  expect(blockersOf(await compare(base, Object.fromEntries(head)))).toEqual(saying("no kubernetesVersion"));
});

test("a ci.yaml that doesn't parse is named, and no graph is judged without it", async () => {
  const { base, head } = caseNamed("publishing", "edges-come-from-release-config");
  const file = "operators/widget/ci.yaml";
  const report = await compare(base, { ...head, [file]: "fbc:\n\tenabled: true\n" });
  expect(blockersOf(report)).toEqual([]);
  expect(report).toMatchObject({ passed: false, unchecked: [{ file, reason: expect.stringContaining("tab") }] });
});

test("a catalog for all OpenShift versions that becomes that of one isn't removed", async () => {
  const [text] = Object.values(catalogFor("v4.20", TWO));
  expect(rulesOf(await compare({ "catalog/widget/catalog.yaml": text }, catalogFor("v4.20", TWO)))).toEqual([]);
});

test.each([
  ["manifests", 0],
  ["operators", 1],
])("a new version under %s holds a Namespace, as the last one did, and has %i blockers", async (top, count) => {
  const versionOf = (version, replaces) => ({
    [`${top}/widget/${version}/widget.clusterserviceversion.yaml`]: csvWith({
      metadata: { name: nameOf(version) },
      spec: { version, replaces },
    }),
    [`${top}/widget/${version}/widgets.yaml`]: BUNDLE[CRD],
    [`${top}/widget/${version}/space.yaml`]: "{apiVersion: v1, kind: Namespace, metadata: {name: a}}",
    [`${top}/widget/widget.package.yaml`]: {
      packageName: "widget",
      channels: [{ name: "stable", currentCSV: nameOf(version) }],
    },
  });
  const base = versionOf("1.0.0", null);
  expect(blockersOf(await compare(base, { ...base, ...versionOf("1.1.0", nameOf("1.0.0")) }))).toHaveLength(count);
});
