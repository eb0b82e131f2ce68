import { keyed, repeated } from "../../data/collections.ts";
import { isStrictVersion } from "../../data/version.ts";
import type { BundleContents } from "../../install/bundle/bundle.ts";
import type { Finding } from "../../model/finding.ts";
import type { Place, Stated } from "../../yaml/document.ts";
import type { GraphNode, UpgradeGraph } from "../graph/model.ts";
import { buildChannel, type ChannelSource, OLM } from "./channel.ts";
import { invalidCatalog } from "./rules.ts";

export interface PackageNode extends GraphNode {
  /** Undefined where only the image knows. */
  readonly contents: () => BundleContents | undefined;
}

/** A package as any of OLM's layouts describes it. */
export interface PackageSource {
  readonly name: string;
  readonly place: Place;
  readonly defaultChannel: Stated | undefined;
  readonly channels: readonly ChannelSource[];
  readonly nodes: readonly PackageNode[];
  /** What its reader found wrong. */
  readonly faults: readonly Finding[];
}

export interface OlmPackage {
  readonly graph: UpgradeGraph;
  readonly nodes: ReadonlyMap<string, PackageNode>;
  readonly faults: readonly Finding[];
}

export function refusal(graphName: string, place: Place, reason: string, fix?: string): Finding {
  return invalidCatalog.at({ subject: { name: graphName }, place }, { reason, fix });
}

/** Bundles that no catalog can hold together. */
export function clashesAmong(graphName: string, nodes: readonly PackageNode[]): Finding[] {
  return [
    ...repeated(nodes, ({ name }) => name).map(([, second]) =>
      refusal(graphName, second.place, `The bundle ${second.name} is defined twice`),
    ),
    ...repeated(keyed(nodes).values(), (node) => `${node.version ?? node.name} ${node.release}`).map(
      ([first, second]) =>
        refusal(
          graphName,
          second.place,
          `${first.name} and ${second.name} both have the version ${first.version}`,
          "Give each bundle its own version.",
        ),
    ),
  ];
}

/** The package's graph, and all that `opm validate` refuses in it. */
export function buildPackage({
  name,
  place,
  defaultChannel,
  channels,
  nodes: listed,
  faults: given,
}: PackageSource): OlmPackage {
  const nodes = keyed(listed);
  const built = channels.map((source) => buildChannel(name, source, nodes));
  const faults = [...given, ...built.flatMap((result) => result.faults)];
  const refuse = (at: Place, reason: string, fix?: string): number => faults.push(refusal(name, at, reason, fix));
  const members = new Set(channels.flatMap(({ entries }) => entries.map((entry) => entry.name)));

  if (defaultChannel && !channels.some((channel) => channel.name === defaultChannel.text)) {
    refuse(
      defaultChannel.place,
      defaultChannel.text
        ? `The default channel ${defaultChannel.text} doesn't exist`
        : "The package has no default channel",
    );
  }
  for (const [, second] of repeated(channels, (source) => source.name))
    refuse(second.place, `The channel ${second.name} is defined twice`);
  faults.push(...clashesAmong(name, listed));
  for (const node of nodes.values()) {
    if (node.version !== undefined && !isStrictVersion(node.version))
      refuse(node.place, `The version ${node.version} of ${node.name} isn't SemVer`);
    if (!members.has(node.name))
      refuse(node.place, `${node.name} is in no channel`, "Add it to a channel, or remove it.");
  }
  for (const channel of channels) {
    for (const entry of channel.entries)
      if (!nodes.has(entry.name))
        refuse(entry.place(), `The channel ${channel.name} lists ${entry.name}, which has no bundle`);
  }
  return {
    graph: {
      name,
      place,
      nodes,
      channels: keyed(built.map(({ channel }) => channel)),
      defaultChannel: defaultChannel?.text,
      resolver: OLM,
    },
    nodes,
    faults,
  };
}
