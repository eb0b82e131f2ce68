import { describe, expect, test } from "vitest";
import { check } from "../../src/index.ts";
import { AREAS, casesIn, repositoryOf } from "../support/cases.ts";
import { expectEveryOutput } from "../support/outputs.ts";

describe.each(AREAS)("%s", (area) => {
  test.each(casesIn(area))("$name", async (spec) => {
    const range = spec.mode === "release" ? { mode: "release" } : { base: "main" };
    const report = await check({ repo: repositoryOf(spec), head: "change", ...range });
    const top = report.findings.filter(({ level }) => level === report.verdict);
    expect(report, top[0]?.message).toMatchObject({
      verdict: spec.expect,
      unchecked: [],
      passed: spec.passes ?? report.passed,
      requiredBump: spec.bump ?? report.requiredBump,
    });
    const said = top.map(({ subject, path, message }) => `${subject} ${path} ${message}`.toLowerCase()).join("\n");
    for (const word of spec.mentions ?? []) expect(said).toContain(String(word).toLowerCase());
    if (spec.count !== undefined) expect(top).toHaveLength(spec.count);
    for (const { file, line } of top)
      expect((spec.head[file] ?? spec.base[file]).split("\n").length).toBeGreaterThanOrEqual(line);
    await expectEveryOutput(report);
  });
});
