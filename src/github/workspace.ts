// Opens the checkout that the workflow made, or says what the workflow lacks.

import { existsSync, realpathSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { messageOf, UsageError } from "../data/errors.ts";
import { compareVersions } from "../data/version.ts";
import { openRepository } from "../run/sources.ts";
import { type Git, openGit } from "../tree/git.ts";

/** The first to take configuration from the environment, which keeps the token off the command line. */
const OLDEST_GIT = "2.31.0";

function requireGit(): void {
  const advice = `The Action needs git ${OLDEST_GIT} or later. In a container job, install it in a step before actions/checkout.`;
  let version: string | undefined;
  try {
    version = /\d+\.\d+\.\d+/.exec(openGit(".").must("version"))?.[0];
  } catch (error) {
    throw new UsageError(`${messageOf(error)} ${advice}`);
  }
  if (compareVersions(version, OLDEST_GIT) < 0) throw new UsageError(`This job has git ${version}. ${advice}`);
}

function checkoutFolder(workspace: string, path: string): string {
  const folder = resolve(workspace, path);
  if (!existsSync(join(folder, ".git")))
    throw new UsageError(
      `There is no git checkout in ${folder}. Add actions/checkout before this step; if that step has a path, give this one the same path.`,
    );
  if (relative(realpathSync(workspace), realpathSync(folder)).split(sep)[0] === "..")
    throw new UsageError(`The input path must be a folder under the workspace, and ${path} isn't.`);
  return folder;
}

/** Lets git fetch from a private repository when the checkout kept no credentials. The token only goes to the runner's own server. */
function credentialsFor(git: Git, token: string): Record<string, string> {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY = "", GIT_CONFIG_COUNT } = process.env;
  if (!token || !server) return {};
  const ownHeader = git.ask("config", "--get-urlmatch", "http.extraheader", `${server}/${GITHUB_REPOSITORY}`);
  if (/^authorization:/i.test(ownHeader ?? "")) return {};
  const index = Number(GIT_CONFIG_COUNT ?? 0);
  return {
    GIT_CONFIG_COUNT: String(index + 1),
    [`GIT_CONFIG_KEY_${index}`]: `http.${server}/.extraheader`,
    [`GIT_CONFIG_VALUE_${index}`]: `AUTHORIZATION: basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`,
  };
}

export function openWorkspace(workspace: string, path: string, token: string): Git {
  requireGit();
  const folder = checkoutFolder(workspace, path);
  // In a container, another user owns the checkout. git trusts a repository that it is told of, and no other by that;
  // safe.directory would do the same, but before git 2.38 only from a file in the home folder.
  const trust = { GIT_DIR: join(folder, ".git"), GIT_WORK_TREE: folder };
  return openRepository(folder, { ...trust, ...credentialsFor(openGit(folder, trust), token) }).git;
}
