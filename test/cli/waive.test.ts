import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withWaivers } from "../../src/config/add-waivers.ts";
import { parseConfig } from "../../src/config/parse.ts";
import { PLACEHOLDER_REASON } from "../../src/model/report.ts";
import { FILE, limited } from "../support/manifests.ts";
import { commit, repositoryWith, upgate, write } from "../support/repository.ts";

const WAIVER = { rule: "crd/removed", reason: "no: it's #1" };

test.each([
  "",
  "# Only a comment",
  "---\n# Ours\nkubernetes:   {min: 1.30}   # Oldest\n...\n",
  "waivers:\n- rule: crd/renamed   # Old\n  reason: |\n    Two\n    lines\n\n# Later\nexclude: [hack]\n",
  "  waivers:\n      - {rule: crd/renamed, reason: Old} # Flow\n",
])("adding a waiver to %j leaves every line as it was", (text) => {
  const edited = withWaivers(text, [WAIVER]);
  expect(parseConfig("c", edited).waivers.at(-1)).toMatchObject(WAIVER);
  expect(edited.split("\n")).toEqual(expect.arrayContaining(text.split("\n")));
  expect(parseConfig("c", edited).waivers.slice(0, -1)).toEqual(parseConfig("c", text).waivers);
});

test.each(["waivers: [] # None\n", "waivers: # None\n", "{versioning: minor} # None\n", "--- # None\n"])(
  "adding a waiver to %j keeps its comment",
  (text) => {
    const edited = withWaivers(text, [WAIVER]);
    expect([parseConfig("c", edited).waivers, edited]).toMatchObject([[WAIVER], expect.stringContaining("# None")]);
  },
);

test("one command adopts upgate in mid-cycle, and a later break still fails", async () => {
  const cwd = repositoryWith({ [FILE]: limited(10), VERSION: "1.1.0", ".upgate.yaml": "# Ours\r\n" }, "v1.0.0");
  commit(cwd, { [FILE]: limited(5) });
  const release = async (...args) => upgate([...args, "--mode", "release"], { cwd });
  const waive = () => release("waive", "--reason", "Never read.", "--until", "1.1.0");
  expect((await release("check")).status).toBe(1);
  expect(await waive()).toMatchObject({ status: 0, stdout: expect.stringContaining("Added 1 waiver to .upgate.yaml") });
  const written = readFileSync(join(cwd, ".upgate.yaml"), "utf8");
  expect(written).toMatch(/^# Ours\r\n[\s\S]*until: 1.1.0\r\n/);
  expect((await release("notes")).stdout).toContain("Why: Never read.");
  expect([(await release("check")).status, (await waive()).stdout]).toEqual([
    0,
    expect.stringContaining("nothing was written"),
  ]);
  write(cwd, { [FILE]: null });
  expect((await release("check")).status).toBe(1);
});

test("waive refuses the placeholder, a bad version and a link, and writes nothing", async () => {
  const cwd = repositoryWith({ [FILE]: limited(10), "other.yaml": "" });
  write(cwd, { [FILE]: limited(5) });
  const statusOf = async (...args) => (await upgate(["waive", "--reason", ...args], { cwd })).status;
  expect([await statusOf(PLACEHOLDER_REASON), await statusOf("Fine.", "--until", "soon")]).toEqual([2, 2]);
  symlinkSync("other.yaml", join(cwd, ".upgate.yaml"));
  expect([await statusOf("Fine."), readFileSync(join(cwd, "other.yaml"), "utf8")]).toEqual([2, ""]);
});
