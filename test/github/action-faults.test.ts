import { expect, test } from "vitest";
import { persistently } from "../../src/github/client.ts";
import { toYaml } from "../../src/yaml/parse.ts";
import { crdWith, FILE, limited } from "../support/manifests.ts";
import { breakingPull, project } from "../support/runner.ts";
import { shareOf } from "../support/share.ts";

/** A run that has to lift a label, set another, edit the summary, mark a thread and open one. */
async function busyRun() {
  const made = await project({ [FILE]: limited(10) });
  made.push({ [FILE]: toYaml(crdWith({ type: "integer", maximum: 10 }, { scope: "Cluster" })) });
  await made.act();
  made.push({ [FILE]: limited(5) });
  return made;
}

// A summary that doesn't wait for a failing review gets another id.
const withoutIds = (state) =>
  JSON.parse(
    JSON.stringify(state, (key, value) => (["id", "created_at"].includes(key) ? undefined : value)).replace(
      /#comment-\d+/g,
      "",
    ),
  );

test.each([
  ["a first run", breakingPull, { status: 502, headers: { "retry-after": "0" } }],
  ["a later run", busyRun, { status: 0 }],
])(
  "whichever request of %s fails, before or after it takes effect, the end is the same",
  async (_name, prepare, fault) => {
    const { github, act, checkout } = await prepare();
    const [start, workspace] = [structuredClone(github.state), checkout()];
    const undisturbed = await act({ workspace });
    const [expected, requests, writes] = [withoutIds(github.state), [...github.requests], github.writes()];
    expect(github.writes().length).toBeGreaterThan(3);
    const settled = new Set();
    for (const [failing, request] of shareOf(requests.entries())) {
      // A read has no effect to come after.
      for (const when of writes.includes(request) ? ["before", "after"] : ["before"]) {
        github.state = structuredClone(start);
        github.fault = (index) => (index === failing ? { ...fault, when } : undefined);
        expect((await act({ workspace })).status).toBe(undisturbed.status);
        expect(withoutIds(github.state), `request ${failing}, ${when}`).toEqual(expected);
        github.fault = () => undefined;
        // A run depends on nothing but the state, so one that has been rerun needn't be again.
        if (settled.has(JSON.stringify(github.state))) continue;
        settled.add(JSON.stringify(github.state));
        await act({ workspace });
        expect(github.writes()).toEqual([]);
      }
    }
  },
);

test("a rate limit is waited out", async () => {
  const { github, act } = await breakingPull();
  github.fault = (index) =>
    index === 8 ? { when: "before", status: 403, headers: { "retry-after": "1" } } : undefined;
  await act();
  expect(github.state).toMatchObject({ comments: [{}], threads: [{}], labels: ["breaking-change"] });
});

test("a review that GitHub can't place leaves the finding in the summary", async () => {
  const { github, act } = await breakingPull();
  github.files = () => [{ filename: FILE }];
  expect((await act()).status).toBe(1);
  expect(github.state).toMatchObject({
    comments: [{ body: expect.stringContaining("at most 5") }],
    threads: [],
    labels: ["breaking-change"],
  });
});

test("while GitHub is down the verdict stands, and the next run catches up", async () => {
  const { github, act } = await breakingPull();
  github.fault = () => ({ when: "before", status: 503, headers: { "retry-after": "0" } });
  expect(await act()).toMatchObject({
    status: 1,
    outputs: { verdict: "breaking" },
    log: expect.stringContaining("may be out of date"),
  });
  github.fault = () => undefined;
  await act();
  expect(github.state).toMatchObject({ comments: [{}], threads: [{}], labels: ["breaking-change"] });
});

test("a review that keeps failing doesn't keep the summary and the label from being written", async () => {
  const { github, act } = await breakingPull();
  github.fault = (index) =>
    github.requests[index].endsWith("/reviews")
      ? { when: "before", status: 502, headers: { "retry-after": "0" } }
      : undefined;
  expect((await act()).log).toContain("may be out of date");
  expect(github.state).toMatchObject({
    comments: [{ body: expect.stringContaining("at most 5") }],
    threads: [],
    labels: ["breaking-change"],
  });
});

test("all the waits of a run share one allowance", async () => {
  const client = { patience: { leftMs: 25 } };
  let calls = 0;
  const throttled = async () => {
    calls++;
    throw { status: 403, response: { headers: { "retry-after": "0.01" } } };
  };
  await expect(persistently(client, throttled)).rejects.toMatchObject({ status: 403 });
  expect(calls).toBe(3);
  await expect(persistently(client, throttled)).rejects.toMatchObject({ status: 403 });
  expect(calls).toBe(4);
});

test("a run that can't be completed takes back the pass in the comment, and keeps its state", async () => {
  const { github, act, push } = await project({ [FILE]: limited(10) });
  push({ [FILE]: toYaml(crdWith({ type: "integer", maximum: 10, default: 1 })) });
  await act();
  const [marker] = github.state.comments[0].body.split("\n");
  expect(github.state.comments[0].body).toContain("**passes**");
  push({ [FILE]: limited(5), ".upgate.yaml": "bogus: 1" });
  expect((await act()).status).toBe(2);
  expect(github.state.comments[0].body.split("\n")[0]).toBe(marker);
  expect(github.state.comments[0].body).toMatch(/\*\*fails\*\*.*unknown key bogus/);
});
