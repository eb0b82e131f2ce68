import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { createTar } from "nanotar";
import { readChart } from "../../src/install/helm/chart.ts";
import { render } from "../../src/install/helm/render.ts";
import { memoryTree } from "../../src/tree/tree.ts";
import { parseYaml, toYaml } from "../../src/yaml/parse.ts";
import { crdWith, limited } from "./manifests.ts";

export const chartFile = (name, more = "") =>
  `apiVersion: v2\nname: ${name}\nversion: 1.10.0\nappVersion: "2.0"\n${more}`;
const configMap = (name, data) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n${data}\n`;

const EXPRESSIONS = [
  ".Chart.Name | upper | trunc 3",
  'printf "%s-%s|%d|%v|%5s|%q" .Chart.Version .Chart.AppVersion 3 .Values.big "a" "b"',
  '.Values.missing | default "fallback"',
  'ternary "a" "b" (and .Values.on1 (not .Values.empty))',
  "coalesce .Values.empty .Values.list",
  'include "name" (dict "name" "x")',
  "tpl .Values.templated .",
  'index .Values.map "b-c"',
  'dig "a" "x" "none" .Values.map',
  'keys .Values.map | sortAlpha | join ","',
  'mergeOverwrite (deepCopy .Values.map) (dict "a" (dict "z" 1)) | toJson',
  'merge (dict "a" 1) (dict "a" 2 "b" 3) | toJson',
  "toYaml .Values.map | fromYaml | toJson",
  "append .Values.list 3 | uniq | rest | toJson",
  'splitList "." "a.b.c" | last',
  `regexReplaceAll "(a+)b" "aab-ab" "\${1}c"`,
  '"a_b" | replace "_" "-" | trimSuffix "-b" | b64enc | sha256sum',
  "add 1 (mul 2 (int .Values.count)) | toString",
  'semverCompare ">=1.21-0" .Capabilities.KubeVersion.Version',
  '.Capabilities.APIVersions.Has "policy/v1"',
  'kindIs "map" .Values.map',
  'hasKey .Values "empty"',
  '.Files.Get "files/a.txt" | trim',
  ".Template.Name",
  ".Values.sub.inherited",
  "until 3",
  'omit .Values.map "a"',
  'or "" 0 "last"',
];

const packaged = {
  "Chart.yaml": chartFile("packed"),
  "templates/a.yaml": configMap("packed", "  a: {{ .Values.global.shared | quote }}"),
};

/** A chart that uses every kind of construct that upgate evaluates. */
export const CHART = {
  "Chart.yaml": chartFile(
    "widget",
    "dependencies:\n- {name: sub, version: 1.10.0}\n- {name: sub, alias: idle, version: 1.10.0, condition: idle.enabled}\n- {name: packed, version: 1.10.0}\n",
  ),
  "values.yaml": `on1: true\nempty: ""\ncount: 4\nbig: 1000000\nlist: [1, 1, b]\nmap: {a: {x: "y"}, b-c: "on"}\ntemplated: "{{ .Release.Name }}"\nglobal: {shared: top}\nsub: {own: given}\nidle: {enabled: false}\nmost: 10\n`,
  "files/a.txt": "text\n",
  "files/crd.yaml": toYaml(crdWith("{type: string}", { group: "example.org" })),
  "crds/crd.yaml": toYaml(crdWith("{type: string}", { group: "example.net" })),
  "templates/_helpers.tpl": '{{/* A comment }} */}}\n{{- define "name" -}}\n{{ .name }}-name\n{{- end }}\n',
  "templates/expressions.yaml": configMap(
    "expressions",
    EXPRESSIONS.map((expression, index) => `  e${index}: {{ ${expression} | toString | quote }}`).join("\n"),
  ),
  "templates/flow.yaml": configMap(
    "flow",
    `{{- $last := "" }}
{{- range $key, $value := .Values.map }}
  {{ $key }}: {{ toJson $value | squote }}
{{- $last = $key }}
{{- end }}
  last: {{ $last }}
  loop: "{{ range .Values.list }}{{ if eq (toString .) "b" }}{{ break }}{{ end }}{{ . }}{{ $.Values.count }}{{ else }}none{{ end }}"
  chain: {{ with .Values.empty }}a{{ else with .Values.count }}c{{ . }}{{ else }}d{{ end }}
  braces: '{{ "{{" }} {{\`}}\`}}'
  block: |
    {{- toYaml .Values.map | nindent 4 }}`,
  ),
  "templates/crd.yaml": `{{- if .Values.on1 }}\n${limited(10).replace("maximum: 10", "maximum: {{ .Values.most }}")}{{- end }}\n`,
  "templates/files.yaml":
    '{{- range $path, $_ := .Files.Glob "files/*.yaml" }}\n---\n{{ $.Files.Get $path }}\n{{- end }}\n',
  "charts/sub/Chart.yaml": chartFile("sub"),
  "charts/sub/values.yaml": "own: default\ninherited: below\n",
  "charts/sub/templates/a.yaml": configMap("{{ .Chart.Name }}", "  a: {{ .Values.own }}-{{ .Values.global.shared }}"),
  "charts/packed-1.10.0.tgz": gzipSync(
    createTar(Object.entries(packaged).map(([name, data]) => ({ name: `packed/${name}`, data }))),
  ),
};

const SCHEMA = "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/size";
const patchOf = (spec) =>
  `apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n  name: widgets.example.com\nspec: ${spec}\n`;

/** An overlay with every kind of patch. */
export const KUSTOMIZATION = {
  "base/kustomization.yaml":
    "resources: [crd.yaml, other.yaml, deployment.yaml]\npatchesStrategicMerge: [names.yaml]\nnamePrefix: base-\n",
  "base/crd.yaml": limited(10),
  "base/other.yaml": toYaml(crdWith("{type: string}", { group: "example.org" })),
  "base/names.yaml": patchOf("{names: {shortNames: [wd]}}"),
  "base/deployment.yaml":
    "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: widget}\nspec: {selector: {matchLabels: {app: widget}}}\n",
  "webhook/kustomization.yaml":
    "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\npatches: [{path: patch.yaml}]\n",
  "webhook/patch.yaml": patchOf(
    "{conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: 'https://example.com'}}}}",
  ),
  "overlay/limit.json": JSON.stringify([{ op: "replace", path: `${SCHEMA}/maximum`, value: 7 }]),
  "overlay/kustomization.yaml": `resources: [../base]
components: [../webhook]
nameSuffix: -prod
labels: [{pairs: {tier: control}, includeSelectors: true}]
patchesJson6902:
- {path: limit.json, target: {group: apiextensions.k8s.io, version: v1, kind: CustomResourceDefinition, name: widgets.example.com}}
patches:
- target: {kind: CustomResourceDefinition, name: ".*com"}
  patch: |-
    - {op: add, path: ${SCHEMA}/minimum, value: 1}
    - {op: add, path: /spec/names/shortNames/-, value: w}
    - {op: add, path: /metadata/annotations/a, value: b}
- patch: |-
    $patch: delete
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.org}
`,
};

export function rendered(files, values = {}, folder = "") {
  return render(readChart(memoryTree(files), folder), { cluster: { minor: 34, installed: undefined }, values });
}

export const BUILDS = parseYaml(readFileSync(join(import.meta.dirname, "../install/kustomize/builds.yaml"), "utf8"));
