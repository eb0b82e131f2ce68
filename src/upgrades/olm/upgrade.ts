// What upgrading from one bundle to another does.

import { supportNarrowed } from "../../checks/cluster-support.ts";
import { addedOrRemovedCrds, compareCrds } from "../../checks/crd/definitions.ts";
import { checkUpgrade } from "../../checks/run.ts";
import { keyed, missingFrom, unique } from "../../data/collections.ts";
import { get, listAt, textAt } from "../../data/json.ts";
import { compareVersions } from "../../data/version.ts";
import { type BundleContents, type Capability, crdNamesIn, crdsOf } from "../../install/bundle/bundle.ts";
import { bundleInstallation } from "../../install/bundle/loader.ts";
import { upgradeOf } from "../../install/upgrade.ts";
import type { Finding } from "../../model/finding.ts";
import { newSince } from "../../model/identity.ts";
import type { Located } from "../../model/stages.ts";
import { located } from "../../model/stages.ts";
import type { Document, Place } from "../../yaml/document.ts";
import { refusalsOfOlmV1, storedObjectRefusals } from "./at-upgrade.ts";
import { installModesOf, openShiftClaim } from "./platforms.ts";
import { preflightRefusals } from "./preflight.ts";
import { includesRange } from "./range.ts";
import * as rules from "./rules.ts";

function* csvChanges(packageName: string, from: BundleContents, to: BundleContents): Iterable<Finding> {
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
      { subject: { name: packageName }, place: modeIn(csv), was: modeIn(old) },
      { mode },
    );
  }
  const [before, after] = [old, csv].map(({ value }) => textAt(value, "spec", "minKubeVersion"));
  if (after && compareVersions(after, before ?? "0.0.0") > 0) {
    yield supportNarrowed.at(
      {
        subject: { name: packageName },
        place: csv.place("spec", "minKubeVersion"),
        was: old.place("spec", "minKubeVersion"),
      },
      { setting: "minKubeVersion", was: before, now: after },
    );
  }
}

function* platformChanges(packageName: string, from: BundleContents, to: BundleContents): Iterable<Finding> {
  const [before, after] = [openShiftClaim(from), openShiftClaim(to)];
  const isNarrower =
    after &&
    ((after.min ?? 0) > (before?.min ?? 0) ||
      (after.max ?? Number.POSITIVE_INFINITY) < (before?.max ?? Number.POSITIVE_INFINITY));
  if (isNarrower && to.openShift)
    yield supportNarrowed.at(
      { subject: { name: packageName }, place: to.openShift.place },
      { setting: "The OpenShift range", was: from.openShift?.text, now: to.openShift.text },
    );
  const most = to.maxOpenShift;
  if (most && (!from.maxOpenShift || compareVersions(most.text, from.maxOpenShift.text) < 0)) {
    yield supportNarrowed.at(
      { subject: { name: packageName }, place: most.place },
      { setting: "olm.maxOpenShiftVersion", was: from.maxOpenShift?.text, now: most.text },
    );
  }
}

/** What a CSV says of itself. The objects that it installs are left to the checks. */
export function* compareCsvs(packageName: string, from: BundleContents, to: BundleContents): Iterable<Finding> {
  const shipsCrds = from.documents().length > 0 && to.documents().length > 0;
  const dropped = missingFrom(to.provides.keys(), from.provides.keys());
  for (const api of dropped) {
    const provided = from.provides.get(api) as Capability;
    const site = {
      subject: { name: packageName },
      place: to.requires.get(api)?.place ?? to.csv?.place("spec", "customresourcedefinitions") ?? to.place,
      was: provided.place,
    };
    // A CRD or version that has left the bundle is reported as such.
    const isCrdChange =
      shipsCrds &&
      crdsOf(from).some(({ name, kind, group }) =>
        provided.crd === name
          ? !crdsOf(to).some((crd) => crd.name === name)
          : provided.api?.kind === kind && provided.api.group === group,
      );
    if (to.requires.has(api)) yield rules.ownedBecameRequired.at(site, { api });
    else if (!isCrdChange) yield rules.apiDropped.at(site, { api });
  }
  const wasMet = (dependency: string): boolean => {
    const now = to.requires.get(dependency)?.package;
    return (
      now !== undefined &&
      [...from.requires.values()].some(
        ({ package: old }) => old?.name === now.name && includesRange(now.range, old.range),
      )
    );
  };
  for (const dependency of missingFrom([...from.requires.keys(), ...dropped], to.requires.keys()).filter(
    (one) => !wasMet(one),
  )) {
    yield rules.dependencyAdded.at(
      { subject: { name: packageName }, place: to.requires.get(dependency)?.place ?? to.place },
      { dependency },
    );
  }
  yield* csvChanges(packageName, from, to);
  yield* platformChanges(packageName, from, to);
  yield* newSince(refusalsOfOlmV1(packageName, from), refusalsOfOlmV1(packageName, to));
  yield* storedObjectRefusals(from, to);
  yield* preflightRefusals(from, to);
}

export function* compareBundledCrds(from: BundleContents, to: BundleContents): Iterable<Finding | Located> {
  if (from.documents().length === 0 || to.documents().length === 0) return;
  const [before, after] = [keyed(crdsOf(from)), keyed(crdsOf(to))];
  for (const name of unique([...before.keys()])) {
    const [base, head] = [before.get(name), after.get(name)];
    if (base && head) yield* compareCrds(base, head);
  }
  const gone = [...before.values()].filter(({ name }) => !after.has(name) && !crdNamesIn(to.requires).includes(name));
  for (const { finding, head } of addedOrRemovedCrds(
    gone,
    [...after.values()].filter(({ name }) => !before.has(name)),
  )) {
    yield head ? finding : located(finding, { place: to.place, gone: false });
  }
}

/** All that upgrading from one to the other does. */
export function compareContents(packageName: string, from: BundleContents, to: BundleContents): Located[] {
  return [
    ...compareCsvs(packageName, from, to),
    ...compareInstalled(packageName, from, to),
    ...compareBundledCrds(from, to),
  ].map((one) => located(one));
}

/** Both versions as installations, through the same checks as a chart or a kustomization. */
export function compareInstalled(packageName: string, from: BundleContents, to: BundleContents): Finding[] {
  // A catalog may give only a CSV's metadata, which doesn't say what is installed.
  const areWhole = [from, to].every(({ csv }) => get(csv?.value, "spec", "install") !== undefined);
  return areWhole
    ? checkUpgrade(upgradeOf(bundleInstallation(packageName, from), bundleInstallation(packageName, to)))
    : [];
}
