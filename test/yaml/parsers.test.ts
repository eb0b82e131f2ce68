// Property tests for the parsers that upgate has of its own.
import fc from "fast-check";
import { dump } from "js-yaml";
import semver from "semver";
import { expect, test } from "vitest";
import { renderLoose } from "../../src/install/helm/render.ts";
import { Evaluator } from "../../src/install/helm/template/evaluate.ts";
import { parseTemplate } from "../../src/install/helm/template/parse.ts";
import { TemplateError } from "../../src/install/helm/template/values.ts";
import { parseRange } from "../../src/upgrades/olm/range.ts";
import { readBlocks, seekInBlocks } from "../../src/yaml/block-reader.ts";
import { lineFinder, parseDocuments } from "../../src/yaml/document.ts";
import { parseYaml, seekInYaml } from "../../src/yaml/parse.ts";
import { splitJsonStream } from "../../src/yaml/split.ts";
import { fuzzed } from "../support/fuzz.ts";

const NO_TIMEOUT = 0;
const pick = (...values) => fc.constantFrom(...values);
const soup = (pieces, maxLength) => fc.array(pick(...pieces), { maxLength }).map((parts) => parts.join(""));

const words = soup(
  [
    "a",
    "b c",
    " ",
    "\n",
    "\n\n",
    ": ",
    " #",
    "'",
    '"',
    "-",
    "- ",
    "yes",
    "0644",
    "1e3",
    "\t",
    "é",
    "|",
    "long words that wrap ".repeat(30),
  ],
  5,
);
const { mapping } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(words, fc.integer(), pick(true, null)),
    tie("mapping"),
    fc.array(tie("value"), { maxLength: 3 }),
  ),
  mapping: fc.dictionary(pick("a", "b", "c", "on", "a.b", "1", "a b", "constructor"), tie("value"), {
    minKeys: 1,
    maxKeys: 4,
    noNullPrototype: true,
  }),
}));
const YAML_NOISE = [
  " ",
  "  ",
  "\n",
  "\n ",
  "#",
  " # c",
  "# c\n",
  "- ",
  ": ",
  "k: ",
  "|",
  "|-\n",
  ">\n",
  "'",
  '"',
  "&x ",
  "*x",
  "[",
  "]",
  "{}",
  "\t",
  "? ",
  "<<: ",
];
const edit = fc.tuple(fc.nat(), fc.nat(3), pick("", ...YAML_NOISE));
const edited = (text, edits) =>
  edits.reduce(
    (result, [at, cut, insert]) =>
      result.slice(0, at % result.length) + insert + result.slice((at % result.length) + cut) || "\n",
    text,
  );
const pathsOf = (value) =>
  typeof value === "object" && value
    ? Object.entries(value).flatMap(([key, item]) => [[key], ...pathsOf(item).map((path) => [key, ...path])])
    : [];

test(
  "the block reader gives the full parser's values and lines, also when it reuses a block",
  () => {
    let read = 0;
    const property = fc.property(
      mapping,
      fc.boolean(),
      fc.array(edit, { maxLength: 3 }),
      (value, seqNoIndent, edits) => {
        const original = dump(value, { seqNoIndent, noRefs: true });
        for (const text of [original, edited(original, edits)]) {
          const quick = readBlocks(text);
          if (quick === undefined) continue;
          read++;
          expect(quick).toEqual(parseYaml(text));
          const lineOf = (position) => lineFinder("", text)(position.offset).line;
          for (const path of text === original ? pathsOf(quick).slice(0, 12) : []) {
            const [fast, plain] = [seekInBlocks(text, path), seekInYaml(text, path)];
            // The text of a block scalar starts on the line after its dash.
            if (fast && plain.exact) expect([0, 1]).toContain(lineOf(plain) - lineOf(fast));
          }
        }
      },
    );
    fc.assert(property, fuzzed(2000));
    expect(read).toBeGreaterThan(500);
  },
  NO_TIMEOUT,
);

test(
  "a JSON stream splits into its values, and noise is a fault, never a crash",
  () => {
    const values = fc.array(
      fc.dictionary(fc.string(), fc.oneof(fc.jsonValue({ maxDepth: 2 }), soup(['"', "\\", "{", "}", "]"], 6))),
      {
        maxLength: 4,
      },
    );
    const property = fc.property(
      values,
      pick("", " ", "\n"),
      fc.nat(2),
      soup(["{", "}", "[", "]", '"', "\\", ",", ":", "1", "\n"], 20),
      (objects, gap, indent, noise) => {
        const texts = objects.map((object) => JSON.stringify(object, null, indent));
        expect(splitJsonStream(texts.join(gap)).map(({ text }) => text)).toEqual(texts);
        expect(
          splitJsonStream(noise)
            .map(({ text }) => text)
            .join("")
            .replace(/\s/g, ""),
        ).toBe(noise.replace(/\s/g, ""));
        for (const { error } of parseDocuments("a.json", noise).faults)
          expect(error.line).toBeLessThanOrEqual(noise.split("\n").length);
      },
    );
    fc.assert(property, fuzzed(500));
  },
  NO_TIMEOUT,
);

test(
  "a range means what its comparators mean, and noise is refused or understood",
  () => {
    const version = fc
      .tuple(fc.nat(2), fc.nat(2), fc.nat(2), pick("", "", "-rc.1"))
      .map(([major, minor, patch, pre]) => `${major}.${minor}.${patch}${pre}`);
    const comparator = fc.tuple(pick("<", "<=", ">", ">=", "=", "==", "!=", ""), pick("", " "), version);
    const alternatives = fc.array(fc.array(comparator, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 });
    const property = fc.property(
      alternatives,
      version,
      soup([">", "<", "=", "!", " ", "||", "1", "0", ".", "x", "1.2.3", "-", "^", ","], 12),
      (groups, tried, noise) => {
        const text = groups.map((group) => group.map((parts) => parts.join("")).join(" ")).join(" || ");
        expect(parseRange(text)(tried)).toBe(
          groups.some((group) => group.every(([operator, , bound]) => semver.cmp(tried, operator, bound))),
        );
        expect(/[\^,]/.test(noise) ? [undefined] : [undefined, true, false]).toContain(parseRange(noise)?.(tried));
      },
    );
    fc.assert(property, fuzzed(1000));
  },
  NO_TIMEOUT,
);

test.each([
  ["1.2.x", "1.2.9", true],
  ["1.x", "2.0.0", false],
  [">=1.0.0 <1.2.0", "1.2.0-rc.1", true],
  ["<=1.2.x", "1.2.9", true],
  [">=1.0 <2.0", "1.5.0", undefined],
  ["~1.0.0", "1.0.0", undefined],
  ["|| 1.0.0", "1.0.0", undefined],
])("the range %s on %s gives %s", (range, version, result) => expect(parseRange(range)?.(version)).toBe(result));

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
      const rendered = (template) => {
        const parsed = parseTemplate("t.yaml", template);
        return new Evaluator(new Map(parsed.definitions))
          .run(parsed.template, { a: [1n] })
          .map((piece) => piece.text)
          .join("");
      };
      expect(rendered(`${text}{{ "x" }}${text}{{- 1 -}}${text}`)).toBe(`${text}x${text.trimEnd()}1${text.trimStart()}`);
      try {
        rendered(source);
      } catch (error) {
        expect(error).toBeInstanceOf(TemplateError);
      }
      for (const { error } of renderLoose("t.yaml", source).faults)
        expect(error.line).toBeLessThanOrEqual(source.split("\n").length);
    });
    fc.assert(property, fuzzed(2000));
  },
  NO_TIMEOUT,
);
