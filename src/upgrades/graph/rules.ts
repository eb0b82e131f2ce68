import { defineRule, type Level, type Rule, withNearMiss } from "../../model/rule.ts";

function rule(name: string, level: Level, why: string, fix: string, before: string, after: string): Rule {
  return defineRule({ id: `graph/${name}`, level, why, fix, example: ["catalog", before, after] });
}

const TWO = "{name: 1.0.0}, {name: 1.1.0, replaces: 1.0.0}";
const STABLE = `{stable: [${TWO}]}`;
const NODES = "nodes: [{version: 1.0.0, payload: a}, {version: 1.1.0, payload: b}]";

export const stranded = withNearMiss(
  "{stable: [{name: 1.2.0, skipRange: '>=1.0.0 <1.2.0'}]}",
  rule(
    "version-stranded",
    "breaking",
    "Clusters on this version get no upgrade to the channel's newest release.",
    "Add an edge from the version to one that can reach the head.",
    STABLE,
    "{stable: [{name: 1.2.0, replaces: 1.1.0}]}",
  ),
);
export const onlyConditional = defineRule({
  id: "graph/only-conditional-path",
  level: "warning",
  why: "The only way on is an edge that isn't recommended to clusters which its risk matches.",
  fix: "Check that the risk is meant to hold these clusters back until a fixed release is out.",
  example: [
    "files",
    `{graph.json: {${NODES}, edges: [[0, 1]]}}`,
    `{graph.json: {${NODES}, edges: [], conditionalEdges: [{edges: [{from: 1.0.0, to: 1.1.0}], risks: []}]}}`,
  ],
});
export const leftChannel = defineRule({
  id: "graph/version-left-channel",
  level: "breaking",
  why: "A cluster on a version that its channel doesn't list gets VersionNotFound, and no updates.",
  fix: "Keep the version in the channel, and block the edges into it instead.",
  example: [
    "files",
    "{channels/fast.yaml: {name: fast, versions: [4.1.0, 4.1.1]}}",
    "{channels/fast.yaml: {name: fast, versions: [4.1.1]}}",
  ],
});
export const pruned = rule(
  "version-pruned",
  "warning",
  "Installed clusters can still upgrade, but an install that is pinned to this version fails.",
  "Keep the version, or say in the release notes that it can no longer be installed.",
  STABLE,
  "{stable: [{name: 1.1.0, replaces: 1.0.0}]}",
);
export const channelRemoved = rule(
  "channel-removed",
  "breaking",
  "Subscribers of the channel get no more upgrades.",
  "Keep the channel and deprecate it, or declare the break.",
  `{stable: [${TWO}], fast: [${TWO}]}`,
  STABLE,
);
export const packageRemoved = rule(
  "package-removed",
  "breaking",
  "Its subscribers get no more upgrades.",
  "Keep the package and deprecate it, or declare the break.",
  STABLE,
  "null",
);
export const noWayIntoDefault = rule(
  "default-channel-unreachable",
  "breaking",
  "Existing installs can't switch to the new default channel, and must be migrated by hand.",
  "Give the new channel an edge from the old one's head.",
  STABLE,
  `{next: [{name: 2.0.0}], stable: [${TWO}]}`,
);
export const noWayOnward = rule(
  "backport-dead-end",
  "warning",
  "Users who take this release can no longer switch to a newer channel.",
  "Give the newer channel an edge from this release.",
  `{next: [{name: 2.0.0, replaces: 1.1.0}], stable: [${TWO}]}`,
  `{next: [{name: 2.0.0, replaces: 1.1.0}], stable: [${TWO}, {name: 1.1.1, replaces: 1.1.0}]}`,
);
export const backwards = rule(
  "edge-goes-backwards",
  "blocker",
  "Clusters that follow this edge are downgraded.",
  "Remove the edge, or give the release a higher version.",
  STABLE,
  `{stable: [${TWO}, {name: 1.0.1, replaces: 1.1.0}]}`,
);
export const republished = withNearMiss(
  "{stable: [{name: 1.0.0}, {name: 1.1.1, replaces: 1.0.0, image: example.com/widget:rebuilt}]}",
  rule(
    "version-republished",
    "blocker",
    "Clusters that already run the version never get the new content, so one version means two things.",
    "Leave the published version as it is, and release the change as a new one.",
    STABLE,
    "{stable: [{name: 1.0.0}, {name: 1.1.0, replaces: 1.0.0, image: example.com/widget:rebuilt}]}",
  ),
);
export const versionAdded = rule(
  "version-added",
  "note",
  "A new release.",
  "Nothing to do.",
  STABLE,
  `{stable: [${TWO}, {name: 1.2.0, replaces: 1.1.0}]}`,
);
