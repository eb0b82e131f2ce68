interface Linked {
    readonly files: ReadonlyMap<string, string>;
    readonly links: ReadonlyMap<string, string>;
}
export interface BrokenLink {
    readonly reason: string;
    /** Its target may well exist, outside the tree. */
    readonly leavesTree: boolean;
}
export interface FollowedLinks {
    /** The real file behind each path that leads through a link. */
    readonly targets: ReadonlyMap<string, string>;
    readonly broken: ReadonlyMap<string, BrokenLink>;
}
export declare function followLinks({ files, links }: Linked): FollowedLinks;
export {};
