import { expect, test } from "vitest";
import { exampleFiles } from "../../../src/rulebook/example.ts";
import { chartFile } from "../../support/charts.ts";
import { compare, limited } from "../../support/manifests.ts";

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
