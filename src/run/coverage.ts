// Says what of the installations was compared, what was left out on purpose, and what couldn't be read.
import { newRefusals } from "../checks/rendering.ts";

import { isReadByAnyCheck } from "../checks/run.ts";
import { groupBy, missingFrom, unique, uniqueBy } from "../data/collections.ts";
import { equal } from "../data/json.ts";
import { declaresCsv } from "../install/bundle/layout.ts";
import { chartFolderOf } from "../install/helm/layout.ts";
import { type Gap, isIllustration } from "../install/installation.ts";
import { titleOf } from "../install/manifest.ts";
import { installationOf, type Upgrade } from "../install/upgrade.ts";
import { CRD_KIND, declaresCrd, isCrd } from "../kubernetes/crd.ts";
import { isBuiltIn } from "../kubernetes/kinds.ts";
import type { Change } from "../model/change.ts";
import {
  type Checked,
  type Comparison,
  combined,
  type Outcome,
  type Skipped,
  uncheckedFrom,
  uncheckedInBase,
} from "../model/comparison.ts";
import { packageKey } from "../model/package.ts";
import { isDataFile, relativeTo } from "../tree/paths.ts";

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

function gapsIn(upgrade: Upgrade, { changed, head }: Change): Outcome {
  const installation = installationOf(upgrade);
  const matters = ({ kinds }: Gap): boolean =>
    kinds === "any" || kinds.some((kind) => isReadByAnyCheck(kind, installation));
  const [before = [], after = []] = [upgrade.before, upgrade.after].map((side) => side?.gaps.filter(matters));
  const isChanged = ({ error, hides }: Gap): boolean => changed.includes(error.file) || changed.includes(hides ?? "");
  const isInherited = (gap: Gap): boolean =>
    !isChanged(gap) && before.some(({ error, hides }) => hides === gap.hides && error.message === gap.error.message);
  const hidesCrd = ({ kinds }: Gap): boolean => kinds !== "any" && kinds.includes(CRD_KIND);

  // What Helm or kustomize newly refuses is a finding.
  const found = newRefusals(upgrade);
  const ofHead = after
    .filter((gap) => !found.includes(gap))
    .map((gap): Outcome => {
      const { file, line, message } = gap.error;
      if (gap.isExpected) return isChanged(gap) ? { skipped: [{ file: gap.hides ?? file, reason: message }] } : {};
      if (!isInherited(gap) || hidesCrd(gap)) return { unchecked: [uncheckedFrom(gap.error)] };
      return {
        notices: [`${gap.hides ?? installation.file} wasn't compared. As in the base, at ${file}:${line}, ${message}.`],
      };
    });
  const mended = before.filter(
    (gap) => !gap.isExpected && head.id(gap.hides ?? gap.error.file) && !after.some(({ hides }) => hides === gap.hides),
  );
  // Mending a broken manifest must be possible. Only a CRD, or a file that can't be had, was surely installed as it was.
  const ofBase = mended.map((gap): Outcome => {
    const wasInstalled = hidesCrd(gap) || (gap.kinds === "any" && installation.kind === "manifests");
    if (wasInstalled) return { unchecked: [uncheckedInBase(gap.error)] };
    return {
      notices: [
        `${gap.hides ?? installation.file} has nothing to be compared with: in the base, ${gap.error.message}.`,
      ],
    };
  });
  return combined([...ofHead, ...ofBase]);
}

function skippedIllustrations(upgrade: Upgrade, { changed }: Change): Skipped[] {
  const { isIllustration, objects } = installationOf(upgrade);
  const unread = isIllustration
    ? objects.filter(({ apiVersion, kind }) => isBuiltIn(apiVersion) && kind !== CRD_KIND)
    : [];
  const reason = "it is an example or an input, of which only CRDs are compared";
  return unread.filter(({ file }) => changed.includes(file)).map(({ file }) => ({ file, reason }));
}

function skippedUnshipped({ base, head, changedUnshipped }: Change, upgrades: readonly Upgrade[]): Skipped[] {
  const unread = changedUnshipped.filter(
    (file) =>
      !upgrades.some(({ before, after }) =>
        [before, after].some((side) => side?.kind !== "manifests" && side?.reads(file)),
      ),
  );
  const looksShipped = (text: string): boolean => declaresCrd(text) || declaresCsv(text);
  const manifests = [head, base].flatMap((tree) => tree.search(unread.filter(isDataFile), looksShipped));
  const ofCharts = unread.filter(
    (file) => chartFolderOf(head, file) && !/(^|\/)tests?\//.test(relativeTo(chartFolderOf(head, file) ?? "", file)),
  );
  return unique([...manifests, ...ofCharts]).map((file) => ({
    file,
    reason: "it lies in a folder that isn't shipped",
  }));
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
  return {
    hasChanges: changed.length + gone.length > 0,
    touched: uniqueBy(
      changed.flatMap(({ owner }) => owner ?? []),
      packageKey,
    ),
  };
}

export function coverageOf(change: Change, upgrades: readonly Upgrade[]): Comparison {
  const ofEach = upgrades.flatMap((upgrade) => [
    {
      checked: checkedIn(upgrade),
      skipped: skippedIllustrations(upgrade, change),
      notices: upgrade.after?.notices ?? [],
    },
    { skipped: upgrade.after?.skipped ?? [] },
    gapsIn(upgrade, change),
  ]);
  return combined([...ofEach, { skipped: skippedUnshipped(change, upgrades) }, meaningChanged(upgrades)]);
}
