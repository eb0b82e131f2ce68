import { groupBy } from "../data/collections.ts";
import { namesAStage } from "../data/conventions.ts";
import type { Git } from "../tree/git.ts";

export interface Tag {
  readonly name: string;
  /** The package's name in `NAME-1.2.3`; "" for the repository's own tags. */
  readonly prefix: string;
  readonly version: string;
  readonly commit: string;
}

const RELEASE_TAG = /^(?:(.*?)[-/@_])??v?(\d+\.\d+\.\d+(?:[-+].*)?)(?:\.(?:Final|GA|RELEASE))?$/;

export function tagNamed(name: string, commit: string): Tag | undefined {
  const [, prefix = "", version] = RELEASE_TAG.exec(name) ?? [];
  // Calendar versions pad their month, as in 26.06.0, which SemVer forbids.
  const unpadded = version?.replace(/^[\d.]+/, (numbers) => numbers.replace(/\b0+(?=\d)/g, ""));
  return unpadded ? { name, prefix: prefix === "release" ? "" : prefix, version: unpadded, commit } : undefined;
}

/** By its shape alone, since thousands of tags are sorted and few are used. */
const looksStable = ({ version }: Tag): boolean => /^[\d.]+(\+|$)/.test(version);

const RELEASES_OF_AN_EDITION = 3;

/** Some projects end every release's tag in one word, as in 1.2.0-community. It is no prerelease if no plain tag follows. */
export function stableAmong(tags: readonly Tag[]): Tag[] {
  const plain = tags.filter((tag) => looksStable(tag) && tag.version !== "0.0.0");
  const versions = new Set(plain.map(({ version }) => version));
  const isFollowed = ({ version }: Tag): boolean => versions.has(version.split("-")[0] as string);
  const editions = [...groupBy(tags, ({ version }) => /^[\d.]+-([a-z]+)$/i.exec(version)?.[1])].filter(
    ([word, some]) => word && !namesAStage(word) && some.length >= RELEASES_OF_AN_EDITION && !some.some(isFollowed),
  );
  return [...plain, ...editions.flatMap(([, some]) => some)];
}

/** Lines of `COMMIT refs/tags/NAME`, where a later `NAME^{}` line gives an annotated tag's commit. */
function parseRefs(output: string): Tag[] {
  const commits = new Map(
    [...output.matchAll(/^(\w+)\srefs\/tags\/(.*?)(?:\^\{\})?$/gm)].map(([, commit = "", name = ""]) => [name, commit]),
  );
  return [...commits].flatMap(([name, commit]) => tagNamed(name, commit) ?? []);
}

export function localTags(git: Git): Tag[] {
  return parseRefs(git.ask("show-ref", "--tags", "--dereference") ?? "");
}

/** The tags of `origin`, or why they can't be listed. */
export function remoteTags(git: Git): Tag[] | string {
  const { ok, output, problem } = git.run(["ls-remote", "--tags", "origin"]);
  return ok ? parseRefs(output.toString()) : problem;
}

/** Makes sure that the clone has a tag's commit; returns why not, if it can't. */
export function fetchTag(git: Git, { name, commit }: Tag): string | undefined {
  if (git.run(["cat-file", "-e", `${commit}^{tree}`]).ok) return undefined;
  const { ok, problem } = git.run([
    "fetch",
    "--quiet",
    "--no-tags",
    "--no-write-fetch-head",
    "--no-recurse-submodules",
    "--depth=1",
    "origin",
    `refs/tags/${name}`,
  ]);
  return ok ? undefined : problem;
}
