// What the pull requests that made a release's breaks said, and whether they were approved.

import type { CheckOptions } from "../run/options.ts";
import type { Client } from "./client.ts";
import { persistently } from "./client.ts";
import { hasLabel } from "./snapshot.ts";

export interface MergedPulls {
  readonly pullRequestOf: NonNullable<CheckOptions["pullRequestOf"]>;
  /** Why some couldn't be read, once they have been asked for. */
  problems(): string[];
}

/** The label counts whenever it was set, so that a maintainer can still approve a break at the release. */
export function mergedPulls(client: Client | undefined, label: string): MergedPulls {
  let isRefused = false;
  const pullsOf = ({ octokit, repo }: Client, commit_sha: string) =>
    octokit.rest.repos.listPullRequestsAssociatedWithCommit({ ...repo, commit_sha });
  return {
    async pullRequestOf(commit) {
      const answer =
        client && !isRefused
          ? await persistently(client, () => pullsOf(client, commit)).catch(() => undefined)
          : undefined;
      isRefused = answer === undefined;
      const merged = answer?.data.filter(({ merged_at }) => merged_at) ?? [];
      // A commit is also in any later pull request that merges its branch into another.
      const pull = merged.find(({ merge_commit_sha }) => merge_commit_sha === commit) ?? merged[0];
      return (
        pull && {
          isApproved: hasLabel(
            pull.labels.map(({ name }) => name),
            label,
          ),
          text: `${pull.title}\n\n${pull.body ?? ""}`,
        }
      );
    },
    problems: () =>
      isRefused
        ? [
            "The pull requests that made these breaks can't be read, so their labels don't count. Give the Action a token with `pull-requests: read`.",
          ]
        : [],
  };
}
