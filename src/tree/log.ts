// A branch's own line of history, with each commit's tree made from the one before it.

import { once, perObject, remember } from "../data/cache.ts";
import { UsageError } from "../data/errors.ts";
import type { Git } from "./git.ts";
import { commitListing, commitTree, LINK_MODE, SUBMODULE_MODE } from "./revision.ts";
import type { Listing } from "./tree.ts";

export interface LoggedChange {
  readonly commit: string;
  /** Its first parent. */
  readonly parent: string;
  readonly date: string;
  readonly title: string;
  /** The whole message, where the change is one commit and no merge. */
  readonly onlyMessage: string | undefined;
  readonly edits: readonly { readonly path: string; readonly mode: string; readonly id: string }[];
}

/** Newest first. The first commit of a history, or of a shallow clone, is no change to anything. */
export function lastChanges(git: Git, tip: string, count: number, since?: string): Omit<LoggedChange, "edits">[] {
  const log = git.must(
    "rev-list",
    "--first-parent",
    `--max-count=${count}`,
    "--date=short",
    "--format=%P%x00%cd%x00%s%x00%B%x00",
    tip,
    ...(since === undefined ? [] : [`^${since}`]),
    "--",
  );
  return [...log.matchAll(/commit (\w+)\n([\w ]*)\0([^\0]*)\0([^\0]*)\0([^\0]*)\0/g)].flatMap(
    ([, commit = "", parents = "", date = "", title = "", message]) => {
      const [parent, merged] = parents.split(" ");
      return parent ? [{ commit, parent, date, title, onlyMessage: merged ? undefined : message }] : [];
    },
  );
}

const knownTimes = perObject((_git: Git) => new Map<string, number>());

/** When commits were made: these, as far as the clone has them, and those that were asked for before. */
export function commitTimes(git: Git, commits: readonly string[]): ReadonlyMap<string, number> {
  const times = knownTimes(git);
  const wanted = commits.filter((commit) => !times.has(commit));
  if (wanted.length === 0) return times;
  const asking = ["log", "--no-walk=unsorted", "--ignore-missing", "--stdin", "--format=%H %ct"];
  const { output } = git.run(asking, `${wanted.join("\n")}\n`);
  for (const [, commit = "", time] of output.toString().matchAll(/^(\w+) (\d+)$/gm)) times.set(commit, Number(time));
  return times;
}

const MOST_MESSAGES = 250;

/** The messages of the commits that `head` has and `base` lacks, the newest first. */
export function messagesBetween(
  git: Git,
  base: string,
  head: string,
  most = MOST_MESSAGES,
): { commit: string; message: string }[] {
  return git
    .must("log", "-z", `--max-count=${most}`, "--no-show-signature", "--format=%H %B", head, `^${base}`, "--")
    .split("\0")
    .filter(Boolean)
    .map((entry) => ({ commit: entry.slice(0, entry.indexOf(" ")), message: entry.slice(entry.indexOf(" ") + 1) }));
}

/** Where `origin` shows a repository's commits, if its address says so. Credentials in it are left out. */
export function webAddressOf(git: Git): string | undefined {
  const address = git.ask("config", "--get", "remote.origin.url") ?? "";
  const [, host, path] =
    /^(?:https:\/\/|ssh:\/\/)?(?:[^@/]*@)?([\w-]+(?:\.[\w-]+)+)[:/]([\w.-]+(?:\/[\w.-]+?)+?)(?:\.git)?\/?$/.exec(
      address,
    ) ?? [];
  return host && `https://${host}/${path}`;
}

/** What each of some changes does to which file, from one process. */
export function withEdits(git: Git, changes: readonly Omit<LoggedChange, "edits">[]): LoggedChange[] {
  const pairs = changes.map(({ commit, parent }) => `${commit} ${parent}\n`).join("");
  const { ok, output, problem } = git.run(
    ["diff-tree", "--stdin", "-r", "-z", "--always", "--no-renames", "--ignore-submodules=none"],
    pairs,
  );
  if (!ok) throw new UsageError(`git diff-tree failed in ${git.folder}: ${problem}`);
  const edits = new Map<string, LoggedChange["edits"][number][]>();
  let commit = "";
  for (const [, mode = "", id = "", path, header] of output
    .toString()
    .matchAll(/:\d+ (\d+) \w+ (\w+) \w+\0([^\0]*)\0|(\w+)\0/g)) {
    commit = header ?? commit;
    if (path !== undefined) remember(edits, commit, () => []).push({ path, mode, id });
  }
  return changes.map((change) => ({ ...change, edits: edits.get(change.commit) ?? [] }));
}

const DELETED = "000000";

function edited(git: Git, before: Listing, { commit, edits }: LoggedChange): Listing {
  const isSpecial = ({ path, mode }: LoggedChange["edits"][number]): boolean =>
    [LINK_MODE, SUBMODULE_MODE].includes(mode) || before.links.has(path) || before.submodules?.has(path) === true;
  if (edits.some(isSpecial)) return commitListing(git, commit);
  const files = new Map(before.files);
  for (const { path, mode, id } of edits) {
    if (mode === DELETED) files.delete(path);
    else files.set(path, id);
  }
  return { ...before, files };
}

/** Has `commitTree` make the trees of consecutive changes, oldest first, without asking git again. */
export function prepareTrees(git: Git, changes: readonly LoggedChange[]): void {
  let previous = once(() => commitListing(git, changes[0]?.parent ?? ""));
  commitTree(git, changes[0]?.parent ?? "", previous);
  for (const change of changes) {
    const before = previous;
    previous = once(() => edited(git, before(), change));
    commitTree(git, change.commit, previous);
  }
}
