import { gunzipSync } from "node:zlib";
import { Parser } from "tar/parse";
import { LIMITS } from "../data/limits.ts";

/** The files of a tar archive, which may be gzipped. Nothing is written to disk, and links are left out. Throws. */
export function filesInArchive(archive: Uint8Array, limit: number = LIMITS.fileBytes): Map<string, Buffer> {
  const files = new Map<string, Buffer>();
  const parser = new Parser({
    strict: true,

    onReadEntry(entry) {
      const chunks: Buffer[] = [];
      entry.on("end", () => {
        if (entry.type !== "Directory") files.set(entry.path.replace(/^\.?\//, ""), Buffer.concat(chunks));
      });
      entry.on("data", (chunk) => chunks.push(chunk));
    },
  });
  const tar = isGzip(archive) ? unzipped(archive, limit) : Buffer.from(archive);
  // The parser would unpack that without a limit.
  if (isGzip(tar)) throw new Error("it is compressed twice");
  parser.end(tar);
  return files;
}

const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

function unzipped(archive: Uint8Array, limit: number): Buffer {
  try {
    return gunzipSync(archive, { maxOutputLength: limit });
  } catch (error) {
    throw error instanceof RangeError
      ? new Error(`it unpacks to more than the limit of ${limit / 2 ** 20} MiB`)
      : error;
  }
}
