import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createTarGzip } from "nanotar";
import { describe, expect, test } from "vitest";
import { diff, UsageError } from "../../../src/index.ts";
import { renderNotes } from "../../../src/output/notes.ts";
import { renderText } from "../../../src/output/text.ts";
import { reportOnCase } from "../../support/cases.ts";
import { chartFile } from "../../support/charts.ts";
import { compare, rulesOf } from "../../support/manifests.ts";
import { folderWith } from "../../support/repository.ts";

const configMap = (data, name = "a") =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\ndata:\n  a: "${data}"\n`;
const chart = (values, data, more = {}) => ({
  "Chart.yaml": chartFile("widget"),
  "values.yaml": values,
  "templates/a.yaml": configMap(data),
  ...more,
});
const OLD = chart("level: info\nport: 1", "{{ .Values.port }}", {
  "templates/b.yaml": configMap("{{ .Values.level }}", "b"),
});
const RENAMED = chart("log: {level: info}\nport: 1", "{{ .Values.port }}", {
  "templates/b.yaml": configMap("{{ .Values.log.level }}", "b"),
});
const fileWith = (text) => join(folderWith({ "mine.yaml": text }), "mine.yaml");

test("a rename shows its values, its fallback and a row in the notes", async () => {
  const report = await compare(OLD, RENAMED);
  expect(report.findings[0]).toMatchObject({
    rule: "values/renamed",
    file: "templates/b.yaml",
    line: 5,
    values: { level: "info-custom" },
    fix: 'Keep both keys working: {{ dig "level" .Values.log.level .Values.AsMap }}',
  });
  expect(renderText(report, false)).toContain("after the upgrade:\n    level: info-custom\n");
  expect(renderNotes(report)).toContain("| `level` | `log.level` |");
});

test("a value that another template still uses behind a flag isn't gone", async () => {
  const behind = { "templates/b.yaml": `{{ if .Values.more }}\n${configMap("{{ .Values.level }}", "b")}{{ end }}` };
  const values = "level: info\nmore: false";
  expect(rulesOf(await compare(chart(values, "{{ .Values.level }}", behind), chart(values, "x", behind)))).toEqual([]);
});

test("a flag that only the head has stops nobody's values", async () => {
  const head = chart("backup: false", "{{ if .Values.backup }}{{ required `a bucket` .Values.bucket }}{{ end }}");
  expect(await compare(chart("{}", ""), head)).toMatchObject({ verdict: "clean", requiredBump: "minor" });
});

test("what the chart always required is part of the values shown", async () => {
  const name = "{{ required `a name` .Values.cluster }}";
  const { findings } = await compare(chart("level: 1", `${name}{{ .Values.level }}`), chart("{}", name));
  expect(findings[0].values).toEqual({ cluster: "custom", level: 2 });
});

test("a mode that goes is ignored, though its key is still read", async () => {
  const modes = (...names) =>
    chart("mode: a", names.map((name) => `{{ if eq .Values.mode \`${name}\` }}${name}{{ end }}`).join(""));
  const schema = { "values.schema.json": '{"properties": {"mode": {"enum": ["a", "b", "c"]}}}' };
  const withB = {
    ...chart("mode: a", "{{ if eq .Values.mode `b` }}b{{ else if eq .Values.mode `c` }}c{{ end }}"),
    ...schema,
  };
  const { findings } = await compare(withB, { ...modes("c"), ...schema });
  expect(findings).toMatchObject([{ rule: "values/ignored", values: { mode: "b" } }]);
});

test("a subchart's switch that is renamed is ignored", async () => {
  const withSwitch = (key) => ({
    ...chart(`${key}: true`, ""),
    "Chart.yaml": `${chartFile("widget")}\ndependencies: [{name: store, version: 1.0.0, condition: ${key}}]`,
    "charts/store/Chart.yaml": chartFile("store"),
    "charts/store/templates/b.yaml": configMap("", "b"),
  });
  expect((await compare(withSwitch("old"), withSwitch("now"))).findings[0]).toMatchObject({
    level: "breaking",
    values: { old: false },
  });
});

test("a chart's test values find what no sample reaches", async () => {
  const tried = { "ci/a-values.yaml": "size: 4096" };
  const head = chart(
    "size: 1",
    "{{ .Values.size }}{{ if gt (int .Values.size) 1000 }}{{ fail `too large` }}{{ end }}",
    tried,
  );
  const { findings } = await compare(chart("size: 1", "{{ .Values.size }}", tried), head);
  expect(findings).toMatchObject([{ rule: "values/stopped", values: { size: 4096 } }]);
});

test("a name that only a long release name makes too long is a warning", async () => {
  const service = (length) => ({
    "Chart.yaml": chartFile("widget"),
    "templates/a.yaml": `{apiVersion: v1, kind: Service, metadata: {name: "{{ .Release.Name }}${"x".repeat(length)}"}, spec: {ports: [{port: 1}]}}`,
  });
  const empty = { "Chart.yaml": chartFile("widget") };
  expect((await compare(empty, service(62))).verdict).toBe("warning");
  expect((await compare(empty, service(63))).verdict).toBe("blocker");
});

describe("releases", () => {
  const released = (files) => [{ tag: "widget-1.0.0", files }];
  const withoutLevel = { ...OLD, "values.yaml": "port: 1", "templates/b.yaml": configMap("", "b") };

  test("a value that no release had may go", async () => {
    const report = await reportOnCase({ released: released(withoutLevel), base: OLD, head: RENAMED });
    expect(report.findings.find(({ rule }) => rule === "values/renamed")).toMatchObject({ level: "note" });
  });

  test("a released value may not, though other things changed since", async () => {
    const base = { ...OLD, "templates/c.yaml": configMap("", "c") };
    const head = { ...RENAMED, "templates/c.yaml": base["templates/c.yaml"] };
    expect(await reportOnCase({ released: released(OLD), base, head })).toMatchObject({
      verdict: "breaking",
      passed: false,
    });
  });

  test("the chart's own bump declares it", async () => {
    const head = { ...RENAMED, "Chart.yaml": chartFile("widget").replace(/^version: .*/m, "version: 9.0.0") };
    expect(await compare(OLD, head)).toMatchObject({ verdict: "breaking", passed: true });
  });

  test("a chart whose Chart.yaml is generated is a chart", async () => {
    const generated = ({ "Chart.yaml": text, ...files }) => ({ ...files, "Chart.template.yaml": text });
    expect(rulesOf(await compare(generated(OLD), generated(RENAMED)))).toContain("values/renamed");
  });
});

describe("--values", () => {
  test("names the user's keys that are ignored or refused, with their lines", async () => {
    const head = { ...RENAMED, "values.schema.json": '{"properties": {"port": {"maximum": 1000}}}' };
    const values = [fileWith("other: 1\nlevel: warn\n"), fileWith("port: 8080\n")];
    const { findings } = await compare(OLD, head, { values });
    expect(findings.flatMap(({ affected = [] }) => affected)).toMatchObject([
      { name: "level", file: values[0], line: 2, effect: "ignored" },
      { name: "port", file: values[1], line: 1, effect: "refused" },
    ]);
  });

  test("says when the user's upgrade is refused", async () => {
    const priority = (factor) =>
      chart("size: 0", "", {
        "templates/b.yaml": `{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: b}, value: {{ div .Values.size ${factor} }} }`,
      });
    const { findings } = await compare(priority(100), priority(1000), { values: [fileWith("size: 5000")] });
    expect(findings).toMatchObject([
      { rule: "kubernetes/immutable-field-changed", level: "breaking", values: { size: 5000 } },
    ]);
  });

  test("values that never worked are said to be untried", async () => {
    const strict = { "values.schema.json": '{"properties": {"port": {"type": "integer"}}}' };
    const report = await compare(
      { ...OLD, ...strict },
      { ...OLD, ...strict, "values.yaml": "level: info\nport: 2" },
      { values: [fileWith("port: x")] },
    );
    expect(report.findings[0]).toMatchObject({
      rule: "values/undecided",
      message: expect.stringContaining("port must be integer"),
    });
  });

  test.each([
    ["# A list\n- a\n", /mine\.yaml:2: a values file must be a map/],
    ["a: 1\nb: [\nc: 2\n", /mine\.yaml:\d: not valid YAML/],
  ])("%j is refused by name and line", async (text, message) => {
    await expect(compare(OLD, RENAMED, { values: [fileWith(text)] })).rejects.toThrow(message);
  });
});

test("two packaged charts are compared, and an archive that is none is refused", async () => {
  const packaged = async (files) => {
    const file = join(folderWith(), "widget.tgz");
    writeFileSync(
      file,
      await createTarGzip(Object.entries(files).map(([name, data]) => ({ name: `widget/${name}`, data }))),
    );
    return file;
  };
  expect(rulesOf(await diff(await packaged(OLD), await packaged(RENAMED)))).toContain("values/renamed");
  await expect(diff(await packaged(OLD), await packaged({ "a.txt": "a" }))).rejects.toThrow(UsageError);
});

test("a new guard on an API that the value always needed ignores nothing", async () => {
  const monitor = (condition) =>
    chart("monitor: false", "", {
      "templates/b.yaml": `{{ if ${condition} }}\n{apiVersion: example.com/v1, kind: Monitor, metadata: {name: b}}{{ end }}`,
    });
  const guarded = monitor("and .Values.monitor (.Capabilities.APIVersions.Has `example.com/v1`)");
  expect(rulesOf(await compare(monitor(".Values.monitor"), guarded))).toEqual([]);
});

test("a new variable with the same value isn't where an old one went", async () => {
  const variable = (name) =>
    chart("{}", "", {
      "templates/b.yaml": `apiVersion: example.com/v1\nkind: App\nmetadata: {name: b}\nenv:\n- name: ${name}\n  value: "{{ .Values.${name} }}"\n`,
    });
  expect(rulesOf(await compare(variable("idleTimeout"), variable("readTimeout")))).toEqual(["values/ignored"]);
});

test("a switch that a new default overrules is still heeded", async () => {
  const policy = (all) =>
    chart(`all: ${all}\none: false`, "", {
      "templates/b.yaml": `{{ if or .Values.one .Values.all }}\n${configMap("", "b")}{{ end }}`,
    });
  expect(rulesOf(await compare(policy(false), policy(true)))).toEqual(["values/default-switches-objects"]);
});

test("a chart that didn't render in the base either is unchecked, and no blocker", async () => {
  const base = chart("", "{{ .Values.built.later }}");
  const report = await compare(base, { ...base, "templates/b.yaml": configMap("{{ .Values.also.later }}", "b") });
  expect(report).toMatchObject({ findings: [], unchecked: [{ file: "templates/b.yaml" }] });
});

test("a schema that can't be read or applied is never a pass", async () => {
  const withSchema = (text) => compare(OLD, { ...OLD, "values.schema.json": text });
  expect((await withSchema('{\n"type": "object",\n}')).findings).toMatchObject([
    { level: "blocker", file: "values.schema.json" },
  ]);
  expect((await withSchema('{"type": "Object"}')).findings).toMatchObject([
    { level: "blocker", file: "values.schema.json" },
  ]);
});

test("a value that a dependency outside the repository may read is in doubt, and no break", async () => {
  const dependent = { "Chart.yaml": chartFile("widget", "dependencies: [{name: store, version: 1.0.0}]") };
  const values = "global: {level: info}";
  expect(
    rulesOf(await compare(chart(values, "{{ .Values.global.level }}", dependent), chart(values, "", dependent))),
  ).toEqual(["values/undecided"]);
});

test("what can't be shown, since no values are found that render, is a warning", async () => {
  const guard = "{{ if ne (sha1sum (toString .Values.licence)) `a` }}{{ fail `no licence` }}{{ end }}";
  expect(rulesOf(await compare(chart("level: 1", `${guard}{{ .Values.level }}`), chart("{}", guard)))).toEqual([
    "values/undecided",
  ]);
});

test("a value that reaches its branch through a variable is still used", async () => {
  const chart = (assignment, body) => ({
    "Chart.yaml": "{apiVersion: v2, name: widget, version: 1.0.0}",
    "values.yaml": "{volume: '', stateful: false}",
    "templates/map.yaml": `${assignment}\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  a: a\n${body}\n`,
  });
  const base = chart("", '  b: "{{ .Values.volume }}"\n{{- if .Values.stateful }}\n  c: c\n{{- end }}');
  const head = chart("{{- $name := .Values.volume }}", '{{- if .Values.stateful }}\n  c: "{{ $name }}"\n{{- end }}');
  expect((await compare(base, head)).verdict).toBe("clean");
});

test("a switch that is off isn't called set", async () => {
  const data = "{{ if .Values.speaker }}on{{ end }}";
  const stopping = `${data}{{ if not .Values.speaker }}{{ fail \`no\` }}{{ end }}`;
  const { findings } = await compare(chart("speaker: true", data), chart("speaker: true", stopping));
  expect(findings).toMatchObject([{ message: expect.stringMatching(/^With speaker switched off, the chart stops/) }]);
});

describe("a file that templates read", () => {
  const reading = "{{ if .Values.more }}{{ .Files.Get `files/a` | required `a file` }}{{ end }}";
  const switches = Array.from(
    { length: 300 },
    (_, index) => `{{ if .Values.on${index} }}{{ .Files.Get \`a\` }}x{{ end }}`,
  );
  const withSubchart = (text) =>
    chart("more: false", reading, {
      "files/a": text,
      "charts/sub/Chart.yaml": chartFile("sub"),
      "charts/sub/templates/a.yaml": configMap(`${switches.join("")}{{ range until 9000 }}{{ end }}`, "sub"),
    });

  test("is followed into its own chart's templates", async () => {
    const head = { ...withSubchart(""), "values.yaml": "more: false\n" };
    expect(rulesOf(await compare(withSubchart("text"), head))).toEqual(["values/stopped"]);
  });

  test("spends nothing on a subchart, which can't see it", async () => {
    const head = { ...withSubchart("other"), "values.yaml": "more: false\n" };
    expect(rulesOf(await compare(withSubchart("text"), head))).toEqual([]);
  });
});

test("a chart that is built into the operator has no values to break, and the report says so", async () => {
  const builtIn = (files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`bindata/a/${path}`, text]));
  const head = { ...RENAMED, "Chart.yaml": chartFile("widget").replace("1.10.0", "1.9.0") };
  expect(await compare(builtIn(OLD), builtIn(head))).toMatchObject({
    findings: [],
    notices: [expect.stringContaining("Its values and its version weren't checked")],
  });
});

describe("packaged subcharts whose templates have the same names", () => {
  const packed = async (name, data) =>
    Buffer.from(
      await createTarGzip(
        Object.entries({
          "Chart.yaml": chartFile(name),
          "values.yaml": "level: info",
          "templates/a.yaml": configMap(data, name),
        }).map(([path, text]) => ({ name: `${name}/${path}`, data: text })),
      ),
    );
  const costly = Array.from({ length: 300 }, (_, index) => `{{ if .Values.on${index} }}x{{ end }}`).join("");

  test("aren't taken for edits of each other", async () => {
    const subcharts = {
      "charts/one.tgz": await packed("one", `${costly}{{ range until 9000 }}{{ end }}`),
      "charts/two.tgz": await packed("two", `{{ range until 9000 }}{{ end }}${costly}`),
    };
    expect(rulesOf(await compare(chart("{}", "a", subcharts), chart("{}", "b", subcharts)))).toEqual([]);
  });

  test("have their stops reported on the archive", async () => {
    const holding = async (data) => chart("{}", "a", { "charts/one.tgz": await packed("one", data) });
    const stopping = "{{ .Values.level }}{{ if ne .Values.level `info` }}{{ fail `no` }}{{ end }}";
    const { findings } = await compare(await holding("{{ .Values.level }}"), await holding(stopping));
    expect(findings).toMatchObject([{ rule: "values/stopped", file: "charts/one.tgz", line: 1 }]);
  });
});

test("a value behind a switch whose default flips isn't gone, even where its own default moves too", async () => {
  const data = "{{ if .Values.alone }}alone{{ else }}{{ .Values.plugin.version }}{{ end }}";
  const [base, head] = ["alone: false\nplugin: {version: v1}", "alone: true\nplugin: {version: v2}"];
  expect(await compare(chart(base, data), chart(head, data))).toMatchObject({ passed: true });
});
