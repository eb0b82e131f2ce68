import { expect, test } from "vitest";
import { CHART, chartFile, KUSTOMIZATION } from "../support/charts.ts";
import { compare, crdOf, FILE, limited, rulesOf, selecting, version } from "../support/manifests.ts";

const chartWith = (template, values = "") => ({
  "Chart.yaml": chartFile("widget"),
  "values.yaml": values,
  "templates/crd.yaml": template,
});
const lineOf = (text, word) => text.split("\n").findIndex((line) => line.includes(word)) + 1;

test("a finding in a template has the template's line, and one caused by values has theirs", async () => {
  const template = CHART["templates/crd.yaml"].replace("{{ .Values.most }}", "{{ sub .Values.most 1 }}");
  expect((await compare(CHART, { ...CHART, "templates/crd.yaml": template })).findings).toMatchObject([
    { file: "templates/crd.yaml", line: lineOf(template, "maximum") },
  ]);
  const values = CHART["values.yaml"].replace("most: 10", "most: 5");
  expect((await compare(CHART, { ...CHART, "values.yaml": values })).findings).toMatchObject([
    { file: "values.yaml", line: lineOf(values, "most"), level: "breaking" },
    { rule: "values/default-changed" },
  ]);
});

test("a CRD behind a flag that is off is still checked", async () => {
  const [base, head] = [10, 5].map((maximum) =>
    chartWith(`{{- if .Values.install }}\n${limited(maximum)}{{- end }}\n`, "install: false"),
  );
  expect(rulesOf(await compare(base, head))).toEqual(["crd/maximum-lowered"]);
});

test("what is unknown only matters where the CRD's API depends on it", async () => {
  const labelled = (maximum) =>
    chartWith(
      limited(maximum).replace(
        "metadata:\n",
        "metadata:\n  labels:\n    at: {{ now | quote }}\n  {{- if randAlpha 1 }}\n  annotations: {a: b}\n  {{- end }}\n",
      ),
    );
  expect(await compare(labelled(10), labelled(5))).toMatchObject({ verdict: "breaking", unchecked: [] });
  const template = limited(10).replace("maximum: 10", 'maximum: {{ (lookup "v1" "ConfigMap" "" "").data.most }}');
  expect(await compare(chartWith(limited(10)), chartWith(template))).toMatchObject({
    findings: [],
    unchecked: [{ line: lineOf(template, "lookup"), reason: expect.stringContaining("lookup") }],
  });
});

test("a templated CRD outside any chart is checked", async () => {
  const loose = (maximum) => ({
    [FILE]: `{{- include "preflight" . }}\n${limited(maximum).replace("\nspec:", "\n  {{- if .Values.keep }}\n  annotations: {a: b}\n  {{- end }}\nspec:")}`,
  });
  expect(await compare(loose(10), loose(5))).toMatchObject({ verdict: "breaking", unchecked: [] });
});

test.each([
  ['{{ define "a" }}{{ include "a" . }}{{ end }}{{ include "a" . }}', "deeper than the limit"],
  ["{{ range until 100000 }}{{ range until 100000 }}{{ end }}{{ end }}", "steps"],
  ['{{ repeat 1000000000 "ab" }}', "limit"],
  ['{{ $a := "ab" }}{{ range until 99 }}{{ $a = cat $a $a }}{{ end }}', "limit"],
  ['{{ $d := dict }}{{ $_ := set $d "d" $d }}{{ toYaml $d }}', "nested deeper"],
])("the template %s is unchecked", async (action, reason) => {
  const report = await compare(chartWith(limited(10)), chartWith(`${action}\n${limited(5)}`));
  expect(report).toMatchObject({
    findings: [],
    unchecked: [{ file: "templates/crd.yaml", line: 1, reason: expect.stringContaining(reason) }],
  });
});

test("a template that now stops is a break, though it holds no CRD", async () => {
  expect(
    await compare(chartWith(limited(10)), { ...chartWith(limited(10)), "templates/other.yaml": '{{ fail "no" }}' }),
  ).toMatchObject({ passed: false, findings: [{ rule: "values/stopped", values: {} }] });
});

test("a change to a patch is reported on the patch", async () => {
  const head = { ...KUSTOMIZATION, "overlay/limit.json": KUSTOMIZATION["overlay/limit.json"].replace(":7", ":6") };
  expect((await compare(KUSTOMIZATION, head)).findings).toMatchObject([
    { rule: "crd/maximum-lowered", file: "overlay/limit.json" },
  ]);
});

test("a kustomization's labels can change a selector", async () => {
  const head = {
    ...KUSTOMIZATION,
    "overlay/kustomization.yaml": KUSTOMIZATION["overlay/kustomization.yaml"].replace("control", "manager"),
  };
  expect((await compare(KUSTOMIZATION, head)).findings).toMatchObject([
    { rule: "kubernetes/selector-changed", file: "overlay/kustomization.yaml", line: 4 },
  ]);
});

test("a remote base isn't fetched, and the report says so; a cycle is a blocker", async () => {
  const tree = (resources) => ({
    "a/kustomization.yaml": `resources: [crd.yaml${resources}]`,
    "a/crd.yaml": limited(10),
  });
  expect(await compare(tree(""), tree(", 'https://example.com/base'"))).toMatchObject({
    passed: true,
    skipped: [{ reason: expect.stringContaining("wasn't fetched") }],
  });
  expect(await compare(tree(""), tree(", ../a"))).toMatchObject({
    findings: [{ rule: "kustomize/does-not-build", message: expect.stringContaining("leads back") }],
    unchecked: [],
  });
});

test("copies are one finding on the source, and a release's snapshot doesn't drift", async () => {
  const tree = (maximum) => ({
    [FILE]: limited(maximum),
    "dist/install.yaml": limited(maximum),
    "releases/widget-1.0.0.yaml": limited(10),
  });
  expect((await compare(tree(10), tree(5))).findings).toMatchObject([{ file: FILE, copies: ["dist/install.yaml"] }]);
});

test("include lifts a built-in exclusion", async () => {
  const tree = (maximum) => ({ "test/crd.yaml": limited(maximum), ".upgate.yaml": "include: [test]" });
  expect(rulesOf(await compare(tree(10), tree(5)))).toEqual(["crd/maximum-lowered"]);
});

test("a change to a library chart is checked in the charts that use it", async () => {
  const tree = (app) => ({
    "lib/Chart.yaml": chartFile("lib", "type: library\n"),
    "lib/templates/_app.tpl": `{{ define "app" }}${app}{{ end }}`,
    "widget/Chart.yaml": chartFile(
      "widget",
      "dependencies: [{name: lib, version: 1.10.0, repository: file://../lib}]\n",
    ),
    "widget/templates/a.yaml": selecting("APP").replaceAll("APP", '{{ include "app" . }}'),
  });
  expect((await compare(tree("a"), tree("b"))).findings).toMatchObject([
    { rule: "kubernetes/selector-changed", file: "lib/templates/_app.tpl" },
  ]);
});

test.each([
  ["examples", []],
  ["deploy", ["kubernetes/selector-changed"]],
])("a selector that changes under %s/ gives %j", async (folder, rules) => {
  expect(
    rulesOf(await compare({ [`${folder}/a.yaml`]: selecting("a") }, { [`${folder}/a.yaml`]: selecting("b") })),
  ).toEqual(rules);
});

test("a workload whose file moves to another folder is the same workload", async () => {
  expect(rulesOf(await compare({ "old/a.yaml": selecting("a") }, { "new/b.yaml": selecting("b") }))).toEqual([
    "kubernetes/selector-changed",
  ]);
});

test.each([
  ["config/crd", "webhook/patch.yaml", false],
  ["deploy", "webhook/patch.yaml", true],
  ["config/crd", "base/names.yaml", true],
])("a loose copy in %s, beside a kustomization with %s, loses data: %s", async (folder, patch, losesData) => {
  const schema = (field) => `{type: object, properties: {${field}: {type: string}}}`;
  const tree = (...versions) => ({
    [`${folder}/widgets.yaml`]: crdOf(versions),
    "install/kustomization.yaml": "resources: [crd.yaml]\npatches: [{path: patch.yaml}]\n",
    "install/crd.yaml": crdOf(versions),
    "install/patch.yaml": KUSTOMIZATION[patch],
  });
  const head = tree(version("v1", schema("old"), { storage: false }), version("v2", schema("new")));
  const rules = rulesOf(await compare(tree(version("v1", schema("old"))), head));
  expect(rules.includes("crd/storage-loses-data")).toBe(losesData);
});

test.each([
  ["ttlSecondsAfterFinished: 60", "", "kubernetes/undecided"],
  ["ttlSecondsAfterFinished: 0", "", "kubernetes/undecided"],
  ["ttlSecondsAfterFinished: 604800", "", "kubernetes/immutable-field-changed"],
  ["ttlSecondsAfterFinished: 60\n  suspend: true", "suspend: true", "kubernetes/immutable-field-changed"],
  ["", "ttlSecondsAfterFinished: 60", "kubernetes/immutable-field-changed"],
])("a new image in a Job that had %j and has %j is %s", async (before, after, rule) => {
  const job = (image, settings) => ({
    "deploy/job.yaml": `apiVersion: batch/v1
kind: Job
metadata: {name: setup}
spec:
  ${settings}
  template: {spec: {restartPolicy: Never, containers: [{name: main, image: ${image}}]}}
`,
  });
  expect(rulesOf(await compare(job("a", before), job("b", after)))).toEqual([rule]);
});
