import { join } from "node:path";
import { expect, test } from "vitest";
import { renderNotes } from "../../src/output/notes.ts";
import { compare, crdOf, FILE, selecting, version, yaml } from "../support/manifests.ts";
import { folderWith, run } from "../support/repository.ts";
import { useCluster } from "./cluster.ts";

const cluster = useCluster();
const KEEPING = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
const served = (name, more = {}) =>
  version(name, KEEPING, { subresources: { status: {} }, schema: { openAPIV3Schema: KEEPING }, ...more });

async function commandsFor(base, head) {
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
  return [...notes.matchAll(/```sh\n(.*?)```/gs)].map(([, script]) => async () => {
    const { status, stderr } = await run("sh", ["-c", script], {
      cwd,
      env: { PATH: process.env.PATH, HOME: cwd, KUBECONFIG: join(cwd, "config") },
    });
    expect(status, stderr).toBe(0);
  });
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
