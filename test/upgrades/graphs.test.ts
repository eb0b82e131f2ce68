import fc from "fast-check";
import { expect, test } from "vitest";
import { exampleFiles } from "../../src/rulebook/example.ts";
import { toYaml } from "../../src/yaml/parse.ts";
import { compare, crdWith, limited, rulesOf, yaml } from "../support/manifests.ts";
import { folderWith, upgate } from "../support/repository.ts";
import { runsOf } from "../support/share.ts";

const CATALOG = "catalog/widget/catalog.yaml";
const nameOf = (index) => `widget.v1.${index}.0`;

function catalog(entries, properties = () => []) {
  const bundles = entries.map(({ name }) => ({
    schema: "olm.bundle",
    name,
    package: "widget",
    image: `example.com/${name}`,
    properties: [
      { type: "olm.package", value: { packageName: "widget", version: name.slice("widget.v".length) } },
      ...properties(name),
    ],
  }));
  const blobs = [
    { schema: "olm.package", name: "widget", defaultChannel: "stable" },
    { schema: "olm.channel", name: "stable", package: "widget", entries },
    ...bundles,
  ];
  return { [CATALOG]: blobs.map((blob) => toYaml(blob)).join("---\n") };
}

const chain = (count) =>
  Array.from({ length: count }, (_, index) => ({
    name: nameOf(index),
    replaces: index > 0 ? nameOf(index - 1) : undefined,
  }));

/** Upgrades one step at a time, as OLM v0 does; undefined if opm would refuse the channel. */
function simulate(entries, installed) {
  const skipped = entries.flatMap(({ skips }) => skips);
  const heads = entries.filter(
    ({ name }) => !skipped.includes(name) && !entries.some(({ replaces }) => replaces === name),
  );
  const candidates = heads.slice(0, 1);
  for (const { replaces } of candidates)
    candidates.push(...entries.filter(({ name }) => name === replaces && !skipped.includes(name)));
  if (heads.length !== 1 || entries.some((entry) => !candidates.includes(entry) && !skipped.includes(entry.name)))
    return undefined;
  return installed.filter((start) => {
    let at = start;
    while (at !== undefined && at !== heads[0].index) {
      const from = at;
      at = candidates.find(
        ({ replaces, skips, index, low }) =>
          replaces === nameOf(from) || skips.includes(nameOf(from)) || (low <= from && from < index),
      )?.index;
    }
    return at === undefined;
  });
}

test("on random graphs, the stranded versions are those that a simulated resolver leaves behind", async () => {
  const entry = (index) => {
    const lower = fc.integer({ min: Math.max(0, index - 3), max: index - 1 });
    return fc
      .record({
        replaces: fc.option(lower, { nil: undefined }),
        skips: fc.uniqueArray(lower, { maxLength: 2 }),
        low: fc.option(fc.nat(index - 1), { nil: undefined, freq: 2 }),
      })
      .map(({ replaces, skips, low }) => ({
        index,
        low,
        name: nameOf(index),
        replaces: replaces === undefined ? undefined : nameOf(replaces),
        skips: skips.map(nameOf),
        skipRange: low === undefined ? undefined : `>=1.${low}.0 <1.${index}.0`,
      }));
  };
  const seen = { refused: 0, stranding: 0, sound: 0 };
  const graphs = fc.subarray([1, 2, 3, 4, 5, 6], { minLength: 1 }).chain((indices) => fc.tuple(...indices.map(entry)));
  const property = fc.asyncProperty(graphs, async (entries) => {
    const expected = simulate(entries, [...new Set([0, 1, 2, 3, ...entries.map(({ index }) => index)])]);
    const { findings } = await compare(catalog(chain(4)), catalog(entries));
    expect(findings.some(({ rule }) => rule === "olm/invalid-catalog")).toBe(expected === undefined);
    seen[expected === undefined ? "refused" : expected.length > 0 ? "stranding" : "sound"]++;
    const stranded =
      findings
        .find(({ rule }) => rule === "graph/version-stranded")
        ?.message.split("can't")[0]
        .match(/1\.\d\.0/g) ?? [];
    if (expected) expect(stranded).toEqual(expected.sort().map((index) => `1.${index}.0`));
  });
  await fc.assert(property, { seed: 4, numRuns: runsOf(900) });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(runsOf(900) / 30);
});

test("the fix that a finding gives mends the graph", async () => {
  const head = [{ name: nameOf(9), replaces: nameOf(8) }];
  const { findings, graphs } = await compare(catalog(chain(9)), catalog(head));
  expect(findings[0].fix).toBe('Set skipRange: ">=1.0.0 <1.9.0" on widget.v1.9.0.');
  expect(graphs[0].nodes.map(({ label, mark }) => [label, mark])).toEqual([
    ["1.0.0 … 1.7.0 (8 versions)", "stranded"],
    ["1.8.0", undefined],
    ["1.9.0", "new"],
  ]);
  expect(rulesOf(await compare(catalog(chain(9)), catalog([{ ...head[0], skipRange: ">=1.0.0 <1.9.0" }])))).toEqual([
    "graph/version-pruned",
  ]);
});

test("CRDs that a catalog embeds are compared along a new edge", async () => {
  const embedded = (name) => [
    {
      type: "olm.bundle.object",
      value: { data: Buffer.from(JSON.stringify(yaml(limited(name === nameOf(0) ? 10 : 5)))).toString("base64") },
    },
  ];
  expect((await compare(catalog(chain(1), embedded), catalog(chain(2), embedded))).findings[0].message).toBe(
    "spec.size now allows at most 5; it allowed 10. This happens on the upgrade from 1.0.0 to 1.1.0.",
  );
});

test("a malformed blob is a finding at its line, and other packages are still checked", async () => {
  const gadget = (entries) => ({
    "catalog/gadget/catalog.yaml": catalog(entries)[CATALOG].replaceAll("widget", "gadget"),
  });
  const broken = catalog(chain(2))[CATALOG].replace("entries:", "entries: [");
  const { findings } = await compare(
    { ...catalog(chain(2)), ...gadget(chain(2)) },
    { [CATALOG]: broken, ...gadget(chain(1)) },
  );
  expect(findings).toMatchObject([
    { level: "blocker", file: CATALOG, line: 9 },
    { rule: "graph/version-stranded", subject: "gadget/stable" },
  ]);
});

test("what .indexignore names isn't part of the catalog", async () => {
  const base = { ...catalog(chain(2)), "catalog/.indexignore": "draft*\n" };
  expect(await compare(base, { ...base, "catalog/widget/draft.yaml": catalog(chain(1))[CATALOG] })).toMatchObject({
    findings: [],
  });
});

test("channels alone, which a build completes, aren't judged as a catalog or mixed with another", async () => {
  const fragment = (count) => ({
    "configs/index.yaml": toYaml({ schema: "olm.channel", name: "stable", package: "widget", entries: chain(count) }),
    ...catalog(chain(2)),
  });
  expect(await compare(fragment(2), fragment(3))).toMatchObject({
    findings: [],
    skipped: [{ reason: expect.stringContaining("no bundle") }],
  });
});

test("versions that a template hides behind a digest are unchecked, unless a rendered catalog has them", async () => {
  const digest = `example.com/widget@sha256:${"a".repeat(64)}`;
  const template = (...images) => ({
    "semver.yaml": { schema: "olm.semver", stable: { bundles: images.map((image) => ({ image })) } },
  });
  const [base, head] = [template("example.com/widget:v1.0.0"), template("example.com/widget:v1.0.0", digest)];
  expect((await compare(base, head)).unchecked).toMatchObject([
    { file: "semver.yaml", reason: expect.stringContaining("digest") },
  ]);
  const rendered = { [CATALOG]: catalog(chain(2))[CATALOG].replace("example.com/widget.v1.1.0", digest) };
  expect(await compare({ ...base, ...rendered }, { ...head, ...rendered })).toMatchObject({
    passed: true,
    verdict: "clean",
  });
});

test("a blocked edge strands the versions that had no other way, on its architecture only", async () => {
  const base = { "channels/stable-4.2.yaml": "name: stable-4.2\nversions: [4.1.0, 4.2.0]\n" };
  const blocked = (text) => compare(base, { ...base, "blocked-edges/4.2.0.yaml": `to: 4.2.0\n${text}\n` });
  expect((await blocked("from: .*[+]s390x")).findings).toMatchObject([
    { level: "breaking", file: "blocked-edges/4.2.0.yaml", message: expect.stringMatching(/^4.1.0.* on s390x/) },
  ]);
  expect(
    rulesOf(
      await blocked("from: .*\nurl: https://example.com\nname: Slow\nmessage: Slow.\nmatchingRules: [{type: Always}]"),
    ),
  ).toEqual(["graph/only-conditional-path"]);
  expect(rulesOf(await blocked("from: '^(((.*)*)*)*!$'"))).toEqual(["cincinnati/pattern-matches-nothing"]);
});

test("a KUDO rename lists the templates that the name reaches", async () => {
  const { base, head } = exampleFiles(["kudo", "{}", "{name: broker}"]);
  const templates = {
    "queue/templates/service.yaml": "name: {{ .OperatorName }}",
    "queue/templates/plain.yaml": "name: {{ .Name }}",
  };
  const { findings, graphs } = await compare({ ...base, ...templates }, { ...head, ...templates });
  expect(findings[0].message).toMatch(
    /queue-2.0.0-1.0.0 is followed by broker-2.0.0-1.0.0\. .* through service.yaml\.$/,
  );
  expect(graphs).toHaveLength(1);
});

test.each([
  ["[]", "[{name: HOSTS, type: array}, {name: LABELS, type: map, default: null}]", []],
  ["[]", "[{name: HOST}]", ["kudo/parameter-now-required"]],
  ["[{name: HOSTS, type: array, default: []}]", "[{name: HOSTS, type: array}]", []],
  ["[{name: HOSTS, type: array, default: [a]}]", "[{name: HOSTS, type: array}]", ["kudo/parameter-default-changed"]],
])("a KUDO array or map always has a default: %s to %s", async (before, after, rules) => {
  const { base } = exampleFiles(["kudo", "{}", "{}"]);
  const withParameters = (list) => ({
    ...base,
    "queue/params.yaml": `apiVersion: kudo.dev/v1beta1\nparameters: ${list}\n`,
  });
  const report = await compare(withParameters(before), withParameters(after));
  expect(rulesOf(report).filter((rule) => rule.startsWith("kudo/parameter"))).toEqual(rules);
});

test("a KUDO package or an update graph that is emptied doesn't pass", async () => {
  const base = {
    ...exampleFiles(["kudo", "{}", "{}"]).base,
    "graph.json": '{"nodes": [{"version": "1.0.0", "payload": "a"}], "edges": []}',
  };
  for (const file of ["queue/operator.yaml", "graph.json"])
    expect((await compare(base, { ...base, [file]: "" })).verdict).toBe("blocker");
});

test("upgate graph draws, checks and follows a graph", async () => {
  const folder = folderWith(
    catalog([...chain(3), { name: nameOf(3), replaces: nameOf(2), skipRange: ">=1.1.0 <1.3.0" }]),
  );
  expect(await upgate(["graph", folder, "--from", "1.0.0"])).toMatchObject({
    status: 0,
    stdout:
      "Yes: 1.0.0 can upgrade to 1.3.0 in the default channel stable, in 2 steps.\nwidget, channel stable: 1.0.0 → 1.1.0 (replaces) → 1.3.0 (skipRange)\n",
  });
  expect(await upgate(["graph", folder, "--from", "0.5.0"])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^No: 0.5.0 .*\n.*no way to 1.3.0/),
  });
  expect((await upgate(["graph", folder, "--format", "mermaid"])).stdout).toContain("n1 -.->|skipRange| n3");
  expect((await upgate(["graph", folder, "--format", "dot"])).stdout).toContain('n0 -> n1 [label="replaces"]');
  expect(await upgate(["graph", folderWith(catalog([{ name: nameOf(0) }, { name: nameOf(1) }]))])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("Add replaces: widget.v1.0.0"),
  });
  expect((await upgate(["graph", folderWith(exampleFiles(["kudo", "{}", "{}"]).head)])).stdout).toBe(
    "queue\n  1.0.0\n",
  );
  expect(
    (await upgate(["graph", folderWith({ "channels/fast.yaml": "name: fast\nversions: [4.1.0, 4.1.1]\n" })])).stdout,
  ).toContain("4.1.0 → 4.1.1");
});

test("a break along a long edge is found although the nearest release has it already", async () => {
  const embedded = (name) => {
    const crd = yaml(limited(name === nameOf(0) ? 10 : 5));
    return [{ type: "olm.bundle.object", value: { data: Buffer.from(JSON.stringify(crd)).toString("base64") } }];
  };
  const skipping = chain(3).with(2, { ...chain(3)[2], skipRange: ">=1.0.0 <1.2.0" });
  expect((await compare(catalog(chain(2), embedded), catalog(skipping, embedded))).findings[0]).toMatchObject({
    rule: "crd/maximum-lowered",
    message: expect.stringContaining("from 1.0.0 to 1.2.0"),
  });
});

const holding = (crdOf) => (name) => [
  { type: "olm.bundle.object", value: { data: Buffer.from(JSON.stringify(crdOf(name))).toString("base64") } },
];

test("a bundle that an earlier change submitted doesn't stop the change that lists it in the catalog", async () => {
  const embedded = holding((name) => yaml(limited(name === nameOf(0) ? 10 : 5)));
  const passesBeside = async (...versions) => {
    const folders = Object.fromEntries(versions.map((at) => [`operators/widget/${at}/manifests/notes.txt`, ""]));
    const [base, head] = [1, 2].map((count) => ({ ...folders, ...catalog(chain(count), embedded) }));
    return (await compare(base, head)).passed;
  };
  expect([await passesBeside("1.0.0", "1.1.0"), await passesBeside("1.0.0")]).toEqual([true, false]);
});

test("a long edge adds no warning that the releases on the way have given", async () => {
  const embedded = holding((name) => crdWith({ type: "string", default: name.slice("widget.".length) }));
  const skipping = chain(4).with(3, { ...chain(4)[3], skipRange: ">=1.0.0 <1.3.0" });
  const { findings } = await compare(catalog(chain(3), embedded), catalog(skipping, embedded));
  expect(findings.filter(({ level }) => level !== "note")).toMatchObject([
    { level: "warning", message: expect.stringContaining("from 1.2.0 to 1.3.0") },
  ]);
});

test("a published break stays declared beside a new one on the same field", async () => {
  const choices = { [nameOf(0)]: ["a", "b"], [nameOf(1)]: ["b", "c"], [nameOf(2)]: ["b"] };
  const embedded = holding((name) => crdWith({ type: "string", enum: choices[name] }));
  const skipping = chain(3).with(2, { ...chain(3)[2], skipRange: ">=1.0.0 <1.2.0" });
  const { findings } = await compare(catalog(chain(2), embedded), catalog(skipping, embedded));
  expect(findings.filter(({ fails }) => fails).map(({ message }) => message)).toEqual([expect.stringContaining('"c"')]);
});

test("a catalog that never had a bundle is completed by a build, and one that loses all of them is refused", async () => {
  const preamble = (count) => ({ [CATALOG]: catalog(chain(count))[CATALOG].split("---\n").slice(0, 2).join("---\n") });
  expect(await compare(preamble(2), preamble(3))).toMatchObject({
    findings: [],
    skipped: [{ reason: expect.stringContaining("no bundle") }],
  });
  expect((await compare(catalog(chain(2)), preamble(2))).verdict).toBe("blocker");
});
