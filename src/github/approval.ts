// Which breaks the approval label declares: those that were there when someone other than upgate set it.

import { formerApprovalKey } from "../migrations/stored.ts";
import type { Approvable, Report } from "../model/report.ts";
import { hasLabel, type Setting, type Snapshot } from "./snapshot.ts";
import { MOST_REMEMBERED, STATE_VERSION, type State } from "./state.ts";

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

/** A label that counts, if GitHub's records show which commit it was set on. */
export interface Unproven {
  /** Undefined if the pull request's events can't be read. */
  readonly setting: Setting | undefined;
}

/** A label that is there and doesn't count. */
export interface Discounted {
  /** Why, and how to mend that. */
  readonly problem: string;
}

const SET_BY_US: Discounted = {
  problem: "it was set with the token that upgate itself uses. Someone else has to remove the label and set it again",
};

/** What the event and upgate's own comment show of the label. */
export function approvalOf(
  label: string,
  news: LabelNews,
  snapshot: Snapshot | undefined,
): Approval | Unproven | Discounted | undefined {
  const isFresh = hasLabel(news.justSet, label);
  if (isFresh && news.isOurEvent) return SET_BY_US;
  if (!snapshot) return isFresh ? { event: null, breaks: undefined, version: STATE_VERSION } : undefined;
  if (!hasLabel(snapshot.labels, label)) return undefined;

  const { approval, labels: setByUs = [], version = STATE_VERSION } = snapshot.state ?? {};
  const setting = snapshot.labelled?.get(label.toLowerCase());
  if (setting?.isOurs ?? (!isFresh && hasLabel(setByUs, label))) return SET_BY_US;
  const event = setting?.id ?? null;
  if (isFresh) return { event, breaks: undefined, version: STATE_VERSION };
  const isRecorded = approval !== undefined && (event === null || approval.event === null || approval.event === event);
  return isRecorded ? { event: event ?? approval.event, breaks: approval.breaks, version } : { setting };
}

export function approves(approval: Approval | undefined): (finding: Approvable) => boolean {
  if (approval?.breaks === undefined) return () => approval !== undefined;
  const [approved, { version }] = [new Set<string | undefined>(approval.breaks), approval];
  return (finding) =>
    approved.has(version === STATE_VERSION ? finding.fingerprint : formerApprovalKey(version, finding));
}

export function keysOfBreaks({ findings }: Report, isWanted = (_finding: Approvable): boolean => true): string[] {
  return findings
    .filter(({ level }) => level === "breaking")
    .flatMap((finding) => [finding, ...(finding.repeats ?? [])])
    .filter(isWanted)
    .map(({ fingerprint }) => fingerprint)
    .sort();
}

/** What the next run needs to know, in today's version of the state. An approval too long for it is worked out anew each time. */
export function remembered(report: Report, approval: Approval | undefined): Pick<State, "approval"> {
  if (!approval) return {};
  const breaks = (approval.version === STATE_VERSION && approval.breaks) || keysOfBreaks(report, approves(approval));
  return breaks.length > MOST_REMEMBERED ? {} : { approval: { event: approval.event, breaks } };
}
