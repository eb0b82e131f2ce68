import { expect, test } from "vitest";
import { roleExample } from "../../../src/checks/examples.ts";
import { exampleFiles } from "../../../src/rulebook/example.ts";
import { toYaml } from "../../../src/yaml/parse.ts";
import { reportOnCase } from "../../support/cases.ts";
import { chartFile } from "../../support/charts.ts";
import { compare, crdOf, limited, rulesOf, selecting, version } from "../../support/manifests.ts";

test("of a chart's copy and a bundle's, the finding lies on the bundle's, which isn't a template", async () => {
  const { base: bundle } = exampleFiles(["csv", "{}", "{}"]);
  const files = (maximum) => ({
    ...bundle,
    "bundle/manifests/crd.yaml": limited(maximum),
    "a/Chart.yaml": chartFile("widget"),
    "a/templates/crd.yaml": limited(maximum),
  });
  expect((await compare(files(10), files(5))).findings).toMatchObject([
    { file: "bundle/manifests/crd.yaml", copies: ["a/templates/crd.yaml"] },
  ]);
});

const [SOURCE, BUILT, OTHER] = ["config/crd/widgets.yaml", "dist/install.yaml", "deploy/crds.yaml"];
const copies = (source, built, other) => ({
  [SOURCE]: limited(source),
  [BUILT]: limited(built),
  [OTHER]: limited(other),
});

test("drift is said when a copy goes ahead, and not again when a second follows it", async () => {
  expect(rulesOf(await compare(copies(5, 5, 5), copies(10, 5, 5)))).toEqual(["copies/drifted"]);
  expect(rulesOf(await compare(copies(10, 5, 5), copies(10, 10, 5)))).toEqual([]);
});

test("an example needn't follow its source, and a new one needn't install", async () => {
  const base = { [SOURCE]: limited(5), "docs/crd.yaml": limited(5) };
  const head = { ...base, [SOURCE]: limited(10), "docs/step.yaml": limited(7).replace("type: integer", "type: whole") };
  expect(rulesOf(await compare(base, head))).toEqual([]);
});

test("a sample that a stale copy now refuses stops no second change", async () => {
  const sample = { "sample.yaml": "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {size: 9}}" };
  const report = await compare({ ...sample, ...copies(5, 10, 5) }, { ...sample, ...copies(5, 5, 5) });
  expect(report).toMatchObject({ passed: true, findings: [{ level: "warning", affected: [{}] }] });
});

test("a lagging role is said when the source gains a verb, and not when another copy catches up", async () => {
  const roles = (...verbs) =>
    Object.fromEntries(
      ["config", "deploy", "manifests"].map((folder, at) => [`${folder}/role.yaml`, roleExample(verbs[at])]),
    );
  const [old, now] = ["get, list, watch, create", "get, list, watch, create, delete"];
  expect(rulesOf(await compare(roles(old, old, old), roles(now, old, old)))).toEqual(["copies/role-lags"]);
  expect(rulesOf(await compare(roles(now, old, old), roles(now, now, old)))).toEqual([]);
});

test("a chart that now renders a v1 copy where it can is compared with the v1beta1 copy that it rendered", async () => {
  const legacy = `apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec: {group: example.com, version: v1, scope: Namespaced, names: {kind: Widget, plural: widgets}}
`;
  const hasV1 = '.Capabilities.APIVersions.Has "apiextensions.k8s.io/v1"';
  const base = { "Chart.yaml": chartFile("widget"), "templates/old.yaml": legacy };
  const head = {
    ...base,
    "templates/old.yaml": `{{- if not (${hasV1}) }}\n${legacy}{{- end }}`,
    "templates/new.yaml": `{{- if ${hasV1} }}\n${limited(10)}{{- end }}`,
  };
  expect(rulesOf(await compare(base, head))).toContain("crd/unknown-fields-pruned");
});

test("deleting an old snapshot removes no CRD that a later one had dropped", async () => {
  const old = { "releases/widget-v1.0.7.yaml": limited(10) };
  const later = { "releases/widget-v1.1.0.yaml": selecting("widget") };
  expect(rulesOf(await compare({ ...old, ...later }, later))).toEqual([]);
  expect(rulesOf(await compare(old, later))).toEqual(["crd/removed"]);
});

test("a generated CRD gets its conversion webhook from a kustomization that also patches its schema", async () => {
  const versions = (stored) =>
    crdOf(
      ["v1", "v2"].map((name) =>
        version(name, { type: "object", properties: { [name]: { type: "string" } } }, { storage: name === stored }),
      ),
    );
  const webhook = { conversionReviewVersions: ["v1"], clientConfig: { url: "https://example.com" } };
  const edits = [{ op: "add", path: "/spec/versions/0/schema/openAPIV3Schema/maxProperties", value: 9 }];
  const rulesWith = async (more) => {
    const patches = [{ target: { kind: "CustomResourceDefinition" }, patch: JSON.stringify([...edits, ...more]) }];
    const files = (stored) => ({
      [SOURCE]: versions(stored),
      "config/crd/kustomization.yaml": { resources: ["widgets.yaml"], patches },
    });
    return rulesOf(await compare(files("v1"), files("v2")));
  };
  expect(await rulesWith([])).toContain("crd/storage-loses-data");
  expect(await rulesWith([{ op: "add", path: "/spec/conversion", value: { strategy: "Webhook", webhook } }])).toEqual([
    "crd/storage-moved",
  ]);
});

test("a role doesn't lag behind one that is only like its own copy", async () => {
  const [server, manager] = ["get, list, watch, create", "get, list, watch, create, update"];
  const files = (verbs) => ({
    "install.yaml": `${roleExample(verbs).replace("widget", "server")}\n---\n${roleExample(manager)}`,
    "manager/kustomization.yaml": "resources: [role.yaml]",
    "manager/role.yaml": roleExample(manager),
  });
  expect(rulesOf(await compare(files(server), files(`${server}, delete`)))).toEqual([]);
});

test("a new snapshot follows the latest one, and not the oldest that goes with it", async () => {
  const kept = { "releases/1.1.0/crd.yaml": limited(5) };
  const base = { ...kept, "releases/1.0.0/crd.yaml": limited(10) };
  expect(rulesOf(await compare(base, { ...kept, "releases/1.2.0/crd.yaml": limited(6) }))).toEqual([]);
  expect((await compare(base, { ...kept, "releases/1.2.0/crd.yaml": limited(4) })).verdict).toBe("breaking");
});

test("a copy catches up with the last release, though the source has moved on", async () => {
  const files = (source, copy) => ({ [SOURCE]: limited(source), "deploy/crd.yaml": limited(copy) });
  const verdictAt = async (copy) =>
    (
      await reportOnCase({
        released: [{ tag: "v1.0.0", files: files(5, 10) }],
        base: files(7, 10),
        head: files(7, copy),
      })
    ).verdict;
  expect([await verdictAt(5), await verdictAt(6)]).toEqual(["warning", "breaking"]);
});

test.each([
  [5, "warning"],
  [4, "breaking"],
])("a copy that differs elsewhere gets a maximum of %i, where its source has 5: %s", async (most, verdict) => {
  const files = (maximum) => ({
    [SOURCE]: limited(5),
    "deploy/crd.yaml": limited(maximum).replace("plural: widgets", "plural: widgets\n    shortNames: [wd]"),
  });
  expect((await compare(files(10), files(most))).verdict).toBe(verdict);
});

test("the chart of the last release needn't follow the next one's, which lies beside it", async () => {
  const chart = (folder, version, most) => ({
    [`charts/${folder}/Chart.yaml`]: `{apiVersion: v2, name: widget, version: ${version}}`,
    [`charts/${folder}/crds/crd.yaml`]: limited(most),
  });
  const files = (most) => ({ ...chart("stable", "1.0.0", 5), ...chart("upcoming", "1.1.0-next", most) });
  const report = await reportOnCase({ released: [{ tag: "v1.0.0", files: files(5) }], base: files(5), head: files(6) });
  expect(rulesOf(report)).toEqual([]);
});

test("a copy that only renames its apiVersion to v1 is refused, though others stay as they were", async () => {
  const legacy = toYaml({
    ...crdOf([{ name: "v1", served: true, storage: true }], {
      validation: { openAPIV3Schema: { type: "object", description: "A widget. ".repeat(200) } },
    }),
    apiVersion: "apiextensions.k8s.io/v1beta1",
  });
  const base = { "deploy/a/crd.yaml": legacy, "deploy/b/crd.yaml": legacy };
  const report = await compare(base, { ...base, "deploy/b/crd.yaml": legacy.replace("/v1beta1", "/v1") });
  expect(report.findings.map(({ rule }) => rule)).toContain("crd/invalid-definition");
});

test("an overlay that didn't build hides no break from the installations that did", async () => {
  const files = (most) => ({
    "config/account/kustomization.yaml": "resources: [a.yaml]\n",
    "config/account/a.yaml": "{apiVersion: v1, kind: ServiceAccount, metadata: {name: a}}\n",
    "config/base/kustomization.yaml": "resources: [../account, crd.yaml]\n",
    "config/base/crd.yaml": limited(most),
    "config/default/kustomization.yaml": "resources: [../base]\n",
  });
  const broken = { "config/twice/kustomization.yaml": "resources: [../account, ../base]\n" };
  for (const head of [files(5), { ...files(5), ...broken }])
    expect(rulesOf(await compare({ ...files(10), ...broken }, head))).toEqual(["crd/maximum-lowered"]);
});
