// Released messages, which stored fingerprints were made from. Never reword them.

import { patternNarrowed } from "../../checks/crd/schema-rules.ts";
import { asCode } from "../../data/words.ts";
import type { Statement } from "../../model/finding.ts";
import type { Where } from "../../model/rule.ts";
import * as cincinnati from "../../upgrades/cincinnati/rules.ts";
import * as graph from "../../upgrades/graph/rules.ts";
import * as kudo from "../../upgrades/kudo/rules.ts";
import * as olm from "../../upgrades/olm/rules.ts";
import { clipped, excerpt, listed, oneLine, releasedReason, shown } from "../released-words.ts";
import { type ReleasedWords, type Wording, worded } from "../wording.ts";

const versionsWords = (labels: readonly string[]): string =>
  labels.length > 12
    ? `${labels.slice(0, 8).join(", ")} and ${labels.length - 8} more up to ${labels.at(-1)}`
    : listed(labels, 12);

const channelAt = ({ channel, name }: Where): string => channel ?? name;

/** Inside this one rule's message, a pattern stood as code. */
function asShown(refusal: Statement, at: Where, released: ReleasedWords): string {
  const text = released.text(refusal, at);
  if (refusal.rule !== patternNarrowed) return text;
  const { was, now } = refusal.facts as { was: string; now: string };
  return text.replace(`match ${oneLine(now, 100)}`, () => `match ${asCode(excerpt(now, was, 700))}`);
}

export const OF_PACKAGES: readonly Wording[] = [
  worded(cincinnati.invalidGraph, ({ reason }) => `${reason}.`),
  worded(
    cincinnati.idlePattern,
    ({ pattern, to }) => `The pattern ${pattern} matches no release, so no edge into ${to} is blocked.`,
  ),
  worded(
    cincinnati.promotedPastFeeder,
    ({ versions, feeder, trouble }, at) =>
      `${at.name} gains ${listed(versions)}, which its feeder ${feeder} ${trouble}.`,
  ),
  worded(
    graph.noWayOnward,
    ({ was, now, closed }, at) =>
      `${now}, the new head of ${channelAt(at)}, has no way into ${listed(closed)}; ${was} had one.`,
  ),
  worded(graph.channelRemoved, ({ channel }) => `The channel ${channel} is removed.`),
  worded(
    graph.noWayIntoDefault,
    ({ was, now, head }) =>
      `The default channel is now ${now}, and no edge leads into it from ${head}, the head of ${was}.`,
  ),
  worded(graph.backwards, ({ from, to }) => `An edge leads from ${versionsWords(from)} down to ${to}.`),
  worded(
    graph.onlyConditional,
    ({ versions, head }, at) =>
      `${versionsWords(versions)} can reach ${head}, the head of ${channelAt(at)}, only by conditional edges.`,
    ({ names }) => names,
  ),
  worded(graph.packageRemoved, (_facts, at) => `${at.name} is removed.`),
  worded(graph.versionAdded, ({ versions }) => `${versionsWords(versions)} ${versions.length > 1 ? "are" : "is"} new.`),
  worded(
    graph.leftChannel,
    ({ versions }, at) =>
      `${versionsWords(versions)} left ${channelAt(at)}, which strands the clusters that run ${versions.length > 1 ? "them" : "it"}.`,
    ({ names }) => names,
  ),
  worded(
    graph.pruned,
    ({ versions, hasNoChannels }, at) =>
      `${versionsWords(versions)} can no longer be installed${hasNoChannels ? "" : ` from ${channelAt(at)}`}.`,
    ({ names }) => names,
  ),
  worded(
    graph.republished,
    (facts) =>
      "part" in facts
        ? `${facts.version} is published, and now has another ${facts.part}.`
        : `${facts.version} is published, and now points at ${clipped(facts.now, 160)}; it was ${clipped(facts.was, 160)}.`,
    (facts) => ("part" in facts ? undefined : facts.now),
  ),
  worded(
    graph.stranded,
    ({ versions, head, aside }, at) =>
      `${versionsWords(versions)} can't upgrade to ${head}, the head of ${channelAt(at)}.${aside ? ` ${aside}` : ""}`,
    ({ names }) => names,
  ),
  worded(kudo.appVersionNotSemver, ({ version }) => `The appVersion ${version} isn't SemVer.`),
  worded(kudo.dependencyCycle, ({ packages }) => `The dependencies of ${listed(packages)} form a cycle.`),
  worded(
    kudo.dependencyMissing,
    ({ dependency, pins }, at) => `${at.name} needs ${dependency} at ${listed(pins)}, which the repository lacks.`,
  ),
  worded(kudo.invalidPackage, ({ reason }) => `kudo package verify refuses the package: ${reason}.`),
  worded(
    kudo.operatorRenamed,
    ({ was, now, objects, templates }) =>
      `The operator ${was} is renamed to ${now}, so ${objects[0]} is followed by ${objects[1]}.${templates.length > 0 ? ` The name reaches running resources through ${listed(templates, 20)}.` : ""}`,
  ),
  worded(kudo.nameCollision, ({ folders, name }) => `${listed(folders)} give one OperatorVersion, ${name}.`),
  worded(kudo.nameChanged, ({ was, now }) => `The OperatorVersion is now named ${now}; it was ${was}.`),
  worded(
    kudo.parameterDefaultAdded,
    ({ now }, at) => `The parameter ${at.path} now defaults to ${shown(now)}; it had no default.`,
    ({ now }) => now,
  ),
  worded(
    kudo.parameterDefaultChanged,
    ({ was, now }, at) =>
      `The parameter ${at.path} ${now === undefined ? "has no default now" : `now defaults to ${shown(now)}`}; it defaulted to ${shown(was)}.`,
    ({ now }) => now,
  ),
  worded(
    kudo.parameterNarrowed,
    (facts, at) =>
      `The parameter ${at.path} ${facts.key === "type" ? `is now of type ${facts.now}; it was ${facts.was}` : facts.lost ? `no longer allows ${listed(facts.lost, 12)}` : `now allows only ${listed(facts.allowed)}`}.`,
    ({ written }) => written,
  ),
  worded(
    kudo.parameterImmutable,
    ({ isNew }, at) => `The parameter ${at.path} ${isNew ? "is new and" : "is now"} immutable.`,
    ({ written }) => written,
  ),
  worded(
    kudo.parameterNeeded,
    ({ isNew }, at) => `The parameter ${at.path} ${isNew ? "is new and" : "is now"} required, with no default.`,
    ({ written }) => written,
  ),
  worded(kudo.added, ({ what, name }) => `The ${what} ${name} is new.`),
  worded(kudo.parameterRemoved, (_facts, at) => `The parameter ${at.path} is removed.`),
  worded(
    kudo.planGrown,
    ({ plan, stage }) => `The plan ${plan} gains the ${stage}, on which KUDO before 0.18.1 fails after an upgrade.`,
  ),
  worded(kudo.planRemoved, ({ plan }) => `The plan ${plan} is removed.`),
  worded(
    kudo.upgradeRefused,
    ({ appVersion, was, now }) =>
      `appVersion is now ${appVersion}, but operatorVersion ${now} isn't higher than ${was}, so kudo upgrade refuses the release.`,
  ),
  worded(kudo.versionBackwards, ({ key, was, now }) => `${key} goes back from ${was} to ${now}.`),
  worded(olm.dependencyAdded, ({ dependency }) => `The operator now needs ${dependency}.`),
  worded(
    olm.exampleRefused,
    (facts) =>
      `The ${facts.kind} in alm-examples is refused by the bundle's CRD: ${facts.field} ${releasedReason(facts)}.`,
  ),
  worded(olm.installModeDropped, ({ mode }) => `The install mode ${mode} is no longer supported.`),
  worded(olm.invalidBundle, ({ reason }) => `The bundle is refused: ${reason}.`),
  worded(olm.invalidCatalog, (facts, at) =>
    "reason" in facts
      ? `${at.channel === undefined ? "" : `In the channel ${at.channel}, `}${facts.reason}.`
      : "heads" in facts
        ? `In the channel ${at.channel}, ${listed([...facts.heads, facts.top])} are all heads: nothing replaces or skips them${facts.hasSkipRange ? " (a skipRange doesn't count)" : ""}.`
        : `In the channel ${at.channel}, ${facts.entry} is neither skipped nor on the replaces chain from the head.`,
  ),
  worded(olm.nameOutOfStep, ({ name, version, moved }) =>
    moved === "version"
      ? `The version is now ${version}, and the CSV is still named ${name}.`
      : `The CSV is now named ${name}, and its version is still ${version}.`,
  ),
  worded(olm.ownedBecameRequired, ({ api }) => `The operator no longer owns ${api}, and requires it from another.`),
  worded(olm.packageRenamed, ({ was, now }) => `The package ${was} is renamed to ${now}.`),
  worded(olm.lastVersionUncovered, ({ was, now }) => `${was} has no edge to ${now}.`),
  worded(olm.apiDropped, ({ api }) => `The operator no longer provides ${api}.`),
  worded(olm.descriptionEdited, ({ version }) => `The metadata of ${version} changed.`),
  worded(olm.refusedByOlmV1, ({ reason }) => `The bundle ${reason}, which OLM v1 refuses.`),
  worded(olm.leftChannel, ({ channels }) => `The bundle is no longer in ${listed(channels)}.`),
  worded(
    olm.storedObjectsRefused,
    ({ stored, refusal }, at, released) =>
      `OLM checks stored ${stored} objects against each served version, no webhook converts them, and in ${at.version} ${asShown(refusal, at, released)}`,
    ({ refusal }, released) => released.extent(refusal),
  ),
];
