import { compareCrds } from "../../checks/crd/definitions.ts";
import { once, perObject } from "../../data/cache.ts";
import { groupBy, uniqueBy } from "../../data/collections.ts";
import { byVersion, compareBuilds, compareVersions, parseVersion } from "../../data/version.ts";
import { type BundleContents, crdsOf } from "../../install/bundle/bundle.ts";
import type { Crd } from "../../kubernetes/crd.ts";
import { storageOf } from "../../kubernetes/crd.ts";
import type { Cause } from "../../model/cause.ts";
import { CAUSES } from "../../model/cause.ts";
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

const stops = (cause: Cause): boolean => isHarmful(CAUSES[cause].level);

const isStopping = ({ level, causes }: Finding): boolean => isHarmful(level) && causes.every(stops);

/** Tells the harms that a later bundle has already: coming from that, they don't show. */
function harmsBeyond(findings: readonly Located[]): (finding: Finding) => boolean {
  const placeOf = ({ rule, site }: Finding): string => `${addressOf(site)} ${site.path ?? rule.id}`;
  const harmOf = (finding: Finding): string => `${finding.rule.concern ?? finding.rule.id} ${placeOf(finding)}`;
  const shown = findings.map(({ finding }) => finding).filter(({ level }) => level !== "note");
  const harms = new Set(shown.map(harmOf));
  // Another break in the same place may be this one, grown. One that only follows a version or a library isn't.
  const broken = new Set(shown.filter(isStopping).map(placeOf));
  return (finding) => !harms.has(harmOf(finding)) && !broken.has(placeOf(finding));
}

/** The new edges of a package, and what is needed to judge them. */
export interface NewEdges {
  readonly edges: readonly Edge[];
  /** A new version that no edge leads to is compared with the next lower one. */
  readonly linked: ReadonlySet<GraphNode>;
  readonly contentsOf: ContentsOf;
  /** Bundles that earlier changes merged, and that the graph doesn't list yet. */
  readonly waiting: readonly GraphNode[];
  /** The base's own copy of a CRD, where the repository is also the operator's source. */
  sourceCrd(name: string): Crd | undefined;
  /** Whether the base has the bundle in a folder of its own, where the change that added it answered for it. */
  wasSubmitted(node: GraphNode): boolean;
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

const everyoneIn = (base: UpgradeGraph | undefined, head: UpgradeGraph): GraphNode[] =>
  byVersion(uniqueBy([...head.nodes.values(), ...(base?.nodes.values() ?? [])], ({ name }) => name));

type Arrivals = Pick<NewEdges, "edges" | "linked" | "waiting">;

/** For each version that is newly reached, those that it is reached from. */
function sourcesByTarget(
  base: UpgradeGraph | undefined,
  head: UpgradeGraph,
  { edges, linked }: Arrivals,
): Map<GraphNode, GraphNode[]> {
  const sourcesOf = new Map(
    [...groupBy(edges, ({ to }) => to)].map(([to, group]) => [to, group.map(({ from }) => from)]),
  );
  const everyone = everyoneIn(base, head);
  for (const node of head.nodes.values()) {
    const lower = base?.nodes.has(node.name) || linked.has(node) ? undefined : nextLower(everyone, node);
    if (lower) sourcesOf.set(node, [lower]);
  }
  return sourcesOf;
}

/** The pairs of versions that `compareAlongEdges` will look into. */
export function comparedEnds(base: UpgradeGraph, head: UpgradeGraph, arrivals: Arrivals): GraphNode[][] {
  return [...sourcesByTarget(base, head, arrivals)].flatMap(([to, sources]) =>
    sources.filter((source) => compareBuilds(source, to) < 0).map((source) => [source, to]),
  );
}

/** Compares the two ends of each new edge. */
export function compareAlongEdges(base: UpgradeGraph | undefined, head: UpgradeGraph, news: NewEdges): Located[] {
  const { contentsOf } = news;
  const [sourcesOf, everyone] = [sourcesByTarget(base, head, news), everyoneIn(base, head)];
  // A package that is new here has no users yet.
  return [...(base ? sourcesOf : [])].flatMap(([to, sources]) => {
    const target = contentsOf(to);
    if (!target) return [];
    const comingFrom = perObject((from: GraphNode): Located[] | undefined => {
      const origin = contentsOf(from);
      return origin && compareContents(head.name, origin, target);
    });
    const published = nextLower([...everyone.filter(({ name }) => base?.nodes.has(name)), ...news.waiting], to);
    const isPublished = once(() => harmsBeyond((published && comingFrom(published)) ?? []));
    const toPublished = perObject((from: GraphNode): Set<string> => {
      const [origin, between] = [contentsOf(from), published && contentsOf(published)];
      const findings = origin && between ? compareContents(head.name, origin, between) : [];
      return new Set(findings.map(({ finding }) => identityOf(finding)));
    });
    const publisherOf = (finding: Finding, from: GraphNode): GraphNode | undefined => {
      if (published === undefined || comingFrom(published) === undefined) return undefined;
      const isOnTheWay = compareBuilds(from, published) < 0;
      if (isOnTheWay && (isPublished()(finding) || toPublished(from).has(identityOf(finding)))) return published;
      return from === published && [from, to].every(news.wasSubmitted) ? to : undefined;
    };
    const isMerged = isMergedIn(news, target);
    // A new preview may have API that a release with a higher number lacks. Nobody runs it yet, and it promises nothing.
    const isNewPreview = ({ name, version }: GraphNode): boolean =>
      base?.nodes.has(to.name) === true && !base.nodes.has(name) && Boolean(parseVersion(version)?.prerelease.length);
    const nearestFirst = byVersion(
      sources.filter((source) => compareBuilds(source, to) < 0 && !isNewPreview(source)),
    ).reverse();
    const found = nearestFirst.flatMap((from, index) => {
      const findings = comingFrom(from) ?? [];
      // What a longer jump adds in notes and warnings was said when those releases came.
      return findings.map((one) => ({ ...one, from })).filter(({ finding }) => index === 0 || isStopping(finding));
    });
    return [...groupBy(found, ({ finding }) => identityOf(finding)).values()].map((alike) => {
      const [{ finding, from, place, gone }] = alike;
      const sources = alike.map((entry) => entry.from);
      const earlier = everyone.filter(({ version }) => compareVersions(version, from.version) < 0);
      const isBreak = finding.level === "breaking";
      const publisher = isBreak ? publisherOf(finding, from) : undefined;
      const alongEdge = inContext(finding, {
        publishedIn: publisher && labelOf(publisher),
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
