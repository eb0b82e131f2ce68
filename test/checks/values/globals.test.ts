import { expect, test } from "vitest";
import { chartFile } from "../../support/charts.ts";
import { compare, rulesOf } from "../../support/manifests.ts";

const printing = (...values) =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n${values.map((value, index) => `  k${index}: "{{ .Values.${value} }}"\n`).join("")}`;

test.each([
  ["tracing", []],
  ["other", ["values/fails"]],
])(
  "a chart that needs its parent's globals reads global.tracing, and the parent gives global.%s",
  async (key, rules) => {
    const files = (...more) => ({
      "parent/Chart.yaml": chartFile(
        "parent",
        "dependencies: [{name: manager, version: 0.1.0, repository: oci://example.com}]",
      ),
      "parent/values.yaml": `global: {dns: {domain: a}, ${key}: {level: 1}}\n`,
      "manager/Chart.yaml": chartFile("manager"),
      "manager/values.yaml": "size: 1\n",
      "manager/ci/test-values.yaml": "global: {dns: {domain: a}}\n",
      "manager/templates/a.yaml": printing("global.dns.domain", ...more),
    });
    expect(rulesOf(await compare(files(), files("global.tracing.level")))).toEqual(rules);
  },
);

test("a new global is one note, however many subcharts get it", async () => {
  const files = (global) => ({
    "Chart.yaml": chartFile("umbrella"),
    "values.yaml": `global: ${global}\n`,
    "charts/a/Chart.yaml": chartFile("a"),
    "charts/b/Chart.yaml": chartFile("b"),
  });
  const { findings } = await compare(files("{size: 1}"), files("{size: 1, level: 2}"));
  expect(findings.map(({ message }) => message)).toEqual(["The value global.level is new."]);
});
