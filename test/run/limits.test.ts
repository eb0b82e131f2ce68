// Small inputs that would run without end. Each stops at a limit, or is simply done.

import { join } from "node:path";
import { expect, test } from "vitest";
import { chartFile } from "../support/charts.ts";
import { compare, limited, selecting } from "../support/manifests.ts";
import { BUILT, folderWith, run } from "../support/repository.ts";

const CHART = { "Chart.yaml": chartFile("op") };
const PAST_LIMIT = { unchecked: [{ reason: expect.stringContaining("limit") }] };

test.each([
  [
    '{{ $s := dict }}{{ $t := dict }}{{ range until 60 }}{{ $s = dict "a" $s "b" $s }}{{ $t = dict "a" $t "b" $t }}{{ end }}{{ $_ := merge $s $t }}',
    PAST_LIMIT,
  ],
  ['{{ $_ := regexFindAll (print "a*b|a|" (repeat 200 "c")) (repeat 200000 "a") -1 }}', PAST_LIMIT],
  ['{{ $_ := regexMatch (repeat 100000 "[:") "a" }}', PAST_LIMIT],
  ["{{ $l := until 100000 }}{{ range $l }}{{ $_ := has -1 $l }}{{ end }}", PAST_LIMIT],
  ['{{ $_ := snakecase (repeat 1000000 "a") }}', { passed: true }],
  ['{{ $_ := trimAll (print (repeat 1000000 "ab") "c") (repeat 2000000 "c") }}', { passed: true }],
])("%s ends", async (template, expected) => {
  expect(await compare(CHART, { ...CHART, "templates/a.yaml": template })).toMatchObject(expected);
});

test("a schema whose references double forty times is past a limit", async () => {
  const next = (index) => ({ $ref: `#/definitions/d${index + 1}` });
  const levels = Array.from({ length: 40 }, (_, index) => [`d${index}`, { allOf: [next(index), next(index)] }]);
  const schema = { ...next(-1), definitions: { ...Object.fromEntries(levels), d40: {} } };
  expect(await compare(CHART, { ...CHART, "values.schema.json": JSON.stringify(schema) })).toMatchObject(PAST_LIMIT);
});

test("aliases count as subcharts", async () => {
  const aliases = Array.from({ length: 20 }, (_, index) => `{name: s, version: 1.10.0, alias: a${index}}`);
  const levels = Array.from({ length: 7 }, (_, depth) => [
    `${"charts/s/".repeat(depth)}Chart.yaml`,
    chartFile("s", depth < 6 ? `dependencies: [${aliases}]` : ""),
  ]);
  expect(await compare(CHART, Object.fromEntries(levels))).toMatchObject(PAST_LIMIT);
});

test("half a million blank lines before a fault are passed over", async () => {
  const report = await compare(
    { "d.yaml": selecting("a") },
    { "d.yaml": `${selecting("a")}${"\n".repeat(500_000)}\t- [x\n` },
  );
  expect(report.unchecked).toMatchObject([{ reason: expect.stringContaining("not valid YAML") }]);
});

test("a Go string with many lines that open a group is only text", async () => {
  const source = `package main\nvar s = \`\n${"var (\n".repeat(200_000)}\`\n`;
  expect(await compare({ "go.mod": "module m" }, { "go.mod": "module m", "x.go": source })).toMatchObject({
    passed: true,
  });
});

test.runIf(process.platform === "linux")("the Go parser isn't loaded where no Go file matters", async () => {
  const side = (most) =>
    folderWith({ "w.yaml": limited(most), "go.mod": "module m", "main.go": "package main\nfunc main() {}\n" });
  const limitedRun = [
    'ulimit -v 3000000; exec "$@"',
    "sh",
    process.execPath,
    join(BUILT, "cli.js"),
    "diff",
    side(10),
    side(5),
  ];
  expect(await run("sh", ["-c", ...limitedRun])).toMatchObject({ status: 1, stderr: "" });
});
