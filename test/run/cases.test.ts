import { describe, expect, test } from "vitest";
import { AREAS, casesIn, reportOnCase } from "../support/cases.ts";
import { expectReleasedFingerprints } from "../support/fingerprints.ts";
import { compare } from "../support/manifests.ts";
import { expectEveryOutput } from "../support/outputs.ts";
import { shareOf } from "../support/share.ts";
import { snapshotOf } from "../support/snapshot.ts";

describe.each(AREAS)("%s", (area) => {
  const share = shareOf(casesIn(area));

  test.each(casesIn(area).map((spec) => [spec.name, spec]))("%s", async (_name, spec) => {
    const report = await reportOnCase(spec);
    const top = report.findings.filter(({ level }) => level === report.verdict);
    expect(report.unchecked.length > 0 ? "unchecked" : report.verdict, top[0]?.message).toBe(spec.expect);
    expect(report).toMatchObject({
      passed: spec.passes,
      requiredBump: spec.bump,
    });
    expect(top).toHaveLength(spec.count);
    const said = top
      .map(({ subject, path, message, file }) => `${subject} ${path} ${message} ${file}`.toLowerCase())
      .join("\n");
    for (const word of spec.mentions ?? []) expect(said).toContain(String(word).toLowerCase());
    for (const word of spec.says ?? [])
      expect(JSON.stringify([report.skipped, report.unchecked, report.notices])).toContain(word);
    for (const { file, line } of top)
      expect((spec.head[file] ?? spec.base[file]).split("\n").length).toBeGreaterThanOrEqual(line);
    if (spec.cause) expect(top.map(({ cause }) => cause)).toContain(spec.cause);
    if (spec.declaredBy) expect(top.map(({ declared }) => declared?.by)).toContain(spec.declaredBy);
    if (spec.madeIn) expect(top.map(({ madeIn }) => madeIn?.title)).toContain(spec.madeIn);
    if (spec.file) expect(top.map(({ file }) => file)).toContain(spec.file);
    if (spec.pointsAt)
      expect(top.flatMap(({ source }) => [source?.file, `${source?.file}:${source?.line}`])).toContain(spec.pointsAt);
    if (spec.values) expect(top.some(({ values }) => values)).toBe(true);

    expectReleasedFingerprints(`${area}/${spec.name}`, report);
    expect(snapshotOf(report)).toMatchSnapshot();
    if (share.includes(spec)) await expectEveryOutput(report);
  });

  test.each(share)("each side of $name against itself gives nothing", async ({ base, head }) => {
    // Unequal text makes upgate read a file, so a comment is added to each.
    const touched = (files) =>
      Object.fromEntries(Object.entries(files).map(([path, text]) => [path, touch(path, text)]));
    for (const files of [base, head])
      expect((await compare(files, touched(files))).findings.filter(isNews)).toEqual([]);
  });
});

function touch(path, text) {
  if (path.endsWith(".go")) return `${text}\n// Touched\n`;
  if (path.endsWith(".json")) return `${text}\n`;
  return /\.ya?ml$/.test(path) && !path.includes(".upgate") ? `${text}\n# Touched\n` : text;
}

/** Editing a published bundle at all is worth a note, and so is a waiver for a break that is no longer there. */
function isNews({ rule }) {
  return rule !== "olm/published-metadata-edited" && rule !== "config/unused-waiver";
}
