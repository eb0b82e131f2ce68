import { join } from "node:path";
import { expect, test } from "vitest";
import { chartLoader } from "../../src/install/helm/loader.ts";
import { buildKustomization } from "../../src/install/kustomize/build.ts";
import { NO_SUPPLIES } from "../../src/model/supplies.ts";
import { folderTree } from "../../src/tree/folder.ts";
import { folderOf } from "../../src/tree/paths.ts";
import { parseDocuments } from "../../src/yaml/document.ts";
import { casesIn } from "../support/cases.ts";
import { BUILDS, CHART, KUSTOMIZATION } from "../support/charts.ts";
import { chartPrinting, EXPRESSIONS, printedIn } from "../support/expressions.ts";
import { folderWith, run } from "../support/repository.ts";

const TREES = casesIn("layout").flatMap(({ name, base, head }) => [
  [`the base of ${name}`, base],
  [`the head of ${name}`, head],
]);
const having = (file) =>
  TREES.flatMap(([name, files]) =>
    Object.keys(files)
      .filter((path) => path.endsWith(file))
      .map((path) => [name, files, path]),
  );
const byName = (documents, pick = (value) => value) =>
  Object.fromEntries(documents.map(({ value }) => [`${value.kind}/${value.metadata.name}`, pick(value)]));

async function printedBy(program, args) {
  const { status, stdout, stderr } = await run(program, args, { env: { PATH: process.env.PATH, HOME: folderWith() } });
  expect(status, stderr).toBe(0);
  return parseDocuments("output.yaml", stdout).documents;
}

test.each([["a chart with every construct", CHART, "Chart.yaml"], ...having("Chart.yaml")])(
  "%s renders as helm template does",
  async (_name, files, chartFile) => {
    const folder = folderWith(files);
    const { objects, gaps } = chartLoader.load(folderTree(folder), chartFile, { clusters: {}, supplies: NO_SUPPLIES });
    expect(gaps).toEqual([]);
    const real = await printedBy("helm", [
      "template",
      join(folder, folderOf(chartFile)),
      "--include-crds",
      "--kube-version",
      "1.34.0",
    ]);
    expect(byName(objects.filter(({ role }) => role !== "optional"))).toEqual(byName(real));
  },
);

test.each([
  ["an overlay with every patch", KUSTOMIZATION, "overlay/kustomization.yaml"],
  ...having("kustomization.yaml"),
])("%s builds as kustomize build does", async (_name, files, root) => {
  const folder = folderWith(files);
  const tree = folderTree(folder);
  const real = await printedBy("kustomize", ["build", join(folder, folderOf(root))]);
  expect(byName(buildKustomization(tree, root).documents)).toEqual(byName(real));
});

test.each(EXPRESSIONS)("Helm agrees on $template", async ({ template, gives }) => {
  const args = ["template", folderWith(chartPrinting(template)), "--kube-version", "1.34.0"];
  const { status, stdout } = await run("helm", args, { env: { PATH: process.env.PATH, HOME: folderWith() } });
  expect(status === 0 ? printedIn(parseDocuments("output.yaml", stdout).documents[0]) : null).toBe(gives);
});

test.each(BUILDS)("kustomize agrees on $name", async ({ files, gives }) => {
  expect((await run("kustomize", ["build", folderWith(files)])).stdout).toBe(gives);
});
