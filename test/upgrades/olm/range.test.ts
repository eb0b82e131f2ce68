import fc from "fast-check";
import semver from "semver";
import { expect, test } from "vitest";
import { parseRange } from "../../../src/upgrades/olm/range.ts";
import { fuzzed, NO_TIMEOUT, pick, soup } from "../../support/fuzz.ts";

test(
  "a range means what its comparators mean, and noise is refused or understood",
  () => {
    const version = fc
      .tuple(fc.nat(2), fc.nat(2), fc.nat(2), pick("", "", "-rc.1"))
      .map(([major, minor, patch, pre]) => `${major}.${minor}.${patch}${pre}`);
    const comparator = fc.tuple(pick("<", "<=", ">", ">=", "=", "==", "!=", ""), pick("", " "), version);
    const alternatives = fc.array(fc.array(comparator, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 });
    const property = fc.property(
      alternatives,
      version,
      soup([">", "<", "=", "!", " ", "||", "1", "0", ".", "x", "1.2.3", "-", "^", ","], 12),
      (groups, tried, noise) => {
        const text = groups.map((group) => group.map((parts) => parts.join("")).join(" ")).join(" || ");
        expect(parseRange(text)(tried)).toBe(
          groups.some((group) => group.every(([operator, , bound]) => semver.cmp(tried, operator, bound))),
        );
        expect(/[\^,]/.test(noise) ? [undefined] : [undefined, true, false]).toContain(parseRange(noise)?.(tried));
      },
    );
    fc.assert(property, fuzzed(1000));
  },
  NO_TIMEOUT,
);

test.each([
  ["1.2.x", "1.2.9", true],
  ["1.x", "2.0.0", false],
  [">=1.0.0 <1.2.0", "1.2.0-rc.1", true],
  ["<=1.2.x", "1.2.9", true],
  [">=1.0 <2.0", "1.5.0", undefined],
  ["~1.0.0", "1.0.0", undefined],
  ["|| 1.0.0", "1.0.0", undefined],
])("the range %s on %s gives %s", (range, version, result) => expect(parseRange(range)?.(version)).toBe(result));
