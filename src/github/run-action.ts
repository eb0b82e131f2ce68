import { readFileSync } from "node:fs";
import * as core from "@actions/core";
import { once } from "../data/cache.ts";
import { messageOf, UsageError } from "../data/errors.ts";
import { type Json, textAt } from "../data/json.ts";
import { exitStatusOf, type Mode } from "../model/report.ts";
import { forLog } from "../output/escape.ts";
import { headline, tally } from "../output/phrases.ts";
import { openRepository, revisionSources } from "../run/sources.ts";
import { checkSources, trustedConfig } from "../run/start.ts";
import { openGit } from "../tree/git.ts";
import { commitTree } from "../tree/revision.ts";
import { anchorFinder } from "./anchors.ts";
import { approvalOf, approves } from "./approval.ts";
import { connect, persistently } from "./client.ts";
import { credentialsFor, obtain } from "./clone.ts";
import { requestFor } from "./event.ts";
import { publish } from "./publish.ts";
import { tellRunner } from "./runner.ts";
import { loginOf, readSnapshot, WORKFLOW_IDENTITY } from "./snapshot.ts";

function modeInput(): Mode | undefined {
  const mode = core.getInput("mode");
  if (mode !== "" && mode !== "pr" && mode !== "release")
    throw new UsageError(`The input mode must be pr or release, not ${mode}.`);
  return mode || undefined;
}

async function checkAndPublish(): Promise<number> {
  const {
    GITHUB_WORKSPACE: repo = ".",
    GITHUB_EVENT_NAME: name = "",
    GITHUB_REF: ref = "",
    GITHUB_EVENT_PATH,
    GITHUB_REPOSITORY = "",
  } = process.env;
  const token = core.getInput("token");
  const client = token ? connect(token, GITHUB_REPOSITORY) : undefined;
  const gitEnvironment = credentialsFor(openGit(repo), token);
  const repository = openRepository(repo, gitEnvironment);
  const { git } = repository;
  const payload: Json = GITHUB_EVENT_PATH ? JSON.parse(readFileSync(GITHUB_EVENT_PATH, "utf8")) : {};
  const request = await requestFor(git, { name, ref, payload }, client);
  if (!request) {
    core.info("There is nothing to check: the branch is gone, or no open pull request has this commit as its head.");
    return 0;
  }

  const { head, pull, branch, tag } = request;
  const mode = modeInput() ?? request.mode;
  const target = once(request.base);
  const given = core.getInput("base");
  const base = given ? obtain(git, given) : mode === "pr" ? target() : undefined;
  const sources = revisionSources(
    {
      repo,
      base,
      head,
      mode,
      branch,
      tag,
      gitEnvironment,
      configPath: core.getInput("config") || undefined,
    },
    repository,
  );
  // A pull request doesn't get to name any label: it could have upgate set the one that approves it.
  const trusted = !pull ? sources.head : base === target() ? sources.base : commitTree(git, target() ?? head);
  const { labels } = await trustedConfig(sources, trusted);

  let login: string | undefined;
  const identity = async (): Promise<string> => {
    login ??= client ? await loginOf(client) : "";
    return login;
  };
  const snapshot =
    client && pull
      ? await persistently(async () => readSnapshot(client, pull.number, await identity())).catch(() => undefined)
      : undefined;
  const isOurEvent = textAt(payload, "sender", "login") === (login || WORKFLOW_IDENTITY);
  const approval = pull && approvalOf(labels.approved, { justSet: pull.justSet, isOurEvent }, snapshot);
  const named = given ? { ...sources, givenBase: { name: given, commit: base as string } } : sources;
  const isApproved = approves(approval);
  const report = await checkSources(
    { ...named, labels },
    { isApproved: (_fingerprint, finding) => isApproved(finding) },
  );
  tellRunner(report);

  if (client && pull?.headCommit) {
    const anchorOf = anchorFinder(git, { base: target() ?? head, checked: head, pushed: pull.headCommit });
    const problems = await publish(client, { number: pull.number, headCommit: pull.headCommit }, identity, {
      report,
      labels,
      approval,
      anchorOf,
    });
    for (const problem of problems) core.notice(forLog(problem));
  }
  // After another workflow, the job is to comment: that one has already passed or failed the pull request.
  if (report.passed || name === "workflow_run") return 0;
  core.error(`${headline(report)}: ${tally(report)}.`);
  return exitStatusOf(report);
}

/** Resolves to the exit status. */
export function runAction(): Promise<number> {
  return checkAndPublish().catch((error: unknown) => {
    core.setOutput("passed", "false");
    core.error(forLog(messageOf(error)));
    return 2;
  });
}
