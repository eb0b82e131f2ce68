import { excerpt, listed } from "../../data/words.ts";
import { defineRule } from "../../model/finding.ts";
import type { NoFacts, Where } from "../../model/rule.ts";

const TWO = "{name: 1.0.0}, {name: 1.1.0, replaces: 1.0.0}";
const STABLE = `{stable: [${TWO}]}`;
const NODES = "nodes: [{version: 1.0.0, payload: a}, {version: 1.1.0, payload: b}]";

export interface Versions {
  /** Their labels, the lowest first. */
  readonly versions: readonly string[];
  readonly names: readonly string[];
}

function versionsWords(labels: readonly string[]): string {
  return labels.length > 12
    ? `${labels.slice(0, 8).join(", ")} and ${labels.length - 8} more up to ${labels.at(-1)}`
    : listed(labels, 12);
}

/** A graph with one channel has no other name for it. */
const channelAt = ({ channel, name }: Where): string => channel ?? name;

export const stranded = defineRule({
  id: "graph/version-stranded",
  level: "breaking",
  title: "A version can't reach its channel's head",
  why: "Clusters on this version get no upgrade to the channel's newest release.",
  fix: "Add an edge from the version to one that can reach the head.",
  example: ["catalog", STABLE, "{stable: [{name: 1.2.0, replaces: 1.1.0}]}"],
  nearMiss: "{stable: [{name: 1.2.0, skipRange: '>=1.0.0 <1.2.0'}]}",
  safely: {
    how: "Give the new head a skipRange over the versions that leave the channel, so that they upgrade straight to it.",
    example: ["catalog", STABLE, "{stable: [{name: 1.2.0, skipRange: '>=1.0.0 <1.2.0'}]}"],
  },
  task: "check-path",
  words: ({ versions, head, aside }: Versions & { head: string; aside: string | undefined }, at) =>
    `${versionsWords(versions)} can't upgrade to ${head}, the head of ${channelAt(at)}.${aside ? ` ${aside}` : ""}`,
  incidental: ["aside"],
  spans: "objects",
});
export const onlyConditional = defineRule({
  id: "graph/only-conditional-path",
  level: "warning",
  title: "Only conditional edges reach the newest version",
  why: "The only way on is an edge that isn't recommended to clusters which its risk matches.",
  fix: "Check that the risk is meant to hold these clusters back until a fixed release is out.",
  example: [
    "files",
    `{graph.json: {${NODES}, edges: [[0, 1]]}}`,
    `{graph.json: {${NODES}, edges: [], conditionalEdges: [{edges: [{from: 1.0.0, to: 1.1.0}], risks: []}]}}`,
  ],
  nearMiss: ["edges: [],", "edges: [[0, 1]],"],
  task: "check-reliance",
  words: ({ versions, head }: Versions & { head: string }, at) =>
    `${versionsWords(versions)} can reach ${head}, the head of ${channelAt(at)}, only by conditional edges.`,
});
export const leftChannel = defineRule({
  id: "graph/version-left-channel",
  level: "breaking",
  title: "A release leaves a channel",
  why: "A cluster on a version that its channel doesn't list gets VersionNotFound, and no updates.",
  fix: "Keep the version in the channel, and block the edges into it instead.",
  example: [
    "files",
    "{channels/fast.yaml: {name: fast, versions: [4.1.0, 4.1.1]}}",
    "{channels/fast.yaml: {name: fast, versions: [4.1.1]}}",
  ],
  nearMiss: ["[4.1.1]", "[4.1.1, 4.1.0]"],
  task: "check-path",
  words: ({ versions }: Versions, at) =>
    `${versionsWords(versions)} left ${channelAt(at)}, which strands the clusters that run ${versions.length > 1 ? "them" : "it"}.`,
});
export const pruned = defineRule({
  id: "graph/version-pruned",
  level: "warning",
  title: "A published version can no longer be installed",
  why: "Installed clusters can still upgrade, but an install that is pinned to this version fails.",
  fix: "Keep the version, or say in the release notes that it can no longer be installed.",
  example: ["catalog", STABLE, "{stable: [{name: 1.1.0, replaces: 1.0.0}]}"],
  nearMiss: ["1.0.0}]", "1.0.0}, {name: 1.0.0}]"],
  task: "check-reliance",
  spans: "objects",
  words: ({ versions, hasNoChannels }: Versions & { hasNoChannels?: true }, at) =>
    `${versionsWords(versions)} can no longer be installed${hasNoChannels ? "" : ` from ${channelAt(at)}`}.`,
});
export const channelRemoved = defineRule({
  id: "graph/channel-removed",
  level: "breaking",
  title: "A channel is removed",
  why: "Subscribers of the channel get no more upgrades.",
  fix: "Keep the channel and deprecate it, or declare the break.",
  example: ["catalog", `{stable: [${TWO}], fast: [${TWO}]}`, STABLE],
  nearMiss: ["{stable:", "{fast: [{name: 1.1.0, replaces: 1.0.0}], stable:"],
  task: "check-path",
  words: ({ channel }: { channel: string }) => `The channel ${channel} is removed.`,
});
export const packageRemoved = defineRule({
  id: "graph/package-removed",
  level: "breaking",
  title: "A package is removed",
  why: "Its subscribers get no more upgrades.",
  fix: "Keep the package and deprecate it, or declare the break.",
  example: ["catalog", STABLE, "null"],
  nearMiss: "{stable: [{name: 1.1.0, replaces: 1.0.0}]}",
  task: "check-path",
  words: (_facts: NoFacts, at) => `${at.name} is removed.`,
});
export const noWayIntoDefault = defineRule({
  id: "graph/default-channel-unreachable",
  level: "breaking",
  title: "No edge leads into the new default channel",
  why: "Existing installs can't switch to the new default channel, and must be migrated by hand.",
  fix: "Give the new channel an edge from the old one's head.",
  example: ["catalog", STABLE, `{next: [{name: 2.0.0}], stable: [${TWO}]}`],
  nearMiss: ["{name: 2.0.0}", "{name: 2.0.0, replaces: 1.1.0}"],
  task: "check-path",
  words: ({ was, now, head }: { was: string; now: string; head: string }) =>
    `The default channel is now ${now}, and no edge leads into it from ${head}, the head of ${was}.`,
});
export const noWayOnward = defineRule({
  id: "graph/backport-dead-end",
  level: "warning",
  title: "A channel's new head has no way into a newer channel",
  why: "Users who take this release can no longer switch to a newer channel.",
  fix: "Give the newer channel an edge from this release.",
  example: [
    "catalog",
    `{next: [{name: 2.0.0, replaces: 1.1.0}], stable: [${TWO}]}`,
    `{next: [{name: 2.0.0, replaces: 1.1.0}], stable: [${TWO}, {name: 1.1.1, replaces: 1.1.0}]}`,
  ],
  nearMiss: ["2.0.0, replaces: 1.1.0", "2.0.0, replaces: 1.1.0, skipRange: '>=1.1.0 <2.0.0'"],
  task: "check-reliance",
  words: ({ was, now, closed }: { was: string; now: string; closed: string[] }, at) =>
    `${now}, the new head of ${channelAt(at)}, has no way into ${listed(closed)}; ${was} had one.`,
});
export const backwards = defineRule({
  id: "graph/edge-goes-backwards",
  level: "blocker",
  title: "An edge leads to a lower version",
  why: "Clusters that follow this edge are downgraded.",
  fix: "Remove the edge, or give the release a higher version.",
  example: ["catalog", STABLE, `{stable: [${TWO}, {name: 1.0.1, replaces: 1.1.0}]}`],
  nearMiss: ["1.0.1", "1.1.1"],
  task: "check-path",
  words: ({ from, to }: { from: string[]; to: string | undefined }) =>
    `An edge leads from ${versionsWords(from)} down to ${to}.`,
});
export const republished = defineRule({
  id: "graph/version-republished",
  level: "blocker",
  title: "A published version gets other content",
  why: "Clusters that already run the version never get the new content, so one version means two things.",
  fix: "Leave the published version as it is, and release the change as a new one.",
  example: [
    "catalog",
    STABLE,
    "{stable: [{name: 1.0.0}, {name: 1.1.0, replaces: 1.0.0, image: example.com/widget:rebuilt}]}",
  ],
  nearMiss: "{stable: [{name: 1.0.0}, {name: 1.1.1, replaces: 1.0.0, image: example.com/widget:rebuilt}]}",
  task: "internal",
  words: (facts: { version: string | undefined } & ({ was: string; now: string } | { part: string })) =>
    "part" in facts
      ? `${facts.version} is already published, and this changes its ${facts.part}.`
      : `${facts.version} is already published, and now points at ${excerpt(facts.now, facts.was)}; it was ${excerpt(facts.was, facts.now)}.`,
});
export const versionAdded = defineRule({
  id: "graph/version-added",
  level: "note",
  title: "A version is published",
  why: "A new release.",
  fix: "Nothing to do.",
  example: ["catalog", STABLE, `{stable: [${TWO}, {name: 1.2.0, replaces: 1.1.0}]}`],
  nearMiss: [", {name: 1.2.0, replaces: 1.1.0}]", "], fast: [{name: 1.1.0}]"],
  task: "new",
  words: ({ versions }: { versions: string[] }) =>
    `${versionsWords(versions)} ${versions.length > 1 ? "are" : "is"} new.`,
});
