import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { check } from "../../src/index.ts";
import { toYaml } from "../../src/yaml/parse.ts";
import { crdOf, FILE, limited, version } from "../support/manifests.ts";
import { commit, GIT_ENVIRONMENT, git, repositoryWith } from "../support/repository.ts";

/** v1.0.0 lacks the field that main has, and `change` tightens. */
function tighteningNewField() {
  const repo = repositoryWith({ [FILE]: toYaml(crdOf([version("v1", { type: "object" })])) }, "v1.0.0");
  commit(repo, { [FILE]: limited(10) });
  const base = git(repo, "rev-parse", "HEAD");
  git(repo, "checkout", "--quiet", "-b", "change");
  commit(repo, { [FILE]: limited(5) });
  git(repo, "checkout", "--quiet", "main");
  return { repo, base, checked: () => check({ repo, base, head: "change" }) };
}

test("a release that was cut while the change was open is the last release", async () => {
  const { repo, checked } = tighteningNewField();
  expect(await checked()).toMatchObject({ passed: true, baseline: "v1.0.0" });
  commit(repo, {}, "v1.1.0");
  expect(await checked()).toMatchObject({ passed: false, baseline: "v1.1.0" });
});

test("a commit's date doesn't pick the release", async () => {
  const { repo, base, checked } = tighteningNewField();
  git(repo, "tag", "v1.1.0", base);
  git(repo, "checkout", "--quiet", "change");
  const env = { ...GIT_ENVIRONMENT, GIT_COMMITTER_DATE: "2001-01-01T00:00:00Z" };
  execFileSync(
    "git",
    [
      "-C",
      repo,
      "-c",
      "user.name=Test",
      "-c",
      "user.email=test@example.com",
      "commit",
      "--quiet",
      "--amend",
      "--no-edit",
    ],
    { env },
  );
  expect(await checked()).toMatchObject({ passed: false, baseline: "v1.1.0" });
});

test("a change that was merged long ago is judged by the releases of its time", async () => {
  const { repo, checked } = tighteningNewField();
  git(repo, "merge", "--quiet", "change");
  commit(repo, {}, "v1.1.0");
  expect(await checked()).toMatchObject({ passed: true, baseline: "v1.0.0" });
});
