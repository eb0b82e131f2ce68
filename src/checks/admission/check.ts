import { perObject, remember } from "../../data/cache.ts";
import { missingFrom, uniqueBy } from "../../data/collections.ts";
import { isFilledInLater } from "../../data/conventions.ts";
import type { JsonObject } from "../../data/json.ts";
import { get, objectAt, textAt } from "../../data/json.ts";
import { parseLooseVersion } from "../../data/version.ts";
import { USUAL_RELEASE } from "../../install/helm/context.ts";
import { isApplied } from "../../install/helm/hooks.ts";
import type { Installation } from "../../install/installation.ts";
import { type Manifest, namesakeOf, siteAt } from "../../install/manifest.ts";
import { hasMark } from "../../install/unknown.ts";
import type { Upgrade } from "../../install/upgrade.ts";
import { isEditedPair, replacedBy } from "../../install/upgrade.ts";
import { CRD_KIND } from "../../kubernetes/crd.ts";
import { podTemplatePathOf } from "../../kubernetes/pods.ts";
import { MODELLED_KUBERNETES } from "../../kubernetes/releases.ts";
import type { Finding } from "../../model/finding.ts";
import { defineRule } from "../../model/finding.ts";
import type { Refusing } from "../../model/rule.ts";
import { defineCheck } from "../check.ts";
import { filesExample, podExample } from "../examples.ts";
import type { AdmissionObjection } from "./objection.ts";
import { objectionsToValue } from "./validate.ts";

const withVariable = (value: string): string =>
  `deploy.yaml: ${podExample(`containers: [{name: manager, image: widget, env: [{name: PORT, value: ${value}}]}]`)}`;

export const objectRefused = defineRule({
  id: "kubernetes/object-refused",
  level: "blocker",
  title: "The API server refuses an object",
  absolute: true,
  why: "The API server refuses the object, so the install or the upgrade fails.",
  fix: "Correct the object, and try it with kubectl apply --dry-run=server.",
  example: filesExample(withVariable("'8080'"), withVariable("8080")),
  nearMiss: ["value: 8080", "value: '8081'"],
  task: "internal",
  words: ({ reason, fitsShorterRelease }: Refusing & { fitsShorterRelease: boolean }, at) =>
    `The API server refuses ${at.subject}: ${at.path} ${reason}.${fitsShorterRelease ? " A shorter release name fits." : ""}`,
  levelFor: ({ fitsShorterRelease }: Refusing & { fitsShorterRelease: boolean }) =>
    fitsShorterRelease ? "warning" : undefined,
});
const OLM_VOLUMES = ["apiservice-cert", "webhook-cert"];

/** Equal texts are parsed to one value, and the search for a chart's values renders most objects many times. */
const objectionsByValue = perObject((_value: JsonObject) => new Map<string, AdmissionObjection[]>());

/** Why the server refuses an object, as far as that is known. */
export const objectionsTo = perObject((object: Manifest): AdmissionObjection[] => {
  const { value, apiVersion, kind, isDerived } = object;
  if (isDerived && kind !== "Deployment") return [];
  const isMountOfOlm = ({ fault, path }: AdmissionObjection): boolean =>
    isDerived && fault === "dangling" && OLM_VOLUMES.includes(textAt(value, ...path) ?? "");
  const found = remember(objectionsByValue(objectAt(value)), `${apiVersion} ${kind}`, () =>
    objectionsToValue(apiVersion, kind, value),
  ).filter((objection) => !isMountOfOlm(objection));
  const isCertain = ({ path, restsOn = [] }: AdmissionObjection): boolean =>
    ![path, ...restsOn].some((at) => object.unknownAt(...at) || at.some(hasMark));
  // The first word on a field is enough. One that holds for every client comes first.
  const inOrder = found.toSorted(
    (a, b) => Number(a.only === "server-side-apply") - Number(b.only === "server-side-apply"),
  );
  return uniqueBy(inOrder.filter(isCertain), ({ path }) => path.join("\0"));
});

/** The same for one fault wherever it moves in its lists, and whatever its object is called. */
export const objectionKey = ({ kind }: Manifest, { path, fault }: AdmissionObjection): string =>
  `${kind} ${path.filter((key) => typeof key === "string")} ${fault}`;

function countsIn(
  { upgradedBy, owner }: Installation,
  object: Manifest,
  { path, only, fault, restsOn = [] }: AdmissionObjection,
  former: Manifest | undefined,
): boolean {
  // Helm takes a chart as it is, unless even its version waits for a build.
  const version = owner ? owner.version : "0";
  const awaitsBuild = version === undefined || (!parseLooseVersion(version) && isFilledInLater(version));
  if (upgradedBy === "helm" && !awaitsBuild) return true;
  // OLM decodes leniently, and kubectl applies from the client.
  if ((only === "server-side-apply" && upgradedBy !== "helm") || (only === "strict" && upgradedBy === "olm"))
    return false;
  return ![path, ...restsOn].some((at) =>
    [fault !== "field" && get(object.value, ...at), at.at(-1)].some(
      (text) => typeof text === "string" && isFilledInLater(text, textAt(former?.value, ...at)),
    ),
  );
}

/** Users choose the release's name, so a limit that only ours exceeds may hold for theirs. */
function fitsWithShorterRelease(
  { value }: Manifest,
  { path, excess = Number.POSITIVE_INFINITY }: AdmissionObjection,
): boolean {
  return excess < USUAL_RELEASE.name.length && (textAt(value, ...path) ?? "").includes(USUAL_RELEASE.name);
}

/** An object that isn't meant to stand alone: kubectl applies it over an installed one, or a build merges it into one. */
function isPieceOfObject({ kind, settings }: Installation, object: Manifest): boolean {
  const missing = objectionsTo(object).filter(({ fault }) => fault === "missing").length;
  if (kind === "manifests") return missing > 0;
  return kind === "kustomization" && missing > (settings.includes(object.file) ? 0 : 1);
}

/** A pod is the same in every version of its owner, so its faults aren't new where the owner leaves a removed API. */
function faultsOfPodIn(former: Manifest | undefined, { apiVersion, kind }: Manifest): AdmissionObjection[] {
  const template = podTemplatePathOf(kind);
  if (!former || !template || former.apiVersion === apiVersion) return [];
  const isInPod = ({ path }: AdmissionObjection): boolean =>
    [...template, "spec"].every((key, index) => path[index] === key);
  return objectionsToValue(apiVersion, kind, former.value).filter(isInPod);
}

function* newObjections({ before, after, pairs, added, removed }: Upgrade): Iterable<Finding> {
  if (!after) return;
  const isNewerCluster = (after.rendering?.options.cluster.minor ?? 0) > MODELLED_KUBERNETES;
  const onlyFresh = missingFrom(after.objects, after.fresh?.objects ?? []).filter(
    ({ role, kind }) => role !== "optional" && kind !== CRD_KIND,
  );
  const keysOf = (objects: readonly Manifest[]): Set<string> =>
    new Set(objects.flatMap((object) => objectionsTo(object).map((objection) => objectionKey(object, objection))));
  const candidates = [
    ...pairs.filter(isEditedPair),
    ...added.map((object) => ({ before: undefined, after: object })),
    ...onlyFresh.map((object) => ({
      before: namesakeOf(object, before?.allOf(object.kind) ?? []),
      after: object,
    })),
  ];
  for (const { before: former, after: object } of candidates.filter(
    (pair) => isApplied(pair.after) && objectionsTo(pair.after).length > 0,
  )) {
    const replaced = replacedBy(object, removed);
    const objections = objectionsTo(object).filter(
      (objection) =>
        countsIn(after, object, objection, former ?? replaced) &&
        !(isNewerCluster && (objection.only === "strict" || objection.fault === "choice")),
    );
    if (objections.length === 0) continue;
    // A renamed or copied object brings its faults along.
    const originals = (): Manifest[] => [
      ...removed,
      ...(before?.allOf(object.kind) ?? []),
      ...(after.inOtherVersions?.(object.kind) ?? []),
    ];
    const known = keysOf(former ? [former] : originals());
    for (const objection of faultsOfPodIn(former, object)) known.add(objectionKey(object, objection));
    const isPiece = isPieceOfObject(after, former ?? replaced ?? object);
    for (const objection of objections.filter(
      (one) => !known.has(objectionKey(object, one)) && !(isPiece && ["missing", "dangling"].includes(one.fault)),
    )) {
      const needsQuotes =
        objection.fault === "type" && ["number", "boolean"].includes(typeof get(object.value, ...objection.path));
      yield objectRefused.at(siteAt(object, objection.path), {
        reason: objection.reason,
        fitsShorterRelease: fitsWithShorterRelease(object, objection),
        fix: needsQuotes ? "Put the value in quotes where a string is needed." : undefined,
      });
    }
  }
}

export const admission = defineCheck({ kinds: "all", upgrade: newObjections });
