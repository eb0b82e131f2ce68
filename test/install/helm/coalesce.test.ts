import { expect, test } from "vitest";
import { coalesced } from "../../../src/install/helm/coalesce.ts";

test("a null deletes a default, and stays where there is none", () => {
  expect(coalesced({ a: null, b: { c: null }, d: null }, { a: 1, b: { c: 2, e: 3 } })).toEqual({
    b: { e: 3 },
    d: null,
  });
});
