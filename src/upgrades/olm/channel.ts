import { keyed, repeated } from "../../data/collections.ts";
import { byVersion, compareVersions, parseVersion } from "../../data/version.ts";
import { listed } from "../../data/words.ts";
import type { Entry } from "../../install/bundle/bundle.ts";
import type { Finding } from "../../model/finding.ts";
import type { Place } from "../../yaml/document.ts";
import { type Channel, type GraphNode, headOf, type Resolver, type Way } from "../graph/model.ts";
import { parseRange, RANGE_HELP } from "./range.ts";
import { invalidCatalog } from "./rules.ts";

export interface ChannelSource {
  readonly name: string;
  readonly place: Place;
  readonly entries: readonly Entry[];
}

export function waysInto(entry: Entry, grade: Way["grade"]): Way[] {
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

const namesOf = (entries: readonly Entry[]): string => listed(entries.map(({ name }) => name));

/** The channel as OLM v0 resolves it, and what `opm validate` says of it. */
export function buildChannel(
  graphName: string,
  { name, place, entries }: ChannelSource,
  nodes: ReadonlyMap<string, GraphNode>,
): { channel: Channel; faults: Finding[] } {
  const faults: Finding[] = [];
  const refuse = (at: Place, reason: string, fix?: string, faultKey?: string): void => {
    const site = { subject: { name: graphName, channel: name }, place: at };
    faults.push(invalidCatalog.at(site, `In the channel ${name}, ${reason}.`, { fix, faultKey }));
  };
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
    refuse(
      top.place(),
      `${listed([...lower, top.name])} are all heads: nothing replaces or skips them${top.skipRange ? " (a skipRange doesn't count)" : ""}`,
      fix,
      // Two heads stay two heads when a release is put on top of one.
      `heads of ${name} beside ${lower}`,
    );
  }

  // OLM never upgrades into an entry that another entry skips, so the chain ends there.
  const chain = new Set<Entry>();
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
  const words = (some: readonly Entry[]): string =>
    `In the channel ${name}, ${namesOf(some)} ${some.length > 1 ? "are" : "is"} neither skipped nor on the replaces chain from the head.`;
  const message = words(loose);
  const fix = `Add ${namesOf(loose)} to the skips of ${top?.name}, or mend the chain.`;
  // One cut in the chain is one finding, and each entry keeps its own fingerprint.
  for (const entry of loose) {
    const site = { subject: { name: graphName, channel: name }, place: entry.place() };
    const knownAs = words([entry]);
    faults.push(
      invalidCatalog.at(site, message, { fix, knownAs, faultKey: `${graphName} ${knownAs}`, change: "off the chain" }),
    );
  }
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
