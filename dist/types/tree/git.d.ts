import { type Store } from "./tree.js";
export interface GitResult {
    readonly ok: boolean;
    readonly output: Buffer;
    readonly problem: string;
    readonly overflowed: boolean;
}
export interface Git {
    readonly folder: string;
    readonly store: Store;
    readonly isShallow: boolean;
    run(args: readonly string[], input?: string): GitResult;
    /** The output, or undefined if git fails. */
    ask(...args: string[]): string | undefined;
    /** The output, or a `UsageError` with git's words. */
    must(...args: string[]): string;
}
export declare function openGit(folder: string, environment?: Readonly<Record<string, string>>, isShallow?: boolean): Git;
