import { expect, test } from "vitest";
import { objectExample } from "../../../src/checks/examples.ts";
import { toYaml } from "../../../src/yaml/parse.ts";
import { chartFile } from "../../support/charts.ts";
import { compare, crdWith, limited, rulesOf } from "../../support/manifests.ts";

const projectWith = (kind, module = "v1.0.0") => ({
  "go.mod": `module widget.test/operator\n\nrequire example.org/other ${module}\n`,
  "api/v1/types.go": `// +groupName=widget.test\npackage v1\n\ntype ${kind} struct {\n\tmetav1.TypeMeta\n}\n`,
});

test.each([
  ["config/crd/external", "Gadget", "clean"],
  ["config/crd/external", "Widget", "breaking"],
  ["config/crd/bases", "Gadget", "breaking"],
])("a CRD under %s tightens, in a project whose Go type is %s", async (folder, kind, verdict) => {
  const files = (most) => ({ ...projectWith(kind), [`${folder}/crd.yaml`]: limited(most) });
  expect((await compare(files(10), files(5))).verdict).toBe(verdict);
});

test.each([
  ["Gadget", "clean"],
  ["Widget", "warning"],
])("a default comes with a module's new version, in a project whose Go type is %s", async (kind, verdict) => {
  const files = (module, schema) => ({ ...projectWith(kind, module), "deploy/crd.yaml": toYaml(crdWith(schema)) });
  const report = await compare(files("v1.0.0", "{type: integer}"), files("v1.1.0", "{type: integer, default: 1}"));
  expect(report.verdict).toBe(verdict);
});

test.each([
  ["Gadget", []],
  ["Widget", ["policy/sibling-chart-refused"]],
])("a loose CRD refuses a chart's object, in a project whose Go type is %s", async (kind, rules) => {
  const files = (size) => ({
    ...projectWith(kind),
    "config/crd/widgets.yaml": limited(5),
    "chart/Chart.yaml": chartFile("instance"),
    "chart/templates/a.yaml": objectExample("example.com/v1", "Widget", `spec: {size: ${size}}`),
  });
  expect(rulesOf(await compare(files(1), files(8)))).toEqual(rules);
});
