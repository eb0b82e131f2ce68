// Builds dist/, or the folder that is given: the Action, the command and the library, with their types and the licences of what they include.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { LIBRARY_FILES, onDemand } from "./on-demand.mjs";
import { asCommonJs } from "./parts.mjs";

const { values: options, positionals } = parseArgs({
  options: { "no-types": { type: "boolean" } },
  allowPositionals: true,
});
const OUT = positionals[0] ?? "dist";
const CODE = `${OUT}/code`;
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
  execFileSync(
    process.execPath,
    ["node_modules/typescript/bin/tsc", "--declaration", "--emitDeclarationOnly", "--outDir", `${OUT}/types`],
    {
      stdio: "inherit",
    },
  );
  const types = pathToFileURL(`${OUT}/types/`);
  const needed = new Set([new URL("index.d.ts", types).href]);
  for (const file of needed) {
    const text = readFileSync(new URL(file), "utf8").replaceAll('.ts"', '.js"');
    writeFileSync(new URL(file), text);
    for (const [, path] of text.matchAll(/"(\.[^"]+)\.js"/g)) needed.add(new URL(`${path}.d.ts`, file).href);
  }
  for (const path of readdirSync(types, { recursive: true }).reverse()) {
    const url = new URL(path, types);
    if (![...needed].some((file) => file === url.href || file.startsWith(`${url.href}/`)))
      rmSync(url, { recursive: true });
  }
}

/** V8 reads JSON much sooner than the same as code. */
const tablesAsText = {
  name: "tables-as-text",
  setup({ onLoad }) {
    onLoad({ filter: /shapes\.json$/ }, ({ path }) => ({
      contents: `export default JSON.parse(${JSON.stringify(JSON.stringify(JSON.parse(readFileSync(path, "utf8"))))});`,
    }));
  },
};

const common = {
  bundle: true,
  minify: true,
  format: "cjs",
  platform: "node",
  target: "node20",
  legalComments: "none",
  metafile: true,
  logLevel: "warning",
};

/** In parts, which the three entry points share, so that a run only compiles what it imports. */
async function ownCode() {
  const result = await build({
    ...common,
    format: "esm",
    splitting: true,
    write: false,
    entryPoints: { command: "src/cli.ts", action: "src/action.ts", library: "src/index.ts" },
    outdir: CODE,
    define: {
      UPGATE_VERSION: JSON.stringify(packageIn(".").version),
      UPGATE_DIST: "__dirname",
      "import.meta.url": '""',
    },
    // Its CommonJS build parses a third faster than its ES module.
    alias: { "js-yaml": "./node_modules/js-yaml/dist/js-yaml.cjs.js" },
    plugins: [onDemand, tablesAsText],
  });
  for (const { path, text } of result.outputFiles) writeFileSync(path, asCommonJs(text));
  return result;
}

rmSync(OUT, { recursive: true, force: true });
mkdirSync(CODE, { recursive: true });
const results = await Promise.all([
  ownCode(),
  ...LIBRARY_FILES.map(({ file, contents }) =>
    build({
      ...common,
      stdin: { contents, resolveDir: "." },
      // Its ES module finds itself through import.meta, which CommonJS lacks.
      alias: { "web-tree-sitter": "./node_modules/web-tree-sitter/web-tree-sitter.cjs" },
      outfile: `${CODE}/${file}`,
    }),
  ),
]);
const WASM = ["web-tree-sitter", "tree-sitter-go"].map((name) => `node_modules/${name}/${name}.wasm`);
for (const file of WASM) writeFileSync(`${CODE}/libraries/${basename(file)}`, readFileSync(file));
// The cache has to be switched on before the bundle is compiled, so it can't be done from inside it.
const COMMAND = '#!/usr/bin/env node\nrequire("node:module").enableCompileCache?.();\nrequire("./code/command.js");\n';
writeFileSync(`${OUT}/cli.js`, COMMAND, { mode: 0o755 });
writeFileSync(`${OUT}/index.js`, 'require("./code/action.js");\n');
writeFileSync(`${OUT}/library.js`, 'module.exports = require("./code/library.js");\n');
writeFileSync(`${OUT}/package.json`, '{ "type": "commonjs" }\n');
writeFileSync(
  `${OUT}/THIRD-PARTY-LICENSES.txt`,
  licences([...WASM, ...results.flatMap(({ metafile }) => Object.keys(metafile.inputs))]),
);
if (!options["no-types"]) declarations();
