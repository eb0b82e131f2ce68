import { unique } from "../../data/collections.ts";
import type { Review } from "../../model/comparison.ts";
import { type Finding, identityOf, newSince } from "../../model/rule.ts";
import { inside } from "../../tree/paths.ts";
import { readIfAble, type Tree } from "../../tree/tree.ts";
import { readDocuments, topOf } from "../../yaml/document.ts";
import type { Ecosystem } from "../ecosystem.ts";
import { compareGraphs } from "../graph/compare.ts";
import type { UpgradeGraph } from "../graph/model.ts";
import { picturesOfChange } from "../graph/picture.ts";
import { newEdges } from "../graph/reach.ts";
import { channelRemoved, leftChannel, packageRemoved } from "../graph/rules.ts";
import { type Block, blockFaults, readBlock, withoutArchitecture } from "./blocks.ts";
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

const isJson = (file: string): boolean => /\.json$/i.test(file);

/** No version number declares a break in an update graph. */
function compared(base: UpgradeGraph | undefined, head: UpgradeGraph | undefined, hasEdges: boolean): Finding[] {
  return compareGraphs(base, head, head && hasEdges ? newEdges(base, head) : []).map((finding) => ({
    ...(finding.rule === packageRemoved
      ? channelRemoved.at(finding, `The channel ${finding.subject} is removed.`)
      : finding),
    step: { from: undefined, to: undefined },
  }));
}

function compareServedGraphs(review: Review): Finding[] {
  const { base, head, changed } = review;
  const files = unique([base, head].flatMap((tree) => tree.search(changed.filter(isJson), looksLikeGraph)));
  const sides = files.map((file) => ({ file, before: readGraphJson(base, file), after: readGraphJson(head, file) }));
  const named = (side: "before" | "after", absent: Tree, name: string | undefined): UpgradeGraph | undefined =>
    sides.find((other) => !absent.id(other.file) && other[side].graphs[0]?.name === name)?.[side].graphs[0];
  return sides.flatMap(({ file, before, after }) => {
    const [old, now] = [before.graphs[0] ?? named("before", head, after.graphs[0]?.name), after.graphs[0]];
    const faults = newSince(before.findings, after.findings);
    if (old && !now && head.id(file) && after.findings.length === 0)
      return [refusal(old.name, topOf(file), `${file} no longer holds a graph`)];
    if (!now && (head.id(file) || named("after", base, old?.name))) return faults;
    review.hasChanges = true;
    review.pictures.push(...picturesOfChange(old, now));
    return [...faults, ...compared(old, now, true)];
  });
}

function compareChannel(review: Review, file: string, changedBlocks: readonly Block[]): Finding[] {
  const { base, head } = review;
  const written = [
    ...versionsIn(base, file),
    ...versionsIn(head, file),
    ...changedBlocks.flatMap(({ to, from }) => [to, from]),
  ].join(" ");
  const seen = new Set<string>();
  const cause = review.changed.includes(file) ? undefined : changedBlocks[0];
  return ARCHITECTURES.filter(
    (architecture, index) => index === 0 || written.includes(architecture) || written.includes("+amd64"),
  ).flatMap((architecture, index) => {
    const [before, after] = [channelGraph(base, file, architecture), channelGraph(head, file, architecture)];
    if (index === 0) review.pictures.push(...picturesOfChange(before, after));
    const findings = compared(before, after, false).filter(
      (finding) => !seen.has(identityOf(finding)) && seen.add(identityOf(finding)),
    );
    return findings
      .filter(({ level }) => index === 0 || level !== "note")
      .map((finding) => ({
        ...finding,
        message: index === 0 ? finding.message : `On ${architecture}, ${finding.message}`,
        place: cause && finding.rule !== leftChannel ? cause.place : finding.place,
      }));
  });
}

function compareGraphData(review: Review): Finding[] {
  const { base, head, changed } = review;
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
  const blocksFor = (file: string): Block[] =>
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
  review.hasChanges ||= channels.length + blockFiles.length > 0;
  const readable = unique([...channels, ...reached]).filter((file) => readDocuments(head, file).faults.length === 0);
  return [...findings, ...readable.flatMap((file) => compareChannel(review, file, blocksFor(file)))];
}

export const cincinnati: Ecosystem = {
  compare: (review) => [...compareServedGraphs(review), ...compareGraphData(review)],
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
