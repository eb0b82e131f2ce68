// Times whole runs of the built command, each against a yardstick measured in the same run.
// Usage: npm run bench -- [--only WORD] [--rounds N] [--prometheus CLONE] [--cincinnati CLONE] [--charts CHECKOUT]
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { dump, load } from "js-yaml";
import { change, env, lastCommit, median, node, upgate, withPeakMemory } from "./commands.mjs";
import {
  blockedEdges,
  catalog,
  channel,
  chart,
  crd,
  filesOf,
  folderOf,
  goModule,
  repositoryOf,
  times,
} from "./fixtures.mjs";
import { SHAPES } from "./growth.mjs";

const ROUNDS = 15;
/** For work that takes seconds, where noise matters less. */
const FEW_ROUNDS = 3;
const [MOST_SECONDS, MOST_MEGABYTES] = [20, 600];
const text = { type: "string" };
const { values: options } = parseArgs({
  options: { only: text, rounds: text, prometheus: text, cincinnati: text, charts: text },
});

const git = (repo, ...args) => execFileSync("git", ["-C", repo, ...args], { encoding: "utf8", maxBuffer: 2 ** 28 });
const IDLE = [node("-e", "0")];

function tenCrds() {
  const cloned = (tag) => {
    const paths = git(options.prometheus, "ls-tree", "--name-only", tag, "example/prometheus-operator-crd/")
      .trim()
      .split("\n");
    return Object.fromEntries(paths.map((path) => [basename(path), git(options.prometheus, "show", `${tag}:${path}`)]));
  };
  const generated = (edit) => filesOf(10, (index) => [`crd${index}.yaml`, crd(`kind${index}`, 390, edit)]);
  const folders = (
    options.prometheus ? ["v0.79.0", "v0.80.0"].map(cloned) : [{}, { maximum: 5, added: 5 }].map(generated)
  ).map(folderOf);
  return [upgate("diff", ...folders), [node("bench/parse-only.mjs", ...folders)]];
}

function threeCopies(maximum) {
  const body = crd("widget", 800, { maximum });
  return {
    "config/crd/widget.yaml": `---\n${body}`,
    "deploy/crds/widget.yaml": `# Generated\n${body}`,
    "dist/install.yaml": `apiVersion: v1\nkind: Namespace\nmetadata:\n  name: widget\n---\n${body}`,
  };
}

const manyCrds = (count) =>
  change(
    ...[10, 5].map((maximum) =>
      filesOf(count, (index) => [`crds/${index}.yaml`, crd(`kind${index}`, 100, { maximum })]),
    ),
  );
const manyBundles = (count) =>
  change(
    filesOf(count / 20, (index) => [`catalog/p${index}/catalog.yaml`, catalog(`p${index}`, 20)]),
    { "catalog/p7/catalog.yaml": catalog("p7", 21) },
  );
const longChannel = (count) =>
  change({ "catalog/p/catalog.yaml": catalog("p", count) }, { "catalog/p/catalog.yaml": catalog("p", count + 1) });

function manyTags(count) {
  const releases = times(count, (index) => ({ tag: `v1.${Math.floor(index / 20)}.${index % 20}` }));
  return lastCommit(
    repositoryOf([
      { files: { "crd.yaml": crd("widget", 100) } },
      ...releases,
      {},
      { files: { "crd.yaml": crd("widget", 100, { maximum: 5 }) } },
    ]),
  );
}

/** Twenty releases of one CRD, each in another file, so that only the cache of parsed documents can spare the work. */
function matrix(count) {
  const body = crd("widget", 3000);
  const releases = times(count, (index) => ({
    files: { "crd.yaml": `# Release ${index}\n---\n${body}` },
    tag: `v1.${index}.0`,
  }));
  return upgate("matrix", "--repo", repositoryOf(releases));
}

function oneChannel() {
  if (!options.cincinnati)
    return change(
      { "channels/stable-4.2.yaml": channel(99), ...blockedEdges(1700) },
      { "channels/stable-4.2.yaml": channel(100) },
    );
  return lastCommit(
    options.cincinnati,
    git(options.cincinnati, "log", "-1", "--no-merges", "--format=%H", "--", "channels/stable-*").trim(),
  );
}

function bigChart() {
  const folders = [10, 5].map((most) => folderOf(chart(200, most)));
  return [upgate("diff", ...folders), folders.map((folder) => ["helm", "template", folder])];
}

/** The subcharts from the same checkout are put in place, and one value loses its effect. */
function oneTemplate() {
  const [base, head] = ["retention", "keepFor"].map((key) => {
    const folder = folderOf({});
    const edit = (file, change) => writeFileSync(join(folder, file), change(readFileSync(join(folder, file), "utf8")));
    cpSync(join(options.charts, "charts/kube-prometheus-stack"), folder, { recursive: true });
    edit("Chart.yaml", (source) => {
      const { dependencies, ...metadata } = load(source);
      const siblings = dependencies.filter(({ name }) => existsSync(join(options.charts, "charts", name)));
      for (const { name } of siblings)
        cpSync(join(options.charts, "charts", name), join(folder, "charts", name), { recursive: true });
      const present = dependencies.filter(({ name }) => existsSync(join(folder, "charts", name)));
      return dump({ ...metadata, dependencies: present.map((entry) => ({ ...entry, version: "*" })) });
    });
    edit("templates/prometheus/prometheus.yaml", (source) => source.replace(/(?<=prometheusSpec\.)retention\b/g, key));
    return folder;
  });
  return [upgate("diff", base, head), [["helm", "template", head, "--kube-version", "1.34.0"]]];
}

/** Each release pins a chart of its own, and one of them moves to the next version. */
function manyPins(count) {
  const release = (index, version) => [
    `apps/app${index}/release.yaml`,
    dump({
      apiVersion: "helm.toolkit.fluxcd.io/v2",
      kind: "HelmRelease",
      metadata: { name: `app${index}`, namespace: "apps" },
      spec: {
        chart: { spec: { chart: `app${index}`, version, sourceRef: { kind: "HelmRepository", name: "vendor" } } },
      },
    }),
  ];
  const source = {
    apiVersion: "source.toolkit.fluxcd.io/v1",
    kind: "HelmRepository",
    metadata: { name: "vendor", namespace: "apps" },
    spec: { url: "https://charts.example.com" },
  };
  const packed = (version, most) =>
    Object.entries({ ...chart(20, most), "Chart.yaml": dump({ apiVersion: "v2", name: "app1", version }) }).map(
      ([path, content]) => [`${version}/${path}`, content],
    );
  const charts = folderOf(Object.fromEntries([...packed("1.0.0", 10), ...packed("1.1.0", 5)]));
  const base = { "apps/source.yaml": dump(source), ...filesOf(count, (index) => release(index, "1.0.0")) };
  return [...change(base, Object.fromEntries([release(1, "1.1.0")])), "--charts", charts];
}

function controllerChange() {
  const edited = "pkg/p7/f141.go";
  return [change(goModule(2000, "workers"), { [edited]: goModule(2000, "workers", 4)[edited] }), IDLE];
}

/** Of ten CRDs, one changes in every other commit. */
function replay() {
  const commits = times(100, (index) => ({
    files:
      index % 2 === 0
        ? { [`crds/${index % 10}.yaml`]: crd(`kind${index % 10}`, 100, { maximum: 1000 - index }) }
        : { "README.md": `Change ${index}\n` },
  }));
  const files = filesOf(10, (index) => [`crds/${index}.yaml`, crd(`kind${index}`, 100, { maximum: 2000 })]);
  const repo = repositoryOf([{ files, tag: "v1.0.0" }, ...commits]);
  return [upgate("replay", "--repo", repo, "--last", "100"), times(100, (index) => lastCommit(repo, `HEAD~${index}`))];
}

const GOALS = [
  ["ten CRDs, against js-yaml parsing them", 0.8, tenCrds],
  ["one field in three copies of 0.8 MB, against node -e 0", 3, () => [change(threeCopies(10), threeCopies(5)), IDLE]],
  [
    "no manifest touched, against node -e 0",
    2,
    () => [
      change({ ...threeCopies(10), ...filesOf(1000, (index) => [`pkg/${index}.go`, ""]) }, { "main.go": "" }),
      IDLE,
    ],
  ],
  ["100 changed CRDs, against 10", 10, () => [manyCrds(100), [manyCrds(10)]]],
  ["one bundle among 10,000, against 1,000", 1.5, () => [manyBundles(10_000), [manyBundles(1000)]]],
  ["a channel of 5,000 entries, against 500", 10, () => [longChannel(5000), [longChannel(500)]]],
  ["2,000 tags, against none", 1.5, () => [manyTags(2000), [manyTags(0)]]],
  ["2,000 tags, against 200", 10, () => [manyTags(2000), [manyTags(200)]]],
  ["a matrix of 20 releases of one CRD, against 2", 10, () => [matrix(20), [matrix(2)]]],
  ["one channel beside 1,700 blocked edges, against node -e 0", 6, () => [oneChannel(), IDLE]],
  ["a chart of 200 templates, against helm template", 3, bigChart],
  ...(options.charts ? [["one template of kube-prometheus-stack, against one helm template", 4, oneTemplate]] : []),
  ["one bump among 300 pins, against 3", 1.5, () => [manyPins(300), [manyPins(3)]]],
  ["a controller's code among 2,000 Go files, against node -e 0", 2.5, controllerChange],
  ["a replay of 100 changes, against 100 checks", 1 / 3, replay, FEW_ROUNDS],
  ...SHAPES.map(([what, size, shape]) => [
    `${size.toLocaleString("en")} ${what}, against ${size / 10}`,
    10,
    () => [shape(size), [shape(size / 10)]],
    FEW_ROUNDS,
  ]),
];

function spawned([program, ...args]) {
  const result = spawnSync(program, args, { env, maxBuffer: 2 ** 28 });
  if (result.error || result.status > 1)
    throw new Error(`${program} ${args.join(" ")} failed: ${result.error ?? result.stderr}`);
  return result;
}

function millisecondsOf(commands) {
  const start = performance.now();
  for (const command of commands) spawned(command);
  return performance.now() - start;
}

const peakMegabytes = (command) => Number(spawned(withPeakMemory(command)).stderr) / 1024;

console.log("| Work | Time | Yardstick | Ratio | Goal | Memory |\n| --- | --- | --- | --- | --- | --- |");
for (const [name, goal, prepare, usualRounds = ROUNDS] of GOALS.filter(([title]) =>
  title.includes(options.only ?? ""),
)) {
  try {
    const [command, yardstick] = prepare();
    const rounds = times(Number(options.rounds ?? usualRounds), () => [
      millisecondsOf([command]),
      millisecondsOf(yardstick),
    ]);
    const [ours, theirs] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
    const megabytes = peakMegabytes(command);
    const isMissed = ours / theirs > goal || ours > MOST_SECONDS * 1000 || megabytes > MOST_MEGABYTES;
    const verdict = `${Number(goal.toFixed(2))}${isMissed ? ", missed" : ""}`;
    console.log(
      `| ${name} | ${ours.toFixed(0)} ms | ${theirs.toFixed(0)} ms | ${(ours / theirs).toFixed(2)} | ${verdict} | ${megabytes.toFixed(0)} MB |`,
    );
  } catch (error) {
    console.log(`| ${name} | not measured: ${error.message.split("\n")[0].slice(-80)} |`);
    process.exitCode = 1;
  }
}
