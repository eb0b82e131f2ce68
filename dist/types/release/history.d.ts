import type { Package } from "../rule.js";
import type { Git } from "../tree/git.js";
import type { Tree } from "../tree/tree.js";
import { type Tag } from "./tags.js";
/** Where in a repository's history a check stands. */
export interface Standpoint {
    readonly git: Git;
    readonly base: string;
    /** For the working tree, the commit beneath it. */
    readonly head: string;
    readonly isWorkingTree: boolean;
    /** The branch that the change is for, where a shallow clone can't show it. */
    readonly branch?: string | undefined;
    /** The tag being released, where the clone may lack it. */
    readonly tag?: Tag | undefined;
}
export interface History {
    /** The prefix of a package's tags: its own if it has any, else the repository's "". */
    prefixFor(owner: Pick<Package, "name" | "kind">): string;
    /** Highest first. */
    releases(prefix: string): readonly Tag[];
    tags(prefix: string): readonly Tag[];
    tagOnHead(prefix: string): Tag | undefined;
    /** The release that the base's users run. `hint` is the version that the base says it has. */
    lastRelease(prefix: string, hint: string | undefined): Tag | undefined;
    /** Undefined if the commit can't be fetched. */
    treeOf(tag: Tag): Tree | undefined;
    readonly isShallow: boolean;
    /** Why tags are missing, if any are. */
    readonly problems: string[];
}
export declare function openHistory({ git, base, head, isWorkingTree, branch, tag: released }: Standpoint): History;
