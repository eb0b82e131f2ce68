import { type Json, textAt } from "../data/json.ts";
import type { Mode } from "../model/report.ts";

export interface PullRequest {
  readonly number: number;
  /** Undefined in a merge queue, where upgate only reads the approval. */
  readonly headCommit: string | undefined;
  readonly isClosed: boolean;
  /** Its title and text, where the event has them. */
  readonly description?: string;
  /** The labels that this very event put on this very commit. */
  readonly justSet: readonly string[];
}

/** One comparison that an event asks for. */
export interface CheckRequest {
  readonly mode: Mode;
  /** What the change is for. It is only asked in `pr` mode or for a pull request, and may have to fetch. */
  base(): string;
  readonly head: string;
  readonly branch?: string | undefined;
  readonly tag?: string | undefined;
  readonly pull?: PullRequest;
  /** Of a push, its commits: their pull requests may have approved its breaks. */
  readonly pushed?: readonly string[];
  /** In a merge queue: the pull requests ahead of this one, whose approvals count for their breaks. */
  readonly queuedAhead?: readonly number[];
  /** What the event leaves in doubt. */
  readonly notices?: readonly string[];
  /** The verdict is only told, and doesn't fail the step. */
  readonly isAdvisory?: boolean;
}

export const commitAt = (value: Json | undefined, ...path: string[]): string | undefined =>
  /^(?!0+$)[0-9a-f]{40,64}$/.exec(textAt(value, ...path) ?? "")?.[0];

export const descriptionOf = (pull: Json): string => `${textAt(pull, "title") ?? ""}\n\n${textAt(pull, "body") ?? ""}`;
