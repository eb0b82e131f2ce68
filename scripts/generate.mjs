// Writes the files that are made from the rules' declarations.
import { mkdirSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const compiled = "node_modules/.cache/upgate-generated.mjs";
mkdirSync("node_modules/.cache", { recursive: true });
await build({
  entryPoints: ["src/output/generated.ts"],
  outfile: compiled,
  bundle: true,
  packages: "external",
  format: "esm",
  platform: "node",
});
const { generatedFiles } = await import(`../${compiled}`);
for (const [path, text] of Object.entries(generatedFiles())) writeFileSync(path, text);
