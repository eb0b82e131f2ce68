import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { parseConfig } from "../src/config/parse.ts";
import { generatedFiles } from "../src/output/generated.ts";
import { blocksIn, PAGES, read } from "./support/docs.ts";
import { FILE, limited } from "./support/manifests.ts";
import { BUILT, commit, folderWith, git, ROOT, repositoryWith, run, write } from "./support/repository.ts";
import { shareOf } from "./support/share.ts";

test.each(Object.entries(generatedFiles()))("%s is fresh", (path, text) =>
  expect(read(path), "run npm run generate").toBe(text),
);

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const targets = [
    ...read(page)
      .replace(/```[\s\S]*?```|`.*?`/g, "")
      .matchAll(/\]\((?!https:|#)([^)#]+)/g),
  ].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(ROOT, dirname(page), target)))).toEqual([]);
});

test.each(blocksIn("yaml").filter(({ text }) => text.startsWith("# .upgate.yaml")))(
  "a configuration in $page is valid, for editors too",
  ({ text }) => {
    expect(parseConfig(".upgate.yaml", text).file).toBe(".upgate.yaml");
    const validate = new Ajv({ strict: false }).compile(JSON.parse(read("upgate.schema.json")));
    expect([validate(parse(text)), validate({ ...parse(text), other: 1 })]).toEqual([true, false]);
  },
);

const commands = blocksIn("sh")
  .flatMap(({ text }) => text.split("\n"))
  .filter((line) => /^(upgate|node dist\/cli\.js) /.test(line));

test.each(shareOf(new Set(commands)))("%s runs", async (command) => {
  const repo = repositoryWith(
    {
      [FILE]: limited(10),
      "catalog/widget.yaml": read("examples/catalog/widget.yaml"),
      "old.yaml": limited(10),
      "new.yaml": limited(5),
    },
    "v1.0.0",
  );
  git(repo, "update-ref", "refs/remotes/origin/main", "HEAD");
  commit(repo, { [FILE]: limited(20) }, "v1.1.0");
  write(repo, { "live.yaml": "apiVersion: v1\nkind: List\nitems: []\n" });
  const bin = folderWith({ upgate: `exec "${process.execPath}" "${join(BUILT, "cli.js")}" "$@"` });
  const { status, stderr } = await run(
    "sh",
    ["-c", command.replace(/^(upgate|node dist\/cli\.js)/, `sh ${bin}/upgate`)],
    {
      cwd: command.startsWith("node") ? ROOT : repo,
    },
  );
  expect([0, 1], stderr).toContain(status);
  expect(stderr).toBe("");
});

test("the README's example shows its break, and no false alarm", async () => {
  const { status, stdout } = await run(
    "sh",
    ["-c", commands.find((line) => line.startsWith("node")).replace("dist", BUILT)],
    { cwd: ROOT },
  );
  expect(status).toBe(1);
  expect(stdout).toMatch(/spec\.replicas now allows at most 5[\s\S]*1 break and 1 note/);
});
