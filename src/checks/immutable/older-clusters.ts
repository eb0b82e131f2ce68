import { get } from "../../data/json.ts";
import { siteAt } from "../../install/manifest.ts";
import { hasMark } from "../../install/unknown.ts";
import { isBuiltIn } from "../../kubernetes/kinds.ts";
import { defineRule } from "../../model/finding.ts";
import { defineCheck } from "../check.ts";
import { filesExample, objectExample } from "../examples.ts";
import { configuredClaim } from "../served-apis.ts";

const driver = (passesPods: boolean): string =>
  `driver.yaml: ${objectExample("storage.k8s.io/v1", "CSIDriver", `spec: {podInfoOnMount: ${passesPods}}`)}`;

export const immutableOnOlder = defineRule({
  id: "kubernetes/immutable-on-older-cluster",
  level: "blocker",
  title: "A field changes that a supported cluster holds immutable",
  why: "Newer versions of Kubernetes let the field change, and one that the project claims to support refuses the upgrade.",
  fix: "Keep the field as it was, or narrow the range. Otherwise users of those clusters have to delete the object before they upgrade.",
  example: filesExample(`.upgate.yaml: {kubernetes: {min: '1.25'}}, ${driver(false)}`, driver(true)),
  nearMiss: ["podInfoOnMount", "requiresRepublish"],
  task: "recreate",
  words: ({ mutableSince, claim }: { mutableSince: number; claim: string }, at) =>
    `${at.path} of ${at.subject} changes, which Kubernetes only allows from 1.${mutableSince} on. Older versions are within ${claim}.`,
});

export const MUTABLE_LATER = [
  { kind: "CSIDriver", field: "storageCapacity", usual: false, mutableSince: 23 },
  { kind: "CSIDriver", field: "podInfoOnMount", usual: false, mutableSince: 29 },
  { kind: "CSIDriver", field: "fsGroupPolicy", usual: "ReadWriteOnceWithFSType", mutableSince: 29 },
  { kind: "StatefulSet", field: "revisionHistoryLimit", usual: 10, mutableSince: 31 },
] as const;

export const olderClusters = defineCheck({
  kinds: MUTABLE_LATER.map(({ kind }) => kind),
  *lastly({ pairs }, { change }) {
    const claim = configuredClaim(change.clusters.head);
    const oldest = claim?.min ?? claim?.max;
    if (!claim || oldest === undefined) return;
    for (const { before, after } of pairs.filter(
      (pair) => pair.after.role === "managed" && isBuiltIn(pair.after.apiVersion),
    ))
      for (const { kind, field, usual, mutableSince } of MUTABLE_LATER) {
        const [was, now] = [before, after].map(({ value }) => get(value, "spec", field) ?? usual);
        if (kind === after.kind && oldest < mutableSince && was !== now && !hasMark(was) && !hasMark(now))
          yield immutableOnOlder.at(siteAt(after, ["spec", field], before), { mutableSince, claim: claim.source });
      }
  },
});
