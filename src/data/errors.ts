/** Something the user can mend: it is shown as one line, with no stack trace. */
export class UsageError extends Error {}

/** A file, or a part of one, that can't be understood. */
export class Unreadable extends Error {
  readonly file: string;
  readonly line: number;

  /** More than the real program says of it. */
  readonly hint: string | undefined;

  constructor(file: string, line: number, reason: string, hint?: string) {
    super(reason);
    this.hint = hint;
    this.file = file;
    this.line = line;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The result, or the reason that a file can't be read. */
export function orUnreadable<Result>(read: () => Result): Result | Unreadable {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return error;
    throw error;
  }
}

/** How the reason begins where a partial clone has a file's name, and not what is in it. */
export const CONTENT_MISSING = "this clone lacks the file's content";

/** The program that the file is for refuses it too, so it is a fault of the file and no limit of upgate's. */
export class Refused extends Unreadable {}

/** It is past one of upgate's limits, so nothing can be said of it, on either side. */
export class OverLimit extends Unreadable {}
