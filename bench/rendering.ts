// Renders every chart and kustomize root under some folders with upgate and with the real program, and compares the objects.
// Usage: npm run bench:rendering -- FOLDER...
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { parse, stringify } from "yaml";
import { orUnreadable, Refused } from "../src/data/errors.ts";
import { equal } from "../src/data/json.ts";
import { readChart } from "../src/install/helm/chart.ts";
import { apisOn } from "../src/install/helm/context.ts";
import { gapsIn, objectsIn, render } from "../src/install/helm/render.ts";
import { isRemote, kustomizationsIn } from "../src/install/kustomize/kustomization.ts";
import { kustomizationLoader } from "../src/install/kustomize/loader.ts";
import { manifestsOf, objectKey } from "../src/install/manifest.ts";
import { hasMark } from "../src/install/unknown.ts";
import { NO_SUPPLIES } from "../src/model/supplies.ts";
import { folderTree } from "../src/tree/folder.ts";
import { folderOf, nameOf } from "../src/tree/paths.ts";
import { parseDocuments, readDocuments } from "../src/yaml/document.ts";

const scratch = mkdtempSync(join(tmpdir(), "upgate-rendering-"));
const env = { PATH: resolve(".tools/current/bin") + delimiter + process.env.PATH, HOME: scratch };
const CLUSTER = { minor: 34, installed: undefined };
const totals = new Map();

function printedBy(program, args) {
  const { status, stdout, stderr } = spawnSync(program, args, { env, encoding: "utf8", maxBuffer: 2 ** 28 });
  return status === 0 ? manifestsOf(parseDocuments("output.yaml", stdout).documents) : stderr.trim();
}

function* differences(ours, theirs, path = []) {
  // To the server, a null is an absent field.
  if (equal(ours ?? null, theirs ?? null)) return;
  const areCollections = [ours, theirs].every((value) => typeof value === "object" && value !== null);
  if (!areCollections) return yield { path, ours, theirs };
  for (const key of Object.keys({ ...ours, ...theirs })) yield* differences(ours[key], theirs[key], [...path, key]);
}

/** `same` allows for values that upgate marks as unknown, such as random ones; `said` is a difference that it reports. */
function outcomeOf({ objects, isRefused, isIncomplete }, real) {
  if (typeof real === "string") return isRefused ? ["refused by both"] : [isIncomplete ? "said" : "silent", real];
  if (isRefused) return ["silent", `only upgate refuses it: ${isRefused}`];
  const left = new Set(objects);
  const problems = real.flatMap((object) => {
    const namesakes = [...left].filter((other) => objectKey(other) === objectKey(object));
    const own =
      namesakes.find(({ value }) => equal(value, object.value)) ??
      namesakes[0] ??
      [...left].find(({ kind, name }) => kind === object.kind && hasMark(name));
    if (!left.delete(own)) return [`${objectKey(object)} is missing`];
    const known = [...differences(own.value, object.value)].filter(({ path }) => !own.unknownAt(...path));
    return known.map((difference) => `${objectKey(object)} ${JSON.stringify(difference).slice(0, 500)}`);
  });
  problems.push(...[...left].map((object) => `${objectKey(object)} is extra`));
  return problems.length === 0 ? ["same"] : [isIncomplete ? "said" : "silent", `${problems[0]} ${isIncomplete ?? ""}`];
}

function record(what, name, [outcome, detail]) {
  totals.set(`${what}: ${outcome}`, (totals.get(`${what}: ${outcome}`) ?? 0) + 1);
  if (detail) console.log(`${outcome} ${name}: ${detail.slice(0, 700)}`);
}

/** Nothing is downloaded: a dependency comes from the folders if they have a chart of its name, and is dropped if not. */
function copyWithDependencies(source, target, charts) {
  cpSync(source, target, { recursive: true, dereference: true });
  for (const file of ["Chart.yaml", "requirements.yaml"].map((name) => join(target, name)).filter(existsSync)) {
    const settings = parse(readFileSync(file, "utf8"), { uniqueKeys: false });
    if (!settings?.dependencies) continue;
    settings.dependencies = settings.dependencies.flatMap((entry) => {
      const [inner, other] = [join(target, "charts", entry.name), charts.get(entry.name)];
      if (!existsSync(inner) && other && other !== source) copyWithDependencies(other, inner, charts);
      return existsSync(inner) ? [{ ...entry, repository: "", version: ">=0.0.0-0" }] : [];
    });
    writeFileSync(file, stringify(settings));
  }
}

function compareChart(source, charts) {
  const folder = join(mkdtempSync(join(scratch, "chart-")), "chart");
  copyWithDependencies(source, folder, charts);
  const tree = folderTree(folder);
  if (/^type: library/m.test(tree.read("Chart.yaml"))) return;
  for (const file of [
    undefined,
    ...tree
      .under("ci")
      .filter((path) => path.endsWith("values.yaml"))
      .slice(0, 3),
  ]) {
    const values = file ? (readDocuments(tree, file).documents[0]?.value ?? {}) : {};
    const rendering = orUnreadable(() => render(readChart(tree, ""), { cluster: CLUSTER, values }));
    const gaps = rendering instanceof Error ? [{ error: rendering }] : gapsIn(rendering);
    const stop = [...(rendering.templates?.values() ?? [])].flatMap(({ stops }) => stops)[0];
    const refusal = stop ?? gaps.find(({ error }) => error instanceof Refused)?.error;
    const ours = {
      objects: rendering.templates ? objectsIn(rendering) : [],
      isRefused: refusal && `${refusal.file}:${refusal.line} ${refusal.message}`,
      isIncomplete: gaps[0]?.error.message,
    };
    const flags = ["--kube-version", "1.34.0", "--skip-schema-validation", "--api-versions", apisOn(CLUSTER).join()];
    const real = printedBy("helm", ["template", folder, ...flags, ...(file ? ["--values", join(folder, file)] : [])]);
    record(file ? "charts with their CI values" : "charts", `${source} ${file ?? ""}`, outcomeOf(ours, real));
  }
}

function compareKustomizations(folder, tree) {
  for (const root of kustomizationsIn(tree).roots(() => true)) {
    const { objects, gaps, skipped = [] } = kustomizationLoader.load(tree, root, { base: tree, supplies: NO_SUPPLIES });
    // kustomize would download a remote base, or a chart.
    if (
      [...kustomizationsIn(tree).inputsOf(root)].some((file) =>
        kustomizationsIn(tree)
          .all.get(file)
          ?.references.some(({ written }) => isRemote(written)),
      )
    )
      continue;
    const refusal = gaps.find(({ error }) => error instanceof Refused)?.error;
    const ours = {
      objects,
      isRefused: refusal && `${refusal.file}:${refusal.line} ${refusal.message}`,
      isIncomplete: gaps[0]?.error.message ?? skipped?.[0]?.reason,
    };
    if (skipped.some(({ reason }) => reason.includes("a Helm chart"))) continue;
    const real = printedBy("kustomize", [
      "build",
      "--load-restrictor",
      "LoadRestrictionsNone",
      join(folder, folderOf(root)),
    ]);
    record("kustomize roots", join(folder, root), outcomeOf(ours, real));
  }
}

const trees = process.argv.slice(2).map((folder) => ({ folder: resolve(folder), tree: folderTree(folder) }));
const isTopChart = (tree, path) =>
  nameOf(path) === "Chart.yaml" &&
  !tree.id(join(folderOf(folderOf(folderOf(path))), "Chart.yaml")) &&
  !/test/.test(path);
const sources = trees.flatMap(({ folder, tree }) =>
  tree
    .paths()
    .filter((path) => isTopChart(tree, path))
    .map((path) => join(folder, folderOf(path))),
);
const charts = new Map(sources.map((source) => [nameOf(source), source]));
if (process.env.ONLY !== "kustomize") for (const source of sources) compareChart(source, charts);
if (process.env.ONLY !== "helm") for (const { folder, tree } of trees) compareKustomizations(folder, tree);
rmSync(scratch, { recursive: true });
console.table(Object.fromEntries([...totals].sort()));
