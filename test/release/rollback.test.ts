import { expect, test } from "vitest";
import { toYaml } from "../../src/yaml/parse.ts";
import { repositoryOf } from "../support/cases.ts";
import { chartFile } from "../support/charts.ts";
import { crdWith, limited, selecting } from "../support/manifests.ts";
import { upgate } from "../support/repository.ts";

const CHART = { "Chart.yaml": chartFile("op"), "templates/crd.yaml": limited(10), "templates/d.yaml": selecting("a") };
const GADGETS = toYaml(crdWith({ type: "integer" }, { names: { kind: "Gadget", plural: "gadgets" } }));

test.each([
  ["a new CRD in the templates", { "templates/gadgets.yaml": GADGETS }, "lossy", "gadgets"],
  ["a new CRD that Helm keeps", { "crds/gadgets.yaml": GADGETS }, "safe", ""],
  ["a new selector", { "templates/d.yaml": selecting("b") }, "refused", "selector"],
  ["a wider limit", { "templates/crd.yaml": limited(20) }, "lossy", "at most 10"],
  [
    "a selector that can't be known",
    { "templates/d.yaml": selecting("a").replaceAll("app: a", "app: {{ now | date `2006` }}") },
    "unknown",
    "depends on date",
  ],
  ["a narrower limit", { "templates/crd.yaml": limited(5) }, "safe", ""],
])("the way back from %s", async (_name, changes, outcome, reason) => {
  const head = { ...CHART, ...changes };
  const repo = repositoryOf({ released: [{ tag: "v1.0.0", files: CHART }], base: head, baseTag: "v1.1.0", head });
  const { cells } = JSON.parse((await upgate(["matrix", "--repo", repo, "--format", "json"])).stdout);
  const back = cells.find(({ client, server }) => client === "v1.1.0" && server === "v1.0.0");
  expect(back).toMatchObject({ rollbackSafe: outcome === "safe", rollback: { outcome } });
  expect(back.rollback.reasons.join()).toContain(reason);
});
