// Downloads by their digests, in a folder that a CI system can keep between runs.

import { createHash, randomUUID } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { clipped } from "../data/words.ts";
import { Declined } from "./addresses.ts";

const DIGEST = /^(sha256|sha512):([\da-f]{64,128})$/;

export const digestOfBytes = (bytes: Uint8Array | string, algorithm = "sha256"): string =>
  `${algorithm}:${createHash(algorithm).update(bytes).digest("hex")}`;

const hasDigest = (bytes: Uint8Array, digest: string): boolean => digestOfBytes(bytes, digest.split(":")[0]) === digest;

const pathOfEntry = (folder: string, digest: string): string =>
  join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "upgate", folder, digest.replace(":", "-"));

/** A cache that can't be written only costs the next run its time. */
async function keep(path: string, content: Uint8Array | string): Promise<void> {
  const draft = `${path}.${randomUUID()}`;
  await mkdir(dirname(path), { recursive: true })
    .then(() => writeFile(draft, content))
    .then(() => rename(draft, path))
    .catch(() => {});
}

async function kept(digest: string): Promise<Buffer | undefined> {
  const bytes = DIGEST.test(digest) ? await readFile(pathOfEntry("blobs", digest)).catch(() => undefined) : undefined;
  return bytes && hasDigest(bytes, digest) ? bytes : undefined;
}

/** The bytes that have a digest. An entry that is missing or damaged is downloaded. */
export async function byDigest(digest: string, download: () => Promise<Buffer>): Promise<Buffer> {
  if (!DIGEST.test(digest)) throw new Declined(`${clipped(digest, 80)} is no digest`);
  const known = await kept(digest);
  if (known) return known;
  const bytes = await download();
  if (!hasDigest(bytes, digest)) throw new Declined(`what was downloaded doesn't have the digest ${digest}`);
  await keep(pathOfEntry("blobs", digest), bytes);
  return bytes;
}

/** For what has no digest beforehand, and a name under which it never changes, such as a commit. */
export async function byLastingName(name: string, download: () => Promise<Buffer>): Promise<Buffer> {
  const pointer = pathOfEntry("names", digestOfBytes(name));
  const known = await kept(await readFile(pointer, "utf8").catch(() => ""));
  if (known) return known;
  const bytes = await download();
  await keep(pathOfEntry("blobs", digestOfBytes(bytes)), bytes);
  await keep(pointer, digestOfBytes(bytes));
  return bytes;
}
