// A throwaway etcd and kube-apiserver on loopback, for use as a test oracle.
// Both programs must be on PATH (conda-forge: kubernetes-server, etcd).

import { spawn } from "node:child_process";
import { generateKeyPairSync, randomBytes } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import https from "node:https";
import net from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const HOST = "127.0.0.1";
const MERGE_PATCH = "application/merge-patch+json";
const APPLY_PATCH = "application/apply-patch+yaml";
const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/**
 * Starts both servers and resolves once they are ready.
 *
 * @param {object} [options]
 * @param {string} [options.program] The kube-apiserver to run.
 * @param {string[]} [options.flags] Extra kube-apiserver flags.
 */
export async function start({ program = "kube-apiserver", flags = [] } = {}) {
  const [clientPort, peerPort, port] = await freePorts(3);
  const dir = mkdtempSync(join(tmpdir(), "apiserver-"));
  const token = randomBytes(16).toString("hex");
  const keyFile = join(dir, "service-account.key");
  const tokenFile = join(dir, "tokens.csv");
  const caFile = join(dir, "apiserver.crt");
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  writeFileSync(keyFile, privateKey.export({ type: "sec1", format: "pem" }));
  writeFileSync(tokenFile, `${token},admin,admin,system:masters\n`);

  const url = `https://${HOST}:${port}`;
  const clientUrl = `http://${HOST}:${clientPort}`;
  const peerUrl = `http://${HOST}:${peerPort}`;
  const agent = new https.Agent({ keepAlive: true });
  const children = [];
  let ca;

  /** Resolves to { status, body, warnings } for any HTTP status. PATCH is a merge patch unless `headers` says otherwise. */
  function request(method, path, body, headers = {}) {
    const type = method === "PATCH" ? MERGE_PATCH : "application/json";
    const allHeaders = { authorization: `Bearer ${token}`, "content-type": type, ...headers };
    return send(url + path, { method, agent, ca, headers: allHeaders }, body);
  }

  /**
   * Creates or replaces a CRD and resolves to the server's answer. If the CRD is accepted, its new
   * schema is in force by then, unless its names conflict with those of another CRD.
   */
  async function applyCrd(crd) {
    const collection = `/apis/${crd.apiVersion}/customresourcedefinitions`;
    const path = `${collection}/${crd.metadata.name}`;
    let answer;
    do {
      const current = await request("GET", path);
      if (current.status === 200) {
        const metadata = { ...crd.metadata, resourceVersion: current.body.metadata.resourceVersion };
        answer = await request("PUT", path, { ...crd, metadata });
      } else {
        answer = await request("POST", collection, crd);
      }
    } while (answer.status === 409); // the server's own controllers write the status meanwhile
    if (answer.status >= 300) return answer;

    await until(`${crd.metadata.name} to be established`, async () => {
      const conditions = (await request("GET", path)).body.status?.conditions ?? [];
      const is = (type, status) => conditions.some((c) => c.type === type && c.status === status);
      return is("Established", "True") || is("NamesAccepted", "False");
    });
    await caughtUp();
    return answer;
  }

  // Nothing reports when an updated schema takes effect. CRD changes are handled in order, though,
  // so once a later change to a marker CRD shows, every earlier change is in force too.
  async function caughtUp() {
    const apply = (path, object) => request("PATCH", path, object, { "content-type": APPLY_PATCH });
    const stamp = randomBytes(8).toString("hex");
    const written = await apply(`${CRDS}/markers.oracle.test?fieldManager=oracle&force=true`, markerCrd(stamp));
    if (written.status >= 300) throw new Error(`can't write the marker CRD: ${written.body.message}`);
    await until("the CRD change to take effect", async () => {
      const marker = { apiVersion: "oracle.test/v1", kind: "Marker", metadata: { name: "marker" } };
      const answer = await apply("/apis/oracle.test/v1/markers/marker?fieldManager=oracle&dryRun=All", marker);
      return answer.body.stamp === stamp;
    });
  }

  function killChildren() {
    for (const child of children) child.process.kill("SIGKILL");
  }

  async function stop() {
    process.off("exit", killChildren);
    agent.destroy();
    killChildren();
    await Promise.all(children.map((child) => child.closed));
    rmSync(dir, { recursive: true, force: true });
  }

  process.on("exit", killChildren);
  children.push(
    launch("etcd", [
      `--data-dir=${join(dir, "etcd")}`,
      `--listen-client-urls=${clientUrl}`,
      `--advertise-client-urls=${clientUrl}`,
      `--listen-peer-urls=${peerUrl}`,
      `--initial-advertise-peer-urls=${peerUrl}`,
      `--initial-cluster=default=${peerUrl}`,
    ]),
    launch(program, [
      `--etcd-servers=${clientUrl}`,
      `--bind-address=${HOST}`,
      `--advertise-address=${HOST}`,
      `--secure-port=${port}`,
      "--endpoint-reconciler-type=none",
      `--cert-dir=${dir}`,
      `--token-auth-file=${tokenFile}`,
      "--authorization-mode=RBAC",
      `--service-account-issuer=${url}`,
      `--service-account-key-file=${keyFile}`,
      `--service-account-signing-key-file=${keyFile}`,
      "--service-cluster-ip-range=10.0.0.0/24",
      "--watch-cache=false",
      ...flags,
    ]),
  );

  try {
    await until("the API server to be ready", async () => {
      const failed = children.find((child) => child.ended);
      if (failed) throw new Error(`${failed.name} ended early:\n${failed.log}`);
      try {
        ca = readFileSync(caFile);
        const answers = await Promise.all(["/readyz", "/api/v1/namespaces/default"].map((p) => request("GET", p)));
        return answers.every((answer) => answer.status === 200);
      } catch {
        return false; // no certificate yet, or not listening yet
      }
    });
  } catch (error) {
    await stop();
    throw error;
  }
  return { request, applyCrd: oneAtATime(applyCrd), stop, url, token, caFile };
}

function markerCrd(stamp) {
  const openAPIV3Schema = { type: "object", properties: { stamp: { type: "string", default: stamp } } };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "markers.oracle.test" },
    spec: {
      group: "oracle.test",
      scope: "Cluster",
      names: { kind: "Marker", plural: "markers" },
      versions: [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema } }],
    },
  };
}

function launch(name, args) {
  const child = { name, log: "", ended: false, process: spawn(name, args, { stdio: ["ignore", "ignore", "pipe"] }) };
  const record = (text) => (child.log = (child.log + text).slice(-4000));
  child.process.stderr.on("data", record);
  child.process.on("error", (error) => record(error.message));
  child.closed = new Promise((resolve) => child.process.on("close", resolve)).then(() => (child.ended = true));
  return child;
}

function send(url, options, body) {
  return new Promise((resolve, reject) => {
    const outgoing = https.request(url, options, (response) => {
      const chunks = [];
      response.on("data", (chunk) => chunks.push(chunk));
      response.on("error", reject);
      response.on("end", () => {
        const text = Buffer.concat(chunks).toString();
        const isJson = response.headers["content-type"]?.startsWith("application/json");
        resolve({
          status: response.statusCode,
          body: isJson ? JSON.parse(text) : text,
          warnings: response.headersDistinct.warning ?? [],
        });
      });
    });
    outgoing.on("error", reject);
    outgoing.end(typeof body === "object" ? JSON.stringify(body) : body);
  });
}

export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => net.createServer());
  await Promise.all(servers.map((server) => new Promise((resolve) => server.listen(0, HOST, resolve))));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => new Promise((resolve) => server.close(resolve))));
  return ports;
}

export async function until(what, check, timeoutMs = 120_000) {
  const deadline = performance.now() + timeoutMs;
  while (!(await check())) {
    if (performance.now() > deadline) throw new Error(`timed out waiting for ${what}`);
    await sleep(25);
  }
}

function oneAtATime(task) {
  let last = Promise.resolve();
  return (...args) => {
    const result = last.then(() => task(...args));
    last = result.catch(() => {});
    return result;
  };
}

/** What helm and kubectl need to reach a server that `start` gave. */
export const kubeconfigOf = ({ url, token, caFile }) =>
  JSON.stringify({
    clusters: [{ name: "test", cluster: { server: url, "certificate-authority": caFile } }],
    users: [{ name: "test", user: { token } }],
    contexts: [{ name: "test", context: { cluster: "test", user: "test" } }],
    "current-context": "test",
  });
