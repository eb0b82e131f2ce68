// What upgrading from one bundle to another does.
import { compareCrds, turnover } from "../../checks/crd/definitions.ts";
import { missingFrom, unique } from "../../data/collections.ts";
import { type Json, listAt, textAt, textsAt } from "../../data/json.ts";
import { compareVersions } from "../../data/version.ts";
import { listed } from "../../data/words.ts";
import { crdsOf, type Offering } from "../../install/bundle/bundle.ts";
import { selectorChange } from "../../kubernetes/manifests.ts";
import { supportNarrowed } from "../../kubernetes/rules.ts";
import type { Finding } from "../../model/rule.ts";
import { type Document, type Place, partOf } from "../../yaml/document.ts";
import { keyed } from "../graph/model.ts";
import * as rules from "./rules.ts";
import { installModesOf, openShiftClaim } from "./validate-bundle.ts";

const DEPLOYMENTS = ["spec", "install", "spec", "deployments"];

function deploymentsOf(csv: Document): Map<string | undefined, Document> {
  return new Map(
    listAt(csv.value, ...DEPLOYMENTS).map((deployment, index) => [
      textAt(deployment, "name"),
      partOf(csv, ...DEPLOYMENTS, index),
    ]),
  );
}

function grantsOf(csv: Json): string[] {
  return ["permissions", "clusterPermissions"].flatMap((scope) =>
    listAt(csv, "spec", "install", "spec", scope)
      .flatMap((permission) => listAt(permission, "rules"))
      .flatMap((rule) =>
        textsAt(rule, "verbs").flatMap((verb) =>
          textsAt(rule, "resources").map(
            (resource) => `${verb} ${resource}${scope === "permissions" ? "" : " cluster-wide"}`,
          ),
        ),
      ),
  );
}

function* csvChanges(subject: string, from: Offering, to: Offering): Iterable<Finding> {
  const [old, csv] = [from.csv, to.csv];
  if (!old || !csv) return;
  for (const mode of missingFrom(installModesOf(to), installModesOf(from))) {
    const modeIn = (document: Document): Place =>
      document.place(
        "spec",
        "installModes",
        listAt(document.value, "spec", "installModes").findIndex((item) => textAt(item, "type") === mode),
        "supported",
      );
    yield rules.installModeDropped.at(
      { subject, place: modeIn(csv), was: modeIn(old) },
      `The install mode ${mode} is no longer supported.`,
    );
  }
  for (const [name, deployment] of deploymentsOf(csv)) {
    const before = deploymentsOf(old).get(name);
    if (before) yield* selectorChange(`Deployment/${name}`, before, deployment);
  }
  const [before, after] = [old, csv].map(({ value }) => textAt(value, "spec", "minKubeVersion"));
  if (after && compareVersions(after, before ?? "0.0.0") > 0) {
    yield supportNarrowed.at(
      { subject, place: csv.place("spec", "minKubeVersion"), was: old.place("spec", "minKubeVersion") },
      `minKubeVersion is now ${after}; it was ${before ?? "not set"}.`,
    );
  }
  const granted = missingFrom(grantsOf(old.value), grantsOf(csv.value));
  if (granted.length > 0)
    yield rules.permissionsWidened.at(
      { subject, place: csv.place("spec", "install") },
      `The operator may now ${listed(granted)}.`,
    );
  const hooks = ({ value }: Document): string[] =>
    listAt(value, "spec", "webhookdefinitions").flatMap((hook) =>
      textAt(hook, "type")?.includes("Admission") ? [textAt(hook, "generateName") ?? ""] : [],
    );
  for (const name of missingFrom(hooks(old), hooks(csv)))
    yield rules.webhookAdded.at(
      { subject, place: csv.place("spec", "webhookdefinitions") },
      `The admission webhook ${name} is new.`,
    );
}

function* platformChanges(subject: string, from: Offering, to: Offering): Iterable<Finding> {
  const [before, after] = [openShiftClaim(from), openShiftClaim(to)];
  const isNarrower =
    after &&
    ((after.min ?? 0) > (before?.min ?? 0) ||
      (after.max ?? Number.POSITIVE_INFINITY) < (before?.max ?? Number.POSITIVE_INFINITY));
  if (isNarrower && to.openShift)
    yield supportNarrowed.at(
      { subject, place: to.openShift.place },
      `The OpenShift range is now ${to.openShift.text}; it was ${from.openShift?.text ?? "not set"}.`,
    );
  const most = to.maxOpenShift;
  if (most && (!from.maxOpenShift || compareVersions(most.text, from.maxOpenShift.text) < 0)) {
    yield supportNarrowed.at(
      { subject, place: most.place },
      `olm.maxOpenShiftVersion is now ${most.text}, which blocks cluster upgrades past it.`,
    );
  }
}

/** The CRDs that `to` leaves to another operator to install. */
export function handedOver(from: Offering, to: Offering): string[] {
  return missingFrom(to.provides.keys(), from.provides.keys()).flatMap((api) =>
    to.requires.has(api) ? [api.replace(/^the CRD /, "")] : [],
  );
}

/** Everything but the CRDs themselves. */
export function* compareOfferings(subject: string, from: Offering, to: Offering): Iterable<Finding> {
  const shipsCrds = from.documents().length > 0 && to.documents().length > 0;
  const dropped = missingFrom(to.provides.keys(), from.provides.keys());
  for (const api of dropped) {
    const site = {
      subject,
      place: to.requires.get(api) ?? to.csv?.place("spec", "customresourcedefinitions") ?? to.place,
      was: from.provides.get(api),
    };
    // A CRD or version that has left the bundle is reported as such.
    const isCrdChange =
      shipsCrds &&
      crdsOf(from).some(({ name, kind, group }) =>
        api === `the CRD ${name}` ? !crdsOf(to).some((crd) => crd.name === name) : api.includes(`${kind} (${group}/`),
      );
    if (to.requires.has(api))
      yield rules.ownedBecameRequired.at(site, `The operator no longer owns ${api}, and requires it from another.`);
    else if (!isCrdChange) yield rules.apiDropped.at(site, `The operator no longer provides ${api}.`);
  }
  for (const dependency of missingFrom([...from.requires.keys(), ...dropped], to.requires.keys())) {
    yield rules.dependencyAdded.at(
      { subject, place: to.requires.get(dependency) ?? to.place },
      `The operator now needs ${dependency}.`,
    );
  }
  yield* csvChanges(subject, from, to);
  yield* platformChanges(subject, from, to);
}

export function* compareBundledCrds(from: Offering, to: Offering): Iterable<Finding> {
  if (from.documents().length === 0 || to.documents().length === 0) return;
  const [before, after] = [keyed(crdsOf(from)), keyed(crdsOf(to))];
  for (const name of unique([...before.keys()])) {
    const [base, head] = [before.get(name), after.get(name)];
    if (base && head) yield* compareCrds(base, head);
  }
  const gone = [...before.values()].filter(({ name }) => !after.has(name) && !handedOver(from, to).includes(name));
  for (const { finding, head } of turnover(
    gone,
    [...after.values()].filter(({ name }) => !before.has(name)),
  )) {
    yield head ? finding : { ...finding, place: to.place, gone: false };
  }
}
