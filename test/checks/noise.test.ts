// One cause is said once, and only of what users get.

import { expect, test } from "vitest";
import { renderNotes } from "../../src/output/notes.ts";
import { exampleFiles } from "../../src/rulebook/example.ts";
import { toYaml } from "../../src/yaml/parse.ts";
import { reportOnCase } from "../support/cases.ts";
import { chartFile } from "../support/charts.ts";
import {
  bundleIn,
  compare,
  compareFields,
  crdWith,
  deploymentWith,
  FILE,
  limited,
  rulesOf,
  selecting,
} from "../support/manifests.ts";

test("the build that operator-sdk makes a bundle from is nobody's installation", async () => {
  const files = (folder, labels) => ({
    "config/default/kustomization.yaml": "resources: [manager.yaml]\n",
    "config/default/manager.yaml": selecting("widget"),
    [`config/${folder}/kustomization.yaml`]: `resources: [../default]\ncommonLabels: ${labels}\n`,
  });
  const verdictIn = async (folder) => (await compare(files(folder, "{}"), files(folder, "{tier: a}"))).verdict;
  for (const folder of ["manifests", "manifests-redhat", "csv"]) expect(await verdictIn(folder)).toBe("clean");
  expect(await verdictIn("production")).toBe("blocker");
});

test.each([
  ["../default/manager.yaml", ["kustomize/does-not-build"]],
  ["bases/generated.yaml", []],
])("a bundle's build that also lists %s gives %j", async (resource, rules) => {
  const files = (...more) => ({
    "config/default/kustomization.yaml": "resources: [manager.yaml]\n",
    "config/default/manager.yaml": selecting("widget"),
    "config/manifests/kustomization.yaml": toYaml({ resources: ["../default", ...more] }),
  });
  const { findings } = await compare(files(), files(resource));
  expect(findings.filter(({ level }) => level === "blocker").map(({ rule }) => rule)).toEqual(rules);
});

test("a test's expected output isn't shipped", async () => {
  const report = await compare({ "out.snap.yaml": selecting("a") }, { "out.snap.yaml": selecting("b") });
  expect(report).toMatchObject({ verdict: "clean", unchecked: [] });
});

test.each([
  ["example.com/backup:1.2.0", "example.com/backup:1.3.0", "note"],
  ["example.com/backup:1.2.0", "example.com/restore:1.2.0", "warning"],
  ["v1.2.0.0-prod", "v1.2.0.1-prod", "note"],
  ["10.0.0.1", "10.0.0.2", "warning"],
])("a flag whose default goes from %s to %s is a %s", async (was, now, level) => {
  const program = (usual) => ({
    "go.mod": "module example.com/widget\n",
    "main.go": `package main\n\nimport "flag"\n\nfunc main() {\n\tflag.String("image", "${usual}", "")\n}\n`,
  });
  expect((await compare(program(was), program(now))).findings).toMatchObject([{ level }]);
});

test("a break that its cause lowers isn't warned of again when the version is set", async () => {
  const files = (more, VERSION) => ({ [FILE]: toYaml(crdWith({ type: "integer", ...more })), VERSION });
  const report = await reportOnCase({
    released: [{ tag: "v1.0.0", files: files({}, "1.0.0") }],
    base: files({ minimum: 0 }, "1.0.0"),
    head: files({ minimum: 0 }, "1.0.1"),
  });
  expect(rulesOf(report)).toEqual([]);
});

test("flags that move into a struct's fields aren't called gone", async () => {
  const program = (library, body) => ({
    "go.mod": "module example.com/widget\n",
    "main.go": `package main\n\nimport "${library}"\n\nfunc main() {\n\t${body}\n}\n`,
  });
  const report = await compare(
    program("flag", 'flag.Int("workers", 4, "")'),
    program("github.com/alecthomas/kong", "kong.Parse(&struct{ Workers int }{})"),
  );
  expect(report).toMatchObject({ findings: [], notices: [expect.stringContaining("alecthomas/kong")] });
});

test("a dependency that is no longer committed, and is still asked for, loses no CRD", async () => {
  const parent = { "Chart.yaml": chartFile("a", "dependencies: [{name: b, version: 1.10.0}]\n") };
  const base = { ...parent, "charts/b/Chart.yaml": chartFile("b"), "charts/b/templates/crd.yaml": limited(5) };
  const report = await compare(base, parent);
  expect(report).toMatchObject({ passed: true, findings: [], notices: [expect.stringContaining("depends on b")] });
  expect(rulesOf(await compare(base, { "Chart.yaml": chartFile("a") }))).toContain("crd/removed");
});

test("a map's entries that are newly read as objects are no break for a text that upgate guessed", async () => {
  const chart = (groups) => ({
    "Chart.yaml": chartFile("a"),
    "values.yaml": "groups: {}\n",
    "templates/a.yaml": `apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nspec:\n  groups:\n${groups}\n`,
  });
  const head =
    "{{- range $name, $group := .Values.groups }}\n    {{ $name }}: {{ if $group.off }}null{{ else }}{{ toJson $group }}{{ end }}\n{{- end }}";
  const report = await compare(chart("{{- toYaml .Values.groups | nindent 4 }}"), chart(head));
  expect(report.findings).toMatchObject([{ rule: "values/fails", level: "warning" }]);
});

test("all that one change newly declares is one warning, and so is all that a copy catches up with", async () => {
  const object = (properties, more = {}) => toYaml(crdWith({ type: "object", properties, ...more }));
  const [fields, keeping] = [
    { a: { type: "string" }, b: { type: "integer" } },
    { "x-kubernetes-preserve-unknown-fields": true },
  ];
  const declaring = await compare({ [FILE]: object({}, keeping) }, { [FILE]: object(fields, keeping) });
  expect(declaring.findings.filter(({ level }) => level === "warning")).toMatchObject([{ repeats: [{}] }]);

  const source = { [FILE]: object({ b: { type: "string" } }) };
  const catching = await compare(
    { ...source, "deploy/crds.yaml": object(fields) },
    { ...source, "deploy/crds.yaml": source[FILE] },
  );
  expect(catching.findings).toMatchObject([
    { level: "warning", message: expect.stringContaining("also catches up at") },
  ]);
});

test("a port that only a cluster knows isn't called lost", async () => {
  const chart = (port) => ({
    "Chart.yaml": chartFile("a"),
    "templates/a.yaml": `apiVersion: v1\nkind: Service\nmetadata: {name: a}\nspec:\n  ports:\n  - port: ${port}\n`,
  });
  const report = await compare(
    chart(80),
    chart('{{ (lookup "v1" "ConfigMap" "default" "ports").data.web | default 80 }}'),
  );
  expect(rulesOf(report)).not.toContain("kubernetes/service-changed");
});

test("a removed flag is shown on its line in the base", async () => {
  const program = (body) => ({
    "go.mod": "module example.com/widget\n",
    "main.go": `package main\n\nimport "flag"\n\nfunc main() {\n${body}}\n`,
  });
  expect((await compare(program('\tflag.Int("a", 4, "")\n'), program(""))).findings).toMatchObject([
    { file: "main.go", line: 6, inBase: true },
  ]);
});

test("a map that is printed where a text was meant is a break", async () => {
  const chart = (values, expression) => ({
    "Chart.yaml": chartFile("a"),
    "values.yaml": values,
    "templates/a.yaml": `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  image: "{{ ${expression} }}"\n`,
  });
  const report = await compare(chart("image: {name: a}\n", ".Values.image.name"), chart("image: a\n", ".Values.image"));
  expect(report.findings.map(({ message }) => message)).toContainEqual(expect.stringContaining("map[name:"));
});

test("a CRD that a chart drops is shown in the base, and one that it moves in the head", async () => {
  const kept = { "Chart.yaml": chartFile("a"), [FILE]: limited(5) };
  const isInBase = async (head) =>
    (await compare({ ...kept, "templates/crd.yaml": limited(5) }, { ...kept, ...head })).findings.find(
      ({ rule }) => rule === "helm/crd-left-templates",
    ).inBase;
  expect([await isInBase({}), await isInBase({ "crds/crd.yaml": limited(5) })]).toEqual([true, undefined]);
});

test("a scaffold's new part that is commented out needn't build", async () => {
  const base = {
    "config/default/kustomization.yaml": "resources: [manager.yaml]\n",
    "config/default/manager.yaml": selecting("widget"),
  };
  const adding = (line) => ({
    ...base,
    "config/default/kustomization.yaml": `resources:\n- manager.yaml\n${line}\n`,
    "config/webhook/kustomization.yaml": "resources: [manifests.yaml]\n",
  });
  expect(await compare(base, adding("#- ../webhook"))).toMatchObject({
    passed: true,
    skipped: [{ reason: expect.stringContaining("commented out") }],
  });
  expect(rulesOf(await compare(base, adding("")))).toEqual(["kustomize/does-not-build"]);
});

test("a default that every entry of a map loses is one warning", async () => {
  const chart = (entries) => ({
    "Chart.yaml": chartFile("widget"),
    "values.yaml": toYaml({ models: entries }),
    "templates/a.yaml": `{{- range $name, $model := .Values.models }}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: {{ $name }}}, data: {owner: "{{ $model.owner }}"}}
{{- end }}`,
  });
  const owned = (a, b) => chart({ a: { size: 1, owner: a }, b: { size: 1, owner: b } });
  expect(rulesOf(await compare(owned("one", "two"), owned("", "")))).toEqual(["values/default-emptied"]);
});

test("CRDs that leave crds/ together are one warning", async () => {
  const crds = (folder) => ({
    [`${folder}/widgets.yaml`]: limited(10),
    [`${folder}/gadgets.yaml`]: limited(10)
      .replace(/widget/g, "gadget")
      .replace(/Widget/g, "Gadget"),
  });
  const chart = { "chart/Chart.yaml": chartFile("widget") };
  const report = await compare({ ...chart, ...crds("chart/crds") }, { ...chart, ...crds("deploy") });
  expect(rulesOf(report)).toEqual(["helm/crd-no-longer-upgraded"]);
  expect(report.findings[0].message).toMatch(/gadgets.*widgets|widgets.*gadgets/);
});

test("a source repository's only bundle was never published, so deleting it removes no package", async () => {
  const { base: bundle } = exampleFiles(["csv", "{}", "{}"]);
  const under = (folder) =>
    Object.fromEntries(Object.entries(bundle).map(([path, text]) => [path.replace("bundle/", folder), text]));
  expect(rulesOf(await compare(under("bundle/1.0.0/"), {}))).not.toContain("graph/package-removed");
  expect(rulesOf(await compare(under("operators/widget/1.0.0/"), {}))).toContain("graph/package-removed");
});

test("the flags that go from a program are one warning, which names them", async () => {
  const program = (...flags) => ({
    "go.mod": "module example.com/widget\n",
    "main.go": `package main\n\nimport "flag"\n\nfunc main() {\n${flags.map((name) => `\tflag.Int("${name}", 4, "")\n`).join("")}}\n`,
  });
  const { findings } = await compare(program("workers", "burst", "qps", "port"), program("port"));
  expect(findings.map(({ message }) => message)).toEqual([
    "The flag --workers is gone from widget. The same at --burst and --qps.",
  ]);
});

test("the CRDs that are new in crds/ are one warning", async () => {
  const chart = { "red/Chart.yaml": chartFile("red") };
  const crd = (name) => limited(1).replaceAll("widget", name).replaceAll("Widget", `W${name}`);
  const report = await compare(chart, { ...chart, "red/crds/a.yaml": crd("ant"), "red/crds/b.yaml": crd("bee") });
  expect(report.findings.filter(({ level }) => level === "warning")).toMatchObject([
    { rule: "helm/crd-not-installed-on-upgrade", message: expect.stringMatching(/ants.*bees/) },
  ]);
});

test.each([
  ["rbac.authorization.k8s.io/v1beta1", "ClusterRole", []],
  ["policy/v1beta1", "PodSecurityPolicy", []],
  ["autoscaling/v2beta2", "HorizontalPodAutoscaler", ["kubernetes/removed-api-added"]],
])("a removed API is new beside %s %s, and gives %j", async (apiVersion, kind, rules) => {
  const old = toYaml({ apiVersion, kind, metadata: { name: "old" } });
  const added = toYaml({ apiVersion: "policy/v1beta1", kind: "PodDisruptionBudget", metadata: { name: "new" } });
  const base = { "red/Chart.yaml": chartFile("red"), "red/templates/old.yaml": old };
  expect(rulesOf(await compare(base, { ...base, "red/templates/new.yaml": added }))).toEqual(rules);
});

test("a copy that is left behind is told where it differs", async () => {
  const base = { [FILE]: limited(5), "deploy/crd.yaml": limited(5) };
  const { findings } = await compare(base, { ...base, [FILE]: limited(6) });
  expect(findings[0].message).toBe(`deploy/crd.yaml no longer agrees with ${FILE}, at spec.size.`);
});

test("a named default that only changes its Go type is the same", async () => {
  const program = (value) => ({
    "go.mod": "module example.com/widget\n",
    "main.go": `package main\n\nconst DefaultPort = ${value}\n\nfunc main() {}\n`,
  });
  expect(rulesOf(await compare(program('"6379"'), program("6379")))).toEqual([]);
  expect(rulesOf(await compare(program('"6379"'), program("6380")))).toEqual(["go/named-default-changed"]);
});

test.each([
  ["v1.0.0", []],
  ["latest", ["copies/drifted"]],
])("an install file that runs the image %s, and that stays as it was released, gives %j", async (tag, rules) => {
  const workload = deploymentWith(`{spec: {template: {spec: {containers: [{name: a, image: "a.example/a:${tag}"}]}}}}`);
  const files = (maximum) => ({ [FILE]: limited(maximum), "dist/install.yaml": `${limited(5)}---\n${workload}` });
  const report = await reportOnCase({ released: [{ tag: "v1.0.0", files: files(5) }], base: files(5), head: files(6) });
  expect(rulesOf(report)).toEqual(rules);
});

test("the defaults that one change adds are one warning, and the upgrade notes give each", async () => {
  const fields = (a, b) => ({
    type: "object",
    properties: { a: { type: "string", ...a }, b: { type: "string", ...b } },
  });
  const report = await compareFields(fields({}, {}), fields({ default: "x" }, { default: "y" }));
  expect(report.findings.map(({ message }) => message)).toEqual([
    'spec.size.a now defaults to "x"; it had no default. Also given a default: size.b.',
  ]);
  expect(renderNotes(report)).toMatch(/defaults to "x".*\n.*defaults to "y"/);
});

test("remote bases that move to one version are one warning", async () => {
  const files = (version) => ({
    "kustomization.yaml": toYaml({
      resources: ["a", "b"].map((name) => `https://example.com/${name}_${version}.yaml`),
    }),
  });
  expect((await compare(files("v1.0.0"), files("v1.1.0"))).findings).toMatchObject([
    { message: expect.stringMatching(/a_\*\.yaml goes from v1\.0\.0 to v1\.1\.0,.*b_\*\.yaml/) },
  ]);
});

test("a flag that may have moved to a library stops nothing", async () => {
  const files = (body) => ({
    "go.mod": "module example.com/widget\n",
    "main.go": `package main\n\nimport (\n\t"flag"\n\t"example.org/common"\n)\n\nfunc main() {\n\t${body}\n}\n`,
    "a.yaml": deploymentWith(
      "{spec: {template: {spec: {containers: [{name: manager, image: example.com/widget:1, args: [--workers=8]}]}}}}",
    ),
  });
  const rulesAfter = async (body) => rulesOf(await compare(files('flag.Int("workers", 4, "")'), files(body)));
  expect(await rulesAfter("common.Register(flag.CommandLine)")).toEqual(["go/flag-removed"]);
  expect(await rulesAfter("common.Run()")).toEqual(["go/removed-but-passed"]);
});

test("a base that doesn't build is one finding for all its overlays", async () => {
  const files = (resource) => ({
    "base/kustomization.yaml": `resources: [${resource}]\n`,
    "base/manager.yaml": selecting("widget"),
    "red/kustomization.yaml": "resources: [../base]\n",
    "blue/kustomization.yaml": "resources: [../base]\n",
  });
  const { findings } = await compare(files("manager.yaml"), files("manager.yaml, gone.yaml"));
  expect(findings).toMatchObject([{ rule: "kustomize/does-not-build", waivers: [{}, {}] }]);
});

test.each([
  ["bindata", 0],
  ["deploy", 1],
])("a text template under %s that stops parsing leaves %i files unchecked", async (folder, count) => {
  const files = (more) => ({
    "go.mod": "module example.com/widget\n",
    [`${folder}/a.yaml`]: `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  a: "{{ .A }}"\n${more}`,
  });
  expect((await compare(files(""), files("  {{ if .B }}\n  b: c\n  {{ end }}\n"))).unchecked).toHaveLength(count);
});

test.each([
  ["Foo is an example field of Widget. Edit widget_types.go to remove/update", "clean"],
  ["Foo chooses a profile.", "breaking"],
])("removing a field that is described as %j gives %s", async (description, verdict) => {
  const withFields = (more) => ({ type: "object", properties: { size: { type: "integer" }, ...more } });
  const report = await compareFields(withFields({ foo: { type: "string", description } }), withFields({}));
  expect(report.verdict).toBe(verdict);
});

test.each([
  ["deploy/widget", true, false],
  ["deploy/widget", false, true],
  ["operators/widget", true, true],
])(
  "deleting the bundles in %s, where a source bundle is left (%s), removes the package: %s",
  async (folder, hasSource, removes) => {
    const base = { ...bundleIn(`${folder}/1.0.0`, "1.0.0"), ...bundleIn(`${folder}/1.1.0`, "1.1.0") };
    const head = hasSource ? bundleIn("bundle", "1.2.0") : {};
    expect(rulesOf(await compare(base, head)).includes("graph/package-removed")).toBe(removes);
  },
);

test.each([
  ["DefaultLifetime", "time.Hour", "lifetimes.Usual", []],
  ["DefaultLifetime", "time.Minute", "lifetimes.Usual", ["go/named-default-changed"]],
  ["DefaultAgentImageTag", '"v1.9.ack.4-7d9bb5a"', '"v1.9.ack.5-f5e325e"', []],
])("%s goes from %s to %s, which gives %j", async (name, was, now, rules) => {
  const program = (value) => ({
    "go.mod": "module example.com/widget\n",
    "lifetimes/usual.go": 'package lifetimes\n\nimport "time"\n\nconst Usual = time.Hour\n',
    "main.go": `package main\n\nimport (\n\t"time"\n\t"example.com/widget/lifetimes"\n)\n\nconst ${name} = ${value}\n\nfunc main() { run(${name}) }\n`,
  });
  expect(rulesOf(await compare(program(was), program(now)))).toEqual(rules);
});

test("the samples that can't be tried for one reason are one warning", async () => {
  const crd = (rule) => toYaml(crdWith({ type: "integer", "x-kubernetes-validations": [{ rule }] }));
  const sample = (name) => ({ apiVersion: "example.com/v1", kind: "Widget", metadata: { name }, spec: { size: 1 } });
  const samples = { "config/samples/a.yaml": sample("a"), "config/samples/b.yaml": sample("b") };
  const { findings } = await compare({ ...samples, [FILE]: crd("self > 0") }, { ...samples, [FILE]: crd("self > ”") });
  expect(findings.map(({ message }) => message).filter((message) => message.includes("stays valid"))).toEqual([
    expect.stringContaining("each of Widget a and Widget b"),
  ]);
});

test("a sample that sets the scaffold's field doesn't make its removal a break", async () => {
  const foo = { type: "string", description: "Foo is an example field of Widget." };
  const files = (more) => ({
    [FILE]: crdWith({ type: "object", properties: { count: { type: "integer" }, ...more } }),
    "config/samples/a.yaml": "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {size: {foo: a}}}",
  });
  expect((await compare(files({ foo }), files({}))).verdict).toBe("clean");
});

test.each([
  ["stable,fast", "1.2.1", ["olm/release-left-channel"]],
  ["stable,fast", "1.3.0-alpha.1", []],
  ["stable-v1.2,fast", "1.3.0", []],
  ["stable-v1.2,fast", "1.2.1", ["olm/release-left-channel"]],
])("1.2.0 was in %s, and %s is only in fast", async (channels, version, rules) => {
  const csv = (of, list) => `{$channels: '${list}', metadata: {name: widget.v${of}}, spec: {version: ${of}}}`;
  const { base, head } = exampleFiles(["csv", csv("1.2.0", channels), csv(version, "fast")]);
  expect(rulesOf(await compare(base, head))).toEqual(rules);
});

test("a program that moves to cmd/ and renames its flags isn't gone", async () => {
  const program = (file, flag) => ({
    "go.mod": "module example.com/widget\n",
    [file]: `package main\n\nimport "flag"\n\nfunc main() {\n\tflag.String("${flag}", "", "")\n}\n`,
  });
  const report = await compare(program("main.go", "metrics-addr"), program("cmd/main.go", "metrics-bind-address"));
  expect(rulesOf(report)).toEqual(["go/flag-removed"]);
});

test.each([
  ["1.0.0", "example.com", "1.2.0", true],
  ["1.0.0", "example.com", "null", false],
  ["1.1.0-dev", "example.com", "1.2.0-dev", false],
  ["1.0.0", "stage.example.com", "1.2.0", false],
])("a CSV that goes from %s, with its image on %s, to %s is asked for an edge: %s", async (was, host, now, isAsked) => {
  const csv = (version) =>
    `{metadata: {name: widget.v${version}, annotations: {containerImage: ${host}/widget}}, spec: {version: ${version}, replaces: widget.v0.1.0}}`;
  const { base, head } = exampleFiles(["csv", csv(was), csv(now)]);
  expect(rulesOf(await compare(base, head)).includes("olm/previous-version-uncovered")).toBe(isAsked);
});
