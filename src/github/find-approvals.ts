// Finds the approvals that bear on a check: the pull request's own, or those of the pull requests that a push merged.

import { unique } from "../data/collections.ts";
import { messageOf } from "../data/errors.ts";
import type { Report } from "../model/report.ts";
import { type Approval, approvalOf, keysOfBreaks, type LabelNews } from "./approval.ts";
import { type Client, persistently } from "./client.ts";
import { commitWhenSet, SET_IT_AGAIN } from "./label-records.ts";
import { hasLabel, readSnapshot } from "./snapshot.ts";
import { STATE_VERSION } from "./state.ts";

export interface ApprovalSearch {
  readonly client: Client | undefined;
  readonly label: string;
  identity(): Promise<string>;
  /** The report on an earlier commit of the change. */
  reportAt(commit: string): Promise<Report>;
}

export interface Approvals {
  readonly approvals: readonly Approval[];
  /** Why a label doesn't count, and how to mend that. */
  readonly problems: readonly string[];
}

export const NO_APPROVALS: Approvals = { approvals: [], problems: [] };

/** Each costs a request. */
const MOST_COMMITS_ASKED = 50;

/** `checked` is the pull request's commit whose breaks, and no others, are being judged. */
export async function approvalOfPull(
  { client, label, identity, reportAt }: ApprovalSearch,
  number: number,
  news: LabelNews,
  checked?: string,
): Promise<Approvals> {
  const snapshot =
    client &&
    (await persistently(client, async () => readSnapshot(client, number, await identity())).catch(() => undefined));
  const known = approvalOf(label, news, snapshot);
  if (known && "breaks" in known) return { approvals: [known], problems: [] };
  const refused = (problem: string): Approvals => ({
    approvals: [],
    problems: [`The label ${label} on #${number} doesn't count, because ${problem}.`],
  });
  if (known && "problem" in known) return refused(known.problem);
  if (!client || !snapshot) {
    const cause = client
      ? "the pull request can't be read. Run the check again, with `pull-requests: read`"
      : "the input token is empty";
    return { approvals: [], problems: [`If #${number} has the label ${label}, that doesn't count, because ${cause}.`] };
  }
  if (!known) return NO_APPROVALS;
  try {
    const found = await commitWhenSet(client, snapshot, known.setting);
    if ("problem" in found) return refused(found.problem);
    const breaks = found.commit === checked ? undefined : keysOfBreaks(await reportAt(found.commit));
    return { approvals: [{ event: known.setting?.id ?? null, breaks, version: STATE_VERSION }], problems: [] };
  } catch (error) {
    const cause = messageOf(error).replace(/\.$/, "");
    return refused(
      `the commit that it was set on couldn't be checked (${cause}). Run the check again, or ${SET_IT_AGAIN}`,
    );
  }
}

async function approvedPullsBehind(client: Client, commits: readonly string[], label: string): Promise<number[]> {
  const { octokit, repo } = client;
  const numbers: number[] = [];
  for (const commit_sha of commits.slice(0, MOST_COMMITS_ASKED)) {
    const { data } = await persistently(client, () =>
      octokit.rest.repos.listPullRequestsAssociatedWithCommit({ ...repo, commit_sha }),
    );
    const approved = data.filter(
      ({ merged_at, labels }) =>
        merged_at &&
        hasLabel(
          labels.map(({ name }) => name),
          label,
        ),
    );
    numbers.push(...approved.map(({ number }) => number));
  }
  return unique(numbers);
}

export const together = (some: readonly Approvals[]): Approvals => ({
  approvals: some.flatMap(({ approvals }) => approvals),
  problems: some.flatMap(({ problems }) => problems),
});

/** Of pull requests other than the one that an event is about. */
export async function approvalsOfPulls(search: ApprovalSearch, numbers: readonly number[]): Promise<Approvals> {
  const found: Approvals[] = [];
  for (const number of numbers) found.push(await approvalOfPull(search, number, { justSet: [], isOurEvent: false }));
  return together(found);
}

export async function approvalsOfPush(search: ApprovalSearch, commits: readonly string[]): Promise<Approvals> {
  if (!search.client) return NO_APPROVALS;
  const numbers = await approvedPullsBehind(search.client, commits, search.label).catch(() => undefined);
  if (!numbers) {
    const problem =
      "No approval counts, because the pull requests behind this push can't be read. Add `pull-requests: read` to the workflow's permissions.";
    return { approvals: [], problems: [problem] };
  }
  return approvalsOfPulls(search, numbers);
}
