import { expect, test } from "vitest";
import { mergePatch } from "../../../src/data/json.ts";
import { toYaml } from "../../../src/yaml/parse.ts";
import { compare, crdWith, FILE, limited } from "../../support/manifests.ts";

const project = (schema, field, version) => ({
  [FILE]: crdWith(schema),
  "go.mod": `module example.com/widget\n\nrequire example.org/thermo ${version}\n`,
  "api/v1/types.go": `// +groupName=example.com
package v1

import (
	thermo "example.org/thermo/api/v1"
	corev1 "k8s.io/api/core/v1"
)

type WidgetSpec struct {
	${field} \`json:"size,omitempty"\`
}

// +kubebuilder:object:root=true
type Widget struct {
	Spec WidgetSpec \`json:"spec,omitempty"\`
}
`,
});

test.each([
  ["its module moves", "Size *thermo.Mode", "v0.5.0", "warning"],
  ["its module stays", "Size *thermo.Mode", "v0.4.0", "breaking"],
  ["the field gains a marker", "// +kubebuilder:validation:Enum=a\n\tSize *thermo.Mode", "v0.5.0", "breaking"],
])("a field of another module's type is narrowed, and %s", async (_, field, version, verdict) => {
  const base = project("{type: string, enum: [a, b]}", "Size *thermo.Mode", "v0.4.0");
  expect((await compare(base, project("{type: string, enum: [a]}", field, version))).verdict).toBe(verdict);
});

test.each([
  ["corev1.VolumeResourceRequirements", "warning"],
  ["thermo.Resources", "breaking"],
])("resources lose their claims by becoming %s", async (type, verdict) => {
  const resources = (more) => `{type: object, properties: {limits: {type: string}, requests: {type: string}${more}}}`;
  const base = project(resources(", claims: {type: string}"), "Size corev1.ResourceRequirements", "v0.4.0");
  expect((await compare(base, project(resources(""), `Size ${type}`, "v0.4.0"))).verdict).toBe(verdict);
});

test.each([
  ["v0.16.1", "warning"],
  ["v0.14.0", "breaking"],
])("a field inside a type of Kubernetes becomes required under controller-gen %s", async (generator, verdict) => {
  const generated = (required, version) => {
    const files = project(
      `{type: object, required: [${required}], properties: {error: {type: string}}}`,
      "Size corev1.PortStatus",
      "v0.4.0",
    );
    const annotations = { "controller-gen.kubebuilder.io/version": version };
    return { ...files, [FILE]: mergePatch(files[FILE], { metadata: { annotations } }) };
  };
  expect((await compare(generated("", "v0.14.0"), generated("error", generator))).verdict).toBe(verdict);
});

test.each([
  ["Size corev1.LocalObjectReference", "clean"],
  ["// +structType=atomic\n\tSize corev1.LocalObjectReference", "warning"],
])("a reference comes to be merged as a whole, with %j", async (field, verdict) => {
  const reference = (more) => `{type: object, properties: {name: {type: string}}${more}}`;
  const base = project(reference(""), "Size corev1.LocalObjectReference", "v0.4.0");
  expect((await compare(base, project(reference(", x-kubernetes-map-type: atomic"), field, "v0.4.0"))).verdict).toBe(
    verdict,
  );
});

test.each([
  ["another project's CRD that comes with new fields", "other.example", true, "warning"],
  ["another project's CRD that is only trimmed", "other.example", false, "breaking"],
  ["a CRD of the project's own domain", "more.example.com", true, "breaking"],
])("a field goes from %s", async (_, group, grows, verdict) => {
  const files = (fields) => ({
    ...project("{type: string}", "Size string", "v0.4.0"),
    "deploy/gadgets.yaml": toYaml(crdWith(`{type: object, properties: {${fields}}}`))
      .replaceAll("example.com", group)
      .replaceAll("idget", "hatsit"),
  });
  const head = files(`a: {type: string}${grows ? ", replicas: {type: integer}" : ""}`);
  expect((await compare(files("a: {type: string}, b: {type: string}"), head)).verdict).toBe(verdict);
});

test.each([
  ["other.example", "hack", "clean"],
  ["other.example", "test-resources", "clean"],
  ["other.example", "deploy", "breaking"],
  ["more.example.com", "examples", "clean"],
  ["more.example.com", "config/crd/for-tests", "clean"],
  ["more.example.com", "internal/crd", "breaking"],
])("a CRD of %s is narrowed under %s, which gives %s", async (group, folder, verdict) => {
  const files = (most) => ({
    ...project("{type: string}", "Size string", "v0.4.0"),
    // A part of another kind, which only has the same name.
    "api/v1/parts.go": "package v1\n\ntype Whatsit struct {\n\tName string\n}\n",
    [`${folder}/crd.yaml`]: limited(most).replaceAll("example.com", group).replaceAll("idget", "hatsit"),
  });
  expect((await compare(files(10), files(5))).verdict).toBe(verdict);
});

test("a CRD that has a Go type counts, though it only lies among examples", async () => {
  const files = (most) => ({
    "go.mod": "module example.com/widget\n",
    "api/v1/types.go": "// +groupName=example.com\npackage v1\n\ntype Widget struct {\n\tmetav1.TypeMeta\n}\n",
    "examples/crd.yaml": limited(most),
  });
  expect((await compare(files(10), files(5))).verdict).toBe("breaking");
});

test.each([
  ["internal/crd", "clean"],
  ["config/crd", "breaking"],
])("beside an API of a real domain, a CRD of example.com under %s gives %s", async (folder, verdict) => {
  const files = (most) => ({
    "go.mod": "module widget.test/operator\n",
    "api/v1/doc.go": "// +groupName=widget.test\npackage v1\n",
    "internal/api/v1/doc.go": "// +groupName=example.com\npackage v1\n",
    [`${folder}/crd.yaml`]: limited(most),
  });
  expect((await compare(files(10), files(5))).verdict).toBe(verdict);
});
