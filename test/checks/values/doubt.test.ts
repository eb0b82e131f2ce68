import { expect, test } from "vitest";
import { chartFile } from "../../support/charts.ts";
import { compare } from "../../support/manifests.ts";

const LIBRARY = "dependencies: [{name: common, version: 1.0.0, repository: 'https://charts.example.com'}]\n";
const chart = (printed, more = "") => ({
  "Chart.yaml": chartFile("widget") + more,
  "values.yaml": "mode:\n",
  "templates/a.yaml": `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  a: "${printed}"\n`,
});
const rulesBetween = async (base, head) =>
  (await compare(base, head)).findings.filter(({ level }) => level !== "note").map(({ rule }) => rule);

test.each([
  ['{{ include "common.mode" (dict "mode" .Values.mode) }}', "values/undecided"],
  ['{{ include "common.mode" . }}', "values/undecided"],
  ['{{ include "common.mode" (dict "mode" "fast") }}', "values/ignored"],
])("a value gives way to %s, of a library that isn't at hand", async (call, rule) => {
  expect(await rulesBetween(chart("{{ .Values.mode }}", LIBRARY), chart(call, LIBRARY))).toEqual([rule]);
});

test("a value whose sample is the head's new fallback is still heeded", async () => {
  const falling = (fallback) => chart(`{{ .Values.mode | default \`${fallback}\` }}`);
  expect(await rulesBetween(falling("slow"), falling("custom"))).toEqual([]);
  expect(await rulesBetween(falling("slow"), chart("custom"))).toEqual(["values/ignored"]);
});

test("a choice that becomes the default, where there was none, is still heeded", async () => {
  const choosing = chart("{{ if eq .Values.mode `fast` }}--fast{{ end }}");
  const usual = { "values.yaml": "mode: fast\n" };
  expect(await rulesBetween(choosing, { ...choosing, ...usual })).toEqual([]);
  expect(await rulesBetween(choosing, { ...chart(""), ...usual })).toEqual(["values/ignored"]);
});

test("defaults that met none of a schema's alternatives aren't newly refused by one more", async () => {
  const needing = (...groups) => ({
    ...chart("{{ .Values.mode }}"),
    "values.schema.json": JSON.stringify({ anyOf: groups.map((required) => ({ required })) }),
  });
  const base = needing(["realm", "token"], ["endpoint", "key"]);
  expect(await rulesBetween(base, needing(["realm", "token"], ["endpoint", "key"], ["collector"]))).toEqual([]);
  expect(await rulesBetween(needing(["mode"], []), needing(["realm"], ["collector"]))).toContain(
    "values/schema-refuses",
  );
});

test("a switch that comes to be on by default is still heeded", async () => {
  const switching = chart("{{ if .Values.mode }}--fast{{ end }}");
  expect(await rulesBetween(switching, { ...switching, "values.yaml": "mode: true\n" })).toEqual([]);
});

test("a made-up key beside a map's own is no break where the map comes to fill a typed field", async () => {
  const passing = (template) => ({
    "Chart.yaml": chartFile("widget"),
    "values.yaml": "resources: {limits: {cpu: 1}}\n",
    "templates/a.yaml": `apiVersion: v1\nkind: Pod\nmetadata: {name: ${template.length}a}\nspec:\n  containers:\n  - {name: a, image: a, ${template}}\n`,
  });
  const base = passing("args: [{{ toJson .Values.resources | quote }}]");
  expect((await compare(base, passing("resources: {{ toJson .Values.resources }}"))).verdict).toBe("warning");
});
