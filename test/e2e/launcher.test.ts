import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, ROOT, upgate } from "../support/repository.ts";

const diffWith = (env) => upgate(["diff", "examples/before", "examples/after"], { cwd: ROOT, env });

test("the answer is the same with the code cache, with another build's, and with none", async () => {
  const XDG_CACHE_HOME = folderWith({ file: "" });
  const plain = await diffWith({ XDG_CACHE_HOME, NODE_DISABLE_COMPILE_CACHE: "1" });
  expect([plain.status, readdirSync(XDG_CACHE_HOME)]).toEqual([1, ["file"]]);
  expect([await diffWith({ XDG_CACHE_HOME }), await diffWith({ XDG_CACHE_HOME })]).toEqual([plain, plain]);

  const file = join(XDG_CACHE_HOME, "upgate", readdirSync(join(XDG_CACHE_HOME, "upgate"))[0]);
  const [digest] = readFileSync(file, "latin1").match(/^.{64}/);
  writeFileSync(file, "0".repeat(10_000));
  expect(await diffWith({ XDG_CACHE_HOME })).toEqual(plain);
  expect(readFileSync(file, "latin1").startsWith(digest)).toBe(true);
  expect(await diffWith({ XDG_CACHE_HOME: join(XDG_CACHE_HOME, "file") })).toEqual(plain);
});
