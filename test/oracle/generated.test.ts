import fc from "fast-check";
import { expect, test } from "vitest";
import { schemaOf } from "../../src/schema/schema.ts";
import { store } from "../../src/schema/store.ts";
import { validate } from "../../src/schema/validate.ts";
import { compare, compareFields, crdWith, FILE } from "../support/manifests.ts";
import { schemaPairs, valuesFor } from "../support/schemas.ts";
import { useCluster } from "./cluster.ts";
import { expectedEffect } from "./replay.mjs";

const SEED = Number(process.env.ORACLE_SEED ?? 1);
const PAIRS = Number(process.env.ORACLE_PAIRS ?? 150);

const cluster = useCluster();
const widget = (size) => ({
  apiVersion: "example.com/v1",
  kind: "Widget",
  metadata: { name: "sample" },
  spec: { size },
});

/** Whether all of `part` is still in `whole`; defaults may have been added. */
const survives = (part, whole) =>
  typeof part === "object" && part !== null
    ? Object.entries(part).every(([key, item]) => survives(item, whole?.[key]))
    : part === whole;

test("on generated schemas, upgate and the server agree on CRDs, objects, witnesses and safe changes", async () => {
  const tally = { refusedCrds: 0, objects: 0, witnesses: 0, safeChanges: 0 };
  for (const [index, pair] of fc.sample(schemaPairs, { seed: SEED, numRuns: PAIRS }).entries()) {
    const label = JSON.stringify(pair);
    const crds = pair.map((schema) => crdWith(schema));
    const refusals = await Promise.all(crds.map(cluster.refusalOf));
    for (const [side, crd] of crds.entries())
      expect
        .soft((await compare({}, { [FILE]: crd })).verdict === "blocker", `${label} ${refusals[side]}`)
        .toBe(Boolean(refusals[side]));
    if (refusals.some(Boolean)) {
      tally.refusedCrds++;
      continue;
    }

    const installed = [await cluster.install(crds[0]), await cluster.install(crds[1])];
    const { verdict, findings } = await compareFields(...pair);
    for (const { witness } of findings.filter((finding) => finding.witness)) {
      expect
        .soft(await cluster.effectOn(witness, ...installed), `${label} ${JSON.stringify(witness)}`)
        .toBe(expectedEffect(witness));
      tally.witnesses++;
    }
    tally.safeChanges += Number(verdict === "clean");
    for (const value of fc.sample(valuesFor(pair[0]), { seed: SEED + index, numRuns: 20 })) {
      const [before, after] = await Promise.all(installed.map(({ write }) => write({ object: widget(value) })));
      for (const [side, { stored, message }] of [before, after].entries()) {
        const spec = schemaOf({ type: "object", properties: { size: pair[side] } });
        const ours = store(spec, { size: value });
        expect
          .soft(
            validate(spec, ours).length === 0 ? ours : undefined,
            `${JSON.stringify([pair[side], value])} ${message}`,
          )
          .toEqual(stored?.spec);
        tally.objects++;
      }
      if (verdict === "clean" && before.stored)
        expect.soft(survives(before.stored, after.stored), `${label} loses ${JSON.stringify(value)}`).toBe(true);
    }
  }
  console.log(tally);
  expect(Math.min(...Object.values(tally))).toBeGreaterThan(10);
}, 1_800_000);
