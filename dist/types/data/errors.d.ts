/** Something the user can mend: it is shown as one line, with no stack trace. */
export declare class UsageError extends Error {
}
/** A file, or a part of one, that can't be understood. */
export declare class Unreadable extends Error {
    readonly file: string;
    readonly line: number;
    /** More than the real program says of it. */
    readonly hint: string | undefined;
    constructor(file: string, line: number, reason: string, hint?: string);
}
export declare function messageOf(error: unknown): string;
/** The result, or the reason that a file can't be read. */
export declare function orUnreadable<Result>(read: () => Result): Result | Unreadable;
/** How the reason begins where a partial clone has a file's name, and not what is in it. */
export declare const CONTENT_MISSING = "this clone lacks the file's content";
/** The program that the file is for refuses it too, so it is a fault of the file and no limit of upgate's. */
export declare class Refused extends Unreadable {
}
/** It is past one of upgate's limits, so nothing can be said of it, on either side. */
export declare class OverLimit extends Unreadable {
}
