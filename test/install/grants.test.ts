import { expect, test } from "vitest";
import { beyond } from "../../src/install/grants.ts";

const WANTED = { verb: "get", group: "apps", resource: "deployments", isClusterWide: false };

test.each(["verb", "group", "resource"])("a wildcard %s covers any, and another doesn't", (key) => {
  expect(beyond([{ ...WANTED, [key]: "*" }], [WANTED])).toEqual([]);
  expect(beyond([{ ...WANTED, [key]: "other" }], [WANTED])).toEqual([WANTED]);
});
