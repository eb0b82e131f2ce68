import { expect, test } from "vitest";
import { bumpBetween, nextVersion } from "../../src/release/bump.ts";
import { bumpMissing } from "../../src/release/rules.ts";

test.each([
  ["1.2.3", "1.2.3", "none"],
  ["1.2.3", "1.2.2", "none"],
  ["1.2.3", "1.2.4", "patch"],
  ["1.2.3", "1.3.0", "minor"],
  ["1.2.3", "2.0.0", "major"],
  ["1.2.1-rc.1", "1.2.1", "patch"],
  ["1.2.0-rc.1", "1.2.0", "minor"],
  ["2.0.0-rc.1", "2.0.0-rc.2", "major"],
  ["winter", "2.0.0", "none"],
])("from %s to %s is %s", (from, to, bump) => expect(bumpBetween(from, to, {})).toBe(bump));

test("a renumbering is a minor bump", () => expect(bumpBetween("1.5.2", "3.6.0", { 1.5: "3.6" })).toBe("minor"));

test("the next version resets what is below its bump", () => {
  expect(["none", "patch", "minor", "major"].map((bump) => nextVersion("1.2.3", bump))).toEqual([
    undefined,
    "1.2.4",
    "1.3.0",
    "2.0.0",
  ]);
});

test("a bump that is too small is named with both versions", () => {
  const facts = { kind: "chart", name: "widget", needed: "minor", was: "1.0.0", now: "1.0.1" };
  expect(bumpMissing.words(facts)).toBe(
    "The chart widget needs a minor bump for this change, and it goes from 1.0.0 to 1.0.1.",
  );
});
