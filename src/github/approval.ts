import type { Approvable, Report } from "../model/report.ts";
import { hasLabel, type Snapshot } from "./snapshot.ts";
import { MOST_REMEMBERED, type State } from "./state.ts";

/** What the event that started the run says about labels. */
export interface LabelNews {
  /** The labels that this very event put on this very commit. */
  readonly justSet: readonly string[];
  /** Whether upgate's own identity caused the event. */
  readonly isOurEvent: boolean;
}

export interface Approval {
  readonly event: number | null;
  /** Undefined: whatever breaks there are now. */
  readonly breaks: readonly string[] | undefined;
  /** The version of the state that `breaks` were written in. */
  readonly version: State["version"];
}

/** Kept short, since the state has to fit in a comment. */
function keyOf({ fingerprint, extent }: Approvable): string {
  return extent === undefined ? fingerprint : fingerprint.slice(0, 8) + extent.slice(0, 8);
}

/** The label declares the breaks that were there when someone other than upgate set it. A new break needs it to be set again. */
export function approvalOf(label: string, news: LabelNews, snapshot: Snapshot | undefined): Approval | undefined {
  const isFresh = hasLabel(news.justSet, label);
  if (isFresh && news.isOurEvent) return undefined;
  if (!snapshot) return isFresh ? { event: null, breaks: undefined, version: 2 } : undefined;
  if (!hasLabel(snapshot.labels, label)) return undefined;

  const { approval, seen = [], labels: setByUs = [], version = 2 } = snapshot.state ?? {};
  const setting = snapshot.labelled?.get(label.toLowerCase());
  if (setting?.isOurs ?? (!isFresh && hasLabel(setByUs, label))) return undefined;
  const event = setting?.id ?? null;
  if (isFresh) return { event, breaks: undefined, version: 2 };
  const isSameApproval =
    approval !== undefined && (event === null || approval.event === null || approval.event === event);
  return { event, breaks: isSameApproval ? approval.breaks : seen, version };
}

export function approves(approval: Approval | undefined): (finding: Approvable) => boolean {
  if (approval?.breaks === undefined) return () => approval !== undefined;
  const approved = new Set(approval.breaks);
  if (approval.version === 2) return (finding) => approved.has(keyOf(finding));
  return ({ fingerprint, formerFingerprint }) => approved.has(formerFingerprint ?? fingerprint);
}

/** What the next run needs to know, in version 2 of the state. */
export function remembered({ findings }: Report, approval: Approval | undefined): Pick<State, "seen" | "approval"> {
  const breaks = findings
    .filter(({ level }) => level === "breaking")
    .flatMap((finding) => [finding, ...(finding.repeats ?? [])]);
  const keysOf = (some: readonly Approvable[]): string[] => some.map(keyOf).sort().slice(0, MOST_REMEMBERED);
  const seen = keysOf(breaks);
  if (!approval) return { seen };
  const approved = approval.version === 1 ? keysOf(breaks.filter(approves(approval))) : (approval.breaks ?? seen);
  return { seen, approval: { event: approval.event, breaks: approved } };
}
