import { groupBy, keyed } from "../../data/collections.ts";
import { type Channel, type GraphNode, leadsFrom, type UpgradeGraph, type Way } from "./model.ts";

/** Those of `nodes` that can get to the channel's head. It walks back from the head, so each way is followed once. */
export function reaching(
  channel: Channel,
  nodes: Iterable<GraphNode>,
  grades: readonly Way["grade"][] = ["open"],
): Set<string> {
  const waiting = keyed(nodes);
  const reached = new Set(channel.head === undefined ? [] : [channel.head]);
  const waysInto = groupBy(
    channel.ways.filter(({ grade }) => grades.includes(grade)),
    ({ to }) => to,
  );
  waiting.delete(channel.head ?? "");
  for (const name of reached) {
    for (const way of waysInto.get(name) ?? []) {
      const sources = way.covers ? [...waiting.values()].filter(way.covers).map((node) => node.name) : [way.from];
      for (const source of sources) {
        reached.add(source);
        waiting.delete(source);
      }
    }
  }
  return reached;
}

export interface Hop {
  readonly to: string;
  readonly kind: string;
}

/** The upgrades that a user on `start` gets, or undefined if they never arrive at the head. */
export function pathFrom(graph: UpgradeGraph, channel: Channel, start: GraphNode): Hop[] | undefined {
  const arriving = reaching(channel, [...graph.nodes.values(), start]);
  const hops: Hop[] = [];
  const seen = new Set([start.name]);
  for (let at: GraphNode | undefined = start; at?.name !== channel.head; at = graph.nodes.get(hops.at(-1)?.to ?? "")) {
    const from: GraphNode | undefined = at;
    const way =
      from &&
      channel.ways.find(
        (candidate) =>
          candidate.grade === "open" &&
          arriving.has(candidate.to) &&
          !seen.has(candidate.to) &&
          leadsFrom(candidate, from),
      );
    if (!way) return undefined;
    seen.add(way.to);
    hops.push({ to: way.to, kind: way.kind });
  }
  return hops;
}

export interface Edge {
  readonly from: GraphNode;
  readonly to: GraphNode;
  readonly way: Way;
}

export function waySignature({ to, from, grade }: Way): string {
  return `${to} ${from} ${grade}`;
}

/** The upgrades that the head offers and the base didn't. Ranges that didn't change are only tried on new nodes. */
export function newEdges(base: UpgradeGraph | undefined, head: UpgradeGraph): Edge[] {
  const oldWays = [...(base?.channels.values() ?? [])].flatMap(({ ways }) => ways);
  const known = new Set(oldWays.map(waySignature));
  const oldWaysInto = groupBy(oldWays, ({ to }) => to);
  const nodes = new Map([...(base?.nodes ?? []), ...head.nodes]);
  const fresh = [...head.nodes.values()].filter(({ name }) => !base?.nodes.has(name));
  const edges = new Map<string, Edge>();
  for (const way of [...head.channels.values()].flatMap(({ ways }) => ways)) {
    const to = head.nodes.get(way.to);
    const isKnown = known.has(waySignature(way));
    const named = nodes.get(way.from);
    const sources = way.covers
      ? (isKnown ? fresh : [...nodes.values()]).filter((node) => leadsFrom(way, node))
      : named && !(isKnown && base?.nodes.has(named.name))
        ? [named]
        : [];
    for (const from of to && way.grade !== "unused" ? sources : []) {
      const existed =
        base?.nodes.has(from.name) &&
        oldWaysInto.get(way.to)?.some((old) => old.grade !== "unused" && leadsFrom(old, from));
      if (!existed && !edges.has(`${from.name} ${way.to}`))
        edges.set(`${from.name} ${way.to}`, { from, to: to as GraphNode, way });
    }
  }
  return [...edges.values()];
}
