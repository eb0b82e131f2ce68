import fc from "fast-check";
import { expect, test } from "vitest";
import { orUnreadable, Refused } from "../../../src/data/errors.ts";
import { renderLoose } from "../../../src/install/helm/optional-crds.ts";
import { gapsIn, objectsIn } from "../../../src/install/helm/render.ts";
import { evaluate } from "../../../src/install/helm/template/evaluate.ts";
import { parseTemplate } from "../../../src/install/helm/template/parse.ts";
import { Trace } from "../../../src/install/helm/template/trace.ts";
import { Dict } from "../../../src/install/helm/template/values.ts";
import { chartFile, rendered } from "../../support/charts.ts";
import { chartPrinting, EXPRESSIONS, printedIn } from "../../support/expressions.ts";
import { fuzzed, NO_TIMEOUT, pick, soup } from "../../support/fuzz.ts";

function printedBy(template) {
  const rendering = rendered(chartPrinting(template));
  const isRefused = gapsIn(rendering).some(({ error }) => error instanceof Refused);
  const isStopped = [...rendering.templates.values()].some(({ stops }) => stops.length > 0);
  return isRefused || isStopped ? null : printedIn(objectsIn(rendering)[0]);
}

function textOf(source) {
  const { template, definitions } = parseTemplate("t.yaml", source);
  const { pieces, error } = evaluate(
    template,
    new Dict({ a: [1] }),
    { definitions, lookup: () => new Dict() },
    new Trace(),
  );
  if (error) throw error;
  return pieces.map(({ text }) => text).join("");
}

test.each(EXPRESSIONS)("$template", ({ template, gives }) => expect(printedBy(template)).toBe(gives));

test(
  "a template renders or names a line, and text around actions is kept",
  () => {
    const pieces = [
      ..."{{ |{{- | }}| -}}|\n|(|)|.|.a|$x|$x := |if |else |end |range |with |1 |3 |nil |/*|*/|`|'|,".split("|"),
      " | ",
      '"s" ',
      'define "s" ',
      'include "s" . ',
      'template "s"',
    ];
    const calls = [
      "list ",
      "dict ",
      "set ",
      "merge ",
      "toYaml ",
      "indent ",
      "repeat ",
      "until ",
      "printf ",
      "index ",
      "tpl ",
      "lookup ",
      "div ",
      "break ",
      "and ",
      "fromYaml ",
    ];
    const action = soup([...pieces.slice(5), ...calls], 6).map((inner) => `{{ ${inner} }}`);
    const sources = fc.oneof(
      soup([...pieces, ...calls], 25),
      fc
        .array(fc.oneof(action, pick("{{ end }}", "{{ else }}", "a: ", "\n")), { maxLength: 8 })
        .map((parts) => parts.join("")),
    );
    const property = fc.property(sources, soup(["a", " ", "\n", "}}", "{ ", "-"], 8), (source, text) => {
      expect(textOf(`${text}{{ "x" }}${text}{{- 1 -}}${text}`)).toBe(`${text}x${text.trimEnd()}1${text.trimStart()}`);
      expect(String(orUnreadable(() => textOf(source)))).not.toMatch(/undefined \(|is not a function|is not iterable/);
      for (const { error } of renderLoose("t.yaml", source).gaps)
        expect(error.line).toBeLessThanOrEqual(source.split("\n").length);
    });
    fc.assert(property, fuzzed(2000));
  },
  NO_TIMEOUT,
);

test("a parent's null deletes a subchart's default only once the user gives that subchart a value", () => {
  const files = {
    "Chart.yaml": chartFile("widget"),
    "values.yaml": "sub: {level: null}",
    "charts/sub/Chart.yaml": chartFile("sub"),
    "charts/sub/values.yaml": "level: info",
  };
  const levelWith = (values) => rendered(files, values).root.subcharts[0].values.level;
  expect([levelWith({}), levelWith({ sub: { other: 1 } })]).toEqual(["info", undefined]);
});
