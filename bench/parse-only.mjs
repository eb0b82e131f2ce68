// The yardstick: js-yaml merely parsing every file of some folders. Its CommonJS build is the faster one.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const { loadAll, YAML11_SCHEMA } = createRequire(import.meta.url)("js-yaml");

for (const folder of process.argv.slice(2)) {
  for (const name of readdirSync(folder)) loadAll(readFileSync(join(folder, name), "utf8"), { schema: YAML11_SCHEMA });
}
