import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diff } from "../../../src/index.ts";
import { renderMarkdown } from "../../../src/output/markdown.ts";
import { toYaml } from "../../../src/yaml/parse.ts";
import { compare, crdOf, limited, rulesOf, selecting, version } from "../../support/manifests.ts";
import { folderWith } from "../../support/repository.ts";
import { archiveOf } from "../../support/servers.ts";

const settings = (expression) =>
  `{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {level: "{{ ${expression} }}"}}`;

const store = (version, files) => ({ "Chart.yaml": `{apiVersion: v2, name: store, version: ${version}}`, ...files });

const OLD = { "templates/a.yaml": settings(".Values.level") };

const RENAMED = { "templates/a.yaml": settings(".Values.logLevel") };

const release = (version, more = "", name = "store") => `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: ${name}}
spec:
  chart:
    spec:
      chart: ${name}
      version: ${version}
      sourceRef: {kind: HelmRepository, name: vendor}
${more}`;

function supplying(old, now) {
  const folder = folderWith();
  writeFileSync(join(folder, "store-1.0.0.tgz"), archiveOf(store("1.0.0", old), "store/"));
  writeFileSync(join(folder, "store-2.0.0.tgz"), archiveOf(store("2.0.0", now), "store/"));
  return folder;
}

function bumped(old, now, more = "", beside = {}) {
  const [base, head] = ["1.0.0", "2.0.0"].map((version) => ({
    ...beside,
    "apps/store/release.yaml": release(version, more),
  }));
  return compare(base, head, { charts: [supplying(old, now)] });
}

test("a renamed value lies on the owner's line, with the new key as a suggestion", async () => {
  const report = await bumped(OLD, RENAMED, "  values:\n    level: debug # for now\n");
  expect(report.findings).toMatchObject([
    {
      rule: "pin/value-ignored",
      line: 11,
      fails: true,
      fix: "Rename level to logLevel.",
      suggestion: "    logLevel: debug # for now",
      pin: { line: 8 },
    },
  ]);
  expect(renderMarkdown(report)).toContain("+ logLevel: debug");
});

test("a bump that hits nothing passes with one line", async () => {
  expect(await bumped(OLD, RENAMED)).toMatchObject({
    passed: true,
    findings: [{ rule: "pin/not-affected" }],
    checked: [{ kind: "pin" }, { kind: "manifests" }],
  });
});

const REQUIRING = { "templates/a.yaml": settings("required `set level` .Values.level") };

test.each([
  ["nothing", "", ["pin/values-refused"]],
  ["a Secret", "  valuesFrom: [{kind: Secret, name: a}]", ["pin/undecided"]],
  ["a Secret's key", "  valuesFrom: [{kind: Secret, name: a, targetPath: level}]", []],
  ["a variable", "  values: {level: '$" + "{LEVEL}'}", []],
])("a value that the chart requires may come from %s", async (_name, more, rules) => {
  expect(rulesOf(await bumped(OLD, REQUIRING, more))).toEqual(rules);
});

test("a CRD policy that a patch inside a patch sets is the release's", async () => {
  const overlay = (name, path, patches = []) =>
    JSON.stringify({
      apiVersion: "kustomize.toolkit.fluxcd.io/v1",
      kind: "Kustomization",
      metadata: { name },
      spec: { path, patches },
    });
  const patch = (kind, spec) => ({
    target: { kind },
    patch: JSON.stringify({ apiVersion: "a/v1", kind, metadata: { name: "_" }, spec }),
  });
  const inner = patch("HelmRelease", { upgrade: { crds: "CreateReplace" } });
  const beside = {
    "apps/store.yaml": overlay("store", "./apps/store"),
    "objects/a.yaml": "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {size: 8}}",
  };
  const crds = [10, 5].map((maximum) => ({ "crds/a.yaml": limited(maximum) }));
  expect(rulesOf(await bumped(...crds, "", beside))).toEqual(["pin/crds-not-upgraded"]);
  const cluster = overlay("apps", "./apps", [patch("Kustomization", { patches: [inner] })]);
  expect(rulesOf(await bumped(...crds, "", { ...beside, "cluster/apps.yaml": cluster }))).toEqual([
    "pin/object-affected",
  ]);
});

test("an overlay's patch moves the pin that it patches", async () => {
  const files = (version) => ({
    "base/release.yaml": release("1.0.0"),
    "base/kustomization.yaml": "resources: [release.yaml]",
    "live/kustomization.yaml": "{resources: [../base], patches: [{path: version.yaml}]}",
    "live/version.yaml": release(version),
  });
  const charts = [supplying({ "templates/a.yaml": selecting("a") }, { "templates/a.yaml": selecting("b") })];
  expect((await compare(files("1.0.0"), files("2.0.0"), { charts })).findings).toMatchObject([
    { rule: "pin/upgrade-refused", file: "live/version.yaml" },
  ]);
});

test("a post-renderer that keeps the selector spares the release", async () => {
  const patch =
    '[{"op": "replace", "path": "/spec/selector", "value": {"matchExpressions": [{"key": "app", "operator": "Exists"}]}}]';
  const more = `  postRenderers: [{kustomize: {patches: [{target: {kind: Deployment}, patch: '${patch}'}]}}]`;
  expect(
    rulesOf(await bumped({ "templates/a.yaml": selecting("a") }, { "templates/a.yaml": selecting("b") }, more)),
  ).toEqual([]);
});

test("one bump among many pins reads that one chart", async () => {
  const others = Object.fromEntries(
    Array.from({ length: 30 }, (_, index) => [`apps/${index}.yaml`, release("1.0.0", "", `other${index}`)]),
  );
  expect(await bumped(OLD, RENAMED, "", others)).toMatchObject({
    skipped: [],
    checked: expect.toSatisfy((all) => all.filter(({ kind }) => kind === "pin").length === 1),
  });
});

test.each([
  ["helmfile.yaml", (version) => `releases: [{name: a, chart: vendor/store, version: ${version}}]`],
  [
    "set.yaml",
    (version) =>
      `{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: a}, spec: {template: {spec: {source: {chart: store, targetRevision: ${version}}}}}}`,
  ],
  [
    "operator.yaml",
    (version) =>
      `{apiVersion: operators.coreos.com/v1alpha1, kind: Subscription, metadata: {name: a}, spec: {channel: v${version}}}`,
  ],
])("what %s installs is said to be unread", async (file, text) => {
  expect((await compare({ [file]: text("1.0.0") }, { [file]: text("2.0.0") })).skipped).toMatchObject([
    { file, reason: expect.stringContaining("doesn't read") },
  ]);
});

test("two packaged charts fail only for the user who is hit", async () => {
  const charts = supplying(
    { ...OLD, "templates/crd.yaml": limited(10) },
    { ...RENAMED, "templates/crd.yaml": limited(5) },
  );
  const widget = (size) => `{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {size: ${size}}}`;
  const outcomeWith = async (values, size) => {
    const own = folderWith({ "values.yaml": values, "a.yaml": widget(size) });
    const options = { values: [join(own, "values.yaml")], objects: [join(own, "a.yaml")] };
    const report = await diff(join(charts, "store-1.0.0.tgz"), join(charts, "store-2.0.0.tgz"), options);
    return [report.passed, ...rulesOf(report)];
  };
  expect([await outcomeWith("level: debug", 1), await outcomeWith("{}", 8), await outcomeWith("{}", 1)]).toEqual([
    [false, "pin/value-ignored"],
    [false, "pin/object-affected"],
    [true],
  ]);
});

const widget = (version) => `apiVersion: example.com/${version}\nkind: Widget\nmetadata: {name: a}\n`;
const schema = (type) => ({ "values.schema.json": JSON.stringify({ properties: { level: { type } } }), ...OLD });
const served = (isServed) => ({
  "templates/crd.yaml": toYaml(
    crdOf([version("v2", { type: "object" }), version("v1", { type: "object" }, { storage: false, served: isServed })]),
  ),
});

test.each([
  [
    "a value",
    [schema(["string", "number"]), schema("number")],
    "values.yaml",
    ["store: {level: '1'}", "store: {level: 1}"],
  ],
  ["an object", [served(true), served(false)], "../objects/a.yaml", [widget("v1"), widget("v2")]],
])("an umbrella chart passes once %s of its own is mended with the bump", async (_name, sides, file, [hit, mended]) => {
  const files = (number, text) => ({
    "top/Chart.yaml": `{apiVersion: v2, name: top, version: 1.0.0, dependencies: [{name: store, version: ${number}, repository: "https://example.com"}]}`,
    [join("top", file)]: text,
  });
  const passes = async (text) =>
    (await compare(files("1.0.0", hit), files("2.0.0", text), { charts: [supplying(...sides)] })).passed;
  expect([await passes(hit), await passes(mended)]).toEqual([false, true]);
});
