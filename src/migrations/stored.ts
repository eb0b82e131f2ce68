// What users have stored names findings by the fingerprints of the release that wrote it.

import type { Approvable } from "../model/report.ts";

/** All that a waiver, a thread or an alert may know a finding by, today's first. */
export function fingerprintsOf({ fingerprint, formerFingerprint, firstFingerprint }: Approvable): string[] {
  return [fingerprint, formerFingerprint, firstFingerprint].filter((one) => one !== undefined);
}

/** The first release's fingerprint may stand for a break that has grown since, so it approves nothing. */
export function approvalNamesOf({ fingerprint, formerFingerprint }: Approvable): string[] {
  return formerFingerprint === undefined ? [fingerprint] : [fingerprint, formerFingerprint];
}

/** How an earlier version of the comment state lists an approved break. Undefined for a break that it couldn't know. */
export function formerApprovalKey(
  version: 1 | 2,
  { formerFingerprint, firstFingerprint, extent }: Approvable,
): string | undefined {
  if (version === 1) return firstFingerprint ?? formerFingerprint;
  return formerFingerprint && extent ? formerFingerprint.slice(0, 8) + extent.slice(0, 8) : formerFingerprint;
}

/** Code scanning matches an alert by any fingerprint that both analyses have under one name. */
export function sarifFingerprints({ fingerprint, formerFingerprint }: Approvable): Record<string, string> {
  return { "upgate/v1": formerFingerprint ?? fingerprint, "upgate/v2": fingerprint };
}
