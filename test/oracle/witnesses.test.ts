import { expect, test } from "vitest";
import { parseDocuments } from "../../src/yaml/document.ts";
import { casesIn } from "../support/cases.ts";
import { compare, compareFields, crdWith } from "../support/manifests.ts";
import { RULE_CHANGES } from "../support/rule-changes.ts";
import { useCluster } from "./cluster.ts";
import { expectedEffect } from "./replay.mjs";

const cluster = useCluster();
const crdIn = (files) =>
  Object.entries(files)
    .flatMap(([file, text]) => parseDocuments(file, text).documents)
    .find(({ value }) => value.kind)?.value;

/** The same CRD in v1, which is all that the server takes. */
function current(crd) {
  if (!crd?.apiVersion.endsWith("v1beta1")) return crd;
  const { version: name, validation, subresources, ...spec } = crd.spec;
  const keeping = (schema) => ({
    ...schema,
    ...(schema.type === "object" && {
      "x-kubernetes-preserve-unknown-fields": true,
      properties: Object.fromEntries(
        Object.entries(schema.properties ?? {}).map(([key, child]) => [
          key,
          key === "metadata" ? child : keeping(child),
        ]),
      ),
    }),
  });
  const versions = [
    {
      name,
      served: true,
      storage: true,
      subresources,
      schema: { openAPIV3Schema: keeping(validation?.openAPIV3Schema ?? { type: "object" }) },
    },
  ];
  return { ...crd, apiVersion: "apiextensions.k8s.io/v1", spec: { ...spec, versions } };
}

async function replay({ findings }, base, head) {
  const refusal = head && (await cluster.refusalOf(head));
  expect(
    findings.some(({ rule }) => /invalid|protected|over-budget|cel-too-new/.test(rule)),
    refusal,
  ).toBe(Boolean(refusal));
  const witnessed = findings.filter(({ witness }) => witness && !witness.since);
  if (witnessed.length === 0 || refusal) return;
  const [before, after] = [
    await cluster.install(base),
    head?.metadata.name === base.metadata.name ? await cluster.install(head) : undefined,
  ];
  for (const { witness, message } of witnessed)
    expect(await cluster.effectOn(witness, before, after), message).toBe(expectedEffect(witness));
}

test.each([...casesIn("crd"), ...casesIn("proofs")])("the server agrees on $name", async ({ base, head, witness }) => {
  const report = await compare(base, head);
  if (witness) expect(report.findings.some((finding) => finding.witness)).toBe(true);
  await replay(report, current(crdIn(base)), crdIn(head));
});

test.each(RULE_CHANGES)("the server agrees where %s", async (_name, before, after) => {
  await replay(await compareFields(before, after), crdWith(before), crdWith(after));
});
