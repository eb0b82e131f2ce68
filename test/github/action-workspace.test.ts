import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { toYaml } from "../../src/yaml/parse.ts";
import { crdWith, FILE, limited } from "../support/manifests.ts";
import { commit, folderWith, git, upgate } from "../support/repository.ts";
import { breakingPull, project } from "../support/runner.ts";

const built = () => breakingPull({ isBuilt: true });

test("a checkout that another user owns, as in a container, is checked", async () => {
  const { act, checkout, origin } = await built();
  const workspace = checkout();
  const global = join(folderWith({ config: `[safe]\ndirectory = ${origin}\ndirectory = ${origin}/.git\n` }), "config");
  const environment = { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1", GIT_CONFIG_GLOBAL: global };
  const outside = await upgate(["check", "--repo", workspace], { env: { ...process.env, ...environment } });
  expect(outside.stderr).toContain("dubious ownership");
  expect(await act({ workspace, environment })).toMatchObject({ status: 1, outputs: { verdict: "breaking" } });
});

test("the input path names a checkout under the workspace, and nothing outside it", async () => {
  const { act, checkout, github } = await built();
  const workspace = folderWith();
  mkdirSync(join(workspace, "operator"));
  checkout(undefined, { workspace: join(workspace, "operator") });
  expect(await act({ workspace })).toMatchObject({
    status: 2,
    log: expect.stringMatching(/no git checkout.*actions\/checkout.*the same path/),
  });
  expect(await act({ workspace, inputs: { path: checkout() } })).toMatchObject({
    status: 2,
    log: expect.stringContaining("under the workspace"),
  });
  expect((await act({ workspace, inputs: { path: "operator" } })).status).toBe(1);
  expect(github.state.threads).toMatchObject([{ path: FILE }]);
});

test.each([
  ["too old", { git: "#!/bin/sh\necho git version 2.17.1\n" }, "This job has git 2.17.1."],
  ["missing", {}, "git isn't installed"],
])("a git that is %s is named, with the version to install", async (_name, programs, words) => {
  const { act } = await built();
  const PATH = folderWith(programs);
  for (const name of Object.keys(programs)) chmodSync(join(PATH, name), 0o755);
  const { status, log } = await act({ environment: { PATH } });
  expect([status, log.includes(words), log.includes("2.31.0 or later")]).toEqual([2, true, true]);
});

const NUMBERS = Array.from({ length: 160 }, (_, index) => index);
const many = (file, text) => Object.fromEntries(NUMBERS.map((index) => [file(index), text(index)]));
const crds = (maximum) =>
  many(
    (index) => `crds/${index}.yaml`,
    (index) => toYaml(crdWith({ type: "integer", maximum })).replaceAll("example.com", `g${index}.example.com`),
  );
const configMap = (index) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: map${index}}\n`;

test.each([
  ["changed CRDs", crds(10), crds(5), "breaking"],
  [
    "a kustomization's resources",
    {
      ...many((index) => `config/maps/${index}.yaml`, configMap),
      "config/crd.yaml": limited(10),
      "config/kustomization.yaml": toYaml({ resources: ["crd.yaml", ...NUMBERS.map((index) => `maps/${index}.yaml`)] }),
    },
    { "config/crd.yaml": limited(5) },
    "breaking",
  ],
  [
    "a chart's templates",
    {
      ...many((index) => `chart/templates/${index}.yaml`, configMap),
      "chart/Chart.yaml": "apiVersion: v2\nname: widget\nversion: 1.0.0\n",
      "chart/templates/crd.yaml": limited(10),
    },
    { "chart/templates/crd.yaml": limited(5) },
    "breaking",
  ],
])("a sparse checkout fetches %s together", async (_name, base, head, verdict) => {
  const { act, checkout, push } = await project({ ...base, "docs/index.md": "Widgets\n" });
  push(head);
  const trace = join(folderWith(), "trace");
  const workspace = checkout(undefined, { sparse: "docs" });
  expect((await act({ workspace, environment: { GIT_TRACE: trace }, isBuilt: true })).report).toMatchObject({
    verdict,
    unchecked: [],
  });
  expect(readFileSync(trace, "utf8").match(/built-in: git upload-pack/g).length).toBeLessThan(10);
});

test("content that a sparse checkout can't fetch is unchecked, after one try", async () => {
  const { checkout, push } = await project({ ...crds(10), "docs/index.md": "Widgets\n" });
  push(crds(5));
  const [repo, trace] = [checkout(undefined, { sparse: "docs" }), join(folderWith(), "trace")];
  git(repo, "fetch", "--quiet", "--depth=1", "origin", "main");
  git(repo, "remote", "set-url", "origin", join(repo, "gone"));
  const { status, stdout } = await upgate(["check", "--repo", repo, "--base", "origin/main", "--head", "HEAD"], {
    env: { ...process.env, GIT_TRACE: trace },
  });
  expect([status, stdout.includes("can't fetch it")]).toEqual([2, true]);
  expect(readFileSync(trace, "utf8").match(/built-in: git fetch/g).length).toBeLessThan(10);
});

test("main's own break isn't blamed on a change, where a side branch that was merged late hides the merge base", async () => {
  const { act, push, origin } = await project({ [FILE]: limited(10) });
  git(origin, "branch", "side");
  commit(origin, { [FILE]: limited(5) });
  git(origin, "branch", "--force", "change");
  const onMain = Array.from(
    { length: 60 },
    () => "commit refs/heads/main\ncommitter T <t@example.com> 1700000000 +0000\ndata 0\n",
  );
  execFileSync("git", ["-C", origin, "fast-import", "--quiet"], {
    input: [onMain[0], "from refs/heads/main^0\n", ...onMain.slice(1)].join(""),
  });
  git(origin, "checkout", "--quiet", "side");
  commit(origin, { "NOTES.md": "Late\n" });
  git(origin, "checkout", "--quiet", "main");
  git(origin, "merge", "--quiet", "--no-ff", "--message", "Merge", "side");
  push({ "README.md": "Widgets\n" });
  expect(await act({ ref: "refs/pull/1/head", isBuilt: true })).toMatchObject({ status: 0, report: { findings: [] } });

  const clone = folderWith();
  git(clone, "clone", "--quiet", "--depth=50", "--no-single-branch", "--branch=change", `file://${origin}`, ".");
  expect((await upgate(["check", "--repo", clone])).stdout).toContain("too shallow to be sure");
});
