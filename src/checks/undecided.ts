// What the checks on objects say where they can't tell.

import type { Json } from "../data/json.ts";
import { defineRule } from "../model/finding.ts";
import type { Where } from "../model/rule.ts";
import { chartExample, selectingExample } from "./examples.ts";

/** A reference from one object to another. With `port`, the target is there and lacks that port. */
export interface NeededTarget {
  readonly role: string;
  readonly target: string;
  readonly port: Json | undefined;
}

export function neededWords({ role, target, port }: NeededTarget, at: Where): string {
  const what =
    port === undefined
      ? `${target}, which isn't there after the upgrade`
      : `port ${port} of ${target}, which it doesn't have`;
  return `The ${role} of ${at.subject} needs ${what}`;
}

type ObjectDoubt =
  | { readonly about: "short life"; readonly seconds: number }
  | { readonly about: "cleared by hook"; readonly hook: string }
  | { readonly about: "immutable field" | "new condition"; readonly construct: string | undefined }
  | ({ readonly about: "unread reference" } & NeededTarget);

function objectDoubtWords(doubt: ObjectDoubt, at: Where): string {
  switch (doubt.about) {
    case "short life":
      return `${at.path} of ${at.subject} can't change, but the Job deletes itself ${doubt.seconds} s after it finishes. Only an upgrade before then can be refused.`;
    case "cleared by hook":
      return `${at.path} of ${at.subject} can't change, but the hook ${doubt.hook} names the Job, and may have deleted it. If not, the upgrade is refused.`;
    case "immutable field":
      return `${at.path} of ${at.subject} must not change, and upgate can't tell whether it does: it depends on ${doubt.construct}.`;
    case "new condition":
      return `${at.subject} now depends on ${doubt.construct}. Where that leaves it out, helm upgrade deletes it with ${at.kind === "Namespace" ? "all that is in it" : "its data"}.`;
    case "unread reference":
      return `${neededWords(doubt, at)}, unless a part that upgate couldn't read has it.`;
  }
}

const TIME = "'{{ now | unixEpoch }}'";

export const objectUndecided = defineRule({
  id: "kubernetes/undecided",
  level: "warning",
  title: "What an upgrade does to an object can't be told",
  isUndecided: true,
  why: "What the upgrade does to the object depends on something that upgate can't know, such as a cluster, a clock or a remote base.",
  fix: "Check by hand that the field keeps its value in an upgrade.",
  example: chartExample(
    `templates/a.yaml: ${selectingExample("widget")}`,
    `templates/a.yaml: ${selectingExample(TIME)}`,
  ),
  nearMiss: `{templates/a.yaml: {$deployment: {metadata: {labels: {at: ${TIME}}}}}}`,
  task: "check-reliance",
  spans: "objects",
  words: objectDoubtWords,
});
