// Checks a branch's past changes as if each had been a pull request, reusing what one check read for the next.
import { CONFIG_FILE } from "../config/config.ts";
import type { Caches } from "../data/cache.ts";
import { groupBy, unique } from "../data/collections.ts";
import { Unreadable, UsageError } from "../data/errors.ts";
import { counted } from "../data/words.ts";
import { uncheckedFrom } from "../model/comparison.ts";
import { isStopped, type Replay, type ReplayedChange, type Total } from "../model/replay.ts";
import type { ReportedFinding } from "../model/report.ts";
import { type Git, remembering } from "../tree/git.ts";
import { commitTimes, type LoggedChange, lastChanges, prepareTrees, withEdits } from "../tree/log.ts";
import { defaultBranch, requireCommit } from "../tree/revision.ts";
import type { CheckOptions } from "./options.ts";
import { commitSources, openRepository } from "./sources.ts";
import { checkSources } from "./start.ts";

export interface ReplayOptions extends Pick<CheckOptions, "repo" | "config" | "head" | "charts" | "fetch"> {
  readonly last: number;
  /** A configuration that is in no file yet. */
  readonly configText?: string;
  /** Only these of the last changes. */
  readonly only?: ReadonlySet<string>;
}

/** What has been read is dropped after this many changes, which bounds the memory. */
const CHANGES_PER_BATCH = 50;

async function replayed(
  git: Git,
  change: LoggedChange,
  options: ReplayOptions,
  caches: Caches,
): Promise<Omit<ReplayedChange, "isRepeat">> {
  const [{ commit, date, title }, { configText }] = [change, options];
  try {
    const { verdict, passed, findings, unchecked } = await checkSources(
      {
        ...commitSources(git, change, options),
        ...(configText !== undefined && { configText: () => configText }),
      },
      { charts: options.charts, fetch: options.fetch },
      caches,
    );
    return {
      commit,
      date,
      title,
      verdict,
      passed,
      findings: findings.filter(({ level }) => level !== "note"),
      unchecked,
    };
  } catch (error) {
    // A past commit's own configuration may have been broken; one that the user named is theirs to mend.
    if (!(error instanceof UsageError || error instanceof Unreadable) || options.config !== undefined) throw error;
    const unchecked = [
      error instanceof Unreadable ? uncheckedFrom(error) : { file: CONFIG_FILE, line: 1, reason: error.message },
    ];
    return { commit, date, title, verdict: "warning", passed: false, findings: [], unchecked };
  }
}

const stopsIn = (findings: readonly ReportedFinding[]): string[] =>
  findings
    .filter(({ fails }) => fails)
    .flatMap((finding) => [finding, ...(finding.repeats ?? [])])
    .map(({ fingerprint }) => fingerprint);

function totalsBy(
  changes: readonly ReplayedChange[],
  keyOf: (finding: ReportedFinding) => string | undefined,
): Record<string, Total> {
  const all = changes.flatMap(({ commit, findings }) => findings.map((finding) => ({ commit, finding })));
  const count = (some: typeof all): number => unique(some.map(({ commit }) => commit)).length;
  const totals = [...groupBy(all, ({ finding }) => keyOf(finding))].flatMap(([key, some]) =>
    key ? [[key, { found: count(some), stopped: count(some.filter(({ finding }) => finding.fails)) }] as const] : [],
  );
  return Object.fromEntries(totals.sort(([, a], [, b]) => b.stopped - a.stopped || b.found - a.found));
}

export async function replay(options: ReplayOptions, onProgress: (done: number, all: number) => void): Promise<Replay> {
  const { git } = openRepository(options.repo ?? ".");
  const branch = options.head ?? defaultBranch(git) ?? "HEAD";
  const oldestFirst = lastChanges(git, requireCommit(git, branch), options.last)
    .filter(({ commit }) => options.only?.has(commit) ?? true)
    .reverse();
  const changes: ReplayedChange[] = [];
  const earlierStops = new Set<string>();
  while (changes.length < oldestFirst.length) {
    const [batchGit, caches] = [remembering(git), new Map()];
    const batch = withEdits(git, oldestFirst.slice(changes.length, changes.length + CHANGES_PER_BATCH));
    if (!options.only) prepareTrees(batchGit, batch);
    commitTimes(
      batchGit,
      batch.map(({ commit }) => commit),
    );
    for (const change of batch) {
      onProgress(changes.length, oldestFirst.length);
      const result = await replayed(batchGit, change, options, caches);
      const stops = stopsIn(result.findings);
      changes.unshift({ ...result, isRepeat: stops.length > 0 && stops.every((stop) => earlierStops.has(stop)) });
      for (const stop of stops) earlierStops.add(stop);
    }
  }
  const isCutShort = git.isShallow && changes.length < options.last;
  return {
    schemaVersion: 1,
    branch: branch.replace(/^refs\/(heads|remotes)\//, ""),
    changes,
    stopped: changes.filter(isStopped).length,
    repeated: changes.filter(({ isRepeat }) => isRepeat).length,
    incomplete: changes.filter((change) => !change.passed && !isStopped(change)).length,
    byRule: totalsBy(changes, ({ rule }) => rule),
    byCause: totalsBy(changes, ({ cause }) => cause),
    notices: isCutShort
      ? [
          `The clone is shallow, and holds only ${counted(changes.length, "change")}: git fetch --unshallow gets the rest.`,
        ]
      : [],
  };
}
