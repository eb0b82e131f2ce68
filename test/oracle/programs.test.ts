import { afterAll, beforeAll, expect, test } from "vitest";
import { start } from "./apiserver.mjs";
import { generatedChanges } from "./changes/generate.ts";
import { differenceBetween, outcomeByUpgate, realOutcome } from "./changes/judge.ts";
import { clientsOf, WITHOUT_CONTROLLERS } from "./clients.ts";

const SEED = Number(process.env.ORACLE_SEED ?? 1);
const CHANGES = Number(process.env.ORACLE_CHANGES ?? 80);

let server = null;

beforeAll(async () => {
  server = await start(WITHOUT_CONTROLLERS);
});
afterAll(() => server?.stop());

test("generated changes are refused, and delete data, where upgate says so", {
  timeout: CHANGES * 10_000,
}, async () => {
  const clients = clientsOf(server);
  const [counts, differences] = [{}, []];
  for (const change of generatedChanges(SEED, CHANGES)) {
    const real = await realOutcome(server, clients, change);
    const difference = differenceBetween(real, await outcomeByUpgate(change));
    counts[change.family] ??= {};
    for (const what of [
      "changes",
      real.refusal && "refused",
      real.deletesData && "deleted data",
      difference?.kind,
    ].filter(Boolean))
      counts[change.family][what] = (counts[change.family][what] ?? 0) + 1;
    if (difference) differences.push({ ...difference, change: `${change.tool} ${change.title}` });
  }
  if (process.env.ORACLE_CHANGES) console.log(JSON.stringify({ counts, differences }, null, 1));
  const refused = Object.values(counts).reduce((sum, family) => sum + (family.refused ?? 0), 0);
  expect(refused).toBeGreaterThan(CHANGES / 4);
  expect(differences.filter(({ kind }) => kind !== "missed refusal")).toEqual([]);
  expect(differences.length, JSON.stringify(differences)).toBeLessThanOrEqual(refused / 100);
});
