import type { FollowedLinks } from "./links.js";
/** A file's bytes, or why there are none. */
export type Content = Uint8Array | {
    readonly refused: string;
};
export declare const TOO_LARGE: Content;
export declare const LFS_POINTER = "the file is a Git LFS pointer, whose content isn't fetched";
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
export declare function decode(bytes: Uint8Array): string;
export declare function createTree(list: () => Listing, store: ContentStore): Tree;
export declare function memoryTree(files: Readonly<Record<string, string | Uint8Array>>): Tree;
/** The text, where a file that can't be had counts as absent. */
export declare function readIfAble(tree: Tree, path: string): string | undefined;
/** The paths whose content may differ: ids from outside git say nothing about content. */
export declare function differingPaths(base: Tree, head: Tree): string[];
/** Git names a file by its content; a file on disk or in memory is named by its path. */
export declare const isContentId: (id: string | undefined) => boolean;
/** A folder of a tree, alone and under another path. */
export declare function mounted(tree: Tree, folder: string, at: string): Tree;
/** Cincinnati's graph data says its schema version in a file of one line, beside its channels. */
export declare const isSchemaVersionOfGraph: (tree: Tree, path: string) => boolean;
