import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { toSarif } from "../../src/output/sarif.ts";
import { compare, crdWith, FILE, limited } from "../support/manifests.ts";
import { project } from "../support/runner.ts";

const digest = (text) => createHash("sha256").update(text).digest("hex").slice(0, 12);
const FORMER = digest(
  "crd/maximum-lowered\nwidgets.example.com/v1\nspec.size\nspec.size now allows at most 5; it allowed 10.",
);
const lowered = (more = {}, options = {}) => compare({ [FILE]: limited(10) }, { [FILE]: limited(5), ...more }, options);

test("a waiver with a released fingerprint still declares its finding, and no other", async () => {
  const config = { ".upgate.yaml": `waivers: [{fingerprint: "${FORMER}", reason: Meant.}]` };
  expect((await lowered(config)).findings).toMatchObject([{ formerFingerprint: FORMER, declared: { by: "waiver" } }]);
  expect((await lowered({ ...config, [FILE]: limited(4) })).passed).toBe(false);
});

test("a program that approves by a released fingerprint keeps working", async () => {
  expect((await lowered({}, { isApproved: (fingerprint) => fingerprint === FORMER })).passed).toBe(true);
});

test("SARIF has the released fingerprint under its old name, and a break is an error", async () => {
  const report = await lowered();
  expect(toSarif(report).runs[0].results).toMatchObject([
    { level: "error", partialFingerprints: { "upgate/v1": FORMER, "upgate/v2": report.findings[0].fingerprint } },
  ]);
  expect(report.findings[0].fingerprint).not.toBe(FORMER);
});

test("an approval and a thread of version 2 carry on, and cover no later break", async () => {
  const patterned = (pattern) => JSON.stringify(crdWith({ type: "string", pattern }));
  const { github, act, push } = await project({ [FILE]: patterned("^.*$") });
  push({ [FILE]: patterned("^a") });
  await act();
  const former = digest(
    'crd/pattern-narrowed\nwidgets.example.com/v1\nspec.size\nspec.size must now match ^a, which refuses "", which was valid.',
  );
  const state = {
    version: 2,
    approval: { event: null, breaks: [former.slice(0, 8) + digest('"^a"').slice(0, 8)] },
    labels: [],
  };
  const [[summary], [thread]] = [github.state.comments, github.state.threads];
  summary.body = `<!-- upgate:summary ${JSON.stringify(state)} -->`;
  thread.body = `<!-- upgate:finding ${former} -->\nA break.`;
  github.state.labels.push("breaking-change-approved");
  expect((await act()).status).toBe(0);
  expect(github.state.comments[0].body).toContain('"version":3');
  expect(github.state.threads).toMatchObject([{ id: thread.id, body: expect.stringContaining("must now match") }]);
  push({ [FILE]: patterned("^aa") });
  expect((await act()).status).toBe(1);
});
