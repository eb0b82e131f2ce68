import { spawn } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { exampleFiles } from "../../src/rulebook/example.ts";
import { vetted } from "../../src/supply/addresses.ts";
import { gitAddressOf } from "../../src/supply/remote-address.ts";
import { toYaml } from "../../src/yaml/parse.ts";
import { compare, limited, rulesOf, selecting } from "../support/manifests.ts";
import { commit, folderWith, GIT_ENVIRONMENT, repositoryWith } from "../support/repository.ts";
import { archiveOf, redirectTo, registryRoutes, repositoryRoutes, serving } from "../support/servers.ts";

const SELECTOR = ["kubernetes/selector-changed"];

const store = (version, app) =>
  archiveOf(
    { "Chart.yaml": `{apiVersion: v2, name: store, version: ${version}}`, "templates/a.yaml": selecting(app) },
    "store/",
  );

const STORES = { "1.0.0": store("1.0.0", "a"), "1.1.0": store("1.1.0", "b") };

const shop = (repository, version) => ({
  "Chart.yaml": `apiVersion: v2\nname: shop\nversion: 1.0.0\ndependencies:\n  - name: store\n    repository: "${repository}"\n    version: "${version}"\n`,
});

const raised = (repository, options = { fetch: true }) =>
  compare(shop(repository, "1.0.0"), shop(repository, "1.1.0"), options);

const reasonsIn = ({ unchecked }) => unchecked.map(({ reason }) => reason).join("\n");

let home = "";

beforeEach(() => {
  home = folderWith();
  for (const name of ["HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "DOCKER_CONFIG"]) vi.stubEnv(name, home);
  for (const name of ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy", "NO_PROXY", "no_proxy"])
    vi.stubEnv(name, undefined);
});
afterEach(() => vi.unstubAllEnvs());

test("nothing is asked without fetch", async () => {
  const server = await serving(repositoryRoutes("store", STORES));
  expect(rulesOf(await raised(server.url, {}))).toEqual(["dependency/version-not-read"]);
  expect(server.requests).toEqual([]);
});

test("a dependency is downloaded for each side, and its break lies on the line that asks for it", async () => {
  const server = await serving(repositoryRoutes("store", STORES));
  const progress = [];
  const report = await raised(server.url, { fetch: true, onProgress: (text) => progress.push(text) });
  expect(report.findings).toMatchObject([{ rule: SELECTOR[0], file: "Chart.yaml", line: 7 }]);
  expect(report.notices).toEqual([expect.stringContaining(`store 1.1.0 from ${server.url}`)]);
  expect(progress).toContainEqual(expect.stringContaining("Downloading the chart store 1.1.0"));
});

test("a second run downloads no archive, unless its entry is damaged", async () => {
  const server = await serving(repositoryRoutes("store", STORES));
  const archivesAsked = async () => {
    server.requests.length = 0;
    expect(rulesOf(await raised(server.url))).toEqual(SELECTOR);
    return server.paths().filter((path) => path.endsWith(".tgz")).length;
  };
  expect([await archivesAsked(), await archivesAsked()]).toEqual([2, 0]);
  const blobs = join(home, "upgate", "blobs");
  writeFileSync(join(blobs, readdirSync(blobs)[0]), "damaged");
  expect([await archivesAsked(), await archivesAsked()]).toEqual([1, 0]);
});

test("a range takes the highest version that a registry has", async () => {
  const { host } = await serving(registryRoutes("charts/store", STORES));
  const report = await compare(shop(`oci://${host}/charts`, "~1.0.0"), shop(`oci://${host}/charts`, "^1.0.0"), {
    fetch: true,
  });
  expect(rulesOf(report)).toEqual(SELECTOR);
});

test("a host that only the change names is never asked, even if the change lists it", async () => {
  const [known, other] = [
    await serving(repositoryRoutes("store", STORES)),
    await serving(repositoryRoutes("store", STORES)),
  ];
  const listing = { ".upgate.yaml": `fetch: {hosts: ["${other.host}"]}` };
  const base = { ...shop(known.url, "1.0.0"), "notes.yaml": `link: ${other.url}` };
  const report = await compare(base, { ...base, ...shop(other.url, "1.1.0"), ...listing }, { fetch: true });
  expect([report.passed, other.requests]).toEqual([false, []]);
  expect(reasonsIn(report)).toContain(`the base doesn't name ${other.host}`);
  expect(
    rulesOf(await compare({ ...base, ...listing }, { ...shop(other.url, "1.1.0"), ...listing }, { fetch: true })),
  ).toEqual(SELECTOR);
});

test.each([
  ["a redirect", (other) => ({ "/index.yaml": redirectTo(`${other}/index.yaml`) })],
  ["an index", (other) => repositoryRoutes("store", STORES, (file) => `${other}/${file}`)],
])("%s doesn't lead to a private address that the base doesn't name", async (_name, routesTo) => {
  const other = await serving(repositoryRoutes("store", STORES));
  const server = await serving(routesTo(other.url));
  expect(reasonsIn(await raised(server.url))).toContain("private address");
  expect(other.requests).toEqual([]);
});

/** Answers only those who bring a token, which its realm gives for the password. */
function guarded(routes, realm) {
  const challenge = { "www-authenticate": `Bearer realm="${realm}",service="own"` };
  const ifAllowed = (body) => (request, response) =>
    request.headers.authorization === "Bearer granted" ? response.end(body) : response.writeHead(401, challenge).end();
  return Object.fromEntries(Object.entries(routes).map(([path, body]) => [path, ifAllowed(body)]));
}

test("a token's realm doesn't lead to a private address either", async () => {
  const realm = await serving({ "/token": '{"token": "granted"}' });
  const { host } = await serving(guarded(registryRoutes("store", STORES), `${realm.url}/token`));
  expect(reasonsIn(await raised(`oci://${host}`))).toContain("private address");
  expect(realm.requests).toEqual([]);
});

const BASIC = `Basic ${Buffer.from("user:secret").toString("base64")}`;

test("Docker's credentials get a token from the registry's own realm, and go to no other", async () => {
  const [server, elsewhere] = [await serving(), await serving({ "/token": '{"access_token": "granted"}' })];
  writeFileSync(
    join(home, "config.json"),
    JSON.stringify({ auths: { [server.host]: { auth: BASIC.slice("Basic ".length) } } }),
  );
  const listing = { ".upgate.yaml": `fetch: {hosts: ["${elsewhere.host}"]}` };
  for (const realm of [server, elsewhere]) {
    Object.assign(server.routes, guarded(registryRoutes("store", STORES), `${realm.url}/token`), {
      "/token": '{"token": "granted"}',
    });
    const [base, head] = ["1.0.0", "1.1.0"].map((version) => ({
      ...shop(`oci://${server.host}`, version),
      ...listing,
    }));
    expect(rulesOf(await compare(base, head, { fetch: true }))).toEqual(SELECTOR);
  }
  const sentTo = ({ requests }) =>
    requests.filter(({ path }) => path.startsWith("/token")).map(({ headers }) => headers.authorization);
  expect([sentTo(server), sentTo(elsewhere)]).toEqual([
    [BASIC, BASIC],
    [undefined, undefined],
  ]);
});

test("Helm's credentials go to their own host alone, and the GitHub token nowhere", async () => {
  const mirror = await serving(repositoryRoutes("store", STORES));
  const server = await serving({
    ...repositoryRoutes("store", STORES),
    "/store-1.1.0.tgz": redirectTo(`${mirror.url}/store-1.1.0.tgz`),
  });
  const repositories = folderWith({
    "list.yaml": toYaml({ repositories: [{ url: server.url, username: "user", password: "secret" }] }),
  });
  vi.stubEnv("HELM_REPOSITORY_CONFIG", join(repositories, "list.yaml"));
  for (const name of ["GITHUB_TOKEN", "INPUT_TOKEN", "GH_TOKEN"]) vi.stubEnv(name, "of-github");
  const [base, head] = ["1.0.0", "1.1.0"].map((version) => ({
    ...shop(server.url, version),
    ".upgate.yaml": "fetch: {hosts: [127.0.0.1]}",
  }));
  expect(rulesOf(await compare(base, head, { fetch: true }))).toEqual(SELECTOR);
  expect(
    [server, mirror].map(({ requests }) => [...new Set(requests.map(({ headers }) => headers.authorization))]),
  ).toEqual([[BASIC], [undefined]]);
  expect(JSON.stringify([server.requests, mirror.requests])).not.toContain("of-github");
});

test.each([
  ["http://charts.example.com", true, false, "isn't HTTPS"],
  ["https://user:secret@charts.example.com", true, false, "credentials"],
  ["https://charts.example.com", false, false, "doesn't name"],
  ["http://charts.example.com", false, true, "isn't HTTPS"],
  ["file:///etc/hosts", false, true, "isn't HTTPS"],
  ...[
    "10.0.0.1",
    "169.254.0.1",
    "[::1]",
    "[::ffff:192.168.0.1]",
    "[fd00::1]",
    "0x7f.1",
    "localhost",
    "a.localhost",
  ].map((host) => [`https://${host}`, false, true, "private"]),
])("the address %s is declined before any request", (address, isNamed, isFollowed, reason) => {
  expect(() => vetted(new URL(address), () => isNamed, isFollowed)).toThrow(reason);
});

test("a server may lead on to a public host", () => {
  expect(vetted(new URL("https://cdn.example.com/a.tgz"), () => false, true)).toEqual({ isTrusted: false });
});

const endless = (_request, response) => {
  const more = () => response.destroyed || response.write(Buffer.alloc(2 ** 22), more);
  more();
};

test.each([
  [
    "isn't what its digest says",
    () => ({ ...repositoryRoutes("store", STORES), "/store-1.1.0.tgz": STORES["1.0.0"] }),
    "doesn't have the digest",
  ],
  [
    "never ends",
    () => ({ ...repositoryRoutes("store", STORES), "/store-1.1.0.tgz": endless }),
    "larger than the limit",
  ],
  [
    "unpacks past the limit",
    () => repositoryRoutes("store", { ...STORES, "1.1.0": gzipSync(Buffer.alloc(65 * 2 ** 20), { level: 1 }) }),
    "unpacks to more",
  ],
  ["isn't there", () => repositoryRoutes("store", { "1.0.0": STORES["1.0.0"] }), "no version 1.1.0"],
])("an archive that %s is unchecked", async (_name, routes, reason) => {
  const report = await raised((await serving(routes())).url);
  expect(report.unchecked).toMatchObject([{ file: "Chart.yaml", line: 7, reason: expect.stringContaining(reason) }]);
});

test("a download is tried three times", async () => {
  const routes = repositoryRoutes("store", STORES);
  const failing = (times) => {
    let left = times;
    return {
      ...routes,
      "/index.yaml": (_request, response) =>
        left-- > 0 ? response.writeHead(503).end() : response.end(routes["/index.yaml"]),
    };
  };
  const [twice, thrice] = await Promise.all([2, 3].map(async (times) => raised((await serving(failing(times))).url)));
  expect([rulesOf(twice), reasonsIn(thrice)]).toEqual([SELECTOR, expect.stringContaining("answers with 503")]);
});

test("HTTPS_PROXY is obeyed", async () => {
  const proxy = await serving();
  vi.stubEnv("HTTPS_PROXY", proxy.url);
  expect((await raised("https://charts.example.invalid")).passed).toBe(false);
  expect(new Set(proxy.paths())).toEqual(new Set(["charts.example.invalid:443"]));
});

test("a kustomization's remote file is built with it", async () => {
  const { url } = await serving({ "/v1/a.yaml": selecting("a"), "/v2/a.yaml": selecting("b") });
  const overlay = (version) => ({
    "kustomization.yaml": `namePrefix: my-\nresources:\n  - ${url}/${version}/a.yaml\n`,
  });
  expect((await compare(overlay("v1"), overlay("v2"), { fetch: true })).findings).toMatchObject([
    { rule: SELECTOR[0], subject: "Deployment/my-widget", file: "kustomization.yaml", line: 3 },
  ]);
});

/** git's own server program, for one repository at /team/base. */
function gitRoutes(folder) {
  const backend = (request, response) => {
    const [path, query = ""] = request.url.replace("/team/base", "/.git").split("?");
    const cgi = {
      REQUEST_METHOD: request.method,
      PATH_INFO: path,
      QUERY_STRING: query,
      CONTENT_TYPE: request.headers["content-type"] ?? "",
    };
    const child = spawn("git", ["http-backend"], {
      env: { ...GIT_ENVIRONMENT, ...cgi, GIT_PROJECT_ROOT: folder, GIT_HTTP_EXPORT_ALL: "1" },
    });
    const chunks = [];
    request.pipe(child.stdin);
    child.stdout.on("data", (chunk) => chunks.push(chunk));
    child.on("close", () => {
      const output = Buffer.concat(chunks);
      const type = /Content-Type: (.*)\r/.exec(output.toString())[1];
      response.writeHead(200, { "content-type": type }).end(output.subarray(output.indexOf("\r\n\r\n") + 4));
    });
  };
  return { "/team/base/info/refs": backend, "/team/base/git-upload-pack": backend };
}

test("a remote base is fetched at each ref, once", async () => {
  const folder = repositoryWith(
    {
      "config/kustomization.yaml": "resources: [../app]",
      "app/kustomization.yaml": "resources: [a.yaml]",
      "app/a.yaml": selecting("a"),
    },
    "v1.0.0",
  );
  commit(folder, { "app/a.yaml": selecting("b") }, "v1.1.0");
  const server = await serving(gitRoutes(folder));
  const overlay = (ref) => ({ "kustomization.yaml": `resources:\n  - ${server.url}/team/base/config?ref=${ref}\n` });
  const packsAsked = async () => {
    server.requests.length = 0;
    expect(rulesOf(await compare(overlay("v1.0.0"), overlay("v1.1.0"), { fetch: true }))).toEqual(SELECTOR);
    return server.paths().includes("/team/base/git-upload-pack");
  };
  expect([await packsAsked(), await packsAsked()]).toEqual([true, false]);
  expect(reasonsIn(await compare(overlay("v1.0.0"), overlay("--upload-pack=x"), { fetch: true }))).toContain(
    "no branch, tag or commit",
  );
});

test.each([
  ["github.com/team/base/config/default?ref=v1", "https://github.com/team/base", "v1", "config/default"],
  [
    "https://example.com/group/team/base.git//config?version=v1",
    "https://example.com/group/team/base.git",
    "v1",
    "config",
  ],
  ["git@example.com:team/base/config", "https://example.com/team/base", "HEAD", "config"],
])("%s is a git repository", (address, repository, ref, path) => {
  expect(gitAddressOf(address)).toEqual({ repository, ref, path });
});

test("one new edge in a catalog of 500 bundles downloads two images, and compares their CRDs", async () => {
  const image = (version, maximum) => {
    const { base } = exampleFiles(["csv", `{metadata: {name: widget.v${version}}, spec: {version: ${version}}}`, "{}"]);
    const files = Object.entries({ ...base, "bundle/manifests/crd.yaml": limited(maximum) });
    return archiveOf(Object.fromEntries(files.map(([path, text]) => [path.replace("bundle/", ""), text])));
  };
  const server = await serving(
    registryRoutes("widget", { "v1.0.499": image("1.0.499", 10), "v1.0.500": image("1.0.500", 5) }),
  );
  const entries = (count) =>
    JSON.stringify({
      stable: Array.from({ length: count }, (_, patch) => ({
        name: `1.0.${patch}`,
        image: `${server.host}/widget:v1.0.${patch}`,
        ...(patch > 0 && { replaces: `1.0.${patch - 1}` }),
      })),
    });
  const { base, head } = exampleFiles(["catalog", entries(500), entries(501)]);
  expect((await compare(base, head)).notices).toEqual([expect.stringContaining("only names the images")]);
  expect((await compare(base, head, { fetch: true })).findings.filter(({ fails }) => fails)).toMatchObject([
    { rule: "crd/maximum-lowered", file: "catalog/widget/catalog.yaml" },
  ]);
  await compare(base, head, { fetch: true });
  expect(["manifests", "blobs"].map((part) => server.paths().filter((path) => path.includes(part)).length)).toEqual([
    4, 2,
  ]);
});
