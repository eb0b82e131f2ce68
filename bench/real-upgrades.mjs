// Installs and upgrades pairs of real chart releases on a loopback API server, and compares Helm's answer with upgate's.
// Usage: npm run bench:upgrades -- CLONE:COUNT...
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { kubeconfigOf, start } from "../test/oracle/apiserver.mjs";
import { clonesAsked, majorReleases } from "./chart-pairs.mjs";
import { env, upgate } from "./commands.mjs";
import { folderOf } from "./fixtures.mjs";

process.env.PATH = env.PATH;
const FLAGS = [
  "--allow-privileged",
  "--disable-admission-plugins=ValidatingAdmissionWebhook,MutatingAdmissionWebhook,ServiceAccount",
];

const spawned = ([program, ...args], more = {}) =>
  spawnSync(program, args, { env: { ...env, ...more }, encoding: "utf8", maxBuffer: 2 ** 28 });

/** The server would call these, and nothing here answers. */
const registersService = (chart) =>
  /kind: APIService|strategy: Webhook/.test(spawned(["helm", "template", chart, "--include-crds"]).stdout);

/** `not installed`, `upgraded`, `refused`, or `refused anyway` where the base can't be upgraded to itself either. */
async function helmsAnswer({ base, head }) {
  const { stop, ...server } = await start({ flags: FLAGS });
  const home = folderOf({ config: kubeconfigOf(server) });
  const takes = (verb, chart) =>
    spawned(["helm", verb, "release-name", chart, "--no-hooks"], { HOME: home, KUBECONFIG: join(home, "config") })
      .status === 0;
  try {
    if (!takes("install", base)) return "not installed";
    const isBaseUpgradable = takes("upgrade", base);
    if (takes("upgrade", head)) return "upgraded";
    return isBaseUpgradable ? "refused" : "refused anyway";
  } finally {
    await stop();
  }
}

function upgatesAnswer({ base, head }) {
  const { findings } = JSON.parse(spawned(upgate("diff", base, head)).stdout);
  const stopsDefaults = ({ level, rule, values = {} }) =>
    level === "blocker" || (rule === "values/stopped" && Object.keys(values).length === 0);
  return findings.some(stopsDefaults) ? "stops" : "passes";
}

const counts = {};
for (const { clone, count } of clonesAsked()) {
  let left = count;
  for (const pair of majorReleases(clone)) {
    if ([pair.base, pair.head].some(registersService)) continue;
    const helm = await helmsAnswer(pair);
    if (helm === "not installed") continue;
    const outcome = `Helm: ${helm}; upgate ${upgatesAnswer(pair)} the defaults`;
    console.log(`${pair.title}. ${outcome}`);
    counts[outcome] = (counts[outcome] ?? 0) + 1;
    if (--left === 0) break;
  }
}
console.table(counts);
