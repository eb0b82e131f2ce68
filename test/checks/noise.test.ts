// One cause is said once, and only of what users get.

import { expect, test } from "vitest";
import { toYaml } from "../../src/yaml/parse.ts";
import { reportOnCase } from "../support/cases.ts";
import { compare, crdWith, FILE, rulesOf, selecting } from "../support/manifests.ts";

test("the build that operator-sdk makes a bundle from is nobody's installation", async () => {
  const files = (folder, labels) => ({
    "config/default/kustomization.yaml": "resources: [manager.yaml]\n",
    "config/default/manager.yaml": selecting("widget"),
    [`config/${folder}/kustomization.yaml`]: `resources: [../default]\ncommonLabels: ${labels}\n`,
  });
  const verdictIn = async (folder) => (await compare(files(folder, "{}"), files(folder, "{tier: a}"))).verdict;
  expect([await verdictIn("manifests"), await verdictIn("production")]).toEqual(["clean", "blocker"]);
});

test("a test's expected output isn't shipped", async () => {
  const report = await compare({ "out.snap.yaml": selecting("a") }, { "out.snap.yaml": selecting("b") });
  expect(report).toMatchObject({ verdict: "clean", unchecked: [] });
});

test.each([
  ["example.com/backup:1.3.0", "note"],
  ["example.com/restore:1.2.0", "warning"],
])("a flag whose default becomes %s is a %s", async (image, level) => {
  const program = (usual) => ({
    "go.mod": "module example.com/widget\n",
    "main.go": `package main\n\nimport "flag"\n\nfunc main() {\n\tflag.String("image", "${usual}", "")\n}\n`,
  });
  expect((await compare(program("example.com/backup:1.2.0"), program(image))).findings).toMatchObject([{ level }]);
});

test("a break that its cause lowers isn't warned of again when the version is set", async () => {
  const files = (more, VERSION) => ({ [FILE]: toYaml(crdWith({ type: "integer", ...more })), VERSION });
  const report = await reportOnCase({
    released: [{ tag: "v1.0.0", files: files({}, "1.0.0") }],
    base: files({ minimum: 0 }, "1.0.0"),
    head: files({ minimum: 0 }, "1.0.1"),
  });
  expect(rulesOf(report)).toEqual([]);
});
