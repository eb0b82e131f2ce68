import { listed } from "../../data/words.ts";
import { defineRule } from "../../model/finding.ts";
import type { Refusing } from "../../model/rule.ts";

const FAST = "channels/fast.yaml: {name: fast, versions: [4.1.0, 4.1.1, 4.1.2]}";
const stable = (versions: string): string =>
  `channels/stable.yaml: {name: stable, feeder: {name: fast}, versions: [${versions}]}`;
const block = (from: string): string => `{blocked-edges/4.1.1.yaml: {to: 4.1.1, from: '${from}'}}`;

export const invalidGraph = defineRule({
  id: "cincinnati/invalid-graph",
  level: "blocker",
  title: "Cincinnati refuses the graph",
  absolute: true,
  why: "Cincinnati can't serve a graph with a repeated version, an edge to nowhere, a cycle, or data that doesn't parse.",
  fix: "Correct the file.",
  example: ["files", `{${FAST}}`, block("4[.](1")],
  nearMiss: ["(1", "(1)"],
  task: "check-path",
  words: ({ reason }: Refusing) => `${reason}.`,
});
export const idlePattern = defineRule({
  id: "cincinnati/pattern-matches-nothing",
  level: "warning",
  title: "A blocked edge's pattern matches no release",
  absolute: true,
  why: "from is matched against the version with its architecture, as in 4.1.0+amd64, so this pattern blocks nothing.",
  fix: "End the pattern with [+].*$ instead of $.",
  example: ["files", `{${FAST}}`, block("^4[.]1[.]0$")],
  nearMiss: ["0$", "0[+].*$"],
  task: "internal",
  words: ({ pattern, to }: { pattern: string; to: string }) =>
    `The pattern ${pattern} matches no release, so no edge into ${to} is blocked.`,
});
export const riskIncomplete = defineRule({
  id: "cincinnati/risk-incomplete",
  level: "blocker",
  title: "A conditional block lacks a part of its risk",
  absolute: true,
  why: "Cincinnati reads the file neither as a block nor as a risk. It logs that and skips it, so the edges stay recommended.",
  fix: "Give all of url, name, message and matchingRules, or none of them.",
  example: ["files", `{${FAST}}`, "{blocked-edges/4.1.1.yaml: {to: 4.1.1, from: .*, name: SlowStart}}"],
  nearMiss: [", name: SlowStart", ""],
  task: "internal",
  words: ({ lacks }: { lacks: readonly string[] }, at) =>
    `The block of edges into ${at.name} has no ${listed(lacks)}, so Cincinnati skips it, and it blocks nothing.`,
});

export const promotedPastFeeder = defineRule({
  id: "cincinnati/promoted-past-feeder",
  level: "warning",
  title: "A release is promoted past its feeder channel",
  absolute: true,
  why: "The release skips the channel that it should soak in, or was marked there as one that must go no further.",
  fix: "Promote it to the feeder first, or lift its tombstone.",
  example: ["files", `{${FAST}, ${stable("4.1.0")}}`, `{${stable("4.1.0, 4.1.3")}}`],
  nearMiss: ["4.1.3", "4.1.2"],
  task: "internal",
  words: ({ versions, feeder, trouble }: { versions: string[]; feeder: string | undefined; trouble: string }, at) =>
    `${at.name} gains ${listed(versions)}, which its feeder ${feeder} ${trouble}.`,
});

export const schemaRaised = defineRule({
  id: "cincinnati/schema-version-raised",
  level: "warning",
  title: "The graph data's schema version rises",
  why: "An update service that doesn't know the new version stops building the graph, and its clusters get no updates.",
  fix: "Release update services that know the new version first.",
  example: ["files", "{version: 1.0.0, channels/fast.yaml: {name: fast, versions: [4.1.0]}}", "{version: 1.1.0}"],
  nearMiss: ["1.1.0", "0.9.0"],
  task: "check-reliance",
  words: ({ was, now }: { was: string; now: string }) =>
    `The graph data now has the schema version ${now}; it had ${was}.`,
});
