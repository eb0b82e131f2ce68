import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

/** The whole description takes seconds to load, and makes each process that a test starts slower to start. */
function usedPartOfGitHub() {
  const file = createRequire(import.meta.url).resolve("@octokit/openapi/generated/api.github.com.json");
  const { paths, components } = JSON.parse(readFileSync(file, "utf8"));
  const used = {
    paths: Object.fromEntries(
      Object.entries(paths).filter(([path]) =>
        /^\/user$|^\/repos\/\{owner\}\/\{repo\}\/(pulls|issues|labels|actions\/runs$|commits\/.*\/pulls)/.test(path),
      ),
    ),
    components: {},
  };
  const pending = [used.paths];
  for (const part of pending) {
    for (const [, section, name] of JSON.stringify(part).matchAll(/"#\/components\/(\w+)\/([^"]+)"/g)) {
      if (section === "examples" || used.components[section]?.[name]) continue;
      used.components[section] = { ...used.components[section], [name]: components[section][name] };
      pending.push(components[section][name]);
    }
  }
  return used;
}

/** Makes the folder for the tests' files, and bundles the source into it, so that no test runs a stale dist/. */
export default async function setUp({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), "upgate-test-"));
  const bundled = promisify(execFile)(process.execPath, ["scripts/bundle.mjs", join(scratch, "dist"), "--no-types"]);
  writeFileSync(join(scratch, "github.json"), JSON.stringify(usedPartOfGitHub()));
  await bundled;

  provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true, force: true });
}
