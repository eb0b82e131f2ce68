import { compareCrds } from "../../checks/crd/definitions.ts";
import { once, perObject } from "../../data/cache.ts";
import { groupBy, uniqueBy } from "../../data/collections.ts";
import { byVersion, compareBuilds, compareVersions } from "../../data/version.ts";
import { type BundleContents, crdsOf } from "../../install/bundle/bundle.ts";
import type { Crd } from "../../kubernetes/crd.ts";
import { storageOf } from "../../kubernetes/crd.ts";
import { type Finding, inContext } from "../../model/finding.ts";
import { addressOf, identityOf } from "../../model/identity.ts";
import { isHarmful } from "../../model/rule.ts";
import type { Located } from "../../model/stages.ts";
import { located } from "../../model/stages.ts";
import { sameSubject } from "../../model/subject.ts";
import { type GraphNode, labelOf, type UpgradeGraph } from "../graph/model.ts";
import type { Edge } from "../graph/reach.ts";
import { compareContents } from "./upgrade.ts";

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

/** Tells the harms that a later bundle has already: coming from that, they don't show. */
function harmsBeyond(findings: readonly Located[]): (finding: Finding) => boolean {
  const shown = new Set(
    findings
      .filter(({ finding }) => finding.level !== "note")
      .map(
        ({ finding }) => `${finding.rule.concern} ${addressOf(finding.site)} ${finding.site.path ?? finding.rule.id}`,
      ),
  );
  return ({ rule, site }) => !shown.has(`${rule.concern} ${addressOf(site)} ${site.path ?? rule.id}`);
}

/** The new edges of a package, and what is needed to judge them. */
export interface NewEdges {
  readonly edges: readonly Edge[];
  /** A new version that no edge leads to is compared with the next lower one. */
  readonly linked: ReadonlySet<GraphNode>;
  readonly contentsOf: ContentsOf;
  /** The base's own copy of a CRD, where the repository is also the operator's source. */
  sourceCrd(name: string): Crd | undefined;
}

/** Whether the source had the break before this change. */
function isMergedIn({ sourceCrd }: NewEdges, target: BundleContents): (finding: Finding) => boolean {
  const since = perObject((crd: Crd) => {
    const source = sourceCrd(crd.name);
    return source && harmsBeyond(compareCrds(source, crd).map((finding) => located(finding)));
  });
  return (finding) => {
    const crd =
      finding.site.kind === undefined
        ? undefined
        : crdsOf(target).find(({ name }) => name === finding.site.subject.name);
    return crd !== undefined && since(crd)?.(finding) === true;
  };
}

/** Compares the two ends of each new edge. */ export function compareAlongEdges(
  base: UpgradeGraph | undefined,
  head: UpgradeGraph,
  news: NewEdges,
): Located[] {
  const { edges, linked, contentsOf } = news;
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
    if (!target) return [];
    const comingFrom = perObject((from: GraphNode): Located[] | undefined => {
      const origin = contentsOf(from);
      return origin && compareContents(head.name, origin, target);
    });
    const published = nextLower(
      everyone.filter(({ name }) => base?.nodes.has(name)),
      to,
    );
    const isPublished = once(() => harmsBeyond((published && comingFrom(published)) ?? []));
    const isMerged = isMergedIn(news, target);
    const nearestFirst = byVersion(sources.filter((source) => compareBuilds(source, to) < 0)).reverse();
    const found = nearestFirst.flatMap((from, index) => {
      const findings = comingFrom(from) ?? [];
      // What a longer jump adds in notes and warnings was said when those releases came.
      return findings.map((one) => ({ ...one, from })).filter(({ finding }) => index === 0 || isHarmful(finding.level));
    });
    return [...groupBy(found, ({ finding }) => identityOf(finding)).values()].map((alike) => {
      const [{ finding, from, place, gone }] = alike;
      const sources = alike.map((entry) => entry.from);
      const earlier = everyone.filter(({ version }) => compareVersions(version, from.version) < 0);
      const isBreak = finding.level === "breaking";
      const isOnTheWay =
        published !== undefined && compareBuilds(from, published) < 0 && comingFrom(published) !== undefined;
      const alongEdge = inContext(finding, {
        publishedIn: isBreak && isOnTheWay && isPublished()(finding) ? labelOf(published) : undefined,
        isMerged: isBreak && isMerged(finding),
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
