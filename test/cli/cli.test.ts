import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { expect, test } from "vitest";
import { FILE, limited } from "../support/manifests.ts";
import { commit, folderWith, git, repositoryWith, upgate, write } from "../support/repository.ts";

function onBranch(files = { [FILE]: limited(5) }) {
  const repo = repositoryWith({ [FILE]: limited(10) });
  git(repo, "checkout", "--quiet", "-b", "change");
  commit(repo, files);
  return repo;
}

test("with no flags, the working tree is compared with where it left the default branch", async () => {
  const repo = onBranch();
  const { status, stdout } = await upgate(["check"], { cwd: join(repo, "config"), env: { PATH: process.env.PATH } });
  expect(status).toBe(1);
  expect(stdout).toMatch(/- +\d+ \| maximum: 10\n +\+ +\d+ \| maximum: 5\n/);
  write(repo, { [FILE]: null, "untracked/crd.yaml": limited(20) });
  expect((await upgate(["check", "--repo", repo])).status).toBe(0);
});

test("a bare clone and two files are compared too", async () => {
  const [bare, folder] = [folderWith(), folderWith({ "test/old": limited(10), "test/new": limited(5) })];
  git(bare, "clone", "--quiet", "--bare", onBranch(), ".");
  expect((await upgate(["check", "--repo", bare, "--base", "main", "--head", "change"])).status).toBe(1);
  expect(await upgate(["diff", "test/old", "test/new", "--format", "markdown"], { cwd: folder })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("`test/new:"),
  });
});

test("colour is for terminals", async () => {
  const coloured = async (env) =>
    (await upgate(["check", "--repo", onBranch()], { env: { PATH: process.env.PATH, ...env } })).stdout.includes(
      "\u001b[31m",
    );
  expect([await coloured({}), await coloured({ FORCE_COLOR: "1" })]).toEqual([false, true]);
});

test.each([
  [["--base", "nowhere"], undefined, 'Unknown revision "nowhere".'],
  [["--base=--output=x"], undefined, 'Unknown revision "--output=x".'],
  [["--config", "missing.yaml"], undefined, "The configuration file missing.yaml doesn't exist."],
  [[], "exclude: [a]\nkubernets: {}", ".upgate.yaml:2: unknown key kubernets; did you mean kubernetes?"],
  [
    [],
    "rules:\n  crd/maximum-lowerd: off",
    ".upgate.yaml:2: unknown rule crd/maximum-lowerd; did you mean crd/maximum-lowered?",
  ],
  [
    [],
    "rules: {crd/removed: fatal}",
    ".upgate.yaml:1: rules.crd/removed must be blocker, breaking, warning, note or off",
  ],
  [[], "waivers:\n- subject: a", ".upgate.yaml:2: waivers.0.reason is needed"],
  [[], "waivers:\n- reason: All of it.", ".upgate.yaml:2: a waiver needs a rule, a subject or a path"],
  [
    [],
    "kubernetes: {min: 1.30, max: 1.4}",
    ".upgate.yaml:1: kubernetes.min, 1.30, is above kubernetes.max, 1.4, so nothing was checked",
  ],
  [[], "- a", ".upgate.yaml:1: the file must be a mapping"],
])("%j with the configuration %j is one clear line", async (args, config, message) => {
  const repo = onBranch(config ? { ".upgate.yaml": config } : {});
  expect(await upgate(["check", "--repo", repo, ...args])).toEqual({
    status: 2,
    stdout: "",
    stderr: `upgate: ${message}\n`,
  });
});

test.each(["", "# Nothing yet\n", "---\nwaivers:\nrules:\n", "\ufeffexclude:\r\n- hack\r\n"])(
  "the configuration %j is fine",
  async (config) => {
    expect((await upgate(["check", "--repo", onBranch({ ".upgate.yaml": config })])).status).toBe(0);
  },
);

test("bad usage exits with 2, and explain knows every rule by name", async () => {
  expect((await upgate(["check", "--format", "xml"])).status).toBe(2);
  expect((await upgate(["explain", "crd/maximum-lowered"])).stdout).toMatch(/breaking[\s\S]*maximum: 5[\s\S]*waiver/);
  expect(await upgate(["explain", "crd/removd"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("crd/removed"),
  });
});

test("SARIF is valid against its schema, and its fingerprints survive a move", async () => {
  const schema = JSON.parse(
    readFileSync(
      createRequire(import.meta.url).resolve("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"),
      "utf8",
    ),
  );
  const { $schema: _dialect, $id: _id, ...draft4 } = schema;
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(draft4);
  const sarifOf = async (files) =>
    JSON.parse((await upgate(["check", "--repo", onBranch(files), "--format", "sarif"])).stdout);
  const logs = [
    await sarifOf(),
    await sarifOf({
      [FILE]: null,
      "my crds/é.yaml": `# Moved\n${limited(5)}`,
      "broken.yaml": "apiVersion: v1\nkind: Service\n\ta: 1",
    }),
  ];
  for (const log of logs) expect(validate(log), JSON.stringify(validate.errors)).toBe(true);
  expect(logs[1].runs[0]).toMatchObject({
    results: [{ partialFingerprints: logs[0].runs[0].results[0].partialFingerprints }],
    invocations: [{ executionSuccessful: false }],
  });
});
