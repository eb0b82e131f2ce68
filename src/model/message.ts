// The one place where facts and context become sentences.

import type { Json, JsonObject } from "../data/json.ts";
import { get, leavesOf } from "../data/json.ts";
import { withoutMarks } from "../data/marks.ts";
import { dotted } from "../data/path.ts";
import { listed } from "../data/words.ts";
import type { Context, Finding, Site } from "./finding.ts";
import type { Where } from "./rule.ts";
import type { Assessed } from "./stages.ts";
import { subjectText } from "./subject.ts";

export function whereOf({ subject, path, kind }: Site): Where {
  return { ...subject, subject: subjectText(subject), kind: kind ?? subject.kind, path, field: path ?? kind };
}

const SETTINGS = ["set", "switched off", "set to null"] as const;

const settingOf = (value: Json | undefined): (typeof SETTINGS)[number] =>
  value === false ? "switched off" : value === null ? "set to null" : "set";

/** As in "a.b and c set", where a switch that is off mustn't read as one that is on. */
export function settingsInWords(values: JsonObject): string {
  return SETTINGS.flatMap((setting) => {
    const names = leavesOf(values)
      .filter((keys) => settingOf(get(values, ...keys)) === setting)
      .map((keys) => dotted(keys));
    return names.length > 0 ? [`${listed(names, 3)} ${setting}`] : [];
  }).join(", and ");
}

function contextSentences(context: Context): (string | undefined)[] {
  const { values, release, edge, architecture, publishedIn, catchesUpWith, isInDraft, isOnlyOnBranch } = context;
  return [
    values && `This happens with ${settingsInWords(values)}.`,
    release && `This happens to a release named ${release.name}, in the namespace ${release.namespace}.`,
    edge && `This happens on the upgrade from ${listed(edge.from)} to ${edge.to}.`,
    architecture && `This happens on ${architecture}.`,
    publishedIn && `${publishedIn} has published that already.`,
    catchesUpWith && `This copy only catches up with ${catchesUpWith}.`,
    isOnlyOnBranch && "Only the last release's own branch has the edit that this undoes.",
    context.isAppliedByOperator && "The operator applies it itself, and may complete or replace it first.",
    context.mayConvertAtRunTime && "The operator's code has a conversion webhook, and may add it to the CRD itself.",
    isInDraft && "No chart, bundle or kustomization ships this CRD, so it counts as a draft.",
  ];
}

/** What changed, for those who upgrade. They know nothing of the repository's copies and branches. */
export function wordsForUsers(finding: Finding): string {
  const { rule, facts, site, context } = finding;
  const words = (rule.forUsers ?? rule.words)(facts, whereOf(site));
  const { values, release, architecture } = context;
  return withoutMarks([words, ...contextSentences({ values, release, architecture })].filter(Boolean).join(" "));
}

export function wordsOf({ rule, facts, site, context }: Finding): string {
  return withoutMarks([rule.words(facts, whereOf(site)), ...contextSentences(context)].filter(Boolean).join(" "));
}

export function messageFor({ finding, standing, storedIn }: Assessed): string {
  const sentences = [
    wordsOf(finding),
    storedIn && `Release ${storedIn} stored it.`,
    standing.is === "unreleased" &&
      (standing.isBehindEarlierFault
        ? `For users of ${standing.release}, an earlier change has done the same.`
        : `Users of ${standing.release} aren't affected.`),
  ];
  return sentences.filter(Boolean).join(" ");
}
