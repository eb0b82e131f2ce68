import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseConfig } from "../../src/config/parse.ts";
import { toYaml } from "../../src/yaml/parse.ts";
import { crdWith, FILE, limited } from "../support/manifests.ts";
import { commit, git, ROOT, repositoryWith, upgate, write } from "../support/repository.ts";

const WORKFLOW = ".github/workflows/upgate.yml";
const read = (folder, file) => readFileSync(join(folder, file), "utf8");
const text = (more) => toYaml(crdWith({ type: "string", ...more }));

test("init lowers a cause that kept stopping merged changes, and says what that spares", async () => {
  const cwd = repositoryWith({ [FILE]: text({}) }, "v1.0.0");
  commit(cwd, { [FILE]: text({ maxLength: 20 }) }, "v1.1.0");
  commit(cwd, { [FILE]: text({ maxLength: 20, minLength: 3 }) }, "v1.2.0");
  commit(cwd, { [FILE]: text({ maxLength: 9, minLength: 3 }) }, "v1.3.0");
  const { status, stdout } = await upgate(["init"], { cwd });
  expect([status, stdout]).toEqual([0, expect.stringContaining("stopped 1 with this configuration, and 3 without")]);
  expect(parseConfig("c", read(cwd, ".upgate.yaml"))).toMatchObject({
    versioning: "declared",
    causes: { "new-validation": "warning" },
    declaredBy: expect.not.arrayContaining(["announcement"]),
  });
  expect(read(ROOT, "README.md")).toContain(read(cwd, WORKFLOW));
});

test("init follows a project that announces its breaks and releases them as majors", async () => {
  const cwd = repositoryWith({ [FILE]: limited(10) }, "v1.0.0");
  for (const major of [2, 3]) {
    write(cwd, { [FILE]: limited(10 - major) });
    git(cwd, "commit", "--quiet", "--all", "--message", "feat!: lower the limit");
    commit(cwd, {}, `v${major}.0.0`);
  }
  expect((await upgate(["init"], { cwd })).stdout).toContain("stopped 0 with this configuration, and 2 without");
  expect(parseConfig("c", read(cwd, ".upgate.yaml"))).toMatchObject({
    versioning: "semver",
    declaredBy: expect.arrayContaining(["announcement"]),
  });
});

test("init leaves alone what exists", async () => {
  const own = { ".upgate.yaml": "rules: {crd/maximum-lowered: warning}\n", [WORKFLOW]: "name: ours\n" };
  const cwd = repositoryWith({ [FILE]: limited(10), ...own }, "v1.0.0");
  commit(cwd, { [FILE]: limited(5) });
  expect((await upgate(["init"], { cwd })).stdout).toContain("stopped 0 with this configuration, and 1 without");
  expect(git(cwd, "status", "--porcelain")).toBe("");
});
