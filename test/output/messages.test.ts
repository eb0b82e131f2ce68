import { expect, test } from "vitest";
import { settingsInWords } from "../../src/model/message.ts";
import { explanation } from "../../src/output/explain.ts";
import { renderNotes } from "../../src/output/notes.ts";
import { RULES } from "../../src/rulebook/rules.ts";
import { compare, compareFields, crdOf, FILE, limited, selecting, version } from "../support/manifests.ts";
import { folderWith } from "../support/repository.ts";

const messageOn = async (before, after) => (await compareFields(before, after)).findings[0].message;
const LONG = "x".repeat(300);

test("of two long defaults, the part that differs is shown", async () => {
  const object = (mode) => ({
    type: "object",
    "x-kubernetes-preserve-unknown-fields": true,
    default: { a: LONG, b: { mode } },
  });
  expect(await messageOn(object("fast"), object("slow"))).toContain(
    '{"b":{"mode":"slow"},…}; it defaulted to {"b":{"mode":"fast"},…}',
  );
  const text = (end) => ({ type: "string", default: LONG + end });
  expect(await messageOn(text("fast"), text("slow"))).toMatch(/xslow"; it defaulted to ….*xfast"/);
});

test("a rule is shown whole and by its own message, which doesn't change the fingerprint", async () => {
  const rule = Array.from({ length: 20 }, (_, index) => `self != ${index}`).join(" && ");
  const found = async (more) =>
    (await compareFields({ type: "integer" }, { type: "integer", "x-kubernetes-validations": [{ rule, ...more }] }))
      .findings[0];
  const [plain, worded] = [await found({}), await found({ message: "Small sizes are reserved." })];
  expect(worded.message).toContain(`\`${rule}\` ("Small sizes are reserved")`);
  expect(worded.fingerprint).toBe(plain.fingerprint);
});

test.each([
  ["{type: integer, maximum: 5}", "{type: integer, maximum: 10}", "now allows at most 10; it allowed 5."],
  ["{type: string, minLength: 3}", "{type: string}", "no longer has a minLength; it needed at least 3 characters."],
  [
    "{type: object}",
    "{type: object, properties: {a: {type: integer, default: 7}}}",
    "existing objects get its default, 7.",
  ],
])("%s to %s gives its numbers", async (before, after, words) =>
  expect(await messageOn(before, after)).toContain(words),
);

test.each([
  ["Deprecated: use b.", true],
  ["The size. This field is deprecated, and goes in v2.", true],
  ["Size is deprecated in favour of b.", true],
  ["WARNING: '.size' is deprecated since v2.", true],
  ["It replaces the deprecated field b.", false],
])("the description %j deprecates a field: %s", async (description, deprecates) => {
  const report = await compareFields({ type: "integer", description: "The size." }, { type: "integer", description });
  expect(renderNotes(report).includes("### Plan to stop using these\n")).toBe(deprecates);
});

test("versions that many CRDs drop are one finding each, and the notes have the steps for every CRD", async () => {
  const side = (...old) =>
    Object.fromEntries(
      ["Widget", "Gadget", "Gizmo"].map((kind) => [
        `${kind}.yaml`,
        crdOf(
          [
            version("v1", { type: "object" }),
            ...old.map((name) => version(name, { type: "object" }, { served: false, storage: false })),
          ],
          {
            names: { kind, plural: `${kind.toLowerCase()}s` },
          },
        ),
      ]),
    );
  const report = await compare(side("v1alpha1", "v1alpha2"), side());
  expect(report.findings.map(({ repeats }) => repeats.length)).toEqual([2, 2]);
  expect(renderNotes(report).match(/for crd in .*/g)).toEqual([
    "for crd in gadgets.example.com gizmos.example.com widgets.example.com; do",
  ]);
});

test("the notes go by task, and say to apply crds/ by hand", async () => {
  const side = (most, app) => ({
    "red/Chart.yaml": "{apiVersion: v2, name: red, version: 1.0.0}",
    "red/crds/crd.yaml": limited(most),
    "red/templates/deployment.yaml": selecting(app),
  });
  const notes = renderNotes(await compare(side(9, "a"), side(5, "b")));
  expect(notes.match(/^#+ .*/gm)).toEqual([
    "## Upgrading",
    "### Correct your objects",

    "### Recreate objects that can't be updated",

    "### Apply the CRDs by hand",
  ]);
  expect(notes).toMatch(/kubectl delete deployment widget[\s\S]*kubectl apply --server-side .*red\/crds/);
});

test("--objects says how many it tried, and which were invalid already", async () => {
  const widget = (name, size) =>
    `{apiVersion: example.com/v1, kind: Widget, metadata: {name: ${name}}, spec: {size: ${size}}}`;
  const folder = folderWith({
    "a.yaml": widget("small", 1),
    "b.yaml": widget("huge", 99),
    "c.yaml": "{apiVersion: v1, kind: Pod}",
  });
  const { notices } = await compare({ [FILE]: limited(9) }, { [FILE]: limited(9) }, { objects: [folder] });
  expect(notices).toEqual([
    "Tried 2 of your 3 objects, of which 1 was already invalid. No CRD of the base serves the rest: Pod in v1.",
    "Widget huge (b.yaml:1) is invalid already: spec.size is too large.",
  ]);
});

test("explain shows a diff of real files", () => {
  for (const rule of RULES)
    expect(explanation(rule), rule.id).not.toMatch(
      /\$(crd|field|csv|kudo|chart|deployment|service|package|channels|\d)/,
    );
  expect(explanation(RULES.find(({ id }) => id === "crd/maximum-lowered"))).toMatch(
    /^ {2}- +maximum: 10\n {2}\+ +maximum: 5$/m,
  );
});

test("a value that is null isn't called set", () =>
  expect(settingsInWords({ a: 1, b: false, c: null })).toBe("a set, and b switched off, and c set to null"));
