import type { Cause } from "./cause.ts";
import type { Unchecked } from "./comparison.ts";
import type { ReportedFinding, Verdict } from "./report.ts";

export interface ReplayedChange {
  readonly commit: string;
  readonly date: string;
  readonly title: string;
  readonly verdict: Verdict;
  readonly passed: boolean;
  /** Those above a note. */
  readonly findings: readonly ReportedFinding[];
  readonly unchecked: readonly Unchecked[];
  /** All that stops it has stopped an earlier change too, as when a copy catches up or a version is set. */
  readonly isRepeat: boolean;
}

/** In how many changes something was found, and how many of them it stopped. */
export interface Total {
  readonly found: number;
  readonly stopped: number;
}

export interface Replay {
  readonly schemaVersion: 1;
  readonly branch: string;
  /** Newest first. */
  readonly changes: readonly ReplayedChange[];
  /** Changes that a finding would have stopped. */
  readonly stopped: number;
  /** Those among them that are repeats. */
  readonly repeated: number;
  /** Changes that only what couldn't be read would have stopped. */
  readonly incomplete: number;
  readonly byRule: Readonly<Record<string, Total>>;
  readonly byCause: Readonly<Partial<Record<Cause, Total>>>;
  readonly notices: readonly string[];
}

export const isStopped = ({ findings }: ReplayedChange): boolean => findings.some(({ fails }) => fails);
