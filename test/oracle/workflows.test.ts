import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { blocksIn, read } from "../support/docs.ts";
import { ROOT, repositoryWith, run } from "../support/repository.ts";

const own = readdirSync(join(ROOT, ".github/workflows")).map((name) => ({
  page: name,
  text: read(`.github/workflows/${name}`),
}));

test.each([...blocksIn("yaml").filter(({ text }) => /^jobs:/m.test(text)), ...own])(
  "actionlint passes a workflow of $page",
  async ({ text }) => {
    // As a local action, its inputs and outputs are checked against action.yml.
    const files = {
      ".github/workflows/a.yml": text.replace(/OWNER\/upgate@\w+/g, "./"),
      "action.yml": read("action.yml"),
      "dist/index.js": "",
    };
    expect(await run("actionlint", ["-no-color"], { cwd: repositoryWith(files) })).toMatchObject({
      status: 0,
      stdout: "",
    });
  },
);
