// The two files that `upgate init` writes.

import { DEFAULT_CONFIG } from "../config/config.ts";
import { counted, listed } from "../data/words.ts";
import type { Cause } from "../model/cause.ts";
import type { Habits } from "../run/habits.ts";

export const WORKFLOW_FILE = ".github/workflows/upgate.yml";

export const STARTER_WORKFLOW = `name: upgate
on:
  pull_request:
    types: [opened, synchronize, reopened, edited, labeled, unlabeled]
permissions:
  actions: read
  contents: read
  issues: write
  pull-requests: write
concurrency: upgate-\${{ github.ref }}
jobs:
  upgate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: OWNER/upgate@v0
        with:
          fetch: true
`;

/** Fewer cases than this show no habit. */
const LEAST_CASES = 2;

function versioningLines({ releasedAs }: Habits): string[] {
  const counts = ["major", "minor", "patch"].map(
    (bump) => [bump, releasedAs.filter((other) => other === bump).length] as const,
  );
  const shipped = listed(
    counts.filter(([, count]) => count > 0).map(([bump, count]) => `${count} in a ${bump} release`),
  );
  if (releasedAs.length >= LEAST_CASES && releasedAs.every((bump) => bump === "major"))
    return [
      `# All ${releasedAs.length} released breaks went out in major releases, so only such a bump or a waiver lets one in.`,
      "versioning: semver",
    ];
  return [
    ...(shipped ? [`# Past breaks went out: ${shipped}.`] : []),
    "# A break stops the change that makes it. Once declared, it may go into any release but a patch.",
    "versioning: declared",
  ];
}

function declaringLines({ stops, announced }: Habits): string[] {
  const ways = [...DEFAULT_CONFIG.declaredBy, "announcement"].join(", ");
  const isHabit = announced >= LEAST_CASES && 2 * announced >= stops;
  const seen = stops > 0 ? [`# ${announced} of ${counted(stops, "past break")} came with an announcement.`] : [];
  return [
    ...seen,
    `# With announcement here, "feat!:" in a title or "BREAKING CHANGE:" in a message declares a break.`,
    `${isHabit ? "" : "# "}declaredBy: [${ways}]`,
  ];
}

const WHEN: Partial<Record<Cause, string>> = {
  "new-validation": "only added a check where there was none",
  "alpha-version": "only broke alpha versions",
};

function causeLines({ byCause }: Habits): string[] {
  const known = byCause.filter(([cause]) => WHEN[cause]);
  if (known.length === 0) return [];
  const lines = known.flatMap(([cause, count]) => [
    `  # ${counted(count, "merged change")} ${WHEN[cause]}. With warning, that stops no change.`,
    `  ${cause}: ${count >= LEAST_CASES ? "warning" : "breaking"}`,
  ]);
  return ["causes:", ...lines];
}

export function starterConfig(habits: Habits, changes: number): string {
  const sections = [
    [`# Written by upgate init, from the last ${counted(changes, "change")}.`],
    versioningLines(habits),
    declaringLines(habits),
    causeLines(habits),
  ];
  return `${sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}
