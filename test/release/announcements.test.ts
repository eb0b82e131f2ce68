import { expect, test } from "vitest";
import { announces, changelogAnnounces } from "../../src/release/announcements.ts";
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
  ["Explain `BREAKING CHANGE:` in the guide", false],
])("%j announces a break: %s", (message, isAnnounced) => expect(announces(message)).toBe(isAnnounced));

const LOG = "# Changelog\n\n## Breaking changes\n\n- Drop colour.\n\n## Fixes\n\n- Mend a typo.\n";

test.each([
  ["an entry under a heading for breaks", LOG.replace("- Drop", "- Drop size.\n- Drop"), true],
  ["an entry that is marked", `${LOG}- **Breaking:** drop size.\n`, true],
  ["an entry under the next heading", `${LOG}- Drop size.\n`, false],
  ["an entry that denies it", `${LOG}- Rename size (non-breaking).\n`, false],
  ["a reworded entry", LOG.replace("Drop colour", "Remove colour"), false],
])("%s in the changelog announces a break: %s", (_name, text, isAnnounced) =>
  expect(changelogAnnounces(memoryTree({ "CHANGELOG.md": LOG }), memoryTree({ "CHANGELOG.md": text }))).toBe(
    isAnnounced,
  ),
);
