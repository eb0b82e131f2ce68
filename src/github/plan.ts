// Decides what to write from what is there and what should be. Applying a plan and planning again gives an empty plan.

import type { Labels } from "../config/config.ts";
import { unique } from "../data/collections.ts";
import { renderSummary } from "../output/markdown.ts";
import { type Approval, remembered } from "./approval.ts";
import { hasLabel, type Snapshot } from "./snapshot.ts";
import { STATE_VERSION, summaryMarker } from "./state.ts";
import type { Placing, ThreadChanges } from "./threads.ts";
import { threadChanges, threadFinder } from "./threads.ts";

export interface Plan extends ThreadChanges {
  readonly liftedLabels: readonly string[];
  readonly addedLabels: readonly { readonly name: string; readonly level: "breaking" | "blocker" }[];
  /** With no id, it is to be created. */
  readonly summary: { readonly id: number | undefined; readonly body: string } | undefined;
  /** Two runs at once may each have written a summary. */
  readonly surplusSummaries: readonly number[];
}

export interface News extends Placing {
  readonly labels: Labels;
  readonly approval: Approval | undefined;
}

const COMMENT_BYTES = 65_536;

export function planFor(news: News, snapshot: Snapshot): Plan {
  const { report, labels, approval } = news;
  const wanted = (["breaking", "blocker"] as const)
    .filter((level) => report.findings.some((finding) => finding.level === level))
    .map((level) => ({ name: labels[level], level }));
  const addedLabels = wanted.filter(({ name }) => !hasLabel(snapshot.labels, name));
  const earlier = snapshot.state?.labels ?? [];
  const isOurs = (name: string): boolean =>
    hasLabel([labels.breaking, labels.blocker, ...earlier], name) &&
    (snapshot.labelled?.get(name.toLowerCase())?.isOurs ?? hasLabel(earlier, name));
  const ours = snapshot.labels.filter(isOurs);
  const liftedLabels =
    report.unchecked.length > 0
      ? []
      : ours.filter(
          (name) =>
            !hasLabel(
              wanted.map((label) => label.name),
              name,
            ),
        );

  const kept = unique(
    [...ours.filter((name) => !liftedLabels.includes(name)), ...addedLabels.map(({ name }) => name)].map((name) =>
      name.toLowerCase(),
    ),
  ).sort();
  const marker = summaryMarker({ version: STATE_VERSION, ...remembered(report, approval), labels: kept });
  const body =
    `${marker}\n${renderSummary(report, COMMENT_BYTES - marker.length - 500, threadFinder(snapshot))}`.trimEnd();
  const [existing, ...surplus] = snapshot.summaries;
  const hasNews = report.verdict !== "clean" || report.unchecked.length > 0 || report.configWarnings.length > 0;
  return {
    liftedLabels,
    addedLabels,
    summary: (existing ? existing.body !== body : hasNews) ? { id: existing?.id, body } : undefined,
    surplusSummaries: surplus.map(({ id }) => id),
    ...threadChanges(news, snapshot),
  };
}
