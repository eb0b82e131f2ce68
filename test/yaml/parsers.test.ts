import fc from "fast-check";
import { dump } from "js-yaml";
import { expect, test } from "vitest";
import { readBlocks, seekInBlocks } from "../../src/yaml/block-reader.ts";
import { lineFinder, parseDocuments } from "../../src/yaml/document.ts";
import { parseYaml, seekInYaml } from "../../src/yaml/parse.ts";
import { splitJsonStream } from "../../src/yaml/split.ts";
import { fuzzed, NO_TIMEOUT, pick, soup } from "../support/fuzz.ts";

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
