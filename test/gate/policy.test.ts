import { expect, test } from "vitest";
import { DEFAULT_CONFIG, isStagedUnder } from "../../src/config/config.ts";
import { parseConfig } from "../../src/config/parse.ts";
import { reportOnCase } from "../support/cases.ts";
import { compare, crdWith, FILE, limited } from "../support/manifests.ts";

const withConfig = (config, base, head) =>
  compare({ ...base, ".upgate.yaml": config }, { ...head, ".upgate.yaml": config });
const defaulting = (value) => ({ [FILE]: crdWith({ type: "string", default: value }) });

test.each([
  ["{}", "warning"],
  ["causes: {follows-version: breaking}", "breaking"],
  ["causes: {follows-version: note}", "note"],
  ["causes: {follows-version: off}", undefined],
  ["rules: {crd/default-changed: blocker}", "blocker"],
  ["{rules: {crd/default-changed: blocker}, causes: {follows-version: warning}}", "blocker"],
  [
    "{rules: {crd/default-changed: note}, overrides: [{files: [config/**], causes: {follows-version: breaking}}]}",
    "breaking",
  ],
  ["{overrides: [{files: [charts/**], rules: {crd/default-changed: off}}]}", "warning"],
  ["{rules: {crd/default-changed: note}, causes: {follows-version: breaking}}", "note"],
])("under %s, a default that follows a version is a %s", async (config, level) => {
  expect((await withConfig(config, defaulting("1.2.3"), defaulting("1.3.0"))).findings[0]?.level).toBe(level);
});

test("an unknown cause is refused with the nearest name", () => {
  expect(() => parseConfig("c", "causes: {edge-values: note}")).toThrow("did you mean edge-value?");
});

test.each([
  ["semver", "pr", "1.1.0", false, "major"],
  ["semver", "release", "2.0.0", true, "major"],
  ["minor", "release", "1.0.1", false, "minor"],
  ["minor", "pr", "1.1.0", true, "minor"],
  ["none", "pr", "2.0.0", false, "none"],
  ["none", "release", "1.0.1", true, "none"],
])("versioning: %s, in %s mode, from 1.0.0 to %s with a break", async (scheme, mode, version, passed, requiredBump) => {
  const side = (VERSION, most) => ({ VERSION, [FILE]: limited(most), ".upgate.yaml": `versioning: ${scheme}` });
  const spec = {
    baseTag: "v1.0.0",
    base: side("1.0.0", 9),
    head: side(version, 5),
    ...(mode === "release" && { mode }),
  };
  expect(await reportOnCase(spec)).toMatchObject({ verdict: "breaking", passed, requiredBump });
});

test("with versioning: none, the change that sets the version only lists the breaks before it", async () => {
  const side = (VERSION, most) => ({ VERSION, [FILE]: limited(most), ".upgate.yaml": "versioning: none" });
  const released = [{ tag: "v1.0.0", files: side("1.0.0", 9) }];
  expect(await reportOnCase({ released, base: side("1.0.0", 5), head: side("1.0.1", 5) })).toMatchObject({
    verdict: "breaking",
    passed: true,
  });
});

test("a change that loosens versioning for its own break is called out", async () => {
  const report = await compare(
    { VERSION: "1.0.0", [FILE]: limited(9) },
    { VERSION: "1.1.0", [FILE]: limited(5), ".upgate.yaml": "versioning: minor" },
  );
  expect(report.configWarnings).toEqual([expect.stringContaining("declares a breaking finding")]);
});

const chart = (version, files) => ({
  VERSION: "3.0.0",
  "red/Chart.yaml": `{apiVersion: v2, name: red, version: ${version}}`,
  "red/crds/crd.yaml": limited(9),
  "red/templates/map.yaml": "{{ if .Values.a }}{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}{{ end }}",
  ...files,
});
const BEHIND_FLAG = {
  "red/templates/map.yaml":
    "{{ if .Values.a }}{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {}}{{ end }}",
};

test.each([
  ["a template behind a flag, and no bump", "1.0.0", BEHIND_FLAG, "Set the version to 1.0.1."],
  ["the same with a patch", "1.0.1", BEHIND_FLAG, undefined],
  ["a break under a minor bump", "1.1.0", { "red/crds/crd.yaml": limited(5) }, "Set the version to 2.0.0."],
  ["only the chart's tests", "1.0.0", { "red/ci/a-values.yaml": "a: true" }, undefined],
])("publishing on merge, with %s", async (_name, version, files, fix) => {
  const { findings } = await withConfig(
    "rules: {release/bump-missing: blocker}",
    chart("1.0.0"),
    chart(version, files),
  );
  expect(findings.filter(({ rule }) => rule === "release/bump-missing").map((finding) => finding.fix)).toEqual(
    fix ? [fix] : [],
  );
  if (fix)
    expect(findings[0].message).toContain(
      version === "1.0.0" ? "its version stays 1.0.0" : `it goes from 1.0.0 to ${version}`,
    );
});

test.each([
  ["registry.stage.example.com/a@sha256:1", true],
  ["staging.example.com:5000/a:1", true],
  ["registry.example.com/stage/a:1", false],
  ["backstage.example.com/a:1", false],
  ["stage/a:1", false],
])("%s is staged: %s", (image, isStaged) => expect(isStagedUnder(DEFAULT_CONFIG)(image)).toBe(isStaged));

test.each([
  ["*.example.com", true],
  ["widgets.*", true],
  ["*.example.org", false],
  ["widgets.example", false],
])("a waiver for the subject %s declares a break in widgets.example.com: %s", async (subject, passed) => {
  const config = `waivers: [{subject: "${subject}", reason: Unused.}]`;
  expect(await withConfig(config, { [FILE]: limited(10) }, { [FILE]: limited(5) })).toMatchObject({ passed });
});

test("a pull request can't give itself another way to declare its break", async () => {
  const report = await reportOnCase({
    base: { [FILE]: limited(10) },
    head: { [FILE]: limited(5), ".upgate.yaml": "declaredBy: [announcement]" },
    message: "feat!: lower the limit",
  });
  expect(report.passed).toBe(false);
});
