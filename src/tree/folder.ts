import { readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf, UsageError } from "../data/errors.ts";
import { LIMITS } from "../data/limits.ts";
import { inside } from "./paths.ts";
import { type Content, type ContentStore, createTree, type Listing, TOO_LARGE, type Tree } from "./tree.ts";

export const DISK_ID = "disk:";

export function readFromDisk(id: string): Content {
  const path = id.slice(DISK_ID.length);
  try {
    return statSync(path).size > LIMITS.fileBytes ? TOO_LARGE : readFileSync(path);
  } catch (error) {
    return { refused: messageOf(error) };
  }
}

function diskStore(): ContentStore {
  return {
    texts: new Map(),
    *load(ids) {
      for (const id of ids) yield [id, readFromDisk(id)];
    },
  };
}

function listFolder(root: string): Listing {
  const files = new Map<string, string>();
  const links = new Map<string, string>();
  const visit = (folder: string): void => {
    for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
      const path = inside(folder, entry.name);
      if (entry.isSymbolicLink()) links.set(path, readlinkSync(join(root, path)));
      else if (entry.isFile()) files.set(path, DISK_ID + resolve(root, path));
      else if (entry.isDirectory() && entry.name !== ".git" && entry.name !== "node_modules") visit(path);
    }
  };
  visit("");
  return { files, links, root: resolve(root) };
}

export function isFolder(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new UsageError(`${path} doesn't exist.`);
  return stats.isDirectory();
}

export function folderTree(root: string): Tree {
  return createTree(() => listFolder(root), diskStore());
}

/** A tree of one file, listed as `name`. */
export function fileTree(path: string, name: string): Tree {
  return createTree(() => ({ files: new Map([[name, DISK_ID + resolve(path)]]), links: new Map() }), diskStore());
}
