import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { check } from "../../src/index.ts";
import { openHistory } from "../../src/release/history.ts";
import { revisionSources } from "../../src/run/sources.ts";
import { toYaml } from "../../src/yaml/parse.ts";
import { chartFile } from "../support/charts.ts";
import { crdOf, FILE, limited, rulesOf, selecting, version } from "../support/manifests.ts";
import { commit, GIT_ENVIRONMENT, git, repositoryWith } from "../support/repository.ts";

const withoutField = { [FILE]: toYaml(crdOf([version("v1", { type: "object" })])) };

/** v1.0.0 lacks the field that main has, and `change` tightens. */
function tighteningNewField() {
  const repo = repositoryWith(withoutField, "v1.0.0");
  commit(repo, { [FILE]: limited(10) });
  const base = git(repo, "rev-parse", "HEAD");
  git(repo, "checkout", "--quiet", "-b", "change");
  commit(repo, { [FILE]: limited(5) });
  git(repo, "checkout", "--quiet", "main");
  return { repo, base, checked: () => check({ repo, base, head: "change" }) };
}

function redate(repo, day) {
  const env = { ...GIT_ENVIRONMENT, GIT_COMMITTER_DATE: `${day}T00:00:00Z` };
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  execFileSync("git", ["-C", repo, ...identity, "commit", "--quiet", "--amend", "--no-edit"], { env });
}

test("a release that was cut while the change was open is the last release", async () => {
  const { repo, checked } = tighteningNewField();
  expect(await checked()).toMatchObject({ passed: true, baseline: "v1.0.0" });
  commit(repo, {}, "v1.1.0");
  expect(await checked()).toMatchObject({ passed: false, baseline: "v1.1.0" });
});

test("a commit's date doesn't pick the release", async () => {
  const { repo, base, checked } = tighteningNewField();
  git(repo, "tag", "v1.1.0", base);
  git(repo, "checkout", "--quiet", "change");
  redate(repo, "2001-01-01");
  expect(await checked()).toMatchObject({ passed: false, baseline: "v1.1.0" });
});

test("a change that was merged long ago is judged by the releases of its time", async () => {
  const { repo, checked } = tighteningNewField();
  git(repo, "merge", "--quiet", "change");
  commit(repo, {}, "v1.1.0");
  expect(await checked()).toMatchObject({ passed: true, baseline: "v1.0.0" });
});

test.each([
  ["1.2.0", "v1.0.0"],
  ["1.3.0", undefined],
])("with VERSION at %s, the last release is %s", async (inBase, baseline) => {
  const repo = repositoryWith({ [FILE]: limited(10), VERSION: "1.0.0" }, "v1.0.0");
  commit(repo, { VERSION: inBase });
  commit(repo, { [FILE]: limited(20) });
  expect((await check({ repo, base: "HEAD^", head: "HEAD" })).baseline).toBe(baseline);
});

test("the last release follows the version that is asked about, whichever question came first", () => {
  const repo = repositoryWith({ [FILE]: limited(10) });
  const fork = git(repo, "rev-parse", "HEAD");
  for (const tag of ["v1.1.0", "v1.2.0"]) {
    git(repo, "checkout", "--quiet", "--detach", fork);
    commit(repo, {}, tag);
  }
  git(repo, "checkout", "--quiet", "main");
  commit(repo, {});
  const history = openHistory(revisionSources({ repo, base: "HEAD^", head: "HEAD" }).checkout);
  expect(["1.1.5", "1.2.5"].map((hint) => history.lastRelease("", hint).name)).toEqual(["v1.1.0", "v1.2.0"]);
});

test.each([
  ["2022-06-01", { passed: true, baseline: "v1.0.0" }],
  ["2021-06-01", { passed: false, baseline: undefined }],
])("in late 2023, a field that a tag of %s lacks is tightened", async (day, outcome) => {
  const repo = repositoryWith(withoutField);
  redate(repo, day);
  git(repo, "tag", "v1.0.0");
  commit(repo, { [FILE]: limited(10) });
  commit(repo, { [FILE]: limited(5) });
  const { passed, baseline } = await check({ repo, base: "HEAD^", head: "HEAD" });
  expect({ passed, baseline }).toEqual(outcome);
});

test.each([
  [["v1.4.0", "v1.5.0", "v1.5.1"], "v1.5.1"],
  [["v1.4.0"], "v4.1.0"],
  [["v5.0.0.Final", "v5.1.0.Alpha1"], "v5.0.0.Final"],
  [["v25.10.0", "v26.02.1"], "v26.02.1"],
])("after v4.1.0 and then %j, the last release is %s", async (tags, baseline) => {
  const repo = repositoryWith(withoutField, "v4.0.0");
  commit(repo, {}, "v4.1.0");
  for (const tag of tags) commit(repo, { [FILE]: limited(10) }, tag);
  commit(repo, {});
  commit(repo, { [FILE]: limited(5) });
  expect((await check({ repo, base: "HEAD^", head: "HEAD" })).baseline).toBe(baseline);
});

test.each([
  [["red-0.3.0", "v0.4.0", "v0.5.0", "v0.6.0"], "v0.6.0"],
  [["red-0.3.0", "v0.4.0", "v0.5.0"], "red-0.3.0"],
  [["red-0.3.0", "Chart-0.4.0"], "Chart-0.4.0"],
])("a chart whose file stays at 0.2.0 has the tags %j, so its last release is %s", async (tags, baseline) => {
  const repo = repositoryWith({ "red/Chart.yaml": chartFile("red").replace("1.10.0", "0.2.0") });
  for (const tag of tags) commit(repo, { "red/crds/crd.yaml": limited(10) }, tag);
  commit(repo, { "red/crds/crd.yaml": limited(20) });
  const { packages } = await check({ repo, base: "HEAD^", head: "HEAD" });
  expect(packages.find(({ kind }) => kind === "chart").baseline).toBe(baseline);
});

test.each([
  ["0.27.0", false],
  ["0.21.0", true],
])("a chart at %s that chart-0.20.0 lacks tightens its CRD, which passes: %s", async (number, passed) => {
  const repo = repositoryWith({ "README.md": "Widgets" }, "chart-0.20.0");
  commit(repo, { "red/Chart.yaml": chartFile("red").replace("1.10.0", number), "red/templates/crd.yaml": limited(10) });
  commit(repo, { "red/templates/crd.yaml": limited(5) });
  expect((await check({ repo, base: "HEAD^", head: "HEAD" })).passed).toBe(passed);
});

test.each([
  ["a new overlay builds on it", { "config/tracing/kustomization.yaml": "resources: [../default]\n" }],
  ["it has stopped building", { "config/default/kustomization.yaml": "resources: [manager.yaml, ../gone]\n" }],
])("a released kustomization's selector changes, after %s", async (_, earlier) => {
  const released = {
    "config/default/kustomization.yaml": "resources: [manager.yaml]\n",
    "config/default/manager.yaml": selecting("a"),
  };
  const repo = repositoryWith(released, "v1.0.0");
  commit(repo, earlier);
  commit(repo, { "config/default/manager.yaml": selecting("b") });
  expect(rulesOf(await check({ repo, base: "HEAD^", head: "HEAD" }))).toEqual(["kubernetes/selector-changed"]);
});
