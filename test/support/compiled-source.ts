import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { build } from "esbuild";

const SOURCE = resolve("src");

/**
 * Vitest's own loader turns every call between modules into a lookup, which doubles the time of most tests. This plugin
 * compiles the source afresh for each run, into a folder that Node loads by itself.
 */
export function compiledSource() {
  const cache = resolve("node_modules/.cache");
  let compiled = null;

  async function compile() {
    mkdirSync(cache, { recursive: true });
    const outdir = mkdtempSync(join(cache, "upgate-"));
    process.once("exit", () => rmSync(outdir, { recursive: true, force: true }));
    const entryPoints = readdirSync(SOURCE, { recursive: true })
      .filter((path) => /(?<!\.d)\.ts$/.test(path))
      .map((path) => join(SOURCE, path));
    const asModules = { bundle: true, splitting: true, format: "esm", outExtension: { ".js": ".mjs" } };
    await build({ ...asModules, entryPoints, outdir, platform: "node", packages: "external", sourcemap: true });
    return outdir;
  }

  return {
    name: "compiled-source",
    enforce: "pre",
    async resolveId(specifier, importer) {
      const path =
        importer && specifier.endsWith(".ts") ? relative(SOURCE, resolve(dirname(importer), specifier)) : "..";
      if (path.startsWith("..")) return undefined;
      compiled ??= compile();
      return join(await compiled, path.replace(/\.ts$/, ".mjs"));
    },
  };
}
