// A graph-data repository. Its edges are in the release images, so each release is taken to be reachable from every lower
// one of its own minor and the minor before: what is stranded even then is stranded for certain.
import { groupBy, keyed, unique } from "../../data/collections.ts";
import { get, isList, textAt, textsAt } from "../../data/json.ts";
import { byVersion, compareVersions, minorLine, parseVersion } from "../../data/version.ts";
import type { Finding } from "../../model/finding.ts";
import { folderOf, inside, isDataFile, nameOf } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { type Document, readDocuments } from "../../yaml/document.ts";
import type { GraphNode, UpgradeGraph, Way } from "../graph/model.ts";
import { blocks, blocksIn, withoutArchitecture } from "./blocks.ts";
import { CINCINNATI, refusal } from "./resolver.ts";
import { promotedPastFeeder } from "./rules.ts";

export const ARCHITECTURES = ["amd64", "arm64", "ppc64le", "s390x", "multi"] as const;

export const rootOf = (file: string): string => folderOf(folderOf(file));
export const isIn = (folder: string) => (file: string) => nameOf(folderOf(file)) === folder && isDataFile(file);

/** Other projects have a channels folder too; these files list versions under a name. */
export const looksLikeChannel = (text: string): boolean =>
  /^["']?versions["']?:/m.test(text) && /^["']?name["']?:/m.test(text) && !/^(apiVersion|schema):/m.test(text);

const channelAt = (tree: Tree, file: string): Document | undefined => readDocuments(tree, file).documents[0];
const nameOfChannel = ({ value, file }: Document): string => textAt(value, "name") ?? nameOf(file);

export function versionsIn(tree: Tree, file: string): string[] {
  return textsAt(channelAt(tree, file)?.value, "versions");
}

export function* channelFaults(tree: Tree, file: string): Iterable<Finding> {
  for (const { error } of readDocuments(tree, file).faults)
    yield refusal(file, () => error, `${file} is ${error.message}`);
  const channel = channelAt(tree, file);
  if (!channel) return;
  const graphName = nameOfChannel(channel);
  if (!isList(get(channel.value, "versions") ?? []))
    yield refusal(graphName, channel.place("versions"), `The versions of ${graphName} aren't a list`);
  for (const [index, version] of versionsIn(tree, file).entries()) {
    if (!parseVersion(version))
      yield refusal(graphName, channel.place("versions", index), `${version} in ${graphName} isn't SemVer`);
  }
}

export function* promotions(base: Tree, head: Tree, file: string): Iterable<Finding> {
  const channel = channelAt(head, file);
  const feederName = textAt(channel?.value, "feeder", "name");
  const feederFile = ["channels", "internal-channels"]
    .map((folder) => inside(rootOf(file), `${folder}/${feederName}.yaml`))
    .find((path) => head.id(path));
  if (!channel || !feederFile) return;
  const known = new Set(versionsIn(base, file).map(withoutArchitecture));
  const offered = new Set(versionsIn(head, feederFile).map(withoutArchitecture));
  const tombstones = new Set(textsAt(channelAt(head, feederFile)?.value, "tombstones").map(withoutArchitecture));
  const versions = versionsIn(head, file).map(withoutArchitecture);
  const troubleOf = (version: string): string =>
    known.has(version) ? "" : tombstones.has(version) ? "has tombstoned" : offered.has(version) ? "" : "lacks";
  for (const [trouble, promoted] of groupBy(unique(versions), troubleOf)) {
    const site = {
      subject: { name: nameOfChannel(channel) },
      place: channel.place("versions", versions.indexOf(promoted[0])),
    };
    if (trouble) yield promotedPastFeeder.at(site, { versions: promoted, feeder: feederName, trouble });
  }
}

/** One channel, as clusters of one architecture see it. */
export function channelGraph(tree: Tree, file: string, architecture: string): UpgradeGraph | undefined {
  const document = channelAt(tree, file);
  if (!document) return undefined;
  const listedNodes = versionsIn(tree, file).flatMap((written, index): GraphNode[] => {
    const version = withoutArchitecture(written);
    return parseVersion(version) && (written === version || written.endsWith(`+${architecture}`))
      ? [{ name: version, version, place: document.place("versions", index) }]
      : [];
  });
  const nodes = keyed(byVersion(listedNodes));
  const lines = unique([...nodes.keys()].map(minorLine));
  const blocksInto = blocksIn(tree, rootOf(file));
  const ways = [...nodes.values()].reverse().flatMap(({ name: to, place }): Way[] => {
    const { major, minor } = parseVersion(to) as NonNullable<ReturnType<typeof parseVersion>>;
    const near = [minorLine(to), minor > 0 ? `${major}.${minor - 1}` : lines[lines.indexOf(minorLine(to)) - 1]];
    const isOpen = ({ name }: GraphNode, heedsRisks: boolean): boolean =>
      near.includes(minorLine(name)) &&
      compareVersions(name, to) < 0 &&
      !blocksInto(to).some((block) => (heedsRisks || !block.isConditional) && blocks(block, name, architecture));
    return [
      { to, from: "lower", kind: "update", grade: "open", covers: (node) => isOpen(node, true), place },
      { to, from: "lower", kind: "update", grade: "conditional", covers: (node) => isOpen(node, false), place },
    ];
  });
  const name = nameOfChannel(document);
  const place = document.place("versions");
  return {
    name,
    place,
    nodes,
    channels: keyed([{ name, place, members: [...nodes.keys()], head: [...nodes.keys()].at(-1), ways }]),
    resolver: CINCINNATI,
  };
}
