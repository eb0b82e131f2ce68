// A partial clone, such as a sparse checkout, fetches a file's content when it is first read: one round trip for each.

import { existsSync, readdirSync } from "node:fs";
import { once } from "../data/cache.ts";
import { CONTENT_MISSING } from "../data/errors.ts";

type RunGit = (
  args: readonly string[],
  input?: string,
) => { readonly ok: boolean; readonly output: Buffer; readonly problem: string };

/** Fetches blobs together, and gives the reason for each that it couldn't. */
export type FetchBlobs = (ids: readonly string[]) => ReadonlyMap<string, string>;

export function hasPromisedObjects(packFolder: string): boolean {
  return existsSync(packFolder) && readdirSync(packFolder).some((name) => name.endsWith(".promisor"));
}

const QUIETLY = ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc"];

export function blobFetcher(run: RunGit): FetchBlobs {
  const remote = once(() => {
    const settings = run(["config", "--get-regexp", String.raw`^remote\..*\.promisor$`]).output.toString();
    return /^remote\.(.*)\.promisor /m.exec(settings)?.[1] ?? "origin";
  });
  // Asking about one object would try to fetch it.
  const presentAtFirstFailure = once(() => {
    const { ok, output } = run(["cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objectname)"]);
    return ok ? new Set(output.toString().split("\n")) : undefined;
  });
  const fetched = new Set<string>();
  return (ids) => {
    const wanted = ids.filter((id) => !fetched.has(id));
    if (wanted.length === 0) return new Map();
    // With all of them at hand, git connects to nobody.
    const fetch = ["fetch", ...QUIETLY, "--filter=blob:none", "--stdin", "--end-of-options", remote()];
    const { ok, problem } = run(["-c", "fetch.negotiationAlgorithm=noop", ...fetch], `${wanted.join("\n")}\n`);
    const lacking = ok ? [] : wanted.filter((id) => presentAtFirstFailure()?.has(id) === false);
    if (ok) for (const id of wanted) fetched.add(id);
    return new Map(lacking.map((id) => [id, `${CONTENT_MISSING}, and can't fetch it (${problem})`]));
  };
}
