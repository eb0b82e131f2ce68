// Does a pod newly need a Secret or a ConfigMap that nothing ships?

import { isFilledInLater, isIllustration } from "../../data/conventions.ts";
import { CSV_KIND } from "../../install/bundle/layout.ts";
import type { Installation } from "../../install/installation.ts";
import type { Manifest } from "../../install/manifest.ts";
import { manifestsOf, subjectOf } from "../../install/manifest.ts";
import { hasMark } from "../../install/unknown.ts";
import { WORKLOADS } from "../../kubernetes/kinds.ts";
import type { Change } from "../../model/change.ts";
import { defineRule } from "../../model/finding.ts";
import { readDocuments } from "../../yaml/document.ts";
import { defineCheck } from "../check.ts";
import { filesExample, podExample } from "../examples.ts";
import { podLinks } from "../references.ts";

export const unshippedNeed = defineRule({
  id: "policy/needs-unshipped-object",
  level: "warning",
  title: "A pod newly needs a Secret or ConfigMap that nothing ships",
  why: "The new pods wait until the user has made the object.",
  fix: "Ship the object, mark the reference as optional, or say in the release notes how to make it.",
  example: filesExample(
    `deploy.yaml: ${podExample("")}`,
    `deploy.yaml: ${podExample("volumes: [{name: key, secret: {secretName: licence}}]")}`,
  ),
  nearMiss: ["licence", "licence, optional: true"],
  task: "check-reliance",
  spans: "objects",
  words: ({ target }: { target: string }, at) => `${at.subject} now needs ${target}, which nothing ships.`,
});

/** A Certificate, a Job or an annotation that names it may be what makes it. */
function isNamedElsewhere(name: string, installation: Installation, { head, isManifest }: Change): boolean {
  const isMaker = (object: Manifest): boolean =>
    !WORKLOADS.includes(object.kind) && object.kind !== CSV_KIND && JSON.stringify(object.value).includes(name);
  if (installation.kind !== "manifests") return installation.objects.some(isMaker);
  const files = head.search(
    head.paths().filter((path) => isManifest(path) && !isIllustration(path)),
    (text) => text.includes(name),
  );
  return manifestsOf(files.flatMap((file) => readDocuments(head, file).documents)).some(isMaker);
}

export const neededObjects = defineCheck({
  kinds: [],
  *lastly({ before, after, pairs }, { change }) {
    if (!before || !after || after.isIllustration || after.isPartial || after.gaps.length > 0) return;
    for (const pair of pairs.filter(
      (one) => WORKLOADS.includes(one.after.kind) && one.before.value !== one.after.value,
    )) {
      const known = podLinks(pair.before).map(({ kind, name }) => `${kind}/${name}`);
      for (const { kind, name, path } of podLinks(pair.after).filter(
        (link) => link.kind === "Secret" || link.kind === "ConfigMap",
      )) {
        const isNew = !known.includes(`${kind}/${name}`) && !before.allOf(kind).some((object) => object.name === name);
        // Every namespace has these, or gets them from OLM.
        const isProvided =
          /^(kube-root-ca|openshift-service-ca)\.crt$/.test(name) || (after.upgradedBy === "olm" && /cert/.test(name));
        const isKnown =
          !pair.after.unknownAt(...path) &&
          !isFilledInLater(name) &&
          !after.allOf(kind).some((object) => hasMark(object.name));
        if (isNew && isKnown && !isProvided && !isNamedElsewhere(name, after, change))
          yield unshippedNeed.at(
            { subject: subjectOf(pair.after), place: pair.after.place(...path) },
            { target: `${kind}/${name}` },
          );
      }
    }
  },
});
