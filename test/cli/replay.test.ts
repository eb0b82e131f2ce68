import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check } from "../../src/index.ts";
import { replay } from "../../src/run/replay.ts";
import { toYaml } from "../../src/yaml/parse.ts";
import { crdWith, FILE, limited } from "../support/manifests.ts";
import { commit, folderWith, git, repositoryWith, upgate } from "../support/repository.ts";

function history() {
  const repo = repositoryWith({ [FILE]: limited(10) }, "v1.0.0");
  commit(repo, { "README.md": "Hello" });
  git(repo, "checkout", "--quiet", "-b", "side");
  commit(repo, { [FILE]: limited(7) });
  commit(repo, { [FILE]: limited(5) });
  git(repo, "checkout", "--quiet", "main");
  git(repo, "merge", "--quiet", "--no-ff", "side", "--message", "Merge \u001b[2J side");
  symlinkSync("config", join(repo, "linked"));
  commit(repo, { [FILE]: toYaml(crdWith({ type: "integer", maximum: 5, minimum: 0 })) }, "v1.1.0");
  commit(repo, { ".upgate.yaml": "nonsense: 1" });
  commit(repo, { ".upgate.yaml": null });
  commit(repo, { [FILE]: null });
  return repo;
}

test("a replay says of each change what a check of it says", async () => {
  const repo = history();
  const progress = [];
  const result = await replay({ repo, last: 100 }, (done, all) => progress.push(`${done}/${all}`));
  expect(result).toMatchObject({ stopped: 2, incomplete: 1, byCause: { "edge-value": { found: 1, stopped: 0 } } });
  expect(progress).toEqual(["0/6", "1/6", "2/6", "3/6", "4/6", "5/6"]);
  for (const { commit: head, passed, findings } of result.changes.filter(({ unchecked }) => unchecked.length === 0)) {
    const alone = await check({ repo, base: `${head}^`, head });
    expect({ passed, findings }).toEqual({
      passed: alone.passed,
      findings: alone.findings.filter(({ level }) => level !== "note"),
    });
  }
});

test("the command has a line for each change and totals, and tries a configuration on all of them", async () => {
  const cwd = history();
  const { status, stdout, stderr } = await upgate(["replay", "--last", "5"], { cwd });
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout.match(/^\w+(?= +\w{10} \d{4}-)/gm)).toEqual(["STOP", "pass", "UNREAD", "warn", "STOP"]);
  expect(stdout).toMatch(/crd\/removed +1 +1\n[\s\S]*edge-value +0 +1\n[\s\S]*stopped 2 of the last 5 changes on main/);
  expect(stdout).not.toContain("\u001b");
  const config = join(folderWith({ "c.yaml": "causes: {edge-value: breaking}" }), "c.yaml");
  const strict = await upgate(["replay", "--config", config, "--format", "json"], { cwd });
  expect(JSON.parse(strict.stdout)).toMatchObject({ stopped: 3, incomplete: 0 });
});

test("a break that stops a second change, when a patch ships it, is marked as a repeat", async () => {
  const cwd = repositoryWith({ [FILE]: limited(10), VERSION: "1.0.0" }, "v1.0.0");
  commit(cwd, { [FILE]: limited(5) });
  commit(cwd, { VERSION: "1.0.1" }, "v1.0.1");
  commit(cwd, { [FILE]: limited(3) });
  const { stdout } = await upgate(["replay"], { cwd });
  expect(stdout.match(/^\w+(?= +\w{10} \d{4}-)/gm)).toEqual(["STOP", "AGAIN", "STOP"]);
  expect(stdout).toMatch(/stopped 3 of the last 3 changes on main.\nAGAIN marks 1 stop /);
});
