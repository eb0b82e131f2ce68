import { exampleFiles } from "../../src/rulebook/example.ts";
import { checkSources } from "../../src/run/start.ts";
import { memoryTree } from "../../src/tree/tree.ts";
import { parseYaml, toYaml } from "../../src/yaml/parse.ts";

export const FILE = "config/crd/widgets.yaml";

export const yaml = (text) => (typeof text === "string" ? parseYaml(text) : text);

export function version(name, spec, more = {}) {
  return {
    name,
    served: true,
    storage: true,
    schema: { openAPIV3Schema: { type: "object", properties: { spec: yaml(spec) } } },
    ...more,
  };
}

export function crdOf(versions, more = {}) {
  const spec = {
    group: "example.com",
    scope: "Namespaced",
    names: { kind: "Widget", plural: "widgets" },
    versions,
    ...more,
  };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${spec.names.plural}.${spec.group}` },
    spec,
  };
}

/** A CRD with one field, `spec.size`. */
export const crdWith = (field, more = {}) =>
  crdOf([version("v1", { type: "object", properties: { size: yaml(field) } })], more);

export const limited = (maximum) => toYaml(crdWith({ type: "integer", maximum }));

/** Compares two sets of files, with no git. Anything but text is written as YAML. */
export function compare(base, head, options = {}) {
  const tree = (files) =>
    memoryTree(
      Object.fromEntries(
        Object.entries(files).map(([path, content]) => [
          path,
          typeof content === "string" || Buffer.isBuffer(content) ? content : toYaml(content),
        ]),
      ),
    );
  return checkSources(
    {
      base: tree(base),
      head: tree(head),
      mode: "pr",
      configFile: ".upgate.yaml",
      configText: (side) => side.read(".upgate.yaml"),
    },
    options,
  );
}

export const compareFields = (before, after) => compare({ [FILE]: crdWith(before) }, { [FILE]: crdWith(after) });

export const rulesOf = ({ findings }) => findings.filter(({ level }) => level !== "note").map(({ rule }) => rule);

/** A Deployment that the server takes. `patch` is merged over it. */
export const deploymentWith = (patch = "{}") =>
  exampleFiles(["files", `{a.yaml: {$deployment: ${patch}}}`, "{}"]).base["a.yaml"];

export const selecting = (app) =>
  deploymentWith(`{spec: {selector: {matchLabels: {app: ${app}}}, template: {metadata: {labels: {app: ${app}}}}}}`);

/** The files of a bundle of one version, under `root`. `spec` and `metadata` are more of its CSV's, as YAML. */
export function bundleIn(root, version, { spec = "", metadata = "" } = {}) {
  const csv = `{metadata: {name: widget.v${version}, ${metadata}}, spec: {version: ${version}, ${spec}}}`;
  const files = Object.entries(exampleFiles(["csv", "{}", csv]).head);
  return Object.fromEntries(files.map(([path, text]) => [path.replace("bundle", root), text]));
}
