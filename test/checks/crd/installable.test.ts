import { expect, test } from "vitest";
import { checkRules, rulesIn } from "../../../src/checks/crd/installable/cel.ts";
import { schemaOf } from "../../../src/schema/schema.ts";
import { compare, FILE } from "../../support/manifests.ts";
import { COSTED, INSTALLS } from "../../support/server-facts.ts";

test.each(INSTALLS.map(([name, crd, reason]) => ({ name, crd, reason })))("$name", async ({ crd, reason }) => {
  const { findings } = await compare({}, { [FILE]: crd });
  expect(findings.filter(({ level }) => level === "blocker").map(({ message }) => message)).toEqual(
    reason ? expect.arrayContaining([expect.stringContaining(reason)]) : [],
  );
});

test("rules cost what the server estimates", () => {
  const costs = COSTED.map(([rule, raw]) => [rule, checkRules(rulesIn(schemaOf(raw))[0]).costs[0].cost]);
  expect(Object.fromEntries(costs)).toMatchInlineSnapshot(`
    {
      "self.i in [1, 2, 3]": 15,
      "self.names.all(name, name.startsWith(self.s))": 113,
      "self.names[0].contains('abc')": 19,
      "self.s + self.s == 'a'": 37,
      "self.s < 'abcdefghijklmnopqrstuvwxyz'": 5,
      "self.s in {'a': 1}": 33,
    }
  `);
});
