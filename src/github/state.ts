// What upgate remembers between runs lives in the first line of its own comments.

export const STATE_VERSION = 3;

export interface State {
  /** Each version lists an approved break by another key. See migrations/stored.ts. */
  readonly version: 1 | 2 | typeof STATE_VERSION;
  /** The breaks that were there when the approval label was set, and the id of that event. */
  readonly approval?: { readonly event: number | null; readonly breaks: readonly string[] } | undefined;
  /** The labels that upgate set. */
  readonly labels: readonly string[];
}

/** This many keys take about half of a comment. */
export const MOST_REMEMBERED = 2000;

export function summaryMarker(state: State): string {
  return `<!-- upgate:summary ${JSON.stringify(state).replace(/[<>]|-(?=-)/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`)} -->`;
}

export const isSummary = (body: string): boolean => body.startsWith("<!-- upgate:summary");

export function stateIn(body: string | undefined): State | undefined {
  try {
    const state = JSON.parse(/^<!-- upgate:summary (.*?) -->/.exec(body ?? "")?.[1] ?? "");
    return [state.labels, state.approval?.breaks ?? []].every(Array.isArray) ? state : undefined;
  } catch {
    return undefined;
  }
}

export const threadMarker = (status: "finding" | "fixed", fingerprint: string): string =>
  `<!-- upgate:${status} ${fingerprint} -->`;

export function openFingerprintIn(body: string): string | undefined {
  return /^<!-- upgate:finding (\w+) -->/.exec(body)?.[1];
}
