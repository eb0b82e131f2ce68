// Compares what is published: catalogs, and packages with one folder a version.
import { installFaults } from "../../checks/crd/installable/installability.ts";
import { unique } from "../../data/collections.ts";
import { equal, get, type listAt, objectAt, without } from "../../data/json.ts";
import { counted } from "../../data/words.ts";
import { type Bundle, crdsOf } from "../../install/bundle/bundle.ts";
import { sameSpec } from "../../kubernetes/crd.ts";
import { type Review, uncheckedFrom } from "../../model/comparison.ts";
import { type Finding, newSince } from "../../model/rule.ts";
import { folderOf, isUnder, nameOf } from "../../tree/paths.ts";
import { readIfAble } from "../../tree/tree.ts";
import type { Place } from "../../yaml/document.ts";
import { changedChunks } from "../../yaml/split.ts";
import { compareGraphs } from "../graph/compare.ts";
import { type GraphNode, keyed, leadsFrom } from "../graph/model.ts";
import { picturesOfChange } from "../graph/picture.ts";
import { type Edge, newEdges } from "../graph/reach.ts";
import { republished } from "../graph/rules.ts";
import { type CatalogPackage, HOLDS_BLOBS, isStillGenerated, leadsIn, packagesFor } from "./catalogs.ts";
import { waysInto } from "./channel.ts";
import { compareAlongEdges, nextLower } from "./edges.ts";
import type { FolderPackage } from "./folders.ts";
import { type OlmPackage, refusal } from "./package-graph.ts";
import { descriptionEdited } from "./rules.ts";
import { newBundleFaults } from "./validate-bundle.ts";

const PUBLISHED = { step: { from: undefined, to: undefined } };

function draftsOf(
  review: Review,
  ...packages: (OlmPackage | undefined)[]
): (node: { readonly version: string | undefined }) => boolean {
  const versions = packages.flatMap((found) =>
    [...(found?.nodes.values() ?? [])].flatMap(({ version }) => version ?? []),
  );
  return ({ version }) => version !== undefined && review.isUnreleased(version, versions);
}

/** `redrafted` are drafts whose content changed, which are judged as if they were new. */
function comparePackages(
  review: Review,
  base: OlmPackage | undefined,
  head: OlmPackage | undefined,
  redrafted: readonly string[] = [],
  wasDeclared = (_edge: Edge): boolean => false,
): Finding[] {
  const settled = base && {
    ...base.graph,
    nodes: new Map([...base.nodes].filter(([name]) => !redrafted.includes(name))),
  };
  const allEdges = head ? newEdges(settled, head.graph) : [];
  const edges = allEdges.filter((edge) => !wasDeclared(edge));
  const offeringOf = ({ name }: GraphNode): ReturnType<OlmPackage["nodes"]["get"]> =>
    head?.nodes.get(name) ?? base?.nodes.get(name);
  // Two heads stay two heads when a release is put on top of one.
  const headsIn = ({ message }: Finding): string => /^(.*) and \S+ are all heads/.exec(message)?.[1] ?? "";
  const oldHeads = new Set(base?.faults.map(headsIn).filter(Boolean));
  review.hasChanges = true;
  review.pictures.push(...picturesOfChange(base?.graph, head?.graph));
  return [
    ...newSince(base?.faults ?? [], head?.faults ?? []).filter((fault) => !oldHeads.has(headsIn(fault))),
    ...compareGraphs(base?.graph, head?.graph, edges, draftsOf(review, base, head)),
    ...(head
      ? compareAlongEdges(
          settled,
          head.graph,
          edges,
          (node) => offeringOf(node)?.offering(),
          new Set(allEdges.map(({ to }) => to)),
        )
      : []),
  ];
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
  const others = (bundle: Bundle): Parameters<typeof listAt>[0] =>
    bundle
      .documents()
      .filter((document) => document !== bundle.csv && !crdsOf(bundle).some((crd) => crd.document === document))
      .map(({ value }) => without(objectAt(value), ["metadata"]));
  return equal(others(base), others(head)) ? undefined : ["set of manifests", head.place];
}

export function compareFolderPackages(
  review: Review,
  base: FolderPackage | undefined,
  head: FolderPackage | undefined,
): Finding[] {
  const isDraft = draftsOf(review, base, head);
  const findings: Finding[] = [];
  const redrafted: string[] = [];
  for (const bundle of head?.bundles.filter(({ folder }) =>
    review.changed.some((path) => isUnder(folder.root, path)),
  ) ?? []) {
    const old = base?.bundles.find(({ entry }) => entry.name === bundle.entry.name);
    const lower = nextLower(head?.nodes.values() ?? [], {
      ...bundle.entry,
      version: bundle.version,
      place: bundle.place,
    });
    const predecessor = old ?? head?.bundles.find(({ entry }) => entry.name === lower?.name);
    review.unchecked.push(...bundle.faults().map(({ error }) => uncheckedFrom(error)));
    findings.push(...newBundleFaults(review, bundle, old, predecessor));
    for (const crd of crdsOf(bundle))
      findings.push(
        ...installFaults(crd, predecessor && keyed(crdsOf(predecessor)).get(crd.name)).filter(
          ({ level }) => level === "blocker",
        ),
      );
    if (!old || bundle.faults().length > 0) continue;
    const [what, place = bundle.place] = changedContent(old, bundle) ?? [];
    const site = { subject: bundle.packageName.text, place };
    if (what && isDraft(bundle)) redrafted.push(bundle.entry.name);
    else
      findings.push(
        what
          ? republished.at(site, `${bundle.version} is published, and now has another ${what}.`, PUBLISHED)
          : descriptionEdited.at(site, `The metadata of ${bundle.version} changed.`),
      );
  }
  // A redrafted version only answers for what this change did to it.
  const before =
    redrafted.length > 0 && base ? comparePackages({ ...review, pictures: [] }, base, base, redrafted) : [];
  // Mending a broken chain brings old bundles back into a channel, but their edges aren't new.
  const wasDeclared = ({ from, to }: Edge): boolean => {
    const [source, target] = [from, to].map(({ name }) =>
      base?.bundles.find(({ entry }) => entry.name === name && !redrafted.includes(name)),
    );
    return (
      source !== undefined && target !== undefined && waysInto(target.entry, "open").some((way) => leadsFrom(way, from))
    );
  };
  return [...findings, ...newSince(before, comparePackages(review, base, head, redrafted, wasDeclared))];
}

export function compareCatalogs(review: Review): Finding[] {
  const { base, head, changed } = review;
  const ignoreFolders = changed.filter((path) => nameOf(path) === ".indexignore").map(folderOf);
  const candidates = unique([...changed, ...ignoreFolders.flatMap((folder) => head.under(folder))]).filter(
    review.isManifest,
  );
  const files = unique([base, head].flatMap((tree) => tree.search(candidates, (text) => HOLDS_BLOBS.test(text))));
  const differing = new Map(
    files.map((file) => [file, changedChunks(file, readIfAble(base, file), readIfAble(head, file))]),
  );
  const differs = (file: string, text: string): boolean =>
    ignoreFolders.length > 0 || differing.get(file)?.has(text) === true;
  const [old, now] = [leadsIn(base, files, differs), leadsIn(head, files, differs)];
  const leads = [...now.leads, ...old.leads];
  const broken = now.faults.filter(({ text }) => text !== "");
  const findings = broken.map(({ error }) =>
    refusal(error.file, () => error, `A blob of the catalog is ${error.message}`),
  );
  review.unchecked.push(...now.faults.filter(({ text }) => text === "").map(({ error }) => uncheckedFrom(error)));

  // With a blob unreadable, the rest of its package would look broken too.
  const isObscured = ({ home, packageName }: CatalogPackage): boolean =>
    broken.some(
      ({ error, text }) =>
        (error.file === home || isUnder(home, error.file)) && (text.includes(packageName) || !/package/.test(text)),
    );
  const before = new Set([...old.packages, ...packagesFor(base, leads)]);
  const after = [...now.packages, ...packagesFor(head, leads)];
  for (const current of after) {
    const namesakes = [...before].filter(({ packageName }) => packageName === current.packageName);
    const previous =
      namesakes.find(({ home }) => home === current.home) ??
      namesakes.find(
        ({ home, graph }) =>
          graph.name === current.graph.name &&
          !after.some((other) => other.home === home && other.packageName === current.packageName),
      );
    if (previous) before.delete(previous);
    const hidden = current.hidden.filter(
      ({ image }) => current.isPartial || !previous?.hidden.some((known) => known.image === image),
    );
    const reason = `${counted(hidden.length, "bundle is", "bundles are")} named only by digest, and no rendered catalog gives the version`;
    if (hidden[0] && current.isPartial)
      review.unchecked.push({ file: current.home, line: hidden[0].place().line, reason });
    else if (hidden[0])
      review.notices.push(`In ${current.home}, ${reason}. The channels were checked; these images were not.`);
    const isFragment = current.isFragment && (previous?.isFragment ?? true);
    if (isFragment)
      review.notices.push(
        `${current.home} has only channels of ${current.packageName}, so it wasn't checked as a catalog.`,
      );
    if (!current.isPartial && !isFragment && !isObscured(current))
      findings.push(...comparePackages(review, previous?.isPartial ? undefined : previous, current));
  }
  for (const previous of before) {
    // A template that is dropped, or a catalog that is now generated from one, removes nothing by itself.
    const isTemplate = old.packages.includes(previous);
    const remains = isTemplate ? after.length > 0 : isStillGenerated(head, previous);
    if (!isObscured(previous) && !previous.isFragment && !remains)
      findings.push(...comparePackages(review, previous, undefined));
  }
  return findings;
}
