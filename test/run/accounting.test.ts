// No changed file passes unread.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diff } from "../../src/index.ts";
import { parseYaml, toYaml } from "../../src/yaml/parse.ts";
import { AS_TYPED_SCHEMA } from "../../src/yaml/scalars.ts";
import { AREAS, casesIn, reportOnCase } from "../support/cases.ts";
import { chartFile } from "../support/charts.ts";
import { compare, FILE, limited, rulesOf, selecting } from "../support/manifests.ts";
import { folderWith } from "../support/repository.ts";
import { runsOf } from "../support/share.ts";

const [A, B] = [selecting("a"), selecting("b")];
const SELECTOR = "kubernetes/selector-changed";
const LFS = (digit) => `version https://git-lfs.github.com/spec/v1\noid sha256:${digit.repeat(64)}\nsize 1\n`;
const CHART = { "c/Chart.yaml": chartFile("op"), "c/values.yaml": "logLevel: info\n", "c/templates/d.yaml": A };
const DEPENDS = 'dependencies: [{name: common, version: 2.x.x, repository: "oci://example.invalid/charts"}]\n';
const NEEDS_GLOBAL = (selector) =>
  `${selecting("SELECTOR").replaceAll("SELECTOR", selector)}  minReadySeconds: {{ .Values.global.wait }}\n`;
const changing = (base, changes) =>
  compare(base, Object.fromEntries(Object.entries({ ...base, ...changes }).filter(([, text]) => text !== null)));
const under = (condition, text) => `{{ if ${condition} }}\n${text}{{ end }}\n`;
const NAMESPACE = '(lookup "v1" "Namespace" "" "monitoring")';

test.each([
  [
    "values.yaml is filled in by a build",
    { "c/values.yaml": "image: {{ IMAGE }}:{{ TAG }}\n" },
    { "c/templates/d.yaml": B },
  ],
  [
    "a value beside a placeholder gives it",
    {
      "c/values.yaml": "app:\n  image: {{ IMAGE }}:{{ TAG }}\n  label: a\n",
      "c/templates/d.yaml": A.replaceAll("app: a", "app: {{ .Values.app.label }}"),
    },
    { "c/values.yaml": "app:\n  image: {{ IMAGE }}:{{ TAG }}\n  label: b\n" },
  ],
  [
    "Chart.yaml is filled in by a build",
    { "c/Chart.yaml": "apiVersion: v2\nname: op\nversion: {{ A }}.{{ B }}\n" },
    { "c/templates/d.yaml": B },
  ],
  [
    "the template needs a parent's global",
    { "c/values.yaml": "label: a", "c/templates/d.yaml": NEEDS_GLOBAL("{{ .Values.label }}") },
    { "c/values.yaml": "label: b" },
  ],
  ["another template never parsed", { "c/templates/x.yaml": "{{ if }}" }, { "c/templates/d.yaml": B }],
  ["a lookup guards it", { "c/templates/d.yaml": under(NAMESPACE, A) }, { "c/templates/d.yaml": under(NAMESPACE, B) }],
  [
    "a failed lookup guards it",
    { "c/templates/d.yaml": under(`not ${NAMESPACE}`, A) },
    { "c/templates/d.yaml": under(`not ${NAMESPACE}`, B) },
  ],
  [
    "it lies in the unlikely one of two branches",
    { "c/templates/d.yaml": under(NAMESPACE, `${A}{{ else }}\n${A}`) },
    { "c/templates/d.yaml": under(NAMESPACE, `${B}{{ else }}\n${A}`) },
  ],
  ["the change puts it under the clock", {}, { "c/templates/d.yaml": under("now", B) }],
  [
    "an absent library gives its apiVersion",
    {
      "c/Chart.yaml": chartFile("op", DEPENDS),
      "c/templates/d.yaml": A.replace("apps/v1", '{{ include "common.api" . }}'),
    },
    { "c/templates/d.yaml": B.replace("apps/v1", '{{ include "common.api" . }}') },
  ],
  ["a Markdown file holds it", { "c/templates/d.yaml": '{{ .Files.Get "d.md" }}', "c/d.md": A }, { "c/d.md": B }],
])("a chart's new selector is found where %s", async (_name, base, changes) => {
  expect(rulesOf(await changing({ ...CHART, ...base }, changes))).toEqual([SELECTOR]);
});

const patched = (settings) => ({
  "k/d.yaml": A,
  "k/p.txt": A,
  "k/kustomization.yaml": `resources: [d.yaml]\n${settings}`,
});

test.each([
  [
    "a root chart reads it from a text file",
    { "Chart.yaml": chartFile("op"), "templates/d.yaml": '{{ .Files.Get "manifests/d.txt" }}', "manifests/d.txt": A },
    { "manifests/d.txt": B },
  ],
  ["a comment looks like a catalog", { "deploy/d.yaml": A }, { "deploy/d.yaml": `# , schema: olm.\n${B}` }],
  [
    "its key apiVersion is spelt with an escape",
    { "deploy/d.yaml": A },
    { "deploy/d.yaml": B.replace("apiVersion", '"api\\x56ersion"') },
  ],
  [
    "its name has the word patch",
    { "deploy/patch-operator.yaml": A, "k/kustomization.yaml": "resources: []" },
    { "deploy/patch-operator.yaml": B },
  ],
  [
    "users supply a generator's file",
    patched("patches: [{path: p.txt}]\nsecretGenerator: [{name: s, envs: [secret.env]}]"),
    { "k/p.txt": B },
  ],
  [
    "the patch lies outside the kustomization",
    { ...patched("patches: [{path: ../p.txt}]"), "p.txt": A },
    { "p.txt": B },
  ],
  [
    "only a plugin's configuration names the patch",
    {
      ...patched("transformers: [t.yaml]"),
      "k/t.yaml": "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: t}, path: p.txt}",
    },
    { "k/p.txt": B },
  ],
])("a new selector is found where %s", async (_name, base, changes) => {
  expect(rulesOf(await changing(base, changes))).toEqual([SELECTOR]);
});

test("a value that is no longer read is found in a chart that doesn't render by itself", async () => {
  const base = { ...CHART, "c/templates/d.yaml": NEEDS_GLOBAL("a"), "c/templates/x.yaml": "{{ if }}" };
  const settings = (level) => ({
    "c/templates/s.yaml": `{apiVersion: v1, kind: ConfigMap, metadata: {name: s}, data: {level: ${level} }}`,
  });
  const report = await changing({ ...base, ...settings("{{ .Values.logLevel }}") }, settings("info"));
  expect(rulesOf(report)).toEqual(["values/ignored"]);
  expect(report.notices.join()).toContain("doesn't work by itself");
});

const subcharts = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`c/charts/s${index}/Chart.yaml`, chartFile(`s${index}`)]),
  );
const breakIndentation = (text) => text.replace("        image:", "       image:");
const REMOTE = 'resources: ["https://example.invalid/x.yaml"]\npatches: [{path: p.yaml}]';

test.each([
  [
    "a manifest with a variable that stops parsing",
    { "d.yaml": `${A}# $(POD) <name>\n` },
    { "d.yaml": `${breakIndentation(A)}# $(POD) <name>\n` },
    "Correct",
  ],
  ["a manifest that becomes a template", { "d.yaml": A }, { "d.yaml": `{{ if .On }}\n${B}{{ end }}` }, "Correct"],
  ["a manifest that becomes unrecognisable", { "d.yaml": A }, { "d.yaml": "[" }, "Correct"],
  [
    "a chart past a limit on both sides",
    { ...CHART, ...subcharts(301) },
    { "c/templates/d.yaml": B },
    "under the limit",
  ],
  [
    "an edited template that never parsed",
    { ...CHART, "c/templates/x.yaml": "{{ if }}" },
    { "c/templates/x.yaml": "{{ if }} " },
    "Correct",
  ],
  [
    "an edited template that is all an absent library's",
    { ...CHART, "c/Chart.yaml": chartFile("op", DEPENDS), "c/templates/x.yaml": '{{ include "common.one" . }}' },
    { "c/templates/x.yaml": '{{ include "common.other" . }}' },
    "under charts/",
  ],
  [
    "a new missing map beside an old one",
    { ...CHART, "c/templates/d.yaml": NEEDS_GLOBAL("a") },
    { "c/templates/NOTES.txt": "{{ .Values.ingress.host }}" },
    "Correct",
  ],
  [
    "an edited patch of a remote resource",
    { "k/kustomization.yaml": REMOTE, "k/p.yaml": A },
    { "k/p.yaml": B },
    "what the build needs",
  ],
  ["a Git LFS pointer among manifests", { [FILE]: LFS("a") }, { [FILE]: LFS("b") }, "Commit the file"],
  [
    "a Git LFS pointer in crds/",
    { ...CHART, "c/crds/w.yaml": LFS("a") },
    { "c/crds/w.yaml": LFS("b") },
    "Commit the file",
  ],
  [
    "a Git LFS pointer in charts/",
    { ...CHART, "c/charts/s-1.0.0.tgz": LFS("a") },
    { "c/charts/s-1.0.0.tgz": LFS("b") },
    "Commit the file",
  ],
])("%s is unchecked, with a way out that works", async (_name, base, changes, fix) => {
  const report = await changing(base, changes);
  expect(report).toMatchObject({ passed: false, unchecked: [{ fix: expect.stringContaining(fix) }] });
  const { file } = report.unchecked[0];
  const excluded = await changing(
    { ...base, ".upgate.yaml": `exclude: [${fix === "under the limit" ? "c" : file}]` },
    changes,
  );
  expect(excluded).toMatchObject({ passed: true, unchecked: [] });
});

test("300 subcharts are within the limit", async () => {
  expect(rulesOf(await changing({ ...CHART, ...subcharts(300) }, { "c/templates/d.yaml": B }))).toEqual([SELECTOR]);
});

test.each([
  ["stays", ', "https://example.invalid/x.yaml"', "with all its objects."],
  ["is new", "", "unless https://example.invalid/x.yaml, which wasn't read, has it."],
])("a CRD that leaves a build breaks it, where a remote resource %s", async (_name, remote, ending) => {
  const base = {
    "k/d.yaml": A,
    "k/w.yaml": limited(10),
    "k/kustomization.yaml": `resources: [d.yaml, w.yaml${remote}]`,
  };
  const { findings } = await changing(base, {
    "k/kustomization.yaml": 'resources: [d.yaml, "https://example.invalid/x.yaml"]',
  });
  expect(findings).toMatchObject([{ rule: "kustomize/crd-left-build", message: expect.stringContaining(ending) }]);
});

const application = (version) =>
  `{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a}, spec: {sources: [{chart: queue, targetRevision: ${version}}]}}`;
const lock = (version) => `dependencies: [{name: common, version: ${version}}]`;

test.each([
  [
    "a remote base",
    (version) => ({ "kustomization.yaml": `resources: ["https://example.invalid/queue/config?ref=v${version}"]` }),
  ],
  [
    "a kustomization's chart",
    (version) => ({ "kustomization.yaml": `helmCharts: [{name: queue, version: ${version}}]` }),
  ],
  ["an Argo CD Application", (version) => ({ "apps/queue.yaml": application(version) })],
  [
    "a locked dependency",
    (version) => ({ ...CHART, "c/Chart.yaml": chartFile("op", DEPENDS), "c/Chart.lock": lock(version) }),
  ],
])("a new version of %s is a warning that names both", async (_name, files) => {
  expect(await compare(files("2.1.0"), files("2.3.0"))).toMatchObject({
    requiredBump: "patch",
    findings: [{ rule: "dependency/version-not-read", message: expect.stringMatching(/from v?2.1.0 to v?2.3.0/) }],
  });
});

test.each([
  ["a workload to docs/", { "deploy/d.yaml": A }, { "docs/d.yaml": B }, ["kubernetes/workload-no-longer-shipped"]],
  ["a workload to test/", { "deploy/d.yaml": A }, { "test/d.yaml": B }, ["kubernetes/workload-no-longer-shipped"]],
  ["a workload to bindata/", { "deploy/d.yaml": A }, { "bindata/d.yaml": B }, [SELECTOR]],
  ["a CRD to docs/", { [FILE]: limited(10) }, { "docs/w.yaml": limited(5) }, ["crd/removed"]],
  ["a CRD to test/", { [FILE]: limited(10) }, { "test/w.yaml": limited(5) }, ["crd/removed"]],
  [
    "a chart to test/",
    CHART,
    { "test/Chart.yaml": chartFile("op"), "test/templates/d.yaml": B },
    ["helm/chart-removed"],
  ],
  ["a chart to docs/", CHART, { "docs/Chart.yaml": chartFile("op"), "docs/templates/d.yaml": B }, [SELECTOR]],
  [
    "a chart to bindata/",
    { ...CHART, "c/templates/d.yaml": `${A}  minReadySeconds: {{ .Values.wait }}`, "c/values.yaml": "wait: 1" },
    { "bindata/Chart.yaml": chartFile("op"), "bindata/templates/d.yaml": A },
    ["values/ignored", "helm/chart-removed"],
  ],
])("moving %s doesn't hide it", async (_name, base, head, rules) => {
  expect(rulesOf(await compare(base, head))).toEqual(rules);
});

test("a change's own exclude is announced where it hides a file that doesn't parse", async () => {
  const { configWarnings } = await changing(
    { [FILE]: limited(10) },
    { [FILE]: `${limited(5)}\t[`, ".upgate.yaml": "exclude: [config]" },
  );
  expect(configWarnings).toEqual([expect.stringContaining(`leaves out ${FILE}`)]);
});

test(".upgate.yml isn't obeyed, and the report says so", async () => {
  const report = await diff(
    folderWith({ [FILE]: limited(10) }),
    folderWith({ [FILE]: limited(5), ".upgate.yml": "exclude: [config]" }),
  );
  expect(report).toMatchObject({ passed: false, notices: [expect.stringContaining("rename it")] });
});

describe("on disk", () => {
  function linkedFolder(files, links) {
    const folder = folderWith(files);
    for (const [path, target] of Object.entries(links)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      symlinkSync(target, join(folder, path));
    }
    return folder;
  }

  function packaged(files) {
    const folder = folderWith(files);
    execFileSync("tar", ["-C", folder, "--format=ustar", "-czf", join(folder, "a.tgz"), ...Object.keys(files)]);
    return readFileSync(join(folder, "a.tgz"));
  }

  test("a link that comes to dangle is unchecked", async () => {
    const side = (file) =>
      linkedFolder({ ...CHART, [file]: limited(10) }, { "c/crds/w.yaml": "../../config/crd/w.yaml" });
    expect(await diff(side("config/crd/w.yaml"), side("config/crds/w.yaml"))).toMatchObject({
      unchecked: [{ file: "c/crds/w.yaml", reason: expect.stringContaining("isn't there") }],
    });
  });

  test("a link is followed through a linked folder", async () => {
    const side = (text) =>
      linkedFolder(
        { "c/Chart.yaml": chartFile("op"), "shared/v1/d.tpl": text },
        { "c/templates/d.yaml": "../../shared/cur/d.tpl", "shared/cur": "v1" },
      );
    expect(rulesOf(await diff(side(A), side(B)))).toEqual([SELECTOR]);
  });

  test("a link out of the compared folders is unchecked, and one to itself ends", async () => {
    const side = (most) =>
      join(
        linkedFolder(
          { ...CHART, "config/w.yaml": limited(most) },
          { "c/crds": "../config", "c/a": "b", "c/b": "a", "c/up": "." },
        ),
        "c",
      );
    expect((await diff(side(10), side(5))).unchecked).toMatchObject([
      { file: "crds", reason: expect.stringContaining("outside") },
    ]);
  });

  test("a packaged subchart keeps the files whose paths are long", async () => {
    const path = `sub/templates/${"controller-manager-components/".repeat(3)}deployment.yaml`;
    const side = (text) => ({
      "c/Chart.yaml": chartFile("op"),
      "c/charts/sub-1.10.0.tgz": packaged({ "sub/Chart.yaml": chartFile("sub"), [path]: text }),
    });
    expect(rulesOf(await compare(side(A), side(B)))).toEqual([SELECTOR]);
  });

  const chartOf = (most) => packaged({ "op/Chart.yaml": chartFile("op"), "op/crds/w.yaml": limited(most) });

  test.each([
    ["TGZ", chartOf(10), chartOf(5), { verdict: "breaking", unchecked: [] }],
    ["blob", chartOf(10), chartOf(5), { unchecked: [{ reason: "the old file isn't text" }] }],
    ["yaml.gz", gzipSync(limited(10)), gzipSync(limited(5)), { unchecked: [{ reason: "the old file isn't text" }] }],
    ["yaml", "404: Not Found", limited(5), { unchecked: [{ reason: expect.stringContaining("holds no manifest") }] }],
    ["yml", "", limited(5), { passed: true }],
  ])("diff reads two .%s files, or doesn't pass", async (ending, before, after, expected) => {
    const folder = folderWith({ [`old.${ending}`]: before, [`new.${ending}`]: after });
    expect(await diff(join(folder, `old.${ending}`), join(folder, `new.${ending}`))).toMatchObject(expected);
  });
});

/** Each adds something to a tree that upgate can't know or doesn't need. */
const VEILS = {
  "a comment": (path, text) => (/\.ya?ml$/.test(path) ? `# , schema: olm. $(NAME) <namespace>\n${text}` : text),
  "a placeholder": (path, text) =>
    path.endsWith("values.yaml") ? `${text.replace(/^\{\}$/m, "")}\nbuiltBy: {{ USER }}@{{ HOST }}\n` : text,
  "a remote resource": (path, text) =>
    path.endsWith("kustomization.yaml") ? withEntry(text, "bases", "https://example.invalid/x.yaml") : text,
  "an absent dependency": (path, text) =>
    path.endsWith("Chart.yaml")
      ? withEntry(text, "dependencies", { name: "absent", version: "1.0.0", repository: "https://example.invalid" })
      : text,
};

function withEntry(text, key, entry) {
  const settings = parseYaml(text, key === "dependencies" ? AS_TYPED_SCHEMA : undefined);
  return toYaml({ ...settings, [key]: [...(settings[key] ?? []), entry] });
}

const BREAKS = AREAS.flatMap(casesIn).filter((spec) => ["breaking", "blocker"].includes(spec.expect));

test.each(Object.entries(VEILS))("adding %s to both sides of a break never makes it clean", async (_name, veil) => {
  const veiled = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [path, veil(path, text)]));
  const concerned = BREAKS.filter(({ head }) => Object.entries(head).some(([path, text]) => veil(path, text) !== text));
  const count = Math.min(concerned.length, runsOf(40));
  const [sample] = fc.sample(fc.shuffledSubarray(concerned, { minLength: count, maxLength: count }), {
    seed: 1,
    numRuns: 1,
  });
  const clean = [];
  for (const spec of sample) {
    const [base, head] = [veiled(spec.base), veiled(spec.head)];
    const released = spec.released?.map((release) => ({ ...release, files: veiled(release.files) }));
    if ((await reportOnCase({ ...spec, base, head, released })).verdict === "clean") clean.push(spec.name);
  }
  expect(count).toBeGreaterThan(5);
  expect(clean).toEqual([]);
});

test("a template under crds/ is a blocker, since Helm installs those files as they are", async () => {
  const chart = (more) => ({ "Chart.yaml": chartFile("widget"), "crds/a.yaml": `${limited(10)}\n${more}` });
  expect((await compare(chart(""), chart("{{- toYaml .Values.more }}"))).findings).toMatchObject([
    { rule: "helm/chart-does-not-render", message: expect.stringContaining("the files of crds/ aren't templates") },
  ]);
});
