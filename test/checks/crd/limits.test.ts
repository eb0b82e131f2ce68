import { describe, expect, test } from "vitest";
import { compareFields, rulesOf } from "../../support/manifests.ts";

const [INTEGER, NUMBER, STRING] = ["integer", "number", "string"].map((type) => ({ type }));
const LIST = { type: "array", items: STRING };
const MAP = { type: "object", additionalProperties: STRING };
const sizeOf = (value) => (typeof value === "number" ? value : Object.keys(value).length);

describe.each([
  ["maximum", INTEGER, -1, "crd/maximum-lowered"],
  ["minimum", INTEGER, 1, "crd/minimum-raised"],
  ["maximum", NUMBER, -1, "crd/maximum-lowered"],
  ["minimum", NUMBER, 1, "crd/minimum-raised"],
  ["maxLength", STRING, -1, "crd/max-length-lowered"],
  ["minLength", STRING, 1, "crd/min-length-raised"],
  ["maxItems", LIST, -1, "crd/max-items-lowered"],
  ["minItems", LIST, 1, "crd/min-items-raised"],
  ["maxProperties", MAP, -1, "crd/max-properties-lowered"],
  ["minProperties", MAP, 1, "crd/min-properties-raised"],
])("%s of %j", (keyword, schema, tighter, rule) => {
  const moved = (by) => compareFields({ ...schema, [keyword]: 10 }, { ...schema, [keyword]: 10 + by });

  test("one step tighter refuses the old limit itself", async () => {
    const report = await moved(tighter);
    expect(rulesOf(report)).toEqual([rule]);
    expect(sizeOf(report.findings[0].witness.object.spec.size)).toBe(10);
  });

  test("one step looser is safe", async () => {
    expect((await moved(-tighter)).findings).toMatchObject([{ rule: "crd/validation-compatible" }]);
  });
});

test.each([
  [{ maximum: 10 }, { maximum: 10, exclusiveMaximum: true }, 10],
  [{ maximum: 10 }, { maximum: 11, exclusiveMaximum: true }, undefined],
  [{ maximum: 10, exclusiveMaximum: true }, { maximum: 9 }, undefined],
  [{ maximum: 10, exclusiveMaximum: true }, { maximum: 8 }, 9],
  [{ minimum: 10 }, { minimum: 10, exclusiveMinimum: true }, 10],
  [{ minimum: 10 }, { minimum: 9, exclusiveMinimum: true }, undefined],
  [{ minimum: 10, exclusiveMinimum: true }, { minimum: 11 }, undefined],
  [{ minimum: 10, exclusiveMinimum: true }, { minimum: 12 }, 11],
  [{ multipleOf: 2, minimum: 2, maximum: 2 }, { multipleOf: 3, minimum: 2, maximum: 2 }, 2],
  [{ multipleOf: 2 }, { multipleOf: 1 }, undefined],
])("an integer with %j, then %j, loses %s", async (before, after, lost) => {
  const { verdict, findings } = await compareFields({ ...INTEGER, ...before }, { ...INTEGER, ...after });
  expect([verdict, findings[0].witness?.object.spec.size]).toEqual([lost === undefined ? "clean" : "breaking", lost]);
});
