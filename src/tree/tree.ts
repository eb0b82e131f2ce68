import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { once } from "../data/cache.ts";
import { unique } from "../data/collections.ts";
import { orUnreadable, Unreadable } from "../data/errors.ts";
import { LIMITS } from "../data/limits.ts";
import type { FollowedLinks } from "./links.ts";
import { followLinks } from "./links.ts";
import { filesUnder, folderOf, foldersAbove, inside, isDataFile, nameOf, relativeTo } from "./paths.ts";

/** A file's bytes, or why there are none. */
export type Content = Uint8Array | { readonly refused: string };

export const TOO_LARGE: Content = { refused: `the file is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MiB` };

export const LFS_POINTER = "the file is a Git LFS pointer, whose content isn't fetched";

export interface Listing {
  /** Path to content id. Equal ids mean equal content. */
  readonly files: Map<string, string>;
  /** Path to the target of a symbolic link. */
  readonly links: ReadonlyMap<string, string>;
  /** Path to the commit of a submodule. */
  readonly submodules?: ReadonlyMap<string, string>;
  /** For a folder on disk, where links that leave it lead to other files than those of another folder. */
  readonly root?: string;
}

/** Where contents come from. Trees that share a store share its texts. */
export interface ContentStore {
  readonly texts: Map<string, string | Content>;
  /** The ids of texts that weren't saved as UTF-8. */
  foreign?: Set<string>;
  /** Texts that a search passes over are kept too, since the next search will want them. */
  readonly keepsAll?: boolean;
  /** Each load may be a round trip, so a file's neighbours are read with it. */
  readonly isRemote?: boolean;
  load(ids: readonly string[]): Iterable<[string, Content]>;
}

/** The files of one revision or folder. */
export interface Tree {
  /** Every path, sorted. */
  paths(): readonly string[];
  under(folder: string): readonly string[];
  id(path: string): string | undefined;
  /** The file that an author edits: for a path through a symbolic link, its target. */
  realPath(path: string): string;
  submodules(): ReadonlyMap<string, string>;
  /** Links that lead to no file, with the reason. They are listed as files that can't be read. */
  brokenLinks(): FollowedLinks["broken"];
  /** Reads many files in one go, for the `read` calls that follow; with `also`, from that tree too. */
  preload(paths: readonly string[], also?: Tree): void;
  readonly store: ContentStore;
  /** Throws `Unreadable` for a file that exists and can't be had. */
  read(path: string): string | undefined;
  bytes(path: string): Uint8Array | undefined;
  /** Of a file that has been read. upgate decodes other encodings too, and not every program does. */
  isUtf8(path: string): boolean;
  /** Those of `paths` whose text passes `test`; the others aren't kept in memory. */
  search(paths: readonly string[], test: (text: string) => boolean): string[];
}

export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8").replaceAll("\r\n", "\n");
}

function textOf(content: Content): string | Content {
  if (!(content instanceof Uint8Array)) return content;
  if (content.length > LIMITS.fileBytes) return TOO_LARGE;
  const text = decode(content).replace(/\r/g, "\n");
  return text.startsWith("version https://git-lfs.") ? { refused: LFS_POINTER } : text;
}

const MOST_NEIGHBOURS = 1000;

/** A file, and the data files of the folder above its own, or of its own if those are too many. */
function withNeighbours(paths: readonly string[], path: string): string[] {
  const around = foldersAbove(path).map((folder) => filesUnder(paths, folder).filter(isDataFile));
  return [
    path,
    ...(around
      .filter(({ length }) => length <= MOST_NEIGHBOURS)
      .slice(0, 2)
      .at(-1) ?? []),
  ];
}

export function createTree(list: () => Listing, store: ContentStore): Tree {
  const listing = once(list);
  const links = once(() => followLinks(listing()));
  const files = once(() => {
    const { files: real, root } = listing();
    const linked = [...links().targets].map(([path, target]) => [path, real.get(target) as string] as const);
    const broken = [...links().broken].map(([path, { reason, leavesTree }]) => {
      const id = `link:${leavesTree ? root : ""}:${reason}`;
      store.texts.set(id, { refused: reason });
      return [path, id] as const;
    });
    return linked.length + broken.length > 0 ? new Map([...real, ...linked, ...broken]) : real;
  });
  const paths = once(() => [...files().keys()].sort());
  const idsOf = (wanted: readonly string[], id = (path: string) => files().get(path)): string[] =>
    wanted.flatMap((path) => id(path) ?? []);
  const load = (
    wanted: readonly string[],
    keep: (text: string | Content) => boolean,
    more: readonly string[] = [],
  ): void => {
    const ids = unique([...idsOf(wanted), ...more]).filter((id) => !store.texts.has(id));
    if (ids.length === 0) return;
    for (const [id, content] of store.load(ids)) {
      const text = textOf(content);
      if (content instanceof Uint8Array && !isUtf8(content)) store.foreign = (store.foreign ?? new Set()).add(id);
      if (store.keepsAll || keep(text)) store.texts.set(id, text);
    }
  };
  return {
    paths,
    under: (folder) => filesUnder(paths(), folder),
    id: (path) => files().get(path),
    realPath: (path) => links().targets.get(path) ?? path,
    brokenLinks: () => links().broken,
    submodules: () => listing().submodules ?? new Map(),
    store,
    preload(wanted, also) {
      load(wanted, () => true, also?.store === store ? idsOf(wanted, also.id) : []);
      also?.preload(wanted);
    },
    read(path) {
      const id = files().get(path);
      if (id === undefined) return undefined;
      if (!store.texts.has(id)) load(store.isRemote ? withNeighbours(paths(), path) : [path], () => true);
      const text = store.texts.get(id);
      if (typeof text === "object" && "refused" in text) throw new Unreadable(path, 1, text.refused);
      return text as string;
    },
    bytes(path) {
      const id = files().get(path);
      const [[, content] = []] = id === undefined || links().broken.has(path) ? [] : store.load([id]);
      return content instanceof Uint8Array ? content : undefined;
    },
    isUtf8: (path) => !store.foreign?.has(files().get(path) ?? ""),
    search(wanted, test) {
      const passes = (text: string | Content | undefined): boolean => typeof text === "string" && test(text);
      load(wanted, passes);
      return wanted.filter((path) => passes(store.texts.get(files().get(path) ?? "")));
    },
  };
}

export function memoryTree(files: Readonly<Record<string, string | Uint8Array>>): Tree {
  const contents = new Map(Object.entries(files).map(([path, content]) => [`memory:${path}`, Buffer.from(content)]));
  const listing = { files: new Map(Object.keys(files).map((path) => [path, `memory:${path}`])), links: new Map() };
  return createTree(() => listing, {
    texts: new Map(),
    load: (ids) => ids.map((id) => [id, contents.get(id) as Buffer]),
  });
}

/** The text, where a file that can't be had counts as absent. */
export function readIfAble(tree: Tree, path: string): string | undefined {
  const text = orUnreadable(() => tree.read(path));
  return text instanceof Unreadable ? undefined : text;
}

/** The paths whose content may differ: ids from outside git say nothing about content. */
export function differingPaths(base: Tree, head: Tree): string[] {
  const differs = (path: string): boolean =>
    base.id(path) !== head.id(path) || Boolean(head.id(path)?.startsWith("memory:"));
  return [...head.paths().filter(differs), ...base.paths().filter((path) => head.id(path) === undefined)].sort();
}

/** Git names a file by its content; a file on disk or in memory is named by its path. */
export const isContentId = (id: string | undefined): boolean => !id?.includes(":");

/** A folder of a tree, alone and under another path. */
export function mounted(tree: Tree, folder: string, at: string): Tree {
  const entries = (): [string, string][] =>
    tree.under(folder).map((path) => [inside(at, relativeTo(folder, path)), tree.id(path) as string]);
  return createTree(() => ({ files: new Map(entries()), links: new Map() }), tree.store);
}

/** Cincinnati's graph data says its schema version in a file of one line, beside its channels. */
export const isSchemaVersionOfGraph = (tree: Tree, path: string): boolean =>
  nameOf(path) === "version" && tree.under(inside(folderOf(path), "channels")).length > 0;
