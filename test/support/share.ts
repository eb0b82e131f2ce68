// Some tests repeat one check on many inputs. `npm test` takes a fixed share of them, and CI sets TEST_ALL to take all.

export const TEST_ALL = Boolean(process.env.TEST_ALL);
const EVERY = TEST_ALL ? 1 : 6;

export const shareOf = (inputs) => [...inputs].filter((_, index) => index % EVERY === 0);

/** For a property test. FUZZ_RUNS lengthens it. */
export const runsOf = (all) => Number(process.env.FUZZ_RUNS ?? Math.ceil(all / EVERY));
