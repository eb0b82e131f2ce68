// The commands that the benchmark times, each as a program and its arguments.
import { repositoryOf } from "./fixtures.mjs";

export const node = (...args) => [process.execPath, ...args];
export const upgate = (...args) => node(process.env.UPGATE_CLI ?? "dist/cli.js", ...args, "--format", "json");
export const lastCommit = (repo, commit = "HEAD") =>
  upgate("check", "--repo", repo, "--base", `${commit}^`, "--head", commit);
export const change = (base, head) => lastCommit(repositoryOf([{ files: base }, { files: head }]));
