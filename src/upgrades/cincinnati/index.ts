import { unique, uniqueBy } from "../../data/collections.ts";
import { compareVersions } from "../../data/version.ts";
import type { Change } from "../../model/change.ts";
import type { Checked, Outcome } from "../../model/comparison.ts";
import { type Finding, inContext, NO_STEP } from "../../model/finding.ts";
import { identityOf, newSince } from "../../model/identity.ts";
import type { Located } from "../../model/stages.ts";
import { located } from "../../model/stages.ts";
import { inside, nameOf } from "../../tree/paths.ts";
import { isSchemaVersionOfGraph, readIfAble, type Tree } from "../../tree/tree.ts";
import { readDocuments, topOf } from "../../yaml/document.ts";
import type { Ecosystem } from "../ecosystem.ts";
import type { GraphChanges } from "../graph/compare.ts";
import { compareGraphs } from "../graph/compare.ts";
import type { UpgradeGraph } from "../graph/model.ts";
import { newEdges } from "../graph/reach.ts";
import { channelRemoved, leftChannel, packageRemoved } from "../graph/rules.ts";
import { type BlockedEdge, blockFaults, readBlock, withoutArchitecture } from "./blocks.ts";
import {
  ARCHITECTURES,
  channelFaults,
  channelGraph,
  isIn,
  looksLikeChannel,
  promotions,
  rootOf,
  versionsIn,
} from "./graph-data.ts";
import { looksLikeGraph, readGraphJson } from "./graph-json.ts";
import { refusal } from "./resolver.ts";
import { schemaRaised } from "./rules.ts";

const isJson = (file: string): boolean => /\.json$/i.test(file);

/** No version number declares a break in an update graph. */
function compared(base: UpgradeGraph | undefined, head: UpgradeGraph | undefined, hasEdges: boolean): GraphChanges {
  const { findings, pictures } = compareGraphs(base, head, head && hasEdges ? newEdges(base, head) : []);
  const asChannel = (finding: Finding): Finding =>
    finding.rule === packageRemoved ? channelRemoved.at(finding.site, { channel: finding.site.subject.name }) : finding;
  return {
    findings: findings.map((finding) => inContext(asChannel(finding), NO_STEP)),
    pictures,
  };
}

function* compareServedGraphs({ base, head, changed }: Change): Iterable<Outcome> {
  const files = unique([base, head].flatMap((tree) => tree.search(changed.filter(isJson), looksLikeGraph)));
  const sides = files.map((file) => ({ file, before: readGraphJson(base, file), after: readGraphJson(head, file) }));
  const named = (side: "before" | "after", absent: Tree, name: string | undefined): UpgradeGraph | undefined =>
    sides.find((other) => !absent.id(other.file) && other[side].graphs[0]?.name === name)?.[side].graphs[0];
  for (const { file, before, after } of sides) {
    const [old, now] = [before.graphs[0] ?? named("before", head, after.graphs[0]?.name), after.graphs[0]];
    const isEmptied = old && !now && head.id(file) && after.findings.length === 0;
    yield {
      checked: [{ kind: "update-graph", name: (now ?? old)?.name ?? file, file }],
      findings: isEmptied
        ? [refusal(old.name, topOf(file), `${file} no longer holds a graph`)]
        : newSince(before.findings, after.findings),
    };
    const isRemoved = !head.id(file) && !named("after", base, old?.name);
    if (now || isRemoved) yield { ...compared(old, now, true), hasChanges: true };
  }
}

function compareChannel({ base, head, changed }: Change, file: string, changedBlocks: readonly BlockedEdge[]): Outcome {
  const blocked = changedBlocks.flatMap(({ to, from }) => [to, from]);
  const written = [...versionsIn(base, file), ...versionsIn(head, file), ...blocked].join(" ");
  const [main, ...others] = ARCHITECTURES;
  const on = (architecture: string) =>
    compared(channelGraph(base, file, architecture), channelGraph(head, file, architecture), false);
  const { findings, pictures } = on(main);
  const ofOthers = others
    .filter((architecture) => written.includes(architecture) || written.includes(`+${main}`))
    .flatMap((architecture) => on(architecture).findings.map((finding) => ({ finding, architecture })));
  const known = new Set(findings.map(identityOf));
  const particular = uniqueBy(ofOthers, ({ finding }) => identityOf(finding))
    .filter(({ finding }) => finding.level !== "note" && !known.has(identityOf(finding)))
    .map(({ finding, architecture }) => inContext(finding, { architecture }));
  const cause = changed.includes(file) ? undefined : changedBlocks[0];
  const placed = (finding: Finding): Located =>
    located(finding, cause && finding.rule !== leftChannel ? { place: cause.place } : {});
  return { findings: [...findings, ...particular].map(placed), pictures };
}

function compareGraphData(change: Change): Outcome[] {
  const { base, head, changed } = change;
  const channelsAmong = (files: readonly string[]): string[] =>
    unique([base, head].flatMap((tree) => tree.search(files, looksLikeChannel)));
  const [channels, internal] = [
    channelsAmong(changed.filter(isIn("channels"))),
    channelsAmong(changed.filter(isIn("internal-channels"))),
  ];
  const blockFiles = changed.filter(isIn("blocked-edges"));
  const findings = [
    ...[...channels, ...internal].flatMap((file) => [
      ...newSince(channelFaults(base, file), channelFaults(head, file)),
      ...promotions(base, head, file),
    ]),
    ...blockFiles.flatMap((file) => newSince(blockFaults(base, file), blockFaults(head, file))),
  ];
  const changedBlocks = blockFiles.flatMap((file) => readBlock(head, file) ?? []);
  const blocksFor = (file: string): BlockedEdge[] =>
    changedBlocks.filter(
      ({ to }) =>
        readIfAble(head, file)?.includes(withoutArchitecture(to)) &&
        versionsIn(head, file).map(withoutArchitecture).includes(withoutArchitecture(to)),
    );
  const reached = head
    .search(
      unique(blockFiles.map(rootOf)).flatMap((root) => head.under(inside(root, "channels"))),
      looksLikeChannel,
    )
    .filter((file) => blocksFor(file).length > 0);
  const readable = unique([...channels, ...reached]).filter((file) => readDocuments(head, file).faults.length === 0);
  const checked = unique([...channels, ...reached, ...internal, ...blockFiles]).map(
    (file): Checked => ({ kind: "update-graph", name: nameOf(file), file }),
  );
  const hasChanges = channels.length + blockFiles.length > 0;
  return [{ findings, checked, hasChanges }, ...readable.map((file) => compareChannel(change, file, blocksFor(file)))];
}

function compareSchemaVersions({ base, head, changed }: Change): Outcome[] {
  return changed
    .filter((file) => isSchemaVersionOfGraph(head, file))
    .map((file) => {
      const [was, now = ""] = [base, head].map((tree) => readIfAble(tree, file)?.trim());
      const site = { subject: { name: "graph data" }, place: topOf(file) };
      const isRaised = was !== undefined && compareVersions(now, was) > 0;
      return {
        checked: [{ kind: "update-graph", name: file, file }],
        findings: isRaised ? [inContext(schemaRaised.at(site, { was, now }), NO_STEP)] : [],
        hasChanges: true,
      };
    });
}

export const cincinnati: Ecosystem = {
  compare: (change) => [...compareServedGraphs(change), ...compareGraphData(change), ...compareSchemaVersions(change)],
  survey(tree, files) {
    const served = tree.search(files.filter(isJson), looksLikeGraph).map((file) => readGraphJson(tree, file));
    const channels = tree.search(files.filter(isIn("channels")), looksLikeChannel);
    const blockFiles = files.filter(isIn("blocked-edges"));
    tree.preload(blockFiles);
    return {
      graphs: [
        ...served.flatMap(({ graphs }) => graphs),
        ...channels.flatMap((file) => channelGraph(tree, file, ARCHITECTURES[0]) ?? []),
      ],
      findings: [
        ...served.flatMap(({ findings }) => findings),
        ...channels.flatMap((file) => [...channelFaults(tree, file)]),
        ...blockFiles.flatMap((file) => [...blockFaults(tree, file)]),
      ],
    };
  },
};
