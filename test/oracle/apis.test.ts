import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BUILT_IN_APIS, isServedIn } from "../../src/kubernetes/apis.ts";
import { ROOT } from "../support/repository.ts";
import { useCluster } from "./cluster.ts";

describe.each([
  [34, "kube-apiserver"],
  [21, join(ROOT, ".tools/old/bin/kube-apiserver")],
])("Kubernetes 1.%i", (minor, program) => {
  const cluster = useCluster({ program });

  test("serves exactly the APIs that the table gives it", async () => {
    const get = async (path) => (await cluster.request("GET", path)).body;
    expect((await get("/version")).gitVersion).toMatch(new RegExp(`^v1\\.${minor}\\.`));
    const served = [];
    for (const { groupVersion } of (await get("/apis")).groups.flatMap(({ versions }) => versions)) {
      for (const { name, kind } of (await get(`/apis/${groupVersion}`)).resources)
        if (!name.includes("/")) served.push(`${groupVersion} ${kind}`);
    }
    expect(
      BUILT_IN_APIS.filter((api) => isServedIn(api, minor))
        .map(({ apiVersion, kind }) => `${apiVersion} ${kind}`)
        .sort(),
    ).toEqual(served.sort());
  });
});
