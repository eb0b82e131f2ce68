import { gunzipSync } from "node:zlib";
import { Parser } from "tar/parse";
import { messageOf, Unreadable } from "../../data/errors.ts";
import { LIMITS } from "../../data/limits.ts";
import { inside } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { memoryTree } from "../../tree/tree.ts";

/** A packaged chart's files, in a folder. Throws `Unreadable`. */
export function unpackedChart(tree: Tree, file: string, folder = ""): Tree {
  // This throws for a file that can't be had.
  tree.read(file);
  const files: Record<string, Buffer> = {};
  try {
    const archive = gunzipSync(tree.bytes(file) ?? Buffer.alloc(0), { maxOutputLength: LIMITS.fileBytes });
    const parser = new Parser({
      strict: true,
      onReadEntry(entry) {
        const chunks: Buffer[] = [];
        const path = inside(folder, entry.path.slice(entry.path.indexOf("/") + 1));
        entry.on("end", () => {
          if (entry.type !== "Directory") files[path] = Buffer.concat(chunks);
        });
        entry.on("data", (chunk) => chunks.push(chunk));
      },
    });
    parser.end(archive);
  } catch (error) {
    throw new Unreadable(file, 1, `the packaged chart can't be unpacked: ${messageOf(error)}`);
  }
  return memoryTree(files);
}
