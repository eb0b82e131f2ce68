import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { FILE, limited } from "../support/manifests.ts";
import { commit, git } from "../support/repository.ts";
import { breakingPull, project } from "../support/runner.ts";

const MAIN = "refs/heads/main";
const repository = { default_branch: "main" };
const built = (tag = undefined) => breakingPull({ tag, isBuilt: true });
const BREAKING = { status: 1, outputs: { verdict: "breaking" } };

test.each([[{ mode: "release" }], [{}]])("workflow_run after a tag checks that release, given %j", async (inputs) => {
  const { origin, act } = await project({ [FILE]: limited(10) }, "v1.0.0");
  commit(origin, { [FILE]: limited(5) }, "v1.1.0");
  const workflow_run = { event: "push", head_branch: "v1.1.0", head_sha: git(origin, "rev-parse", "main") };
  commit(origin, { [FILE]: limited(10) });
  expect(
    await act({ event: "workflow_run", ref: MAIN, payload: { workflow_run }, inputs, isBuilt: true }),
  ).toMatchObject({
    status: 1,
    report: { mode: "release", baseline: "v1.0.0" },
  });
});

test("issue_comment checks the pull request, and can't serve an issue or do without a token", async () => {
  const { act, github } = await built();
  const comment = (issue, inputs) => act({ event: "issue_comment", ref: MAIN, payload: { issue }, inputs });
  expect(await comment({ number: 1, pull_request: {} })).toMatchObject(BREAKING);
  expect(github.state).toMatchObject({ comments: [{}], threads: [{}] });
  expect(await comment({ number: 7 })).toMatchObject({ status: 2, log: expect.stringContaining("on an issue") });
  expect((await comment({ number: 1, pull_request: {} }, { token: "" })).status).toBe(2);
});

test("workflow_dispatch with mode pr compares a branch with the default one, and that one with nothing", async () => {
  const { act } = await built();
  const dispatch = (ref) => act({ event: "workflow_dispatch", ref, payload: { repository }, inputs: { mode: "pr" } });
  expect(await dispatch("refs/heads/change")).toMatchObject(BREAKING);
  expect(await dispatch(MAIN)).toMatchObject({ status: 2, log: expect.stringContaining("give the input base") });
});

test("a new base is checked against, though the merge commit is still for the old one", async () => {
  const { act, github, origin, pullEvent, checkout } = await built();
  await act();
  const stale = { workspace: checkout(), payload: pullEvent() };
  git(origin, "branch", "stacked", "change");
  github.pull.base = { ref: "stacked", sha: git(origin, "rev-parse", "stacked") };
  const payload = pullEvent("edited", { changes: { base: { ref: { from: "main" } } } });
  expect(await act({ payload })).toMatchObject({ status: 0, outputs: { verdict: "clean" } });
  expect(github.state.labels).toEqual([]);
  await act(stale);
  expect(github.writes()).toEqual([]);
});

test("a merged pull request keeps its record, whether a label comes late or a run ends late", async () => {
  const { act, github, origin, pullEvent, checkout } = await built();
  const late = { workspace: checkout(), payload: pullEvent() };
  const sha = git(origin, "rev-parse", "main");
  git(origin, "branch", "--force", "main", "refs/pull/1/merge");
  Object.assign(github.pull, { state: "closed", base: { ref: "main", sha } });
  const payload = pullEvent("labeled", { label: { name: "backport" } });
  expect(await act({ payload, ref: MAIN })).toMatchObject({ status: 0, outputs: { verdict: "breaking" } });
  expect(github.writes()).toEqual([]);
  expect(await act({ payload: pullEvent("closed"), ref: MAIN })).toMatchObject(BREAKING);
  await act(late);
  expect(github.state).toMatchObject({ comments: [], threads: [], labels: [] });
});

test("two open pull requests on one commit both get their comments", async () => {
  const { act, github } = await built();
  const other = github.openAnother();
  const workflow_run = { event: "pull_request", head_sha: github.pull.head.sha };
  await act({ event: "workflow_run", ref: MAIN, payload: { workflow_run } });
  const commented = { comments: [{}], threads: [{}], labels: ["breaking-change"] };
  expect([github.state, other.state]).toMatchObject([commented, commented]);
});

test("the next run clears the threads and summaries of two runs at once, and keeps what people answered", async () => {
  const { act, github } = await built();
  await act();
  const [[thread], [summary]] = [github.state.threads, github.state.comments];
  const reply = (id, to) => ({ id, in_reply_to_id: to, user: { login: "author" }, body: "Why?" });
  github.state.threads.push({ ...thread, id: 101 }, { ...thread, id: 102 }, reply(103, 101), reply(104, 102));
  github.state.comments.push({ ...summary, id: 105 });
  await act();
  expect(github.state).toMatchObject({
    threads: [
      { id: 101, body: thread.body },
      { body: expect.stringContaining("another thread") },
      { id: 103 },
      { id: 104 },
    ],
    comments: [{ id: summary.id }],
  });
  await act();
  expect(github.writes()).toEqual([]);
});

test("annotations take the head's lines where the base has moved", async () => {
  const { act, push } = await built();
  const lineIn = ({ log }) => /^::error .*line=(\d+)/m.exec(log)[1];
  const before = lineIn(await act());
  push({ [FILE]: `# One\n# Two\n${limited(10)}` }, "main");
  expect(lineIn(await act())).toBe(before);
});

test("a waived break is no result in the SARIF output", async () => {
  const { act, push } = await built();
  const results = async () => JSON.parse(readFileSync((await act()).outputs.sarif, "utf8")).runs[0].results;
  expect(await results()).toMatchObject([{ ruleId: "crd/maximum-lowered" }]);
  push({ ".upgate.yaml": "waivers: [{rule: crd/maximum-lowered, reason: Larger ones never worked.}]\n" });
  expect(await results()).toEqual([]);
});
