// One comparison, from the request to the comments.

import type { Labels } from "../config/config.ts";
import { once } from "../data/cache.ts";
import { messageOf } from "../data/errors.ts";
import type { Report } from "../model/report.ts";
import type { CheckOptions } from "../run/options.ts";
import { revisionSources, type Sources } from "../run/sources.ts";
import { checkSources, trustedConfig } from "../run/start.ts";
import { mergeBase } from "../tree/deepen.ts";
import type { Git } from "../tree/git.ts";
import { commitTree } from "../tree/revision.ts";
import { anchorFinder, headLineFinder } from "./anchors.ts";
import { approves } from "./approval.ts";
import type { CheckRequest, PullRequest } from "./check-request.ts";
import type { Client } from "./client.ts";
import { obtain } from "./clone.ts";
import {
  type ApprovalSearch,
  type Approvals,
  approvalOfPull,
  approvalsOfPulls,
  approvalsOfPush,
  NO_APPROVALS,
  together,
} from "./find-approvals.ts";
import type { Inputs } from "./inputs.ts";
import { SET_IT_AGAIN } from "./label-records.ts";
import { mergedPulls } from "./merged-pulls.ts";
import type { Published } from "./publish.ts";
import { publish, retractSummary } from "./publish.ts";
import type { LineShown } from "./runner.ts";
import { WORKFLOW_IDENTITY } from "./snapshot.ts";

export interface Job {
  readonly git: Git;
  readonly client: Client | undefined;
  readonly inputs: Inputs;
  /** Who caused the event. */
  readonly sender: string | undefined;
  identity(): Promise<string>;
}

export interface Served {
  readonly report: Report;
  readonly lineShown: LineShown;
  readonly isAdvisory: boolean;
  /** Writes the comments and labels. */
  publish(): Promise<Published>;
}

/** What a pull request may not choose for itself. */
type Trusted = Pick<Sources, "trusted"> & { readonly labels: Labels };

function sourcesOf({ git, inputs }: Job, request: CheckRequest): Sources {
  const { mode, head, branch, tag } = request;
  const base = inputs.base ? obtain(git, inputs.base) : mode === "pr" ? request.base() : undefined;
  const options = { base, head, mode, branch, tag, configPath: inputs.config || undefined };
  const sources = revisionSources(options, { git, isBare: false });
  const notices = [...(inputs.base ? [] : (request.notices ?? [])), ...(sources.notices ?? [])];
  return { ...sources, notices, ...(inputs.base && base && { givenBase: { name: inputs.base, commit: base } }) };
}

const hasFailingBreak = ({ findings }: Report): boolean =>
  findings.some(({ level, fails }) => level === "breaking" && fails);

async function checkWith(sources: Sources, { approvals, problems }: Approvals, more: CheckOptions): Promise<Report> {
  const tests = approvals.map(approves);
  const report = await checkSources(sources, {
    isApproved: (_fingerprint, finding) => tests.some((test) => test(finding)),
    ...more,
  });
  return hasFailingBreak(report) ? { ...report, notices: [...problems, ...report.notices] } : report;
}

async function checkRelease(
  sources: Sources,
  { client, inputs }: Job,
  { approved }: Labels,
  problems: readonly string[] = [],
): Promise<Report> {
  const pulls = mergedPulls(client, approved);
  const report = await checkSources(sources, {
    ...inputs.options,
    isForNotes: true,
    pullRequestOf: pulls.pullRequestOf,
  });
  return hasFailingBreak(report)
    ? { ...report, notices: [...problems, ...pulls.problems(), ...report.notices] }
    : report;
}

function searchOf(job: Job, request: CheckRequest, trusted: Trusted): ApprovalSearch {
  const { git, client, identity } = job;
  const reportAt = (commit: string): Promise<Report> => {
    const head = obtain(git, commit);
    const earlier = sourcesOf(job, { ...request, head, base: () => mergeBase(git, request.base(), head) });
    return checkSources({ ...earlier, ...trusted }, job.inputs.options);
  };
  return { client, label: trusted.labels.approved, identity, reportAt };
}

async function serveCommit(job: Job, request: CheckRequest): Promise<Served> {
  const sources = sourcesOf(job, request);
  const { labels } = await trustedConfig(sources, sources.head);
  const first = await (request.mode === "release"
    ? checkRelease(sources, job, labels)
    : checkWith(sources, NO_APPROVALS, job.inputs.options));
  const mayBeApproved = request.pushed && request.mode === "pr" && hasFailingBreak(first);
  const report = mayBeApproved
    ? await checkWith(
        sources,
        await approvalsOfPush(searchOf(job, request, { labels }), request.pushed),
        job.inputs.options,
      )
    : first;
  return { report, lineShown: (_file, line) => line, isAdvisory: false, publish: async () => ({ problems: [] }) };
}

async function servePull(job: Job, request: CheckRequest, pull: PullRequest): Promise<Served> {
  const { git, client, identity } = job;
  const { head, mode, branch, isAdvisory = false } = request;
  const { number, headCommit, isClosed, justSet, description } = pull;
  const sources = sourcesOf(job, request);
  // A pull request doesn't get to name any label: it could have upgate set the one that approves it.
  const base = commitTree(git, request.base());
  const { labels, fetchHosts } = await trustedConfig(sources, base);
  const trusted = { labels, trusted: { base, hosts: fetchHosts } };
  const isOurEvent = job.sender === (await identity().catch(() => WORKFLOW_IDENTITY));
  const search = searchOf(job, request, trusted);
  const found = await approvalOfPull(search, number, { justSet, isOurEvent }, headCommit);
  const [approval] = found.approvals;
  const lapse = `The label ${labels.approved} only declares the breaks that were there when it was set. To approve the others, ${SET_IT_AGAIN}.`;
  const inRelease = `In release mode, the label ${labels.approved} only counts on pull requests that have been merged.`;
  const own = approval ? { ...found, problems: [mode === "pr" ? lapse : inRelease] } : found;
  const report =
    mode === "release"
      ? await checkRelease({ ...sources, ...trusted }, job, labels, own.problems)
      : await checkWith(
          { ...sources, ...trusted },
          together([own, await approvalsOfPulls(search, request.queuedAhead ?? [])]),
          { ...job.inputs.options, description },
        );
  return {
    report,
    lineShown: headLineFinder(git, head, headCommit ?? head),
    isAdvisory,
    async publish() {
      const { writes } = job.inputs;
      if (isClosed) return { problems: ["The pull request is closed, so its comments and labels are left alone."] };
      if (!client || !headCommit || !(writes.comments || writes.labels)) return { problems: [] };
      const anchorOf = anchorFinder(git, { base: request.base(), checked: head, pushed: headCommit });
      return publish(client, { number, headCommit, baseBranch: branch }, identity, {
        report,
        labels,
        approval,
        anchorOf,
        writes,
      });
    },
  };
}

export async function serve(job: Job, asked: CheckRequest): Promise<Served> {
  const request = { ...asked, mode: job.inputs.mode ?? asked.mode, base: once(asked.base) };
  if (!request.pull) return serveCommit(job, request);
  try {
    return await servePull(job, request, request.pull);
  } catch (error) {
    const { number, headCommit } = request.pull;
    // The error is what the run has to report, whether or not GitHub takes the edit.
    if (job.client && headCommit && job.inputs.writes.comments)
      await retractSummary(
        job.client,
        { number, headCommit, baseBranch: request.branch },
        job.identity,
        messageOf(error),
      ).catch(() => {});
    throw error;
  }
}
