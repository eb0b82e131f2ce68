import { expect, test } from "vitest";
import { evaluate } from "../../../src/schema/cel/evaluate.ts";
import { featuresOf } from "../../../src/schema/cel/features.ts";
import { normalise } from "../../../src/schema/cel/normalise.ts";
import { expressionAt } from "../../../src/schema/cel/rule.ts";
import { fingerprint, freeVariables, parseCel } from "../../../src/schema/cel/syntax.ts";
import { schemaOf } from "../../../src/schema/schema.ts";
import { ruledBy } from "../../support/server-facts.ts";

test.each([
  ["self.all(x, x > y)", ["self", "y"]],
  ["x.all(x, x > 0)", ["x"]],
])("the free variables of %s are %j", (source, names) => expect(freeVariables(parseCel(source))).toEqual(names));

test.each([
  ["[1, 2].all(x, x > a)", "1 > a && 2 > a"],
  ["self.exists(x, x)", "!self.all(y, !y)"],
])("%s is the same as %s", (...sources) => {
  const [one, other] = sources.map((source) => fingerprint(normalise(parseCel(source))));
  expect(one).toBe(other);
});

test("a map's key is never unescaped, whether it is selected or indexed", () => {
  const [selected, indexed] = ["self.a__dot__b == 1", "self['a__dot__b'] == 1"].map((rule) => {
    const schema = schemaOf(ruledBy("{type: object, additionalProperties: {type: integer}}", rule));
    return fingerprint(expressionAt(schema.rules[0], schema));
  });
  expect(selected).toBe(indexed);
});

test.each([
  ["self.namespace == 'a'", ["reserved-word"]],
  ["self.name == 'a'", []],
])("%s needs the features %j", (rule, features) => {
  const schema = schemaOf(
    ruledBy("{type: object, properties: {namespace: {type: string}, name: {type: string}}}", rule),
  );
  expect(featuresOf(schema.rules[0], schema).filter((feature) => feature !== "==")).toEqual(features);
});

test("an absent key is named", () => {
  expect(() => evaluate(parseCel("{'a': 1}['b']"), new Map())).toThrow("no such key: b");
});
