import { expect, test } from "vitest";
import {
  compare,
  compareFields,
  crdOf,
  crdWith,
  FILE,
  limited,
  rulesOf,
  version,
  yaml,
} from "../../support/manifests.ts";
import { folderWith } from "../../support/repository.ts";
import { ruledBy } from "../../support/server-facts.ts";

const withVersion = (more, field = "{type: object}") => ({ [FILE]: crdOf([version("v1", field, yaml(more))]) });
const messagesOf = ({ findings }) => findings.filter(({ level }) => level !== "note").map(({ message }) => message);

test("a scale subresource that loses its selector says so", async () => {
  const scale = (more) =>
    withVersion(`{subresources: {scale: {specReplicasPath: .spec.a, statusReplicasPath: .status.a${more}}}}`);
  expect(messagesOf(await compare(scale(", labelSelectorPath: .status.b"), scale("")))).toEqual([
    expect.stringContaining("labelSelectorPath"),
  ]);
});

test("a key of a version that upgate doesn't know is only news if it changes", async () => {
  const base = withVersion("{future: 1}");
  expect(rulesOf(await compare(base, withVersion("{future: 1}", "{type: object, description: A.}")))).toEqual([]);
  expect(rulesOf(await compare(base, withVersion("{future: 2}")))).toEqual(["crd/unknown-change"]);
});

test("a legacy CRD's columns are no unknown change", async () => {
  const legacy = (name) => ({
    [FILE]: {
      ...crdOf([{ name: "v1", served: true, storage: true }], {
        additionalPrinterColumns: [{ name, type: "string", JSONPath: ".a" }],
      }),
      apiVersion: "apiextensions.k8s.io/v1beta1",
    },
  });
  expect(rulesOf(await compare(legacy("A"), legacy("B")))).toEqual([]);
});

test("a field that becomes an embedded resource isn't called safe", async () => {
  const object =
    "type: object, x-kubernetes-preserve-unknown-fields: true, required: [apiVersion, kind], properties: {apiVersion: {type: string, enum: [v1]}, kind: {type: string, enum: [Pod]}}";
  const report = await compareFields(`{${object}}`, `{${object}, x-kubernetes-embedded-resource: true}`);
  expect(messagesOf(report)).toContainEqual(
    expect.stringContaining("upgate can't tell if its apiVersion, kind and metadata"),
  );
});

test.each([
  [-2_147_483_648, []],
  [-2_147_483_649, ["crd/number-format-narrowed"]],
])("an int32 with the minimum %i gives %j", async (minimum, rules) => {
  const field = (limit) => ({ type: "integer", format: "int32", minimum: limit });
  expect(rulesOf(await compareFields(field(0), field(minimum)))).toEqual(rules);
});

test.each([
  ["{type: object, additionalProperties: {type: integer}}", "maxProperties"],
  ["{type: array, items: {type: integer}}", "maxItems"],
  ["{type: string}", "maxLength"],
])("a new %s under a rule is advised to get a %s", async (field, keyword) => {
  const config = { ".upgate.yaml": "rules: {api/unbounded-under-cel: warning}" };
  const report = await compare(config, { ...config, [FILE]: crdWith(ruledBy(field, "size(self) > 0")) });
  expect(messagesOf(report)).toEqual([expect.stringContaining(keyword)]);
});

test("your objects are counted, and none is called invalid that isn't", async () => {
  const objects = [
    folderWith({ "a.yaml": "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {size: 1}}" }),
  ];
  expect((await compare({ [FILE]: limited(10) }, { [FILE]: limited(5) }, { objects })).notices).toEqual([
    "Tried 1 of your 1 object.",
  ]);
});

test.each([
  ["crd.Spec.Conversion.Strategy = apiextensionsv1.WebhookConverter", "warning"],
  ["_ = crd.Spec.Conversion.Strategy == apiextensionsv1.WebhookConverter", "breaking"],
])("storage moves to a version that lacks a field, in an operator that runs %s: %s", async (statement, level) => {
  const files = (stored) => ({
    "main.go": `package main\n\nfunc main() {\n\t${statement}\n}\n`,
    [FILE]: crdOf([
      version("v1", { type: "object", properties: { size: { type: "integer" } } }, { storage: stored === "v1" }),
      version("v2", { type: "object" }, { storage: stored === "v2" }),
    ]),
  });
  const { findings } = await compare(files("v1"), files("v2"));
  expect(findings.find(({ rule }) => rule === "crd/storage-loses-data")).toMatchObject({ level });
});
