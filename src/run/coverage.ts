// Says what of the installations was compared, and whether any of it changed in meaning.

import { groupBy, missingFrom, unique, uniqueBy } from "../data/collections.ts";
import { isIllustration } from "../data/conventions.ts";
import { equal } from "../data/json.ts";
import { titleOf } from "../install/manifest.ts";
import { unreadMoves } from "../install/pins.ts";
import { installationOf, type Upgrade } from "../install/upgrade.ts";
import { CRD_KIND, isCrd } from "../kubernetes/crd.ts";
import { type Checked, type Comparison, combined, type Outcome } from "../model/comparison.ts";
import { packageKey } from "../model/package.ts";

function checkedIn(upgrade: Upgrade): Checked[] {
  const { kind, name, file, isIllustration } = installationOf(upgrade);
  const objects = [...upgrade.pairs.map(({ after }) => after), ...upgrade.added, ...upgrade.removed];
  const optional = upgrade.after?.objects.filter(({ role }) => role === "optional") ?? [];
  const crds = [...objects, ...optional]
    .filter(({ value }) => isCrd(value))
    .map((crd): Checked => ({ kind: "crd", name: crd.name, file: crd.file }));
  if (isIllustration) return crds;
  if (kind !== "manifests")
    return upgrade.after?.gaps.some(({ hides }) => hides === undefined) ? crds : [...crds, { kind, name, file }];
  const files = unique(objects.filter((object) => object.kind !== CRD_KIND).map((object) => object.file));
  return [...crds, ...files.map((path): Checked => ({ kind, name: path, file: path }))];
}

function meaningChanged(upgrades: readonly Upgrade[]): Outcome {
  const shipped = (side: "before" | "after") =>
    upgrades.flatMap(({ [side]: installation }) =>
      (installation?.objects ?? [])
        .filter(({ kind, isDerived, file }) => !isDerived && (kind === CRD_KIND || !isIllustration(file)))
        .map((object) => ({
          object,
          owner: installation?.owner,
          key: `${installation?.owner?.name} ${titleOf(object)}`,
        })),
    );
  // Moving an object, or copying it within its package, changes nothing that users get.
  const [old, now] = [shipped("before"), shipped("after")];
  const namesakes = groupBy(old, ({ key }) => key);
  const changed = now.filter(
    ({ key, object }) => !namesakes.get(key)?.some((former) => equal(former.object.value, object.value)),
  );
  const gone = missingFrom(
    now.map(({ key }) => key),
    namesakes.keys(),
  );
  const moved = upgrades.filter((upgrade) => unreadMoves(upgrade).length > 0).map(installationOf);
  return {
    hasChanges: changed.length + gone.length + moved.length > 0,
    touched: uniqueBy(
      [...changed, ...moved].flatMap(({ owner }) => owner ?? []),
      packageKey,
    ),
  };
}

export function coverageOf(upgrades: readonly Upgrade[]): Comparison {
  const ofEach = upgrades.map((upgrade) => ({ checked: checkedIn(upgrade), notices: upgrade.after?.notices ?? [] }));
  return combined([...ofEach, meaningChanged(upgrades)]);
}
