import fc from "fast-check";

/** Seeded and quick by default. FUZZ_SECONDS runs a property for that long on fresh input instead. */
export function fuzzed(numRuns) {
  const seconds = Number(process.env.FUZZ_SECONDS ?? 0);
  return seconds > 0
    ? { numRuns: Number.MAX_SAFE_INTEGER, interruptAfterTimeLimit: seconds * 1000 }
    : { seed: 7, numRuns };
}

/** A property that is being fuzzed runs for longer than a test may. */
export const NO_TIMEOUT = 0;
export const pick = (...values) => fc.constantFrom(...values);
export const soup = (pieces, maxLength) => fc.array(pick(...pieces), { maxLength }).map((parts) => parts.join(""));
