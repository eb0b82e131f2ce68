// Seeded changes to valid charts, kustomizations and objects.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { load } from "js-yaml";
import { shapeOfKind } from "../../../src/kubernetes/shapes.ts";
import { toYaml } from "../../../src/yaml/parse.ts";
import { mutated, mutationsOf, mutationWords } from "./mutations.ts";

const read = (file) => load(readFileSync(join(import.meta.dirname, file), "utf8"));

export const OBJECTS = read("objects.yaml");

const PACKAGES = read("packages.yaml");

const EVENTS = [
  "pre-install",
  "pre-upgrade",
  "post-install,post-upgrade",
  "pre-install, Pre-Upgrade",
  "post-upgrade",
  "pre-delete",
  "test",
];

/** Other things that an author might write under a key. */
const WORDS = {
  "helm.sh/hook": EVENTS,
  "helm.sh/hook-weight": ["-5", "0", "5"],
  "helm.sh/hook-delete-policy": ["hook-succeeded", "hook-failed", "before-hook-creation,hook-succeeded"],
  annotations: EVENTS.map((event) => ({ "helm.sh/hook": event })),
  $schema: ["draft-04", "draft-06", "draft/2019-09", "draft/2020-12"].map(
    (draft) => `https://json-schema.org/${draft}/schema`,
  ),
  pattern: ["^(?!x)", "^x", String.raw`\pL+`],
  format: ["email", "date", "hostname", "ipv4"],
  type: ["string", "library", "null"],
  version: ["1.0", "v1.3.0", "3.0.0", "1.2.0-rc.1", "1.0.0.1"],
  condition: ["other.enabled, cache.enabled", "claim.enabled", "mode"],
  behavior: ["create", "replace"],
  op: ["add", "remove", "test", "move"],
};

/** Helm and kustomize would download these. */
const namesAHost = ({ path, value }) =>
  path.at(-1) === "$schema" && typeof value === "string" && value !== "" && !WORDS.$schema.includes(value);

export const written = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, content]) => [
      path,
      typeof content === "string"
        ? content
        : path.endsWith(".json")
          ? JSON.stringify(content, null, 1)
          : toYaml(content),
    ]),
  );

export function editsOf(files, shapeOf = () => undefined, words = WORDS) {
  return Object.entries(files)
    .flatMap(([file, content]) =>
      typeof content === "string"
        ? []
        : mutationsOf(content, shapeOf(content), words).map((mutation) => ({ file, ...mutation })),
    )
    .filter((edit) => !namesAHost(edit));
}

export function changeOf(tool, files, edits) {
  const head = { ...files };
  for (const edit of edits) head[edit.file] = mutated(head[edit.file], edit);
  return {
    tool,
    title: edits.map((edit) => `${edit.file}: ${mutationWords(edit)}`).join("; "),
    base: written(files),
    head: written(head),
  };
}

function objectFamilies(tool) {
  return OBJECTS.map((object) => {
    const file = `${object.kind}-${object.metadata.name}.yaml`;
    const files =
      tool === "helm"
        ? { "Chart.yaml": PACKAGES.hooks["Chart.yaml"], [`templates/${file}`]: object }
        : { [file]: object };
    return { tool, files, edits: editsOf(files, ({ apiVersion, kind }) => shapeOfKind(apiVersion, kind), {}) };
  });
}

const packageFamily = (tool, files) => [{ tool, files, edits: editsOf(files) }];

/** With the share of each in a run. */
export const FAMILIES = [
  ["objects under Helm", 4, objectFamilies("helm")],
  ["objects under kubectl", 6, objectFamilies("kubectl")],
  ["charts", 4, packageFamily("helm", PACKAGES.chart)],
  ["hooks", 1, packageFamily("helm", PACKAGES.hooks)],
  ["kustomizations", 5, packageFamily("kustomize", PACKAGES.kustomization)],
];

/** Most changes are one edit, and one in four is two. */
export function generatedChanges(seed, count) {
  const ofFamily = ([family, weight, members]) => ({
    weight,
    arbitrary: fc.oneof(
      ...members.map(({ tool, files, edits }) => ({
        weight: edits.length,
        arbitrary: fc
          .tuple(fc.constantFrom(...edits), fc.constantFrom(...edits), fc.nat(3))
          .map(([first, second, die]) => {
            const areApart =
              first.file !== second.file ||
              first.path.some((key, index) => index < second.path.length && key !== second.path[index]);
            return {
              family,
              ...changeOf(tool, files, die === 0 && areApart && !movesItems(first) ? [first, second] : [first]),
            };
          }),
      })),
    ),
  });
  return fc.sample(fc.noBias(fc.oneof(...FAMILIES.map(ofFamily))), { seed, numRuns: count });
}

const movesItems = ({ path, value }) => typeof path.at(-1) === "number" && value === undefined;
