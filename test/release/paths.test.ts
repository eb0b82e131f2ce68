import { expect, test } from "vitest";
import { check } from "../../src/index.ts";
import { renderNotes } from "../../src/output/notes.ts";
import { pathsMarkdown } from "../../src/output/paths.ts";
import { pathFinder } from "../../src/release/paths.ts";
import { pathsOf } from "../../src/run/paths.ts";
import { toYaml } from "../../src/yaml/parse.ts";
import { repositoryOf } from "../support/cases.ts";
import { crdOf, FILE, limited, selecting, version } from "../support/manifests.ts";
import { commit, git, repositoryWith, upgate } from "../support/repository.ts";

const crd = (stored, ...others) => ({
  [FILE]: toYaml(
    crdOf([
      version(stored, { type: "object" }),
      ...others.map((name) => version(name, { type: "object" }, { storage: false })),
    ]),
  ),
});
const MOVES = [
  { files: crd("v1"), tag: "v1.0.0" },
  { files: crd("v1"), tag: "v1.0.1" },
  { files: crd("v2", "v1"), tag: "v1.1.0" },
];
const movingStorage = (head = { ...crd("v2"), VERSION: "1.2.0" }) =>
  repositoryOf({ released: MOVES, base: crd("v2", "v1"), head });

test("a release that stored a dropped version goes through the one that moved storage", async () => {
  const { paths } = await pathsOf({ repo: movingStorage() });
  expect(paths).toMatchObject({
    release: "1.2.0",
    from: [
      { version: "1.1.0", upgrade: "direct", via: [], rollback: "safe" },
      { version: "1.0.1", upgrade: "via", via: ["1.1.0"], rollback: "refused" },
      { version: "1.0.0", upgrade: "via", via: ["1.1.0"], rollback: "refused" },
    ],
  });
  expect(pathsMarkdown(paths)).toContain("| 1.0.0 to 1.0.1 | via 1.1.0 (2) | refused (3) |");
});

test("--last counts the rows, and says what is left out", async () => {
  const { status, stdout } = await upgate(["paths", "--repo", movingStorage(), "--last", "1"]);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/1\.1\.0 +direct[\s\S]*2 older releases weren't compared/),
  ]);
});

test("the notes of a refused upgrade name the release to go through", async () => {
  const report = await check({ repo: movingStorage(), mode: "release", base: "v1.0.0", isForNotes: true });
  expect(renderNotes(report)).toContain("**The direct upgrade is refused.** Upgrade to 1.1.0 first");
});

test("the way round has the fewest releases, and a step is only compared where one is needed", () => {
  const releases = [5, 4, 3, 2, 1].map((number) => ({ number }));
  const asked = [];
  const step = (from, to) => ({ blockers: to - from > 2 ? [{}] : [], breaks: [], doubts: [] });
  const pathFrom = pathFinder(releases, {
    toHead: ({ number }) => step(number, 6),
    between: (from, to) => (asked.push(from.number) ? step(from.number, to.number) : undefined),
  });
  expect(releases.map((release) => pathFrom(release).via.map(({ number }) => number))).toEqual([
    [],
    [],
    [5],
    [4],
    [3, 5],
  ]);
  expect(new Set(asked)).toEqual(new Set([3, 2, 1]));
});

test("a chart with tags of its own needs no --package where it is the only one", async () => {
  const chart = (number, app, more = {}) => ({
    "a/Chart.yaml": `{apiVersion: v2, name: a, version: ${number}}`,
    "a/templates/d.yaml": app,
    ...more,
  });
  const released = [
    { files: chart("1.0.0", selecting("old")), tag: "a-1.0.0" },
    { files: chart("1.1.0", "{{ if }}"), tag: "a-1.1.0" },
  ];
  const repo = repositoryOf({
    released,
    base: chart("2.0.0", selecting("new")),
    baseTag: "a-2.0.0",
    head: chart("2.1.0", selecting("new")),
  });
  expect((await pathsOf({ repo })).paths.from).toMatchObject([
    { upgrade: "direct" },
    { rollback: "refused" },
    { upgrade: "none" },
  ]);
  await expect(pathsOf({ repo, package: "b" })).rejects.toThrow("No package is named b. There is a.");
});

test.each([
  [2, ["1.0.0 and 1.0.1 can't upgrade directly, and must go through 1.1.0."]],
  [1, []],
])("a promise of %i minors is kept in the change that breaks it", async (minors, messages) => {
  const repo = movingStorage({ ...crd("v2"), ".upgate.yaml": `upgradesFrom: {minors: ${minors}}` });
  const blockers = (await check({ repo, base: "main" })).findings.filter(({ level }) => level === "blocker");
  expect(blockers.map(({ message }) => message.split(" Version")[0])).toEqual(messages);
});

test("a later change isn't stopped for a way that an earlier one closed", async () => {
  const base = { ...crd("v2"), ".upgate.yaml": "upgradesFrom: {minors: 2}" };
  const repo = repositoryOf({
    released: MOVES,
    base,
    head: {
      [FILE]: base[FILE].replace("plural:", "shortNames: [w]\n    plural:"),
      ".upgate.yaml": base[".upgate.yaml"],
    },
  });
  expect(await check({ repo, base: "main" })).toMatchObject({
    verdict: "clean",
    findings: [{ rule: "crd/access-added" }],
  });
});

test("a lower tag that contains the release is no baseline", async () => {
  const repo = repositoryWith({ [FILE]: limited(5) }, "v1.0.0");
  commit(repo, { "a.md": "" }, "v2.0.0");
  commit(repo, { [FILE]: limited(10) }, "v1.0.1");
  expect(await check({ repo, mode: "release", head: "v2.0.0" })).toMatchObject({
    baseline: "v1.0.0",
    verdict: "clean",
  });
});

test.each([
  ["only the release's branch made", [], "warning"],
  ["the head had too, and took back", [10, 5], "breaking"],
])("an edit that %s", async (_name, onMain, verdict) => {
  const repo = repositoryWith({ [FILE]: limited(5) }, "v1.0.0");
  git(repo, "checkout", "--quiet", "-b", "release-1.0");
  commit(repo, { [FILE]: limited(10) }, "v1.0.1");
  git(repo, "checkout", "--quiet", "main");
  for (const maximum of onMain) commit(repo, { [FILE]: limited(maximum) });
  commit(repo, { "a.md": "" }, "v1.1.0");
  expect(await check({ repo, mode: "release" })).toMatchObject({ baseline: "v1.0.1", verdict });
});

test("no release fails against itself in the matrix, though it stores a version that it doesn't serve", async () => {
  const repo = repositoryWith(
    { [FILE]: toYaml(crdOf([version("v1", { type: "object" }, { served: false })])) },
    "v1.0.0",
  );
  expect(JSON.parse((await upgate(["matrix", "--repo", repo, "--format", "json"])).stdout).cells).toMatchObject([
    { works: true },
  ]);
});
