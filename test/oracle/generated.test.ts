import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Undecided, withinBudget } from "../../src/schema/budget.ts";
import { schemaOf } from "../../src/schema/schema.ts";
import { store } from "../../src/schema/store.ts";
import { validate } from "../../src/schema/validate.ts";
import { compare, compareFields, crdWith, FILE } from "../support/manifests.ts";
import { schemaPairs, valuesFor } from "../support/schemas.ts";
import { installTogether } from "./batch.ts";
import { useCluster } from "./cluster.ts";
import { expectedEffect } from "./replay.mjs";

const SEED = Number(process.env.ORACLE_SEED ?? 1);
const PAIRS = Number(process.env.ORACLE_PAIRS ?? 300);
const BATCH = 50;
const CREATIONS = 24;
const UPDATES = 12;

const cluster = useCluster();
const tally = { refusedCrds: 0, pairs: 0, objects: 0, witnesses: 0, safeChanges: 0, undecided: 0 };
/** The first disagreement of each kind on each pair. */
const disagreements = new Map();

function agree(isAgreed, kind, schemas, ...details) {
  const key = `${kind} ${JSON.stringify(schemas)}`;
  if (!isAgreed && !disagreements.has(key)) disagreements.set(key, `${key} ${JSON.stringify(details)}`);
}

/** Whether all of `part` is still in `whole`; defaults may have been added. */
const survives = (part, whole) =>
  typeof part === "object" && part !== null
    ? typeof whole === "object" &&
      whole !== null &&
      Object.entries(part).every(([key, item]) => survives(item, whole[key]))
    : part === whole;

async function isInstallable(schema) {
  const crd = crdWith(schema);
  const [refusal, { verdict, findings }] = await Promise.all([cluster.refusalOf(crd), compare({}, { [FILE]: crd })]);
  agree((verdict === "blocker") === Boolean(refusal), "CRD", schema, refusal, findings[0]?.message);
  tally.refusedCrds += Number(Boolean(refusal));
  return !refusal;
}

/** What upgate's own validator stores; undefined if it refuses. */
function modelled(size, { spec, previous }) {
  const schema = schemaOf({ type: "object", properties: { size } });
  const [stored, old] = [spec, previous].map((value) => value && store(schema, value));
  return withinBudget(() =>
    (old && validate(schema, old).length > 0) || validate(schema, stored, old).length > 0 ? undefined : stored,
  );
}

function probesOf([base, head], seed) {
  const specs = [{}, ...fc.sample(valuesFor(base, head), { seed, numRuns: CREATIONS - 1 }).map((size) => ({ size }))];
  const valid = specs.slice(1).filter((spec) => modelled(base, { spec }));
  const updates = valid
    .slice(0, UPDATES)
    .map((previous, index) => ({ previous, spec: valid[(index + 1) % valid.length] }));
  return { creations: specs.map((spec) => ({ spec })), updates };
}

function judgeWitness({ pair }, { witness }, before, after) {
  const effect = !after.stored ? "refused" : isDeepStrictEqual(before.stored, after.stored) ? "unharmed" : "altered";
  agree(before.stored && effect === expectedEffect(witness), "witness", pair, witness, before, after);
  tally.witnesses++;
}

function judgeProbe({ pair, report }, probe, before, after) {
  for (const [side, { stored, message }] of [before, after].entries()) {
    const ours = modelled(pair[side], probe);
    agree(
      ours instanceof Undecided || isDeepStrictEqual(ours, stored),
      "validator",
      pair[side],
      probe,
      stored,
      message,
    );
    tally.objects++;
  }
  if (!before.stored) return;
  agree(report.verdict !== "clean" || survives(before.stored, after.stored), "safe", pair, probe, after);
}

async function tryBatch(pairs, seed) {
  const cases = [];
  for (const [index, pair] of pairs.entries())
    cases.push({ pair, report: await compareFields(...pair), ...probesOf(pair, seed + index) });
  const sides = await Promise.all(
    [0, 1].map((side) =>
      installTogether(
        cluster,
        pairs.map((pair) => pair[side]),
      ),
    ),
  );
  const witnessesOf = ({ report }) =>
    report.findings
      .flatMap(({ witness }) => (witness && !witness.since ? [witness] : []))
      .map((witness) => ({ witness, spec: witness.object.spec ?? {}, previous: witness.previous?.spec }));
  const rounds = [
    [cases.map(witnessesOf), judgeWitness],
    [cases.map(({ creations }) => creations), judgeProbe],
    [cases.map(({ updates }) => updates), judgeProbe],
  ];
  for (const [attempts, judge] of rounds) {
    for (let turn = 0; attempts.some((own) => own[turn]); turn++) {
      const [before, after] = await Promise.all(sides.map(({ tryEach }) => tryEach(attempts.map((own) => own[turn]))));
      for (const index of before.keys())
        judge(cases[index], attempts[index][turn], before.get(index), after.get(index));
    }
  }
  await Promise.all(sides.map(({ remove }) => remove()));
  tally.pairs += cases.length;
  tally.safeChanges += cases.filter(({ report }) => report.verdict === "clean").length;
  tally.undecided += cases.filter(({ report }) => report.findings.some(({ rule }) => rule === "crd/undecided")).length;
}

test("on generated schemas, upgate and the server agree on CRDs, objects, witnesses and safe changes", async () => {
  for (let seed = SEED * 1_000_000; tally.pairs < PAIRS; seed += BATCH) {
    const pairs = [];
    for (const pair of fc.sample(schemaPairs, { seed, numRuns: BATCH * 10 }))
      if (pairs.length < BATCH && (await isInstallable(pair[0])) && (await isInstallable(pair[1]))) pairs.push(pair);
    await tryBatch(pairs, seed);
  }
  console.log(tally, [...disagreements.values()].map((text) => `\n${text}`).join(""));
  expect(disagreements.size).toBe(0);
  expect(Math.min(tally.refusedCrds, tally.witnesses, tally.safeChanges)).toBeGreaterThan(10);
}, 7_200_000);
