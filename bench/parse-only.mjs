// The yardstick: js-yaml merely parsing every file of some folders.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadAll, YAML11_SCHEMA } from "js-yaml";

for (const folder of process.argv.slice(2)) {
  for (const name of readdirSync(folder)) loadAll(readFileSync(join(folder, name), "utf8"), { schema: YAML11_SCHEMA });
}
