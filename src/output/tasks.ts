// What those who upgrade have to do. A rule's fix speaks to maintainers; this speaks to users.
import type { ReportedFinding } from "../model/report.ts";
import { isHarmful } from "../model/rule.ts";

import { RULES } from "../rulebook/rules.ts";

export interface Task {
  readonly title: string;
  readonly advice: string;
  isFor(finding: ReportedFinding): boolean;
}

const isBreakOf =
  (rules: RegExp) =>
  ({ rule, level, cause }: ReportedFinding): boolean =>
    rules.test(rule) && (isHarmful(level) || (cause !== undefined && level !== "note"));

/** What has to be done first. A finding belongs to the first task that is for it. */
export const PREPARATIONS: readonly Task[] = [
  {
    title: "Copy objects to their new CRD",
    advice: "Nothing converts objects between two CRDs, so follow the steps below.",
    isFor: ({ migration }) => migration?.kind === "rename",
  },
  {
    title: "Move off dropped versions",
    advice: "Do this before you upgrade.",
    isFor: ({ procedure, rule }) => procedure?.step === "leave-version" || rule === "crd/stored-version-removed",
  },
  {
    title: "Back up what the upgrade deletes",
    advice: "Save these objects and their data first. To keep them, have your deploy tool leave them alone.",
    isFor: isBreakOf(/^crd\/removed|^(helm|kustomize)\/crd-left|data|claim/),
  },
  {
    title: "Set the defaults that you rely on",
    advice: "To keep an old default, write it in your objects, values or arguments before you upgrade.",
    isFor: ({ rule, level }) =>
      level !== "note" &&
      /[/-]default-(changed|added|removed|emptied|switches)/.test(rule) &&
      !rule.includes("required"),
  },
  {
    title: "Finish edits that will be refused",
    advice: "Make such edits before you upgrade. After it, they need the object to be recreated.",
    isFor: isBreakOf(/^crd\/update-refused/),
  },
  {
    title: "Correct your objects",
    advice:
      "Correct these fields in your manifests and stored objects before you upgrade, and save any values that are dropped.",
    isFor: (finding) => isBreakOf(/^crd\//)(finding) && finding.path !== undefined && !finding.migration,
  },
  {
    title: "Stop passing these flags and feature gates",
    advice: "Take them out of your arguments and Helm values before you upgrade, or the program won't start.",
    isFor: ({ rule, level }) => level !== "note" && /^go\/(flag-|gate-|removed-)/.test(rule),
  },
  {
    title: "Update dashboards and alerts",
    advice: "These metrics are no longer exported.",
    isFor: ({ rule, level }) => level !== "note" && rule === "go/metric-removed",
  },
  {
    title: "Change your Helm values",
    advice:
      "Correct these before you upgrade. `upgate diff OLD NEW --values FILE` tries your own values on both charts.",
    isFor: isBreakOf(/^values\//),
  },
  {
    title: "Check your KUDO parameters",
    advice: "Check these on each instance, and pass them with `-p` as you upgrade.",
    isFor: isBreakOf(/^kudo\/parameter/),
  },
  {
    title: "Recreate objects that can't be updated",
    advice: "The upgrade is refused while the old object is there.",
    isFor: ({ procedure }) => procedure?.step === "recreate",
  },
  {
    title: "Check your upgrade path",
    advice: "Check that your version, channel and install mode have a way to this release. If not, reinstall.",
    isFor: isBreakOf(/^(graph|olm|kudo|cincinnati)\//),
  },
];

/** What is left for during and after the upgrade. */
export const FOLLOW_UPS: readonly Task[] = [
  {
    title: "Migrate stored objects",
    advice: "A later release can only drop the old version once this is done.",
    isFor: ({ migration }) => migration?.kind === "storage",
  },
  {
    title: "Adapt to other breaking changes",
    advice: "Whatever relies on these stops working.",
    isFor: ({ level }) => isHarmful(level),
  },
  {
    title: "Check whether you rely on these",
    advice: "They may hurt, depending on how you use the operator.",
    isFor: ({ level }) => level === "warning",
  },
  {
    title: "Plan to stop using these",
    advice: "They are deprecated, and still work.",
    isFor: ({ rule }) => rule.includes("deprecated"),
  },
  {
    title: "New, with nothing to do",
    advice: "",
    isFor: ({ rule }) =>
      RULES.some(({ id, adds }) => id === rule && adds) || /widened|renamed|version-added|declaration-added/.test(rule),
  },
];
