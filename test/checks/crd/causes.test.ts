import { expect, test } from "vitest";
import { differsOnlyInVersion } from "../../../src/data/operand-version.ts";
import { compare, compareFields, crdWith, FILE } from "../../support/manifests.ts";

const causesOf = async (before, after) =>
  (await compareFields(before, after)).findings.filter(({ level }) => level !== "note").map(({ cause }) => cause);
const ruled = (rule) => `x-kubernetes-validations: [{rule: "${rule}"}]`;
const STRINGS = "type: array, maxItems: 9, items: {type: string, maxLength: 9}";
const PAIR = "type: object, required: [a, b], properties: {a: {type: integer}, b: {type: integer}}";

test.each([
  ["type: integer", "minimum: 0", true],
  ["type: number", "minimum: 0, exclusiveMinimum: true", false],
  ["type: string", "minLength: 2", false],
  ["type: string", ruled("self != ''"), true],
  ["type: string", "pattern: '^[a-z]+$'", false],
  [STRINGS, "minItems: 1", true],
  ["type: object, additionalProperties: {type: string}", "minProperties: 1", true],
  ["type: object, properties: {a: {type: string}}", "minProperties: 1", false],
  [PAIR, ruled("self.a >= 0"), true],
  [PAIR, ruled("self.a >= self.b"), false],
])("{%s} with %s refuses only edge values: %s", async (field, more, isEdge) => {
  expect(await causesOf(`{${field}}`, `{${field}, ${more}}`)).toEqual([isEdge ? "edge-value" : "new-validation"]);
});

test.each([
  ["image", "redis:7", "redis:8", true],
  ["sidecar", "example.com:5000/a/b:latest", "example.com:5000/a/b:1.2@sha256:ab", true],
  ["version", "8.0", "8.4", true],
  ["tag", "bookworm", "trixie", true],
  ["url", "https://example.com/v1.2.3/a.tgz", "https://example.com/v1.3.0/a.tgz", true],
  ["servers", [{ version: "v1.2.0-rc.1" }], [{ version: "v1.2.0" }], true],
  ["image", "a/b:1.0.0", "a/c:1.0.0", false],
  ["address", "10.0.0.1", "10.0.0.2", false],
  ["address", "localhost:8080", "localhost:9090", false],
  ["ratio", "0.5", "0.7", false],
  ["minTLSVersion", "1.2", "1.3", false],
  ["version", "v1", "v2", false],
  ["replicas", 1, 3, false],
])("the default of %s, from %j to %j, follows a version: %s", (name, before, after, follows) => {
  expect(differsOnlyInVersion(name, before, after)).toBe(follows);
});

const objectOf = (names, more = {}) => ({
  type: "object",
  properties: { ...Object.fromEntries(names.split(" ").map((name) => [name, { type: "string" }])), ...more },
});
const POD = "activeDeadlineSeconds hostIPC hostPID nodeName readinessGates restartPolicy subdomain";
const NAMED = { type: "array", items: { ...objectOf("name"), required: ["name"] } };
const KEYED = { ...NAMED, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"] };

test.each([
  [
    "a pod spec's volumes become keyed",
    objectOf(POD, { volumes: NAMED }),
    objectOf(POD, { volumes: KEYED }),
    "upstream-type",
  ],
  ["the operator's own volumes do", objectOf("a", { volumes: NAMED }), objectOf("a", { volumes: KEYED }), "edge-value"],
  ["the operator's own workloadRef goes", objectOf("containers workloadRef"), objectOf("containers"), undefined],
  ["a field goes that was inlined beside a pod spec", objectOf(`${POD} size`), objectOf(POD), undefined],
  ["a source goes from something with a name", objectOf("name source"), objectOf("name"), undefined],
])("%s", async (_name, before, after, cause) => expect(await causesOf(before, after)).toEqual([cause]));

test("a field isn't newly declared if a sample already sets it to something else", async () => {
  const sample = {
    "sample.yaml": "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {size: {a: 1}}}",
  };
  const side = (names) => ({
    ...sample,
    [FILE]: crdWith({ ...objectOf(names), "x-kubernetes-preserve-unknown-fields": true }),
  });
  expect((await compare(side("b"), side("a b"))).verdict).toBe("breaking");
});
