import { afterAll, beforeAll, expect, test } from "vitest";
import { pathsOf } from "../../src/run/paths.ts";
import { toYaml } from "../../src/yaml/parse.ts";
import { repositoryOf } from "../support/cases.ts";
import { crdOf, selecting, version } from "../support/manifests.ts";
import { folderWith } from "../support/repository.ts";
import { start } from "./apiserver.mjs";
import { clientsOf, WITHOUT_CONTROLLERS } from "./clients.ts";

let [server, clients] = [null, null];
beforeAll(async () => {
  server = await start(WITHOUT_CONTROLLERS);
  clients = clientsOf(server);
});
afterAll(() => server?.stop());

const object = (apiVersion, kind, name, rest = {}, annotations = {}) =>
  toYaml({ apiVersion, kind, metadata: { name, annotations }, ...rest });
const crd = (stored, ...others) =>
  toYaml(
    crdOf([
      version(stored, { type: "object" }),
      ...others.map((name) => version(name, { type: "object" }, { storage: false })),
    ]),
  );
const kept = (text) => text.replace("metadata:\n", "metadata:\n  annotations: {helm.sh/resource-policy: keep}\n");
const deployment = (name, app) => selecting(app).replace(/name: "?widget"?/, `name: ${name}`);
const claim = (name, mode = "ReadWriteOnce") =>
  object("v1", "PersistentVolumeClaim", name, {
    spec: { accessModes: [mode], resources: { requests: { storage: "1Gi" } } },
  });
const binding = (name, role) =>
  object("rbac.authorization.k8s.io/v1", "RoleBinding", name, {
    roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "ClusterRole", name: role },
  });
const settings = (level, immutable = false) => object("v1", "ConfigMap", "settings", { data: { level }, immutable });
const secret = (type) => object("v1", "Secret", "key", { type });
const service = (spec) => object("v1", "Service", "front", { spec: { ports: [{ port: 80 }], ...spec } });

/** Each release is the objects of its chart. */
const HISTORIES = {
  "nothing that matters changes": [[settings("a")], [settings("b")], [settings("b"), secret("Opaque")]],
  "a selector changes": [[deployment("a", "old")], [deployment("a", "new")], [deployment("a", "new"), settings("a")]],
  "a selector changes under another name, which is given up": [
    [deployment("a", "old")],
    [deployment("b", "new")],
    [deployment("a", "new")],
  ],
  "storage moves, and the old version goes": [[crd("v1")], [crd("v2", "v1")], [crd("v2")]],
  "storage moves twice": [[crd("v1")], [crd("v2", "v1")], [crd("v3", "v2")], [crd("v3")]],
  "a version is served before it is stored": [[crd("v1")], [crd("v1", "v2")], [crd("v2", "v1")]],
  "a CRD arrives": [[settings("a")], [settings("a"), crd("v1")], [settings("b"), crd("v1")]],
  "a CRD arrives that Helm keeps": [
    [settings("a")],
    [settings("a"), kept(crd("v1"))],
    [settings("b"), kept(crd("v1"))],
  ],
  "a claim arrives, and gets another mode": [[settings("a")], [claim("data")], [claim("data", "ReadWriteMany")]],
  "a binding gets another role and another name": [
    [binding("a", "view")],
    [binding("a", "edit")],
    [binding("b", "edit")],
  ],
  "settings are frozen": [[settings("a")], [settings("b", true)], [settings("b", true), secret("Opaque")]],
  "a Secret gets another type, and a Service loses its address": [
    [secret("Opaque"), service({})],
    [secret("example.com/key"), service({})],
    [service({ clusterIP: "None" })],
  ],
};

const chartOf = (objects, minor) => ({
  "Chart.yaml": `{apiVersion: v2, name: widget, version: 1.${minor}.0}`,
  ...Object.fromEntries(objects.map((text, index) => [`templates/${index}.yaml`, text])),
});

const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

async function holdersOfData() {
  const lists = await Promise.all([CRDS, "/api/v1/persistentvolumeclaims"].map((path) => server.request("GET", path)));
  return lists.flatMap(({ body }) =>
    body.items.filter(({ metadata }) => !metadata.deletionTimestamp).map(({ metadata }) => metadata.uid),
  );
}

/** What the notes tell users to do between two steps. */
async function migrateStorage() {
  for (const { metadata, spec } of (await server.request("GET", CRDS)).body.items)
    await server.request("PATCH", `${CRDS}/${metadata.name}/status`, {
      status: { storedVersions: [spec.versions.find(({ storage }) => storage).name] },
    });
}

async function upgradesThrough(charts) {
  await clients.wipe();
  for (const chart of charts) {
    await migrateStorage();
    if ((await clients.helm("upgrade", "--install", "widget", folderWith(chart))).status !== 0) return false;
  }
  return true;
}

/** Where the upgrade is refused, the old revision only has to be on record: its objects make way for the new ones. */
async function rollbackOutcome(older, newer, isDirect) {
  if (!isDirect) {
    await upgradesThrough([older]);
    await clients.helm("upgrade", "widget", folderWith(chartOf([], 0)));
    await clients.wipe((plural) => plural === "customresourcedefinitions");
    expect((await clients.helm("upgrade", "widget", folderWith(newer))).status).toBe(0);
  }
  const before = await holdersOfData();
  if ((await clients.helm("rollback", "widget", "1")).status !== 0) return "refused";
  const after = await holdersOfData();
  return before.every((uid) => after.includes(uid)) ? "keeps data" : "lossy";
}

test.each(Object.entries(HISTORIES))("paths agrees with Helm where %s", async (_name, history) => {
  const charts = history.map(chartOf);
  const released = charts.map((files, minor) => ({ files, tag: `v1.${minor}.0` }));
  const repo = repositoryOf({ released, base: charts.at(-1), head: charts.at(-1) });
  const chartNamed = (text) => charts[text.split(".")[1]];
  for (const { tag, files: newer } of released.slice(1)) {
    for (const row of (await pathsOf({ repo, head: tag })).paths.from) {
      const [older, pair] = [chartNamed(row.version), `${row.version} and ${tag}`];
      const isDirect = await upgradesThrough([older, newer]);
      expect.soft(row.upgrade === "direct", pair).toBe(isDirect);
      // A version that is no longer served is lossy too, though nothing is deleted.
      const losesClients = row.rollbackReasons.every((reason) => reason.includes("404"));
      const said = row.rollback === "safe" || (row.rollback === "lossy" && losesClients) ? "keeps data" : row.rollback;
      expect.soft(said, `${pair}: ${row.rollbackReasons}`).toBe(await rollbackOutcome(older, newer, isDirect));
      if (row.upgrade === "via")
        expect.soft(await upgradesThrough([older, ...row.via.map(chartNamed), newer]), pair).toBe(true);
      for (const between of row.upgrade === "none"
        ? charts.slice(charts.indexOf(older) + 1, charts.indexOf(newer))
        : [])
        expect.soft(await upgradesThrough([older, between, newer]), pair).toBe(false);
    }
  }
});
