import { groupBy, missingFrom, unique, uniqueBy } from "../../data/collections.ts";
import { byVersion } from "../../data/version.ts";
import { listed } from "../../data/words.ts";
import type { Picture, PictureEdge, PictureNode } from "../../model/picture.ts";
import { type Channel, type GraphNode, labelOf, leadsFrom, nodesOf, type UpgradeGraph } from "./model.ts";
import { reaching, waySignature } from "./reach.ts";

const SHORTEST_FOLD = 3;
const MOST_BOXES = 16;

type Mark = PictureNode["mark"];

/** Runs of neighbouring versions with the same mark become one box. */
function boxesOf(
  nodes: readonly GraphNode[],
  markOf: (node: GraphNode) => Mark,
  standsOut: (node: GraphNode) => boolean,
): GraphNode[][] {
  const runs: GraphNode[][] = [];
  for (const node of nodes) {
    const previous = runs.at(-1)?.at(-1);
    if (previous && !standsOut(previous) && !standsOut(node) && markOf(previous) === markOf(node))
      runs.at(-1)?.push(node);
    else runs.push([node]);
  }
  const unfolded = runs.flatMap((run) => (run.length < SHORTEST_FOLD ? run.map((node) => [node]) : [run]));
  return unfolded.length > MOST_BOXES ? runs : unfolded;
}

function draw(
  graph: UpgradeGraph,
  channel: Channel,
  nodes: readonly GraphNode[],
  markOf: (node: GraphNode) => Mark,
  known: ReadonlySet<string> | undefined,
  folds: boolean,
  /** What to say beside some versions, which then get boxes of their own. */
  remarks: ReadonlyMap<string, string> = new Map(),
): Picture {
  const isNew = (way: Channel["ways"][number]): boolean => known !== undefined && !known.has(waySignature(way));
  const ways = channel.ways.filter(({ grade }) => grade !== "unused");
  const ends = new Set([
    channel.head,
    ...remarks.keys(),
    ...ways
      .filter(isNew)
      .slice(0, 4)
      .flatMap(({ from, to }) => [from, to]),
  ]);
  const boxes = boxesOf(byVersion(nodes), markOf, ({ name }) => !folds || ends.has(name)).slice(
    folds && known ? -MOST_BOXES * 2 : 0,
  );
  const boxOf = new Map(boxes.flatMap((box, index) => box.map(({ name }) => [name, `n${index}`])));
  const edges = ways.flatMap((way): PictureEdge[] => {
    const sources = way.covers ? nodes.filter((node) => leadsFrom(way, node)).map(({ name }) => name) : [way.from];
    const kind = way.grade === "conditional" ? "conditional" : way.kind;
    return uniqueBy(sources, (name) => boxOf.get(name)).map((name) => ({
      from: boxOf.get(name) ?? "",
      to: boxOf.get(way.to) ?? "",
      kind,
      isNew: isNew(way),
    }));
  });
  const between = groupBy(
    edges.filter(({ from, to }) => from && to && from !== to),
    ({ from, to }) => `${from} ${to}`,
  );
  // Where every version leads to every later one, the best way on from each box says enough.
  const drawn = [...between.values()].map(([first]) => first);
  return {
    title: graph.name === channel.name ? graph.name : `${graph.name}, channel ${channel.name}`,
    nodes: boxes.map((box, index) => ({
      id: `n${index}`,
      label:
        box.length > 1
          ? `${labelOf(box[0])} … ${labelOf(box.at(-1))} (${box.length} versions)`
          : [labelOf(box[0]), remarks.get(box[0]?.name ?? "") ?? []].flat().join(" "),
      mark: markOf(box[0] as GraphNode) ?? (box.length > 1 ? "folded" : undefined),
    })),
    edges: drawn.length > boxes.length * 2 ? uniqueBy(drawn, ({ from }) => from) : drawn,
  };
}

const FOLDS_FROM = 30;

/** All of some channels in one picture, since they mostly share one chain. A version that can't reach a head is marked. */
export function pictureOf(graph: UpgradeGraph, channels: readonly [Channel, ...Channel[]]): Picture {
  const stranded = new Set(
    channels.flatMap((channel) =>
      channel.head === undefined
        ? []
        : missingFrom(reaching(channel, nodesOf(graph, channel.members), ["open", "conditional"]), channel.members),
    ),
  );
  const nodes = nodesOf(graph, unique(channels.flatMap(({ members }) => members)));
  const markOf = ({ name }: GraphNode): Mark => (stranded.has(name) ? "stranded" : undefined);
  if (channels.length === 1) return draw(graph, channels[0], nodes, markOf, undefined, nodes.length > FOLDS_FROM);

  // A range only leads on from the members of its own channel.
  const ways = channels.flatMap(({ ways: own, members }) => {
    const isMember = new Set(members);
    return own.map(({ covers, ...way }) =>
      covers ? { ...way, covers: (node: GraphNode) => isMember.has(node.name) && covers(node) } : way,
    );
  });
  const heads = [...groupBy(channels, ({ head }) => head ?? "")].map(
    ([head, ending]) =>
      [
        head,
        `(head of ${listed(
          ending.map(({ name }) => name),
          3,
        )})`,
      ] as const,
  );
  const picture = draw(
    graph,
    { ...channels[0], ways },
    nodes,
    markOf,
    undefined,
    nodes.length > FOLDS_FROM,
    new Map(heads),
  );
  return { ...picture, title: `${graph.name}, ${channels.length} channels` };
}

/** A channel with what is new and what is stranded; nothing if it didn't change. */
export function pictureOfChange(
  base: UpgradeGraph | undefined,
  head: UpgradeGraph,
  channel: Channel,
  stranded: readonly GraphNode[],
): Picture[] {
  const old = base?.channels.get(channel.name);
  const known = new Set(old?.ways.map(waySignature));
  const wasMember = new Set(old?.members);
  const gone = base && old ? nodesOf(base, missingFrom(channel.members, old.members)) : [];
  const hasSameMembers = gone.length === 0 && wasMember.size === new Set(channel.members).size;
  const ways = new Set(channel.ways.map(waySignature));
  if (hasSameMembers && known.size === ways.size && [...ways].every((way) => known.has(way))) return [];

  const stuck = new Set([...stranded, ...(head.resolver.needsMembership ? gone : [])].map(({ name }) => name));
  const markOf = ({ name }: GraphNode): Mark =>
    stuck.has(name) ? "stranded" : wasMember.has(name) ? undefined : "new";
  const nodes = uniqueBy([...nodesOf(head, channel.members), ...gone], ({ name }) => name);
  return [draw(head, channel, nodes, markOf, known, true)];
}
