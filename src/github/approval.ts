import type { Report } from "../report.ts";
import { hasLabel, type Snapshot } from "./snapshot.ts";
import { MOST_REMEMBERED, type State } from "./state.ts";

/** What the event that started the run says about labels. */
export interface LabelNews {
  /** The labels that this very event put on this very commit. */
  readonly justSet: readonly string[];
}

export interface Approval {
  readonly event: number | null;
  /** Undefined: whatever breaks there are now. */
  readonly breaks: readonly string[] | undefined;
}

/** The label declares the breaks that were there when it was set. A new break needs it to be set again. */
export function approvalOf(label: string, { justSet }: LabelNews, snapshot: Snapshot | undefined): Approval | undefined {
  const isFresh = hasLabel(justSet, label);
  if (!snapshot) return isFresh ? { event: null, breaks: undefined } : undefined;
  if (!hasLabel(snapshot.labels, label)) return undefined;
  const event = snapshot.labelled?.get(label.toLowerCase())?.id ?? null;
  const { approval, seen = [] } = snapshot.state ?? {};
  if (isFresh) return { event, breaks: undefined };
  return approval && (event === null || approval.event === null || approval.event === event)
    ? { ...approval, event }
    : { event, breaks: seen };
}

export function approves(approval: Approval | undefined): (fingerprint: string) => boolean {
  const approved = new Set(approval?.breaks);
  return (fingerprint) => approval !== undefined && (approval.breaks === undefined || approved.has(fingerprint));
}

export function remembered({ findings }: Report, approval: Approval | undefined): Pick<State, "seen" | "approval"> {
  const breaks = findings
    .filter(({ level }) => level === "breaking")
    .flatMap(({ fingerprint, repeats = [] }) => [fingerprint, ...repeats.map((repeat) => repeat.fingerprint)]);
  const seen = breaks.sort().slice(0, MOST_REMEMBERED);
  return { seen, approval: approval && { event: approval.event, breaks: approval.breaks ?? seen } };
}
