import { spawnSync } from "node:child_process";
import { remember } from "../data/cache.ts";
import { CONTENT_MISSING, UsageError } from "../data/errors.ts";
import { LIMITS } from "../data/limits.ts";
import { DISK_ID, readFromDisk } from "./folder.ts";
import type { FetchBlobs } from "./partial.ts";
import { blobFetcher } from "./partial.ts";
import { type Content, type ContentStore, TOO_LARGE } from "./tree.ts";

export interface GitResult {
  readonly ok: boolean;
  readonly output: Buffer;
  readonly problem: string;
  readonly overflowed: boolean;
}

interface CloneTraits {
  readonly isShallow: boolean;
  /** Contents are fetched when they are first read, as in a sparse checkout. */
  readonly isPartial: boolean;
}

export interface Git extends CloneTraits {
  readonly folder: string;
  readonly store: ContentStore;
  run(args: readonly string[], input?: string): GitResult;
  /** The output, or undefined if git fails. */
  ask(...args: string[]): string | undefined;
  /** The output, or a `UsageError` with git's words. */
  must(...args: string[]): string;
}

const NETWORK_TIMEOUT_MS = 300_000;

export function openGit(
  folder: string,
  environment: Readonly<Record<string, string>> = {},
  traits: CloneTraits = { isShallow: false, isPartial: false },
): Git {
  const env = {
    ...process.env,
    GIT_TERMINAL_PROMPT: "0",
    GIT_LITERAL_PATHSPECS: "1",
    GIT_OPTIONAL_LOCKS: "0",
    LC_ALL: "C",
    ...environment,
  };
  const run = (args: readonly string[], input?: string): GitResult => {
    const options = { env, input, maxBuffer: LIMITS.fileBytes + 4096, timeout: NETWORK_TIMEOUT_MS };
    const result = spawnSync(
      "git",
      ["-C", folder, "-c", "core.quotePath=false", "-c", "core.fsmonitor=false", ...args],
      options,
    );
    const code = (result.error as NodeJS.ErrnoException | undefined)?.code;
    if (code === "ENOENT") throw new UsageError("git isn't installed, or isn't on the PATH.");
    const problem =
      String(result.stderr)
        .trim()
        .split("\n")[0]
        ?.replace(/^(fatal|error): /, "") ||
      (result.error?.message ?? "");
    return { ok: result.status === 0 && !result.error, output: result.stdout, problem, overflowed: code === "ENOBUFS" };
  };
  return gitWith(folder, traits, run);
}

function gitWith(folder: string, { isShallow, isPartial }: CloneTraits, run: Git["run"]): Git {
  const textOf = (result: GitResult): string => result.output.toString().replace(/\n$/, "");
  const fetchBlobs = isPartial ? blobFetcher(run) : undefined;
  return {
    folder,
    isShallow,
    isPartial,
    run,
    store: { texts: new Map(), isRemote: isPartial, load: (ids) => loadContents(run, ids, fetchBlobs) },
    ask(...args) {
      const result = run(args);
      return result.ok ? textOf(result) : undefined;
    },
    must(...args) {
      const result = run(args);
      if (!result.ok) throw new UsageError(`git ${args[0]} failed in ${folder}: ${result.problem}`);
      return textOf(result);
    },
  };
}

function* loadContents(
  run: Git["run"],
  ids: readonly string[],
  fetchBlobs: FetchBlobs | undefined,
): Iterable<[string, Content]> {
  for (const id of ids) if (id.startsWith(DISK_ID)) yield [id, readFromDisk(id)];
  const blobs = ids.filter((id) => !id.startsWith(DISK_ID));
  const lacking = fetchBlobs?.(blobs) ?? new Map<string, string>();
  for (const [id, refused] of lacking) yield [id, { refused }];
  yield* loadBlobs(
    run,
    blobs.filter((id) => !lacking.has(id)),
  );
}

/** One `cat-file` for all of them, and for each half if they don't fit in memory together or one can't be had. */
function* loadBlobs(run: Git["run"], ids: readonly string[]): Iterable<[string, Content]> {
  const [first] = ids;
  if (first === undefined) return;
  const { ok, output, overflowed, problem } = run(["cat-file", "--batch", "--buffer"], `${ids.join("\n")}\n`);
  if (!ok && ids.length === 1) {
    yield [first, overflowed ? TOO_LARGE : { refused: `git can't read the file: ${problem}` }];
  } else if (!ok) {
    yield* loadBlobs(run, ids.slice(0, ids.length >> 1));
    yield* loadBlobs(run, ids.slice(ids.length >> 1));
  } else {
    let offset = 0;
    for (const id of ids) {
      const start = output.indexOf(10, offset) + 1;
      const size = Number(output.toString("latin1", offset, start).split(" ")[2]);
      const present = !Number.isNaN(size);
      yield [id, present ? output.subarray(start, start + size) : { refused: CONTENT_MISSING }];
      offset = present ? start + size + 1 : start;
    }
  }
}

/** For many checks of commits that don't move meanwhile: no question is asked twice, and no file read twice. */
export function remembering(git: Git): Git {
  const answers = new Map<string, GitResult>();
  const run: Git["run"] = (args, input) =>
    args[0] === "cat-file"
      ? git.run(args, input)
      : remember(answers, [...args, input].join("\0"), () => git.run(args, input));
  return { ...gitWith(git.folder, git, run), store: { ...git.store, texts: new Map(), keepsAll: true } };
}
