import fc from "fast-check";
import { expect, test } from "vitest";
import { stringsOf } from "../../../src/schema/pattern/language.ts";
import { matches } from "../../../src/schema/pattern/regex.ts";
import { schemaOf } from "../../../src/schema/schema.ts";
import { store } from "../../../src/schema/store.ts";
import { validate } from "../../../src/schema/validate.ts";
import { toYaml } from "../../../src/yaml/parse.ts";
import { compare, compareFields, crdOf, crdWith, FILE, limited, rulesOf, version } from "../../support/manifests.ts";
import { folderWith } from "../../support/repository.ts";
import { RULE_CHANGES } from "../../support/rule-changes.ts";
import { schemaPairs, valuesFor } from "../../support/schemas.ts";
import { runsOf } from "../../support/share.ts";

test.each(RULE_CHANGES)("%s", async (_name, before, after, verdict) => {
  const report = await compareFields(before, after);
  expect(report.verdict, report.findings[0]?.message).toBe(verdict);
  if (verdict === "breaking") expect(report.findings[0].witness).toBeDefined();
});

test("a finding says what changed, where, and with what proof", async () => {
  const { findings } = await compare({ [FILE]: limited(10) }, { [FILE]: limited(5) });
  expect(findings).toMatchObject([
    {
      rule: "crd/maximum-lowered",
      subject: "widgets.example.com/v1",
      path: "spec.size",
      message: "spec.size now allows at most 5; it allowed 10.",
      line:
        limited(5)
          .split("\n")
          .findIndex((line) => line.includes("maximum")) + 1,
      witness: {
        effect: "refused",
        object: { apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "witness" }, spec: { size: 10 } },
      },
    },
  ]);
});

test("a witness has every required sibling and nothing else", async () => {
  const schema = (
    maximum,
  ) => `{type: object, required: [id, mode, tags], properties: {id: {type: string, pattern: '^x[0-9]{2}$'}, mode: {type: string, default: a},
    tags: {type: array, minItems: 2, x-kubernetes-list-type: set, items: {type: string, enum: [p, q]}}, spare: {type: string}, count: {type: integer, maximum: ${maximum}}}}`;
  const { findings } = await compareFields(schema(10), schema(5));
  expect(findings[0].witness.object.spec.size).toEqual({ count: 10, id: "x11", tags: ["p", "q"] });
});

test("a change that repeats across versions and embedded types is one finding", async () => {
  const spec = (maximum) =>
    `{type: object, properties: {a: &probe {type: object, properties: {port: {type: integer, maximum: ${maximum}}}}, b: *probe}}`;
  const crd = (maximum) => ({
    [FILE]: crdOf([version("v1", spec(maximum)), version("v2", spec(maximum), { storage: false })]),
  });
  const { findings } = await compare(crd(10), crd(5));
  expect(findings).toHaveLength(1);
  expect(findings[0].repeats).toHaveLength(3);
  expect(findings[0].message).toContain("The same at spec.b.port; in Widget v2.");
});

test("a search past its budget is a warning that says so", async () => {
  const { findings } = await compareFields(
    "{type: string, pattern: '^[ab]*a[ab]{40}$'}",
    "{type: string, pattern: '^(a|b)*a[ab]{39}[ab]$'}",
  );
  expect(findings).toMatchObject([{ level: "warning", message: expect.stringContaining("past its budget") }]);
});

test("samples and the user's own objects are named on the break that hits them", async () => {
  const widget = (name, size) => ({
    apiVersion: "example.com/v1",
    kind: "Widget",
    metadata: { name, namespace: "shop" },
    spec: { size },
  });
  const objects = [
    folderWith({
      "live.yaml": toYaml({
        apiVersion: "v1",
        kind: "List",
        items: [widget("small", 1), widget("large", 9), widget("invalid", 99)],
      }),
    }),
  ];
  const sample = { "config/samples/widget.yaml": widget("sample", 7) };
  const { findings } = await compare(
    { [FILE]: limited(10), ...sample },
    { [FILE]: limited(5), ...sample },
    { objects },
  );
  expect(findings.flatMap(({ affected }) => affected.map(({ name }) => name))).toEqual([
    "Widget shop/large",
    "Widget shop/sample",
  ]);
});

test("a fault that the base already had isn't the change's", async () => {
  const broken = (extra) => `{type: object, properties: {list: {type: array}${extra}}}`;
  expect(rulesOf(await compareFields(broken(""), broken(", more: {type: string}")))).toEqual([]);
});

test("a plural rename is one finding", async () => {
  const renamed = crdWith("{type: integer}", { names: { kind: "Widget", plural: "widgetz" } });
  expect(rulesOf(await compare({ [FILE]: crdWith("{type: integer}") }, { [FILE]: renamed }))).toEqual(["crd/renamed"]);
});

test("no change that is called safe refuses a value that was valid", async () => {
  const accepts = (schema, size) => {
    const spec = schemaOf({ type: "object", properties: { size: schema } });
    return validate(spec, store(spec, { size })).length === 0;
  };
  const property = fc.asyncProperty(schemaPairs, async ([base, head]) => {
    if ((await compareFields(base, head)).verdict !== "clean") return;
    const isInstallable = (await compare({}, { [FILE]: crdWith(base) })).verdict !== "blocker";
    if (!isInstallable) return;
    for (const value of fc.sample(valuesFor(base, head), { seed: 1, numRuns: 60 }))
      expect(accepts(base, value) && !accepts(head, value), JSON.stringify(value)).toBe(false);
  });
  await fc.assert(property, { seed: 2, numRuns: runsOf(150) });
});

test("the shortest string in one pattern and not in another is the one that brute force finds", () => {
  const pieces = [
    "a",
    "b",
    "a*",
    "b+",
    "[ab]",
    "[^a]",
    ".",
    "^",
    "$",
    "\\b",
    "(a|bb)",
    "(?i:A)",
    "(?m:$)",
    "a{2}",
    "\\n?",
  ];
  const pattern = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 }).map((parts) => parts.join(""));
  const texts = [""];
  for (const text of texts)
    if (text.length < 4) texts.push(...["a", "b", "A", "c", "-", "\n"].map((letter) => text + letter));
  const property = fc.property(pattern, pattern, (wide, narrow) => {
    const isLost = (text) => matches(wide, text) && !matches(narrow, text);
    const [found] = stringsOf({ required: [wide], forbidden: [narrow], minLength: 0, maxLength: 4 });
    expect(found?.length).toBe(texts.find(isLost)?.length);
    expect(found === undefined || isLost(found)).toBe(true);
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

test.each([
  ["a limit of its own", {}, ["crd/field-added"]],
  [
    "a rule above it",
    { "x-kubernetes-validations": [{ rule: "!has(self.sharing) || has(self.size)" }] },
    ["crd/field-added", "crd/validation-compatible"],
  ],
])("a sample whose new field fails %s harms no stored object", async (_, more, rules) => {
  const withFields = (properties) =>
    crdOf([version("v1", { type: "object", properties, ...(properties.sharing && more) })]);
  const sample = {
    apiVersion: "example.com/v1",
    kind: "Widget",
    metadata: { name: "sample" },
    spec: { sharing: { token: "x" } },
  };
  const sharing = { type: "object", properties: { token: { type: "string", minLength: 36 } } };
  const report = await compare(
    { [FILE]: withFields({ size: { type: "integer" } }) },
    { [FILE]: withFields({ size: { type: "integer" }, sharing }), "config/samples/widget.yaml": sample },
  );
  expect(report.findings.map(({ rule }) => rule)).toEqual(rules);
  expect(report.verdict).toBe("clean");
});

test("keeping unknown fields isn't safe where a combinator names one", async () => {
  const verdictWith = async (required) => {
    const base = { type: "object", properties: { a: { type: "string" }, b: { type: "string" } }, not: { required } };
    return (await compareFields(base, { ...base, "x-kubernetes-preserve-unknown-fields": true })).verdict;
  };
  expect(await verdictWith(["c"])).toBe("breaking");
  expect(await verdictWith(["a", "c"])).not.toBe("clean");
  expect(await verdictWith(["a", "b"])).toBe("clean");
});
