import type { Git } from "../tree/git.js";
export interface Tag {
    readonly name: string;
    /** The package's name in `NAME-1.2.3`; "" for the repository's own tags. */
    readonly prefix: string;
    readonly version: string;
    readonly commit: string;
}
export declare function tagNamed(name: string, commit: string): Tag | undefined;
export declare const isStable: ({ version }: Tag) => boolean;
export declare function localTags(git: Git): Tag[];
/** The tags of `origin`, or why they can't be listed. */
export declare function remoteTags(git: Git): Tag[] | string;
/** Makes sure that the clone has a tag's commit; returns why not, if it can't. */
export declare function fetchTag(git: Git, { name, commit }: Tag): string | undefined;
