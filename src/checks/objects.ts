import { isIllustration } from "../data/conventions.ts";
import { listed } from "../data/words.ts";
import { CSV_KIND } from "../install/bundle/layout.ts";
import { GENERATED_SUFFIX } from "../install/kustomize/generators.ts";
import { type Manifest, siteAt, titleOf } from "../install/manifest.ts";
import { CRD_KIND, XRD_KIND } from "../kubernetes/crd.ts";
import { defineRule } from "../model/finding.ts";
import { defineCheck } from "./check.ts";
import { filesExample } from "./examples.ts";

export const objectsChanged = defineRule({
  id: "kubernetes/objects-added-or-removed",
  level: "note",
  title: "Objects are added or removed",
  why: "Those who review or patch what an operator installs will want to know.",
  fix: "Nothing to do.",
  example: filesExample("deploy.yaml: {$deployment: {}}", "service.yaml: {$service: {}}"),
  nearMiss: "{deploy.yaml: {$deployment: {spec: {replicas: 2}}}}",
  task: "minor",
  spans: "objects",
  words: ({ objects, are }: { objects: string[]; are: "new" | "removed" }) =>
    `${listed(objects)} ${objects.length > 1 ? "are" : "is"} ${are}.`,
});

/** A generated object under a new hash is the same object. */
const stableTitle = (object: Manifest): string => titleOf(object).replace(GENERATED_SUFFIX, "");

export const addedOrRemovedObjects = defineCheck({
  kinds: "all",
  isAboutDefaults: true,
  *upgrade({ before, after, added, removed }) {
    if (!before || !after) return;
    const isOfInterest = ({ kind, isDerived, file }: Manifest): boolean =>
      ![CRD_KIND, CSV_KIND, XRD_KIND].includes(kind) && !isDerived && !isIllustration(file);
    const isStillInstalled = ({ kind, name }: Manifest): boolean =>
      after.fresh?.allOf(kind).some((fresh) => fresh.name === name) === true;
    const gone = removed.filter((object) => object.role !== "installed-once" || !isStillInstalled(object));
    for (const [these, those, fate] of [
      [added, removed, "new"],
      [gone, added, "removed"],
    ] as const) {
      const others = new Set(those.map(stableTitle));
      const objects = these.filter((object) => isOfInterest(object) && !others.has(stableTitle(object)));

      if (objects[0])
        yield objectsChanged.at(
          { ...siteAt(objects[0]), subject: { name: after.name }, gone: fate === "removed" },
          { objects: objects.map(titleOf), are: fate },
        );
    }
  },
});
