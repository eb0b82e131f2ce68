// What the authors of a change, or of all the changes in a release, have announced as breaking.

import { missingFrom } from "../data/collections.ts";
import { isDocOrTest } from "../data/conventions.ts";
import type { Announcement, PlacedAnnouncement } from "../model/report.ts";
import { announcedInChangelogs, announcementIn } from "../release/announcements.ts";
import type { Checkout } from "../release/history.ts";
import type { Tag } from "../release/tags.ts";
import { fetchHistory } from "../tree/deepen.ts";
import type { Git } from "../tree/git.ts";
import { messagesBetween } from "../tree/log.ts";
import { isUnder } from "../tree/paths.ts";
import { commitTree } from "../tree/revision.ts";
import { differingPaths } from "../tree/tree.ts";
import type { Sources } from "./sources.ts";

/** GitHub's merge commit has the pull request's title under its own. */
export const withoutMergeTitle = (message: string): string => message.replace(/^Merge pull request #.*\n\s*(?=\S)/, "");

/** The announcing commits that `head` has and `base` lacks, the oldest first. */
function announcedInCommits(git: Git, base: string, head: string, most?: number): Announcement[] {
  const isWhole = base !== head && fetchHistory(git, base, head) === undefined;
  return announcedInMessages(isWhole ? messagesBetween(git, base, head, most).reverse() : []);
}

function announcedInCheckout({ git, base, head, onlyMessage: message }: Checkout): Announcement[] {
  return message === undefined ? announcedInCommits(git, base, head) : announcedInMessages([{ commit: head, message }]);
}

function announcedInMessages(messages: readonly { commit: string; message: string }[]): Announcement[] {
  return messages.flatMap(({ commit, message }) => {
    const own = withoutMergeTitle(message);
    const text = announcementIn(own);
    return text === undefined ? [] : [{ text, madeIn: { commit, title: own.split("\n")[0] as string } }];
  });
}

/** Tools copy a commit's words into the changelog, and a merge repeats them. */
function withoutRepeats(announcements: readonly Announcement[]): Announcement[] {
  const gist = ({ text }: Announcement): string => text.toLowerCase().replace(/\(#\d+\)|[^\p{L}\p{N}]/gu, "");
  const gists = announcements.map(gist);
  return announcements.filter((_, index) => !gists.slice(0, index).some((earlier) => gists[index]?.includes(earlier)));
}

export function announcedInChange({ base, head, checkout, arePackaged }: Sources, description = ""): Announcement[] {
  if (arePackaged) return [];
  const text = announcementIn(description);
  // A shallow clone has to fetch for the messages, which isn't worth it once the pull request has said so.
  const inCommits = checkout && text === undefined ? announcedInCheckout(checkout) : [];
  return withoutRepeats([
    ...(text === undefined ? [] : [{ text }]),
    ...inCommits,
    ...announcedInChangelogs(base, head, differingPaths(base, head)),
  ]);
}

/** Whether a past change says that it breaks something, in a message or a changelog. */
export function isAnnouncedBetween(git: Git, base: string, head: string): boolean {
  const [before, after] = [commitTree(git, base), commitTree(git, head)];
  return (
    announcedInCommits(git, base, head).length > 0 ||
    announcedInChangelogs(before, after, differingPaths(before, after)).length > 0
  );
}

const MOST_COMMITS = 20_000;

/** With `folder`, only for the changes that touch it. What the last release's branch took over has been released. */
export function announcedSince({ head, checkout }: Sources, release: Tag, folder: string | undefined): Announcement[] {
  if (!checkout) return [];
  const { git, head: tip } = checkout;
  const inCommits = announcedInCommits(git, release.commit, tip, MOST_COMMITS);
  const released = inCommits.length > 0 ? announcedInCommits(git, tip, release.commit) : [];
  const isInFolder = (path: string): boolean => !folder || isUnder(folder, path);
  const isForUsers = (commit: string): boolean =>
    (git.ask("diff-tree", "-r", "-z", "--name-only", `${commit}^`, commit) ?? "")
      .split("\0")
      .some((path) => path && isInFolder(path) && !isDocOrTest(path));
  const base = commitTree(git, release.commit);
  const all = withoutRepeats([
    ...released,
    ...inCommits.filter(({ madeIn }) => madeIn && isForUsers(madeIn.commit)),
    ...announcedInChangelogs(base, head, differingPaths(base, head).filter(isInFolder)),
  ]);
  return missingFrom(released, all);
}

/** The announcements of a change that edits more than docs and tests, each with a file to stand on. */
export function placedAnnouncements(
  { base, head }: Sources,
  announcements: readonly Announcement[],
): PlacedAnnouncement[] {
  const edited = announcements.length > 0 ? differingPaths(base, head).filter((path) => !isDocOrTest(path)) : [];
  const file = edited.find(head.id) ?? edited[0];
  return file === undefined ? [] : announcements.map((announcement) => ({ file, line: 1, ...announcement }));
}
