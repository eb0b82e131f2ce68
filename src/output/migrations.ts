import type { Migration } from "../model/evidence.ts";
import { codeBlock, codeSpan, inline } from "./escape.ts";

type Rename = Extract<Migration, { kind: "rename" }>;

/** Names come from a pull request, and these commands get pasted into a shell. */
const areShellSafe = (...names: string[]): boolean => names.every((name) => /^[a-zA-Z0-9][a-zA-Z0-9.-]*$/.test(name));

const script = (...lines: string[]): string =>
  codeBlock("sh", ["(", ...["set -e", ...lines].map((line) => `  ${line}`), ")"].join("\n"));

function patchingEach(resource: string, patch: string): string[] {
  return [
    `objects=$(kubectl get ${resource} --all-namespaces -o jsonpath='{range .items[*]}{.metadata.name} {.metadata.namespace}{"\\n"}{end}')`,
    'echo "$objects" | while read -r name namespace; do',
    `  [ -z "$name" ] || kubectl patch ${resource} "$name" --namespace="$namespace" --type=merge --patch='${patch}'`,
    "done",
  ];
}

function storageSteps({ crd, from, to }: Extract<Migration, { kind: "storage" }>): string {
  const commands = script(
    ...patchingEach(crd, "{}"),
    `kubectl patch crd ${crd} --subresource=status --type=merge --patch='{"status":{"storedVersions":["${to}"]}}'`,
  );
  return `After upgrading, have every object stored as ${codeSpan(to)}, so that a later release can drop ${codeSpan(from)}:\n\n${commands}`;
}

function renameSteps({ from, to, hasStatus, differences }: Rename): string {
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

export function migrationSteps(migration: Migration): string {
  const names =
    migration.kind === "storage"
      ? [migration.crd, migration.from, migration.to]
      : [migration.from, migration.to].flatMap(Object.values);
  if (!areShellSafe(...names)) return "No commands are given, because a name isn't valid.";
  return migration.kind === "storage" ? storageSteps(migration) : renameSteps(migration);
}
