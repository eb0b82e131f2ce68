import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { shapesOf } from "../../scripts/shapes.mjs";
import SHAPES from "../../src/kubernetes/shapes.json" with { type: "json" };
import { casesIn, reportOnCase } from "../support/cases.ts";
import { folderWith } from "../support/repository.ts";
import { start } from "./apiserver.mjs";
import { clientsOf, WITHOUT_CONTROLLERS } from "./clients.ts";

let [server, clients] = [];
beforeAll(async () => {
  server = await start(WITHOUT_CONTROLLERS);
  clients = clientsOf(server);
});
afterAll(() => server?.stop());

test("the shapes of built-in kinds are the server's", async () => {
  expect(await shapesOf(server)).toEqual(SHAPES);
});

const topmost = (files, name) =>
  Object.keys(files)
    .filter((path) => path.endsWith(name))
    .sort((a, b) => a.length - b.length)[0];

function applied(files, values, flags) {
  const folder = folderWith({ ...files, "given.values": JSON.stringify(values ?? {}) });
  const [chart, kustomization] = [topmost(files, "Chart.yaml"), topmost(files, "kustomization.yaml")];
  if (chart)
    return clients.helm(
      "upgrade",
      "--install",
      "release-name",
      join(folder, chart, ".."),
      "--values",
      join(folder, "given.values"),
      ...flags,
    );
  const overlay = topmost(files, "default/kustomization.yaml") ?? kustomization;
  return clients.kubectl("apply", ...(overlay ? ["-k", join(folder, overlay, "..")] : ["-R", "-f", folder]));
}

/** These predict a refusal, though only for some users or some clusters. */
const REFUSED_FOR_SOME = ["helm/reused-values-fail", "kubernetes/api-group-needed"];
const onServer = casesIn("upgrade").filter(({ evidence }) => evidence.includes("on kube-apiserver"));

test.each(onServer)("the upgrade of $name is refused exactly if upgate says so", async (spec) => {
  const { findings } = await reportOnCase(spec);
  const refusal = findings.find(
    ({ level, rule, values }) => level === "blocker" || values || REFUSED_FOR_SOME.includes(rule),
  );
  await clients.wipe();
  expect(await applied(spec.base, refusal?.values, [])).toMatchObject({ status: 0 });
  const { status, stderr } = await applied(
    spec.head,
    refusal?.values,
    refusal?.rule === "helm/reused-values-fail" ? ["--reuse-values"] : [],
  );
  expect(status !== 0, stderr || refusal?.message).toBe(refusal !== undefined);
});
