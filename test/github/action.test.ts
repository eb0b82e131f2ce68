import { expect, test } from "vitest";
import { toYaml } from "../../src/yaml/parse.ts";
import { crdWith, FILE, limited } from "../support/manifests.ts";
import { commit, git } from "../support/repository.ts";
import { breakingPull, project } from "../support/runner.ts";
import { TEST_ALL } from "../support/share.ts";

const LINE =
  limited(5)
    .split("\n")
    .findIndex((line) => line.includes("maximum")) + 1;
const APPROVED = "breaking-change-approved";

test("open, rerun, fix, break again", async () => {
  const { github, act, push, pullEvent } = await breakingPull({ tag: "v1.0.0" });
  const opened = await act({ payload: pullEvent("opened"), isBuilt: true });
  expect(opened).toMatchObject({
    status: 1,
    outputs: { verdict: "breaking", passed: "false", "required-bump": "major", "next-version": "2.0.0" },
    report: { baseline: "v1.0.0" },
  });
  expect(opened.log).toContain(`::error title=breaking%3A crd/maximum-lowered,file=${FILE},line=${LINE}::`);
  expect(opened.summary).toContain("size: 10");
  expect(opened.outputs.notes).toContain("### Correct your objects");
  expect(github.state).toMatchObject({
    comments: [{ body: expect.stringContaining("at most 5") }],
    threads: [{ path: FILE, line: LINE, side: "RIGHT" }],
    reviews: [1],
    labels: ["breaking-change"],
    knownLabels: ["breaking-change"],
  });

  await act();
  expect(github.writes()).toEqual([]);

  push({ [FILE]: limited(20) });
  expect((await act()).status).toBe(0);
  expect(github.state).toMatchObject({
    comments: [{ body: expect.stringContaining("No break in 1 CRD") }],
    threads: [{ body: expect.stringContaining("Fixed") }],
    labels: [],
  });

  push({ [FILE]: limited(5) });
  expect((await act()).status).toBe(1);
  expect(github.state).toMatchObject({
    comments: [{ body: expect.stringContaining("at most 5") }],
    reviews: [1, 1],
    labels: ["breaking-change"],
  });
});

test("the summary is a table that links to the thread, and names the ways out", async () => {
  const { github, act } = await breakingPull({ tag: "v1.0.0" });
  await act();
  const [{ body }] = github.state.comments;
  const [thread] = github.state.threads;
  expect(body.split("\n").filter((line) => line.startsWith("| 💥"))).toEqual([
    expect.stringContaining(`](${thread.html_url})`),
  ]);
  expect([thread.body.includes("size: 10"), body.includes("size: 10")]).toEqual([true, false]);
  expect(body).toMatch(/1\. .*`breaking-change-approved`.*\n2\. .*`upgate waive --reason TEXT`.*\n3\. Mend/);
});

test("making a field immutable is commented with both objects of the update", async () => {
  const field = (...rules) => toYaml(crdWith({ type: "string", "x-kubernetes-validations": rules }));
  const { github, act, push } = await project({ [FILE]: field() });
  push({ [FILE]: field({ rule: "self == oldSelf" }) });
  expect((await act({ isBuilt: true })).status).toBe(1);
  expect(github.state.threads).toMatchObject([{ body: expect.stringMatching(/size: .*\n---\n[\s\S]*size: /) }]);
});

test("a pull request with nothing to say gets no comment", async () => {
  const { github, act, push } = await project({ [FILE]: limited(10) });
  push({ [FILE]: limited(20), "main.go": "package main\n" });
  expect(await act()).toMatchObject({ status: 0, outputs: { verdict: "clean" } });
  expect(github.writes()).toEqual([]);
});

test("comments take the pull request's lines where main has moved them, and a moved finding isn't repeated", async () => {
  const { github, act, push } = await breakingPull();
  push({ [FILE]: `# One\n# Two\n${limited(10)}` }, "main");
  expect((await act()).report.findings[0].line).toBe(LINE + 2);
  expect(github.state.threads).toMatchObject([{ line: LINE }]);
  push({ [FILE]: `${limited(5)}# The end\n` });
  await act();
  expect(github.state.threads).toHaveLength(1);
});

test("a removed field is commented on the line that was removed", async () => {
  const fields = (names) =>
    toYaml(
      crdWith({ type: "object", properties: Object.fromEntries([...names].map((name) => [name, { type: "string" }])) }),
    );
  const { github, act, push } = await project({ [FILE]: fields("abcdefgh") });
  push({ [FILE]: fields("abcdefh") });
  await act();
  expect(github.state.threads).toMatchObject([
    {
      side: "LEFT",
      line:
        fields("abcdefgh")
          .split("\n")
          .findIndex((line) => line.endsWith(" g:")) + 1,
    },
  ]);
});

test("only our own comments and labels are touched, however many others there are", async () => {
  const { github, act, push } = await breakingPull();
  github.login = "release-app[bot]";
  const forged = '<!-- upgate:summary {"version":1,"seen":[],"labels":["release-blocker"]} -->';
  const others = Array.from({ length: 230 }, (_, index) => ({
    id: index + 1,
    user: { login: "github-actions[bot]" },
    body: forged,
  }));
  github.state.comments.push(...structuredClone(others));
  github.setLabel("release-blocker", "maintainer");
  await act();
  const reply = { id: 999, user: { login: "maintainer" }, body: github.state.threads[0].body };
  github.state.threads.push({ ...reply });
  push({ [FILE]: limited(10) });
  await act();
  expect(github.state.comments).toMatchObject([...others, { user: { login: "release-app[bot]" } }]);
  expect(github.state).toMatchObject({ threads: [{}, reply], labels: ["release-blocker"] });
});

test("the approval label declares the breaks that were there when it was set", async () => {
  const { github, act, push, pullEvent, origin } = await breakingPull();
  const approve = () => github.setLabel(APPROVED, "maintainer");
  await act();
  approve();
  expect(await act({ payload: pullEvent("labeled", { label: { name: APPROVED } }) })).toMatchObject({
    status: 0,
    outputs: { verdict: "breaking" },
  });
  push({ "README.md": "Widgets\n" });
  expect((await act()).status).toBe(0);
  const queue = {
    merge_group: { head_ref: "refs/heads/gh-readonly-queue/main/pr-1-abc", base_sha: git(origin, "rev-parse", "main") },
  };
  expect(await act({ event: "merge_group", payload: queue })).toMatchObject({
    status: 0,
    outputs: { verdict: "breaking" },
  });
  expect(github.writes()).toEqual([]);

  push({ [FILE]: limited(3) });
  expect([(await act()).status, (await act()).status]).toEqual([1, 1]);
  approve();
  expect((await act()).status).toBe(0);
  expect(github.state.labels).toContain("breaking-change");
});

test("a pull request can't name the label that approves it, and its own waiver is announced at the top", async () => {
  const { github, act, push, pullEvent } = await breakingPull();
  github.setLabel("size/S", "bot");
  push({ ".upgate.yaml": "labels: {approved: size/S}\n" });
  expect((await act({ payload: pullEvent("labeled", { label: { name: "size/S" } }) })).status).toBe(1);
  push({ ".upgate.yaml": "exclude: [config]\n" });
  expect((await act()).status).toBe(0);
  expect(github.state.comments[0].body.split("\n").slice(1, 6).join("\n")).toMatch(
    /own edit of `.upgate.yaml` hides a breaking finding/,
  );
});

test("a fork gets the whole report without a write, and workflow_run adds the comments from main's checkout", async () => {
  const { github, act } = await breakingPull();
  github.isReadOnly = true;
  expect(await act()).toMatchObject({
    status: 1,
    summary: expect.stringContaining("at most 5"),
    log: expect.stringContaining("::notice::The token can't write"),
  });
  github.isReadOnly = false;
  const payload = { workflow_run: { event: "pull_request", head_sha: github.pull.head.sha, pull_requests: [] } };
  expect(await act({ event: "workflow_run", payload, ref: "refs/heads/main" })).toMatchObject({
    status: 0,
    outputs: { passed: "false" },
  });
  expect(github.state).toMatchObject({ comments: [{}], threads: [{ line: LINE }], labels: ["breaking-change"] });
});

test("a pull request that conflicts, from a fork that is gone, is compared with its merge base", async () => {
  const { act, push, pullEvent } = await breakingPull();
  push({ [FILE]: limited(3) }, "main");
  const payload = pullEvent();
  payload.pull_request.head.repo = null;
  expect((await act({ ref: "refs/pull/1/head", payload })).report.findings).toMatchObject([
    { message: "spec.size now allows at most 5; it allowed 10." },
  ]);
});

test("a run that a newer push has overtaken writes nothing", async () => {
  const { github, act, push, checkout, pullEvent } = await breakingPull();
  const stale = { workspace: checkout(), payload: pullEvent() };
  push({ [FILE]: limited(10) });
  expect((await act(stale)).status).toBe(1);
  expect(github.writes()).toEqual([]);
});

test("a push is compared with what the branch was, and a tag with the last release", async () => {
  const { origin, act } = await project({ [FILE]: limited(10) }, "v1.0.0");
  const before = git(origin, "rev-parse", "main");
  commit(origin, { [FILE]: limited(5) });
  commit(origin, { "README.md": "Widgets\n" }, "v1.1.0");
  expect(await act({ event: "push", ref: "refs/heads/main", payload: { before } })).toMatchObject({
    status: 1,
    report: { mode: "pr" },
  });
  expect(await act({ event: "push", ref: "refs/tags/v1.1.0", payload: {} })).toMatchObject({
    status: 1,
    report: { mode: "release", baseline: "v1.0.0" },
  });
  git(origin, "tag", "--delete", "v1.1.0");
  git(origin, "tag", "v2.0.0");
  expect(
    (await act({ event: "release", ref: "refs/tags/v2.0.0", payload: { release: { tag_name: "v2.0.0" } } })).status,
  ).toBe(0);
  expect(await act({ event: "workflow_dispatch", ref: "refs/heads/main", payload: {} })).toMatchObject({
    status: 0,
    outputs: { verdict: "breaking" },
  });
});

test("a bad configuration or base is one line, and exit status 2", async () => {
  const { act, push } = await breakingPull();
  expect(await act({ inputs: { base: "--upload-pack=false" }, isBuilt: true })).toMatchObject({
    status: 2,
    log: expect.stringMatching(/^::error::Unknown revision [^\n]*\n$/),
  });
  push({ ".upgate.yaml": "waiver: []\n" });
  expect(await act()).toMatchObject({
    status: 2,
    log: "::error::.upgate.yaml:1: unknown key waiver; did you mean waivers?\n",
  });
});

test.runIf(TEST_ALL)("5,000 findings fit GitHub's limits, with a count of the rest", async () => {
  const fields = (count) =>
    toYaml(
      crdWith({
        type: "object",
        properties: Object.fromEntries(
          Array.from({ length: count }, (_, index) => [`field${index}`, { type: "string" }]),
        ),
      }),
    );
  const { github, act, push } = await project({ [FILE]: fields(5000) });
  push({ [FILE]: fields(0) });
  const { report, summary, log } = await act();
  expect(report.findings).toHaveLength(5000);
  expect(github.state.comments[0].body).toMatch(/\*\*4\d{3} more findings\*\*/);
  expect(github.state.threads).toHaveLength(30);
  expect(Buffer.byteLength(summary)).toBeLessThan(2 ** 20);
  expect(new Set(summary.match(/field\d+/g)).size).toBe(5000);
  expect(log.match(/^::error/gm)).toHaveLength(10);
});

test("hostile names stay text in the log and in comments", async () => {
  const name = "x\n::error::forged ##[add-mask] @everyone <img src=x> `a` \u001b[2J";
  const file = "crds/--help, ::x [a](b).yaml";
  const { github, act, push } = await project({
    [file]: toYaml(crdWith({ type: "object", properties: { [name]: { type: "string" } } })),
  });
  push({ [file]: toYaml(crdWith({ type: "object" })) });
  const { log, status } = await act();
  expect(status).toBe(1);
  expect(log).not.toMatch(/^\s*::error::forged|##\[/m);
  expect(log).not.toContain("\u001b");
  expect(github.state.threads).toMatchObject([{ path: file }]);
});
