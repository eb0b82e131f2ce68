// Chart repositories and registries on loopback, which remember what they were asked.
import { createHash } from "node:crypto";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { createTar } from "nanotar";
import { onTestFinished } from "vitest";

export const digestOf = (bytes) => `sha256:${createHash("sha256").update(bytes).digest("hex")}`;

export const archiveOf = (files, folder = "") =>
  gzipSync(
    createTar(Object.entries(files).map(([name, data]) => ({ name: folder + name, data, attrs: { mtime: 0 } }))),
  );

/** `routes` has a body, or a function that answers, for each path. It can be changed while the server runs. */
export async function serving(routes = {}) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ path: request.url, headers: request.headers });
    const route = routes[request.url.split("?")[0]];
    if (typeof route === "function") route(request, response);
    else response.writeHead(route === undefined ? 404 : 200).end(route);
  });
  server.on("connect", (request, socket) => {
    requests.push({ path: request.url, headers: request.headers });
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  const host = `127.0.0.1:${server.address().port}`;
  return { host, url: `http://${host}`, routes, requests, paths: () => requests.map(({ path }) => path) };
}

export const redirectTo = (location) => (_request, response) => response.writeHead(302, { location }).end();

/** The routes of an HTTP repository with one chart's archives, by version. */
export function repositoryRoutes(name, archives, urlOf = (file) => file) {
  const entries = Object.entries(archives).map(([version, archive]) => ({
    name,
    version,
    urls: [urlOf(`${name}-${version}.tgz`)],
    digest: digestOf(archive).slice("sha256:".length),
  }));
  return {
    "/index.yaml": JSON.stringify({ apiVersion: "v1", entries: { [name]: entries } }),
    ...Object.fromEntries(Object.entries(archives).map(([version, archive]) => [`/${name}-${version}.tgz`, archive])),
  };
}

/** The routes of a registry's repository with a layer for each tag. */
export function registryRoutes(path, layers) {
  const routes = Object.entries(layers).flatMap(([tag, layer]) => [
    [
      `/v2/${path}/manifests/${tag}`,
      JSON.stringify({ schemaVersion: 2, layers: [{ digest: digestOf(layer), size: layer.length }] }),
    ],
    [`/v2/${path}/blobs/${digestOf(layer)}`, layer],
  ]);
  return { ...Object.fromEntries(routes), [`/v2/${path}/tags/list`]: JSON.stringify({ tags: Object.keys(layers) }) };
}
