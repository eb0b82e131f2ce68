import { expect, test } from "vitest";
import { chartFile } from "../../support/charts.ts";
import { compare, rulesOf } from "../../support/manifests.ts";

const claim = (metadata) => ({
  "Chart.yaml": chartFile("op"),
  "templates/claim.yaml": `apiVersion: v1\nkind: PersistentVolumeClaim\nmetadata:\n  name: data\n  ${metadata}\nspec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}\n`,
});
const OWN_NAMESPACE = "namespace: {{ .Release.Namespace }}";
const hook = (events, policy) =>
  `annotations: {helm.sh/hook: "${events}"${policy ? `, helm.sh/hook-delete-policy: ${policy}` : ""}}`;

test.each([
  ["leaves default for the release's namespace", "namespace: default", OWN_NAMESPACE, ["kubernetes/data-lost"]],
  ["spells out the release's namespace", "", OWN_NAMESPACE, []],
  ["becomes a hook after upgrades", hook("pre-install"), hook("pre-install,Post-Upgrade"), ["kubernetes/data-lost"]],
  [
    "is newly deleted once it has run",
    hook("pre-install,pre-upgrade", "hook-failed"),
    hook("pre-install,pre-upgrade", "hook-succeeded"),
    ["kubernetes/data-lost"],
  ],
  ["was remade on each upgrade already", hook("pre-install,pre-upgrade"), hook("pre-install,post-upgrade"), []],
])("a claim that %s", async (_name, before, after, rules) => {
  expect(rulesOf(await compare(claim(before), claim(after)))).toEqual(rules);
});
