import { expect, test } from "vitest";
import { FILE, limited } from "../support/manifests.ts";
import { folderWith } from "../support/repository.ts";
import { breakingPull, project } from "../support/runner.ts";
import { archiveOf, repositoryRoutes, serving } from "../support/servers.ts";

test("fail-on decides the step's status, and never passed", async () => {
  const { act, checkout } = await breakingPull();
  const workspace = checkout();
  for (const [level, status] of [
    ["warning", 1],
    ["blocker", 0],
    ["never", 0],
  ])
    expect(await act({ workspace, inputs: { "fail-on": level, token: "" } }), level).toMatchObject({
      status,
      outputs: { passed: "false" },
    });
  expect(await act({ workspace, inputs: { "fail-on": "often" } })).toMatchObject({
    status: 2,
    log: expect.stringContaining("blocker or never"),
  });
  expect(await act({ workspace, inputs: { "fail-on": "never", base: "nowhere" } })).toMatchObject({
    status: 0,
    outputs: { passed: "false" },
  });
});

test("without comments and labels nothing is written, the summary is an output, and an approval still counts", async () => {
  const { act, github, pullEvent } = await breakingPull();
  const inputs = { comment: "false", labels: "false", "fail-on": "warning" };
  expect(await act({ inputs })).toMatchObject({
    status: 1,
    outputs: { summary: expect.stringContaining("now allows at most 5") },
  });
  expect(github.state).toMatchObject({ comments: [], labels: [] });
  github.setLabel("breaking-change-approved", "maintainer");
  const payload = pullEvent("labeled", {
    label: { name: "breaking-change-approved" },
    sender: { login: "maintainer" },
  });
  expect(await act({ inputs, payload })).toMatchObject({ status: 0 });
  await act({ inputs: { comment: "false" } });
  expect(github.state).toMatchObject({ comments: [], labels: ["breaking-change-approved", "breaking-change"] });
});

test("objects are tried, and the summary output is the comment", async () => {
  const { act, github } = await breakingPull();
  const objects = folderWith({
    "a.yaml": "{apiVersion: example.com/v1, kind: Widget, metadata: {name: big}, spec: {size: 8}}",
  });
  const { outputs } = await act({ inputs: { objects: `\n${objects}\n` } });
  expect(outputs.summary).toContain("It affects Widget big");
  expect(github.state.comments[0].body).toContain(outputs.summary);
});

test("a break that only the author's words show gets the label, and passes", async () => {
  const { act, github, push } = await project({ [FILE]: limited(10), "main.rs": "old" });
  push({ "main.rs": "new" });
  github.pull.title = "feat!: run jobs in order of age";
  expect(await act()).toMatchObject({
    status: 0,
    outputs: { notes: expect.stringContaining("- run jobs in order of age") },
  });
  expect(github.state.labels).toEqual(["breaking-change"]);
});

test("fetch asks the hosts that the base names, and none that the pull request adds", async () => {
  const archive = (version) => archiveOf({ "Chart.yaml": `{apiVersion: v2, name: kit, version: ${version}}` }, "kit/");
  const routes = repositoryRoutes("kit", { "1.0.0": archive("1.0.0"), "1.1.0": archive("1.1.0") });
  const [known, other] = [await serving(routes), await serving(routes)];
  const chart = (version, { url }) => ({
    "Chart.yaml": `{apiVersion: v2, name: a, version: 1.0.0, dependencies: [{name: kit, version: ${version}, repository: "${url}"}]}`,
  });
  const { act, push } = await project(chart("1.0.0", known));
  const fetching = { inputs: { fetch: "true" }, environment: { XDG_CACHE_HOME: folderWith() } };
  push(chart("1.1.0", known));
  expect(await act(fetching)).toMatchObject({ status: 0 });
  expect(known.paths()).toContain("/kit-1.1.0.tgz");
  expect(JSON.stringify(known.requests)).not.toContain("test-token");
  push({ ...chart("1.1.0", other), ".upgate.yaml": `fetch: {hosts: ["${other.host}"]}` });
  expect(await act(fetching)).toMatchObject({ status: 2 });
  expect(other.requests).toEqual([]);
});
