import { expect, test } from "vitest";
import { formatted } from "../../src/cli/output.ts";
import { inOwnRun } from "../../src/data/cache.ts";
import { planFor } from "../../src/github/plan.ts";
import { check } from "../../src/index.ts";
import { renderNotes } from "../../src/output/notes.ts";
import { toSarif } from "../../src/output/sarif.ts";
import { spend, Undecided, withinBudget } from "../../src/schema/budget.ts";
import { chartFile } from "../support/charts.ts";
import { compare, crdWith, deploymentWith, FILE, limited, selecting } from "../support/manifests.ts";
import { git, repositoryWith } from "../support/repository.ts";

const LFS = (id) => `version https://git-lfs.github.com/spec/v1\noid sha256:${id.repeat(64)}\nsize 1\n`;
const chartWith = (template, more = {}) => ({
  "chart/Chart.yaml": chartFile("widget"),
  "chart/templates/a.yaml": template,
  ...more,
});
const labelledBy = (expression) => selecting("VALUE").replaceAll("VALUE", `{{ ${expression} }}`);
const outputsOf = async (report) => [
  await formatted(report, "text"),
  await formatted(report, "markdown"),
  renderNotes(report),
];

test("every output says what was compared", async () => {
  const tree = (maximum) => ({
    ...chartWith(deploymentWith(`{spec: {replicas: ${maximum}}}`)),
    [FILE]: limited(maximum),
    "dist/install.yaml": limited(maximum),
    "config/crd/other.yaml": crdWith({ type: "integer", maximum }, { group: "example.org" }),
  });
  const report = await compare(tree(5), tree(10));
  expect(report.checked).toEqual([
    { kind: "chart", name: "widget", file: "chart/Chart.yaml" },
    { kind: "crd", name: "widgets.example.org", file: "config/crd/other.yaml" },
    { kind: "crd", name: "widgets.example.com", file: FILE },
  ]);
  for (const output of await outputsOf(report)) expect(output).toContain("2 CRDs and 1 chart");
  expect(toSarif(report).runs[0].properties.checked).toEqual(report.checked);
});

test.each([
  ["code", { "main.go": "package main" }],
  ["other YAML", { ".github/ci.yaml": "on: push" }],
])("a change to %s says that nothing was found to compare", async (_name, head) => {
  for (const output of await outputsOf(await compare({}, head)))
    expect(output).toContain("Nothing was found to compare");
});

test.each([
  ["a CRD under test/", "test/crds/a.yaml", limited(10), limited(5), {}, "isn't shipped"],
  ["an excluded CRD", "old/a.yaml", limited(10), limited(5), { ".upgate.yaml": "exclude: [old]" }, "isn't shipped"],
  [
    "a vendored chart",
    "vendor/c/templates/a.yaml",
    selecting("a"),
    selecting("b"),
    { "vendor/c/Chart.yaml": chartFile("c") },
    "isn't shipped",
  ],
  ["data in Git LFS", "data/cities.json", LFS("a"), LFS("b"), {}, "Git LFS"],
  [
    "a patch that nothing lists",
    "k/a_patch.yaml",
    selecting("a"),
    selecting("b"),
    { "k/kustomization.yaml": "resources: []" },
    "no kustomization",
  ],
  ["a workload under examples/", "examples/a.yaml", selecting("a"), selecting("b"), {}, "example"],
  [
    "another tool's template",
    "deploy/a.yaml",
    `${selecting("a")}{{ end }}: [`,
    `${selecting("b")}{{ end }}: [`,
    {},
    "not valid YAML",
  ],
])("%s is skipped, and every output says so", async (_name, file, before, after, others, reason) => {
  const report = await compare({ ...others, [file]: before }, { ...others, [file]: after });
  expect(report).toMatchObject({
    passed: true,
    findings: [],
    skipped: [{ file, reason: expect.stringContaining(reason) }],
  });
  // The upgrade notes are for the operator's users, who have no use for the repository's files.
  const forMaintainers = (await outputsOf(report)).filter((output) => output !== renderNotes(report));
  for (const output of [...forMaintainers, await formatted(report, "sarif")]) {
    expect(output).toContain(file);
    expect(output).not.toContain("No break");
  }
});

test("a submodule's bump is skipped", async () => {
  const repo = repositoryWith({ "README.md": "" });
  for (const digit of "12") {
    git(repo, "update-index", "--add", "--cacheinfo", `160000,${digit.repeat(40)},api`);
    git(repo, "commit", "--quiet", "--message", "Bump");
  }
  expect((await check({ repo, base: "HEAD^", head: "HEAD" })).skipped).toEqual([
    { file: "api", reason: expect.stringContaining("submodule") },
  ]);
});

test("a CRD that becomes a Git LFS pointer is unchecked, not removed", async () => {
  expect(await compare({ [FILE]: limited(10) }, { [FILE]: LFS("a") })).toMatchObject({
    findings: [],
    unchecked: [{ file: FILE }],
  });
});

test.each(["kind : CustomResourceDefinition", "'kind': CustomResourceDefinition", '"kind":"CustomResourceDefinition"'])(
  "a broken file that says %s is a broken CRD, in a chart or not",
  async (line) => {
    const broken = `${line}\nspec: {{ repeat 999999999 "ab" }}\n`;
    for (const head of [{ "examples/a.yaml": broken }, chartWith(broken)])
      expect((await compare({}, head)).unchecked).toHaveLength(1);
  },
);

test("a function that leaves a selector as it was is no change", async () => {
  expect(await compare(chartWith(selecting("widget")), chartWith(labelledBy(".Chart.Name | kebabcase")))).toMatchObject(
    { verdict: "clean", passed: true },
  );
});

test.each([
  'now | date "2006"',
  '(lookup "v1" "ConfigMap" "other" "other").data.app',
  'required "Set it." .Values.app | lower',
  '$app := "widget" }}{{ if (lookup "v1" "Node" "" "") }}{{ $app = "other" }}{{ end }}{{ $app',
  'if (lookup "v1" "Node" "" "") }}widget{{ else }}other{{ end',
])("a selector that depends on %s is never given a made-up value", async (expression) => {
  const { findings } = await compare(chartWith(selecting("widget")), chartWith(labelledBy(expression)));
  expect(findings.filter(({ path }) => path === "spec.selector")).toMatchObject([{ rule: "kubernetes/undecided" }]);
});

test("an unknown that is the same on both sides is no change", async () => {
  const template = labelledBy('required "Set it." .Values.app | lower');
  expect((await compare(chartWith(template), chartWith(`# Reworded\n${template}`))).findings).toEqual([]);
});

test("a template that doesn't parse never passes, whatever it holds", async () => {
  const report = await compare(chartWith(selecting("a")), chartWith(`{{ if .Values.on }}\n${selecting("a")}`));
  expect(report.passed).toBe(false);
});

test("a run with an unchecked file is no clean bill in any output, and lifts no label", async () => {
  const report = await compare({ [FILE]: limited(10) }, { [FILE]: limited(10).replace("  scope:", "\tscope:") });
  expect(report).toMatchObject({ verdict: "warning", passed: false });
  for (const output of await outputsOf(report)) {
    expect(output).toMatch(/not checked/i);
    expect(output).not.toMatch(/No break|known to break|Required bump: none/);
  }
  const labels = { breaking: "breaking", blocker: "blocker", approved: "approved" };
  const pull = {
    labels: ["breaking"],
    labelled: new Map([["breaking", { isOurs: true }]]),
    summaries: [],
    threads: [],
  };
  expect(
    planFor({ report, labels, writes: { comment: true, labels: true }, anchorOf() {} }, pull).liftedLabels,
  ).toEqual([]);
});

test("two calls of the library share no budget", async () => {
  const exhaust = () =>
    inOwnRun(() => Array.from({ length: 60 }, () => withinBudget(() => spend(2_900_000)) instanceof Undecided));
  const first = exhaust();
  expect([first[0], first.at(-1)]).toEqual([false, true]);
  expect(exhaust()).toEqual(first);
});

test.each([
  ["no kind", (text) => text.replace(/kind: "?Deployment"?/, "kind: ''")],
  ["neither kind nor name", (text) => text.replace("kind", "Kind").replace("metadata", "Metadata")],
  ["no apiVersion", (text) => text.replace("apiVersion", "apiversion")],
])("a manifest that comes to have %s is unchecked, and no removal", async (_name, maimed) => {
  expect((await compare({ "a.yaml": selecting("a") }, { "a.yaml": maimed(selecting("a")) })).unchecked).toMatchObject([
    { reason: expect.stringContaining("kubectl refuses it") },
  ]);
});

test("a template that is only saved in another encoding is read, since Helm refuses it", async () => {
  const chart = (template) => ({
    "Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0}",
    "templates/a.yaml": template,
  });
  expect((await compare(chart(selecting("a")), chart(Buffer.from(`\ufeff${selecting("a")}`, "utf16le")))).verdict).toBe(
    "blocker",
  );
});
