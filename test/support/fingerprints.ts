// fingerprints.json holds what the first two releases gave for each case and each rule's example. It is never regenerated.

import { expect } from "vitest";
import RELEASED from "../promises/fingerprints.json" with { type: "json" };

/** Whatever a release stored for a finding still names one. */
export function expectReleasedFingerprints(name, { findings }) {
  const { first = [], second = [] } = RELEASED[name] ?? {};
  const places = findings.flatMap((finding) => [finding, ...(finding.repeats ?? [])]);
  const ofFirst = places.map(({ firstFingerprint, formerFingerprint }) => firstFingerprint ?? formerFingerprint);
  const ofSecond = places.map(({ formerFingerprint, extent }) => [formerFingerprint, extent ?? []].flat().join(" "));
  expect(ofFirst).toEqual(expect.arrayContaining(first));
  expect(ofSecond).toEqual(expect.arrayContaining(second));
}
