// Decides what to write from what is there and what should be. Applying a plan and planning again gives an empty plan.

import type { Labels } from "../config/config.ts";
import { unique } from "../data/collections.ts";
import type { Report, ReportedFinding } from "../model/report.ts";
import { findingMarkdown } from "../output/finding-markdown.ts";
import { renderSummary, type ThreadOf } from "../output/markdown.ts";
import type { Anchor, Placed } from "./anchors.ts";
import { type Approval, remembered } from "./approval.ts";
import type { Thread } from "./snapshot.ts";
import { type Comment, hasLabel, type Snapshot } from "./snapshot.ts";
import { openFingerprintIn, summaryMarker, threadMarker } from "./state.ts";

export interface NewThread extends Anchor {
  readonly body: string;
}

export interface Plan {
  readonly liftedLabels: readonly string[];
  readonly addedLabels: readonly { readonly name: string; readonly level: "breaking" | "blocker" }[];
  /** With no id, it is to be created. */
  readonly summary: { readonly id: number | undefined; readonly body: string } | undefined;
  /** Two runs at once may each have written a summary. */
  readonly surplusSummaries: readonly number[];
  readonly editedThreads: readonly Comment[];
  readonly newThreads: readonly NewThread[];
}

export interface News {
  readonly report: Report;
  readonly labels: Labels;
  readonly approval: Approval | undefined;
  anchorOf(place: Placed): Anchor | undefined;
}

const COMMENT_BYTES = 65_536;
const MOST_THREADS = 30;
const MOST_PLACED = 200;

/** The Go line, where the author can see it in the diff. A line that can take a suggestion is better than a deleted one. */
function goAnchorOf({ source }: ReportedFinding, { anchorOf }: News): Anchor | undefined {
  if (!source?.isChanged) return undefined;
  const { file, line, suggestion } = source;
  return (suggestion === undefined ? undefined : anchorOf({ file, line })) ?? anchorOf(source);
}

/** A suggestion replaces the line that its comment stands on, so it only goes on the very line that it is for. */
function threadBody(finding: ReportedFinding, at: Partial<Pick<Thread, "path" | "line" | "side">>, news: News): string {
  const { fingerprint, source } = finding;
  const target = source?.suggestion === undefined ? undefined : news.anchorOf({ file: source.file, line: source.line });
  const isOnTarget =
    target?.side === "RIGHT" && at.side === "RIGHT" && at.path === target.path && at.line === target.line;
  return `${threadMarker("finding", fingerprint)}\n${findingMarkdown(finding, false, isOnTarget ? source?.suggestion : undefined)}`;
}

/** All that a thread about the finding may be marked with. */
function fingerprintsOf(finding: ReportedFinding): string[] {
  return [finding, ...(finding.repeats ?? [])].flatMap(({ fingerprint, formerFingerprint }) =>
    [fingerprint, formerFingerprint ?? []].flat(),
  );
}

function threadChanges(news: News, { threads }: Snapshot): Pick<Plan, "editedThreads" | "newThreads"> {
  const { report, anchorOf } = news;
  const serious = report.findings.filter(({ level }) => level !== "note");
  const byFingerprint = new Map(
    serious.flatMap((finding) => fingerprintsOf(finding).map((fingerprint) => [fingerprint, finding] as const)),
  );
  const open = threads.flatMap((thread) => {
    const fingerprint = openFingerprintIn(thread.body);
    return fingerprint ? [{ ...thread, fingerprint }] : [];
  });
  const editedThreads = open.flatMap(({ id, body, fingerprint, ...at }) => {
    const finding = byFingerprint.get(fingerprint);
    const fixed = `${threadMarker("fixed", fingerprint)}\n✅ **Fixed:** upgate no longer finds this.\n\n<details><summary>What it found</summary>\n\n${body.slice(body.indexOf("\n") + 1)}\n\n</details>`;
    // What wasn't checked isn't known to be fixed.
    const wanted = finding ? threadBody(finding, at, news) : report.unchecked.length > 0 ? body : fixed;
    return wanted === body ? [] : [{ id, body: wanted }];
  });
  const discussed = new Set(open.map(({ fingerprint }) => byFingerprint.get(fingerprint)));
  const newThreads: NewThread[] = [];
  const goLines = new Set<string>();
  let shown = 0;
  for (const finding of serious.slice(0, MOST_PLACED)) {
    if (shown >= MOST_THREADS) break;
    const inGo = goAnchorOf(finding, news);
    // One marker is one thread. Whatever else it causes is told in the summary.
    const isTaken = goLines.has(JSON.stringify(inGo));
    if (inGo) goLines.add(JSON.stringify(inGo));
    const anchor = discussed.has(finding) || isTaken ? undefined : (inGo ?? anchorOf(finding));
    if (anchor) newThreads.push({ ...anchor, body: threadBody(finding, anchor, news) });
    if (anchor || discussed.has(finding)) shown++;
  }
  return { editedThreads, newThreads };
}

function threadFinder({ threads }: Snapshot): ThreadOf {
  const urls = new Map(threads.map(({ body, url }) => [openFingerprintIn(body), url]));
  return (finding) =>
    fingerprintsOf(finding)
      .map((fingerprint) => urls.get(fingerprint))
      .find(Boolean);
}

export function planFor(news: News, snapshot: Snapshot): Plan {
  const { report, labels, approval } = news;
  const wanted = (["breaking", "blocker"] as const)
    .filter((level) => report.findings.some((finding) => finding.level === level))
    .map((level) => ({ name: labels[level], level }));
  const addedLabels = wanted.filter(({ name }) => !hasLabel(snapshot.labels, name));
  const earlier = snapshot.state?.labels ?? [];
  const isOurs = (name: string): boolean =>
    hasLabel([labels.breaking, labels.blocker, ...earlier], name) &&
    (snapshot.labelled?.get(name.toLowerCase())?.isOurs ?? hasLabel(earlier, name));
  const ours = snapshot.labels.filter(isOurs);
  const liftedLabels =
    report.unchecked.length > 0
      ? []
      : ours.filter(
          (name) =>
            !hasLabel(
              wanted.map((label) => label.name),
              name,
            ),
        );

  const kept = unique(
    [...ours.filter((name) => !liftedLabels.includes(name)), ...addedLabels.map(({ name }) => name)].map((name) =>
      name.toLowerCase(),
    ),
  ).sort();
  const marker = summaryMarker({ version: 2, ...remembered(report, approval), labels: kept });
  const isLapsed = approval !== undefined && report.findings.some(({ level, fails }) => level === "breaking" && fails);
  const lapse = isLapsed
    ? "\nThe approval label only declares the breaks that were there when it was set. To approve the others, remove it and set it again.\n"
    : "";
  const body =
    `${marker}\n${renderSummary(report, COMMENT_BYTES - marker.length - 500, threadFinder(snapshot))}${lapse}`.trimEnd();
  const [existing, ...surplus] = snapshot.summaries;
  const hasNews = report.verdict !== "clean" || report.unchecked.length > 0 || report.configWarnings.length > 0;
  return {
    liftedLabels,
    addedLabels,
    summary: (existing ? existing.body !== body : hasNews) ? { id: existing?.id, body } : undefined,
    surplusSummaries: surplus.map(({ id }) => id),
    ...threadChanges(news, snapshot),
  };
}
