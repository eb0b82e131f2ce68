import { expect, test } from "vitest";
import { buildKustomization } from "../../../src/install/kustomize/build.ts";
import { memoryTree } from "../../../src/tree/tree.ts";
import { parseDocuments } from "../../../src/yaml/document.ts";
import { BUILDS } from "../../support/charts.ts";

test.each(BUILDS)("$name", ({ files, gives }) => {
  const built = buildKustomization(memoryTree(files), "kustomization.yaml").documents.map(({ value }) => value);
  const expected = parseDocuments("output.yaml", gives).documents.map(({ value }) => value);
  expect(new Set(built)).toEqual(new Set(expected));
});
