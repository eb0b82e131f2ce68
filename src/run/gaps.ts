// Decides what it means for a run that a part of an installation can't be read.

import { newRefusals } from "../checks/rendering.ts";
import { missingFrom } from "../data/collections.ts";
import { OverLimit, Refused } from "../data/errors.ts";
import { textAt } from "../data/json.ts";
import type { Gap } from "../install/gap.ts";
import { hidesFile } from "../install/gap.ts";
import type { Installation } from "../install/installation.ts";
import type { Upgrade } from "../install/upgrade.ts";
import { installationOf } from "../install/upgrade.ts";
import { CRD_KIND } from "../kubernetes/crd.ts";
import type { Change } from "../model/change.ts";
import type { Outcome } from "../model/comparison.ts";
import { combined, MEND_OR_EXCLUDE, OR_EXCLUDE, uncheckedFrom, uncheckedInBase } from "../model/comparison.ts";
import { isKustomization } from "../tree/paths.ts";
import { LFS_POINTER } from "../tree/tree.ts";

function wayOut({ error, content }: Gap, { kind, isPartial }: Installation): string {
  if (error instanceof OverLimit) return `Bring it under the limit, or ${OR_EXCLUDE}.`;
  if (error.message.includes(LFS_POINTER)) return `Commit the file itself, or ${OR_EXCLUDE}.`;
  if (kind === "chart" && isPartial && content !== undefined)
    return `Commit the chart's dependencies under charts/, or ${OR_EXCLUDE}.`;
  const isFaultOfResource = error instanceof Refused && !isKustomization(error.file);
  if (kind === "kustomization" && !isFaultOfResource)
    return `Commit what the build needs, or name it in .gitignore if it is made later. Otherwise, ${OR_EXCLUDE}.`;
  return MEND_OR_EXCLUDE;
}

/** What a gap hides, apart from the chart's own versions, which change with every release and reach most labels. */
function contentOf({ content }: Gap, { rendering }: Installation): string | undefined {
  const versions = ["version", "appVersion"].flatMap((key) => textAt(rendering?.chart.metadata.value, key) || []);
  return versions.reduce((text, version) => text?.replaceAll(version, ""), content);
}

/** Whether all that a gap hides is known to be as it was in the base. */
function isUntouched(gap: Gap, { before, after }: Upgrade, { changed, changedUnshipped }: Change): boolean {
  if (!before || !after || gap.hides === undefined || gap.error instanceof OverLimit) return false;
  const twins = before.gaps.filter(({ hides, error }) => hides === gap.hides && error.message === gap.error.message);
  if (gap.content !== undefined) return twins.some((twin) => contentOf(twin, before) === contentOf(gap, after));
  const isEdited = [...changed, ...changedUnshipped].some((file) => file === gap.error.file || hidesFile(gap, file));
  return twins.length > 0 && !isEdited;
}

function ofHead(gap: Gap, upgrade: Upgrade, change: Change): Outcome {
  const installation = installationOf(upgrade);
  const { error, hides = installation.file } = gap;
  const skipped = (reason: string): Outcome => ({ skipped: [{ file: hides, reason }] });
  if (isUntouched(gap, upgrade, change)) {
    // Only a template can be reached by a change to another file.
    const mayBeReached = installation.kind === "chart" && gap.content !== undefined;
    if (mayBeReached) return skipped(`as in the base, ${error.message}`);
    return installation.kind === "chart"
      ? { notices: [`${hides} wasn't compared: as in the base, ${error.message}.`] }
      : {};
  }
  const isChartTest = installation.kind === "chart" && !change.ships(hides) && gap.content !== undefined;
  const isOnlyShown = installation.isIllustration && (gap.kinds === "any" || !gap.kinds.includes(CRD_KIND));
  if (installation.whyBlameless) return skipped(installation.whyBlameless);
  if (gap.isExpected || isChartTest || isOnlyShown || change.isExcluded(hides)) return skipped(error.message);
  return { unchecked: [{ ...uncheckedFrom(error), fix: wayOut(gap, installation) }] };
}

/** Mending a broken manifest must be possible. Only a CRD, or a file that upgate can't have, was surely installed as it was. */
function ofMended(gap: Gap, installation: Installation, change: Change): Outcome {
  const { error, hides = installation.file, kinds } = gap;
  const isOurLimit = error instanceof OverLimit || (gap.content === undefined && installation.kind === "manifests");
  const wasInstalled = (kinds !== "any" && kinds.includes(CRD_KIND)) || (isOurLimit && !installation.isIllustration);
  return wasInstalled && !gap.isExpected && !change.isExcluded(hides)
    ? { unchecked: [uncheckedInBase(error)] }
    : { skipped: [{ file: hides, reason: `it has nothing to be compared with: in the base, ${error.message}` }] };
}

function aboutExcused({ before, after }: Upgrade): string[] {
  const [fault] = after?.excused?.values() ?? [];
  if (!before || !after || !fault) return [];
  return [
    `The ${after.kind} ${after.name} doesn't work by itself, and didn't in the base: at ${fault.file}:${fault.line}, ${fault.message}. What is missing was taken as unknown, and the rest was compared.`,
  ];
}

export function outcomeOfGaps(upgrade: Upgrade, change: Change): Outcome {
  const [before = [], after = []] = [upgrade.before?.gaps, upgrade.after?.gaps];
  const isStillThere = ({ hides, error }: Gap): boolean => change.head.id(hides ?? error.file) !== undefined;
  const mended = before.filter((gap) => isStillThere(gap) && !after.some(({ hides }) => hides === gap.hides));
  return combined([
    // What Helm or kustomize newly refuses is a finding.
    ...missingFrom(newRefusals(upgrade), after).map((gap) => ofHead(gap, upgrade, change)),
    ...(upgrade.after ? mended : []).map((gap) => ofMended(gap, installationOf(upgrade), change)),
    { notices: aboutExcused(upgrade) },
  ]);
}
