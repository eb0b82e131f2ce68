import { messageOf } from "../data/errors.ts";
import { renderFailure } from "../output/markdown.ts";
import { hunksIn, isInHunk } from "./anchors.ts";
import { type Client, isTransient, persistently, statusOf, unlessRefused } from "./client.ts";
import { type News, type Plan, planFor } from "./plan.ts";
import { readSnapshot } from "./snapshot.ts";
import type { NewThread } from "./threads.ts";

export interface PullTarget {
  readonly number: number;
  /** The commit that was checked, as the pull request's branch has it. */
  readonly headCommit: string;
  readonly baseBranch: string | undefined;
}

const LABEL_LOOKS = {
  breaking: { color: "d93f0b", description: "Breaks people who already run the operator" },
  blocker: { color: "b60205", description: "Can't be installed, published or upgraded to" },
} as const;

async function postReview(
  { octokit, repo }: Client,
  { number, headCommit }: PullTarget,
  threads: readonly NewThread[],
): Promise<void> {
  const pull = { ...repo, pull_number: number };
  const post = (comments: readonly NewThread[]): Promise<unknown> =>
    octokit.rest.pulls.createReview({
      ...pull,
      commit_id: headCommit,
      event: "COMMENT",
      body: "upgate's findings on the changed lines. Its summary comment has the verdict.",
      comments: [...comments],
    });
  try {
    await post(threads);
  } catch (error) {
    if (statusOf(error) !== 422) throw error;
    // GitHub's diff differs from git's. Whatever it can't place is in the summary anyway.
    const files = await octokit.paginate(octokit.rest.pulls.listFiles, { ...pull, per_page: 100 });
    const placeable = threads.filter((thread) =>
      files.some(
        ({ filename, patch = "" }) => filename === thread.path && hunksIn(patch).some((hunk) => isInHunk(hunk, thread)),
      ),
    );
    if (placeable.length > 0) await post(placeable);
  }
}

function writesFor(client: Client, target: PullTarget, plan: Plan): (() => Promise<unknown>)[] {
  const { octokit, repo } = client;
  const { issues, pulls } = octokit.rest;
  const issue = { ...repo, issue_number: target.number };
  const { summary } = plan;
  const addLabel = async ({ name, level }: Plan["addedLabels"][number]): Promise<unknown> => {
    // Creating a label needs issues: write; setting one that exists doesn't.
    if (!(await unlessRefused(issues.getLabel({ ...repo, name }))))
      await unlessRefused(issues.createLabel({ ...repo, name, ...LABEL_LOOKS[level] }));
    return issues.addLabels({ ...issue, labels: [name] });
  };
  // The summary records which labels are ours, so it is written after lifting them and before setting them.
  return [
    ...plan.liftedLabels.map((name) => () => issues.removeLabel({ ...issue, name })),
    ...(summary
      ? [
          () =>
            summary.id === undefined
              ? issues.createComment({ ...issue, body: summary.body })
              : issues.updateComment({ ...repo, comment_id: summary.id, body: summary.body }),
        ]
      : []),
    ...plan.surplusSummaries.map((id) => () => issues.deleteComment({ ...repo, comment_id: id })),
    ...plan.surplusThreads.map((id) => () => pulls.deleteReviewComment({ ...repo, comment_id: id })),
    ...plan.addedLabels.map((label) => () => addLabel(label)),
    ...plan.editedThreads.map(
      ({ id, body }) =>
        () =>
          pulls.updateReviewComment({ ...repo, comment_id: id, body }),
    ),
  ];
}

export interface Published {
  /** What couldn't be done. */
  readonly problems: readonly string[];
  /** The summary comment's text, with its links to the threads. */
  readonly summary?: string;
}

/** Brings the pull request in line with the report. Nothing here changes the verdict. */
export async function publish(
  client: Client,
  target: PullTarget,
  identity: () => Promise<string>,
  news: News,
): Promise<Published> {
  const attempt = async (): Promise<Published> => {
    const refusals = new Set<string>();
    const currentPlan = async (): Promise<Plan | undefined> => {
      const snapshot = await readSnapshot(client, target.number, await identity());
      const { isOpen, headCommit, baseBranch } = snapshot;
      const isAsChecked =
        isOpen && headCommit === target.headCommit && baseBranch === (target.baseBranch ?? baseBranch);
      return isAsChecked ? planFor(news, snapshot) : undefined;
    };
    const carryOut = (write: () => Promise<unknown>): Promise<unknown> =>
      write().catch((error: unknown) => {
        if (isTransient(error)) throw error;
        const isReadOnly = statusOf(error) === 403;
        refusals.add(
          isReadOnly
            ? "The token can't write to the pull request, as is usual for forks; the job summary is the full report."
            : `GitHub refused a write: ${messageOf(error)}`,
        );
      });
    let plan = await currentPlan();
    const threads = plan?.newThreads ?? [];
    let reviewFailure: unknown;
    // The summary links to the threads, so they come first. If they can't be had, it does without them.
    if (threads.length > 0) {
      await carryOut(() => postReview(client, target, threads)).catch((error: unknown) => {
        reviewFailure = error;
      });
      plan = await currentPlan();
    }
    if (!plan)
      return {
        problems: ["The pull request has a newer push or another base, or is closed, so this run writes nothing."],
      };
    for (const write of writesFor(client, target, plan)) await carryOut(write);
    if (reviewFailure) throw reviewFailure;
    return { problems: [...refusals], summary: plan.summaryText };
  };
  return persistently(client, attempt).catch((error: unknown) => ({
    problems: [`Comments and labels may be out of date, because GitHub failed: ${messageOf(error)}`],
  }));
}

/** A run that couldn't check the change takes back what an earlier one said of it, and keeps the state. */
export async function retractSummary(
  client: Client,
  target: PullTarget,
  identity: () => Promise<string>,
  cause: string,
): Promise<void> {
  await persistently(client, async () => {
    const { isOpen, headCommit, summaries } = await readSnapshot(client, target.number, await identity());
    if (!isOpen || headCommit !== target.headCommit) return;
    for (const { id, body } of summaries) {
      const retracted = `${body.split("\n")[0]}\n${renderFailure(cause)}`;
      if (retracted !== body)
        await client.octokit.rest.issues.updateComment({ ...client.repo, comment_id: id, body: retracted });
    }
  });
}
