import { expect, test } from "vitest";
import { FILE, limited } from "../support/manifests.ts";
import { commit, git } from "../support/repository.ts";
import { project } from "../support/runner.ts";

/** A break that a pull request made some commits ago, and a one-deep checkout of the tag. */
async function releaseOverBreak(tag) {
  const { origin, github, act } = await project({ [FILE]: limited(10) }, "v1.0.0");
  commit(origin, { [FILE]: limited(5) });
  const made = git(origin, "rev-parse", "HEAD");
  Object.assign(github.pull, { state: "closed", merged_at: "2027-01-01T00:00:00Z", merge_commit_sha: made });
  commit(origin, { "README.md": "Widgets\n" });
  commit(origin, { "README.md": "Good widgets\n" }, tag);
  return { github, made, release: () => act({ event: "push", ref: `refs/tags/${tag}`, payload: {} }) };
}

test("a release names the change that made a break, and takes a label that was set after the merge", async () => {
  const { github, made, release } = await releaseOverBreak("v1.1.0");
  expect(await release()).toMatchObject({ status: 1, report: { findings: [{ madeIn: { commit: made } }] } });
  github.setLabel("breaking-change-approved", "maintainer");
  expect(await release()).toMatchObject({ status: 0, report: { findings: [{ declared: { by: "approval" } }] } });

  github.denied = /pulls$/;
  expect(await release()).toMatchObject({
    status: 1,
    report: { notices: [expect.stringContaining("pull-requests: read")] },
  });
});

test("a release takes the announcement in a pull request's text", async () => {
  const { github, release } = await releaseOverBreak("v1.1.0");
  Object.assign(github.pull, { title: "Lower the limit", body: "BREAKING CHANGE: size is at most 5." });
  expect(await release()).toMatchObject({ status: 0, report: { findings: [{ declared: { by: "announcement" } }] } });
});

test("no label lets a break into a patch", async () => {
  const { github, release } = await releaseOverBreak("v1.0.1");
  github.setLabel("breaking-change-approved", "maintainer");
  expect(await release()).toMatchObject({ status: 1, report: { waysOut: { version: "1.1.0" } } });
});
