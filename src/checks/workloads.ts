import { matched, missingFrom, unique } from "../data/collections.ts";
import { isNamedLikeOperator } from "../data/conventions.ts";
import { equal, get, type Json, listAt, textAt, textsAt } from "../data/json.ts";
import { listed } from "../data/words.ts";
import { chartsIn } from "../install/helm/chart.ts";
import type { Installation } from "../install/installation.ts";
import { GENERATED_SUFFIX } from "../install/kustomize/generators.ts";
import { type Manifest, siteAt, subjectOf, titleOf } from "../install/manifest.ts";
import { deletedBy, installationOf, successorOf } from "../install/upgrade.ts";
import { WORKLOADS } from "../kubernetes/kinds.ts";
import { parseImage, podTemplateOf, podTemplatePathOf } from "../kubernetes/pods.ts";
import type { Finding } from "../model/finding.ts";
import { defineRule } from "../model/finding.ts";
import { nameOf } from "../tree/paths.ts";
import { type Document, itemsIn, type Place, partOf } from "../yaml/document.ts";
import { defineCheck } from "./check.ts";
import { filesExample, podExample } from "./examples.ts";

const pod = (spec: string): string => `deploy.yaml: ${podExample(spec)}`;
const MANAGER = "{name: manager, image: example.com/widget:1.0.0}";
const withStore = (tag: string): string =>
  pod(`containers: [${MANAGER}, {name: store, image: example.com/store:${tag}}]`);

export const partLeftWorkload = defineRule({
  id: "kubernetes/workload-part-removed",
  level: "warning",
  title: "A container or a mounted ConfigMap leaves a workload",
  why: "Users may patch, scrape or edit it, and what they did there stops having an effect.",
  fix: "Say in the release notes what takes its place.",
  example: filesExample(withStore("15.4"), pod(`containers: [${MANAGER}]`)),
  nearMiss: ["1.0.0}", "1.0.0}, {name: database, image: example.com/store:15.4}"],
  task: "check-reliance",
  spans: "objects",
  words: ({ part, name }: { part: "container" | "ConfigMap"; name: string | undefined }, at) =>
    part === "container"
      ? `The container ${name} leaves ${at.subject}.`
      : `${at.subject} no longer mounts the ConfigMap ${name}.`,
});
export const workloadDoubled = defineRule({
  id: "kubernetes/workload-renamed",
  level: "warning",
  title: "A workload is renamed under kubectl apply",
  why: "kubectl apply deletes nothing, so the old workload keeps running beside the new one.",
  fix: "Keep the name, or tell users to delete the old workload.",
  example: filesExample("deploy.yaml: {$deployment: {}}", "deploy.yaml: {$deployment: {metadata: {name: manager}}}"),
  nearMiss: "{deploy.yaml: null, manager.yaml: {$deployment: {}}}",
  task: "check-reliance",
  words: (facts: { successor: string } | { from: string | undefined; to: string | undefined }, at) =>
    `${at.subject} ${"successor" in facts ? `gives way to ${facts.successor}` : `moves from the namespace ${facts.from} to ${facts.to}`}, and kubectl apply leaves the old one running.`,
});
export const operandUpgraded = defineRule({
  id: "kubernetes/image-major-upgrade",
  level: "warning",
  title: "An operand's image goes up a major version",
  why: "A new major version of an image may need its data or its settings migrated.",
  fix: "Check that it upgrades in place, and say so in the release notes.",
  example: filesExample(withStore("15.4"), withStore("16.1")),
  nearMiss: ["16.1", "15.9"],
  task: "check-reliance",
  words: ({ image, was, now }: { image: string; was: string | undefined; now: string | undefined }) =>
    `The image ${image} goes from ${was} to ${now}.`,
  spans: "objects",
});
export const securityTightened = defineRule({
  id: "kubernetes/security-context-tightened",
  level: "warning",
  title: "A security context is tightened",
  why: "Files that an earlier version wrote, or what users add to the pod, may need the rights that it loses.",
  fix: "Check it against existing volumes, and say so in the release notes.",
  example: filesExample(pod(""), pod("securityContext: {runAsNonRoot: true}")),
  nearMiss: ["true", "false"],
  task: "check-reliance",
  spans: "objects",
  words: ({ gained }: { gained: string[] }, at) => `The security context of ${at.subject} gains ${listed(gained)}.`,
});

const imageOf = ({ value }: Document): ReturnType<typeof parseImage> => parseImage(textAt(value, "image") ?? "");

function* removedParts(
  before: Manifest,
  after: Manifest,
  containers: ReadonlyMap<Document, Document>,
  old: readonly Document[],
): Iterable<Finding> {
  const at = [...(podTemplatePathOf(after.kind) ?? []), "spec"];
  if (!after.unknownAt(...at, "containers")) {
    for (const container of missingFrom(containers.values(), old)) {
      const site = { ...siteAt(after, [...at, "containers"]), was: container.place("name") };
      yield partLeftWorkload.at(site, { part: "container", name: textAt(container.value, "name") });
    }
  }
  const [was = [], now = []] = [before, after].map((workload) =>
    listAt(workload.value, ...at, "volumes").filter((volume) => get(volume, "configMap")),
  );
  const nameIn = (volume: Json): string => (textAt(volume, "configMap", "name") ?? "").replace(GENERATED_SUFFIX, "");
  const lost = was.filter(
    (volume) => !now.some((other) => nameIn(other) === nameIn(volume) || get(other, "name") === get(volume, "name")),
  );
  for (const volume of after.unknownAt(...at, "volumes") ? [] : lost)
    yield partLeftWorkload.at(siteAt(after, [...at, "volumes"], before), { part: "ConfigMap", name: nameIn(volume) });
}

/** Tags from this on are years or build numbers. */
const LARGEST_MAJOR = 999;
const majorOf = (tag: string | undefined): number => Number(/^v?(\d+)(\.\d|-[a-z]|$)/.exec(tag ?? "")?.[1]);

/** An image that carries the package's own version, or that is called like an operator, is the operator's own. */
function isOwnImage(
  { name, tag = "" }: ReturnType<typeof parseImage>,
  container: Document,
  { rendering, owner }: Installation,
): boolean {
  const charts = rendering ? chartsIn(rendering.chart) : [];
  const versions = [owner?.version, ...charts.map(({ metadata }) => textAt(metadata.value, "appVersion"))].flatMap(
    (version) => version?.replace(/^v/, "") ?? [],
  );
  const isOperator =
    isNamedLikeOperator(nameOf(name)) ||
    (get(container.value, "name") === "manager" && name === imageOf(container).name);
  return isOperator || versions.some((version) => version !== "" && tag.replace(/^v/, "").startsWith(version));
}

/** A container's image, and those that it is told of in variables. */
function imagesIn(container: Document): Document[] {
  const variables = itemsIn(container, "env").filter(({ value }) => /IMAGE/.test(textAt(value, "name") ?? ""));
  return [partOf(container, "image"), ...variables.map((variable) => partOf(variable, "value"))];
}

function* majorUpgrades(
  workload: Manifest,
  old: Document,
  now: Document,
  installation: Installation,
): Iterable<Finding> {
  const former = imagesIn(old).map(({ value }) => parseImage(textAt(value) ?? ""));
  for (const { value, place } of imagesIn(now)) {
    const image = parseImage(textAt(value) ?? "");
    const earlier = former.filter(({ name }) => nameOf(name) === nameOf(image.name));
    const isHigher =
      earlier.length === 1 && majorOf(image.tag) > majorOf(earlier[0]?.tag) && majorOf(image.tag) <= LARGEST_MAJOR;
    if (isHigher && !isOwnImage(image, now, installation))
      yield operandUpgraded.at(
        { subject: subjectOf(workload), place: place() },
        { image: image.name, was: earlier[0]?.tag, now: image.tag },
      );
  }
}

/** What a container is held to, its pod's settings included, by the words for each. */
function restrictionsOf(container: Document, template: Document): Map<string, Place> {
  const setting = (...path: string[]): Document =>
    [partOf(container, "securityContext", ...path), partOf(template, "spec", "securityContext", ...path)].find(
      ({ value }) => value !== null,
    ) ?? partOf(container, "securityContext");
  const [user, dropped] = [setting("runAsUser"), setting("capabilities", "drop")];
  const when = (words: string, holds: boolean, { place }: Document): [string, Place][] =>
    holds ? [[words, place()]] : [];
  const being = (key: string, wanted: boolean) =>
    when(`${key}: ${wanted}`, setting(key).value === wanted, setting(key));
  return new Map([
    ...being("runAsNonRoot", true),
    ...being("readOnlyRootFilesystem", true),
    ...being("allowPrivilegeEscalation", false),
    ...when("privileged: false", setting("privileged").value !== true, setting("privileged")),
    ...when(`runAsUser: ${user.value}`, typeof user.value === "number" && user.value > 0, user),
    ...when(
      "a seccomp profile",
      ["RuntimeDefault", "Localhost"].includes(textAt(setting("seccompProfile", "type").value) ?? ""),
      setting("seccompProfile"),
    ),
    ...textsAt(dropped.value).flatMap((name) => when(`dropping ${name.toUpperCase()}`, true, dropped)),
  ]);
}

function* tightenings(
  before: Manifest,
  after: Manifest,
  containers: ReadonlyMap<Document, Document>,
): Iterable<Finding> {
  const gained = [...containers].flatMap(([now, old]) => {
    const known = restrictionsOf(old, podTemplateOf(before));
    return [...restrictionsOf(now, podTemplateOf(after))].filter(([words]) => !known.has(words));
  });
  if (!gained[0]) return;
  const site = { subject: subjectOf(after), place: gained[0][1] };
  yield securityTightened.at(site, { gained: unique(gained.map(([words]) => words)) });
}

export const workloads = defineCheck({
  kinds: [...WORKLOADS, "CronJob", "ServiceAccount"],
  *objects(before, after, upgrade) {
    if (after.kind === "ServiceAccount" || after.role !== "managed" || equal(before.value, after.value)) return;
    const [old = [], now = []] = [before, after].map((workload) =>
      itemsIn(podTemplateOf(workload), "spec", "containers"),
    );
    const containers = matched(old, now, [
      ({ value }) => get(value, "name"),
      (container) => nameOf(imageOf(container).name),
    ]);
    yield* removedParts(before, after, containers, old);
    for (const [container, former] of containers)
      yield* majorUpgrades(after, former, container, installationOf(upgrade));
    yield* tightenings(before, after, containers);
  },
  *upgrade(upgrade) {
    for (const old of upgrade.after?.upgradedBy === "kubectl"
      ? deletedBy(upgrade).filter(({ kind }) => WORKLOADS.includes(kind))
      : []) {
      const now = successorOf(old, upgrade);
      if (!now) continue;
      const isMoved = now.name === old.name && now.kind === old.kind;

      const site = { ...siteAt(now, ["metadata", isMoved ? "namespace" : "name"], old), subject: subjectOf(old) };
      yield workloadDoubled.at(
        site,
        isMoved ? { from: old.namespace, to: now.namespace } : { successor: titleOf(now) },
      );
    }
  },
});
