import { expect, test } from "vitest";
import { exampleFiles, nearMissFiles } from "../../src/rulebook/example.ts";
import { RULES } from "../../src/rulebook/rules.ts";
import { reportOnCase } from "../support/cases.ts";
import { expectReleasedFingerprints } from "../support/fingerprints.ts";
import { compare } from "../support/manifests.ts";
import { expectEveryOutput } from "../support/outputs.ts";
import { snapshotOf } from "../support/snapshot.ts";

function reportOnExample({ id, level, example, optional }, { base, head, released }) {
  const config = optional ? { ".upgate.yaml": `rules: {${id}: ${level}}` } : {};
  return reportOnCase({
    released: released && [{ files: released, tag: "v1.0.0" }],
    base,
    head: { ...head, ...config },
    baseTag: example[0] === "tagged" ? "v1.0.0" : undefined,
  });
}

test.each(RULES.map((rule) => [rule.id, rule]))("the example of %s shows it", async (_id, rule) => {
  const files = exampleFiles(rule.example);
  if (rule.optional) expect((await compare(files.base, files.head)).verdict).toBe("clean");
  const report = await reportOnExample(rule, files);
  expect(report.findings.map((finding) => `${finding.level} ${finding.rule}`)).toContain(`${rule.level} ${rule.id}`);
  expectReleasedFingerprints(`example ${rule.id}`, report);
  expect(snapshotOf(report)).toMatchSnapshot();
  await expectEveryOutput(report);
});

test.each(RULES)("$id doesn't fire on its near miss", async (rule) => {
  const files = nearMissFiles(rule);
  expect(files.head).not.toEqual(files.base);
  if (Array.isArray(rule.nearMiss))
    expect([rule.example[2], rule.nearMiss[1]]).toEqual([
      expect.stringContaining(rule.nearMiss[0]),
      expect.any(String),
    ]);
  const { findings, unchecked } = await reportOnExample(rule, files);
  expect(findings.map((finding) => finding.rule)).not.toContain(rule.id);
  expect(unchecked).toEqual([]);
});

test.each(RULES.filter((rule) => rule.safely))("the way around $id passes the gate", async (rule) => {
  const { base, head } = exampleFiles(rule.safely.example);
  expect(head).not.toEqual(base);
  const report = await compare(base, head);
  expect(report.findings.filter(({ level }) => level === "breaking" || level === "blocker")).toEqual([]);
  expect(report.findings.map((finding) => finding.rule).filter((id) => id.endsWith("/undecided"))).toEqual([]);
  expect(report).toMatchObject({ passed: true, unchecked: [] });
});

test("rule ids are unique, and say an area and what happened", () => {
  expect(new Set(RULES.map(({ id }) => id)).size).toBe(RULES.length);
  for (const { id } of RULES) expect(id).toMatch(/^[a-z]+\/[a-z]+(-[a-z]+\d?)*$/);
});
