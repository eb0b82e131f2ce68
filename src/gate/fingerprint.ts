import { perObject } from "../data/cache.ts";
import { digestOf } from "../data/digest.ts";
import { releasedKeysOf } from "../migrations/fingerprints.ts";
import { identityOf } from "../model/identity.ts";
import type { Approvable } from "../model/report.ts";
import type { Assessed } from "../model/stages.ts";

/** What waivers, approvals, threads and code scanning know a finding by. */
export const keysOf: (found: Assessed) => Approvable = perObject((found: Assessed) => ({
  fingerprint: digestOf(identityOf(found.finding)),
  ...releasedKeysOf(found),
}));
