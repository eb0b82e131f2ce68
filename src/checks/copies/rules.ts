import { listed } from "../../data/words.ts";
import { defineRule } from "../../model/finding.ts";

const chart = (name: string): string => `${name}/Chart.yaml: {apiVersion: v2, name: ${name}, version: 1.0.0}`;
const CRD = "{$crd: {}}";
const WIDER = "{$field: {type: number}}";

interface InChart {
  readonly crd: string;
  readonly chart: string | undefined;
}

export const copiesDrifted = defineRule({
  id: "copies/drifted",
  level: "warning",
  title: "Copies of a CRD no longer agree",
  absolute: true,
  why: "Users get another API depending on how they install. Usually one copy wasn't regenerated.",
  fix: "Regenerate the copy that was left behind.",
  example: ["files", `{config/crd.yaml: ${CRD}, deploy/crd.yaml: ${CRD}}`, `{config/crd.yaml: ${WIDER}}`],
  nearMiss: ["{config/crd.yaml:", `{deploy/crd.yaml: ${WIDER}, config/crd.yaml:`],
  task: "internal",
  spans: "objects",
  perPlace: ["files", "source"],
  incidental: ["places"],
  words: ({ files, source, places }: { files: string[]; source: string; places: string[] }) =>
    `${listed(files)} no longer ${files.length > 1 ? "agree" : "agrees"} with ${source}${places.length > 0 ? `, at ${listed(places, 3)}` : ""}.`,
});
export const sharedConflict = defineRule({
  id: "copies/shared-crd-conflict",
  level: "breaking",
  title: "Two packages' copies of a CRD conflict",
  absolute: true,
  why: "Two packages install one CRD. Installing one over the other is refused, or takes a version or the conversion away.",
  fix: "Give every package's copy the same versions, storage version and conversion.",
  example: [
    "files",
    `{${chart("red")}, ${chart("blue")}, red/crds/crd.yaml: ${CRD}, blue/crds/crd.yaml: ${CRD}}`,
    "{red/crds/crd.yaml: {$crd: {versions: [{name: v1}, {name: v2, storage: true}]}}}",
  ],
  nearMiss: ["{red/", "{blue/crds/crd.yaml: {$crd: {versions: [{name: v1}, {name: v2, storage: true}]}}, red/"],
  task: "adapt",
  words: ({ applied, file, installed, harm }: { applied: string; file: string; installed: string; harm: string }) =>
    `Both ${installed} and ${applied} ship this CRD. Applying ${applied}'s copy (${file}) over ${installed}'s ${harm}.`,
});
export const leftTemplates = defineRule({
  id: "helm/crd-left-templates",
  level: "breaking",
  title: "A CRD leaves a chart's templates",
  why: "helm upgrade deletes a CRD that the templates no longer render, and all its objects with it.",
  fix: "First release the CRD with the annotation helm.sh/resource-policy: keep, and move it in a later release.",
  example: [
    "files",
    `{${chart("red")}, red/templates/crd.yaml: ${CRD}}`,
    `{red/templates/crd.yaml: null, red/crds/crd.yaml: ${CRD}}`,
  ],
  nearMiss: ["red/crds/crd.yaml", "red/templates/widgets.yaml"],
  safely: {
    how: "First release the CRD with helm.sh/resource-policy: keep. Helm then leaves it in the cluster when a later release moves it.",
    example: [
      "files",
      `{${chart("red")}, red/templates/crd.yaml: ${CRD}}`,
      "{red/templates/crd.yaml: {$crd: {}, $annotations: {helm.sh/resource-policy: keep}}}",
    ],
  },
  task: "back-up",
  words: ({ crd, chart, how }: InChart & { how: "hook" | "install only" | "gone" }) =>
    `${how === "hook" ? `${crd} is now a hook of the chart ${chart}` : `${crd} is no longer rendered by default by the chart ${chart}${how === "gone" ? "" : " once it is installed"}`}, so helm upgrade deletes it with all its objects.`,
});
export const keptButUnmanaged = defineRule({
  id: "helm/crd-no-longer-upgraded",
  level: "warning",
  title: "A chart stops managing a CRD that stays installed",
  why: "The installed CRD stays on the cluster, but the chart no longer upgrades it.",
  fix: "Tell users how the CRD is installed and upgraded from now on.",
  example: [
    "files",
    `{${chart("red")}, red/crds/crd.yaml: ${CRD}}`,
    `{red/crds/crd.yaml: null, deploy/crd.yaml: ${CRD}}`,
  ],
  nearMiss: ["deploy/crd.yaml", "red/crds/widgets.yaml"],
  task: "check-reliance",
  spans: "objects",
  perPlace: ["crd"],
  words: ({ crd, chart, wasInCrds }: InChart & { wasInCrds: boolean }) =>
    `${crd} is no longer ${wasInCrds ? "in the crds/ folder of" : "rendered by default by"} the chart ${chart}; installed clusters keep it as it is.`,
});
export const enteredTemplates = defineRule({
  id: "helm/crd-entered-templates",
  level: "blocker",
  title: "A CRD moves into a chart's templates",
  why: "A CRD that was installed from crds/ has no owner, so helm upgrade refuses to adopt it.",
  fix: "Keep the CRD in crds/, or waive this and tell users to add Helm's ownership label and annotations first.",
  example: [
    "files",
    `{${chart("red")}, red/crds/crd.yaml: ${CRD}}`,
    `{red/crds/crd.yaml: null, red/templates/crd.yaml: ${CRD}}`,
  ],
  nearMiss: ["red/templates/crd.yaml", "red/crds/widgets.yaml"],
  task: "adapt",
  words: ({ crd, chart, from }: InChart & { from: "crds/" | "a hook" }) =>
    `${crd} moves from ${from} to the templates of the chart ${chart}, so helm upgrade refuses to adopt it.`,
});
export const leftKustomization = defineRule({
  id: "kustomize/crd-left-build",
  level: "breaking",
  title: "A CRD leaves a kustomization",
  why: "A deploy tool that prunes deletes a CRD that the kustomization no longer builds, and all its objects with it.",
  fix: "List the CRD in the kustomization again, or declare the break.",
  example: [
    "files",
    `{kustomization.yaml: {resources: [crd.yaml]}, crd.yaml: ${CRD}}`,
    "{kustomization.yaml: {resources: []}}",
  ],
  nearMiss: ["resources: []", "resources: [], bases: [crd.yaml]"],
  task: "back-up",
  words: ({ crd, root, supplier }: { crd: string; root: string; supplier: string | undefined }) =>
    `${crd} is no longer built by ${root}, so a deploy tool that prunes deletes it with all its objects${supplier === undefined ? "" : `, unless ${supplier}, which wasn't read, has it`}.`,
  incidental: ["supplier"],
});
