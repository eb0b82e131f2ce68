import { expect, test } from "vitest";
import { PLACEHOLDER_REASON } from "../../src/model/report.ts";
import { renderNotes } from "../../src/output/notes.ts";
import { renderText } from "../../src/output/text.ts";
import { reportOnCase } from "../support/cases.ts";
import { compare, crdOf, crdWith, FILE, limited, rulesOf, version } from "../support/manifests.ts";

const upTo = (maximum) => ({ type: "integer", maximum });
const object = (properties, ...rules) => ({
  type: "object",
  properties,
  "x-kubernetes-validations": rules.map((rule) => ({ rule })),
});
const inGroups = (maxima) =>
  Object.fromEntries(
    Object.entries(maxima).map(([name, most]) => [
      `${name}.yaml`,
      crdWith(upTo(most), { group: `${name}.example.com` }),
    ]),
  );
const inVersions = (...maxima) => ({
  "crd.yaml": crdOf(
    maxima.map((most, index) => version(`v${index + 1}`, object({ size: upTo(most) }), { storage: index === 0 })),
  ),
});
const atPaths = (...maxima) => ({
  "crd.yaml": crdWith(
    object(Object.fromEntries(maxima.map((most, index) => [`f${index}`, object({ port: upTo(most) })]))),
  ),
});
const ruled = (outer, inner = []) => ({
  "crd.yaml": crdWith(object({ a: upTo(9), inner: object({ b: upTo(9) }, ...inner) }, ...outer)),
});
const named = (...shortNames) => ({
  "crd.yaml": crdWith(upTo(1), { names: { kind: "Widget", plural: "widgets", shortNames } }),
});

/** The configuration that the terminal tells a user to write for the first finding. */
function suggestion(report) {
  return /add to \.upgate\.yaml:\n((?: {4}.*\n)+)/
    .exec(renderText(report, false))[1]
    .replaceAll(PLACEHOLDER_REASON, "Unused.");
}

test.each([
  ["spans CRDs", inGroups({ a: 9, b: 9, c: 9 }), inGroups({ a: 5, b: 5, c: 9 }), inGroups({ a: 5, b: 5, c: 5 })],
  ["spans versions", inVersions(9, 9, 9), inVersions(5, 5, 9), inVersions(5, 5, 5)],
  ["spans paths", atPaths(9, 9, 9), atPaths(5, 5, 9), atPaths(5, 5, 5)],
  ["has fields below it", ruled([]), ruled(["has(self.a)"]), ruled(["has(self.a)"], ["has(self.b)"])],
])("the waivers for a finding that %s declare it, and no later break", async (_name, base, head, later) => {
  const config = { ".upgate.yaml": suggestion(await compare(base, head)) };
  expect((await compare({ ...base, ...config }, { ...head, ...config })).passed).toBe(true);
  expect((await compare({ ...base, ...config }, { ...later, ...config })).passed).toBe(false);
});

test("the waiver for one finding leaves another of the same rule and subject standing", async () => {
  const [base, head] = [named("wd", "wg"), named()];
  const config = { ".upgate.yaml": suggestion(await compare(base, head)) };
  expect((await compare({ ...base, ...config }, { ...head, ...config })).findings.map(({ fails }) => fails)).toEqual([
    true,
    false,
  ]);
});

const waiving = (fields) => ({ ".upgate.yaml": `waivers: [{${fields}}]` });

test.each([
  ["**.port", true],
  ["spec.**.port", true],
  ["spec.size.**.f0", true],
  ["**.size", true],
  ["**.por", false],
  ["status.**", false],
  ["**.port.f0", false],
])("the path %s covers spec.size.f0.port: %s", async (path, passes) => {
  const config = waiving(`path: "${path}", reason: Unused.`);
  expect((await compare({ ...atPaths(9), ...config }, { ...atPaths(5), ...config })).passed).toBe(passes);
});

test.each([
  ["v2.1.0", true],
  ["v2.2.0", false],
  ["v2.10.0", false],
])("a waiver until 2.2.0 holds after %s: %s", async (baseTag, passed) => {
  const config = waiving("subject: widgets.example.com, until: 2.2.0, reason: Unused.");
  const report = await reportOnCase({
    baseTag,
    base: { [FILE]: limited(9), ...config },
    head: { [FILE]: limited(5), ...config },
  });
  expect([report.passed, report.findings.some(({ message }) => message.includes("lapsed"))]).toEqual([passed, !passed]);
});

test("the placeholder waives with a warning, and stays out of the notes", async () => {
  const config = waiving(`subject: widgets.example.com, reason: "${PLACEHOLDER_REASON}"`);
  const report = await compare({ ...atPaths(9), ...config }, { ...atPaths(5), ...config });
  expect([report.passed, rulesOf(report)]).toEqual([true, ["crd/maximum-lowered", "config/placeholder-reason"]]);
  expect(renderNotes(report)).not.toMatch(/Say why|Why:|placeholder/);
});
