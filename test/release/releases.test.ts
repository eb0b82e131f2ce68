import { expect, test } from "vitest";
import { objectExample } from "../../src/checks/examples.ts";
import { check } from "../../src/index.ts";
import { exampleFiles } from "../../src/rulebook/example.ts";
import { toYaml } from "../../src/yaml/parse.ts";
import { reportOnCase } from "../support/cases.ts";
import { chartFile } from "../support/charts.ts";
import { bundleIn, compare, crdOf, crdWith, FILE, limited, rulesOf, selecting, version } from "../support/manifests.ts";
import { commit, folderWith, git, repositoryWith, upgate, write } from "../support/repository.ts";

/** Releases 1.1 and 1.2 are tagged on their branches; main has gone on. */
function withReleaseBranches() {
  const repo = repositoryWith({ [FILE]: limited(10) }, "v1.0.0");
  for (const minor of [1, 2]) {
    commit(repo, { [FILE]: limited(10 * (minor + 1)) });
    git(repo, "checkout", "--quiet", "-b", `release-1.${minor}`);
    commit(repo, { "CHANGELOG.md": "A" }, `v1.${minor}.0`);
    commit(repo, { "CHANGELOG.md": "B" }, `v1.${minor}.1`);
    git(repo, "checkout", "--quiet", "main");
  }
  commit(repo, { [FILE]: limited(100) }, "v1.3.0-rc.1");
  return repo;
}

test("the last release is on the line nearest to the base, and only what it has can break", async () => {
  const repo = withReleaseBranches();
  write(repo, { [FILE]: limited(50) });
  expect(await check({ repo })).toMatchObject({
    baseline: "v1.2.1",
    verdict: "clean",
    findings: [{ level: "note", message: expect.stringContaining("v1.2.1") }],
  });
  write(repo, { [FILE]: limited(25) });
  expect(await check({ repo })).toMatchObject({ verdict: "breaking", nextVersion: "2.0.0" });
  git(repo, "checkout", "--quiet", "--force", "release-1.1");
  commit(repo, { [FILE]: limited(25) });
  expect((await check({ repo, base: "HEAD^", head: "HEAD" })).baseline).toBe("v1.1.1");
});

test("a tag that is newer than the head isn't past", async () => {
  expect((await check({ repo: withReleaseBranches(), base: "main~2", head: "main~1" })).baseline).toBe("v1.1.1");
});

test("a shallow clone fetches the one tag that it needs, and says what it assumed when it can't", async () => {
  const [origin, repo] = [withReleaseBranches(), folderWith()];
  git(repo, "clone", "--quiet", "--depth=1", "--no-tags", `file://${origin}`, ".");
  write(repo, { [FILE]: limited(50) });
  expect(await check({ repo, base: "HEAD" })).toMatchObject({ baseline: "v1.2.1", verdict: "clean" });
  git(repo, "remote", "set-url", "origin", `file://${origin}-gone`);
  expect(await check({ repo, base: "HEAD" })).toMatchObject({
    verdict: "breaking",
    notices: [expect.stringContaining("The base is taken as released")],
  });
  expect(await check({ repo, mode: "release" })).toMatchObject({
    passed: false,
    unchecked: [{ reason: expect.stringContaining("can't be listed") }],
  });
});

test("a change that sets the version lists the breaks before it, and fails only as a patch", async () => {
  const repo = repositoryWith({ [FILE]: limited(10), VERSION: "1.0.0" }, "v1.0.0");
  commit(repo, { [FILE]: limited(5) });
  write(repo, { VERSION: "1.0.1" });
  expect(await check({ repo })).toMatchObject({
    verdict: "breaking",
    passed: false,
    findings: [{ message: expect.stringContaining("That was merged earlier") }],
    waysOut: { version: "1.1.0", versionFile: "VERSION" },
  });
  write(repo, { VERSION: "1.1.0" });
  expect(await check({ repo })).toMatchObject({ passed: true, findings: [{ declared: { by: "merged" } }] });
  write(repo, { VERSION: "2.0.0" });
  expect((await check({ repo })).findings).toMatchObject([{ declared: { by: "bump" } }]);
});

test("each chart answers with its own version and its own current tags", async () => {
  const chart = (name, number, maximum) => ({
    [`${name}/Chart.yaml`]: chartFile(name).replace("1.10.0", number),
    [`${name}/crds/crd.yaml`]: limited(maximum).replaceAll("example.com", `${name}.example.com`),
  });
  const repo = repositoryWith({ ...chart("red", "1.0.0", 10), ...chart("blue", "1.0.0", 10) }, "red-1.0.0");
  git(repo, "tag", "blue-0.1.0");
  git(repo, "tag", "blue-chart-1.0.0");
  commit(repo, { ...chart("red", "2.0.0", 5), ...chart("blue", "1.1.0", 5) });
  for (const range of [{ base: "HEAD^" }, { mode: "release" }]) {
    const { findings, packages } = await check({ repo, ...range });
    expect(findings.filter(({ level }) => level !== "note").map(({ file, fails }) => [file, fails])).toEqual([
      ["blue/crds/crd.yaml", true],
      ["red/crds/crd.yaml", false],
    ]);
    expect(packages.map(({ baseline }) => baseline).sort()).toEqual(["blue-chart-1.0.0", "red-1.0.0"]);
  }
});

test("tags that a project has long outrun aren't its releases", async () => {
  const repo = repositoryWith({ VERSION: "1.0.0" }, "v1.0.0");
  commit(repo, { [FILE]: limited(10), VERSION: "1.30.0" });
  write(repo, { [FILE]: limited(5) });
  expect((await check({ repo })).verdict).toBe("breaking");
});

test("a release whose version isn't SemVer doesn't pass", async () => {
  const repo = repositoryWith({ [FILE]: limited(10), VERSION: "1.0.0" }, "v1.0.0");
  commit(repo, { VERSION: "winter" });
  expect(await check({ repo, mode: "release" })).toMatchObject({
    passed: false,
    unchecked: [{ file: "VERSION", reason: expect.stringContaining("isn't SemVer") }],
  });
});

test("the waiver that a finding prints declares it, and is pointed out once it matches nothing", async () => {
  const repo = repositoryWith({ [FILE]: limited(10) }, "v1.0.0");
  commit(repo, { [FILE]: limited(5) });
  const [{ waiver }] = (await check({ repo, mode: "release" })).findings;
  commit(repo, { ".upgate.yaml": toYaml({ waivers: [{ ...waiver, reason: "Five is all that ever worked." }] }) });
  expect(await check({ repo, base: "HEAD^" })).toMatchObject({ findings: [] });
  expect(await upgate(["notes", "--repo", repo])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Why: Five is all that ever worked."),
  });
  git(repo, "tag", "v1.1.0");
  commit(repo, { [FILE]: limited(6) });
  expect((await check({ repo, mode: "release" })).findings.map(({ rule }) => rule)).toContain("config/unused-waiver");
});

function threeReleases() {
  const spec = (...names) => ({
    type: "object",
    properties: Object.fromEntries(names.map((name) => [name, { type: "string" }])),
  });
  const crd = (...versions) => ({ [FILE]: toYaml(crdOf(versions)) });
  const repo = repositoryWith(crd(version("v1", spec("a"))), "v1.0.0");
  commit(repo, crd(version("v1", spec("a", "b")), version("v2", spec("a", "b"), { storage: false })), "v1.1.0");
  commit(
    repo,
    crd(version("v1", spec("a", "b"), { storage: false, served: false }), version("v2", spec("a", "b"))),
    "v1.2.0",
  );
  return { repo, dropV1: crd(version("v2", spec("a", "b"))) };
}

test("the matrix shows which clients work, what is dropped and what can be rolled back", async () => {
  const { repo } = threeReleases();
  const { cells } = JSON.parse((await upgate(["matrix", "--repo", repo, "--format", "json"])).stdout);
  const cell = (client, server) =>
    cells.find((candidate) => candidate.client === client && candidate.server === server);
  expect(cell("v1.1.0", "v1.0.0")).toMatchObject({
    works: true,
    dropped: { "widgets.example.com/v1": ["spec.b"] },
    rollbackSafe: false,
  });
  expect(cell("v1.2.0", "v1.1.0")).toMatchObject({ works: true, rollbackSafe: true });
  expect(cell("v1.1.0", "v1.2.0")).toMatchObject({ works: false, unserved: ["widgets.example.com/v1"] });
  expect((await upgate(["matrix", "--repo", repo, "--format", "markdown"])).stdout).toContain(
    "| v1.2.0 | ✗2 | ✓ | ✓ |",
  );
  expect((await upgate(["matrix", "--repo", repo, "--last", "2"])).stdout).toContain("v1.2.0 to v1.1.0: safe.");
});

test("removing an unserved version names the release that stored it", async () => {
  const { repo, dropV1 } = threeReleases();
  write(repo, dropV1);
  const report = await check({ repo });
  expect(rulesOf(report)).toEqual(["crd/unserved-version-removed"]);
  expect(report.findings[0].message).toContain("Release v1.1.0 stored it.");
});

test("a template for the header of a CRD doesn't stop the matrix", async () => {
  const header =
    'apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n  labels:\n    {{- include "labels" . }}\n';
  const repo = repositoryWith(
    { [FILE]: limited(10), "make/header.yaml": `{{- if .Values.crds }}\n${header}` },
    "v1.0.0",
  );
  commit(repo, { [FILE]: limited(20) }, "v1.1.0");
  expect(await upgate(["matrix", "--repo", repo])).toMatchObject({ status: 0, stderr: "" });
});

const twoFields = (a, b) => ({
  [FILE]: toYaml(
    crdWith({ type: "object", properties: { a: { type: "integer", maximum: a }, b: { type: "integer", maximum: b } } }),
  ),
});
const levelsIn = ({ findings }) => findings.map(({ level, path }) => `${level} ${path}`);

test("a break of one field since the release doesn't make another field released", async () => {
  const released = [{ tag: "v1.0.0", files: twoFields(10, 10) }];
  expect(levelsIn(await reportOnCase({ released, base: twoFields(5, 100), head: twoFields(5, 50) }))).toEqual([
    "note spec.size.b",
  ]);
});

test("a release that can't be read may have had what the change breaks", async () => {
  const released = [{ tag: "v1.0.0", files: { [FILE]: limited(10).replace("  scope:", "\tscope:") } }];
  const report = await reportOnCase({ released, base: { [FILE]: limited(10) }, head: { [FILE]: limited(5) } });
  expect(levelsIn(report)).toEqual(["breaking spec.size"]);
});

test("a break in two charts is only declared when both are bumped", async () => {
  const chart = (name, number, maximum) => ({
    [`${name}/Chart.yaml`]: chartFile(name).replace("1.10.0", number),
    [`${name}/crds/crd.yaml`]: limited(maximum),
  });
  const base = { ...chart("red", "1.0.0", 10), ...chart("blue", "1.0.0", 10) };
  const passes = async (blue) =>
    (await compare(base, { ...chart("red", "2.0.0", 5), ...chart("blue", blue, 5) })).passed;
  expect([await passes("1.1.0"), await passes("2.0.0")]).toEqual([false, true]);
});

test("a release below one that its own history has is a blocker", async () => {
  const repo = repositoryWith({ [FILE]: limited(10) }, "v1.0.0");
  commit(repo, {}, "v1.2.0");
  commit(repo, { [FILE]: limited(20) }, "v1.1.0");
  expect((await check({ repo, mode: "release", head: "HEAD" })).findings[0]).toMatchObject({
    level: "blocker",
    message: "The version goes back from 1.2.0 to 1.1.0.",
  });
});

test("a chart that has moved since its release is still judged against it", async () => {
  const chart = (folder, app, more = "") => ({
    [`${folder}/Chart.yaml`]: chartFile("widget"),
    [`${folder}/templates/a.yaml`]: selecting(app) + more,
  });
  const released = [{ tag: "v1.0.0", files: chart("old", "a") }];
  expect((await reportOnCase({ released, base: chart("new", "a"), head: chart("new", "b") })).verdict).toBe("blocker");
  expect((await reportOnCase({ released, base: chart("new", "b"), head: chart("new", "a") })).verdict).toBe("clean");
});

test("a configured level doesn't raise what no release has", async () => {
  const config = { ".upgate.yaml": "rules: {crd/maximum-lowered: blocker}" };
  const [base, head] = [10, 5].map((maximum) => ({ ...config, [FILE]: limited(maximum) }));
  expect(await reportOnCase({ released: [{ tag: "v1.0.0", files: config }], base, head })).toMatchObject({
    verdict: "clean",
  });
});

test("a change that sets a released version on other content is a blocker", async () => {
  const tree = (version, maximum) => ({ VERSION: version, [FILE]: limited(maximum) });
  const report = await reportOnCase({
    released: [{ tag: "v1.0.0", files: tree("1.0.0", 10) }],
    base: tree("1.0.1", 10),
    head: tree("1.0.0", 20),
  });
  expect(report.findings[0]).toMatchObject({ level: "blocker", message: expect.stringContaining("v1.0.0") });
});

const sinceRelease = (released, base, head) =>
  reportOnCase({
    released: [{ tag: "v1.0.0", files: { [FILE]: toYaml(released) } }],
    base: { [FILE]: toYaml(base) },
    head: { [FILE]: toYaml(head) },
  });
const matching = (letters, more = {}) => crdWith({ type: "string", pattern: `^[${letters}]$`, ...more });

test.each([
  ["refuses only what no release took", matching("ab"), matching("ax"), matching("a"), "clean"],
  ["refuses more of what the release took", matching("abc"), matching("acx"), matching("a"), "breaking"],
  ["follows another type", crdWith({ type: "integer" }), matching("ab"), matching("a"), "clean"],
  [
    "comes with a new default",
    matching("ab", { default: "a" }),
    matching("abx", { default: "b" }),
    matching("ab", { default: "b" }),
    "clean",
  ],
])("after an earlier break on a field, a change that %s", async (_name, released, base, head, verdict) => {
  expect((await sinceRelease(released, base, head)).verdict).toBe(verdict);
});

test("the witness is an object that the release took", async () => {
  const { findings } = await sinceRelease(matching("ayz"), matching("abz"), matching("a"));
  expect(findings[0].witness.object.spec.size).toBe("z");
});

test("an unreleased short name can go after a released one went", async () => {
  const named = (...shortNames) =>
    crdWith({ type: "string" }, { names: { kind: "Widget", plural: "widgets", shortNames } });
  expect((await sinceRelease(named("old"), named("new"), named())).verdict).toBe("clean");
});

test.each([
  ["has followed every change", "work", "image: 1.0.0", "warning"],
  ["has stayed as released while the other moved on", "work", "image: latest", "clean"],
  ["is mirrored by the next release's", "packaging/install", "image: 1.0.0", "clean"],
])("a copy that isn't updated, in a folder that %s", async (_name, live, settings, verdict) => {
  const files = {
    "install/crd.yaml": limited(9),
    "install/a.yaml": "image: 1.0.0",
    [`${live}/crd.yaml`]: limited(9),
    [`${live}/a.yaml`]: "image: 1.0.0",
  };
  const base = { ...files, [`${live}/a.yaml`]: settings };
  const report = await reportOnCase({
    released: [{ tag: "v1.0.0", files }],
    base,
    head: { ...base, [`${live}/crd.yaml`]: limited(20) },
  });
  expect(report.verdict).toBe(verdict);
});

test("a chart that has followed the repository's tags for long has given up its own", async () => {
  const files = (number, most) => ({
    "red/Chart.yaml": chartFile("red").replace("1.10.0", number),
    "red/crds/crd.yaml": limited(most),
  });
  const released = [
    ["red-1.4.0", "1.4.0", 10],
    ...["2.0.0", "2.1.0", "2.2.0"].map((number) => [`v${number}`, number, 5]),
  ];
  const spec = {
    released: released.map(([tag, ...rest]) => ({ tag, files: files(...rest) })),
    base: files("2.2.0", 5),
    head: files("2.3.0", 5),
  };
  expect(await reportOnCase(spec)).toMatchObject({ verdict: "clean", packages: [{ baseline: "v2.2.0" }] });
});

test.each([
  [["red-1.4.0", "v0.5.0", "v0.6.0", "v0.7.0"], "v0.7.0"],
  [["v0.5.0", "red-1.4.0", "v0.6.0", "v0.7.0"], "red-1.4.0"],
  [["red-1.4.0", "v0.5.0", "v0.5.1", "v0.5.2"], "red-1.4.0"],
])("a chart whose version the build fills in, after the tags %j, was last released by %s", async (tags, baseline) => {
  const files = (most) => ({
    "red/Chart.yaml": chartFile("red").replace("1.10.0", "0.0.0"),
    "red/crds/crd.yaml": limited(most),
  });
  const released = tags.map((tag, index) => ({ tag, files: files(10 + index) }));
  const { packages } = await reportOnCase({ released, base: files(20), head: files(5) });
  expect(packages.find(({ name }) => name === "red").baseline).toBe(baseline);
});

test("a version's folder may catch up with its release, and with nothing else", async () => {
  const files = (strategy) =>
    exampleFiles([
      "files",
      `{operators/widget/1.0.0/widget.csv.yaml: {$csv: {spec: {install: {spec: {deployments: [{name: ${strategy}}]}}, customresourcedefinitions: null}}}}`,
      "{}",
    ]).base;
  const verdictOn = async (head) =>
    (
      await reportOnCase({
        released: [{ tag: "v1.0.0", files: files("final") }],
        base: files("draft"),
        head: files(head),
      })
    ).verdict;
  expect([await verdictOn("final"), await verdictOn("other")]).toEqual(["clean", "blocker"]);
});

test.each([
  ["an edition", ["1.1.0-community", "1.2.0-community", "1.10.0-community"], "1.10.0-community"],
  ["a stage", ["1.1.0-beta", "1.2.0-beta", "1.3.0-beta"], "1.0.0"],
  ["a word that is seldom used", ["1.1.0-hotfix"], "1.0.0"],
  ["a word that plain tags follow", ["1.1.0-early", "1.1.0", "1.2.0-early", "1.3.0-early"], "1.1.0"],
])("the last release, where tags end in %s", async (_name, tags, baseline) => {
  const repo = repositoryWith({ [FILE]: limited(10) }, "1.0.0");
  for (const [index, tag] of tags.entries()) commit(repo, { [FILE]: limited(11 + index) }, tag);
  write(repo, { [FILE]: limited(5) });
  expect(await check({ repo })).toMatchObject({ baseline });
});

test.each([
  ["a VERSION file", (number) => ({ VERSION: `${number}\n` })],
  ["a VERSION file with a comment", (number) => ({ VERSION: `# The operator's.\n  ${number} # next\n` })],
  ["a Makefile", (number) => ({ Makefile: `export VERSION ?= "${number}"\n` })],
])("%s gives the version", async (_name, holding) => {
  const { findings } = await reportOnCase({
    baseTag: "v1.0.0",
    base: holding("1.0.0"),
    head: { ...holding("1.0.1"), [FILE]: limited(5) },
  });
  expect(findings).toContainEqual(
    expect.objectContaining({ rule: "release/addition-in-patch", fix: "Release it as 1.1.0." }),
  );
});

test("a tag that only a chart has releases only that chart, unless the repository is tagged too", async () => {
  const files = (version, maximum) => ({
    "red/Chart.yaml": chartFile("red").replace("1.10.0", version),
    "red/values.yaml": `a: ${maximum}`,
    [FILE]: limited(maximum),
  });
  const repo = repositoryWith(files("1.0.0", 10), "v1.0.0");
  git(repo, "tag", "red-1.0.0");
  commit(repo, files("1.1.0", 5), "red-1.1.0");
  expect((await check({ repo, mode: "release" })).passed).toBe(true);
  git(repo, "tag", "v1.1.0");
  expect((await check({ repo, mode: "release" })).passed).toBe(false);
});

test("a new stop breaks a released value that only had an effect together with another", async () => {
  const template = (check) => ({
    "Chart.yaml": "apiVersion: v2\nname: widget\nversion: 1.0.0\n",
    "values.yaml": "create: false\ndata: {}\n",
    "templates/map.yaml": `${check}{{ if and .Values.create .Values.data }}
apiVersion: v1
kind: ConfigMap
metadata: {name: widget}
data: {{ toJson .Values.data }}
{{ end }}`,
  });
  const repo = repositoryWith(template(""), "v1.0.0");
  commit(repo, { "templates/_names.tpl": '{{ define "name" }}widget{{ end }}' });
  commit(repo, template('{{ if and .Values.create (empty .Values.data) }}{{ fail "data is empty" }}{{ end }}'));
  const { findings } = await check({ repo, base: "HEAD^", head: "HEAD" });
  expect(findings).toMatchObject([{ rule: "values/stopped", level: "breaking" }]);
});

test.each([
  ["merges the branch of that release", ["merge", "--quiet", "--no-ff", "--no-edit", "release-1.0"], true],
  ["only copies its version", ["cherry-pick", "release-1.0"], false],
])("a change that sets a released version and %s", async (_, command, passed) => {
  const chart = (version, most) => ({
    "Chart.yaml": `apiVersion: v2\nname: widget\nversion: ${version}\n`,
    "crds/widget.yaml": limited(most),
  });
  const repo = repositoryWith(chart("1.0.0", 10), "v1.0.0");
  git(repo, "checkout", "--quiet", "-b", "release-1.0");
  commit(repo, chart("1.0.1", 20), "v1.0.1");
  git(repo, "checkout", "--quiet", "main");
  commit(repo, { "templates/manager.yaml": selecting("widget") });
  git(repo, ...command);
  const report = await check({ repo, base: "HEAD^", head: "HEAD" });
  expect([report.passed, rulesOf(report).includes("release/version-reused")]).toEqual([passed, !passed]);
});

test("a tag from long before there was a version file is no baseline", async () => {
  const repo = repositoryWith({ [FILE]: limited(10) }, "v0.0.3");
  commit(repo, { [FILE]: limited(5), VERSION: "0.26.0\n" });
  commit(repo, { VERSION: "0.26.1\n" });
  expect(await check({ repo, base: "HEAD^", head: "HEAD" })).toMatchObject({ passed: true, findings: [] });
});

test("where main only copies the versions of a branch's patches, a break stops one of those changes", async () => {
  const repo = repositoryWith({ [FILE]: limited(10), VERSION: "1.0.0\n" }, "v1.0.0");
  git(repo, "branch", "release-1.0");
  const copyNextPatch = async (version) => {
    commit(repo, { VERSION: `${version}\n` });
    const { passed } = await check({ repo, base: "HEAD^", head: "HEAD" });
    git(repo, "checkout", "--quiet", "release-1.0");
    commit(repo, { VERSION: `${version}\n` }, `v${version}`);
    git(repo, "checkout", "--quiet", "main");
    return passed;
  };
  commit(repo, { [FILE]: limited(5) });
  expect([await copyNextPatch("1.0.1"), await copyNextPatch("1.0.2")]).toEqual([false, true]);
  commit(repo, { [FILE]: limited(4) });
  expect(await copyNextPatch("1.0.3")).toBe(false);
});

test("a version that releases have left alone may be set back to a scaffold's, and one that they moved may not", async () => {
  const chart = (version) => ({
    "chart/Chart.yaml": chartFile("widget").replace(/version: [\d.]+/, `version: ${version}`),
  });
  const verdictAfter = async (first) => {
    const repo = repositoryWith(chart(first), "v0.6.0");
    commit(repo, { ...chart("0.2.8"), "README.md": "A" }, "v0.7.0");
    write(repo, chart("0.1.0"));
    return (await check({ repo })).verdict;
  };
  expect([await verdictAfter("0.2.8"), await verdictAfter("0.2.7")]).toEqual(["clean", "blocker"]);
});

test("a chart's tags release the repository where they have the versions of its VERSION", async () => {
  const reportWith = async (chartVersion) => {
    const chart = { "chart/Chart.yaml": `apiVersion: v2\nname: widget\nversion: ${chartVersion}\n` };
    const repo = repositoryWith({ ...chart, VERSION: "1.2.0", [FILE]: limited(10) }, `widget-${chartVersion}`);
    commit(repo, { [FILE]: limited(100) });
    write(repo, { [FILE]: limited(50) });
    return check({ repo, base: "HEAD" });
  };
  expect(await reportWith("1.2.0")).toMatchObject({ baseline: "widget-1.2.0", verdict: "clean" });
  expect(await reportWith("0.3.0")).toMatchObject({ verdict: "breaking" });
});

test("a tag whose prefix two charts share gives only the version of the chart that has it", async () => {
  const chart = (name, version) => ({ [`${name}/Chart.yaml`]: `apiVersion: v2\nname: ${name}\nversion: ${version}\n` });
  const verdictBeside = async (version) => {
    const repo = repositoryWith({ ...chart("widget", "1.2.0"), ...chart("gadget", version) }, "chart-1.4.0");
    write(repo, { ...chart("widget", "1.3.0"), "widget/templates/crd.yaml": limited(10) });
    return (await check({ repo, base: "HEAD" })).verdict;
  };
  expect([await verdictBeside("1.4.0"), await verdictBeside("0.9.0")]).toEqual(["clean", "blocker"]);
});

test("a version that isn't SemVer is only news once", async () => {
  const rulesFrom = async (version) => rulesOf(await compare({ VERSION: version }, { VERSION: "70" }));
  expect([await rulesFrom("1.0.0"), await rulesFrom("69")]).toEqual([["release/version-not-semver"], []]);
});

test("a branch catches up with a released version, and its copy with its own source", async () => {
  const files = (VERSION, source, copy) => ({ VERSION, [FILE]: limited(source), "deploy/crd.yaml": limited(copy) });
  const repo = repositoryWith(files("1.0.0", 10, 10), "v1.0.0");
  git(repo, "checkout", "--quiet", "-b", "release-1.0");
  commit(repo, files("1.0.1", 15, 15), "v1.0.1");
  git(repo, "checkout", "--quiet", "main");
  commit(repo, files("1.0.0", 20, 10));
  commit(repo, files("1.0.1", 20, 20));
  expect(await check({ repo, base: "HEAD^", head: "HEAD" })).toMatchObject({ passed: true });
});

test.each([
  ["operator/v1.0.0", true],
  ["agent/v1.0.0", false],
  ["v0.0.0", false],
])("a limit that came after the tag %s is lowered, and that passes: %s", async (tag, passed) => {
  const repo = repositoryWith({ "operator/go.mod": "module example.com/widget\n" }, tag);
  commit(repo, { [`operator/${FILE}`]: limited(10) });
  commit(repo, { [`operator/${FILE}`]: limited(5) });
  expect(await check({ repo, base: "HEAD^", head: "HEAD" })).toMatchObject({ passed });
});

test("a released version that only gains a v isn't set again", async () => {
  const chart = (version, most) => ({
    "Chart.yaml": `{apiVersion: v2, name: widget, version: ${version}}`,
    "crds/a.yaml": limited(most),
  });
  const repo = repositoryWith(chart("1.0.0", 10), "v1.0.0");
  commit(repo, chart("1.0.0", 20));
  commit(repo, chart("v1.0.0", 20));
  expect(await check({ repo, base: "HEAD^", head: "HEAD" })).toMatchObject({ passed: true, findings: [] });
});

test("a second failure with --reuse-values is a note that doesn't call the release's users unaffected", async () => {
  const chart = (...names) => ({
    "Chart.yaml": chartFile("widget"),
    "values.yaml": toYaml(Object.fromEntries(names.map((name) => [name, { enabled: false }]))),
    "templates/a.yaml": names.map((name) => `{{ if .Values.${name}.enabled }}{{ end }}\n`).join(""),
  });
  const repo = repositoryWith(chart("logs"), "v1.0.0");
  commit(repo, chart("logs", "tracing"));
  commit(repo, chart("logs", "tracing", "metrics"));
  const { findings } = await check({ repo, base: "HEAD^", head: "HEAD" });
  expect(findings.find(({ rule }) => rule === "helm/reused-values-fail")).toMatchObject({
    level: "note",
    message: expect.stringContaining("For users of v1.0.0, an earlier change has done the same."),
  });
});

test.each([
  ["only that", {}, true],
  ["and changes the API", { [FILE]: limited(30) }, false],
])("a change takes back a version that was never released, %s", async (_, more, passed) => {
  const repo = repositoryWith({ [FILE]: limited(10), VERSION: "1.0.0\n" }, "v1.0.0");
  commit(repo, { [FILE]: limited(20) });
  commit(repo, { VERSION: "1.1.0\n" });
  commit(repo, { VERSION: "1.0.0\n", ...more });
  expect((await check({ repo, base: "HEAD^", head: "HEAD" })).passed).toBe(passed);
});

test("a chart that copies a branch's version doesn't answer for warnings on other manifests", async () => {
  const files = (version) => ({
    "chart/Chart.yaml": `apiVersion: v2\nname: widget\nversion: ${version}\n`,
    "deploy/job.yaml": objectExample(
      "batch/v1",
      "Job",
      `spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: "widget:${version}"}]}}}`,
    ),
  });
  const repo = repositoryWith(files("1.0.0"), "widget-1.0.0");
  git(repo, "checkout", "--quiet", "-b", "release-1.0");
  commit(repo, files("1.0.1"), "widget-1.0.1");
  git(repo, "checkout", "--quiet", "main");
  commit(repo, { "chart/templates/manager.yaml": selecting("widget") });
  commit(repo, files("1.0.1"));
  expect(await check({ repo, base: "HEAD^", head: "HEAD" })).toMatchObject({ passed: true, verdict: "warning" });
});

test.each([
  ["1.2.0", true],
  ["1.1.0", false],
])("where tags with a prefix follow a package's versions, its bundle %s may be edited: %s", async (edited, passed) => {
  const bundle = (version, spec) => bundleIn(`bundles/${version}`, version, { spec });
  const repo = repositoryWith(bundle("1.0.0"), "product-v1.0.0");
  commit(repo, bundle("1.1.0"), "product-v1.1.0");
  commit(repo, bundle("1.2.0"));
  commit(repo, bundle(edited, "install: {spec: {permissions: []}}"));
  expect((await check({ repo, base: "HEAD^", head: "HEAD" })).passed).toBe(passed);
});
