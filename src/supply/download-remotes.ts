import { execFile } from "node:child_process";
import { mkdir, mkdtemp, readdir, rm, stat, writeFile } from "node:fs/promises";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { perObject, remember } from "../data/cache.ts";
import { messageOf } from "../data/errors.ts";
import { LIMITS } from "../data/limits.ts";
import { clipped, oneLine } from "../data/words.ts";
import type { RemoteContent } from "../model/supplies.ts";
import { filesInArchive } from "../tree/archive.ts";
import type { Tree } from "../tree/tree.ts";
import { memoryTree } from "../tree/tree.ts";
import type { IsNamed } from "./addresses.ts";
import { Declined, urlOf, vetted } from "./addresses.ts";
import { byLastingName } from "./cache.ts";
import type { Http } from "./http.ts";
import { contentOfAnswer, retried } from "./http.ts";
import type { GitAddress } from "./remote-address.ts";
import { gitAddressOf } from "./remote-address.ts";

const SIZE_CHECK_MS = 100;

/** git sees nothing of the runner's settings or tokens, and goes nowhere but to the address. */
const GIT_SETTINGS = [
  "credential.helper=",
  "http.followRedirects=false",
  "protocol.allow=never",
  "protocol.https.allow=always",
  "protocol.http.allow=always",
  "fetch.unpackLimit=1",
  "gc.auto=0",
];

const PASSED_ON = /^(PATH|SYSTEMROOT|(HTTPS?|NO)_PROXY|GIT_SSL_CAINFO|SSL_CERT_(FILE|DIR))$/i;

async function runGit(
  folder: string,
  args: readonly string[],
  signal = AbortSignal.timeout(LIMITS.downloadMs),
): Promise<Buffer> {
  const inherited = Object.entries(process.env).filter(([name]) => PASSED_ON.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    HOME: folder,
    GIT_DIR: folder,
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_TERMINAL_PROMPT: "0",
  };
  const options = { cwd: folder, env, signal, encoding: "buffer", maxBuffer: LIMITS.fileBytes } as const;
  try {
    return (await promisify(execFile)("git", [...GIT_SETTINGS.flatMap((setting) => ["-c", setting]), ...args], options))
      .stdout;
  } catch (error) {
    if (signal.reason instanceof Declined) throw signal.reason;
    throw new Error(oneLine(String((error as { stderr?: Buffer }).stderr || messageOf(error))).replace(/^fatal: /, ""));
  }
}

async function sizeOfPacks(folder: string): Promise<number> {
  const packs = join(folder, "objects", "pack");
  const sizes = await Promise.all(
    (await readdir(packs).catch(() => [])).map((name) =>
      stat(join(packs, name)).then(
        ({ size }) => size,
        () => 0,
      ),
    ),
  );
  return sizes.reduce((sum, size) => sum + size, 0);
}

/** git has no limit on what it fetches, so its folder is watched. */
async function archiveOf(folder: string, repository: string, ref: string): Promise<Buffer> {
  const stopper = new AbortController();
  const stop = (reason: string): void => stopper.abort(new Declined(reason));
  const watch = setInterval(async () => {
    if ((await sizeOfPacks(folder)) > LIMITS.fileBytes)
      stop(`it is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MiB`);
  }, SIZE_CHECK_MS);
  const deadline = setTimeout(() => stop("it takes too long"), LIMITS.downloadMs);
  try {
    await runGit(
      folder,
      ["fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "--", repository, ref],
      stopper.signal,
    );
  } finally {
    clearInterval(watch);
    clearTimeout(deadline);
  }
  await mkdir(join(folder, "info"), { recursive: true });
  await writeFile(join(folder, "info", "attributes"), "* -export-ignore -export-subst\n");
  return runGit(folder, ["archive", "--format=tar.gz", "-1", "FETCH_HEAD"]);
}

async function fromGit({ repository, ref }: GitAddress): Promise<Buffer> {
  if (!/^\w[\w./+-]*$/.test(ref)) throw new Declined(`${clipped(ref, 80)} is no branch, tag or commit`);
  const folder = await mkdtemp(join(tmpdir(), "upgate-"));
  try {
    await runGit(folder, ["init", "--quiet", "--bare", "--template="]);
    const commit = /^[\da-f]{40}$/.test(ref)
      ? ref
      : (await runGit(folder, ["ls-remote", "--", repository, ref])).toString().trim();
    if (commit === "") throw new Declined(`${repository} has no branch or tag ${ref}`);
    return await byLastingName(`${repository} ${commit}`, () => archiveOf(folder, repository, ref));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

const treesOf = perObject((_http: Http) => new Map<string, Promise<Tree>>());

export async function downloadRemote(http: Http, isNamed: IsNamed, address: string): Promise<RemoteContent> {
  const inGit = gitAddressOf(address);
  if (!inGit) {
    const url = urlOf(address);
    return { tree: memoryTree({ "remote.yaml": contentOfAnswer(await http.get(url), url) }), path: "remote.yaml" };
  }
  vetted(urlOf(inGit.repository), isNamed, false);
  const unpacked = async (): Promise<Tree> =>
    memoryTree(Object.fromEntries(filesInArchive(await retried(() => fromGit(inGit)), LIMITS.unpackedRepositoryBytes)));
  return { tree: await remember(treesOf(http), `${inGit.repository} ${inGit.ref}`, unpacked), path: inGit.path };
}
