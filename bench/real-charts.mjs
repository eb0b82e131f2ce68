// Times `upgate diff` on pairs of real chart releases, in CPU time, against one `helm template` of the newer.
// Usage: npm run bench:charts -- CLONE:COUNT...
import { spawnSync } from "node:child_process";
import { clonesAsked, majorReleases } from "./chart-pairs.mjs";
import { env, median, upgate, withPeakMemory } from "./commands.mjs";

const HELM_ROUNDS = 5;

/** The shell's `time` counts the threads and the children of a process, which Node can't. */
function measured(command) {
  const { stdout, stderr, status } = spawnSync("bash", ["-c", 'TIMEFORMAT="%U %S"; time "$@"', "-", ...command], {
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  const lines = stderr.trim().split("\n");
  const [user, system] = lines.at(-1).split(" ").map(Number);
  return { seconds: user + system, megabytes: Number(lines.at(-2)) / 1024, stdout, status };
}

function rowOf({ title, base, head }) {
  const helm = Array.from({ length: HELM_ROUNDS }, () =>
    measured(["helm", "template", head, "--kube-version", "1.34.0"]),
  );
  // A render that stops early is no yardstick.
  if (helm[0].status !== 0) return undefined;
  const { seconds, megabytes, stdout } = measured(withPeakMemory(upgate("diff", base, head)));
  const isUndecided = JSON.parse(stdout).findings.some(({ rule }) => rule === "values/undecided");
  return { title, seconds, megabytes, isUndecided, ratio: seconds / median(helm.map((run) => run.seconds)) };
}

console.log("| Pair | CPU time | Ratio | Memory | Values |\n| --- | --- | --- | --- | --- |");
const rows = [];
for (const { clone, count } of clonesAsked()) {
  const enough = rows.length + count;
  for (const pair of majorReleases(clone)) {
    const row = rowOf(pair);
    if (!row) continue;
    const { title, seconds, ratio, megabytes, isUndecided } = row;
    console.log(
      `| ${title} | ${seconds.toFixed(2)} s | ${ratio.toFixed(0)} | ${megabytes.toFixed(0)} MB | ${isUndecided ? "undecided" : "settled"} |`,
    );
    if (rows.push(row) === enough) break;
  }
}

const ratios = rows.map(({ ratio }) => ratio);
console.log(`\n| Of ${rows.length} pairs | Measured | Goal |\n| --- | --- | --- |`);
for (const [what, figure, goal] of [
  ["Median ratio", median(ratios), 25],
  ["Highest ratio", Math.max(...ratios), 60],
  ["Most memory, in MB", Math.max(...rows.map(({ megabytes }) => megabytes)), 600],
  ["Undecided", rows.filter(({ isUndecided }) => isUndecided).length, Math.floor(rows.length / 15)],
])
  console.log(`| ${what} | ${figure.toFixed(0)} | ${goal}${figure > goal ? ", missed" : ""} |`);
