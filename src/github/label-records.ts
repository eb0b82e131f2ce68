// Finds the commit that a label was set on. A commit's dates are its author's to choose, so they are never asked:
// GitHub itself dates the label's event, and each workflow run that a push to the pull request starts.

import type { Client } from "./client.ts";
import { persistently, unlessRefused } from "./client.ts";
import type { Setting, Snapshot } from "./snapshot.ts";

/** The commit, or why it isn't known and how to mend that. */
export type LabelledCommit = { readonly commit: string } | { readonly problem: string };

export const SET_IT_AGAIN = "remove the label and set it again";

export async function commitWhenSet(
  client: Client,
  { origin }: Snapshot,
  setting: Setting | undefined,
): Promise<LabelledCommit> {
  const { octokit, repo } = client;
  if (!setting)
    return { problem: "the token can't read the pull request's events. Give the workflow `pull-requests: read`" };
  if (setting.isBeforeNewBase) return { problem: `it was set for another base branch. To approve, ${SET_IT_AGAIN}` };
  const query = { ...repo, branch: origin.branch, created: `>=${origin.openedAt}`, per_page: 100 };
  const all = await persistently(client, () =>
    unlessRefused(octokit.paginate(octokit.rest.actions.listWorkflowRunsForRepo, query)),
  );
  if (!all)
    return {
      problem:
        "the token can't read the workflow runs, which show the commit that it was set on. Add `actions: read` to the workflow's permissions",
    };
  // Any fork may have a branch of this name.
  const runs = all
    .filter(
      ({ event, head_repository: from }) => event.startsWith("pull_request") && from?.full_name === origin.repository,
    )
    .sort((one, other) => Date.parse(one.created_at) - Date.parse(other.created_at) || one.id - other.id);
  const earlier = runs.findLast(({ created_at }) => Date.parse(created_at) < Date.parse(setting.at));
  // A pull request that is opened with the label has no run before it.
  const run = earlier ?? (setting.by === origin.author ? runs[0] : undefined);
  return run
    ? { commit: run.head_sha }
    : { problem: `no workflow run shows the commit that it was set on. To approve, ${SET_IT_AGAIN}` };
}
