import { expect, test } from "vitest";
import { check } from "../../src/index.ts";
import { renderNotes } from "../../src/output/notes.ts";
import { notesOf } from "../../src/output/notes-data.ts";
import { toYaml } from "../../src/yaml/parse.ts";
import { repositoryOf } from "../support/cases.ts";
import { compare, compareFields, crdOf, FILE, limited, selecting, version } from "../support/manifests.ts";
import { git } from "../support/repository.ts";

const TEXT = { type: "string" };
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const tasksOf = (report) => notesOf(report).sections.map(({ task }) => task);

test("a renamed field is saved before the upgrade, and filled in after it", async () => {
  const report = await compareFields(object({ old: TEXT }), object({ next: TEXT }, { required: ["next"] }));
  expect(tasksOf(report)).toEqual(["save-fields", "fill-in"]);
});

test("fixtures, skipped files and fields of Kubernetes' own types are left out", async () => {
  const mount = Object.fromEntries(
    ["mountPath", "mountPropagation", "readOnly", "subPath", "subPathExpr"].map((name) => [name, TEXT]),
  );
  const side = (most, more) => ({
    [FILE]: toYaml(crdOf([version("v1", object({ mount: object({ ...mount, ...more }) }))])),
    "hack/crd.yaml": limited(most).replaceAll("example.com", "example.org"),
    "examples/a.yaml": selecting(`a${most}`),
  });
  const report = await compare(side(9, {}), side(5, { recursiveReadOnly: TEXT }));
  expect(report).toMatchObject({ findings: [{ file: "hack/crd.yaml" }, { rule: "crd/field-added" }], skipped: [{}] });
  expect(tasksOf(report)).toEqual([]);
});

test("a deprecated value is told from a deprecated field", async () => {
  const said = async (description) =>
    notesOf(await compareFields(TEXT, { ...TEXT, description })).sections[0].items.map(({ text }) => text);
  expect(await said("One of `gas` and `coal` (deprecated).")).toEqual([
    'The value "coal" of spec.size is now deprecated.',
  ]);
  expect(await said("The default is `coal`. Deprecated: use fuel.")).toEqual([
    expect.stringContaining("spec.size is now described as deprecated"),
  ]);
});

test("a bullet links its change, announcements are in their authors' words, and --package keeps to one chart", async () => {
  const side = (red, blue) =>
    Object.fromEntries(
      Object.entries({ red, blue }).flatMap(([name, most]) => [
        [`${name}/Chart.yaml`, `{apiVersion: v2, name: ${name}, version: 0.0.0}`],
        [`${name}/templates/crd.yaml`, limited(most).replaceAll("example.com", `${name}.example.com`)],
      ]),
    );
  const repo = repositoryOf({
    released: [{ files: side(9, 9), tag: "v1.0.0" }],
    base: side(5, 9),
    baseMessage: "feat!: red is smaller",
    head: side(5, 4),
    message: "feat!: blue is smaller",
  });
  git(repo, "remote", "add", "origin", "https://someone:secret@example.com/a/b.git");
  const notes = renderNotes(await check({ repo, mode: "release", isForNotes: true, package: "red" }));
  const commit = git(repo, "rev-parse", "main");
  const link = `([${commit.slice(0, 7)}](https://example.com/a/b/commit/${commit}))`;
  expect(notes).toContain(`- red is smaller ${link}`);
  expect(notes).toContain(`at most 5; it allowed 9. ${link}`);
  expect(notes).not.toMatch(/blue|secret/);
});

test("the notes fit a release's text, and say what didn't", async () => {
  const report = await compare({ [FILE]: limited(9) }, { [FILE]: limited(5) });
  const findings = Array.from({ length: 3000 }, (_, index) => ({
    ...report.findings[0],
    kind: `Kind${index}`,
    change: "long ".repeat(200),
  }));
  const notes = renderNotes({ ...report, findings });
  expect(notes.length).toBeLessThan(125_000);
  expect(notes).toMatch(/\d+ more didn't fit here/);
});
