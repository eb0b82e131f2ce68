// What each GitHub event asks upgate to compare.
import { UsageError } from "../data/errors.ts";
import { get, type Json, listAt, textAt } from "../data/json.ts";
import type { Mode } from "../model/report.ts";
import type { Git } from "../tree/git.ts";
import { parentsOf, requireCommit } from "../tree/revision.ts";
import { type Client, persistently } from "./client.ts";
import { fetchMerge, mergeBase, obtain } from "./clone.ts";

export interface CheckRequest {
  readonly mode: Mode;
  /** Undefined in release mode, which finds its own. */
  base(): string | undefined;
  readonly head: string;
  readonly branch?: string | undefined;
  readonly tag?: string | undefined;
  readonly pull?: {
    readonly number: number;
    /** Undefined in a merge queue, where upgate only reads the approval. */
    readonly headCommit: string | undefined;
    readonly justSet: readonly string[];
  };
}

export interface Trigger {
  readonly name: string;
  readonly ref: string;
  readonly payload: Json;
}

const commitAt = (value: Json | undefined, ...path: string[]): string | undefined =>
  /^(?!0+$)[0-9a-f]{40,64}$/.exec(textAt(value, ...path) ?? "")?.[0];

function ofPullRequest(
  git: Git,
  pull: Json | undefined,
  justSet: readonly string[],
  isElsewhere: boolean,
): CheckRequest {
  const [number, pushed, branch] = [
    Number(get(pull, "number")),
    commitAt(pull, "head", "sha"),
    textAt(pull, "base", "ref"),
  ];
  if (!pushed || !Number.isInteger(number)) throw new UsageError("The event names no pull request.");
  const common = { mode: "pr", branch, pull: { number, headCommit: pushed, justSet } } as const;
  // The event's base.sha can be stale; the merge commit's first parent is what the change was merged into.
  const merge = [requireCommit(git, "HEAD"), ...(isElsewhere ? [fetchMerge(git, number)] : [])]
    .flatMap((commit) => (commit ? [{ commit, parents: parentsOf(git, commit) }] : []))
    .find(({ parents }) => parents[1] === pushed);
  const head = obtain(git, pushed, `refs/pull/${number}/head`);
  if (merge)
    return {
      ...common,
      head: merge.commit,
      base: () => obtain(git, merge.parents[0] as string, `refs/heads/${branch}`),
    };
  return {
    ...common,
    head,
    base: () =>
      mergeBase(git, obtain(git, branch ? `refs/heads/${branch}` : (commitAt(pull, "base", "sha") ?? "")), head),
  };
}

/** Of the run that finished, only its commit is used: its artifacts and its list of pull requests aren't trusted. */
async function ofWorkflowRun(git: Git, payload: Json, client: Client | undefined): Promise<CheckRequest | undefined> {
  const commit = commitAt(payload, "workflow_run", "head_sha");
  if (!client || !textAt(payload, "workflow_run", "event")?.startsWith("pull_request")) return undefined;
  const pulls = await persistently(() =>
    client.octokit.paginate(client.octokit.rest.pulls.list, { ...client.repo, state: "open", per_page: 100 }),
  );
  const candidates = pulls.filter(({ head }) => head.sha === commit);
  const pull =
    candidates.find(
      ({ head }) => head.repo?.full_name === textAt(payload, "workflow_run", "head_repository", "full_name"),
    ) ?? candidates[0];
  return pull && ofPullRequest(git, pull as unknown as Json, [], true);
}

/** Undefined if there is nothing to check. */
export async function requestFor(
  git: Git,
  { name, ref, payload }: Trigger,
  client: Client | undefined,
): Promise<CheckRequest | undefined> {
  const pull = get(payload, "pull_request");
  if (pull) {
    const action = textAt(payload, "action");
    const justSet = action === "labeled" ? [get(payload, "label")] : action === "opened" ? listAt(pull, "labels") : [];
    return ofPullRequest(
      git,
      pull,
      justSet.flatMap((label) => textAt(label, "name") ?? []),
      name === "pull_request_target",
    );
  }
  if (name === "workflow_run") return ofWorkflowRun(git, payload, client);
  const head = requireCommit(git, "HEAD");
  const parent = (): string => obtain(git, parentsOf(git, head)[0] ?? head);
  if (name === "merge_group") {
    const [, branch, number] =
      /gh-readonly-queue\/(.*)\/pr-(\d+)-/.exec(textAt(payload, "merge_group", "head_ref") ?? ref) ?? [];
    const base = commitAt(payload, "merge_group", "base_sha");
    return {
      mode: "pr",
      head,
      branch,
      base: () => (base ? obtain(git, base) : parent()),
      ...(number && { pull: { number: Number(number), headCommit: undefined, justSet: [] } }),
    };
  }
  const [, kind, short] = /^refs\/(heads|tags)\/(.*)/.exec(ref) ?? [];
  const tag = textAt(payload, "release", "tag_name") ?? (kind === "tags" ? short : undefined);
  if (name !== "push" || tag)
    return { mode: "release", head, tag, branch: kind === "heads" ? short : undefined, base: () => undefined };
  if (get(payload, "deleted") === true) return undefined;
  const [before, trunk] = [
    get(payload, "forced") === true ? undefined : commitAt(payload, "before"),
    textAt(payload, "repository", "default_branch"),
  ];
  const base = (): string =>
    before
      ? obtain(git, before)
      : trunk && trunk !== short
        ? mergeBase(git, obtain(git, `refs/heads/${trunk}`), head)
        : parent();
  return { mode: "pr", head, branch: short, base };
}
