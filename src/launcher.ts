// Starts the command from V8's code cache, since compiling the bundle is a quarter of a short run. Node's own
// module.enableCompileCache() replaces this file once Node 20 is no longer supported.

import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { Script } from "node:vm";

/** A digest of the bundle, set by scripts/bundle.mjs: V8 itself only compares the source's length. */
declare const UPGATE_BUILD: string;

const bundle = join(__dirname, "command.js");
const source = `(function (require, __dirname) {${readFileSync(bundle, "utf8")}\n})`;

function cacheFile(): string {
  const home = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  return join(home, "upgate", `node-${process.versions.node}-${process.arch}`);
}

/** The cache is only ever a gain, so a home folder that can't be used is no error. */
function ifAble<Result>(task: () => Result): Result | undefined {
  try {
    return process.env.NODE_DISABLE_COMPILE_CACHE ? undefined : task();
  } catch {
    return undefined;
  }
}

const saved = ifAble(() => readFileSync(cacheFile()));
const isOurs = saved?.toString("latin1", 0, UPGATE_BUILD.length) === UPGATE_BUILD;
const cachedData = isOurs ? saved.subarray(UPGATE_BUILD.length) : undefined;
const script = new Script(source, { filename: bundle, ...(cachedData && { cachedData }) });
const cachedBytes = script.cachedDataRejected ? 0 : (cachedData?.length ?? 0);

function save(): void {
  const [file, draft] = [cacheFile(), `${cacheFile()}.${process.pid}`];
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const compiled = script.createCachedData();
  if (compiled.length <= cachedBytes) return;
  writeFileSync(draft, Buffer.concat([Buffer.from(UPGATE_BUILD), compiled]));
  renameSync(draft, file);
}

// A cache holds the functions that have run. One from a run that ended before the checks is small, and gets another try.
if (cachedBytes < source.length * 0.75) process.on("exit", () => ifAble(save));
script.runInThisContext()(require, __dirname);
