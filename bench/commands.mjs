// The commands that the benchmark times, each as a program and its arguments.
import { delimiter, resolve } from "node:path";
import { repositoryOf } from "./fixtures.mjs";

/** A runner starts with no cache of compiled code. */
export const env = {
  ...process.env,
  PATH: resolve(".tools/current/bin") + delimiter + process.env.PATH,
  NODE_DISABLE_COMPILE_CACHE: "1",
};

export const node = (...args) => [process.execPath, ...args];
export const upgate = (...args) => node(process.env.UPGATE_CLI ?? "dist/cli.js", ...args, "--format", "json");
export const lastCommit = (repo, commit = "HEAD") =>
  upgate("check", "--repo", repo, "--base", `${commit}^`, "--head", commit);
export const change = (base, head) => lastCommit(repositoryOf([{ files: base }, { files: head }]));

const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
/** The same command of Node's, which ends by printing its peak memory in kB to standard error. */
export const withPeakMemory = ([program, ...args]) => [program, "--import", PRINT_PEAK, ...args];

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
