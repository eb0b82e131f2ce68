import { expect, test } from "vitest";
import { combinations } from "../../../src/schema/witness/search.ts";
import { compareFields } from "../../support/manifests.ts";
import { ruledBy } from "../../support/server-facts.ts";

test("combinations come with the earliest items first, and stop at the limit", () => {
  const lists = [
    ["a", "b"],
    ["c", "d"],
  ];
  expect([...combinations(lists, 9)].map((picks) => picks.join("")).sort()).toEqual(["ac", "ad", "bc", "bd"]);
  expect([...combinations(lists, 1)]).toEqual([["a", "c"]]);
});

const range = (highest, lowest) =>
  `{type: object, required: [a, b], properties: {a: {type: integer, maximum: ${highest}}, b: {type: integer, minimum: ${lowest}}}}`;

test.each([
  [5, 5, "self.a <= self.b", "clean"],
  [5, 5, "self.a < self.b", "breaking"],
  [6, 5, "self.a <= self.b", "breaking"],
])("with a at most %i and b at least %i, the new rule %s is %s", async (highest, lowest, rule, verdict) => {
  expect((await compareFields(range(highest, lowest), ruledBy(range(highest, lowest), rule))).verdict).toBe(verdict);
});

test("a witness for a quantity lies next to the rule's bound", async () => {
  const [before, after] = ["<= 0", "< 0"].map((test) =>
    ruledBy("{type: string, maxLength: 9}", `quantity(self).compareTo(quantity('7919')) ${test}`),
  );
  expect((await compareFields(before, after)).findings[0].witness.object.spec.size).toBe("7919");
});

test("a new field's default changes what an unchanged count sees", async () => {
  const counted = (more) => `{type: object, maxProperties: 1, properties: {a: {type: integer}${more}}}`;
  expect((await compareFields(counted(""), counted(", b: {type: integer}"))).verdict).toBe("clean");
  expect((await compareFields(counted(""), counted(", b: {type: integer, default: 1}"))).verdict).toBe("breaking");
});
