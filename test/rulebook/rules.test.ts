import { expect, test } from "vitest";
import { check } from "../../src/index.ts";
import { exampleFiles } from "../../src/rulebook/example.ts";
import { RULES } from "../../src/rulebook/rules.ts";
import { repositoryOf } from "../support/cases.ts";
import { compare } from "../support/manifests.ts";
import { expectEveryOutput } from "../support/outputs.ts";

test.each(RULES)("the example of $id shows it", async ({ id, level, example, optional }) => {
  const { base, head } = exampleFiles(example);
  if (optional) {
    expect((await compare(base, head)).verdict).toBe("clean");
    head[".upgate.yaml"] = `rules: {${id}: ${level}}`;
  }
  const report =
    example[0] === "tagged"
      ? await check({ repo: repositoryOf({ base, baseTag: "v1.0.0", head }), base: "main" })
      : await compare(base, head);
  expect(report.findings.map((finding) => `${finding.level} ${finding.rule}`)).toContain(`${level} ${id}`);
  expect(report.unchecked).toEqual([]);
  await expectEveryOutput(report);
});

test("rule ids are unique, and say an area and what happened", () => {
  expect(new Set(RULES.map(({ id }) => id)).size).toBe(RULES.length);
  for (const { id } of RULES) expect(id).toMatch(/^[a-z]+\/[a-z]+(-[a-z]+)*$/);
});
