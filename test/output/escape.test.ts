import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { asCode } from "../../src/data/words.ts";
import { stateIn, summaryMarker } from "../../src/github/state.ts";
import { cell, codeBlock, forLog, inline, jsonForLog, mermaidText } from "../../src/output/escape.ts";
import { migrationSteps } from "../../src/output/migrations.ts";
import { runsOf } from "../support/share.ts";

const PIECES = [
  ..."`*_[]()<>!#|\\&~:@$-+=. \n\r\t\u001b\u202e\u0085",
  "```",
  "a",
  "1",
  "1.",
  "::error::",
  "##[",
  "<b>",
  "-->",
  "www.a.com",
  "http://a.com",
  "&amp;",
  ":+1:",
  "GH-1",
];
const hostile = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 12 }).map((parts) => parts.join(""));
const holds = (check) =>
  fc.assert(
    fc.property(hostile, (text) => void check(text)),
    { seed: 5, numRuns: runsOf(1000) },
  );
const markdown = new MarkdownIt({ html: true, linkify: true });
/** Backticks that enclose code aren't shown. */
const squeezed = (text) => text.replace(/[\s`]/g, "");

test("in Markdown, text stays text, and whatever GitHub would act on is code", () =>
  holds((text) => {
    const blocks = markdown.parse(inline(text), {});
    const tokens = blocks[1]?.children ?? [];
    expect(blocks.map(({ type }) => type)).toEqual(
      text.trim() === "" && blocks.length === 0 ? [] : ["paragraph_open", "inline", "paragraph_close"],
    );
    expect(tokens.filter(({ type }) => type !== "text" && type !== "code_inline")).toEqual([]);
    expect(squeezed(tokens.map(({ content }) => content).join(""))).toBe(squeezed(forLog(text)));
    for (const { content } of tokens.filter(({ type }) => type === "text"))
      expect(content).not.toMatch(/[@#$]|:\S+:\w|\bGH-\d/);
  }));

test("text can't leave a code block or a table cell", () =>
  holds((text) => {
    expect(markdown.parse(codeBlock("yaml", text), {}).map(({ type }) => type)).toEqual(["fence"]);
    expect(markdown.render(`| a | b |\n| - | - |\n| ${cell(inline(text))} | end |`)).toContain("<td>end</td>");
  }));

test("a log gets no command and no control character", () =>
  holds((text) => {
    expect(forLog(text)).not.toMatch(/^\s*::|##\[|[\p{Cc}\u202e]/u);
    expect(jsonForLog({ text })).not.toMatch(/^\s*::|##\[|[\u0085\u202e]/mu);
    expect(JSON.parse(jsonForLog({ text }))).toEqual({ text });
  }));

test("a Mermaid label has no quote, markup or line break", () =>
  holds((text) => expect(mermaidText(text)).not.toMatch(/["<>`\n%&[\]]/)));

test("the state in a comment survives any label's name", () =>
  holds((name) => {
    const state = { version: 1, seen: [], labels: [name] };
    expect(summaryMarker(state).indexOf("-->")).toBe(summaryMarker(state).length - 3);
    expect(stateIn(`${summaryMarker(state)}\ntext`)).toEqual(state);
  }));

test("a name that a shell would act on gets no commands", () => {
  expect(migrationSteps([{ kind: "storage", crd: "a.example.com;reboot", from: "v1", to: "v2" }]).join()).not.toContain(
    "kubectl",
  );
});

test.each(["self.a > 0 && !has(self.b) || self.c in ['x', 'y']", "a `b` c"])("%s stays one piece of code", (code) => {
  const { children } = markdown.parse(inline(`It must satisfy ${asCode(code)}, as of now.`), {})[1];
  expect(children.filter(({ type }) => type === "code_inline").map(({ content }) => content)).toEqual([code]);
});
