import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { repeated } from "../src/data/collections.ts";
import { ROOT } from "./support/repository.ts";

const LAYERS =
  "data tree yaml go model schema kubernetes install checks upgrades release supply rulebook migrations config gate run output index.ts cli github cli.ts action.ts".split(
    " ",
  );
const sources = new Map(
  readdirSync(join(ROOT, "src"), { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => [file, readFileSync(join(ROOT, "src", file), "utf8")]),
);
const importsOf = (file) =>
  [...sources.get(file).matchAll(/(?:from |import\()"(\.[^"]+\.ts)"/g)].map(([, path]) => join(dirname(file), path));
const layerOf = (file) => LAYERS.indexOf(file.split("/")[0]);

test("folders import downwards only, types included", () => {
  expect([...sources.keys()].filter((file) => layerOf(file) < 0)).toEqual([]);
  const upward = [...sources.keys()].flatMap((file) =>
    importsOf(file)
      .filter((other) => layerOf(other) > layerOf(file))
      .map((other) => `${file} → ${other}`),
  );
  expect(upward).toEqual([]);
});

test("no file imports itself through others, types included", () => {
  const left = new Set(sources.keys());
  for (let before = 0; left.size !== before; ) {
    before = left.size;
    for (const file of left) if (!importsOf(file).some((other) => left.has(other))) left.delete(file);
  }
  expect([...left]).toEqual([]);
});

test("a type's name has one meaning", () => {
  const names = [...sources.values()].flatMap((text) =>
    [...text.matchAll(/^(?:export )?(?:interface|type|class) (\w+)/gm)].map(([, name]) => name),
  );
  expect(repeated(names, (name) => name).map(([name]) => name)).toEqual([]);
});
