import { get, listAt, textAt } from "../../data/json.ts";
import { accountOf, podTemplateOf } from "../../kubernetes/pods.ts";
import { beyond, type Grant, grantsOf } from "../grants.ts";
import type { Installation } from "../installation.ts";
import type { Manifest } from "../manifest.ts";
import { runsOn } from "./hooks.ts";

function mayWriteCrds(role: Manifest): boolean {
  const writing = ["patch", "update"].map(
    (verb): Grant => ({
      verb,
      group: "apiextensions.k8s.io",
      resource: "customresourcedefinitions",
      isClusterWide: true,
      place: role.place(),
    }),
  );
  return beyond(grantsOf(role), writing).length < writing.length;
}

/** What a hook runs can't be read, so one that runs before the upgrade and may write CRDs is taken to apply the chart's. */
export function appliesCrdsFirst(chart: Installation): boolean {
  const roles = [
    "cluster-admin",
    ...chart
      .allOf("ClusterRole")
      .filter(mayWriteCrds)
      .map(({ name }) => name),
  ];
  const accounts = chart
    .allOf("ClusterRoleBinding")
    .filter(({ value }) => roles.includes(textAt(value, "roleRef", "name") ?? ""))
    .flatMap(({ value }) => listAt(value, "subjects"))
    .map((subject) => get(subject, "name"));
  return ["Job", "Pod"]
    .flatMap(chart.allOf)
    .some((hook) => runsOn(hook, "upgrade", ["pre"]) && accounts.includes(accountOf(podTemplateOf(hook))));
}
