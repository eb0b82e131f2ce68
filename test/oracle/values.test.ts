import { join } from "node:path";
import { expect, test } from "vitest";
import { casesIn, reportOnCase } from "../support/cases.ts";
import { folderWith, run } from "../support/repository.ts";
import { fateOf, helmTemplate } from "./helm.mjs";

const FATES = {
  "values/ignored": ["ignored"],
  "values/renamed": ["ignored"],
  "values/fails": ["refused", "garbled"],
  "values/stopped": ["refused"],
  "values/schema-refuses": ["refused"],
  "values/schema-refuses-unused": ["refused"],
  "helm/chart-does-not-render": ["refused"],
};

async function chartOf(files) {
  const [file] = Object.keys(files).filter((path) => path.endsWith("widget/Chart.yaml"));
  const chart = join(folderWith(files), file, "..");
  if (files[file].includes("file://")) await run("helm", ["dependency", "update", "--skip-refresh", chart]);
  return chart;
}

const harmful = casesIn("values").filter(
  ({ expect: verdict, name }) => /breaking|blocker/.test(verdict) || /without-effect/.test(name),
);

test.each(harmful)("Helm confirms the values of $name", async (spec) => {
  const { findings, verdict } = await reportOnCase(spec);
  const [base, head] = [await chartOf(spec.base), await chartOf(spec.head)];
  for (const { rule, values } of findings.filter(({ level }) => level === verdict))
    expect(FATES[rule]).toContain(await fateOf(values, base, head));
});

test("the fallback that a rename suggests keeps both keys working", async () => {
  const spec = casesIn("values").find(({ name }) => name === "commented-key-read-by-index-renamed");
  const [{ fix }] = (await reportOnCase(spec)).findings;
  const template = `{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {format: "${/\{\{.*/.exec(fix)[0]}"}}`;
  const chart = await chartOf({ ...spec.head, "charts/widget/templates/a.yaml": template });
  expect(await helmTemplate(chart, { "log-format": "old" })).toContain('format: "old"');
  expect(await helmTemplate(chart, { logFormat: "new" })).toContain('format: "new"');
});
