// released.json is what the first release offered, and what it wrote. Neither file in this folder is ever regenerated.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { parseConfig } from "../../src/config/parse.ts";
import { missingFrom } from "../../src/data/collections.ts";
import * as library from "../../src/index.ts";
import { RULES } from "../../src/rulebook/rules.ts";
import { caseNamed, reportOnCase } from "../support/cases.ts";
import { read } from "../support/docs.ts";
import { FILE } from "../support/manifests.ts";
import { ROOT, upgate } from "../support/repository.ts";
import { project } from "../support/runner.ts";
import RELEASED from "./released.json" with { type: "json" };

test("every released rule id still exists", () => {
  expect(
    missingFrom(
      RULES.map(({ id }) => id),
      RELEASED.rules,
    ),
  ).toEqual([]);
});

test.each(Object.entries(RELEASED.flags))("upgate %s has its flags", async (command, flags) => {
  const { stdout } = await upgate([command, "--help"]);
  expect(stdout).toContain(`Usage: upgate ${command}`);
  expect(missingFrom(stdout.match(/--[a-z]+/g), flags)).toEqual([]);
});

test("the library has its exports and types, and the Action its inputs and outputs", () => {
  expect(Object.keys(library)).toEqual(expect.arrayContaining(RELEASED.exports));
  const declared = readFileSync(join(ROOT, "src/index.ts"), "utf8")
    .match(/^export type \{[^}]*\}/gm)
    .join()
    .match(/\w+/g);
  expect(missingFrom(declared, RELEASED.types)).toEqual([]);
  const { inputs, outputs } = parse(read("action.yml"));
  expect({ inputs, outputs }).toMatchObject(RELEASED.action);
});

test.each(RELEASED.reports)("the report on $name has every field that it had", async ({ name, report }) => {
  const [area, file] = name.split("/");
  const asReleased = (_key, value) =>
    value?.formerFingerprint ? { ...value, fingerprint: value.firstFingerprint ?? value.formerFingerprint } : value;
  expect(JSON.parse(JSON.stringify(await reportOnCase(caseNamed(area, file)), asReleased))).toMatchObject(report);
});

test("a configuration of version 1 opens whole", () => {
  const config = parseConfig(".upgate.yaml", RELEASED.configuration);
  expect(config).toMatchObject({
    rules: { "crd/enum-value-added": "warning", "copies/drifted": "off" },
    waivers: [{ subject: "widgets.example.com", path: "spec.size", reason: expect.stringContaining("Never read") }],
    kubernetes: { min: 21, max: 34 },
    skew: { minors: 1, successors: { 1.5: "3.6" } },
    labels: { breaking: "breaking-change", blocker: "release-blocker", approved: "breaking-change-approved" },
  });
  expect([config.excludes("hack/a.yaml"), config.includes("test/crds/a.yaml")]).toEqual([true, true]);
});

test("comments and an approval of version 1 carry on, and the migrated approval covers no later break", async () => {
  const { base, head, state } = RELEASED.pullRequest;
  const { github, act, push } = await project(base);
  push(head);
  github.state = structuredClone(state);
  expect([(await act()).status, (await act()).status]).toEqual([0, 0]);
  expect(github.state.comments.map(({ id }) => id)).toEqual(state.comments.map(({ id }) => id));
  expect(github.state.threads.map(({ id, body }) => [id, body.includes("Fixed")])).toEqual(
    state.threads.map(({ id }) => [id, false]),
  );
  push({ [FILE]: head[FILE].replace("self != 19", "self != 19 && self != 77") });
  expect((await act()).status).toBe(1);
});
