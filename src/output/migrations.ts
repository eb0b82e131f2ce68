import { groupBy, unique } from "../data/collections.ts";
import { listed } from "../data/words.ts";
import type { Migration, Procedure } from "../model/evidence.ts";
import { codeBlock, codeSpan, inline } from "./escape.ts";

type CrdRename = Extract<Migration, { kind: "rename" }>;
type StorageMigration = Extract<Migration, { kind: "storage" }>;
type DroppedVersion = Extract<Procedure, { step: "leave-version" }>;

/** Names come from a pull request, and these commands get pasted into a shell. */
export const areShellSafe = (...names: string[]): boolean =>
  names.every((name) => /^[a-zA-Z0-9][a-zA-Z0-9.-]*$/.test(name));

export const script = (...lines: string[]): string =>
  codeBlock("sh", ["(", ...["set -e", ...lines].map((line) => `  ${line}`), ")"].join("\n"));

function patchingEach(resource: string, patch: string): string[] {
  return [
    `objects=$(kubectl get ${resource} --all-namespaces -o jsonpath='{range .items[*]}{.metadata.name} {.metadata.namespace}{"\\n"}{end}')`,
    'echo "$objects" | while read -r name namespace; do',
    `  [ -z "$name" ] || kubectl patch ${resource} "$name" --namespace="$namespace" --type=merge --patch='${patch}'`,
    "done",
  ];
}

function rewriting(crds: readonly string[], to: string): string {
  return script(
    `for crd in ${unique(crds).join(" ")}; do`,
    ...patchingEach('"$crd"', "{}").map((line) => `  ${line}`),
    `  kubectl patch crd "$crd" --subresource=status --type=merge --patch='{"status":{"storedVersions":["${to}"]}}'`,
    "done",
  );
}

function storageSteps(moves: readonly [StorageMigration, ...StorageMigration[]]): string {
  const [{ from, to }] = moves;
  const commands = rewriting(
    moves.map(({ crd }) => crd),
    to,
  );
  return `After upgrading, have every object stored as ${codeSpan(to)}, so that a later release can drop ${codeSpan(from)}:\n\n${commands}`;
}

function renameSteps({ from, to, hasStatus, differences }: CrdRename): string {
  const backup = `${from.crd}.json`;
  const [oldApi, newApi] = [from, to].map(({ group, version }) => `${group}/${version}`) as [string, string];
  const converted = `.items[] | .apiVersion = "${newApi}" | .kind = "${to.kind}"`;
  const save = `Scale the old operator to zero, then save the objects:\n\n${script(
    `[ -s ${backup} ] || kubectl get ${from.crd.replace(".", `.${from.version}.`)} --all-namespaces -o json > ${backup}`,
  )}`;
  const install = `Install the CRD ${codeSpan(to.crd)}, on a Kubernetes version that serves both CRDs, and leave the new operator stopped.`;
  const adjust =
    differences.length > 0
      ? `\n\nFirst edit ${codeSpan(backup)} where the new schema differs:\n\n${differences.map((change) => `- ${inline(change)}`).join("\n")}`
      : "";
  const copy = `Copy the objects, which needs ${codeSpan("jq")} and can be run again.${adjust}\n\n${script(
    `objects=$(jq -c '${converted}`,
    "  | .metadata |= ({name, namespace, labels, annotations} | with_entries(select(.value != null)))",
    `  | del(.metadata.annotations["kubectl.kubernetes.io/last-applied-configuration"])' ${backup})`,
    `printf '%s\\n' "$objects" | while read -r object; do`,
    '  [ -n "$object" ] || continue',
    `  printf '%s' "$object" | kubectl apply --validate=warn -f -`,
    ...(hasStatus
      ? [
          `  printf '%s' "$object" | kubectl patch -f - --subresource=status --type=merge --patch="$(printf '%s' "$object" | jq -c '{status}')"`,
        ]
      : []),
    "done",
  )}`;
  const remove = `Delete the old objects and their CRD, keeping what they own:\n\n${script(
    `kubectl get crd ${from.crd} >/dev/null 2>&1 || exit 0`,
    ...patchingEach(from.crd, '{"metadata":{"finalizers":null}}'),
    `kubectl delete ${from.crd} --all --all-namespaces --cascade=orphan --wait=false`,
    `kubectl delete crd ${from.crd} --wait=false`,
  )}`;
  const moved =
    from.group === to.group ? "" : ` So must annotations, labels and references that name ${codeSpan(from.group)}.`;
  const start = `Start the new operator. Manifests and RBAC rules must now say ${codeSpan(newApi)} and ${codeSpan(to.crd)}, not ${codeSpan(oldApi)}.${moved}`;
  // Two CRDs of one group can't share a kind, so there the old one has to go first.
  const steps =
    from.group === to.group && from.kind === to.kind
      ? [save, remove, install, copy, start]
      : [save, install, copy, remove, start];
  return steps.map((step, index) => `**Step ${index + 1}.** ${step}`).join("\n\n");
}

/** For CRDs that store one version. */
function leavingSteps(dropped: readonly [DroppedVersion, ...DroppedVersion[]]): string {
  const [{ stored }] = dropped;
  const versions = listed(unique(dropped.map(({ version }) => codeSpan(version))));
  const change = `Change manifests and clients from ${versions} to ${codeSpan(stored)}.`;
  const crds = dropped.filter(({ isUnlisted }) => isUnlisted).map(({ crd }) => crd);
  if (crds.length === 0) return change;
  return `${change} Then, while the old release still runs, have every object stored as ${codeSpan(stored)}. The new CRDs are refused while the cluster lists a dropped version as stored:\n\n${rewriting(crds, stored)}`;
}

const HOLDS_DATA = ["PersistentVolumeClaim", "PersistentVolume", "Namespace"];

function recreatingSteps({ kind, name, namespace, keepsPods }: Extract<Procedure, { step: "recreate" }>): string {
  if (HOLDS_DATA.includes(kind))
    return `Deleting ${codeSpan(name)} loses its data: back that up first, and restore it after the upgrade.`;
  const command = `kubectl delete ${kind.toLowerCase()} ${name}${namespace ? ` --namespace=${namespace}` : ""}${keepsPods ? " --cascade=orphan" : ""} --ignore-not-found`;
  const effect = keepsPods
    ? "Its pods keep running, and the new one adopts them."
    : "It is gone until the upgrade creates it again.";
  return `Delete ${codeSpan(name)} just before you upgrade, with the name and namespace that it has on your cluster. ${effect}\n\n${script(command)}`;
}

const NO_COMMANDS = "No commands are given, because a name isn't valid.";

export function procedureSteps(procedures: readonly Procedure[]): string[] {
  const safe = procedures.filter((procedure) =>
    areShellSafe(...Object.values(procedure).filter((part) => typeof part === "string")),
  );
  const dropped = safe
    .filter((procedure) => procedure.step === "leave-version")
    .filter(({ version, stored }) => version !== stored);
  return [
    ...[...groupBy(dropped, ({ stored }) => stored).values()].map(leavingSteps),
    ...safe.filter((procedure) => procedure.step === "recreate").map(recreatingSteps),
    ...(safe.length < procedures.length ? [NO_COMMANDS] : []),
  ];
}

export function applyingCrds(chart: string): string {
  if (!areShellSafe(chart)) return NO_COMMANDS;
  const command = `kubectl apply --server-side --force-conflicts --recursive --filename=${chart}/crds`;
  return `Unpack the new chart with ${codeSpan("helm pull --untar")}, and apply its CRDs before you upgrade:\n\n${script(command)}`;
}

function namesIn(migration: Migration): string[] {
  return migration.kind === "storage"
    ? [migration.crd, migration.from, migration.to]
    : [migration.from, migration.to].flatMap(Object.values);
}

export function migrationSteps(migrations: readonly Migration[]): string[] {
  const safe = migrations.filter((migration) => areShellSafe(...namesIn(migration)));
  const moves = groupBy(
    safe.filter((migration) => migration.kind === "storage"),
    ({ from, to }) => `${from} ${to}`,
  );
  return [
    ...safe
      .filter((migration) => migration.kind === "rename")
      .map((rename) => `Migrating ${codeSpan(rename.from.crd)}:\n\n${renameSteps(rename)}`),
    ...[...moves.values()].map(storageSteps),
    ...(safe.length < migrations.length ? [NO_COMMANDS] : []),
  ];
}
