// What those who upgrade have to do. A rule's fix speaks to maintainers; this speaks to users.

import type { Task } from "../model/rule.ts";

export interface Heading {
  readonly title: string;
  readonly advice: string;
}

/** What has to be done first, in order. */
export const PREPARATIONS = {
  announced: { title: "Read what the authors announced", advice: "" },
  "check-path": {
    title: "Check your upgrade path",
    advice: "Check that your version, channel and install mode have a way to this release. If not, reinstall.",
  },
  "copy-objects": {
    title: "Copy objects to their new CRD",
    advice: "Nothing converts objects between two CRDs, so follow the steps below.",
  },
  "leave-version": { title: "Move off dropped versions", advice: "Do this before you upgrade." },
  "back-up": {
    title: "Back up what the upgrade deletes",
    advice: "Save these objects and their data first. To keep them, have your deploy tool leave them alone.",
  },
  "set-defaults": {
    title: "Set the defaults that you rely on",
    advice: "To keep an old default, write it in your objects, values or arguments before you upgrade.",
  },
  "finish-edits": {
    title: "Finish edits that will be refused",
    advice: "Make such edits before you upgrade. After it, they need the object to be recreated.",
  },
  "correct-objects": {
    title: "Correct your objects",
    advice:
      "Correct these fields in your manifests and stored objects before you upgrade, and save any values that are dropped.",
  },
  "stop-passing": {
    title: "Stop passing these flags and feature gates",
    advice: "Take them out of your arguments and Helm values before you upgrade, or the program won't start.",
  },
  "update-dashboards": { title: "Update dashboards and alerts", advice: "These metrics are no longer exported." },
  "change-values": {
    title: "Change your Helm values",
    advice: "Pass the corrected values with the upgrade itself.",
  },
  "check-parameters": {
    title: "Check your KUDO parameters",
    advice: "Check these on each instance, and pass them with `-p` as you upgrade.",
  },
  recreate: {
    title: "Recreate objects that can't be updated",
    advice: "The upgrade is refused while the old object is there.",
  },
} satisfies Partial<Record<Task, Heading>>;

/** What is left for during and after the upgrade. */
export const FOLLOW_UPS = {
  "fill-in": {
    title: "After the upgrade, fill in new and renamed fields",
    advice: "The old CRDs don't take these edits, so make them once the new ones are applied, in your manifests too.",
  },
  "migrate-storage": {
    title: "Migrate stored objects",
    advice: "A later release can only drop the old version once this is done.",
  },
  adapt: { title: "Adapt to other breaking changes", advice: "Whatever relies on these stops working." },
  "check-reliance": {
    title: "Check whether you rely on these",
    advice: "They may hurt, depending on how you use the operator.",
  },
  "plan-removal": { title: "Plan to stop using these", advice: "They are deprecated, and still work." },
  new: { title: "New, with nothing to do", advice: "" },
} satisfies Record<Exclude<Task, keyof typeof PREPARATIONS | "minor" | "internal">, Heading>;
