import { readFileSync } from "node:fs";
import * as core from "@actions/core";
import { messageOf, UsageError } from "../data/errors.ts";
import { type Json, textAt } from "../data/json.ts";
import { exitStatusOf, type Mode } from "../model/report.ts";
import { forLog } from "../output/escape.ts";
import { headline, tally } from "../output/phrases.ts";
import { connect } from "./client.ts";
import { requestsFor } from "./event.ts";
import { tellRunner } from "./runner.ts";
import type { Job, Served } from "./serve.ts";
import { serve } from "./serve.ts";
import { loginOf, WORKFLOW_IDENTITY } from "./snapshot.ts";
import { openWorkspace } from "./workspace.ts";

function modeInput(): Mode | undefined {
  const mode = core.getInput("mode");
  if (mode !== "" && mode !== "pr" && mode !== "release")
    throw new UsageError(`The input mode must be pr or release, not ${mode}.`);
  return mode || undefined;
}

function jobOf(payload: Json): Job {
  const { GITHUB_WORKSPACE = ".", GITHUB_REPOSITORY = "" } = process.env;
  const token = core.getInput("token");
  const client = token ? connect(token, GITHUB_REPOSITORY) : undefined;
  let login: string | undefined;
  return {
    git: openWorkspace(GITHUB_WORKSPACE, core.getInput("path"), token),
    client,
    inputs: { mode: modeInput(), base: core.getInput("base"), config: core.getInput("config") },
    sender: textAt(payload, "sender", "login"),
    async identity() {
      login ??= client ? await loginOf(client) : WORKFLOW_IDENTITY;
      return login;
    },
  };
}

async function checkAndPublish(): Promise<number> {
  const { GITHUB_EVENT_NAME: name = "", GITHUB_REF: ref = "", GITHUB_EVENT_PATH } = process.env;
  const payload: Json = GITHUB_EVENT_PATH ? JSON.parse(readFileSync(GITHUB_EVENT_PATH, "utf8")) : {};
  const job = jobOf(payload);
  const trigger = { name, ref, payload, mode: job.inputs.mode, hasBase: job.inputs.base !== "" };
  const results: PromiseSettledResult<Served>[] = [];
  // Several pull requests may share a commit, and one that can't be checked mustn't cost the others their comments.
  for (const request of await requestsFor(job.git, trigger, job.client))
    results.push(...(await Promise.allSettled([serve(job, request)])));
  const served = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  const worst = served.find(({ report }) => !report.passed) ?? served[0];
  if (worst) tellRunner(worst.report, worst.lineShown);
  for (const one of served) for (const problem of await one.publish()) core.notice(forLog(problem));
  for (const result of results) if (result.status === "rejected") throw result.reason;

  if (!worst)
    core.info("There is nothing to check: the branch is gone, or no open pull request has this commit as its head.");
  if (!worst || worst.report.passed || worst.isAdvisory) return 0;
  core.error(`${headline(worst.report)}: ${tally(worst.report)}.`);
  return exitStatusOf(worst.report);
}

/** Resolves to the exit status. */
export function runAction(): Promise<number> {
  return checkAndPublish().catch((error: unknown) => {
    core.setOutput("passed", "false");
    core.error(forLog(messageOf(error)));
    return 2;
  });
}
