// Finds the changes that made the breaks of a release, by checking again the commits that touch their files.

import { currentCaches, inOwnRun, perObject, remember } from "../data/cache.ts";
import { groupBy, unique } from "../data/collections.ts";
import { equal } from "../data/json.ts";
import type { CompareOptions } from "../model/change.ts";
import { valuesProofIn } from "../model/evidence.ts";
import type { Finding } from "../model/finding.ts";
import { addressOf } from "../model/identity.ts";
import { isHarmful } from "../model/rule.ts";
import type { Assessed, PastChange } from "../model/stages.ts";
import { announcementIn } from "../release/announcements.ts";
import type { Assessment } from "../release/assessment.ts";
import { isPartOf } from "../release/unreleased.ts";
import { fetchHistory } from "../tree/deepen.ts";
import type { Git } from "../tree/git.ts";
import type { LoggedChange } from "../tree/log.ts";
import { lastChanges, messagesBetween, withEdits } from "../tree/log.ts";
import { folderOf, isUnder } from "../tree/paths.ts";
import { commitTree } from "../tree/revision.ts";
import { readIfAble } from "../tree/tree.ts";
import { isAnnouncedBetween, withoutMergeTitle } from "./announced.ts";
import { changedFiles } from "./changed-files.ts";
import { compareTrees } from "./compare.ts";
import type { CheckOptions } from "./options.ts";
import { focusOnPlacesOf } from "./since-release.ts";

export interface Origins {
  /** Oldest first. Several changes may each have made a part of one break. */
  readonly makers: ReadonlyMap<Finding, readonly PastChange[]>;
  readonly notices: readonly string[];
}

export const NO_ORIGINS: Origins = { makers: new Map(), notices: [] };

const MOST_CHANGES = 20_000;

function pastChange(git: Git, { commit, parent, title }: LoggedChange): PastChange {
  const [{ message = title } = {}] = messagesBetween(git, parent, commit, 1);
  const [ownTitle = title] = withoutMergeTitle(message).split("\n");
  return { commit, title: ownTitle, isAnnounced: isAnnouncedBetween(git, parent, commit), isApproved: false };
}

function editsOwnFile({ edits }: LoggedChange, { place, was, copies }: Assessed): boolean {
  const files = [place().file, was?.().file, ...copies];
  return edits.some(({ path }) => files.includes(path));
}

const editsInstallation = ({ edits }: LoggedChange, { foundIn }: Assessed): boolean =>
  foundIn !== undefined &&
  edits.some(({ path }) => isUnder(folderOf(foundIn), path) && /\.(ya?ml|json|tpl|txt|tgz)$/.test(path));

/** A chart's templates are edited often, and rendering is dear. A change to a value's fate nearly always names the value. */
function mayConcern(git: Git, { commit, parent, edits }: LoggedChange, { finding, foundIn = "" }: Assessed): boolean {
  const key = finding.site.path?.split(".").at(-1);
  if (key === undefined || !valuesProofIn(finding.evidence)) return true;
  const linesIn = (revision: string, path: string): string[] =>
    (readIfAble(commitTree(git, revision), path) ?? "").split("\n").filter((line) => line.includes(key));
  return edits.some(
    ({ path }) => isUnder(folderOf(foundIn), path) && !equal(linesIn(parent, path), linesIn(commit, path)),
  );
}

function hasMade(made: Finding, found: Assessed): boolean {
  if (isHarmful(found.finding.level)) return isHarmful(made.level) && isPartOf(made, found);
  return made.rule === found.finding.rule && addressOf(made.site) === addressOf(found.finding.site);
}

function makersAmong(
  git: Git,
  changes: readonly LoggedChange[],
  breaks: readonly Assessed[],
  options: CompareOptions,
): Map<Finding, PastChange[]> {
  const makers = new Map<Finding, PastChange[]>();
  const described = perObject((change: LoggedChange) => pastChange(git, change));
  const search = (wanted: readonly Assessed[], isSuspect: (change: LoggedChange, found: Assessed) => boolean): void => {
    for (const change of changes) {
      const suspected = wanted.filter((found) => isSuspect(change, found));
      if (suspected.length === 0) continue;
      const [base, head] = [commitTree(git, change.parent), commitTree(git, change.commit)];
      const isPlaced = suspected.every(({ crds, foundIn }) => crds.length > 0 || foundIn !== undefined);
      const focus = isPlaced ? focusOnPlacesOf(suspected) : undefined;
      const made = inOwnRun(
        () => compareTrees(base, head, changedFiles(base, head, options), { ...options, focus }),
        currentCaches(),
      );
      for (const found of suspected)
        if (made.findings.some(({ finding }) => hasMade(finding, found)))
          remember(makers, found.finding, () => []).push(described(change));
    }
  };
  const isLikely = (change: LoggedChange, found: Assessed): boolean =>
    valuesProofIn(found.evidence)
      ? editsInstallation(change, found) && mayConcern(git, change, found)
      : editsOwnFile(change, found);
  search(breaks, isLikely);
  search(
    breaks.filter(({ finding }) => !makers.has(finding)),
    (change, found) => editsInstallation(change, found) && !isLikely(change, found),
  );
  return makers;
}

/** `tip` is the last commit that may have made one of the breaks. */
export function originsOf(
  git: Git,
  tip: string,
  breaks: readonly Assessed[],
  { answering }: Assessment,
  options: CompareOptions,
): Origins {
  const found = [...groupBy(breaks, (one) => answering(one)[0]?.release)].flatMap(([release, some]): Origins[] => {
    if (!release) return [];
    const problem = fetchHistory(git, release.commit, tip);
    if (problem)
      return [
        {
          ...NO_ORIGINS,
          notices: [`The changes since ${release.name} are unknown, and so is what they declared. ${problem}`],
        },
      ];
    const changes = withEdits(git, lastChanges(git, tip, MOST_CHANGES, release.commit).reverse());
    return [{ makers: makersAmong(git, changes, some, options), notices: [] }];
  });
  return {
    makers: new Map(found.flatMap(({ makers }) => [...makers])),
    notices: found.flatMap(({ notices }) => notices),
  };
}

/** Adds what the pull requests behind some changes say. */
export async function withPullRequests(
  { makers, notices }: Origins,
  pullRequestOf: NonNullable<CheckOptions["pullRequestOf"]>,
): Promise<Origins> {
  const known = new Map<PastChange, PastChange>();
  for (const change of unique([...makers.values()].flat())) {
    const pull = await pullRequestOf(change.commit);
    known.set(change, {
      ...change,
      isApproved: pull?.isApproved === true,
      isAnnounced: change.isAnnounced || announcementIn(pull?.text ?? "") !== undefined,
    });
  }
  return {
    makers: new Map(
      [...makers].map(([finding, changes]) => [finding, changes.map((change) => known.get(change) ?? change)]),
    ),
    notices,
  };
}
