// What each GitHub event asks upgate to compare.

import { unique } from "../data/collections.ts";
import { UsageError } from "../data/errors.ts";
import { get, type Json, listAt, textAt } from "../data/json.ts";
import type { Mode } from "../model/report.ts";
import { mergeBase } from "../tree/deepen.ts";
import type { Git } from "../tree/git.ts";
import { defaultBranch, parentsOf, requireCommit } from "../tree/revision.ts";
import { type CheckRequest, commitAt } from "./check-request.ts";
import { type Client, persistently } from "./client.ts";
import { isTagAtOrigin, obtain } from "./clone.ts";
import { ofMergeQueue, queueEntryOf } from "./merge-queue.ts";
import { ofPullRequest } from "./pull-request.ts";

export interface Trigger {
  readonly name: string;
  readonly ref: string;
  readonly payload: Json;
  /** The Action's inputs. */
  readonly mode: Mode | undefined;
  readonly hasBase: boolean;
}

/** A commit that an event is about, outside any pull request. */
interface EventCommit {
  readonly event: string;
  readonly head: string;
  readonly branch?: string | undefined;
  readonly tag?: string | undefined;
}

const parentOf = (git: Git, commit: string): string => obtain(git, parentsOf(git, commit)[0] ?? commit);

function leavingDefaultBranch(git: Git, { name, payload }: Trigger, head: string): string {
  const trunk = textAt(payload, "repository", "default_branch");
  const ref = trunk ? `refs/heads/${trunk}` : defaultBranch(git);
  if (!ref) throw new UsageError(`The ${name} event names no default branch to compare with. Give the input base.`);
  return mergeBase(git, obtain(git, ref), head);
}

function ofPush(git: Git, trigger: Trigger, { head, branch }: EventCommit): CheckRequest {
  const { payload } = trigger;
  const trunk = textAt(payload, "repository", "default_branch") ?? branch;
  // Another branch is mostly forced in a rebase, which brings in the default branch's changes.
  const before = get(payload, "forced") === true && trunk !== branch ? undefined : commitAt(payload, "before");
  const isOnlyLastKnown = trunk === branch && trigger.name === "workflow_run";
  const withoutBefore = (): string =>
    trunk === branch ? parentOf(git, head) : leavingDefaultBranch(git, trigger, head);
  const commits = listAt(payload, "commits").flatMap((commit) => commitAt(commit, "id") ?? []);
  return {
    mode: "pr",
    head,
    branch,
    base: () => (before ? obtain(git, before) : withoutBefore()),
    pushed: unique([head, ...commits.reverse()]),
    notices: isOnlyLastKnown
      ? [
          "A workflow_run event doesn't say where its push began, so only the last commit was checked. Run upgate on push to check them all.",
        ]
      : [],
  };
}

function ofCommit(git: Git, trigger: Trigger, subject: EventCommit): CheckRequest {
  const { event, head, branch, tag } = subject;
  const entry = queueEntryOf(textAt(trigger.payload, "merge_group", "head_ref") ?? branch ?? "");
  if (entry && ["merge_group", "push"].includes(event))
    return ofMergeQueue(git, entry, head, commitAt(trigger.payload, "merge_group", "base_sha"));
  if (event === "merge_group") throw new UsageError("The merge_group event names no branch of a merge queue.");
  if (event === "push" && !tag) return ofPush(git, trigger, subject);
  const base = (): string => {
    const found = leavingDefaultBranch(git, trigger, head);
    if (found !== head) return found;
    throw new UsageError(
      `This ${trigger.name} run is for a commit of the default branch, so mode pr has nothing to compare. Run it on another branch, or give the input base.`,
    );
  };
  return { mode: "release", head, tag, branch, base };
}

function requireClient(client: Client | undefined, { name }: Trigger): Client {
  if (!client) throw new UsageError(`On ${name}, the pull request has to be looked up, which needs the input token.`);
  return client;
}

async function openPullsAt(client: Client, commit: string): Promise<Json[]> {
  const { octokit, repo } = client;
  const pulls = await persistently(client, () =>
    octokit.paginate(octokit.rest.pulls.list, { ...repo, state: "open", per_page: 100 }),
  );
  return pulls.filter(({ head }) => head.sha === commit) as unknown as Json[];
}

/** Of the run that finished, only its commit is used: its artifacts and its list of pull requests aren't trusted. */
async function ofWorkflowRun(git: Git, trigger: Trigger, client: Client | undefined): Promise<CheckRequest[]> {
  const run = get(trigger.payload, "workflow_run");
  const [commit, event = "", name] = [commitAt(run, "head_sha"), textAt(run, "event"), textAt(run, "head_branch")];
  if (!commit) throw new UsageError("The workflow_run event names no commit.");
  if (event.startsWith("pull_request")) {
    const pulls = await openPullsAt(requireClient(client, trigger), commit);
    // The finished run has passed or failed the pull request already. This one is there to comment.
    if (pulls.length > 0 || (trigger.mode !== "release" && !trigger.hasBase))
      return pulls.map((pull) => ({
        ...ofPullRequest(git, pull, { isElsewhere: true }),
        isAdvisory: trigger.mode !== "release",
      }));
  }
  // For a tag, head_branch is the tag's name.
  const isTag = name !== undefined && !event.startsWith("pull_request") && isTagAtOrigin(git, name, commit);
  const ref = name === undefined ? undefined : `refs/${isTag ? "tags" : "heads"}/${name}`;
  return [ofCommit(git, trigger, { event, head: obtain(git, commit, ref), [isTag ? "tag" : "branch"]: name })];
}

function ofPullRequestEvent(git: Git, { name, payload, mode }: Trigger, pull: Json): CheckRequest {
  const action = textAt(payload, "action");
  const set = action === "labeled" ? [get(payload, "label")] : action === "opened" ? listAt(pull, "labels") : [];
  const request = ofPullRequest(git, pull, {
    justSet: set.flatMap((label) => textAt(label, "name") ?? []),
    isElsewhere: name === "pull_request_target",
    hasNewBase: get(payload, "changes", "base") !== undefined,
  });
  // A workflow may publish when a pull request is merged, so that one event still gates.
  return { ...request, isAdvisory: request.pull?.isClosed === true && action !== "closed" && mode !== "release" };
}

async function ofComment(git: Git, trigger: Trigger, client: Client): Promise<CheckRequest> {
  const { octokit, repo } = client;
  const pull_number = Number(get(trigger.payload, "issue", "number"));
  const { data } = await persistently(client, () => octokit.rest.pulls.get({ ...repo, pull_number }));
  const request = ofPullRequest(git, data as unknown as Json, { isElsewhere: true });
  return { ...request, isAdvisory: data.state === "closed" && trigger.mode !== "release" };
}

/** None where a branch was deleted, or a pull request has moved on or been closed. */
export async function requestsFor(git: Git, trigger: Trigger, client: Client | undefined): Promise<CheckRequest[]> {
  const { name, ref, payload, mode, hasBase } = trigger;
  const pull = get(payload, "pull_request");
  if (pull) return [ofPullRequestEvent(git, trigger, pull)];
  if (name === "workflow_run") return ofWorkflowRun(git, trigger, client);
  if (name === "issue_comment" && get(payload, "issue", "pull_request") !== undefined)
    return [await ofComment(git, trigger, requireClient(client, trigger))];
  if (name === "issue_comment" && mode !== "release" && !hasBase)
    throw new UsageError(
      "The comment is on an issue, not on a pull request. Add `if: github.event.issue.pull_request` to the job.",
    );
  if (name === "push" && get(payload, "deleted") === true) return [];
  const [, kind, short] = /^refs\/(heads|tags)\/(.*)/.exec(ref) ?? [];
  const tag = textAt(payload, "release", "tag_name") ?? (kind === "tags" ? short : undefined);
  const branch = kind === "heads" ? short : undefined;
  return [ofCommit(git, trigger, { event: name, head: requireCommit(git, "HEAD"), tag, branch })];
}
