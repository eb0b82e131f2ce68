import { keyed, repeated } from "../../data/collections.ts";
import { byVersion, compareVersions, parseVersion } from "../../data/version.ts";
import { listed } from "../../data/words.ts";
import type { ChannelEntry } from "../../install/bundle/bundle.ts";
import type { Finding, Remedy } from "../../model/finding.ts";
import type { Place } from "../../yaml/document.ts";
import { type Channel, type GraphNode, headOf, type Resolver, type Way } from "../graph/model.ts";
import { parseRange, RANGE_HELP } from "./range.ts";
import type { CatalogRefusing } from "./rules.ts";
import { invalidCatalog } from "./rules.ts";

export interface ChannelSource {
  readonly name: string;
  readonly place: Place;
  readonly entries: readonly ChannelEntry[];
}

export function waysInto(entry: ChannelEntry, grade: Way["grade"]): Way[] {
  const { name: to, replaces, skips, skipRange } = entry;
  const range = skipRange ? parseRange(skipRange) : undefined;
  const way = (kind: "replaces" | "skips" | "skipRange", from: string): Way => ({
    to,
    kind,
    from,
    grade,
    place: () => entry.place(kind)(),
  });
  return [
    ...(replaces ? [way("replaces", replaces)] : []),
    ...skips.map((skipped) => way("skips", skipped)),
    ...(range && skipRange
      ? [{ ...way("skipRange", skipRange), covers: ({ version }: GraphNode) => range(version) }]
      : []),
  ];
}

/** The channel as OLM v0 resolves it, and what `opm validate` says of it. */
export function buildChannel(
  graphName: string,
  { name, place, entries }: ChannelSource,
  nodes: ReadonlyMap<string, GraphNode>,
): { channel: Channel; faults: Finding[] } {
  const faults: Finding[] = [];
  const report = (at: Place, facts: CatalogRefusing & Remedy): number =>
    faults.push(invalidCatalog.at({ subject: { name: graphName, channel: name }, place: at }, facts));
  const refuse = (at: Place, reason: string, fix?: string): number => report(at, { reason, fix });
  for (const [, second] of repeated(entries, (entry) => entry.name))
    refuse(second.place(), `${second.name} is listed twice`);
  for (const entry of entries) {
    if (entry.skips.includes("")) refuse(entry.place("skips"), `${entry.name} skips an empty name`);
    if (entry.skipRange && !parseRange(entry.skipRange))
      refuse(entry.place("skipRange"), `the skipRange ${entry.skipRange} of ${entry.name} doesn't parse`, RANGE_HELP);
  }

  const byName = keyed(entries);
  const skipped = new Set(entries.flatMap(({ skips }) => skips));
  const replaced = new Set(entries.map(({ replaces }) => replaces));
  const heads = [...byName.values()]
    .filter((entry) => !skipped.has(entry.name) && !replaced.has(entry.name))
    .sort((a, b) => compareVersions(nodes.get(a.name)?.version, nodes.get(b.name)?.version));
  const top = heads.at(-1);
  if (!top)
    refuse(
      place,
      entries.length > 0 ? "every entry is replaced or skipped, so there is no head" : "there are no entries",
    );
  if (top && heads.length > 1) {
    const lower = heads.slice(0, -1).map((entry) => entry.name);
    const fix =
      top.replaces && byName.has(top.replaces)
        ? `Add skips: [${lower.join(", ")}] to ${top.name}.`
        : `Add replaces: ${lower.at(-1)} to ${top.name}${lower.length > 1 ? `, and skips: [${lower.slice(0, -1).join(", ")}]` : ""}.`;
    report(top.place(), { heads: lower, top: top.name, hasSkipRange: Boolean(top.skipRange), fix });
  }

  // OLM never upgrades into an entry that another entry skips, so the chain ends there.
  const chain = new Set<ChannelEntry>();
  for (
    let entry = top;
    entry;
    entry = skipped.has(entry.replaces ?? "") ? undefined : byName.get(entry.replaces ?? "")
  ) {
    if (chain.has(entry)) {
      refuse(entry.place("replaces"), `the replaces of ${entry.name} form a cycle`);
      break;
    }
    chain.add(entry);
  }
  const rest = [...byName.values()].filter((entry) => !chain.has(entry));
  const loose = heads.length === 1 ? rest.filter((other) => !skipped.has(other.name)) : [];
  const names = loose.map((entry) => entry.name);
  const fix = `Add ${listed(names)} to the skips of ${top?.name}, or mend the chain.`;
  for (const entry of loose) report(entry.place(), { entry: entry.name, loose: names, fix });
  const ways = [
    ...[...chain].flatMap((entry) => waysInto(entry, "open")),
    ...rest.flatMap((entry) => waysInto(entry, "unused")),
  ];
  return {
    channel: { name, place, members: [...byName.keys()], head: heads.length === 1 ? top?.name : undefined, ways },
    faults,
  };
}

export const OLM: Resolver = {
  needsMembership: false,
  aboutUnused: "OLM v0 ignores the edges of skipped entries; OLM v1 would get there.",
  advise(stranded, channel, graph) {
    const head = headOf(graph, channel);
    const [lowest, highest] = [byVersion(stranded)[0], byVersion(stranded).at(-1)];
    const own = channel.ways.filter(({ to }) => to === head?.name);
    if (!head || !lowest || compareVersions(highest?.version, head.version) >= 0)
      return `Keep ${highest?.name} in the channel, or release a higher version that skips it.`;
    if (stranded.length === 1 && !own.some(({ kind }) => kind === "replaces"))
      return `Add replaces: ${lowest.name} to ${head.name}.`;
    if (stranded.length <= 3 || !parseVersion(lowest.version) || !head.version)
      return `Add skips: [${stranded.map(({ name }) => name).join(", ")}] to ${head.name}.`;
    const existing = own.find(
      ({ kind, from }) => kind === "skipRange" && from.replace(/^>=? ?\S+ /, "") !== `<${head.version}`,
    )?.from;
    return `Set skipRange: "${existing ? `${existing} || ` : ""}>=${lowest.version} <${head.version}" on ${head.name}.`;
  },
};
