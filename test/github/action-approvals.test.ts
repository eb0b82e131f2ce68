import { expect, test } from "vitest";
import { FILE, limited } from "../support/manifests.ts";
import { commit, git } from "../support/repository.ts";
import { breakingPull } from "../support/runner.ts";

const APPROVED = "breaking-change-approved";
const OTHER_FILE = "config/crd/gadgets.yaml";
const other = (maximum) => limited(maximum).replaceAll("example.com", "gadgets.example.com");

/** From a fork, where upgate can record nothing, and with the label's own run dropped. */
async function approvedFork() {
  const made = await breakingPull({ isBuilt: true });
  made.github.isReadOnly = true;
  made.github.setLabel(APPROVED, "maintainer");
  return made;
}

const failing = ({ report }) => report.findings.filter(({ fails }) => fails).map(({ message }) => message);

test("a fork's approval outlasts a later label and a harmless push, and passes the merge queue", async () => {
  const { github, act, push, pullEvent, origin } = await approvedFork();
  github.setLabel("lgtm", "maintainer");
  expect((await act({ payload: pullEvent("labeled", { label: { name: "lgtm" } }) })).status).toBe(0);
  push({ "README.md": "Widgets\n" });
  expect((await act()).status).toBe(0);
  const merge_group = {
    head_ref: "refs/heads/gh-readonly-queue/main/pr-1-abc",
    base_sha: git(origin, "rev-parse", "main"),
  };
  expect(await act({ event: "merge_group", payload: { merge_group } })).toMatchObject({
    status: 0,
    outputs: { verdict: "breaking" },
  });
});

test("a break that is pushed after the label needs a new one, though its commit is dated before it", async () => {
  const { github, act, push, origin } = await approvedFork();
  push({ [FILE]: limited(3) });
  expect(Date.parse(git(origin, "log", "-1", "--format=%cI", "change"))).toBeLessThan(
    Date.parse(github.state.events[0].created_at),
  );
  expect(await act()).toMatchObject({ status: 1, summary: expect.stringContaining("set it again") });
  github.setLabel(APPROVED, "maintainer");
  expect((await act()).status).toBe(0);
});

test("a run for another fork's branch of the same name is no record of this one", async () => {
  const { github, act, push } = await breakingPull();
  const [first] = github.runs;
  push({ [FILE]: limited(3) });
  github.runs = [first];
  github.startRun(github.pull.head.sha, { full_name: "stranger/widget" });
  github.setLabel(APPROVED, "maintainer");
  expect((await act()).status).toBe(1);
});

test("a pull request that its author opened with the label is approved as it was opened", async () => {
  const { github, act } = await breakingPull();
  github.runs = [];
  github.setLabel(APPROVED, "author");
  expect(await act()).toMatchObject({ status: 1, summary: expect.stringContaining("no workflow run shows") });
  github.startRun(github.pull.head.sha);
  expect((await act()).status).toBe(0);
});

test.each([
  [/actions\/runs/, "Add `actions: read`"],
  [/events/, "`pull-requests: read`"],
])(
  "where the token can't read %s, the label doesn't count, and the report says what to add",
  async (denied, advice) => {
    const { github, act } = await approvedFork();
    github.denied = denied;
    expect(await act()).toMatchObject({ status: 1, summary: expect.stringContaining(advice) });
  },
);

test("a workflow without actions: read still takes the approval from the label's own run", async () => {
  const { github, act, push, pullEvent } = await breakingPull({ isBuilt: true });
  github.denied = /actions\/runs/;
  github.setLabel(APPROVED, "maintainer");
  expect((await act({ payload: pullEvent("labeled", { label: { name: APPROVED } }) })).status).toBe(0);
  push({ "README.md": "Widgets\n" });
  expect((await act()).status).toBe(0);
});

test("a label that was set for another base doesn't count", async () => {
  const { github, act } = await approvedFork();
  github.note({ event: "base_ref_changed" });
  expect(await act()).toMatchObject({ status: 1, summary: expect.stringContaining("another base branch") });
});

test("a push to main passes for the break that its pull request approved, and for no other", async () => {
  const { github, act, push, origin } = await approvedFork();
  push({ [OTHER_FILE]: other(10) }, "main");
  const before = git(origin, "rev-parse", "main");
  git(origin, "checkout", "--quiet", "main");
  commit(origin, { [FILE]: limited(5) });
  const squashed = git(origin, "rev-parse", "main");
  const pushed = () => act({ event: "push", ref: "refs/heads/main", payload: { before, commits: [{ id: squashed }] } });
  expect((await pushed()).status).toBe(1);
  Object.assign(github.pull, { state: "closed", merged_at: "2027-02-01T00:00:00Z", merge_commit_sha: squashed });
  expect(await pushed()).toMatchObject({ status: 0, outputs: { verdict: "breaking" } });
  commit(origin, { [OTHER_FILE]: other(7) });
  expect(failing(await pushed())).toEqual(["spec.size now allows at most 7; it allowed 10."]);
  github.denied = /commits/;
  expect((await pushed()).summary).toContain("`pull-requests: read`");
  expect(github.writes()).toEqual([]);
});
