// Plays GitHub's runner: a one-deep checkout, the event, and the Action.

import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { once } from "../../src/data/cache.ts";
import { runAction } from "../../src/github/run-action.ts";
import { startGitHub } from "./fake-github.ts";
import { FILE, limited } from "./manifests.ts";
import { BUILT, commit, folderWith, GIT_ENVIRONMENT, git, repositoryWith, run } from "./repository.ts";

/** Starting Node for each of some hundred runs would take most of the suite's time. */
async function inThisProcess(env) {
  let stdout = "";
  for (const [name, value] of Object.entries({ INPUT_MODE: "", INPUT_BASE: "", INPUT_PATH: "", ...env }))
    vi.stubEnv(name, value);
  const writing = vi.spyOn(process.stdout, "write").mockImplementation((text) => {
    stdout += text;
    return true;
  });
  const status = await runAction().finally(() => {
    writing.mockRestore();
    vi.unstubAllEnvs();
  });
  return { status, stdout, stderr: "" };
}

export async function project(files, tag = undefined) {
  const origin = repositoryWith(files, tag);
  appendFileSync(join(origin, ".git/config"), "[uploadpack]\nallowAnySHA1InWant = true\nallowFilter = true\n");
  git(origin, "branch", "change");
  const github = await startGitHub();
  onTestFinished(github.stop);
  const changedFiles = () =>
    git(origin, "diff", "--name-only", "-z", "main...change")
      .split("\0")
      .filter(Boolean)
      .map((filename) => ({ filename, patch: git(origin, "diff", "main...change", "--", filename) }));

  /** Commits to a branch, and renews the pull request's merge commit unless it conflicts. */
  function push(changes, branch = "change") {
    git(origin, "checkout", "--quiet", branch);
    commit(origin, changes);
    git(origin, "update-ref", "refs/pull/1/head", "change");
    github.files = once(changedFiles);
    github.pull.head.sha = git(origin, "rev-parse", "change");
    if (branch === "change") github.startRun(github.pull.head.sha);
    git(origin, "checkout", "--quiet", "--detach", "main");
    try {
      git(origin, "merge", "--quiet", "--no-ff", "--message", "Merge", "change");
      git(origin, "update-ref", "refs/pull/1/merge", "HEAD");
    } catch {
      git(origin, "merge", "--abort");
      git(origin, "update-ref", "-d", "refs/pull/1/merge");
    }
  }

  /** With `sparse`, only that folder is checked out, and no other file's content is fetched. */
  function checkout(ref = "refs/pull/1/merge", { workspace = folderWith(), sparse = undefined } = {}) {
    git(workspace, "init", "--quiet", "--template=");
    git(workspace, "remote", "add", "origin", `file://${origin}`);
    git(
      workspace,
      "fetch",
      "--quiet",
      "--no-tags",
      "--depth=1",
      ...(sparse ? ["--filter=blob:none"] : []),
      "origin",
      ref,
    );
    if (sparse) git(workspace, "sparse-checkout", "set", sparse);
    git(workspace, "checkout", "--quiet", "--detach", "FETCH_HEAD");
    return workspace;
  }

  const pullEvent = (action = "synchronize", more = {}) => ({
    action,
    pull_request: structuredClone({ ...github.pull, labels: github.state.labels.map((name) => ({ name })) }),
    ...more,
  });

  async function act({
    event = "pull_request",
    payload = pullEvent(),
    ref = "refs/pull/1/merge",
    workspace = checkout(ref),
    inputs = {},
    isBuilt = false,
    environment = {},
  } = {}) {
    const temp = folderWith({ "event.json": JSON.stringify(payload), output: "", summary: "" });
    const env = {
      ...GIT_ENVIRONMENT,
      ...environment,
      GITHUB_API_URL: `${github.url}/api/v3`,
      GITHUB_GRAPHQL_URL: `${github.url}/api/graphql`,
      GITHUB_SERVER_URL: github.url,
      GITHUB_REPOSITORY: "example/widget",
      GITHUB_EVENT_NAME: event,
      GITHUB_EVENT_PATH: join(temp, "event.json"),
      GITHUB_REF: ref,
      GITHUB_WORKSPACE: workspace,
      GITHUB_OUTPUT: join(temp, "output"),
      GITHUB_STEP_SUMMARY: join(temp, "summary"),
      RUNNER_TEMP: temp,
      ...Object.fromEntries(
        Object.entries({ token: "test-token", config: ".upgate.yaml", ...inputs }).map(([name, value]) => [
          `INPUT_${name.toUpperCase()}`,
          value,
        ]),
      ),
    };
    github.requests.length = 0;
    const { status, stdout, stderr } = await (isBuilt
      ? run(process.execPath, [join(BUILT, "index.js")], { env, cwd: workspace })
      : inThisProcess(env));
    expect([...github.problems, stderr].filter(Boolean)).toEqual([]);
    const outputs = Object.fromEntries(
      [...readFileSync(env.GITHUB_OUTPUT, "utf8").matchAll(/^([\w-]+)<<(\S+)\n(.*?)\n\2$/gms)].map(
        ([, name, , value]) => [name, value],
      ),
    );
    const report = existsSync(outputs.report ?? "") ? JSON.parse(readFileSync(outputs.report, "utf8")) : undefined;
    return { status, log: stdout, outputs, report, summary: readFileSync(env.GITHUB_STEP_SUMMARY, "utf8") };
  }

  return { origin, github, push, checkout, pullEvent, act };
}

/** A pull request that lowers a limit. With `isBuilt`, every run is of the bundle. */
export async function breakingPull({ tag = undefined, isBuilt = false } = {}) {
  const made = await project({ [FILE]: limited(10) }, tag);
  made.push({ [FILE]: limited(5) });
  return { ...made, act: (options = {}) => made.act({ isBuilt, ...options }) };
}
