import { groupBy, uniqueBy } from "../../data/collections.ts";
import { byVersion, compareBuilds, compareVersions } from "../../data/version.ts";
import { listed } from "../../data/words.ts";
import { crdsOf, type Offering } from "../../install/bundle/bundle.ts";
import { storageOf } from "../../kubernetes/crd.ts";
import { type Finding, identityOf, reworded } from "../../model/finding.ts";
import { sameSubject } from "../../model/subject.ts";
import { type GraphNode, labelOf, type UpgradeGraph } from "../graph/model.ts";
import type { Edge } from "../graph/reach.ts";
import { compareBundledCrds, compareInstalled, compareOfferings } from "./upgrade.ts";

export type OfferingOf = (node: GraphNode) => Offering | undefined;

export function nextLower(nodes: Iterable<GraphNode>, node: GraphNode): GraphNode | undefined {
  return byVersion(nodes).findLast((other) => compareBuilds(other, node) < 0);
}

/** The newest release that stored the version which a finding says is removed. */
function storedBy(finding: Finding, earlier: readonly GraphNode[], offeringOf: OfferingOf): string {
  const stores = (offering: Offering | undefined): boolean =>
    offering !== undefined &&
    crdsOf(offering).some((crd) => sameSubject({ name: crd.name, version: storageOf(crd)?.name }, finding.subject));
  const last = finding.rule.dropsStoredVersion ? earlier.findLast((node) => stores(offeringOf(node))) : undefined;
  return last ? ` Release ${labelOf(last)} stored it.` : "";
}

/** Compares the two ends of each new edge. A new version that isn't `linked` by any edge is compared with the next lower one. */
export function compareAlongEdges(
  base: UpgradeGraph | undefined,
  head: UpgradeGraph,
  edges: readonly Edge[],
  offeringOf: OfferingOf,
  linked: ReadonlySet<GraphNode>,
): Finding[] {
  const sourcesOf = new Map(
    [...groupBy(edges, ({ to }) => to)].map(([to, group]) => [to, group.map(({ from }) => from)]),
  );
  const everyone = byVersion(uniqueBy([...head.nodes.values(), ...(base?.nodes.values() ?? [])], ({ name }) => name));
  for (const node of head.nodes.values()) {
    const lower = base?.nodes.has(node.name) || linked.has(node) ? undefined : nextLower(everyone, node);
    if (lower) sourcesOf.set(node, [lower]);
  }
  // A package that is new here has no users yet.
  return [...(base ? sourcesOf : [])].flatMap(([to, sources]) => {
    const target = offeringOf(to);
    const nearestFirst = byVersion(sources.filter((source) => compareBuilds(source, to) < 0)).reverse();
    const found = nearestFirst.flatMap((from, index) => {
      const origin = offeringOf(from);
      const findings =
        origin && target
          ? [
              ...compareOfferings(head.name, origin, target),
              ...compareInstalled(head.name, origin, target),
              ...compareBundledCrds(origin, target),
            ]
          : [];
      // What a longer jump adds in notes and warnings was said when those releases came.
      return findings
        .filter(({ level }) => index === 0 || level === "breaking" || level === "blocker")
        .map((finding) => ({ finding, from }));
    });
    return [...groupBy(found, ({ finding }) => identityOf(finding)).values()].map((alike): Finding => {
      const [{ finding, from }] = alike;
      const upgrade = `Upgrading from ${listed(byVersion(alike.map((entry) => entry.from)).map(labelOf))} to ${labelOf(to)}`;
      const earlier = everyone.filter(({ version }) => compareVersions(version, from.version) < 0);
      const fix =
        from === nearestFirst[0]
          ? finding.fix
          : `Narrow the skipRange or skips so that ${labelOf(from)} upgrades through a later release first.`;
      const stored = storedBy(finding, earlier, offeringOf);
      return {
        ...finding,
        was: undefined,
        extent: alike.length > 1 ? [finding.extent ?? null, ...alike.map((entry) => entry.from.name)] : finding.extent,
        ...reworded(finding, (text) => `${upgrade}: ${text}${stored}`),
        fix,
        change: finding.change && `${upgrade} ${finding.change}`,
        step: { from: from.version, to: to.version },
      };
    });
  });
}
