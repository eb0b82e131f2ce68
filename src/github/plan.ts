// Decides what to write from what is there and what should be. Applying a plan and planning again gives an empty plan.

import type { Labels } from "../config/config.ts";
import { unique } from "../data/collections.ts";
import type { Report, ReportedFinding } from "../model/report.ts";
import type { Level } from "../model/rule.ts";
import { renderSummary } from "../output/markdown.ts";
import { type Approval, remembered } from "./approval.ts";
import type { Inputs } from "./inputs.ts";
import { hasLabel, type Snapshot } from "./snapshot.ts";
import { STATE_VERSION, summaryMarker } from "./state.ts";
import type { Placing, ThreadChanges } from "./threads.ts";
import { threadChanges, threadFinder } from "./threads.ts";

export interface Plan extends ThreadChanges {
  readonly liftedLabels: readonly string[];
  readonly addedLabels: readonly { readonly name: string; readonly level: "breaking" | "blocker" }[];
  /** With no id, it is to be created. */
  readonly summary: { readonly id: number | undefined; readonly body: string } | undefined;
  /** What the summary says, whether or not it is written. */
  readonly summaryText: string;
  /** Two runs at once may each have written a summary. */
  readonly surplusSummaries: readonly number[];
}

export interface News extends Placing {
  readonly labels: Labels;
  readonly approval: Approval | undefined;
  readonly writes: Inputs["writes"];
}

const COMMENT_BYTES = 65_536;

const NO_COMMENTS = { summary: undefined, surplusSummaries: [], newThreads: [], editedThreads: [], surplusThreads: [] };

/** The summary where there is no pull request, and so no thread to link to. */
export const summaryOf = (report: Report): string =>
  renderSummary(report, COMMENT_BYTES - 500, () => undefined).trimEnd();

/** An announced break gets the label of one, though upgate can't see it. */
const labelLevelOf = ({ level, task }: ReportedFinding): Level =>
  task === "announced" && level === "warning" ? "breaking" : level;

export function planFor(news: News, snapshot: Snapshot): Plan {
  const { report, labels, approval, writes } = news;
  const wanted = (["breaking", "blocker"] as const)
    .filter((level) => writes.labels && report.findings.some((finding) => labelLevelOf(finding) === level))
    .map((level) => ({ name: labels[level], level }));
  const addedLabels = wanted.filter(({ name }) => !hasLabel(snapshot.labels, name));
  const earlier = snapshot.state?.labels ?? [];
  const isOurs = (name: string): boolean =>
    hasLabel([labels.breaking, labels.blocker, ...earlier], name) &&
    (snapshot.labelled?.get(name.toLowerCase())?.isOurs ?? hasLabel(earlier, name));
  const ours = snapshot.labels.filter(isOurs);
  const liftedLabels =
    report.unchecked.length > 0 || !writes.labels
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
  const summaryText = renderSummary(report, COMMENT_BYTES - marker.length - 500, threadFinder(snapshot)).trimEnd();
  const body = `${marker}\n${summaryText}`;
  const [existing, ...surplus] = snapshot.summaries;
  const hasNews = report.verdict !== "clean" || report.unchecked.length > 0 || report.configWarnings.length > 0;
  return {
    liftedLabels,
    addedLabels,
    summary: (existing ? existing.body !== body : hasNews) ? { id: existing?.id, body } : undefined,
    surplusSummaries: surplus.map(({ id }) => id),
    summaryText,
    ...(writes.comments ? threadChanges(news, snapshot) : NO_COMMENTS),
  };
}
