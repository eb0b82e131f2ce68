// A rule's example is two short snippets. This file says what whole files they stand for, so that each can be run.
import { createHash } from "node:crypto";

import {
  entriesOf,
  get,
  isObject,
  type Json,
  type JsonObject,
  listAt,
  mergePatch,
  objectAt,
  textAt,
  without,
} from "../data/json.ts";
import type { Rule } from "../model/finding.ts";
import type { Example, ExampleKind } from "../model/rule.ts";
import { parseYaml, toYaml } from "../yaml/parse.ts";

export type Files = Record<string, string>;

function crd(patch: Json, field: Json = { type: "integer" }): Json {
  const plain = {
    group: "example.com",
    scope: "Namespaced",
    names: { kind: "Widget", plural: "widgets" },
    versions: [{ name: "v1", storage: true }],
  };
  const spec = objectAt(mergePatch(plain, patch));
  const versions = listAt(spec, "versions").map((version) => {
    const properties = { spec: { type: "object", properties: { size: get(version, "$field") ?? field } } };
    return {
      served: true,
      storage: false,
      ...without(objectAt(version), ["$field"]),
      schema: { openAPIV3Schema: { type: "object", properties } },
    };
  });
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `widgets.${spec.group}` },
    spec: { ...spec, versions },
  };
}

function csv(patch: Json): Json {
  const spec = {
    version: "1.0.0",
    installModes: ["OwnNamespace", "AllNamespaces"].map((type) => ({ type, supported: true })),
    customresourcedefinitions: { owned: [{ name: "widgets.example.com", version: "v1", kind: "Widget" }] },
    install: { strategy: "deployment", spec: { deployments: [{ name: "widget" }] } },
  };
  return mergePatch(
    {
      apiVersion: "operators.coreos.com/v1alpha1",
      kind: "ClusterServiceVersion",
      metadata: { name: "widget.v1.0.0" },
      spec,
    },
    patch,
  );
}

function operator(patch: Json): Json {
  const plans = { deploy: { phases: [{ name: "main", steps: [{ name: "all", tasks: ["app"] }] }] } };
  return mergePatch(
    {
      name: "queue",
      operatorVersion: "1.0.0",
      appVersion: "2.0.0",
      kubernetesVersion: "1.16.0",
      tasks: [{ name: "app", kind: "Dummy" }],
      plans,
    },
    patch,
  );
}

const SERVICE = {
  apiVersion: "v1",
  kind: "Service",
  metadata: { name: "widget" },
  spec: { selector: { app: "widget" }, ports: [{ port: 443 }] },
};

function deployment(patch: Json): Json {
  const labels = { app: "widget" };
  const template = {
    metadata: { labels },
    spec: { containers: [{ name: "manager", image: "example.com/widget:1.0.0" }] },
  };
  return mergePatch(
    {
      apiVersion: "apps/v1",
      kind: "Deployment",
      metadata: { name: "widget" },
      spec: { selector: { matchLabels: labels }, template },
    },
    patch,
  );
}

function bundle(patch: JsonObject): Record<string, Json> {
  const annotations = {
    "operators.operatorframework.io.bundle.package.v1": patch.$package ?? "widget",
    "operators.operatorframework.io.bundle.channels.v1": patch.$channels ?? "stable",
  };
  return {
    "bundle/manifests/widget.clusterserviceversion.yaml": csv(without(patch, ["$package", "$channels"])),
    "bundle/manifests/crd.yaml": crd({}),
    "bundle/metadata/annotations.yaml": { annotations },
  };
}

function catalog(channels: Json): string {
  const nameOf = (version: Json | undefined): string | undefined => (version ? `widget.v${version}` : undefined);
  const entries = new Map(
    entriesOf(channels)
      .flatMap(([, list]) => listAt(list))
      .map((entry) => [textAt(entry, "name") ?? "", entry]),
  );
  const blobs: Json[] = [
    { schema: "olm.package", name: "widget", defaultChannel: entriesOf(channels)[0]?.[0] ?? "" },
    ...entriesOf(channels).map(([name, list]) => ({
      schema: "olm.channel",
      name,
      package: "widget",
      entries: listAt(list).map((entry) => ({
        ...without(objectAt(entry), ["image"]),
        name: nameOf(get(entry, "name")),
        replaces: nameOf(get(entry, "replaces")),
      })),
    })),
    ...[...entries].map(([version, entry]) => ({
      schema: "olm.bundle",
      name: nameOf(version),
      package: "widget",
      image: get(entry, "image") ?? `example.com/widget:v${version}`,
      properties: [{ type: "olm.package", value: { packageName: "widget", version } }],
    })),
  ];
  return blobs.map((blob) => toYaml(blob)).join("---\n");
}

function expanded(content: Json): Json {
  if (!isObject(content)) return content;
  const { $crd, $field, $csv, $kudo, $deployment, $chart, $service } = content;
  if (content.$annotations)
    return mergePatch(expanded(without(content, ["$annotations"])), {
      metadata: { annotations: content.$annotations },
    });
  if ($deployment) return deployment($deployment);
  if ($chart) return mergePatch({ apiVersion: "v2", name: "widget", version: "1.0.0" }, $chart);
  if ($service) return mergePatch(SERVICE, $service);
  return $crd ? crd($crd) : $field ? crd({}, $field) : $csv ? csv($csv) : $kudo ? operator($kudo) : content;
}

function contentsOf(kind: ExampleKind, value: Json): Record<string, Json> {
  if (value === null) return {};
  if (kind === "field") return { "crd.yaml": crd({}, value) };
  if (kind === "crd") return { "crd.yaml": crd(value) };
  if (kind === "csv") return bundle(objectAt(value));
  if (kind === "catalog") return { "catalog/widget/catalog.yaml": catalog(value) };
  if (kind === "kudo")
    return {
      "queue/operator.yaml": operator(without(objectAt(value), ["parameters"])),
      "queue/params.yaml": { parameters: listAt(value, "parameters") },
    };
  return Object.fromEntries(entriesOf(value).map(([path, content]) => [path, expanded(content)]));
}

/** Text that doesn't compress. */
const noise = (): string => createHash("shake256", { outputLength: 800_000 }).digest("base64");

export function exampleFiles([kind, before, after]: Example): {
  readonly base: Files;
  readonly head: Files;
  readonly released?: Files;
} {
  const [first = null, last = null] = [before, after].map((snippet) =>
    parseYaml(snippet.replace("$300_KB_OF_TEXT", () => "x".repeat(300_000)).replace("$1_MB_OF_NOISE", noise)),
  );
  const [start = {}, merged] = (kind === "merged" ? listAt(first) : [first]).map((part) => contentsOf(kind, part));
  const [base, changes] = [{ ...start, ...merged }, contentsOf(kind, last)];
  const written = (contents: Record<string, Json>): Files =>
    Object.fromEntries(
      entriesOf(contents).flatMap(([path, content]) =>
        content === null
          ? []
          : [
              [
                path,
                typeof content === "string"
                  ? content
                  : path.endsWith(".json")
                    ? JSON.stringify(content)
                    : toYaml(content),
              ],
            ],
      ),
    );
  return {
    base: written(base),
    head: written(["files", "tagged", "merged"].includes(kind) ? { ...base, ...changes } : changes),
    ...(merged && { released: written(start) }),
  };
}

/** The files of the example that a rule must not fire on. */
export function nearMissFiles({ example, nearMiss }: Rule): ReturnType<typeof exampleFiles> {
  const [kind, before, after] = example;
  if (nearMiss !== undefined)
    return exampleFiles([
      kind,
      before,
      typeof nearMiss === "string" ? nearMiss : after.replace(nearMiss[0], () => nearMiss[1]),
    ]);
  const { base, head } = exampleFiles(example);
  return { base: head, head: base };
}
