import { once, remember } from "../data/cache.ts";
import { groupBy, uniqueBy } from "../data/collections.ts";
import { compareVersions, minorLine, parseVersion } from "../data/version.ts";
import type { Package } from "../model/package.ts";
import type { Git } from "../tree/git.ts";
import { commitTimes } from "../tree/log.ts";
import { commitTree, defaultBranches } from "../tree/revision.ts";
import type { Tree } from "../tree/tree.ts";
import type { BranchEdits } from "./branch-edits.ts";
import { branchEdits } from "./branch-edits.ts";
import { fetchTag, localTags, remoteTags, stableAmong, type Tag } from "./tags.ts";

/** Where in a repository's history a check stands. */
export interface Checkout {
  readonly git: Git;
  readonly base: string;
  /** For the working tree, the commit beneath it. */
  readonly head: string;
  readonly isWorkingTree: boolean;
  /** The head is known to be a part of the branch's past. */
  readonly isMerged?: boolean;
  /** The head's message, where it is known to be the change's only commit. */
  readonly onlyMessage?: string | undefined;
  /** The branch that the change is for, where a shallow clone can't show it. */
  readonly branch?: string | undefined;
  /** The tag being released, where the clone may lack it. */
  readonly tag?: Tag | undefined;
}

type Tagged = Pick<Package, "name" | "tagPrefixes"> & Partial<Pick<Package, "version">>;

/** A package's tags that have taken the place of the repository's own, after its last. */
export interface Succession {
  readonly prefix: string;
  readonly after: string;
}

export interface History {
  /** Those of the tags that are a package's. */
  prefixes(): string[];
  /** The prefix of a package's tags: its own if it has any, else the repository's "". */
  prefixFor(owner: Tagged): string;
  /** Highest first. */
  releases(prefix: string): readonly Tag[];
  tags(prefix: string): readonly Tag[];
  tagOnHead(prefix: string): Tag | undefined;
  /** The release that the base's users run. `hint` is the version that the base says it has. */
  lastRelease(prefix: string, hint: string | undefined): Tag | undefined;
  /** It is so much older than the base that the project has given up such tags, and users run something later. */
  isOutdated(release: Tag): boolean;
  /** A tag that was cut from the head, or from something after it, is no past release, whatever its number. */
  containsHead(tag: Tag): boolean;
  /** The change merges the branch that the tag lies on. */
  isMergedByChange(tag: Tag): boolean;
  /** For a release that lies on a branch of its own. */
  branchEditsOf(release: Tree): BranchEdits | undefined;
  /** Undefined if the commit can't be fetched. */
  treeOf(tag: Tag): Tree | undefined;
  readonly isShallow: boolean;
  /** Why tags are missing, if any are. */
  problems(): readonly string[];
}

// Each try costs git processes, and each fetch a round trip. Projects keep only a few lines alive at once.
const MOST_LINES_TRIED = 12;
const MOST_FETCHES = 5;
/** A package that has gone out with this many of the repository's releases, since its own last tag, has given its own up. */
const RELEASES_TO_ABANDON = 3;
const SECONDS_TO_OUTDATE = 2 * 365 * 24 * 60 * 60;

const numbersOf = ({ version }: Tag): number[] => version.split(/[-.+]/, 3).map(Number);
const linesOf = (tags: readonly Tag[]): Tag[][] => [...groupBy(tags, ({ version }) => minorLine(version)).values()];

export function openHistory(
  { git, base, head, isWorkingTree, isMerged, branch, tag: given }: Checkout,
  succession?: Succession,
): History {
  const adopted = (tag: Tag): Tag[] =>
    tag.prefix !== succession?.prefix
      ? [tag]
      : compareVersions(tag.version, succession.after) > 0
        ? [{ ...tag, prefix: "" }]
        : [];
  const [released] = given ? adopted(given) : [];
  const problems: string[] = [];

  const isAncestor = (older: string, newer: string): boolean =>
    git.run(["merge-base", "--is-ancestor", older, newer]).ok;

  const byPrefix = once(() => {
    const listed = git.isShallow && git.ask("remote", "get-url", "origin") ? remoteTags(git) : [];
    if (typeof listed === "string") problems.push(`the tags of origin can't be listed (${listed})`);
    const all = [...(released ? [released] : []), ...localTags(git), ...(typeof listed === "string" ? [] : listed)];
    return groupBy(uniqueBy(all, ({ name }) => name).flatMap(adopted), ({ prefix }) => prefix);
  });
  const tags = (prefix: string): readonly Tag[] => byPrefix().get(prefix) ?? [];
  const sorted = new Map<string, Tag[]>();
  const releases = (prefix: string): Tag[] =>
    remember(sorted, prefix, () => {
      const numbered = stableAmong(tags(prefix)).map((tag) => ({ tag, numbers: numbersOf(tag) }));
      const order = (a: number[], b: number[]): number =>
        a.reduce((sign, part, index) => sign || (b[index] as number) - part, 0);
      return numbered.sort((a, b) => order(a.numbers, b.numbers)).map((entry) => entry.tag);
    });

  const trees = new Map<string, Tree | undefined>();
  const treeOf = (tag: Tag): Tree | undefined =>
    remember(trees, tag.commit, () => {
      const problem = git.isShallow ? fetchTag(git, tag) : undefined;
      if (problem) problems.push(`the tag ${tag.name} can't be fetched (${problem})`);
      return problem ? undefined : commitTree(git, tag.commit);
    });

  const times = commitTimes(git, []);
  const loadTimes = (commits: readonly string[]): unknown => commitTimes(git, commits);
  const isNewer = ({ commit }: Tag, than: string): boolean => (times.get(commit) ?? 0) > (times.get(than) ?? 0);
  // A commit's date is its author's to choose, so it only counts for one that has been merged or released since.
  const isHistoric = once(() => {
    if (isMerged || released) return true;
    const trunks = defaultBranches(git);
    const holders = git.ask(
      "for-each-ref",
      "--format=%(objectname) %(refname)",
      "--contains",
      head,
      "refs/tags",
      ...trunks,
    );
    return (holders ?? "")
      .split("\n")
      .some((line) => line !== "" && !trunks.some((trunk) => line === `${head} ${trunk}`));
  });
  // An old head has many later tags, so git is asked once for all of them.
  const tagsInBase = once(() => new Set(git.ask("tag", "--list", "--no-column", "--merged", base)?.split("\n")));
  const isInBase = (tag: Tag): boolean =>
    git.isShallow || tag === released ? isAncestor(tag.commit, base) : tagsInBase().has(tag.name);
  const cameAfterHead = (tag: Tag): boolean => isNewer(tag, head) && isHistoric() && !isInBase(tag);
  const isPast = (tag: Tag): boolean =>
    parseVersion(tag.version) !== undefined && (isWorkingTree || (tag.commit !== head && !cameAfterHead(tag)));

  /** Without history, the branch's name or the base's own version says which line it is on. */
  const byName = (candidates: readonly Tag[], hint: string | undefined): Tag | undefined => {
    // 0.0.x is what scaffolding leaves in a version file, and names no line.
    const line =
      /(\d+\.\d+)(\.x)?$/.exec(branch ?? "")?.[1] ??
      (hint?.replace(/^v/, "").startsWith("0.0.") ? undefined : minorLine(hint));
    const onLine = candidates.filter(
      ({ version }) => line !== undefined && compareVersions(minorLine(version), line) <= 0,
    );
    return (onLine.length > 0 ? onLine : candidates).slice(0, MOST_FETCHES).find((tag) => {
      if (tag.commit === head && !isWorkingTree) return false;
      if (!treeOf(tag)) return true;
      loadTimes([head, tag.commit]);
      return isPast(tag);
    });
  };

  /** Releases often sit on branches, so the nearest line is the one that parted from the base's history last. */
  const byAncestry = (candidates: readonly Tag[], hint: string | undefined): Tag | undefined => {
    const lines = linesOf(candidates);
    let best: { readonly fork: string; readonly tags: Tag[] } | undefined;
    let tried = 0;
    for (const [index, line] of lines.entries()) {
      // Dates are read for the highest lines first, and for the rest only if the head is old.
      if (index === 0 || index === 3)
        loadTimes([head, ...(index === 0 ? lines.slice(0, 3) : lines.slice(3)).flat().map(({ commit }) => commit)]);
      const containsHead = (tag: Tag): boolean =>
        (isWorkingTree ? tag.commit !== head : times.get(tag.commit) === times.get(head)) &&
        isAncestor(head, tag.commit);
      const tag = line.find(
        (candidate) => isPast(candidate) && (candidate.commit === base || !containsHead(candidate)),
      );
      const fork = tag && (tag.commit === base ? base : git.ask("merge-base", tag.commit, base));
      if (!tag || !fork) continue;
      if (fork === best?.fork) best.tags.push(tag);
      else if (!best || isAncestor(best.fork, fork)) best = { fork, tags: [tag] };
      else break;
      if (tag.commit === base || ++tried === MOST_LINES_TRIED) break;
    }
    // Lines that parted at one commit: the base's own is the one that it names, or that began there.
    const began = (tag: Tag): boolean =>
      candidates.some((other) => other.commit === best?.fork && minorLine(other.version) === minorLine(tag.version));
    return (
      best?.tags.find(({ version }) => minorLine(version) === minorLine(hint) && best?.tags.length !== 1) ??
      best?.tags.find(began) ??
      best?.tags[0]
    );
  };

  /** A project that has started its numbers again has lower releases between its highest and the base. */
  const sinceRenumbering = (candidates: readonly Tag[], hint: string | undefined): Tag | undefined => {
    const highest = byAncestry(candidates, hint);
    if (!highest || highest.commit === base || candidates.length <= RELEASES_TO_ABANDON) return highest;
    const later = new Set(git.ask("rev-list", "--ancestry-path", `${highest.commit}..${base}`)?.split("\n"));
    const restarted = candidates.filter(
      ({ commit, version }) => later.has(commit) && compareVersions(version, highest.version) < 0,
    );
    return restarted.length < RELEASES_TO_ABANDON ? highest : (sinceRenumbering(restarted, hint) ?? highest);
  };

  const outlived = new Map<string, boolean>();
  /** Whether the repository has begun enough minor lines since a tag was made. */
  const isOutlived = (tag: Tag): boolean =>
    remember(outlived, tag.commit, () => {
      const lines = linesOf(releases(""));
      const firsts = lines.flatMap((line) => line.slice(-1)).slice(0, git.isShallow ? RELEASES_TO_ABANDON : undefined);
      if (firsts.length < RELEASES_TO_ABANDON) return false;
      // A commit has a date only once it is fetched.
      if (git.isShallow && ![tag, ...firsts].every(treeOf)) return false;
      loadTimes([head, tag.commit, ...firsts.map(({ commit }) => commit)]);
      return firsts.filter((first) => isPast(first) && isNewer(first, tag.commit)).length >= RELEASES_TO_ABANDON;
    });

  /** A version that the build fills in doesn't show which tags it follows, so dates have to. */
  const hasGivenUp = (last: Tag, version: string): boolean => {
    if (compareVersions(version, last.version) < 0) return isOutlived(last);
    const isSince = (tag: Tag): boolean =>
      compareVersions(last.version, tag.version) < 0 && compareVersions(tag.version, version) <= 0;
    return releases("").filter(isSince).length >= RELEASES_TO_ABANDON;
  };

  /** A project may have changed how it spells a package's tags; the spelling with the highest release is the current one. */
  const prefixFor = ({ name, tagPrefixes = [], version }: Tagged): string => {
    const spellings = [name, ...tagPrefixes].map((spelling) => spelling.toLowerCase());
    const own = [...byPrefix().keys()].filter(
      (prefix) => name !== "" && (spellings.includes(prefix.toLowerCase()) || prefix.endsWith(`/${name}`)),
    );
    const [current] = own.sort((a, b) => compareVersions(releases(b)[0]?.version, releases(a)[0]?.version));
    if (current === undefined) return "";
    const [last] = releases(current);
    return last && version !== undefined && hasGivenUp(last, version) ? "" : current;
  };

  const found = new Map<string, Tag | undefined>();
  return {
    prefixes: () => [...byPrefix().keys()].filter(Boolean),
    prefixFor,
    releases,
    tags,
    tagOnHead: (prefix) =>
      released?.prefix === prefix
        ? released
        : tags(prefix)
            .filter(({ commit }) => commit === head)
            .sort((a, b) => compareVersions(b.version, a.version))[0],
    lastRelease: (prefix, hint) =>
      remember(found, `${prefix} ${hint}`, () =>
        releases(prefix).length === 0 ? undefined : (git.isShallow ? byName : sinceRenumbering)(releases(prefix), hint),
      ),
    isOutdated({ commit }) {
      loadTimes([base, commit]);
      return (times.get(base) ?? 0) - (times.get(commit) ?? Number.POSITIVE_INFINITY) > SECONDS_TO_OUTDATE;
    },
    containsHead: ({ commit }) => commit !== head && isAncestor(head, commit),
    isMergedByChange: ({ commit }) => commit !== head && isAncestor(commit, head) && !isAncestor(commit, base),
    branchEditsOf(release) {
      const [commit] = [...trees].find(([, tree]) => tree === release) ?? [];
      return commit === undefined ? undefined : branchEdits(git, commit, head);
    },
    treeOf,
    isShallow: git.isShallow,
    problems: () => problems,
  };
}
