import { basename, dirname, resolve } from "node:path";
import { DEFAULT_CONFIG, shipsUnder } from "../config/config.ts";
import { groupBy } from "../data/collections.ts";
import { UsageError } from "../data/errors.ts";
import { compareVersions, parseVersion } from "../data/version.ts";
import { counted } from "../data/words.ts";
import { wordsOf } from "../model/message.ts";
import type { Picture } from "../model/picture.ts";
import { isHarmful } from "../model/rule.ts";
import { forLog } from "../output/escape.ts";
import { toDot, toMermaid, toText } from "../output/graph.ts";
import { fileTree, folderTree, isFolder } from "../tree/folder.ts";
import { isDataFile } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";
import { compareGraphs } from "../upgrades/graph/compare.ts";
import { type Channel, headOf, labelOf, type UpgradeGraph } from "../upgrades/graph/model.ts";
import { pictureOf } from "../upgrades/graph/picture.ts";
import { pathFrom } from "../upgrades/graph/reach.ts";
import { ECOSYSTEMS } from "../upgrades/list.ts";

export interface GraphOptions {
  readonly format: "text" | "mermaid" | "dot";
  readonly from?: string;
  readonly channel?: string;
}

const RENDERERS = {
  text: (pictures: readonly Picture[]) => pictures.map(toText).join("\n"),
  mermaid: toMermaid,
  dot: (pictures: readonly Picture[]) => pictures.map(toDot).join("\n"),
} as const;

/** One for each package. The catalogs of several OpenShift versions often have the very same. */
function picturesOf(channels: readonly { graph: UpgradeGraph; channel: Channel }[]): Picture[] {
  const pictures = [...groupBy(channels, ({ graph }) => graph)].map(([graph, [first, ...rest]]) =>
    pictureOf(graph, [first.channel, ...rest.map(({ channel }) => channel)]),
  );
  return [...groupBy(pictures, ({ nodes, edges }) => JSON.stringify([nodes, edges])).values()].map((alike) => ({
    ...alike[0],
    title:
      alike
        .map(({ title }) => title)
        .slice(0, 3)
        .join("; ") + (alike.length > 3 ? `; and ${alike.length - 3} more` : ""),
  }));
}

/** A channel file only makes sense with the blocked edges beside its folder. */
function treeAt(path: string): { tree: Tree; files: readonly string[] } {
  const folder = dirname(resolve(path));
  if (isFolder(path)) {
    const tree = folderTree(path);
    return { tree, files: tree.paths().filter(isDataFile).filter(shipsUnder(DEFAULT_CONFIG)) };
  }
  if (basename(folder) === "channels")
    return { tree: folderTree(dirname(folder)), files: [`channels/${basename(path)}`] };
  return { tree: fileTree(path, basename(path)), files: [basename(path)] };
}

interface Route {
  readonly text: string;
  /** Where it ends, if it gets to the channel's head. */
  readonly arrival: string | undefined;
  readonly steps: number;
  readonly channel: string;
  readonly isDefault: boolean;
}

function answerOf(version: string, [best]: readonly Route[]): string {
  if (best?.arrival === undefined) return `No: ${version} has no way to the head of any channel that was checked.`;
  const channel = `${best.isDefault ? "the default channel" : "the channel"} ${best.channel}`;
  return best.steps === 0
    ? `${version} is already the head of ${channel}.`
    : `Yes: ${version} can upgrade to ${best.arrival} in ${channel}, in ${counted(best.steps, "step")}.`;
}

function bestFirst(a: Route, b: Route): number {
  const score = ({ arrival, isDefault }: Route): number => (arrival === undefined ? 0 : 2) + Number(isDefault);
  return score(b) - score(a) || compareVersions(b.arrival, a.arrival);
}

/** An installed version needn't be in the graph. */
function routeFrom(version: string, graph: UpgradeGraph, channel: Channel): Route {
  const known = [...graph.nodes.values()].find(
    (node) => node.name === version || (node.version && compareVersions(node.version, version) === 0),
  );
  const bare = parseVersion(version)?.version;
  const named = channel.ways.find(
    ({ from, covers }) => !covers && (from.endsWith(`.v${bare}`) || from.endsWith(`.${bare}`)),
  )?.from;
  const isOut = graph.resolver.needsMembership && !channel.members.includes(known?.name ?? "");
  const hops = isOut
    ? undefined
    : pathFrom(graph, channel, known ?? { name: named ?? version, version: bare, place: channel.place });
  const route = hops
    ? [version, ...hops.map(({ to, kind }) => `${labelOf(graph.nodes.get(to))} (${kind})`)].join(" → ")
    : `${version} has no way to ${labelOf(headOf(graph, channel))}`;
  return {
    text: `${graph.name}, channel ${channel.name}: ${route}`,
    arrival: hops && labelOf(headOf(graph, channel)),
    steps: hops?.length ?? 0,
    channel: channel.name,
    isDefault: channel.name === graph.defaultChannel,
  };
}

export function graphCommand(path: string, { format, from, channel: wanted }: GraphOptions): number {
  const { tree, files } = treeAt(path);
  const surveys = ECOSYSTEMS.map((ecosystem) => ecosystem.survey(tree, files));
  const graphs = surveys.flatMap((survey) => survey.graphs);
  const isWanted = ({ name }: Channel): boolean => wanted === undefined || name === wanted;
  const channels = graphs.flatMap((graph) =>
    [...graph.channels.values()].filter(isWanted).map((channel) => ({ graph, channel })),
  );
  const stranded = channels.flatMap(
    ({ graph, channel }) =>
      compareGraphs(undefined, { ...graph, channels: new Map([[channel.name, channel]]) }, []).findings,
  );
  const findings = [...surveys.flatMap((survey) => survey.findings), ...stranded].filter(
    ({ level }) => level !== "note",
  );
  if (channels.length === 0 && findings.length === 0)
    throw new UsageError(
      `No ${wanted ? `channel ${wanted}` : "catalog, bundles, KUDO package or update graph"} is in ${path}.`,
    );

  const routes =
    from === undefined ? [] : channels.map(({ graph, channel }) => routeFrom(from, graph, channel)).sort(bestFirst);
  const answer = from === undefined ? [] : [answerOf(from, routes), ...routes.map(({ text }) => text)];
  const isDrawn = channels.length > 0 && (from === undefined || format !== "text");
  const problems = findings.map((finding) => {
    const { level, site, remedy, rule } = finding;
    const { file, line } = site.place();
    return `${forLog(`${level} ${file}:${line}: ${wordsOf(finding)} ${remedy.fix ?? rule.fix}`)}\n`;
  });
  if (isDrawn) process.stdout.write(RENDERERS[format](picturesOf(channels)));
  // Mermaid and DOT go to other programs, so only the drawing is on standard output.
  (format === "text" ? process.stdout : process.stderr).write(
    [...answer.map((line) => `${forLog(line)}\n`), ...problems].join(""),
  );
  return findings.some(({ level }) => isHarmful(level)) || (routes.length > 0 && routes[0]?.arrival === undefined)
    ? 1
    : 0;
}
