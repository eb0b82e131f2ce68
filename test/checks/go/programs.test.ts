import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { LIMITS } from "../../../src/data/limits.ts";
import { renderNotes } from "../../../src/output/notes.ts";
import { caseNamed, reportOnCase } from "../../support/cases.ts";
import { compare, deploymentWith, rulesOf } from "../../support/manifests.ts";
import { project } from "../../support/runner.ts";

const program = (body, more = "") => ({
  "go.mod": "module example.com/widget\n",
  "main.go": `package main\n\nimport (\n\t"flag"\n\t"os"\n)\n\nfunc main() {\n${body}\n}\n${more}`,
});
const WORKERS = 'flag.Int("workers", 1, "")';
const OTHER = 'flag.Bool("debug", false, "")';
const BASE = program(`${WORKERS}\n${OTHER}`);

test("a flag that is gone is a warning, and a step in the upgrade notes", async () => {
  const report = await compare(BASE, program(OTHER));
  expect(report.findings).toMatchObject([{ rule: "go/flag-removed", level: "warning", file: "main.go", line: 9 }]);
  expect(renderNotes(report)).toContain("--workers");
});

test.each([
  ["is built at run time", program(`flag.Int(os.Getenv("NAME"), 1, "")\n${OTHER}`), "at run time"],
  ["lies in a syntax error", program(`${OTHER}\nflag Int "workers" 1`), "doesn't parse"],
  ["goes to an unknown library", program(`options.Add("workers")\n${OTHER}`), "doesn't read"],
])("a flag whose name %s is an unknown, and no removal", async (_name, head, words) => {
  expect(await compare(BASE, head)).toMatchObject({ findings: [], notices: [expect.stringContaining(words)] });
});

test("a file is read around its errors", async () => {
  expect(rulesOf(await compare(BASE, program(OTHER, "\nfunc broken( {\n")))).toEqual(["go/flag-removed"]);
});

test("a name is followed through a helper to its callers", async () => {
  const helper = '\nfunc option(name string) {\n\tflag.Int("max-"+name, 1, "")\n}\n';
  const { findings } = await compare(
    program('option("jobs")\noption("pods")', helper),
    program('option("jobs")', helper),
  );
  expect(findings).toMatchObject([{ path: "--max-pods", line: 10 }]);
});

test("a flag that a chart only passes with some values comes with those values", async () => {
  const container = "{name: manager, image: example.com/widget, command: [/manager], args: [--debug, ARGUMENT]}";
  const chart = {
    "chart/Chart.yaml": "apiVersion: v2\nname: widget\nversion: 1.0.0\n",
    "chart/values.yaml": "parallel: false\n",
    "chart/templates/deployment.yaml": deploymentWith(
      `{spec: {template: {spec: {containers: [${container}]}}}}`,
    ).replace(
      /^.*ARGUMENT\n/m,
      (line) => `{{- if .Values.parallel }}\n${line.replace("ARGUMENT", "--workers=4")}{{- end }}\n`,
    ),
  };
  expect((await compare({ ...BASE, ...chart }, { ...program(OTHER), ...chart })).findings).toMatchObject([
    { level: "breaking", file: "chart/templates/deployment.yaml", values: { parallel: true } },
  ]);
});

test("a repository past the limit of Go files is refused by name", async () => {
  const many = Object.fromEntries(
    Array.from({ length: LIMITS.goFiles }, (_, index) => [`pkg/${index}.go`, "package pkg"]),
  );
  expect(await compare(BASE, { ...program(OTHER), ...many })).toMatchObject({
    passed: false,
    unchecked: [{ reason: expect.stringContaining("limit") }],
  });
});

test("the thread, the annotation and SARIF go to the marker, with a suggestion that puts it back", async () => {
  const { base, head, pointsAt } = caseNamed("go", "marker-on-a-field-lowers-a-maximum");
  const [file, line] = [pointsAt.split(":")[0], Number(pointsAt.split(":")[1])];
  const { github, act, push } = await project(base);
  push(head);
  const { log, outputs, report } = await act({ isBuilt: true });
  const suggestion = `\`\`\`suggestion\n${base[file].split("\n")[line - 1]}\n\`\`\``;
  expect(github.state.threads).toMatchObject([{ path: file, line, body: expect.stringContaining(suggestion) }]);
  expect(log).toContain(`file=${file},line=${line}::`);
  expect(JSON.parse(readFileSync(outputs.sarif, "utf8")).runs[0].results[0].locations).toMatchObject([
    { physicalLocation: { artifactLocation: { uri: file }, region: { startLine: line } } },
  ]);
  expect(report.findings[0].file).toMatch(/\.yaml$/);
});

test("one marker is one thread, however many CRDs and paths it reaches", async () => {
  const { base, head } = caseNamed("go", "shared-type-at-three-paths-in-two-crds");
  const { github, act, push } = await project(base);
  push(head);
  await act();
  expect(github.state.threads).toMatchObject([{ path: expect.stringMatching(/\.go$/) }]);
});

test("a path that can't be followed has no source, though a field has its name", async () => {
  const spec = caseNamed("go", "marker-on-a-field-lowers-a-maximum");
  const fromElsewhere = (files) =>
    Object.fromEntries(
      Object.entries(files).map(([path, text]) => [path, text.replace(/(Spec +)WidgetSpec/, "$1metav1.Other")]),
    );
  const { findings } = await reportOnCase({ base: fromElsewhere(spec.base), head: fromElsewhere(spec.head) });
  expect(findings.map(({ level, source }) => [level, source])).toEqual([["breaking", undefined]]);
});

test("a program still has a name where go.mod gives the module none", async () => {
  const { findings } = await compare({ ...BASE, "go.mod": "" }, { ...program(OTHER), "go.mod": "" });
  expect(findings).toMatchObject([{ message: expect.stringContaining("is gone from main") }]);
});
