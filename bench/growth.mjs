// Shapes of repository, each as a function of its size. Ten times the size may cost ten times as much, and no more.
import { change } from "./commands.mjs";
import { crd, filesOf, goModule, times, yaml } from "./fixtures.mjs";

const crds = (count, kilobytes, edit, prefix = "kind") =>
  filesOf(count, (index) => [`crds/${prefix}${index}.yaml`, crd(`${prefix}${index}`, kilobytes, edit)]);

function overlays(count) {
  const kustomization = (fields) => yaml({ kind: "Kustomization", ...fields });
  const layers = {
    "crds/kustomization.yaml": kustomization({ resources: times(10, (index) => `kind${index}.yaml`) }),
    ...filesOf(count, (index) => [
      `overlays/site${index}/kustomization.yaml`,
      kustomization({ resources: ["../../crds"], commonAnnotations: { site: `site${index}` } }),
    ]),
  };
  return change({ ...crds(10, 26), ...layers }, crds(10, 26, { maximum: 5 }));
}

/** A new generator rewords every CRD, adds a field to each, and breaks one. */
function regenerated(count) {
  const reworded = Object.entries(crds(count, 26, { added: 1 })).map(([path, text]) => [
    path,
    text.replaceAll("See the manual", "See the reference"),
  ]);
  return change(crds(count, 26), { ...Object.fromEntries(reworded), ...crds(1, 26, { maximum: 5 }) });
}

function findings(count) {
  const withLimits = (most) => {
    const field = (index) =>
      ["", `limit${index}:`, `  maximum: ${most + index}`, "  type: integer"].join("\n              ");
    return { "crd.yaml": crd("widget", 10).replace(/(?=\n {14}replicas:)/, times(count, field).join("")) };
  };
  return change(withLimits(10), withLimits(5));
}

function replaced(count) {
  const removed = Object.fromEntries(Object.keys(crds(count, 1)).map((path) => [path, null]));
  return change(crds(count, 1), { ...removed, ...crds(count, 1, {}, "other") });
}

function chartObjects(count) {
  const withPort = (port) => ({
    "Chart.yaml": "apiVersion: v2\nname: widget\nversion: 1.0.0\n",
    "templates/_helpers.tpl": `{{- define "port" -}}${port}{{- end }}\n`,
    ...filesOf(count, (index) => [
      `templates/service${index}.yaml`,
      `apiVersion: v1\nkind: Service\nmetadata:\n  name: s${index}\nspec:\n  ports:\n  - port: {{ include "port" . }}\n`,
    ]),
  });
  return change(withPort(80), withPort(8080));
}

/** One value in twenty is renamed. */
function chartValues(count) {
  const withKeys = (keyOf) => ({
    "Chart.yaml": "apiVersion: v2\nname: widget\nversion: 1.0.0\n",
    "values.yaml": yaml(filesOf(count, (index) => [keyOf(index), `text${index}`])),
    ...filesOf(count / 20, (file) => [
      `templates/map${file}.yaml`,
      `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: m${file}\ndata:\n${times(20, (index) => `  k${index}: {{ .Values.${keyOf(file * 20 + index)} | quote }}\n`).join("")}`,
    ]),
  });
  return change(
    withKeys((index) => `key${index}`),
    withKeys((index) => (index % 20 === 0 ? `renamed${index}` : `key${index}`)),
  );
}

const goFiles = (count) => change(goModule(count, "workers"), { "main.go": goModule(count, "threads")["main.go"] });

export const SHAPES = [
  ["overlays over 10 CRDs", 100, overlays],
  ["CRDs of 26 kB, all regenerated", 2000, regenerated],
  ["findings in one file", 3000, findings],
  ["CRDs removed, and as many added", 1000, replaced],
  ["changed objects in a chart", 2000, chartObjects],
  ["values in a chart, one in twenty renamed", 2000, chartValues],
  ["Go files behind a removed flag", 5000, goFiles],
];
