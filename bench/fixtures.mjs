// Generated repositories that look like real operators' in size and shape.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { dump } from "js-yaml";

const scratch = mkdtempSync(join(tmpdir(), "upgate-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const filesOf = (count, make) => Object.fromEntries(times(count, make));
export const yaml = (value) => dump(value, { noRefs: true, seqNoIndent: true, lineWidth: -1 });

export function folderOf(files) {
  const folder = mkdtempSync(join(scratch, "tree-"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** A bare repository with one commit on main for each `{ files, tag }`; files are added to the commit before, and null deletes one. */
export function repositoryOf(commits) {
  const repo = folderOf({});
  const stream = commits.flatMap(({ files = {}, tag }, index) => [
    `commit refs/heads/main\nmark :${index + 1}\ncommitter Bench <bench@example.com> ${1_600_000_000 + index * 60} +0000\ndata 0\n`,
    ...Object.entries(files).map(([path, text]) =>
      text === null ? `D ${path}\n` : `M 644 inline ${path}\ndata ${Buffer.byteLength(text)}\n${text}\n`,
    ),
    tag ? `reset refs/tags/${tag}\nfrom :${index + 1}\n` : "",
  ]);
  execFileSync("git", ["init", "--quiet", "--bare", "--initial-branch=main", repo]);
  execFileSync("git", ["-C", repo, "fast-import", "--quiet"], { input: stream.join("") });
  execFileSync("git", ["-C", repo, "pack-refs", "--all"]);
  return repo;
}

/** No two subtrees are alike, within a CRD or between CRDs, which is harder on upgate than real ones are. */
export function crd(name, kilobytes, { maximum = 10, added = 0 } = {}) {
  const description = (path) =>
    `${path} of ${name} says how this part behaves.\nIt is optional, and the controller picks a value when it is left out.\nSee the manual for more.`;
  const leaf = (path, index) => ({ description: description(path), type: ["string", "integer", "boolean"][index % 3] });
  const object = (path, properties) => ({ description: description(path), properties, type: "object" });
  const part = (path) =>
    object(
      path,
      filesOf(6, (index) => [`field${index}`, leaf(`${path}.${index}`, index)]),
    );
  const section = (index) =>
    object(`s${index}`, {
      ...filesOf(4, (inner) => [`part${inner}`, part(`s${index}.${inner}`)]),
      ...(index < added && { extra: leaf("extra", 0) }),
    });
  const spec = object("spec", {
    replicas: { maximum, type: "integer" },
    ...filesOf(Math.ceil(kilobytes / 9.6), (index) => [`section${index}`, section(index)]),
  });
  const versions = [
    { name: "v1", schema: { openAPIV3Schema: { properties: { spec }, type: "object" } }, served: true, storage: true },
  ];
  return yaml({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${name}s.example.com` },
    spec: {
      group: "example.com",
      names: { kind: name.toUpperCase(), plural: `${name}s` },
      scope: "Namespaced",
      versions,
    },
  });
}

export function catalog(name, count) {
  const bundle = (index) => `${name}.v1.${index}.0`;
  const blobs = [
    { schema: "olm.package", name, defaultChannel: "stable" },
    {
      schema: "olm.channel",
      name: "stable",
      package: name,
      entries: times(count, (index) => ({ name: bundle(index), ...(index > 0 && { replaces: bundle(index - 1) }) })),
    },
    ...times(count, (index) => ({
      schema: "olm.bundle",
      name: bundle(index),
      package: name,
      image: `example.com/${bundle(index)}`,
      properties: [{ type: "olm.package", value: { packageName: name, version: `1.${index}.0` } }],
    })),
  ];
  return blobs.map(yaml).join("---\n");
}

export const channel = (count) =>
  yaml({
    name: "stable-4.2",
    versions: [...times(100, (patch) => `4.1.${patch}`), ...times(count, (patch) => `4.2.${patch}`)],
  });

export const blockedEdges = (count) =>
  filesOf(count, (index) => [
    `blocked-edges/${index}.yaml`,
    yaml({
      to: `4.${index % 17}.${Math.floor(index / 17)}`,
      from: `^4[.]1[.]${index % 50}[+].*$`,
      message: "A risk. ".repeat(40),
      matchingRules: [{ type: "Always" }],
    }),
  ]);

export function chart(templates, most) {
  const template = (index) =>
    `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}-${index}\n  labels:\n    {{- include "labels" . | nindent 4 }}\ndata:\n{{- range $key, $value := .Values.data }}\n  {{ $key }}: {{ $value | quote }}\n{{- end }}\n`;
  return {
    "Chart.yaml": "apiVersion: v2\nname: widget\nversion: 1.0.0\n",
    "values.yaml": yaml({ most, data: filesOf(20, (index) => [`key${index}`, index]) }),
    "templates/_helpers.tpl":
      '{{- define "labels" -}}\napp: {{ .Chart.Name }}\nchart: {{ printf "%s-%s" .Chart.Name .Chart.Version | trunc 63 }}\n{{- end }}\n',
    "templates/crd.yaml": crd("widget", 100).replace("maximum: 10", "maximum: {{ .Values.most }}"),
    ...filesOf(templates - 1, (index) => [`templates/map${index}.yaml`, template(index)]),
  };
}

/** A program with one flag, which imports packages of twenty files. One file in a hundred declares a metric. */
export function goModule(count, flag, limit = 3) {
  const packages = times(count / 20, (index) => `\t_ "example.com/widget/pkg/p${index}"\n`).join("");
  const reconciler = (index) =>
    times(30, (step) => `func step${index}x${step}(count int) bool {\n\treturn count > ${limit}\n}\n`).join("\n");
  const metric = (index) =>
    `import "github.com/prometheus/client_golang/prometheus"\n\nvar total = prometheus.NewCounter(prometheus.CounterOpts{Name: "widget_${index}_total"})\n\n`;
  return {
    "go.mod": "module example.com/widget\n",
    "main.go": `package main\n\nimport (\n\t"flag"\n${packages})\n\nfunc main() {\n\tflag.Int("${flag}", 1, "")\n}\n`,
    ...filesOf(count, (index) => [
      `pkg/p${Math.floor(index / 20)}/f${index}.go`,
      `package p\n\n${index % 100 === 0 ? metric(index) : ""}${reconciler(index)}`,
    ]),
  };
}
