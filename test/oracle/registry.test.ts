// What the real helm and crane push to a real registry on loopback, upgate reads.
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { exampleFiles } from "../../src/rulebook/example.ts";
import { compare, limited, rulesOf, selecting } from "../support/manifests.ts";
import { folderWith, run } from "../support/repository.ts";
import { archiveOf } from "../support/servers.ts";
import { freePorts, until } from "./apiserver.mjs";

const home = folderWith();
const env = { PATH: process.env.PATH, HOME: home };
let [registry, host] = [];

async function must(program, ...args) {
  const { status, stdout, stderr } = await run(program, args, { env, cwd: home });
  expect(status, stderr).toBe(0);
  return stdout.trim();
}

beforeAll(async () => {
  host = `127.0.0.1:${(await freePorts(1))[0]}`;
  registry = spawn("crane", ["registry", "serve", "--address", host], { env, stdio: "ignore" });
  await until("the registry", async () => (await run("crane", ["catalog", host], { env })).status === 0);
  vi.stubEnv("XDG_CACHE_HOME", home);
});
afterAll(() => {
  registry?.kill();
  vi.unstubAllEnvs();
});

test("charts that helm pushes are read, by version and by digest", async () => {
  for (const [version, app] of Object.entries({ "1.0.0": "a", "1.1.0+build": "b" })) {
    await must(
      "helm",
      "package",
      folderWith({
        "Chart.yaml": `{apiVersion: v2, name: store, version: ${version}}`,
        "templates/a.yaml": selecting(app),
      }),
    );
    await must("helm", "push", "--plain-http", `store-${version}.tgz`, `oci://${host}/charts`);
  }
  const shop = (version) => ({
    "Chart.yaml": `{apiVersion: v2, name: shop, version: 1.0.0, dependencies: [{name: store, version: ${version}, repository: "oci://${host}/charts"}]}`,
  });
  expect(rulesOf(await compare(shop("1.0.0"), shop("^1.0.0"), { fetch: true }))).toEqual([
    "kubernetes/selector-changed",
  ]);
  const pinned = (ref) => ({
    "source.yaml": `{apiVersion: source.toolkit.fluxcd.io/v1, kind: OCIRepository, metadata: {name: store}, spec: {url: "oci://${host}/charts/store", ref: {${ref}}}}`,
    "release.yaml":
      "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: a}, spec: {chartRef: {kind: OCIRepository, name: store}}}",
  });
  const digest = await must("crane", "digest", `${host}/charts/store:1.1.0_build`);
  expect(rulesOf(await compare(pinned("tag: 1.0.0"), pinned(`digest: "${digest}"`), { fetch: true }))).toEqual([
    "pin/upgrade-refused",
  ]);
});

test("bundle images that crane pushes are read, through an index too", async () => {
  const pushed = async (version, maximum) => {
    const { base } = exampleFiles(["csv", `{metadata: {name: widget.v${version}}, spec: {version: ${version}}}`, "{}"]);
    const files = Object.entries({ ...base, "bundle/manifests/crd.yaml": limited(maximum) }).map(([path, text]) => [
      path.replace("bundle/", ""),
      text,
    ]);
    writeFileSync(join(home, "layer.tgz"), archiveOf(Object.fromEntries(files)));
    return must(
      "crane",
      "append",
      "--oci-empty-base",
      "--new_layer",
      "layer.tgz",
      "--new_tag",
      `${host}/widget:v${version}`,
    );
  };
  const first = { name: "1.0.0", image: await pushed("1.0.0", 10) };
  await must("crane", "index", "append", "--manifest", await pushed("1.0.1", 5), "--tag", `${host}/widget:all`);
  const second = { name: "1.0.1", replaces: "1.0.0", image: `${host}/widget:all` };
  const { base, head } = exampleFiles([
    "catalog",
    ...[[first], [first, second]].map((stable) => JSON.stringify({ stable })),
  ]);
  expect(rulesOf(await compare(base, head, { fetch: true }))).toEqual(["crd/maximum-lowered"]);
});
