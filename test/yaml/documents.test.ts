import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diff } from "../../src/index.ts";
import { parseYaml } from "../../src/yaml/parse.ts";
import { compare, crdWith, FILE, limited, rulesOf } from "../support/manifests.ts";
import { folderWith, upgate } from "../support/repository.ts";
import { TEST_ALL } from "../support/share.ts";

test.each([
  ["a: [yes, Off, n, 0644, 0x1F, 1_000, 1e3, ~]", [true, false, false, 420, 31, 1000, 1000, null]],
  ["a: [2020-01-01, 1:30, 1.2.3, =]", ["2020-01-01", "1:30", "1.2.3", "="]],
  ["b: &b {x: 1}\na: {<<: *b, z: 2}", { x: 1, z: 2 }],
  ["a:\n  b: 'one\n  two'\n  c: [\n    1,\n  ]\n", { b: "one two", c: [1] }],
])("%j is read as kubectl reads it", (text, value) => expect(parseYaml(text).a).toEqual(value));

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a byte-order mark", (text) => `\ufeff${text}`],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["no last newline", (text) => text.trimEnd()],
  ["trailing spaces", (text) => text.replaceAll("\n", "  \n")],
  ["a directive and markers", (text) => `%YAML 1.1\n---\n${text}...\n`],
  ["Latin-1 in a comment", (text) => Buffer.from(`${text}# caf\xe9\n`, "latin1")],
  ["JSON with tabs", (text) => JSON.stringify(parseYaml(text), null, "\t")],
])("a file saved with %s gives the same result", async (_name, save) => {
  expect((await compare({ [FILE]: limited(10) }, { [FILE]: save(limited(10)) })).findings).toEqual([]);
  expect(rulesOf(await compare({ [FILE]: limited(10) }, { [FILE]: save(limited(5)) }))).toEqual([
    "crd/maximum-lowered",
  ]);
});

test("a broken CRD is unchecked at its line, isn't called removed, and the rest is still checked", async () => {
  const other = (maximum) => crdWith({ type: "integer", maximum }, { group: "example.org" });
  const head = {
    [FILE]: limited(10).replace("  scope:", "\tscope:"),
    "other.yaml": other(5),
    "ci.yaml": "on: [push\n",
  };
  const report = await compare({ [FILE]: limited(10), "other.yaml": other(10) }, head);
  expect(report).toMatchObject({
    passed: false,
    unchecked: [{ file: FILE, line: 7, reason: expect.stringContaining("tab") }],
  });
  expect(rulesOf(report)).toEqual(["crd/maximum-lowered"]);
});

const laughs = Array.from(
  { length: 12 },
  (_, level) => `l${level + 1}: &l${level + 1} [${Array(9).fill(`*l${level}`)}]`,
).join("\n");

test.each([
  ["conflict markers", `<<<<<<< ours\n${limited(5)}=======\n>>>>>>> theirs\n`, "merge conflict"],
  ["a non-breaking space", limited(5).replace("kind: Widget", "kind:\u00a0Widget"), "non-breaking space"],
  ["nothing but noise", Buffer.from(limited(5), "utf16le"), "not valid YAML"],
  ["an alias bomb", `${limited(5)}l0: &l0 a\n${laughs}\n`, "aliases"],
  ["an alias of itself", `${limited(5)}self: &self [*self]\n`, "nested deeper"],
  ["deep nesting", `${limited(5)}deep: ${"[".repeat(50_000)}${"]".repeat(50_000)}\n`, "nested deeper"],
  ["too many values", `${limited(5)}many: [${"1,".repeat(20_000_000)}]\n`, "values"],
  ["too many bytes", `${limited(5)}# ${"x".repeat(65 * 2 ** 20)}\n`, "64 MiB"],
])("a CRD with %s is refused by name, within a 512 MB heap", async (_name, text, reason) => {
  const folders = [folderWith({ [FILE]: limited(10) }), folderWith({ [FILE]: text })];
  const { status, stdout } = await upgate(["diff", ...folders, "--format", "json"], {
    env: { NODE_OPTIONS: "--max-old-space-size=512" },
  });
  expect(JSON.parse(stdout)).toMatchObject({
    findings: [],
    unchecked: [{ file: FILE, reason: expect.stringContaining(reason) }],
  });
  expect(status).toBe(2);
});

test.runIf(TEST_ALL)("a file of 50 MB is checked within a 512 MB heap", async () => {
  const filler = Array.from(
    { length: 100_000 },
    (_, index) =>
      `---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: c${index}\ndata:\n  a: ${"x".repeat(440)}\n`,
  ).join("");
  const folders = [10, 5].map((maximum) => folderWith({ [FILE]: limited(maximum) + filler }));
  expect((await upgate(["diff", ...folders], { env: { NODE_OPTIONS: "--max-old-space-size=512" } })).status).toBe(1);
});

test("advice names the file that the author edits, not a link to it", async () => {
  const [base, head] = [10, 20].map((maximum) => {
    const folder = folderWith({ "work/crd.yaml": limited(maximum), "stale/crd.yaml": limited(10) });
    symlinkSync("work", join(folder, "a-link"));
    return folder;
  });
  const { findings } = await diff(base, head);
  expect(findings[0].message).toBe("stale/crd.yaml no longer agrees with work/crd.yaml, at spec.size.");
  expect(JSON.stringify(findings)).not.toContain("a-link");
});

test("links are followed inside the tree, and never out of it", async () => {
  const [base, head] = [10, 5].map((maximum) => {
    const [folder, outside] = [
      folderWith({ "test/crd.yaml": limited(maximum) }),
      folderWith({ "crd.yaml": `kind: CustomResourceDefinition\n\tbroken ${maximum}` }),
    ];
    symlinkSync("test", join(folder, "crds"));
    symlinkSync(outside, join(folder, "outside"));
    return folder;
  });
  expect(await diff(base, head)).toMatchObject({ findings: [{ file: "test/crd.yaml" }], unchecked: [] });
});
