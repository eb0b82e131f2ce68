import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { load } from "js-yaml";
import { afterAll, beforeAll, expect, test } from "vitest";
import { IMMUTABLE_FIELDS } from "../../src/checks/immutable/table.ts";
import { differences, get, withValueAt } from "../../src/data/json.ts";
import { chartFile } from "../support/charts.ts";
import { compare } from "../support/manifests.ts";
import { start } from "./apiserver.mjs";
import { WITHOUT_CONTROLLERS } from "./clients.ts";

const KINDS = Object.entries(load(readFileSync(join(import.meta.dirname, "objects.yaml"), "utf8")));
const MIXES_OF_A_KIND = 6;

let server = null;
beforeAll(async () => {
  server = await start(WITHOUT_CONTROLLERS);
});
afterAll(() => server?.stop());

/** Each field alone, in both directions, and then seeded mixes of them. */
function changesOf([first, ...others]) {
  return others
    .flatMap((other) => [
      [first, other],
      [other, first],
    ])
    .flatMap(([from, to]) => {
      const paths = differences(from, to);
      const mixes = fc.sample(fc.subarray(paths, { minLength: 1 }), {
        seed: 13,
        numRuns: paths.length > 1 ? MIXES_OF_A_KIND : 0,
      });
      const moved = (some) => some.reduce((object, path) => withValueAt(object, path, get(to, ...path)), from);
      return [...paths.map((path) => [path]), ...mixes].map((some) => [from, moved(some)]);
    });
}

test("every kind of the table is tried", () => {
  expect(KINDS.map(([title]) => title.split(" ")[1])).toEqual(
    expect.arrayContaining(IMMUTABLE_FIELDS.flatMap(({ kinds }) => kinds)),
  );
});

test.each(KINDS)("%s: a blocker exactly where the server refuses the update", async (title, objects) => {
  const [apiVersion, kind, plural, trait] = title.split(" ");
  const name = kind === "IPAddress" ? "192.0.2.1" : "widget";
  const path = `${apiVersion === "v1" ? "/api" : "/apis"}/${apiVersion}${trait === "cluster" ? "" : "/namespaces/default"}/${plural}/${name}`;
  const whole = (fields) => ({ apiVersion, kind, metadata: { name }, ...fields });
  // As Helm 4 does it.
  const apply = (fields) =>
    server.request("PATCH", `${path}?fieldManager=helm`, whole(fields), {
      "content-type": "application/apply-patch+yaml",
    });
  const remove = async () => {
    await server.request("PATCH", path, { metadata: { finalizers: null } });
    await server.request("DELETE", `${path}?propagationPolicy=Background&gracePeriodSeconds=0`);
  };
  const chart = (fields) => ({
    "Chart.yaml": chartFile("widget"),
    "templates/a.yaml": JSON.stringify(whole(fields), null, 1),
  });

  const outcomes = [];
  for (const [before, after] of changesOf(objects)) {
    // A mix that can't even be created says nothing about updates.
    const isValid = (await apply(after)).status < 300;
    await remove();
    if (!isValid) continue;
    expect((await apply(before)).body.message).toBeUndefined();
    const { status, body } = await apply(after);
    await remove();
    const { verdict } = await compare(chart(before), chart(after));
    const change = differences(before, after).map((keys) => `${keys.join(".")}=${JSON.stringify(get(after, ...keys))}`);
    outcomes.push({
      change,
      isRefused: status >= 300,
      isBlocker: verdict === "blocker",
      message: body.message?.slice(0, 160),
    });
  }
  expect(outcomes.filter(({ isRefused, isBlocker }) => isRefused !== isBlocker)).toEqual([]);
  expect(outcomes.some(({ isRefused }) => isRefused)).toBe(true);
});
