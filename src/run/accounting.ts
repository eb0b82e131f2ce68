// Accounts for every changed file: something read it, or it is skipped or unchecked for a stated reason.

import { unique } from "../data/collections.ts";
import { equal, get } from "../data/json.ts";
import { declaresCsv } from "../install/bundle/layout.ts";
import { chartPublishing } from "../install/helm/layout.ts";
import type { Installation } from "../install/installation.ts";
import { kustomizationsIn } from "../install/kustomize/kustomization.ts";
import { manifestsOf } from "../install/manifest.ts";
import { isKustomizeInput, isPlain } from "../install/plain/loader.ts";
import type { Upgrade } from "../install/upgrade.ts";
import { installationOf } from "../install/upgrade.ts";
import { CRD_KIND, declaresCrd } from "../kubernetes/crd.ts";
import { isBuiltIn } from "../kubernetes/kinds.ts";
import type { Change } from "../model/change.ts";
import type { Comparison, Outcome, Skipped, Unchecked } from "../model/comparison.ts";
import { combined, OR_EXCLUDE } from "../model/comparison.ts";
import { folderOf, foldersAbove, isDataFile, nameOf, relativeTo } from "../tree/paths.ts";
import { readIfAble } from "../tree/tree.ts";
import { ECOSYSTEMS } from "../upgrades/list.ts";
import { readDocuments } from "../yaml/document.ts";
import { SETTINGS_OF_RELEASES } from "./changed-files.ts";
import { outcomeOfGaps } from "./gaps.ts";

function skippedIllustrations(upgrade: Upgrade, { changed }: Change): Skipped[] {
  const { isIllustration, objects } = installationOf(upgrade);
  const unread = isIllustration
    ? objects.filter(({ apiVersion, kind }) => isBuiltIn(apiVersion) && kind !== CRD_KIND)
    : [];
  const reason = "it is an example or an input, of which only CRDs are compared";
  return unread.filter(({ file }) => changed.includes(file)).map(({ file }) => ({ file, reason }));
}

/** Changes to what is handed to a chart that upgate doesn't have. */
function skippedForAbsent({ before, after }: Upgrade): Skipped[] {
  const [old, now] = [before?.rendering, after?.rendering];
  const isHandedMore = (name: string): boolean => !equal(get(old?.root.values, name), get(now?.root.values, name));
  const isNew = (name: string): boolean => old?.root.missing.includes(name) === false;
  const dependencies =
    (old && now?.root.missing.filter((name) => isNew(name) || isHandedMore(name) || isHandedMore("global"))) || [];

  return dependencies.map((name) => ({
    file: (isNew(name) ? now?.chart.metadata : now?.chart.values)?.file ?? "",
    reason: `what it asks of the dependency ${name} wasn't tried, since that chart isn't in the repository`,
  }));
}

function skippedUnshipped({ base, head }: Change, unread: readonly string[]): Skipped[] {
  const looksShipped = (text: string): boolean => declaresCrd(text) || declaresCsv(text);
  const manifests = [head, base].flatMap((tree) => tree.search(unread.filter(isDataFile), looksShipped));
  const ofCharts = unread.filter((file) => {
    const chart = chartPublishing(head, file);
    return chart !== undefined && !/(^|\/)tests?\//.test(relativeTo(folderOf(chart), file));
  });
  return unique([...manifests, ...ofCharts]).map((file) => ({
    file,
    reason: "it lies in a folder that isn't shipped",
  }));
}

/** A file that the user asked to have compared has to hold something that upgate knows. */
function namedInVain({ base, head }: Change, file: string): Unchecked[] {
  return [base, head].flatMap((tree) => {
    const { documents, faults } = readDocuments(tree, file);
    const isBlank = documents.length + faults.length === 0;
    if (isBlank || manifestsOf(documents).length > 0) return [];
    if (
      ECOSYSTEMS.map((ecosystem) => ecosystem.survey(tree, [file])).some(
        ({ graphs, findings }) => graphs.length + findings.length > 0,
      )
    )
      return [];
    const isBinary = readIfAble(tree, file)?.includes("\ufffd");
    const cause = isBinary
      ? "isn't text"
      : faults[0]
        ? `can't be read: ${faults[0].error.message}`
        : "holds no manifest, catalog or graph";
    const fix = "Name two manifests, two folders, or two packaged charts that end in .tgz.";
    return [
      { file, line: faults[0]?.error.line ?? 1, reason: `the ${tree === base ? "old" : "new"} file ${cause}`, fix },
    ];
  });
}

/** Of a shipped file in the head that no chart, kustomization or bundle takes as its own. */
function ofLooseFile(file: string, change: Change, charts: ReadonlySet<string>): Outcome {
  const { head } = change;
  if (change.isExplicit) return { unchecked: namedInVain(change, file) };
  // Each of its changed documents was parsed, and what doesn't parse is a gap.
  if (isPlain(head, file, change)) return {};
  // A chart is rendered on both sides whichever of its files changed, so its output speaks for them all.
  if (foldersAbove(file).some((folder) => charts.has(folder))) return {};
  if (SETTINGS_OF_RELEASES.includes(nameOf(file)) || ECOSYSTEMS.some((ecosystem) => ecosystem.reads?.(head, file)))
    return {};
  if (isKustomizeInput(head, file))
    return { skipped: [{ file, reason: "no kustomization that is shipped builds it" }] };
  const isNamed = [...kustomizationsIn(head).all.values()].some(({ references }) =>
    references.some((reference) => reference.file === file),
  );
  if (!isDataFile(file) && !isNamed) return {};
  return {
    unchecked: [
      { file, line: 1, reason: "nothing that upgate knows reads it", fix: `Review it by hand, or ${OR_EXCLUDE}.` },
    ],
  };
}

export function accountFor(change: Change, upgrades: readonly Upgrade[]): Comparison {
  const { head, changed, changedUnshipped, focus } = change;
  const packagedIn = (side: "before" | "after"): Installation[] =>
    upgrades.flatMap(({ [side]: one }) => (one && one.kind !== "manifests" ? [one] : []));
  const [before, after] = [packagedIn("before"), packagedIn("after")];
  const notReadBy = (installations: readonly Installation[], files: readonly string[]): string[] =>
    files.filter((file) => !installations.some(({ reads }) => reads(file)));
  const charts = new Set(after.filter(({ kind }) => kind === "chart").map(({ file }) => folderOf(file)));
  // A comparison with a focus leaves most files alone on purpose, and its findings are all that is used.
  const loose = focus
    ? []
    : notReadBy(
        after,
        changed.filter((file) => head.id(file)),
      );
  return combined([
    ...upgrades.flatMap((upgrade) => [
      {
        skipped: [
          ...skippedIllustrations(upgrade, change),
          ...(upgrade.after?.skipped ?? []),
          ...skippedForAbsent(upgrade),
        ],
      },
      outcomeOfGaps(upgrade, change),
    ]),
    ...loose.map((file) => ofLooseFile(file, change, charts)),
    { skipped: skippedUnshipped(change, notReadBy([...before, ...after], changedUnshipped)) },
  ]);
}
