import { lstatSync, readlinkSync } from "node:fs";
import { resolve } from "node:path";
import { perObject, remember } from "../data/cache.ts";
import { UsageError } from "../data/errors.ts";
import { DISK_ID } from "./folder.ts";
import type { Git } from "./git.ts";
import { createTree, decode, type Listing, type Tree } from "./tree.ts";

export const LINK_MODE = "120000";
export const SUBMODULE_MODE = "160000";

/** The commit that a name stands for, or undefined. */
export function findCommit(git: Git, revision: string): string | undefined {
  return findCommits(git, [revision])[0];
}

/** The same for several names, in one process. */
export function findCommits(git: Git, revisions: readonly string[]): (string | undefined)[] {
  const { output } = git.run(
    ["cat-file", "--batch-check=%(objectname)"],
    revisions.map((revision) => `${revision.replace(/\n/g, "\\n")}^{commit}\n`).join(""),
  );
  return output
    .toString()
    .split("\n")
    .map((line) => /^[0-9a-f]{40,64}$/.exec(line)?.[0]);
}

export function requireCommit(git: Git, revision: string): string {
  const commit = findCommit(git, revision);
  if (commit) return commit;
  const hint = git.isShallow ? " The clone is shallow: fetch it first." : "";
  throw new UsageError(`Unknown revision ${JSON.stringify(revision)}.${hint}`);
}

/** Read from the commit itself: in a shallow clone, git's history commands hide the parents. */
export function parentsOf(git: Git, commit: string): string[] {
  const [header = ""] = git.must("cat-file", "commit", commit).split("\n\n");
  return [...header.matchAll(/^parent (\w+)$/gm)].map((match) => match[1] as string);
}

/** A shallow clone may lack the way to the true merge base, and then git gives an older one without a word. */
export function isSureMergeBase(git: Git, found: string, tips: readonly string[]): boolean {
  if (!git.isShallow || tips.includes(found)) return true;
  const ends = git.must("rev-list", "--max-parents=0", ...tips, `^${found}`, "--").split("\n");
  return ends.every((end) => end === "" || parentsOf(git, end).length === 0);
}

export const defaultBranch = (git: Git): string | undefined => defaultBranches(git)[0];

/** Every copy of the default branch that the clone has, the likeliest first. Any of them may lag. */
export function defaultBranches(git: Git): string[] {
  const names = ["refs/remotes/upstream/HEAD", "refs/remotes/origin/HEAD"].concat(
    ["refs/remotes/origin", "refs/heads"].flatMap((prefix) =>
      ["main", "master", "trunk"].map((name) => `${prefix}/${name}`),
    ),
  );
  const present = git.must("for-each-ref", "--format=%(refname)", ...names).split("\n");
  return names.filter((name) => present.includes(name));
}

/** Where `commit` left the default branch. */
export function forkPoint(git: Git, commit: string): { readonly base: string; readonly notices: readonly string[] } {
  const branch = defaultBranch(git);
  if (!branch) throw new UsageError("Can't tell which branch is the default one: name the base with --base.");
  const base = git.ask("merge-base", branch, commit);
  if (!base)
    throw new UsageError(
      `This clone holds no history shared with ${branch}: fetch more of it, or name the base with --base.`,
    );
  const doubt = `The clone is too shallow to be sure where the change left ${branch}, so some findings may be that branch's own. Fetch more of it, or name the base with --base.`;
  return { base, notices: isSureMergeBase(git, base, [branch, commit]) ? [] : [doubt] };
}

/** Parses records of `MODE [TYPE] ID [STAGE] TAB PATH`. */
function parseListing(git: Git, records: string, idOffset: number): Listing {
  const files = new Map<string, string>();
  const linkIds = new Map<string, string>();
  const submodules = new Map<string, string>();
  for (const record of records.split("\0")) {
    if (record === "") continue;
    const tab = record.indexOf("\t");
    if (record.startsWith(SUBMODULE_MODE)) {
      submodules.set(record.slice(tab + 1), /[0-9a-f]{40,}/.exec(record)?.[0] ?? "");
      continue;
    }
    const id = record.slice(idOffset, idOffset === 7 ? tab - 2 : tab);
    (record.startsWith(LINK_MODE) ? linkIds : files).set(record.slice(tab + 1), id);
  }
  const targets = new Map(git.store.load([...linkIds.values()]));
  const links = new Map<string, string>();
  for (const [path, id] of linkIds) {
    const target = targets.get(id);
    if (target instanceof Uint8Array) links.set(path, decode(target));
  }
  return { files, links, submodules };
}

export function commitListing(git: Git, commit: string): Listing {
  return parseListing(git, git.must("ls-tree", "-r", "-z", "--full-tree", commit), "100644 blob ".length);
}

const treesOf = perObject((_git: Git) => new Map<string, Tree>());

/** The same tree each time that it is asked for, so that what was read of it is kept. */
export function commitTree(git: Git, commit: string, list = (): Listing => commitListing(git, commit)): Tree {
  return remember(treesOf(git), commit, () => createTree(list, git.store));
}

/** The index, with edited and untracked files read from disk. `git` must be opened at the top of the working tree. */
export function workingTree(git: Git): Tree {
  return createTree(() => {
    const listing = parseListing(git, git.must("ls-files", "--stage", "-z"), "100644 ".length);
    const links = new Map(listing.links);
    for (const path of git
      .must("ls-files", "--modified", "--others", "--exclude-standard", "-z")
      .split("\0")
      .filter(Boolean)) {
      const onDisk = resolve(git.folder, path);
      const stats = lstatOrNothing(onDisk);
      listing.files.delete(path);
      links.delete(path);
      if (stats?.isSymbolicLink()) links.set(path, readlinkSync(onDisk));
      else if (stats?.isFile()) listing.files.set(path, DISK_ID + onDisk);
    }
    return { ...listing, links };
  }, git.store);
}

function lstatOrNothing(path: string): ReturnType<typeof lstatSync> {
  try {
    return lstatSync(path);
  } catch {
    return undefined; // Deleted, or its folder has become a file.
  }
}
