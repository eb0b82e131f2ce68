import { readFileSync } from "node:fs";
import * as core from "@actions/core";
import { messageOf } from "../data/errors.ts";
import { type Json, textAt } from "../data/json.ts";
import { forLog } from "../output/escape.ts";
import { renderFailure } from "../output/markdown.ts";
import { headline, tally } from "../output/phrases.ts";
import { connect } from "./client.ts";
import { requestsFor } from "./event.ts";
import type { Inputs } from "./inputs.ts";
import { readInputs, stepStatusOf } from "./inputs.ts";
import { summaryOf } from "./plan.ts";
import { tellRunner } from "./runner.ts";
import type { Job, Served } from "./serve.ts";
import { serve } from "./serve.ts";
import { loginOf, WORKFLOW_IDENTITY } from "./snapshot.ts";
import { openWorkspace } from "./workspace.ts";

function jobOf(payload: Json, inputs: Inputs): Job {
  const { GITHUB_WORKSPACE = ".", GITHUB_REPOSITORY = "" } = process.env;
  const token = core.getInput("token");
  const client = token ? connect(token, GITHUB_REPOSITORY) : undefined;
  let login: string | undefined;
  return {
    git: openWorkspace(GITHUB_WORKSPACE, core.getInput("path"), token),
    client,
    inputs,
    sender: textAt(payload, "sender", "login"),
    async identity() {
      login ??= client ? await loginOf(client) : WORKFLOW_IDENTITY;
      return login;
    },
  };
}

async function checkAndPublish(inputs: Inputs): Promise<number> {
  const { GITHUB_EVENT_NAME: name = "", GITHUB_REF: ref = "", GITHUB_EVENT_PATH } = process.env;
  const payload: Json = GITHUB_EVENT_PATH ? JSON.parse(readFileSync(GITHUB_EVENT_PATH, "utf8")) : {};
  const job = jobOf(payload, inputs);
  const trigger = { name, ref, payload, mode: job.inputs.mode, hasBase: job.inputs.base !== "" };
  const results: PromiseSettledResult<Served>[] = [];
  // Several pull requests may share a commit, and one that can't be checked mustn't cost the others their comments.
  for (const request of await requestsFor(job.git, trigger, job.client))
    results.push(...(await Promise.allSettled([serve(job, request)])));
  const served = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
  const statusOf = ({ report, isAdvisory }: Served): number => (isAdvisory ? 0 : stepStatusOf(report, inputs.failOn));
  const worst = served.find(statusOf) ?? served.find(({ report }) => !report.passed) ?? served[0];
  if (worst) tellRunner(worst.report, worst.lineShown);
  for (const one of served) {
    const { problems, summary = summaryOf(one.report) } = await one.publish();
    for (const problem of problems) core.notice(forLog(problem));
    if (one === worst) core.setOutput("summary", summary);
  }
  for (const result of results) if (result.status === "rejected") throw result.reason;

  if (!worst)
    core.info("There is nothing to check: the branch is gone, or no open pull request has this commit as its head.");
  if (!worst || statusOf(worst) === 0) return 0;
  core.error(`${headline(worst.report)}: ${tally(worst.report)}.`);
  return statusOf(worst);
}

/** Resolves to the exit status. */
export async function runAction(): Promise<number> {
  let inputs: Inputs | undefined;
  try {
    inputs = readInputs();
    return await checkAndPublish(inputs);
  } catch (error) {
    core.setOutput("passed", "false");
    core.setOutput("summary", renderFailure(messageOf(error)));
    core.error(forLog(messageOf(error)));
    return inputs?.failOn === "never" ? 0 : 2;
  }
}
