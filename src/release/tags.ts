import type { Git } from "../tree/git.ts";

export interface Tag {
  readonly name: string;
  /** The package's name in `NAME-1.2.3`; "" for the repository's own tags. */
  readonly prefix: string;
  readonly version: string;
  readonly commit: string;
}

const RELEASE_TAG = /^(?:(.*?)[-/@_])??v?(\d+\.\d+\.\d+(?:[-+].*)?)$/;

export function tagNamed(name: string, commit: string): Tag | undefined {
  const [, prefix = "", version] = RELEASE_TAG.exec(name) ?? [];
  return version ? { name, prefix: prefix === "release" ? "" : prefix, version, commit } : undefined;
}

/** By its shape alone, since thousands of tags are sorted and few are used. */
export const looksStable = ({ version }: Tag): boolean => /^[\d.]+(\+|$)/.test(version);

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
