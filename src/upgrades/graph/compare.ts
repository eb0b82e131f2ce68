import { groupBy, missingFrom, uniqueBy } from "../../data/collections.ts";
import { byVersion, compareVersions, minorLine, parseVersion } from "../../data/version.ts";
import type { Finding, Site } from "../../model/finding.ts";
import { inContext } from "../../model/finding.ts";
import type { Picture } from "../../model/picture.ts";
import { type Channel, type GraphNode, headOf, labelOf, nodesOf, type UpgradeGraph } from "./model.ts";
import { pictureOfChange } from "./picture.ts";
import { type Edge, reaching } from "./reach.ts";
import * as rules from "./rules.ts";

const labelsOf = (nodes: readonly GraphNode[]): string[] => byVersion(nodes).map(labelOf);
const versionsOf = (nodes: readonly GraphNode[]): rules.Versions => ({
  versions: labelsOf(nodes),
  names: nodes.map(({ name }) => name).sort(),
});

function siteOf(graph: UpgradeGraph, channel: Channel): Site {
  return {
    subject: { name: graph.name, channel: graph.name === channel.name ? undefined : channel.name },
    place: channel.place,
  };
}

export interface Stranded {
  readonly fully: readonly GraphNode[];
  readonly conditionally: readonly GraphNode[];
}

/** The nodes that could get to the head of the base's channel, or are new, and can't get there now. */
function newlyStranded(base: UpgradeGraph | undefined, head: UpgradeGraph, channel: Channel): Stranded {
  const old = base?.channels.get(channel.name);
  const [before, after] = [base && old ? nodesOf(base, old.members) : [], nodesOf(head, channel.members)];
  const everyone = uniqueBy([...after, ...(head.resolver.needsMembership ? [] : before)], ({ name }) => name);
  const arrives = reaching(channel, everyone);
  const stuck = channel.head === undefined ? [] : everyone.filter(({ name }) => !arrives.has(name));
  if (stuck.length === 0) return { fully: [], conditionally: [] };
  const wasMember = new Set(old?.members);
  const could = (grades: Parameters<typeof reaching>[2]): ((node: GraphNode) => boolean) => {
    const arrived = old?.head === undefined ? undefined : reaching(old, before, grades);
    return ({ name }) => !wasMember.has(name) || arrived?.has(name) === true;
  };
  const mayArrive = reaching(channel, everyone, ["open", "conditional"]);
  return {
    fully: stuck.filter(({ name }) => !mayArrive.has(name)).filter(could(["open", "conditional"])),
    conditionally: stuck.filter(({ name }) => mayArrive.has(name)).filter(could(["open"])),
  };
}

function* channelChanges(
  base: UpgradeGraph | undefined,
  head: UpgradeGraph,
  channel: Channel,
  { fully, conditionally }: Stranded,
): Iterable<Finding> {
  const { resolver } = head;
  const old = base?.channels.get(channel.name);
  const left = base && old ? nodesOf(base, missingFrom(channel.members, old.members)) : [];
  // The channel's line is only where the finding is shown: what changed is what left.
  const site = { ...siteOf(head, channel), place: () => ({ ...channel.place(), exact: false }), was: left[0]?.place };
  const target = labelOf(headOf(head, channel));
  if (fully.length > 0) {
    const otherwise = resolver.aboutUnused ? reaching(channel, fully, ["open", "conditional", "unused"]) : undefined;
    const aside = fully.every(({ name }) => otherwise?.has(name)) ? resolver.aboutUnused : undefined;
    yield rules.stranded.at(site, {
      ...versionsOf(fully),
      head: target,
      aside,
      fix: resolver.advise(fully, channel, head),
    });
  }
  if (conditionally.length > 0) yield rules.onlyConditional.at(site, { ...versionsOf(conditionally), head: target });
  const gone = missingFrom(fully, left);
  if (gone.length > 0) yield (resolver.needsMembership ? rules.leftChannel : rules.pruned).at(site, versionsOf(gone));
}

function canEnter(node: GraphNode | undefined, graph: UpgradeGraph, channel: Channel): boolean {
  return node !== undefined && reaching(channel, [node, ...nodesOf(graph, channel.members)]).has(node.name);
}

function* crossChannelChanges(base: UpgradeGraph, head: UpgradeGraph): Iterable<Finding> {
  const isBelow = (node: GraphNode | undefined, channel: Channel): node is GraphNode =>
    node !== undefined && compareVersions(node.version, headOf(head, channel)?.version) < 0;
  const [from = "", target] = [base.defaultChannel, head.channels.get(head.defaultChannel ?? "")];
  const leaving = [headOf(head, head.channels.get(from)), headOf(base, base.channels.get(from))].filter(
    (node) => node !== undefined,
  );
  if (
    target &&
    target.name !== from &&
    isBelow(leaving[0], target) &&
    !leaving.some((node) => canEnter(node, head, target))
  ) {
    yield rules.noWayIntoDefault.at(siteOf(head, target), {
      was: from,
      now: target.name,
      head: labelOf(leaving[0]),
      fix: head.resolver.advise([leaving[0]], target, head),
    });
  }
  for (const channel of head.channels.values()) {
    const [old, now] = [headOf(base, base.channels.get(channel.name)), headOf(head, channel)];
    const closed =
      old?.name === now?.name
        ? []
        : [...head.channels.values()].filter((newer) => {
            const before = base.channels.get(newer.name);
            return (
              isBelow(now, newer) &&
              before !== undefined &&
              isBelow(old, before) &&
              canEnter(old, base, before) &&
              !canEnter(now, head, newer)
            );
          });
    if (!now || !closed[0]) continue;
    yield rules.noWayOnward.at(siteOf(head, channel), {
      was: labelOf(old),
      now: labelOf(now),
      closed: closed.map(({ name }) => name),
      fix: head.resolver.advise([now], closed[0], head),
    });
  }
}

function* nodeChanges(
  base: UpgradeGraph | undefined,
  head: UpgradeGraph,
  edges: readonly Edge[],
  isDraft: (node: GraphNode) => boolean,
): Iterable<Finding> {
  const downhill = edges.filter(
    ({ from, to }) =>
      parseVersion(from.version) && parseVersion(to.version) && compareVersions(from.version, to.version) > 0,
  );
  for (const group of groupBy(downhill, ({ way }) => way).values()) {
    const [{ to, way }] = group;
    yield rules.backwards.at(
      { subject: { name: head.name }, place: way.place },
      { from: labelsOf(group.map(({ from }) => from)), to: labelOf(to) },
    );
  }
  for (const node of head.nodes.values()) {
    const old = base?.nodes.get(node.name);
    if (!old?.content || !node.content || old.content === node.content || isDraft(old)) continue;

    yield rules.republished.at(
      { subject: { name: head.name }, place: node.place, was: old.place },
      { version: labelOf(node), was: old.content, now: node.content },
    );
  }
  const added = nodesOf(head, missingFrom(base?.nodes.keys() ?? [], head.nodes.keys()));
  if (added[0])
    yield rules.versionAdded.at({ subject: { name: head.name }, place: added[0].place }, { versions: labelsOf(added) });
}

/** It holds nothing but drafts, or its head is one and it is named after that version's line. */
function isOpenedForDraft(graph: UpgradeGraph, channel: Channel, isDraft: (node: GraphNode) => boolean): boolean {
  const members = nodesOf(graph, channel.members);
  const line = minorLine(headOf(graph, channel)?.version);
  const isNamedAfterLine = line !== undefined && /\d+\.\d+/.exec(channel.name)?.[0] === line;
  const own = isNamedAfterLine ? members.filter(({ version }) => minorLine(version) === line) : members;
  return own.length > 0 && own.every(isDraft);
}

const newestOf = (graph: UpgradeGraph | undefined): string | undefined =>
  byVersion(graph?.nodes.values() ?? []).at(-1)?.version;

export interface GraphChanges {
  readonly findings: readonly Finding[];
  readonly pictures: readonly Picture[];
}

/** What a change to a graph does to those who follow it. `edges` are its new edges; a draft is a version that isn't out yet. */
export function compareGraphs(
  base: UpgradeGraph | undefined,
  head: UpgradeGraph | undefined,
  edges: readonly Edge[],
  isDraft = (_node: GraphNode): boolean => false,
): GraphChanges {
  const findings: Finding[] = [];
  const pictures: Picture[] = [];
  if (base && !head && !(base.nodes.size > 0 && [...base.nodes.values()].every(isDraft)))
    findings.push(rules.packageRemoved.at({ subject: { name: base.name }, place: base.place, gone: true }, {}));
  if (head) {
    for (const channel of base?.channels.values() ?? []) {
      if (!head.channels.has(channel.name) && !isOpenedForDraft(base as UpgradeGraph, channel, isDraft))
        findings.push(
          rules.channelRemoved.at(
            { ...siteOf(head, channel), place: head.place, was: channel.place },
            { channel: channel.name },
          ),
        );
    }
    const published = base && {
      ...base,
      nodes: new Map([...base.nodes].filter(([, node]) => head.nodes.has(node.name) || !isDraft(node))),
    };
    for (const channel of head.channels.values()) {
      const stranded = newlyStranded(published, head, channel);
      findings.push(...channelChanges(published, head, channel, stranded));
      pictures.push(...pictureOfChange(base, head, channel, stranded.fully));
    }
    findings.push(
      ...(published ? crossChannelChanges(published, head) : []),
      ...nodeChanges(base, head, edges, isDraft),
    );
  }
  const step = { from: newestOf(base), to: newestOf(head) };
  return { findings: findings.map((finding) => inContext(finding, { step })), pictures };
}
