import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { renderNotes } from "../../src/output/notes.ts";
import { compare, crdOf, FILE, selecting, version, yaml } from "../support/manifests.ts";
import { folderWith, run } from "../support/repository.ts";
import { useCluster } from "./cluster.ts";

const cluster = useCluster();
const KEEPING = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
const served = (name, more = {}) =>
  version(name, KEEPING, { subresources: { status: {} }, schema: { openAPIV3Schema: KEEPING }, ...more });

/** The steps of the notes or, with `areListings`, the commands under their bullets. */
async function commandsFor(base, head, areListings = false) {
  const { url: server, token, caFile } = cluster;
  const config = {
    apiVersion: "v1",
    kind: "Config",
    "current-context": "a",
    contexts: [{ name: "a", context: { cluster: "a", user: "a" } }],
  };
  const cwd = folderWith({
    config: JSON.stringify({
      ...config,
      clusters: [{ name: "a", cluster: { server, "certificate-authority": caFile } }],
      users: [{ name: "a", user: { token } }],
    }),
  });
  const notes = renderNotes(await compare({ [FILE]: base }, { [FILE]: head }));
  return [...notes.matchAll(areListings ? /^ +```sh\n(.*?)```/gms : /^```sh\n(.*?)```/gms)].map(
    ([, script]) =>
      async () => {
        const { status, stdout, stderr } = await run("sh", ["-c", script], {
          cwd,
          env: { PATH: process.env.PATH, HOME: cwd, KUBECONFIG: join(cwd, "config") },
        });
        expect([status, areListings ? stderr : ""], stderr).toEqual([0, ""]);
        return stdout;
      },
  );
}

async function create(group, namespace, name) {
  const path = `/apis/${group}/v1/namespaces/${namespace}/widgets`;
  const metadata = { name, labels: { team: "a" }, finalizers: ["example.com/hold"] };
  await cluster.request("POST", path, {
    apiVersion: `${group}/v1`,
    kind: "Widget",
    metadata,
    spec: { note: "it's a\\b\n$HOME" },
  });
  return (await cluster.request("PATCH", `${path}/${name}/status`, { status: { phase: "Ready" } })).body;
}

test("after the commands for a storage move, the old version can be removed", async () => {
  const crd = (...versions) => crdOf(versions, { group: "storage.example.com" });
  const [base, head] = [crd(served("v1")), crd(served("v1", { storage: false }), served("v2"))];
  await cluster.applyCrd(base);
  const { metadata } = await create("storage.example.com", "kube-public", "one");
  await cluster.applyCrd(head);
  expect((await cluster.applyCrd(crd(served("v2")))).status).toBe(422);
  const [migrate] = await commandsFor(base, head);
  await migrate();
  await migrate();
  expect((await cluster.applyCrd(crd(served("v2")))).status).toBe(200);
  const stored = await cluster.request("GET", "/apis/storage.example.com/v2/namespaces/kube-public/widgets/one");
  expect(stored.body.metadata.resourceVersion).not.toBe(metadata.resourceVersion);
});

test("the commands for a group rename carry objects and their status over, and can each be run twice", async () => {
  const [base, head] = ["old.example.com", "new.example.com"].map((group) => crdOf([served("v1")], { group }));
  await cluster.applyCrd(base);
  const originals = [
    await create("old.example.com", "default", "one"),
    await create("old.example.com", "kube-public", "two"),
  ];
  await cluster.applyCrd(head);
  const steps = await commandsFor(base, head);
  expect(steps).toHaveLength(3);
  for (const step of steps.flatMap((once) => [once, once])) await step();
  const copies = (await cluster.request("GET", "/apis/new.example.com/v1/widgets")).body.items;
  expect(copies).toMatchObject(
    originals.map(({ metadata: { name, namespace, labels }, spec, status }) => ({
      metadata: { name, namespace, labels },
      spec,
      status,
    })),
  );
  const old = await cluster.request(
    "GET",
    "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/widgets.old.example.com",
  );
  expect(old.status === 404 || old.body.metadata.deletionTimestamp !== undefined).toBe(true);
});

test("after the commands for a dropped version, the CRD without it is accepted", async () => {
  const crd = (...versions) => crdOf(versions, { group: "dropped.example.com" });
  const [base, head] = [crd(served("v1", { storage: false }), served("v2")), crd(served("v2"))];
  await cluster.applyCrd(crd(served("v1")));
  await create("dropped.example.com", "default", "one");
  await cluster.applyCrd(base);
  expect((await cluster.applyCrd(head)).status).toBe(422);
  const [leave] = await commandsFor(base, head);
  await leave();
  expect((await cluster.applyCrd(head)).status).toBe(200);
});

test("after the command for an immutable field, the new object can be created", async () => {
  const [base, head] = [selecting("old"), selecting("new")];
  const create = async (text) =>
    (await cluster.request("POST", "/apis/apps/v1/namespaces/default/deployments", yaml(text))).status;
  expect([await create(base), await create(head)]).toEqual([201, 409]);
  const [remove] = await commandsFor(base, head);
  await remove();
  expect(await create(head)).toBe(201);
});

const [TEXT, COUNT] = [{ type: "string" }, { type: "integer" }];
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const list = (items, more = {}) => ({ type: "array", items, ...more });
const KEYED = object({ name: TEXT, port: COUNT }, { required: ["name"] });
let groups = 0;

/** Installs the base, with a widget for each value of `spec.size`. */
async function installed(before, after, sizes) {
  const group = `hits${++groups}.example.com`;
  const [base, head] = [before, after].map((size) => crdOf([version("v1", object({ size }))], { group }));
  const path = `/apis/${group}/v1/namespaces/default/widgets`;
  await cluster.applyCrd(base);
  for (const [name, size] of Object.entries(sizes))
    expect(
      (
        await cluster.request("POST", path, {
          apiVersion: `${group}/v1`,
          kind: "Widget",
          metadata: { name },
          spec: { size },
        })
      ).status,
    ).toBe(201);
  return { base, head, path };
}

test.each([
  ["a maximum", COUNT, { ...COUNT, maximum: 5 }, 6, 5],
  ["an exclusive minimum", COUNT, { ...COUNT, minimum: 5, exclusiveMinimum: true }, 5, 6],
  ["a step", COUNT, { ...COUNT, multipleOf: 2 }, 3, 4],
  ["a length", TEXT, { ...TEXT, maxLength: 2 }, "abc", "äö"],
  ["an enum", { ...TEXT, enum: ["a", "it's $(b)"] }, { ...TEXT, enum: ["it's $(b)"] }, "a", "it's $(b)"],
  ["a pattern", TEXT, { ...TEXT, pattern: String.raw`^\(\d+'$` }, "a", "(1'"],
  ["a type", { "x-kubernetes-int-or-string": true }, COUNT, "a", 1],
  ["a default", { ...TEXT, default: "a" }, { ...TEXT, default: "b" }, "a", "b"],
  [
    "a removed field",
    list(object({ "a-b": { type: "boolean" }, c: TEXT })),
    list(object({ c: TEXT })),
    [{}, { "a-b": false }],
    [{ c: "a" }],
  ],
  ["a required field", object({ a: TEXT }), object({ a: TEXT }, { required: ["a"] }), {}, { a: "" }],
  ["pruning", KEEPING, object({ a: TEXT }), { b: "" }, { a: "" }],
  [
    "a map's values",
    { type: "object", additionalProperties: COUNT },
    { type: "object", additionalProperties: { ...COUNT, maximum: 1 } },
    { a: 1, b: 2 },
    { a: 1 },
  ],
  [
    "a list's keys",
    list(KEYED),
    list(KEYED, { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"] }),
    [{ name: "a" }, { name: "a", port: 1 }],
    [{ name: "a" }, { name: "b" }],
  ],
  ["a rule", COUNT, { ...COUNT, "x-kubernetes-validations": [{ rule: "self < 5" }] }, 7, undefined],
])("the command for %s lists the objects that it hits, and no other", async (_name, before, after, hit, spared) => {
  const { base, head } = await installed(before, after, {
    hit,
    spared,
    ...(before.default ? {} : { unset: undefined }),
  });
  const [listing] = await commandsFor(base, head, true);
  expect(await listing()).toBe("default/hit\n");
});

test("the commands for renamed fields carry their values across the upgrade", async () => {
  const side = (one, other) => object({ [one]: TEXT, items: list(object({ [other]: COUNT })) });
  const sizes = { set: { old: "it's a\\b\n$HOME  x", items: [{}, { "a/b": 0 }] }, unset: {} };
  const { base, head, path } = await installed(side("old", "a/b"), side("next", "c~d"), sizes);
  const [save, rewrite] = await commandsFor(base, head);
  await save();
  await cluster.applyCrd(head);
  await vi.waitFor(
    async () => expect((await cluster.request("GET", `${path}/set`)).body.spec.size).toEqual({ items: [{}, {}] }),
    10_000,
  );
  for (const step of [save, rewrite, rewrite]) await step();
  expect((await cluster.request("GET", path)).body.items.map(({ spec }) => spec.size)).toEqual([
    { next: sizes.set.old, items: [{}, { "c~d": 0 }] },
    {},
  ]);
});
