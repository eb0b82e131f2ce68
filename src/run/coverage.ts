// Says what of the installations was compared, and whether any of it changed in meaning.

import { groupBy, missingFrom, unique, uniqueBy } from "../data/collections.ts";
import { isIllustration } from "../data/conventions.ts";
import { equal, textAt } from "../data/json.ts";
import { chartsIn } from "../install/helm/chart.ts";
import type { Installation } from "../install/installation.ts";
import { titleOf } from "../install/manifest.ts";
import { unreadMoves } from "../install/unread-moves.ts";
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

function suppliedTo(installation: Installation | undefined): string[] {
  const dependencies = installation?.rendering
    ? chartsIn(installation.rendering.chart).flatMap((chart) => chart.dependencies)
    : [];
  return unique(
    dependencies.flatMap(({ chart, origin, wanted }) =>
      chart && origin
        ? [
            `${chart.name} ${textAt(chart.metadata.value, "version")} from ${origin}${wanted ? `, which isn't the locked ${wanted.text}` : ""}`,
          ]
        : [],
    ),
  );
}

/** Which charts were taken for the dependencies that aren't committed. */
function aboutSupplied({ before, after }: Upgrade): string[] {
  const [now, old] = [suppliedTo(after), missingFrom(suppliedTo(after), suppliedTo(before))];
  if (!after || now.length + old.length === 0) return [];
  const sides = [now.length > 0 && `with ${now.join("; ")}`, old.length > 0 && `in the base with ${old.join("; ")}`];
  return [`The chart ${after.name} was read ${sides.filter(Boolean).join(", and ")}.`];
}

export function coverageOf(upgrades: readonly Upgrade[]): Comparison {
  const ofEach = upgrades.map((upgrade) => ({
    checked: checkedIn(upgrade),
    notices: [...(upgrade.after?.notices ?? []), ...aboutSupplied(upgrade)],
  }));
  return combined([...ofEach, meaningChanged(upgrades)]);
}
