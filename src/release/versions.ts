import { parseVersion } from "../data/version.ts";
import type { Finding, Package } from "../model/rule.ts";
import { readIfAble, type Tree } from "../tree/tree.ts";
import { topOf } from "../yaml/document.ts";
import type { History } from "./history.ts";
import type { Tag } from "./tags.ts";

const VERSION_SOURCES: readonly (readonly [file: string, pattern: RegExp])[] = [
  ["VERSION", /^[ \t]*([^\s#]+)/m],
  // A value that make computes, such as $(shell git describe), says nothing.
  ["Makefile", /^(?:export +)?VERSION[ \t]*[:?]*=[ \t]*["']?(v?\d[\w.+-]*)["']?[ \t]*(?:#.*)?$/m],
];

/** The version that the repository's own files give. */
export function repositoryPackage(tree: Tree): Package {
  for (const [file, pattern] of VERSION_SOURCES) {
    const text = readIfAble(tree, file) ?? "";
    const match = pattern.exec(text);
    if (match)
      return {
        kind: "repository",
        name: "",
        version: match[1],
        place: topOf(file, text.slice(0, match.index).split("\n").length),
      };
  }
  return { kind: "repository", name: "", version: undefined, place: topOf("VERSION") };
}

export const keyOf = ({ kind, name }: Package): string => `${kind} ${name}`;

/** How a package's version stands to its last release. */
export interface Standing {
  readonly package: Package;
  readonly release: Tag | undefined;
  /** The version that users run: the last release's or, with no release, the base's. */
  readonly from: string | undefined;
  /** The version that the head would be released as. */
  readonly to: string | undefined;
  /** The base's, if this change sets another. */
  readonly replaced: string | undefined;
}

export interface StandingSources {
  readonly base: Tree;
  readonly history: History | undefined;
  readonly isRelease: boolean;
  /** The same package in another tree. */
  counterpart(owner: Package, tree: Tree): Package | undefined;
}

const MOST_UNTAGGED_MINORS = 2;

/** A package that is many minors past the last tag has had releases that weren't tagged here. */
function hasOutrunTags(atRelease: string | undefined, inBase: string | undefined): boolean {
  const [old, now] = [parseVersion(atRelease), parseVersion(inBase)];
  return old !== undefined && now?.major === old.major && now.minor - old.minor > MOST_UNTAGGED_MINORS;
}

export function standingOf(
  owner: Package,
  { base, history, isRelease, counterpart }: StandingSources,
  chosen?: Tag,
): Standing {
  const prefix = history?.prefixFor(owner) ?? "";
  const inBase = counterpart(owner, base)?.version;
  const release = isRelease
    ? chosen
    : history?.lastRelease(
        prefix,
        owner.kind === "repository" || prefix
          ? inBase
          : (counterpart({ ...owner, kind: "repository" }, base)?.version ?? inBase),
      );
  const atTag = release && history?.treeOf(release);
  const atRelease = atTag && counterpart(owner, atTag)?.version;
  const tree = !isRelease && hasOutrunTags(atRelease, inBase) ? undefined : atTag;
  // A version that a release didn't change, and that isn't the release's, is a placeholder which the build fills in.
  const isPlaceholder =
    release !== undefined &&
    atRelease === owner.version &&
    parseVersion(atRelease)?.version !== parseVersion(release.version)?.version;
  const followsTags =
    owner.kind === "repository" ||
    prefix !== "" ||
    (isPlaceholder && /^v?0\.[01]\.[01]\b/.test(owner.version ?? "0.0.0"));
  const tagged =
    followsTags && (isRelease || history?.tagOnHead(prefix) !== release)
      ? history?.tagOnHead(prefix)?.version
      : undefined;
  const from = release && tree ? (followsTags ? release.version : atRelease) : isRelease ? undefined : inBase;
  return {
    package: owner,
    release: tree ? release : undefined,
    from,
    to: tagged ?? (isPlaceholder && followsTags ? undefined : owner.version),
    replaced: !isRelease && inBase !== undefined && inBase !== owner.version ? inBase : undefined,
  };
}

/** The standings whose bump answers for a finding: the repository's if a copy lies outside every package and it has a version. */
export function answering(
  finding: Finding,
  standingFor: (owner: Package) => Standing,
  repository: Package,
): Standing[] {
  const owners = finding.owners ?? [];
  const packages = owners.filter(({ kind }) => kind !== "repository");
  const isOutside = packages.length === 0 || packages.length < owners.length;
  const own = standingFor(repository);
  return !isOutside
    ? packages.map(standingFor)
    : own.to !== undefined || packages[0] === undefined
      ? [own]
      : [standingFor(packages[0])];
}
