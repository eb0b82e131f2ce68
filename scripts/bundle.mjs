// Builds dist/: the Action, the command and the library, with their types and the licences of what they include.
import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const packageIn = (folder) => JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));

function licences(inputs) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  const notices = [...folders].map((folder) => {
    const { name, version, license } = packageIn(folder);
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    const text = file ? readFileSync(`${folder}/${file}`, "utf8").replaceAll("\r", "").trim() : "";
    return `${name} ${version} (${license})\n\n${text}`;
  });
  return `${notices.sort().join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}

/** Emits declarations, and keeps those that the library's entry point leads to. */
function declarations() {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--declaration", "--emitDeclarationOnly", "--outDir", "dist/types"], {
    stdio: "inherit",
  });
  const types = new URL("../dist/types/", import.meta.url);
  const needed = new Set([new URL("index.d.ts", types).href]);
  for (const file of needed) {
    const text = readFileSync(new URL(file), "utf8").replaceAll('.ts"', '.js"');
    writeFileSync(new URL(file), text);
    for (const [, path] of text.matchAll(/"(\.[^"]+)\.js"/g)) needed.add(new URL(`${path}.d.ts`, file).href);
  }
  for (const path of readdirSync(types, { recursive: true }).reverse()) {
    const url = new URL(path, types);
    if (![...needed].some((file) => file === url.href || file.startsWith(`${url.href}/`))) rmSync(url, { recursive: true });
  }
}

const shared = {
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  platform: "node",
  target: "node20",
  outdir: "dist",
  legalComments: "none",
  metafile: true,
  logLevel: "warning",
  define: { UPGATE_VERSION: JSON.stringify(packageIn(".").version) },
  banner: { js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);' },
};

rmSync("dist", { recursive: true, force: true });
// Each chunk is a file to find and load, so the command is split by itself, for what it alone needs.
const results = await Promise.all([
  build({ ...shared, entryPoints: { cli: "src/cli.ts" }, chunkNames: "cli/[name]-[hash]" }),
  build({ ...shared, entryPoints: { index: "src/action.ts", library: "src/index.ts" }, chunkNames: "shared/[name]-[hash]" }),
]);
writeFileSync("dist/cli.js", `#!/usr/bin/env node\n${readFileSync("dist/cli.js", "utf8")}`);
chmodSync("dist/cli.js", 0o755);
writeFileSync("dist/package.json", '{ "type": "module" }\n');
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licences(results.flatMap(({ metafile }) => Object.keys(metafile.inputs))));
declarations();
