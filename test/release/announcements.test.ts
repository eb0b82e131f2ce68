import { expect, test } from "vitest";
import { announcedInChangelogs, announcementIn } from "../../src/release/announcements.ts";
import { memoryTree } from "../../src/tree/tree.ts";

test.each([
  ["feat!: drop size", true],
  ["refactor(api)!: drop size", true],
  ["⚠️ Drop size", true],
  [":warning: Drop size", true],
  ["Drop size\r\n\r\nBREAKING CHANGE: use replicas", true],
  ["Squash (#7)\n\n* fix: a typo\n* feat!: drop size", true],
  ["Drop size\n\n```release-note\nACTION REQUIRED: use replicas\n```", true],
  ["feat: drop size!", false],
  ["Drop size\n\nfeat!: is how we mark breaks", false],
  ["Drop size\n\nBREAKING CHANGE: none", false],
  ["Drop size\n\n<!-- BREAKING CHANGE: say so here -->", false],
  ["Drop size\n\n- [ ] BREAKING CHANGE: tick this", false],
  ["Bump a\n\n<details>\n<blockquote>\n<li>ACTION REQUIRED: use b</li>\n</blockquote>\n</details>", false],
  ["Bump a\n\n### Release Notes\n\n<details>\na\n</details>\n\n<details>\nBREAKING CHANGE: use b\n</details>", false],
  ["Bump a\n\n<details>\n<blockquote>a</blockquote>\n</details>\n\nBREAKING CHANGE: use b", true],
  ["Explain `BREAKING CHANGE:` in the guide", false],
])("%j announces a break: %s", (message, isAnnounced) =>
  expect(announcementIn(message) !== undefined).toBe(isAnnounced),
);

test.each([
  ["feat(api)!: drop `size` (#7)", "drop `size` (#7)"],
  ["feat!: drop size\n\nBREAKING CHANGE: use\nreplicas.\nSigned-off-by: A <a@example.com>\n\nMore.", "use replicas."],
  ["⚠️ Drop [size](https://example.com)", "Drop size"],
])("the words of %j are %j", (message, words) => expect(announcementIn(message)).toBe(words));

const LOG = "# Changelog\n\n## Breaking changes\n\n- Drop colour.\n\n## Fixes\n\n- Mend a typo.\n";

test.each([
  [
    "an entry under a heading for breaks",
    LOG.replace("- Drop", "- Drop size,\n  for good.\n- Drop"),
    ["Drop size, for good."],
  ],
  ["an entry that is marked", `${LOG}- **Breaking:** drop size.\n`, ["drop size."]],
  ["an entry under the next heading", `${LOG}- Drop size.\n`, []],
  ["an entry that denies it", `${LOG}- Rename size (non-breaking).\n`, []],
  ["an entry that asks for nothing", `${LOG}- Rename size. No action required.\n`, []],
  ["a reworded entry", LOG.replace("Drop colour", "Remove colour"), []],
])("%s in the changelog announces %j", (_name, text, words) => {
  const [base, head] = [LOG, text].map((log) => memoryTree({ "CHANGELOG.md": log }));
  expect(announcedInChangelogs(base, head, ["CHANGELOG.md"]).map((entry) => entry.text)).toEqual(words);
});

test("a changelog whose bullets lose their indent announces nothing", () => {
  const [base, head] = [LOG.replaceAll("\n- ", "\n - "), LOG].map((log) => memoryTree({ "CHANGELOG.md": log }));
  expect(announcedInChangelogs(base, head, ["CHANGELOG.md"])).toEqual([]);
});

test("a fragment's words are its note, and its template's comments announce nothing", () => {
  const fragment = (type) =>
    memoryTree({ ".chloggen/a.yaml": `# One of 'breaking'\nchange_type: ${type}\nnote: Drop size.\n` });
  const found = (type) => announcedInChangelogs(memoryTree({}), fragment(type), [".chloggen/a.yaml"]);
  expect([found("breaking"), found("bug_fix")]).toEqual([
    [{ text: "Drop size.", file: ".chloggen/a.yaml", line: 2 }],
    [],
  ]);
});

test("the commits that a generator pastes after a squashed commit's footer announce nothing", () => {
  const log = "## Breaking changes\n\n* Drop size.\n\nSigned-off-by: A <a@example.com>\n\n* test: mend a typo\n";
  const found = announcedInChangelogs(memoryTree({}), memoryTree({ "CHANGELOG.md": log }), ["CHANGELOG.md"]);
  expect(found.map(({ text }) => text)).toEqual(["Drop size."]);
});

test.each([
  ["changelog/archive.md", LOG],
  ["docs/upgrade-testing.md", "⚠️ Never commit the .env file.\n"],
])("the new file %s announces nothing", (file, text) => {
  const [base, head] = [{}, { [file]: text }].map((more) => memoryTree({ "CHANGELOG.md": LOG, ...more }));
  expect(announcedInChangelogs(base, head, [file])).toEqual([]);
});
