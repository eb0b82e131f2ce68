// Compares what is published: any package's graph, and the folders of its versions.

import { installFaults } from "../../checks/crd/installable/installability.ts";
import { groupBy, keyed, unique } from "../../data/collections.ts";
import { isGeneratorOutput, isPlaceholderVersion } from "../../data/conventions.ts";
import { Unreadable } from "../../data/errors.ts";
import { equal, get, type Json, objectAt, without } from "../../data/json.ts";
import { type Bundle, crdsOf, operatorImageOf, readBundle } from "../../install/bundle/bundle.ts";
import type { Crd } from "../../kubernetes/crd.ts";
import { crdsAmong, mayDefineOneOf, sameSpec } from "../../kubernetes/crd.ts";
import type { Change } from "../../model/change.ts";
import { type Comparison, combined, type Outcome, uncheckedFrom } from "../../model/comparison.ts";
import { type Finding, inContext, NO_STEP } from "../../model/finding.ts";
import { newSince } from "../../model/identity.ts";
import type { Located } from "../../model/stages.ts";
import { isUnder } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import type { Place } from "../../yaml/document.ts";
import { readDocuments } from "../../yaml/document.ts";
import { compareGraphs } from "../graph/compare.ts";
import { type GraphNode, leadsFrom } from "../graph/model.ts";
import { type Edge, newEdges } from "../graph/reach.ts";
import { republished } from "../graph/rules.ts";
import { waysInto } from "./channel.ts";
import { compareAlongEdges, comparedEnds, nextLower } from "./edges.ts";
import type { FolderPackage } from "./folders.ts";
import { liesInCatalog, nodeOf } from "./folders.ts";
import { readImages } from "./images.ts";
import type { OlmPackage, PackageNode } from "./package-graph.ts";
import { descriptionEdited } from "./rules.ts";
import { newBundleFaults } from "./validate-bundle.ts";

function draftsOf(
  change: Change,
  ...packages: (OlmPackage | undefined)[]
): (node: Pick<GraphNode, "version" | "content">) => boolean {
  const versions = packages.flatMap((found) =>
    [...(found?.nodes.values() ?? [])].flatMap(({ version }) => version ?? []),
  );
  return ({ version, content }) =>
    (content !== undefined && change.isStaged(content)) ||
    (version !== undefined && change.isUnreleased(version, versions));
}

function sourceCrdIn({ base, isManifest }: Change, name: string): Crd | undefined {
  const files = base.search(
    base.paths().filter((path) => isGeneratorOutput(path) && isManifest(path)),
    mayDefineOneOf([name]),
  );
  const documents = files.flatMap((file) => readDocuments(base, file).documents);
  return crdsAmong(documents).find((crd) => crd.name === name);
}

/** What a package's folder knows beyond its graph. */
interface Beside {
  /** Drafts whose content changed, which are judged as if they were new. */
  readonly redrafted?: readonly string[];
  readonly wasDeclared?: (edge: Edge) => boolean;
  /** Bundles that earlier changes merged, and that the graph doesn't list yet. */
  readonly waiting?: readonly PackageNode[];
  /** The package is a catalog's, whose bundles may have been submitted in folders first. */
  readonly isInCatalog?: boolean;
}

/** A bundle named PACKAGE.vVERSION is submitted as PACKAGE/VERSION. */
function hasBundleFolder(tree: Tree, { name, version }: GraphNode): boolean {
  const folder = `/${name.split(".")[0]}/${version}/manifests/`;
  return tree.paths().some((path) => `/${path}`.includes(folder));
}

export function comparePackages(
  change: Change,
  base: OlmPackage | undefined,
  head: OlmPackage | undefined,
  { redrafted = [], wasDeclared = () => false, waiting = [], isInCatalog = false }: Beside = {},
): Comparison {
  const settled = base && {
    ...base.graph,
    nodes: new Map([...base.nodes].filter(([name]) => !redrafted.includes(name))),
  };
  const allEdges = head ? newEdges(settled, head.graph) : [];
  const edges = allEdges.filter((edge) => !wasDeclared(edge));
  const contentsOf = ({ name }: GraphNode): ReturnType<OlmPackage["nodes"]["get"]> =>
    head?.nodes.get(name) ?? base?.nodes.get(name) ?? waiting.find((node) => node.name === name);
  const linked = new Set(allEdges.map(({ to }) => to));
  const ends = head && settled ? comparedEnds(settled, head.graph, { edges, linked, waiting }) : [];
  const images = readImages(
    change,
    head?.graph.name ?? "",
    ends.map((pair) => pair.flatMap((node) => contentsOf(node) ?? [])),
  );
  const news = {
    edges,
    linked,
    waiting,
    contentsOf(node: GraphNode) {
      const known = contentsOf(node);
      return known && (images.contents.get(known) ?? known.contents());
    },
    sourceCrd: (crd: string) => sourceCrdIn(change, crd),
    wasSubmitted: (node: GraphNode) => isInCatalog && hasBundleFolder(change.base, node),
  };
  const alongEdges = head ? compareAlongEdges(settled, head.graph, news) : [];
  const { name, place } = ((head ?? base) as OlmPackage).graph;
  return combined([
    { findings: newSince(base?.faults ?? [], head?.faults ?? []) },
    images.outcome,
    compareGraphs(base?.graph, head?.graph, edges, draftsOf(change, base, head)),
    { findings: alongEdges, checked: [{ kind: "catalog", name, file: place().file }], hasChanges: true },
  ]);
}

/** What a bundle installs that its earlier self didn't, and where. */
function changedContent(base: Bundle, head: Bundle): readonly [what: string, place: Place] | undefined {
  const [before, after] = [keyed(crdsOf(base)), keyed(crdsOf(head))];
  const differing = unique([...before.keys(), ...after.keys()]).find(
    (name) => !before.has(name) || !after.has(name) || !sameSpec(before.get(name) as never, after.get(name) as never),
  );
  if (differing) return [`CRD ${differing}`, after.get(differing)?.document.place("spec") ?? head.place];
  if (!equal(get(base.csv.value, "spec", "install"), get(head.csv.value, "spec", "install")))
    return ["deployment or permissions", head.csv.place("spec", "install")];
  const others = (bundle: Bundle): Json =>
    bundle
      .documents()
      .filter((document) => document !== bundle.csv && !crdsOf(bundle).some((crd) => crd.document === document))
      .map(({ value }) => without(objectAt(value), ["metadata"]));
  return equal(others(base), others(head)) ? undefined : ["set of manifests", head.place];
}

/** A branch that only catches up with what was released from another republishes nothing. */
function isAsReleased(change: Change, bundle: Bundle): boolean {
  const release = change.lastRelease();
  const released = release && readBundle(release.tree, bundle.folder.root);
  return released !== undefined && !(released instanceof Unreadable) && !changedContent(released, bundle);
}

/** A bundle that runs a build such as 1.2.0-dev of its own version gets its image once that has been released. */
function awaitsItsImage(bundle: Bundle): boolean {
  const tag = /:v?([^:/@]+)$/.exec(operatorImageOf(bundle))?.[1];
  return tag?.startsWith(`${bundle.version}-`) === true && isPlaceholderVersion(tag);
}

export function changedBundles({ changed }: Change, operator: FolderPackage | undefined): Bundle[] {
  return (
    operator?.bundles.filter(({ folder: { root } }) => changed.some((path) => path === root || isUnder(root, path))) ??
    []
  );
}

export function* compareFolderPackages(
  change: Change,
  base: FolderPackage | undefined,
  head: FolderPackage | undefined,
): Iterable<Outcome> {
  const isDraft = draftsOf(change, base, head);
  const findings: (Finding | Located)[] = [];
  const redrafted: string[] = [];
  for (const bundle of changedBundles(change, head)) {
    const old = base?.bundles.find(({ entry }) => entry.name === bundle.entry.name);
    const lower = nextLower(head?.nodes.values() ?? [], nodeOf(bundle));
    const predecessor = old ?? head?.bundles.find(({ entry }) => entry.name === lower?.name);
    yield {
      checked: [{ kind: "bundle", name: bundle.entry.name, file: bundle.csv.file }],
      unchecked: bundle.faults().map(({ error }) => uncheckedFrom(error)),
    };
    findings.push(...newBundleFaults(change, bundle, old, predecessor));
    for (const crd of crdsOf(bundle))
      findings.push(
        ...installFaults(crd, predecessor && keyed(crdsOf(predecessor)).get(crd.name)).filter(
          ({ level }) => level === "blocker",
        ),
      );
    if (!old || bundle.faults().length > 0) continue;
    const [what, place = bundle.place] = changedContent(old, bundle) ?? [];
    const site = { subject: { name: bundle.packageName.text }, place };
    const isUnfinished = base !== undefined && !liesInCatalog(base) && awaitsItsImage(old);
    if (what && (isDraft(bundle) || isUnfinished || isAsReleased(change, bundle))) redrafted.push(bundle.entry.name);
    else
      findings.push(
        what
          ? inContext(republished.at(site, { version: bundle.version, part: what }), NO_STEP)
          : descriptionEdited.at(site, { version: bundle.version }),
      );
  }
  // A redrafted version only answers for what this change did to it.
  const before = redrafted.length > 0 && base ? comparePackages(change, base, base, { redrafted }).findings : [];
  // Mending a broken chain brings old bundles back into a channel, but their edges aren't new.
  const wasDeclared = ({ from, to }: Edge): boolean => {
    const [source, target] = [from, to].map(({ name }) =>
      base?.bundles.find(({ entry }) => entry.name === name && !redrafted.includes(name)),
    );
    return (
      source !== undefined && target !== undefined && waysInto(target.entry, "open").some((way) => leadsFrom(way, from))
    );
  };
  const comparison = comparePackages(change, base, head, { redrafted, wasDeclared });
  yield { ...comparison, findings: [...findings, ...newSince(before, comparison.findings)] };
}

/** A staged bundle that is rebuilt or promoted answers for what that did to it. The edges of `sibling` are published already. */
export function compareCatalogPackages(
  change: Change,
  base: OlmPackage | undefined,
  head: OlmPackage | undefined,
  sibling: OlmPackage | undefined = undefined,
): Comparison {
  const rebuilt = [...(base?.nodes.values() ?? [])]
    .filter(
      ({ name, content = "" }) =>
        change.isStaged(content) && head?.nodes.has(name) && head.nodes.get(name)?.content !== content,
    )
    .map(({ name }) => name);
  const known = groupBy(
    [...(sibling?.graph.channels.values() ?? [])].flatMap(({ ways }) => ways),
    ({ to }) => to,
  );
  const wasDeclared = ({ from, to }: Edge): boolean => known.get(to.name)?.some((way) => leadsFrom(way, from)) ?? false;
  const comparison = comparePackages(change, base, head, { redrafted: rebuilt, wasDeclared, isInCatalog: true });
  const before = rebuilt.length > 0 ? comparePackages(change, base, base, { redrafted: rebuilt }).findings : [];
  return { ...comparison, findings: newSince(before, comparison.findings) };
}
