import { messageOf, Unreadable } from "../../data/errors.ts";
import { filesInArchive } from "../../tree/archive.ts";
import { inside } from "../../tree/paths.ts";
import type { Tree } from "../../tree/tree.ts";
import { memoryTree } from "../../tree/tree.ts";

/** The files of a packaged chart, in a folder. Throws. */
export function chartInArchive(archive: Uint8Array, folder = ""): Tree {
  const files = [...filesInArchive(archive)].map(([path, content]) => [
    inside(folder, path.slice(path.indexOf("/") + 1)),
    content,
  ]);
  if (files.length === 0) throw new Error("it holds no files");
  return memoryTree(Object.fromEntries(files));
}

/** The same for a file of a tree. Throws `Unreadable`. */
export function unpackedChart(tree: Tree, file: string, folder = ""): Tree {
  // This throws for a file that can't be had.
  tree.read(file);
  try {
    return chartInArchive(tree.bytes(file) ?? Buffer.alloc(0), folder);
  } catch (error) {
    throw new Unreadable(file, 1, `the packaged chart can't be unpacked: ${messageOf(error)}`);
  }
}
