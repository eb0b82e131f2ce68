// Changes that look refused, and that the real programs take.
import { expect, test } from "vitest";
import { claimExample, objectExample } from "../../src/checks/examples.ts";
import { chartFile } from "../support/charts.ts";
import {
  bundleIn,
  compare,
  crdOf,
  crdWith,
  deploymentWith,
  FILE,
  limited,
  rulesOf,
  selecting,
} from "../support/manifests.ts";

const balancer = (more) => ({
  "a.yaml": objectExample(
    "v1",
    "Service",
    `spec: {type: LoadBalancer, externalTrafficPolicy: Local, ports: [{port: 80}], ${more}}`,
  ),
});
const claiming = (more) => ({
  "a.yaml": objectExample(
    "apps/v1",
    "StatefulSet",
    `spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}},
      volumeClaimTemplates: [{metadata: {name: a}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}, ${more}}]}`,
  ),
});
const naming = (apiVersion) => ({
  "kustomization.yaml": `{resources: [a.yaml], vars: [{name: A, objref: {apiVersion: ${apiVersion}, kind: ConfigMap, name: widget}}]}`,
  "a.yaml": objectExample("v1", "ConfigMap"),
});
const hook = (events) => ({
  "Chart.yaml": chartFile("widget"),
  "templates/a.yaml": objectExample("v1", "ConfigMap", "", `annotations: {helm.sh/hook: ${events}}`),
});

const job = (more) => ({
  "Chart.yaml": chartFile("widget"),
  "templates/a.yaml": objectExample(
    "batch/v1",
    "Job",
    `spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}], ${more}}}}`,
  ),
});

test.each([
  ["a field behind a feature gate is dropped", job(""), job("hostnameOverride: a"), job("hostname: a")],
  [
    "a CSI driver's name may have capitals",
    ...["a.example.com", "A.example.com", "a_b.example.com"].map((driver, index) => ({
      ...job(`volumes: [{name: a, csi: {driver: ${driver}}}]`),
      ...(index === 0 && { "templates/a.yaml": objectExample("v1", "ConfigMap") }),
    })),
  ],
  [
    "a kustomization's configuration has keys in any letter case, and no others",
    ...["kind: A", "Kind: A", "name: a"].map((field) => ({
      "kustomization.yaml": "{resources: [a.yaml], configurations: [c.yaml]}",
      "a.yaml": objectExample("v1", "ConfigMap"),
      "c.yaml": `nameReference: [{${field}}]`,
    })),
  ],
  [
    "a node port of 0 asks for none",
    balancer(""),
    balancer("healthCheckNodePort: 0"),
    balancer("healthCheckNodePort: 30000"),
  ],
  ["a claim template's kind is overwritten", claiming(""), claiming("kind: Claim"), claiming("unknown: 1")],
  ["the core group may be spelt as empty", naming("v1"), naming("/v1"), naming("apps/v1")],
  [
    "a hook with no event is dropped",
    hook("pre-install"),
    hook("null"),
    { ...hook(""), "templates/a.yaml": objectExample("v1", "ConfigMap") },
  ],
])("%s", async (_, base, taken, refused) => {
  expect((await compare(base, taken)).verdict).not.toBe("blocker");
  expect((await compare(base, refused)).verdict).toBe("blocker");
});

test("a pod's old fault isn't new where its owner leaves a removed API", async () => {
  const nightly = (apiVersion, secret) => ({
    "a.yaml": objectExample(
      apiVersion,
      "CronJob",
      `spec: {schedule: '@daily', jobTemplate: {spec: {template: {spec: {restartPolicy: Never,
        containers: [{name: a, image: a, env: [{name: A, valueFrom: {secretKeyRef: {name: ${secret}, key: a}}}]}]}}}}}`,
    ),
  });
  const moved = nightly("batch/v1", "toBeFilled");
  expect((await compare(nightly("batch/v1beta1", "toBeFilled"), moved)).verdict).not.toBe("blocker");
  expect((await compare(nightly("batch/v1beta1", "secret"), moved)).verdict).toBe("blocker");
});

test("variants of a Service in one folder are each compared with themselves", async () => {
  const service = (app) => objectExample("v1", "Service", `spec: {selector: {app: ${app}}, ports: [{port: 80}]}`);
  const operator = (image) =>
    objectExample(
      "apps/v1",
      "Deployment",
      `spec: {selector: {matchLabels: {app: a}}, template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: ${image}}]}}}`,
    );
  const base = { "a.yaml": operator("a"), "b.yaml": service("a"), "c.yaml": service("other") };
  expect((await compare(base, { ...base, "a.yaml": operator("b") })).verdict).toBe("clean");
  expect((await compare(base, { ...base, "b.yaml": service("other") })).findings).toMatchObject([
    { rule: "kubernetes/reference-dangling", file: "b.yaml" },
  ]);
});

test("a claim that moves to another namespace is said to", async () => {
  const chart = (namespace) => ({
    "Chart.yaml": chartFile("widget"),
    "templates/a.yaml": claimExample("1Gi", `namespace: ${namespace}`),
  });
  expect((await compare(chart("one"), chart("other"))).findings[0].message).toContain("moves to another namespace");
});

test("an immutable field that the server never took may be corrected", async () => {
  const keeping = (policy) => ({
    "a.yaml": objectExample("storage.k8s.io/v1", "StorageClass", `provisioner: a, reclaimPolicy: ${policy}`),
  });
  expect((await compare(keeping("delete"), keeping("Delete"))).verdict).toBe("clean");
  expect((await compare(keeping("Retain"), keeping("Delete"))).verdict).toBe("blocker");
});

test.each([
  ["Never", "warning"],
  ["Always", "blocker"],
])("a changed Pod that restarts %s is a %s", async (policy, verdict) => {
  const running = (word) => ({
    "a.yaml": objectExample(
      "v1",
      "Pod",
      `spec: {restartPolicy: ${policy}, containers: [{name: a, image: a, args: [${word}]}]}`,
    ),
  });
  expect((await compare(running("a"), running("b"))).verdict).toBe(verdict);
});

test.each([
  ["$" + "{VERSION}", false],
  ["1.0.0", true],
])("a placeholder in a label of a chart whose version is %s is a blocker: %s", async (version, isBlocker) => {
  const base = { "Chart.yaml": `apiVersion: v2\nname: widget\nversion: ${version}\n` };
  const labelled = objectExample("v1", "ConfigMap", "", `labels: {version: "$\{VERSION}"}`);
  expect((await compare(base, { ...base, "templates/a.yaml": labelled })).verdict === "blocker").toBe(isBlocker);
});

test("a new overlay isn't blamed for a base that didn't build before", async () => {
  const base = {
    "base/kustomization.yaml": "resources: [../generated]",
    "other/kustomization.yaml": "resources: [../base]",
  };
  const overlay = (resource) => ({ ...base, "new/kustomization.yaml": `resources: [${resource}]` });
  expect(await compare(base, overlay("../base"))).toMatchObject({ verdict: "clean", passed: true });
  expect((await compare(base, overlay("../absent"))).verdict).toBe("blocker");
});

test.each([
  ["cp -R config/crd/ config/small", "clean"],
  ["mkdir config/small", "clean"],
  ["@echo a >config/small", "clean"],
  ["cat config/small/a.yaml", "blocker"],
])("a missing folder with %s in the Makefile gives %s", async (command, verdict) => {
  const base = { Makefile: `small:\n\t${command}\n` };
  expect((await compare(base, { ...base, "config/new/kustomization.yaml": "resources: [../small]" })).verdict).toBe(
    verdict,
  );
});

test("a Service that the base's webhooks lacked too isn't newly missing", async () => {
  const hook = (name, service) =>
    `{name: ${name}.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {name: ${service}, namespace: default}}}`;
  const chart = (...hooks) => ({
    "Chart.yaml": chartFile("widget"),
    "templates/metrics.yaml": objectExample("v1", "Service", "spec: {ports: [{port: 443}]}"),
    "templates/a.yaml": objectExample(
      "admissionregistration.k8s.io/v1",
      "ValidatingWebhookConfiguration",
      `webhooks: [${hooks}]`,
    ),
  });
  const verdictOn = async (service) =>
    (await compare(chart(hook("a", "own")), chart(hook("a", "own"), hook("b", service)))).verdict;
  expect([await verdictOn("own"), await verdictOn("other")]).toEqual(["clean", "breaking"]);
});

test("a flag whose package moves to another module isn't known to be gone", async () => {
  const main = (path) => `package main\n\nimport "${path}"\n\nfunc main() { setup.Flags() }\n`;
  const base = {
    "go.mod": "module example.com/widget\n",
    "main.go": main("example.com/widget/setup"),
    "setup/flags.go": 'package setup\n\nimport "flag"\n\nfunc Flags() { flag.Int("workers", 1, "") }\n',
  };
  const reportWith = (path) => compare(base, { "go.mod": base["go.mod"], "main.go": main(path) });
  expect(await reportWith("example.com/library/setup")).toMatchObject({
    findings: [],
    notices: [expect.stringContaining("--workers")],
  });
  expect((await reportWith("example.com/library/other")).findings).toMatchObject([{ rule: "go/flag-removed" }]);
});

test("values that only a base's old fault lets through never worked", async () => {
  const chart = (tag) => ({
    "Chart.yaml": chartFile("widget"),
    "values.yaml": "name: a",
    "templates/a.yaml": `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  image: {{ .Values.global.registry }}/{{ .Values.name }}:${tag}\n`,
  });
  expect((await compare(chart(1), chart(2))).findings.filter(({ level }) => level !== "note")).toEqual([]);
});

test("a CRD that a generator completes may use one more $ref", async () => {
  const referring = (...names) => ({
    [FILE]: crdWith({
      type: "object",
      properties: Object.fromEntries(names.map((name) => [name, { type: "object", $ref: "#/a" }])),
    }),
  });
  expect((await compare(referring("a"), referring("a", "b"))).verdict).not.toBe("blocker");
  expect((await compare(referring(), referring("b"))).verdict).toBe("blocker");
});

test("a nil pointer in a list's item isn't put down to a value that an earlier line read", async () => {
  const chart = (last) => ({
    "Chart.yaml": chartFile("widget"),
    "values.yaml": "{port: 1, roles: [{name: a}]}",
    "templates/a.yaml": `{{ range .Values.roles }}\n# {{ $.Values.port }}\n# ${last}\n{{ end }}`,
  });
  const { findings } = await compare(chart(""), chart("{{ .context.group }}"));
  expect(findings[0].message).toMatch(/nil pointer evaluating \.group\.$/);
});

test("an empty scope is Namespaced in v1beta1, and refused in v1", async () => {
  const legacy = `apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec: {group: example.com, version: v1, scope: "", names: {kind: Widget, plural: widgets}}
`;
  expect((await compare({}, { [FILE]: legacy })).verdict).not.toBe("blocker");
  expect((await compare({}, { [FILE]: crdWith({ type: "string" }, { scope: "" }) })).verdict).toBe("blocker");
});

test("a field that the server never knew isn't immutable", async () => {
  const binding = (more) => ({
    "role.yaml": `{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: a}, roleRef: {kind: Role, name: a${more}}}`,
  });
  expect(rulesOf(await compare(binding(", namespace: a"), binding("")))).toEqual([]);
});

test("the folder of a new version brings along the faults of the last one's", async () => {
  const faulty = deploymentWith("{spec: {template: {spec: {affinity: {nodeSelector: {}}}}}}");
  const rulesBeside = async (old) => {
    const base = { "operands/v1.0.0/a.yaml": old };
    return rulesOf(await compare(base, { ...base, "operands/v1.1.0/a.yaml": faulty }));
  };
  expect(await rulesBeside(faulty)).toEqual([]);
  expect(await rulesBeside(deploymentWith())).toEqual(["kubernetes/object-refused"]);
});

test("a chart's own object that its CRD always refused gets another name", async () => {
  const chart = (name) => ({
    "Chart.yaml": chartFile("widget"),
    "crds/crd.yaml": limited(5),
    "templates/a.yaml": `{apiVersion: example.com/v1, kind: Widget, metadata: {name: ${name}}, spec: {size: 9}}`,
  });
  expect(rulesOf(await compare(chart("a"), chart("b")))).toEqual([]);
});

test.each([
  ["a helper that fails without a value", 'a:{{ include "tag" . }}'],
  ["a build's placeholder", "{{ .Values.registry }}/a"],
])("a template whose image comes from %s is still compared", async (_, image) => {
  const chart = (app) => ({
    "Chart.yaml": chartFile("widget"),
    "values.yaml": 'registry: "%%REGISTRY%%"',
    "templates/_tag.tpl": '{{ define "tag" }}{{ if not .Values.tag }}{{ fail "no tag" }}{{ end }}{{ end }}',
    "templates/a.yaml": selecting(app).replace(/image: .*/, `image: ${image}`),
  });
  const report = await compare(chart("a"), chart("b"));
  expect([rulesOf(report), report.unchecked]).toEqual([["kubernetes/selector-changed"], []]);
});

test("a placeholder that is new in a chart which worked is a blocker", async () => {
  const chart = (registry) => ({
    "Chart.yaml": chartFile("widget"),
    "values.yaml": `registry: "${registry}"`,
    "templates/a.yaml": selecting("a").replace(/image: .*/, "image: {{ .Values.registry }}/a"),
  });
  expect((await compare(chart("a.example"), chart("%%REGISTRY%%"))).verdict).toBe("blocker");
});

test.each([
  ["controllers/manifests", "warning"],
  ["internal/agent/config/default", "blocker"],
  ["deploy", "blocker"],
])("a selector that changes in %s of a Go project is a %s", async (folder, verdict) => {
  const files = (app) => ({ "go.mod": "module example.com/widget\n", [`${folder}/a.yaml`]: selecting(app) });
  expect((await compare(files("a"), files("b"))).verdict).toBe(verdict);
});

test.each([
  ["k8s-tests", "clean"],
  ["cluster/chainsaw", "clean"],
  ["test-bdd", "clean"],
  ["ci/cluster-up/kind", "clean"],
  ["deploy/test-runner", "blocker"],
  ["tests-operator", "blocker"],
])("a selector that changes under %s gives %s", async (folder, verdict) => {
  const files = (app) => ({ [`${folder}/a.yaml`]: selecting(app) });
  expect((await compare(files("a"), files("b"))).verdict).toBe(verdict);
});

test("a chart that wraps another of its own name and version doesn't depend on itself", async () => {
  const chart = (version) => ({
    "wrapper/Chart.yaml": `apiVersion: v2\nname: queue\nversion: ${version}\ndependencies: [{name: queue, version: ${version}, repository: "https://charts.example.com"}]`,
  });
  const report = await compare(chart("1.0.0"), chart("1.1.0"));
  expect([rulesOf(report), report.unchecked]).toEqual([["dependency/version-not-read"], []]);
});

test("a new form for a CRD, with its name still to be filled in, needn't install", async () => {
  const form = limited(5).replaceAll("example.com", "<group>");
  expect(rulesOf(await compare({}, { "assets/crd.yaml": form }))).toEqual([]);
});

test("a new schema says what the items of an empty list are", async () => {
  const chart = {
    "Chart.yaml": chartFile("widget"),
    "values.yaml": "rules: []",
    "templates/a.yaml":
      "{apiVersion: a.example/v1, kind: Route, metadata: {name: a}, spec: {rules: {{ toJson .Values.rules }} }}",
  };
  const schema = JSON.stringify({ properties: { rules: { type: "array", items: { type: "object" } } } });
  expect(rulesOf(await compare(chart, { ...chart, "values.schema.json": schema }))).toEqual([]);
});

test.each([
  ["cert-manager.io/v1", "clean"],
  ["monitoring.coreos.com/v1", "breaking"],
])("a chart with a certificate newly stops without %s, which gives %s", async (api, verdict) => {
  const base = {
    "Chart.yaml": chartFile("widget"),
    "templates/a.yaml": "{apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: a}}",
  };
  const preflight = `{{ if not (.Capabilities.APIVersions.Has "${api}") }}{{ fail "missing" }}{{ end }}`;
  expect((await compare(base, { ...base, "templates/preflight.yaml": preflight })).verdict).toBe(verdict);
});

test.each([
  ["job/setup", "kubernetes/undecided"],
  ["job/other", "kubernetes/immutable-field-changed"],
])("a Job changes beside a hook that deletes %s, which is %s", async (target, rule) => {
  const job = (metadata, container) =>
    `{apiVersion: batch/v1, kind: Job, metadata: {${metadata}}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, ${container}}]}}}}`;
  const chart = (image) => ({
    "Chart.yaml": chartFile("widget"),
    "templates/setup.yaml": job("name: setup", `image: ${image}`),
    "templates/clear.yaml": job(
      "name: clear, annotations: {helm.sh/hook: post-install}",
      `image: a, args: [delete, ${target}]`,
    ),
  });
  expect(rulesOf(await compare(chart("a"), chart("b")))).toEqual([rule]);
});

test("a faulty default that is taken out breaks nobody who would set it again", async () => {
  const chart = (context) => ({
    "Chart.yaml": chartFile("widget"),
    "values.yaml": `context: ${context}`,
    "templates/a.yaml": deploymentWith("{spec: {template: {spec: {securityContext: CONTEXT}}}}").replace(
      "CONTEXT",
      "{{ toJson .Values.context }}",
    ),
  });
  expect((await compare(chart("{fsgroup: 1}"), chart("{}"))).passed).toBe(true);
});

test.each([
  ["Widget", []],
  ["Cluster", ["crd/immutable-field-changed"]],
])("the scope %s becomes Namespaced, which gives %j", async (scope, rules) => {
  const base = { [FILE]: limited(5).replace("Namespaced", scope) };
  expect(rulesOf(await compare(base, { [FILE]: limited(5) }))).toEqual(rules);
});

test("a key that was made up isn't newly refused where its object leaves a removed API", async () => {
  const chart = (apiVersion) => ({
    "Chart.yaml": chartFile("widget"),
    "values.yaml": "budget: {}\n",
    "templates/a.yaml": `{{- if .Values.budget }}
apiVersion: ${apiVersion}
kind: PodDisruptionBudget
metadata: {name: widget}
spec:
  selector: {matchLabels: {a: b}}
  {{- toYaml .Values.budget | nindent 2 }}
{{- end }}
`,
  });
  expect(rulesOf(await compare(chart("policy/v1beta1"), chart("policy/v1")))).not.toContain(
    "kubernetes/object-refused",
  );
});

test.each([
  ["deploy/widget", "1.1.0-dev", false],
  ["deploy/widget", "1.1.0", true],
  ["operators/widget", "1.1.0-dev", true],
])("a bundle in %s that ran the image %s is republished by an edit: %s", async (folder, tag, isRepublished) => {
  const metadata = `annotations: {containerImage: "widget:${tag}"}`;
  const files = (spec) => ({
    ...bundleIn(`${folder}/1.0.0`, "1.0.0", { metadata }),
    ...bundleIn(`${folder}/1.1.0`, "1.1.0", { metadata, spec }),
  });
  const report = await compare(files(""), files("install: {spec: {permissions: []}}"));
  expect(rulesOf(report).includes("graph/version-republished")).toBe(isRepublished);
});

test.each([
  ["kubernetes", []],
  ["hooks", ["kubernetes/reference-dangling"]],
])("a new webhook behind the Service %s in default gives %j", async (name, rules) => {
  const chart = {
    "Chart.yaml": chartFile("widget"),
    "templates/a.yaml": objectExample("v1", "Service", "spec: {ports: [{port: 443}]}"),
  };
  const webhook = objectExample(
    "admissionregistration.k8s.io/v1",
    "ValidatingWebhookConfiguration",
    `webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {service: {name: ${name}, namespace: default}}}]`,
  );
  const { findings } = await compare(chart, { ...chart, "templates/b.yaml": webhook });
  expect(findings.filter(({ level }) => level !== "note").map(({ rule }) => rule)).toEqual(rules);
});

test("an APIService with no spec is a piece of one, and isn't blamed for its name", async () => {
  const piece = "{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1.example.com}}";
  expect((await compare({}, { "deploy/a.yaml": piece })).verdict).toBe("clean");
  expect((await compare({}, { "Chart.yaml": chartFile("widget"), "templates/a.yaml": piece })).verdict).toBe("blocker");
});

test("a CRD whose schemas a generator adds may gain a version without one", async () => {
  const bare = (...names) => ({
    [FILE]: crdOf(names.map((name, index) => ({ name, served: true, storage: index === 0 }))),
  });
  expect((await compare(bare("v1"), bare("v1", "v2"))).verdict).not.toBe("blocker");
  expect((await compare({ [FILE]: limited(5) }, bare("v1"))).verdict).toBe("blocker");
});

test.each([
  ["{{- range $key, $value := fromYaml (printf `a: %s` (randAlpha 8)) }}\n  {{ $key }}: {{ $value }}\n{{- end }}", []],
  ["", ["helm/chart-does-not-render"]],
])("an upgrade looks up a key of its own object, whose data was %j", async (data, rules) => {
  const chart = (top) => ({
    "Chart.yaml": chartFile("widget"),
    "templates/a.yaml": `${top}\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n${data}\n`,
  });
  const reading = "{{ with lookup `v1` `ConfigMap` .Release.Namespace `a` }}{{ $kept := index .data `a` }}{{ end }}";
  expect(rulesOf(await compare(chart(""), chart(reading)))).toEqual(rules);
});

test.each([
  ["[[ .Version ]]", "clean"],
  ["1.0.0", "blocker"],
])("a chart of the version %s gains a label that holds [[ .SHA ]]", async (version, verdict) => {
  const chart = (labels) => ({
    "Chart.yaml": chartFile("widget").replace("1.10.0", version),
    "templates/a.yaml": objectExample("v1", "ConfigMap", "", `labels: {${labels}}`),
  });
  expect((await compare(chart(""), chart('commit: "[[ .SHA ]]"'))).verdict).toBe(verdict);
});

test.each([
  ["patches", "clean"],
  ["patchesJson6902", "blocker"],
])("a patch with no operations under %s gives %s", async (field, verdict) => {
  const base = { "kustomization.yaml": "resources: [a.yaml]\n", "a.yaml": objectExample("v1", "ConfigMap") };
  const patched = `resources: [a.yaml]\n${field}: [{patch: '[]', target: {version: v1, kind: ConfigMap, name: widget}}]\n`;
  expect((await compare(base, { ...base, "kustomization.yaml": patched })).verdict).toBe(verdict);
});
