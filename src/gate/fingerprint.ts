import { createHash } from "node:crypto";
import { perObject } from "../data/cache.ts";
import { canonical } from "../data/json.ts";
import { type Finding, identityOf, wordingOf } from "../model/finding.ts";
import type { Approvable } from "../model/report.ts";

const digestOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 12);

export const keysOf: (finding: Finding) => Approvable = perObject((finding: Finding) => {
  const [identity, wording] = [identityOf(finding), wordingOf(finding)];
  // Only a break can be approved.
  const hasExtent = finding.extent !== undefined && finding.level === "breaking";
  return {
    fingerprint: digestOf(identity),
    ...(identity !== wording && { formerFingerprint: digestOf(wording) }),
    ...(hasExtent && { extent: digestOf(canonical(finding.extent)) }),
  };
});
