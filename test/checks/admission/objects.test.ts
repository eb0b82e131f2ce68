import { expect, test } from "vitest";
import { objectExample } from "../../../src/checks/examples.ts";
import { toYaml } from "../../../src/yaml/parse.ts";
import { chartFile } from "../../support/charts.ts";
import { compare, deploymentWith, yaml } from "../../support/manifests.ts";

const container = (fields) =>
  deploymentWith(`{spec: {template: {spec: {containers: [{name: a, image: a, ${fields}}]}}}}`);
const projecting = (source) =>
  deploymentWith(`{spec: {template: {spec: {volumes: [{name: a, projected: {sources: [{${source}}]}}]}}}}`);
const service = (port) => objectExample("v1", "Service", `spec: {ports: [{port: 80, ${port}}]}`);
const webhook = (fields) =>
  objectExample(
    "admissionregistration.k8s.io/v1",
    "ValidatingWebhookConfiguration",
    `webhooks: [{name: a.example.com, clientConfig: {url: "https://example.com"}, sideEffects: None, admissionReviewVersions: [v1], ${fields}}]`,
  );
const settings = (metadata) => objectExample("v1", "ConfigMap", "", metadata);

test.each([
  [service("targetPort: 0"), undefined],
  [service("targetPort: 65536"), "spec.ports[0].targetPort"],
  [service("protocol: HTTP"), "spec.ports[0].protocol"],
  [webhook("timeoutSeconds: 30"), undefined],
  [webhook("timeoutSeconds: 31"), "webhooks[0].timeoutSeconds"],
  [webhook("failurePolicy: Never"), "webhooks[0].failurePolicy"],
  [settings("annotations: {example.com/A: any text}"), undefined],
  [settings("annotations: {a b: c}"), "metadata.annotations"],
  [settings("finalizers: [example.com/a, example.com/b]"), undefined],
  [container("imagePullPolicy: Never"), undefined],
  [container("imagePullPolicy: Sometimes"), "imagePullPolicy"],
  [container("args: [a, b], command: [a, a]"), undefined],
  [container("resources: {requests: {cpu: 2}, limits: {cpu: 1}}"), "resources.requests.cpu"],
  [container("resources: {requests: {cpu: 2}, limits: {cpu: null}}"), "resources.requests.cpu"],
  [projecting("configMap: {name: a}, secret: {name: a}"), "sources[0]"],
  [projecting("configMap: {name: a}, clusterTrustBundle: {}"), undefined],
  [projecting("configMap: {name: a, items: [{key: a, path: a}, {key: b, path: a}]}"), "items[1].path"],
  [container("ports: [{containerPort: 1, hostPort: 1}, {containerPort: 2, hostPort: 1}]"), "ports[1].hostPort"],
  [container("ports: [{containerPort: 1, hostPort: 1}, {containerPort: 1, hostPort: 1, protocol: UDP}]"), undefined],
  [deploymentWith("{spec: {strategy: {type: Recreate, rollingUpdate: {maxSurge: 1}}}}"), "spec.strategy.rollingUpdate"],
])("%j is refused at %s", async (object, path) => {
  const chart = { "Chart.yaml": chartFile("widget") };
  const { findings } = await compare(chart, { ...chart, "templates/a.yaml": toYaml(yaml(object)) });
  expect(findings.filter(({ level }) => level === "blocker").map((finding) => finding.path)).toEqual(
    path ? [expect.stringContaining(path)] : [],
  );
});

test.each([
  ["CONFIG", ["kubernetes/object-refused"]],
  ["VOLUME", []],
])("a volume named config that becomes %s in a plain manifest gives %j", async (name, rules) => {
  const withVolume = (volume) => ({
    "deploy.yaml": toYaml(yaml(deploymentWith(`{spec: {template: {spec: {volumes: [{name: ${volume}}]}}}}`))),
  });
  const { findings } = await compare(withVolume("config"), withVolume(name));
  expect(findings.filter(({ level }) => level === "blocker").map(({ rule }) => rule)).toEqual(rules);
});

test.each(['{"$schema": 7}', '{"type": "object", "properties": {"size": {"$ref": ""}}}'])(
  "Helm refuses a chart whose schema is %s",
  async (schema) => {
    const chart = { "Chart.yaml": chartFile("widget"), "values.yaml": "size: 1\n" };
    expect((await compare(chart, { ...chart, "values.schema.json": schema })).verdict).toMatch(/blocker|breaking/);
  },
);

test("two containers of one name are refused under kubectl too", async () => {
  const running = (...names) => ({
    "deploy.yaml": deploymentWith(
      `{spec: {template: {spec: {containers: [${names.map((name) => `{name: ${name}, image: a}`)}]}}}}`,
    ),
  });
  expect((await compare(running("a"), running("a", "a"))).verdict).toBe("blocker");
});
