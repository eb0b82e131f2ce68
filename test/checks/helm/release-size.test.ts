import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { chartFile } from "../../support/charts.ts";
import { compare, rulesOf } from "../../support/manifests.ts";

const noise = (bytes) => createHash("shake256", { outputLength: bytes }).update("widget").digest("base64");
const holding = (text) => ({ "Chart.yaml": chartFile("widget"), "files/data.txt": text });

test("a release outgrows its Secret by its compressed size", async () => {
  expect(rulesOf(await compare(holding("a"), holding(noise(900_000))))).toEqual(["helm/release-too-large"]);
  expect(rulesOf(await compare(holding("a"), holding(noise(300_000))))).toEqual([]);
  expect(rulesOf(await compare(holding("a"), holding("widget".repeat(500_000))))).toEqual([]);
});
