// Which commit a change is compared with, where a wrong choice would let a break pass.

import { expect, test } from "vitest";
import { FILE, limited } from "../support/manifests.ts";
import { commit, git } from "../support/repository.ts";
import { breakingPull, project } from "../support/runner.ts";

const MAIN = "refs/heads/main";
const APPROVED = "breaking-change-approved";
const repository = { default_branch: "main" };

test("a forced push to the default branch is compared with what the branch was", async () => {
  const { origin, act } = await project({ [FILE]: limited(10) });
  const before = git(origin, "rev-parse", "main");
  commit(origin, { [FILE]: limited(5) });
  commit(origin, { "README.md": "Widgets" });
  const pushed = (from) => act({ event: "push", ref: MAIN, payload: { repository, forced: true, before: from } });
  expect(await pushed(before)).toMatchObject({ status: 1, outputs: { verdict: "breaking" } });
  expect((await pushed("1".repeat(40))).status).toBe(2);
});

test.each(["main", "origin/main"])("the base %s is origin's, whatever a reused runner remembers", async (base) => {
  const { origin, act, push, checkout } = await project({ [FILE]: limited(5) });
  const workspace = checkout(MAIN);
  for (const ref of ["refs/remotes/origin/main", MAIN]) git(workspace, "update-ref", ref, "HEAD");
  commit(origin, { [FILE]: limited(10) });
  git(origin, "branch", "--force", "change", "main");
  push({ [FILE]: limited(5) });
  git(workspace, "fetch", "--quiet", "--depth=1", "origin", "refs/pull/1/merge");
  git(workspace, "checkout", "--quiet", "--detach", "FETCH_HEAD");
  expect((await act({ workspace, inputs: { base } })).status).toBe(1);
});

/** Pull request 1 breaks, and 2, which is harmless, is behind it in the queue. */
async function queueOfTwo() {
  const made = await breakingPull();
  const { origin, github } = made;
  const ahead = git(origin, "rev-parse", "refs/pull/1/merge");
  git(origin, "update-ref", "refs/heads/gh-readonly-queue/main/pr-1-abc", ahead);
  git(origin, "checkout", "--quiet", "--detach", ahead);
  commit(origin, { "README.md": "Widgets" });
  const ref = "refs/heads/gh-readonly-queue/main/pr-2-def";
  git(origin, "update-ref", ref, "HEAD");
  github.openAnother();
  const events = {
    merge_group: { merge_group: { head_ref: ref, base_sha: ahead } },
    push: { repository, before: "0".repeat(40) },
  };
  return { ...made, queued: (event) => made.act({ event, ref, payload: events[event] }) };
}

test.each(["merge_group", "push"])(
  "on %s, an entry of a queue answers for the one ahead, with its approval",
  async (event) => {
    const { github, queued } = await queueOfTwo();
    expect((await queued(event)).status).toBe(1);
    github.setLabel(APPROVED, "maintainer");
    expect(await queued(event)).toMatchObject({ status: 0, outputs: { verdict: "breaking" } });
  },
);

test("an approval that doesn't count is said not to", async () => {
  const { github, act } = await breakingPull();
  github.setLabel(APPROVED, github.login);
  expect(await act()).toMatchObject({ status: 1, summary: expect.stringContaining("upgate itself") });
  github.fault = () => ({ when: "before", status: 403 });
  expect(await act()).toMatchObject({ status: 1, summary: expect.stringContaining("can't be read") });
});
