// The graph as Cincinnati serves it.
import { groupBy, keyed, repeated, unique } from "../../data/collections.ts";
import { get, isList, listAt, textAt } from "../../data/json.ts";
import { byVersion, parseVersion } from "../../data/version.ts";
import { listed } from "../../data/words.ts";
import { nameOf } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { type Place, readDocuments } from "../../yaml/document.ts";
import type { Survey } from "../ecosystem.ts";
import type { GraphNode, Way } from "../graph/model.ts";
import { CINCINNATI, refusal } from "./resolver.ts";

export function looksLikeGraph(text: string): boolean {
  return /^\s*\{/.test(text) && text.includes('"nodes"') && text.includes('"payload"') && text.includes('"version"');
}

/** The versions that lie on or between cycles: what is left once sources and sinks are peeled off. */
function inCycles(ways: readonly Way[]): string[] {
  const peel = (edges: readonly Way[], start: "from" | "to", end: "from" | "to"): Way[] => {
    const leaving = groupBy(edges, (way) => way[start]);
    const arriving = new Map([...groupBy(edges, (way) => way[end])].map(([name, { length }]) => [name, length]));
    const peeled = new Set([...leaving.keys()].filter((name) => !arriving.has(name)));
    for (const name of peeled) {
      for (const way of leaving.get(name) ?? [])
        if (arriving.set(way[end], (arriving.get(way[end]) ?? 0) - 1).get(way[end]) === 0) peeled.add(way[end]);
    }
    return edges.filter((way) => !peeled.has(way[start]));
  };
  return unique(peel(peel(ways, "from", "to"), "to", "from").map(({ from }) => from));
}

export function readGraphJson(tree: Tree, file: string): Survey {
  const name = nameOf(file).replace(/\.json$/i, "");
  const { documents, faults } = readDocuments(tree, file);
  const findings = faults.map(({ error }) => refusal(name, () => error, `The graph is ${error.message}`));
  const [document] = documents;
  if (!document || findings.length > 0 || !isList(get(document.value, "nodes"))) return { graphs: [], findings };
  const refuse = (place: Place, reason: string): number => findings.push(refusal(name, place, reason));

  const listedNodes = listAt(document.value, "nodes").map((node, index): GraphNode => {
    const version = textAt(node, "version") ?? "";
    return {
      name: version,
      version,
      content: textAt(node, "payload"),
      place: document.place("nodes", index, "payload"),
    };
  });
  const nodes = keyed(listedNodes);
  for (const [, second] of repeated(listedNodes, (node) => node.name))
    refuse(second.place, `${second.name} is listed twice`);
  for (const node of listedNodes)
    if (!parseVersion(node.version) || !node.content)
      refuse(node.place, `The node ${node.name || "with no version"} needs a SemVer version and a payload`);
  const way = (
    from: GraphNode | undefined,
    to: GraphNode | undefined,
    grade: Way["grade"],
    place: Place,
    written: string,
  ): Way[] => {
    if (!from || !to) refuse(place, `The edge ${written} names a node that doesn't exist`);
    return from && to ? [{ from: from.name, to: to.name, kind: "update", grade, place }] : [];
  };
  const plain = listAt(document.value, "edges").flatMap((edge, index) => {
    const [from, to] = listAt(edge).map((end) =>
      typeof end === "number" && listAt(edge).length === 2 ? listedNodes[end] : undefined,
    );
    return way(from, to, "open", document.place("edges", index), JSON.stringify(edge));
  });
  const conditional = listAt(document.value, "conditionalEdges").flatMap((group, outer) =>
    listAt(group, "edges").flatMap((edge, index) => {
      const [from = "", to = ""] = [textAt(edge, "from"), textAt(edge, "to")];
      return way(
        nodes.get(from),
        nodes.get(to),
        "conditional",
        document.place("conditionalEdges", outer, "edges", index),
        `from ${from} to ${to}`,
      );
    }),
  );
  const order = new Map(byVersion(nodes.values()).map((node, index) => [node.name, index]));
  const ways = [...plain, ...conditional].sort((a, b) => (order.get(b.to) ?? 0) - (order.get(a.to) ?? 0));
  const cycle = inCycles(ways);
  if (cycle.length > 0) refuse(document.place("edges"), `The edges between ${listed(cycle.sort())} form a cycle`);
  const channel = {
    name,
    place: document.place("edges"),
    members: [...nodes.keys()],
    head: findings.length > 0 ? undefined : [...order.keys()].at(-1),
    ways,
  };
  return {
    graphs: [{ name, place: document.place(), nodes, channels: keyed([channel]), resolver: CINCINNATI }],
    findings,
  };
}
