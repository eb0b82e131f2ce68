// One review thread for each finding that has a line in the diff.

import { groupBy, missingFrom } from "../data/collections.ts";
import { fingerprintsOf } from "../migrations/stored.ts";
import type { Report, ReportedFinding } from "../model/report.ts";
import { findingMarkdown, folded } from "../output/finding-markdown.ts";
import type { ThreadOf } from "../output/markdown.ts";
import type { Anchor, Placed } from "./anchors.ts";
import type { Comment, Snapshot, Thread } from "./snapshot.ts";
import { openFingerprintIn, threadMarker } from "./state.ts";

export interface NewThread extends Anchor {
  readonly body: string;
}

export interface ThreadChanges {
  readonly editedThreads: readonly Comment[];
  readonly newThreads: readonly NewThread[];
  /** Two runs at once may each have opened a thread for one finding. */
  readonly surplusThreads: readonly number[];
}

export interface Placing {
  readonly report: Report;
  anchorOf(place: Placed): Anchor | undefined;
}

const MOST_THREADS = 30;
const MOST_PLACED = 200;

/** The Go line, where the author can see it in the diff. A line that can take a suggestion is better than a deleted one. */
function goAnchorOf({ source }: ReportedFinding, { anchorOf }: Placing): Anchor | undefined {
  if (!source?.isChanged) return undefined;
  const { file, line, suggestion } = source;
  return (suggestion === undefined ? undefined : anchorOf({ file, line })) ?? anchorOf(source);
}

/** A suggestion replaces the line that its comment stands on, so it only goes on the very line that it is for. */
function threadBody(
  finding: ReportedFinding,
  at: Partial<Pick<Thread, "path" | "line" | "side">>,
  news: Placing,
): string {
  const { file, line, suggestion } = finding.source ?? finding;
  const target = suggestion === undefined ? undefined : news.anchorOf({ file, line });
  const isOnTarget =
    target?.side === "RIGHT" && at.side === "RIGHT" && at.path === target.path && at.line === target.line;
  return findingMarkdown(finding, "thread", isOnTarget ? suggestion : undefined);
}

/** All that a thread about the finding may be marked with. */
const marksOf = (finding: ReportedFinding): string[] => [finding, ...(finding.repeats ?? [])].flatMap(fingerprintsOf);

interface OpenThread extends Thread {
  /** The fingerprint that it is to be marked with, which a thread of an earlier release may not have yet. */
  readonly fingerprint: string;
  readonly finding: ReportedFinding | undefined;
}

function openAmong(threads: readonly Thread[], findings: readonly ReportedFinding[]): OpenThread[] {
  const known = new Map(
    findings.flatMap((finding) =>
      [finding, ...(finding.repeats ?? [])].flatMap((place) =>
        fingerprintsOf(place).map((marked) => [marked, { fingerprint: place.fingerprint, finding }] as const),
      ),
    ),
  );
  return threads.flatMap((thread) => {
    const fingerprint = openFingerprintIn(thread.body);
    return fingerprint ? [{ ...thread, fingerprint, finding: undefined, ...known.get(fingerprint) }] : [];
  });
}

/** Of the threads with one mark, all but the first that has a reply, or else all but the first. */
function doublesAmong(open: readonly OpenThread[]): OpenThread[] {
  return [...groupBy(open, ({ fingerprint }) => fingerprint).values()].flatMap((same) =>
    missingFrom([same.find(({ hasReplies }) => hasReplies) ?? same[0]], same),
  );
}

function wantedBody(thread: OpenThread, news: Placing): string {
  const { body, fingerprint, finding } = thread;
  if (finding) return `${threadMarker("finding", fingerprint)}\n${threadBody(finding, thread, news)}`;
  // What wasn't checked isn't known to be fixed.
  if (news.report.unchecked.length > 0) return body;
  const found = folded("What it found", body.slice(body.indexOf("\n") + 1));
  return `${threadMarker("fixed", fingerprint)}\n✅ **Fixed:** upgate no longer finds this.\n\n${found}`;
}

function threadsToOpen(serious: readonly ReportedFinding[], open: readonly OpenThread[], news: Placing): NewThread[] {
  const discussed = new Set(open.map(({ finding }) => finding));
  const newThreads: NewThread[] = [];
  const goLines = new Set<string>();
  let shown = 0;
  for (const finding of serious.slice(0, MOST_PLACED)) {
    if (shown >= MOST_THREADS) break;
    const inGo = goAnchorOf(finding, news);
    // One marker is one thread. Whatever else it causes is told in the summary.
    const isTaken = goLines.has(JSON.stringify(inGo));
    if (inGo) goLines.add(JSON.stringify(inGo));
    const anchor =
      discussed.has(finding) || isTaken
        ? undefined
        : (inGo ?? news.anchorOf(finding) ?? (finding.pin && news.anchorOf(finding.pin)));
    const marker = threadMarker("finding", finding.fingerprint);
    if (anchor) newThreads.push({ ...anchor, body: `${marker}\n${threadBody(finding, anchor, news)}` });
    if (anchor || discussed.has(finding)) shown++;
  }
  return newThreads;
}

export function threadChanges(news: Placing, { threads }: Snapshot): ThreadChanges {
  const serious = news.report.findings.filter(({ level }) => level !== "note");
  const open = openAmong(threads, serious);
  const doubles = doublesAmong(open);
  const edits = missingFrom(doubles, open).flatMap((thread) => {
    const body = wantedBody(thread, news);
    return body === thread.body ? [] : [{ id: thread.id, body }];
  });
  // What people wrote keeps its place.
  const answered = doubles.filter(({ hasReplies }) => hasReplies);
  return {
    editedThreads: [
      ...edits,
      ...answered.map(({ id }) => ({ id, body: "upgate has another thread about this finding." })),
    ],
    newThreads: threadsToOpen(serious, open, news),
    surplusThreads: missingFrom(answered, doubles).map(({ id }) => id),
  };
}

export function threadFinder({ threads }: Snapshot): ThreadOf {
  const urls = new Map(threads.map(({ body, url }) => [openFingerprintIn(body), url]));
  return (finding) =>
    marksOf(finding)
      .map((fingerprint) => urls.get(fingerprint))
      .find(Boolean);
}
