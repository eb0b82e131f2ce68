// Runs a TypeScript file against the source as it stands. Usage: node scripts/run-source.mjs FILE [ARGUMENT...]
import { mkdirSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const [entry] = process.argv.splice(2, 1);
const compiled = `node_modules/.cache/upgate-${basename(entry, ".ts")}.mjs`;
mkdirSync("node_modules/.cache", { recursive: true });
await build({
  entryPoints: [entry],
  outfile: compiled,
  bundle: true,
  packages: "external",
  format: "esm",
  platform: "node",
});
await import(`../${compiled}`);
