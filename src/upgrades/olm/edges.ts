import { groupBy, uniqueBy } from "../../data/collections.ts";
import { byVersion, compareBuilds, compareVersions } from "../../data/version.ts";
import { type BundleContents, crdsOf } from "../../install/bundle/bundle.ts";
import { storageOf } from "../../kubernetes/crd.ts";
import { type Finding, inContext } from "../../model/finding.ts";
import { identityOf } from "../../model/identity.ts";
import { isHarmful } from "../../model/rule.ts";
import type { Located } from "../../model/stages.ts";
import { located } from "../../model/stages.ts";
import { sameSubject } from "../../model/subject.ts";
import { type GraphNode, labelOf, type UpgradeGraph } from "../graph/model.ts";
import type { Edge } from "../graph/reach.ts";
import { compareBundledCrds, compareCsvs, compareInstalled } from "./upgrade.ts";

export type ContentsOf = (node: GraphNode) => BundleContents | undefined;

export function nextLower(nodes: Iterable<GraphNode>, node: GraphNode): GraphNode | undefined {
  return byVersion(nodes).findLast((other) => compareBuilds(other, node) < 0);
}

/** The newest release that stored the version which a finding says is removed. */
function storedBy(finding: Finding, earlier: readonly GraphNode[], contentsOf: ContentsOf): string | undefined {
  const stores = (contents: BundleContents | undefined): boolean =>
    contents !== undefined &&
    crdsOf(contents).some((crd) =>
      sameSubject({ name: crd.name, version: storageOf(crd)?.name }, finding.site.subject),
    );
  const last = finding.rule.dropsStoredVersion ? earlier.findLast((node) => stores(contentsOf(node))) : undefined;
  return last && labelOf(last);
}

/** Compares the two ends of each new edge. A new version that isn't `linked` by any edge is compared with the next lower one. */
export function compareAlongEdges(
  base: UpgradeGraph | undefined,
  head: UpgradeGraph,
  edges: readonly Edge[],
  contentsOf: ContentsOf,
  linked: ReadonlySet<GraphNode>,
): Located[] {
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
    const target = contentsOf(to);
    const nearestFirst = byVersion(sources.filter((source) => compareBuilds(source, to) < 0)).reverse();
    const found = nearestFirst.flatMap((from, index) => {
      const origin = contentsOf(from);
      const findings =
        origin && target
          ? [
              ...compareCsvs(head.name, origin, target),
              ...compareInstalled(head.name, origin, target),
              ...compareBundledCrds(origin, target),
            ]
          : [];
      // What a longer jump adds in notes and warnings was said when those releases came.
      return findings
        .map((one) => ({ ...located(one), from }))
        .filter(({ finding }) => index === 0 || isHarmful(finding.level));
    });
    return [...groupBy(found, ({ finding }) => identityOf(finding)).values()].map((alike) => {
      const [{ finding, from, place, gone }] = alike;
      const sources = alike.map((entry) => entry.from);
      const earlier = everyone.filter(({ version }) => compareVersions(version, from.version) < 0);
      const alongEdge = inContext(finding, {
        edge: { from: byVersion(sources).map(labelOf), names: sources.map(({ name }) => name), to: labelOf(to) },
        storedIn: storedBy(finding, earlier, contentsOf),
        step: { from: from.version, to: to.version },
      });
      const detour = `Narrow the skipRange or skips so that ${labelOf(from)} upgrades through a later release first.`;
      const remedy = from === nearestFirst[0] ? finding.remedy : { ...finding.remedy, fix: detour };
      return located({ ...alongEdge, remedy }, { place, gone, was: undefined });
    });
  });
}
