import { expect, test } from "vitest";
import { approvalOf, approves, remembered } from "../../src/github/approval.ts";
import { compare, compareFields, crdWith, FILE, limited } from "../support/manifests.ts";
import { project } from "../support/runner.ts";

const APPROVED = "breaking-change-approved";
const ruled = (rule) => ({ type: "integer", "x-kubernetes-validations": [{ rule }] });
const LONG_RULE = Array.from({ length: 20 }, (_, index) => `self != ${index}`).join(" && ");
const LONG_TEXT = "a".repeat(200);
const NAMES = Array.from({ length: 40 }, (_, index) => `n${index}`);
const enumOf = (values) => ({ type: "string", enum: values });
const needing = (...names) => ({
  type: "object",
  properties: { a: { type: "string" }, b: { type: "string" } },
  anyOf: names.map((name) => ({ required: [name] })),
});

test.each([
  ["a long rule", { type: "integer" }, ruled(LONG_RULE), ruled(`${LONG_RULE} && self != 77`)],
  [
    "a long rule on updates",
    { type: "integer" },
    ruled(`self >= oldSelf || ${LONG_RULE}`),
    ruled(`self >= oldSelf || ${LONG_RULE} && false`),
  ],
  [
    "a long pattern",
    { type: "string" },
    { type: "string", pattern: `^${LONG_TEXT}|b` },
    { type: "string", pattern: `^${LONG_TEXT}` },
  ],
  [
    "a long default",
    { type: "string", default: "b" },
    { type: "string", default: LONG_TEXT },
    { type: "string", default: `${LONG_TEXT}b` },
  ],
  ["a long list of lost values", enumOf(NAMES), enumOf(["n38"]), enumOf(["n39"])],
  ["a long list of allowed values", { type: "string" }, enumOf(NAMES), enumOf(NAMES.with(39, "other"))],
  ["a combinator", { ...needing(), anyOf: undefined }, needing("a", "b"), needing("a")],
])("an approval of %s doesn't cover what is pushed onto it", async (_name, base, approved, pushed) => {
  const report = await compareFields(base, approved);
  const { breaks } = remembered(report, { event: 1, breaks: undefined, version: 3 }).approval;
  const isApproved = approves({ event: 1, breaks, version: 3 });
  const passes = async (field) =>
    (
      await compare(
        { [FILE]: crdWith(base) },
        { [FILE]: crdWith(field) },
        { isApproved: (_key, finding) => isApproved(finding) },
      )
    ).passed;
  expect([await passes(approved), await passes(pushed)]).toEqual([true, false]);
});

test("two long rules that begin alike are two findings", async () => {
  const rules = [77, 78].map((last) => ({ rule: `${LONG_RULE} && self != ${last}` }));
  const { findings } = await compareFields({ type: "integer" }, { type: "integer", "x-kubernetes-validations": rules });
  expect(new Set(findings.map(({ fingerprint }) => fingerprint)).size).toBe(2);
});

const snapshot = (more) => ({
  labels: [APPROVED],
  labelled: undefined,
  state: { version: 3, approval: { event: 1, breaks: ["a"] }, labels: [] },
  ...more,
});
const settingBy = (isOurs) => ({ labelled: new Map([[APPROVED, { id: 1, isOurs }]]) });
const LATER = { justSet: [], isOurEvent: false };

test.each([
  ["a person, by the events", LATER, snapshot(settingBy(false)), true],
  ["upgate, by the events", LATER, snapshot(settingBy(true)), false],
  ["upgate, in the run that it started", { justSet: [APPROVED], isOurEvent: false }, snapshot(settingBy(true)), false],
  [
    "upgate, by its own state",
    LATER,
    snapshot({ state: { version: 3, approval: { event: 1, breaks: ["a"] }, labels: [APPROVED] } }),
    false,
  ],
  ["a person, while GitHub is down", { justSet: [APPROVED], isOurEvent: false }, undefined, true],
  ["upgate, while GitHub is down", { justSet: [APPROVED], isOurEvent: true }, undefined, false],
])("a label that was set by %s", (_name, news, pull, counts) => {
  const found = approvalOf(APPROVED, news, pull);
  if (counts) expect(approves(found)({ fingerprint: "a" })).toBe(true);
  else expect(found).toEqual({ problem: expect.stringContaining("upgate itself") });
});

test.each([
  ["has no configuration", {}, {}],
  ["has a broken one", { ".upgate.yaml": "lables: {}" }, {}],
  ["is checked in release mode", {}, { mode: "release" }],
])("a pull request can't rename a label where the base %s", async (_name, files, inputs) => {
  const { github, act, push } = await project({ [FILE]: limited(10), ...files }, "v1.0.0");
  push({ [FILE]: limited(5), ".upgate.yaml": `labels: {breaking: ${APPROVED}}` });
  expect([(await act({ inputs })).status, (await act({ inputs })).status]).toEqual([1, 1]);
  expect(github.state.labels).toEqual(["breaking-change"]);
});
