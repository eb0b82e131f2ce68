// The one bundle of a source repository is work in progress: it is compared with what it was.

import { missingFrom } from "../../data/collections.ts";
import { isPlaceholderVersion, namesAStage } from "../../data/conventions.ts";
import { compareVersions, parseVersion } from "../../data/version.ts";
import { type Bundle, channelsOf, operatorImageOf, packageOf } from "../../install/bundle/bundle.ts";
import type { Change } from "../../model/change.ts";
import type { Finding } from "../../model/finding.ts";
import type { Located } from "../../model/stages.ts";
import { located } from "../../model/stages.ts";
import { labelOf, leadsFrom } from "../graph/model.ts";
import { backwards } from "../graph/rules.ts";
import { waysInto } from "./channel.ts";
import * as rules from "./rules.ts";
import { compareCsvs } from "./upgrade.ts";
import { newBundleFaults } from "./validate-bundle.ts";

export function versionInName(name: string): string | undefined {
  const version = /(?:^|[.-])v?(\d+\.\d+\.\d+.*)$/.exec(name)?.[1];
  return parseVersion(version) && version;
}

function* edgeChanges({ isStaged }: Change, packageName: string, base: Bundle, head: Bundle): Iterable<Finding> {
  const { entry, version } = head;
  const ways = waysInto(entry, "open");
  const known = new Set(waysInto(base.entry, "open").map(({ from }) => from));
  for (const way of ways.filter(({ covers, from }) => !covers && (!known.has(from) || base.version !== version))) {
    const source = versionInName(way.from);
    if (source && compareVersions(source, version) > 0)
      yield backwards.at({ subject: { name: packageName }, place: way.place }, { from: [source], to: version });
  }
  const [before, after] = [parseVersion(base.version), parseVersion(version)];
  // 1.2.0-dev was never out, and became 1.2.0.
  const wasDraft = before?.prerelease.length && after && before.compareMain(after) === 0;
  const last = { name: base.entry.name, version: base.version, place: base.place };
  if (
    known.size === 0 ||
    wasDraft ||
    !after ||
    [base.version, version].some(isPlaceholderVersion) ||
    isStaged(operatorImageOf(base)) ||
    compareVersions(base.version, version) >= 0 ||
    ways.some((way) => leadsFrom(way, last))
  )
    return;
  const site = { subject: { name: packageName }, place: entry.replaces ? entry.place("replaces") : head.place };
  yield rules.lastVersionUncovered.at(site, {
    was: base.version,
    now: version,
    fix: `Set replaces: ${last.name}, or cover ${base.version} with olm.skipRange.`,
  });
}

/** Where a name doesn't spell its version, a build fills one of them in. */
function* nameChanges(packageName: string, base: Bundle, head: Bundle): Iterable<Finding> {
  const { name } = head.entry;
  const isSameBuild = base.version === head.version && base.release === head.release;
  const site = { subject: { name: packageName }, path: "metadata.name", place: head.entry.place() };
  if (versionInName(base.entry.name) !== base.version || /^0\.0\.0/.test(base.version ?? "")) return;
  if (name === base.entry.name && !isSameBuild)
    yield rules.nameOutOfStep.at(site, { name, version: labelOf({ ...head, name }), moved: "version" });
  if (isSameBuild && (versionInName(name) ?? base.version) !== base.version)
    yield rules.nameOutOfStep.at(site, { name, version: head.version, moved: "name" });
}

/** A bundle that stays at its scaffolded version while the project makes releases gets its edge from the build too. */
function withoutPlaceholderEdge(change: Change, bundle: Bundle): Bundle {
  const { entry, version = "" } = bundle;
  const isFilledIn =
    entry.replaces === entry.name && /^0\.0\.[01]$/.test(version) && change.lastRelease() !== undefined;
  return isFilledIn ? { ...bundle, entry: { ...entry, replaces: undefined } } : bundle;
}

/** Subscribers expect no prerelease, and in a channel such as `stable-v1.2` no release of another line. */
function channelsLeft(base: Bundle, head: Bundle): string[] {
  const { version = "" } = head;
  const isForOtherLine = (channel: string): boolean => {
    const line = /\d+(\.\d+)?$/.exec(channel)?.[0];
    return line !== undefined && base.version?.startsWith(`${line}.`) === true && !version.startsWith(`${line}.`);
  };
  const isPrerelease = namesAStage(parseVersion(version)?.prerelease.join(".") ?? "");
  return isPrerelease ? [] : missingFrom(channelsOf(head), channelsOf(base)).filter((one) => !isForOtherLine(one));
}

export function compareSingleBundle(change: Change, base: Bundle | undefined, head: Bundle): Located[] {
  const packageName = head.packageName.text;
  const findings = newBundleFaults(change, withoutPlaceholderEdge(change, head), base);
  if (base) {
    const left = channelsLeft(base, head);
    if (head.channels && left.length > 0)
      findings.push(
        rules.leftChannel.at({ subject: { name: packageName }, place: head.channels.place }, { channels: left }),
      );
    if (base.packageName.text !== packageName)
      findings.push(
        rules.packageRenamed.at(
          { subject: { name: packageName }, place: head.packageName.place },
          { was: base.packageName.text, now: packageName },
        ),
      );
    findings.push(
      ...nameChanges(packageName, base, head),
      ...edgeChanges(change, packageName, base, head),
      ...compareCsvs(packageName, base, head),
    );
  }
  return findings.map((finding) => located(finding, { owners: [packageOf(head)] }));
}
