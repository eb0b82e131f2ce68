import { readFileSync } from "node:fs";
import * as core from "@actions/core";
import { messageOf, UsageError } from "./data/errors.ts";
import { type Json, textAt } from "./data/json.ts";
import { anchorFinder } from "./github/anchors.ts";
import { approvalOf, approves } from "./github/approval.ts";
import { connect, persistently } from "./github/client.ts";
import { credentialsFor, obtain } from "./github/clone.ts";
import { requestFor } from "./github/event.ts";
import { publish } from "./github/publish.ts";
import { tellRunner } from "./github/runner.ts";
import { loginOf, readSnapshot, WORKFLOW_IDENTITY } from "./github/snapshot.ts";
import { exitStatusOf, type Mode } from "./model/report.ts";
import { forLog } from "./output/escape.ts";
import { headline, tally } from "./output/phrases.ts";
import { openRepository, revisionSources } from "./run/sources.ts";
import { checkSources, trustedConfig } from "./run/start.ts";
import { commitTree } from "./tree/revision.ts";

function modeInput(): Mode | undefined {
  const mode = core.getInput("mode");
  if (mode !== "" && mode !== "pr" && mode !== "release")
    throw new UsageError(`The input mode must be pr or release, not ${mode}.`);
  return mode || undefined;
}

async function run(): Promise<void> {
  const {
    GITHUB_WORKSPACE: repo = ".",
    GITHUB_EVENT_NAME: name = "",
    GITHUB_REF: ref = "",
    GITHUB_EVENT_PATH,
    GITHUB_REPOSITORY = "",
  } = process.env;
  const token = core.getInput("token");
  const client = token ? connect(token, GITHUB_REPOSITORY) : undefined;
  const gitEnvironment = credentialsFor(openRepository(repo).git, token);
  const { git } = openRepository(repo, gitEnvironment);
  const payload: Json = GITHUB_EVENT_PATH ? JSON.parse(readFileSync(GITHUB_EVENT_PATH, "utf8")) : {};
  const request = await requestFor(git, { name, ref, payload }, client);
  if (!request)
    return core.info(
      "There is nothing to check: the branch is gone, or no open pull request has this commit as its head.",
    );

  const { head, pull, branch, tag } = request;
  const mode = modeInput() ?? request.mode;
  const given = core.getInput("base");
  const base = given ? obtain(git, given) : mode === "pr" ? request.base() : undefined;
  const sources = revisionSources({
    repo,
    base,
    head,
    mode,
    branch,
    tag,
    gitEnvironment,
    configPath: core.getInput("config") || undefined,
  });
  // A pull request doesn't get to name any label: it could have upgate set the one that approves it.
  const trusted = pull ? commitTree(git, request.base() ?? head) : sources.head;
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
    const anchorOf = anchorFinder(git, { base: request.base() ?? head, checked: head, pushed: pull.headCommit });
    const problems = await publish(client, { number: pull.number, headCommit: pull.headCommit }, identity, {
      report,
      labels,
      approval,
      anchorOf,
    });
    for (const problem of problems) core.notice(forLog(problem));
  }
  // After another workflow, the job is to comment: that one has already passed or failed the pull request.
  if (report.passed || name === "workflow_run") return;
  core.setFailed(`${headline(report)}: ${tally(report)}.`);
  process.exitCode = exitStatusOf(report);
}

run().catch((error: unknown) => {
  core.setOutput("passed", "false");
  core.setFailed(forLog(messageOf(error)));
  process.exitCode = 2;
});
