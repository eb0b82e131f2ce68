import { defineRule } from "../../model/rule.ts";

const chart = (name: string): string => `${name}/Chart.yaml: {apiVersion: v2, name: ${name}, version: 1.0.0}`;
const CRD = "{$crd: {}}";
const WIDER = "{$field: {type: number}}";

export const copiesDrifted = defineRule({
  id: "copies/drifted",
  level: "warning",
  absolute: true,
  why: "Users get another API depending on how they install. Usually one copy wasn't regenerated.",
  fix: "Regenerate the copy that was left behind.",
  example: ["files", `{config/crd.yaml: ${CRD}, deploy/crd.yaml: ${CRD}}`, `{config/crd.yaml: ${WIDER}}`],
});
export const sharedConflict = defineRule({
  id: "copies/shared-crd-conflict",
  level: "breaking",
  absolute: true,
  why: "Two packages install one CRD. Installing one over the other is refused, or takes a version or the conversion away.",
  fix: "Give every package's copy the same versions, storage version and conversion.",
  example: [
    "files",
    `{${chart("red")}, ${chart("blue")}, red/crds/crd.yaml: ${CRD}, blue/crds/crd.yaml: ${CRD}}`,
    "{red/crds/crd.yaml: {$crd: {versions: [{name: v1}, {name: v2, storage: true}]}}}",
  ],
});
export const leftTemplates = defineRule({
  id: "helm/crd-left-templates",
  level: "breaking",
  why: "helm upgrade deletes a CRD that the templates no longer render, and all its objects with it.",
  fix: "First release the CRD with the annotation helm.sh/resource-policy: keep, and move it in a later release.",
  example: [
    "files",
    `{${chart("red")}, red/templates/crd.yaml: ${CRD}}`,
    `{red/templates/crd.yaml: null, red/crds/crd.yaml: ${CRD}}`,
  ],
});
export const keptButUnmanaged = defineRule({
  id: "helm/crd-no-longer-upgraded",
  level: "warning",
  why: "The installed CRD stays on the cluster, but the chart no longer upgrades it.",
  fix: "Tell users how the CRD is installed and upgraded from now on.",
  example: [
    "files",
    `{${chart("red")}, red/crds/crd.yaml: ${CRD}}`,
    `{red/crds/crd.yaml: null, deploy/crd.yaml: ${CRD}}`,
  ],
});
export const enteredTemplates = defineRule({
  id: "helm/crd-entered-templates",
  level: "blocker",
  why: "A CRD that was installed from crds/ has no owner, so helm upgrade refuses to adopt it.",
  fix: "Keep the CRD in crds/, or waive this and tell users to add Helm's ownership label and annotations first.",
  example: [
    "files",
    `{${chart("red")}, red/crds/crd.yaml: ${CRD}}`,
    `{red/crds/crd.yaml: null, red/templates/crd.yaml: ${CRD}}`,
  ],
});
export const leftKustomization = defineRule({
  id: "kustomize/crd-left-build",
  level: "breaking",
  why: "A deploy tool that prunes deletes a CRD that the kustomization no longer builds, and all its objects with it.",
  fix: "List the CRD in the kustomization again, or declare the break.",
  example: [
    "files",
    `{kustomization.yaml: {resources: [crd.yaml]}, crd.yaml: ${CRD}}`,
    "{kustomization.yaml: {resources: []}}",
  ],
});
