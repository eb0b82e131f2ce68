import type { Place } from "../../yaml/document.ts";

export interface GraphNode {
  readonly name: string;
  readonly version: string | undefined;
  /** Tells rebuilds of one version apart. */
  readonly release?: string | undefined;
  /** What a published version must keep: its image or payload. */
  readonly content?: string | undefined;
  readonly place: Place;
}

/** A way into one node: from a named node, or from every node that `covers` takes. */
export interface Way {
  readonly to: string;
  readonly kind: string;
  /** The name that it leads from, or the text of its range. */
  readonly from: string;
  readonly covers?: (node: GraphNode) => boolean;
  /** `conditional` is offered to some clusters only; `unused` is declared, but the resolver ignores it. */
  readonly grade: "open" | "conditional" | "unused";
  readonly place: Place;
}

export interface Channel {
  readonly name: string;
  readonly place: Place;
  readonly members: readonly string[];
  /** Where every member should end up; undefined if the channel is invalid. */
  readonly head: string | undefined;
  /** In the order in which the resolver prefers them. */
  readonly ways: readonly Way[];
}

/** What differs between the systems that resolve a graph. */
export interface Resolver {
  /** A version that isn't listed in the channel gets no upgrade, whatever the edges say. */
  readonly needsMembership: boolean;
  /** Said of versions that only `unused` ways would get to the head. */
  readonly aboutUnused?: string;
  /** How to give these nodes a way to the channel's head. */
  advise(stranded: readonly GraphNode[], channel: Channel, graph: UpgradeGraph): string;
}

export interface UpgradeGraph {
  /** What findings call it: a package's name, with its catalog where there are several. */
  readonly name: string;
  readonly place: Place;
  readonly nodes: ReadonlyMap<string, GraphNode>;
  readonly channels: ReadonlyMap<string, Channel>;
  readonly defaultChannel?: string | undefined;
  readonly resolver: Resolver;
}

export function labelOf(node: GraphNode | undefined): string {
  return node?.release ? `${node.version}-${node.release}` : (node?.version ?? node?.name ?? "nothing");
}

export function nodesOf(graph: UpgradeGraph, names: readonly string[]): GraphNode[] {
  return names.flatMap((name) => graph.nodes.get(name) ?? []);
}

export function headOf(graph: UpgradeGraph, channel: Channel | undefined): GraphNode | undefined {
  return graph.nodes.get(channel?.head ?? "");
}

export function leadsFrom(way: Way, node: GraphNode): boolean {
  return way.covers ? node.name !== way.to && way.covers(node) : way.from === node.name;
}
