import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { inject } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");

const scratch = inject("scratch");
/** What `npm run bundle` would make of the source as it stands. */
export const BUILT = join(scratch, "dist");

export function folderWith(files = {}) {
  const folder = mkdtempSync(join(scratch, "tree-"));
  write(folder, files);
  return folder;
}

/** null deletes a file. */
export function write(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    if (content === null) rmSync(join(folder, path));
    else writeFileSync(join(folder, path), content);
  }
}

export const GIT_ENVIRONMENT = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: join(import.meta.dirname, "gitconfig"),
  GIT_CONFIG_NOSYSTEM: "1",
};
let clock = 1_700_000_000;

export function git(folder, ...args) {
  const date = `${++clock} +0000`;
  const env = { ...GIT_ENVIRONMENT, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  return execFileSync("git", ["-C", folder, ...identity, ...args], {
    encoding: "utf8",
    env,
    stdio: "pipe",
    maxBuffer: 2 ** 28,
  }).trim();
}

export function commit(folder, files, tag = undefined) {
  write(folder, files);
  git(folder, "add", "--all");
  git(folder, "commit", "--quiet", "--allow-empty", "--message", "Change");
  if (tag) git(folder, "tag", tag);
}

export function repositoryWith(files, tag = undefined) {
  const folder = folderWith();
  git(folder, "init", "--quiet", "--template=", "--initial-branch=main");
  commit(folder, files, tag);
  return folder;
}

export function run(program, args, options = {}) {
  return new Promise((done) => {
    execFile(program, args, { maxBuffer: 2 ** 28, ...options }, (failure, stdout, stderr) =>
      done({ status: failure ? (failure.code ?? failure.signal) : 0, stdout, stderr }),
    );
  });
}

export const upgate = (args, options = {}) => run(process.execPath, [join(BUILT, "cli.js"), ...args], options);
