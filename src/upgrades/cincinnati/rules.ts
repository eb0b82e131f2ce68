import { defineRule } from "../../model/rule.ts";

const FAST = "channels/fast.yaml: {name: fast, versions: [4.1.0, 4.1.1, 4.1.2]}";
const stable = (versions: string): string =>
  `channels/stable.yaml: {name: stable, feeder: {name: fast}, versions: [${versions}]}`;
const block = (from: string): string => `{blocked-edges/4.1.1.yaml: {to: 4.1.1, from: '${from}'}}`;

export const invalidGraph = defineRule({
  id: "cincinnati/invalid-graph",
  level: "blocker",
  absolute: true,
  why: "Cincinnati can't serve a graph with a repeated version, an edge to nowhere, a cycle, or data that doesn't parse.",
  fix: "Correct the file.",
  example: ["files", `{${FAST}}`, block("4[.](1")],
});
export const idlePattern = defineRule({
  id: "cincinnati/pattern-matches-nothing",
  level: "warning",
  absolute: true,
  why: "from is matched against the version with its architecture, as in 4.1.0+amd64, so this pattern blocks nothing.",
  fix: "End the pattern with [+].*$ instead of $.",
  example: ["files", `{${FAST}}`, block("^4[.]1[.]0$")],
});
export const promotedPastFeeder = defineRule({
  id: "cincinnati/promoted-past-feeder",
  level: "warning",
  absolute: true,
  why: "The release skips the channel that it should soak in, or was marked there as one that must go no further.",
  fix: "Promote it to the feeder first, or lift its tombstone.",
  example: ["files", `{${FAST}, ${stable("4.1.0")}}`, `{${stable("4.1.0, 4.1.3")}}`],
});
