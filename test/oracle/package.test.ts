import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { read } from "../support/docs.ts";
import { FILE, limited } from "../support/manifests.ts";
import { commit, folderWith, ROOT, repositoryWith, run, write } from "../support/repository.ts";

const withTypes = join(folderWith(), "dist");
beforeAll(async () => {
  expect(await run(process.execPath, ["scripts/bundle.mjs", withTypes], { cwd: ROOT })).toMatchObject({ status: 0 });
});

function published(folder) {
  for (const path of ["package.json", ...JSON.parse(read("package.json")).files])
    cpSync(path === "dist" ? withTypes : join(ROOT, path), join(folder, path), { recursive: true });
  return folder;
}

async function packed() {
  const cwd = published(folderWith());
  return join(cwd, JSON.parse((await run("npm", ["pack", "--json"], { cwd })).stdout)[0].filename);
}

function gitUrl() {
  const repo = published(repositoryWith({}));
  commit(repo, {});
  return `git+file://${repo}`;
}

const PROGRAM = `import { check, type Report } from "upgate";
const report: Report = await check({ base: "HEAD" });
// @ts-expect-error: a verdict is one of four words.
report.verdict === "fine";
console.log(report.findings[0]?.rule);
`;

const goProgram = (body) => `package main\n\nimport "flag"\n\nfunc main() {\n${body}\n}\n`;

/** Each command, and something that it prints. */
const COMMANDS = {
  check: "--workers is gone",
  "notes --mode pr": "--workers",
  [`diff ${FILE} ${FILE}`]: "PASS",
  replay: "at most 5",
  "graph widget.yaml": "stable",
  matrix: "1.0.0",
  "explain go/flag-removed": "flag",
  "waive --reason Unused": "No finding fails",
};

/** A project that has installed upgate, and whose working tree has a break. */
async function projectWith(source) {
  const cwd = repositoryWith({
    [FILE]: limited(10),
    ".gitignore": "node_modules\n",
    "package.json": '{"type": "module"}',
    "main.ts": PROGRAM,
  });
  const installed = await run("npm", ["install", "--offline", "--no-audit", "--no-save", source], { cwd });
  expect(installed.status, installed.stderr).toBe(0);
  write(cwd, { [FILE]: limited(5) });
  const [program, ...args] = parse(read(".pre-commit-hooks.yaml"))[0].entry.split(" ");
  expect(await run(join(cwd, "node_modules/.bin", program), args, { cwd })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("at most 5"),
  });
  return cwd;
}

const filesIn = (cwd) => readdirSync(join(cwd, "node_modules/upgate"), { recursive: true }).sort();

test("npm pack's package and a git URL install the same offline, with every command and a typed check()", async () => {
  const cwd = await projectWith(await packed());
  expect(filesIn(await projectWith(gitUrl()))).toEqual(filesIn(cwd));
  const compiled = await run(
    join(ROOT, "node_modules/.bin/tsc"),
    ["main.ts", "--strict", "--module", "nodenext", "--target", "es2023", "--skipDefaultLibCheck"],
    {
      cwd,
    },
  );
  expect(compiled).toMatchObject({ status: 0, stdout: "" });
  expect((await run(process.execPath, ["main.js"], { cwd })).stdout).toBe("crd/maximum-lowered\n");

  commit(
    cwd,
    { "go.mod": "module example.com/widget\n", "main.go": goProgram('flag.Int("workers", 1, "")') },
    "v1.0.0",
  );
  write(cwd, { "main.go": goProgram(""), "widget.yaml": read("examples/catalog/widget.yaml") });
  for (const [command, words] of Object.entries(COMMANDS))
    expect(await run(join(cwd, "node_modules/.bin/upgate"), command.split(" "), { cwd }), command).toMatchObject({
      stdout: expect.stringContaining(words),
      stderr: "",
    });
});
