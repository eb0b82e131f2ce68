import type { Unreadable } from "../data/errors.ts";
import type { Finding } from "./finding.ts";
import type { Package } from "./package.ts";
import type { Picture } from "./picture.ts";
import type { Located } from "./stages.ts";
import { located } from "./stages.ts";

/** Something that was compared. */
export interface Checked {
  readonly kind:
    | "crd"
    | "chart"
    | "pin"
    | "kustomization"
    | "manifests"
    | "bundle"
    | "catalog"
    | "kudo"
    | "update-graph"
    | "program";
  readonly name: string;
  readonly file: string;
}

/** A changed file that looks like something shipped, and was left out on purpose. */
export interface Skipped {
  readonly file: string;
  readonly reason: string;
}

/** A file that should have been checked, and couldn't be. */
export interface Unchecked {
  readonly file: string;
  readonly line: number;
  readonly reason: string;
  /** The way out. A report always has one. */
  readonly fix?: string;
}

export const OR_EXCLUDE = "list it under exclude in .upgate.yaml to leave it out";
export const MEND_OR_EXCLUDE = `Correct the file, or ${OR_EXCLUDE}.`;

export interface UncheckedSide extends Unchecked {
  /** It is the base's copy of the file that can't be read. */
  readonly isInBase?: boolean;
}

/** All that comparing two trees gives. */
export interface Comparison {
  readonly findings: readonly Located[];
  readonly checked: readonly Checked[];
  readonly skipped: readonly Skipped[];
  readonly unchecked: readonly UncheckedSide[];
  /** What was assumed or left out, where that doesn't stop the check. */
  readonly notices: readonly string[];
  readonly pictures: readonly Picture[];
  /** The head's packages whose shipped content changed. */
  readonly touched: readonly Package[];
  /** Whether any shipped manifest changed in meaning. */
  readonly hasChanges: boolean;
}

/** What one step of a comparison gives. */
export interface Outcome extends Partial<Omit<Comparison, "findings">> {
  readonly findings?: readonly (Finding | Located)[];
}

export function combined(outcomes: Iterable<Outcome>): Comparison {
  const parts = [...outcomes];
  return {
    findings: parts.flatMap(({ findings = [] }) => findings.map((found) => located(found))),
    checked: parts.flatMap(({ checked = [] }) => checked),
    skipped: parts.flatMap(({ skipped = [] }) => skipped),
    unchecked: parts.flatMap(({ unchecked = [] }) => unchecked),
    notices: parts.flatMap(({ notices = [] }) => notices),
    pictures: parts.flatMap(({ pictures = [] }) => pictures),
    touched: parts.flatMap(({ touched = [] }) => touched),
    hasChanges: parts.some(({ hasChanges }) => hasChanges),
  };
}

export function uncheckedFrom({ file, line, message }: Unreadable): UncheckedSide {
  return { file, line, reason: message };
}

export function uncheckedInBase({ file, line, message }: Unreadable): UncheckedSide {
  return {
    file,
    line,
    reason: `in the base, ${message}`,
    fix: `Review it by hand, and ${OR_EXCLUDE} of this change.`,
    isInBase: true,
  };
}
