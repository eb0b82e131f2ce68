// Released messages, which stored fingerprints were made from. Never reword them.

import * as copiesRoles from "../../checks/copies/roles.ts";
import * as copies from "../../checks/copies/rules.ts";
import * as goRules from "../../checks/go/rules.ts";
import type { Where } from "../../model/rule.ts";
import * as releaseRules from "../../release/rules.ts";
import * as gate from "../../rulebook/waiver-rules.ts";
import { clipped, excerpt, listed } from "../released-words.ts";
import { type Wording, worded } from "../wording.ts";

const releasedGone = ({ kind }: goRules.Declaring, at: Where): string =>
  `The ${kind} ${at.path} is gone from ${at.name}.`;

export const OF_RELEASES: readonly Wording[] = [
  worded(gate.placeholderReason, ({ scope }) => `The waiver for ${scope} still has the placeholder for its reason.`),
  worded(
    gate.unusedWaiver,
    ({ scope, lapsedIn }) =>
      `The waiver for ${scope} ${lapsedIn === undefined ? "no longer matches anything" : `lapsed when ${lapsedIn} came out`}.`,
  ),
  worded(
    copies.copiesDrifted,
    ({ files, source }) => `${listed(files)} no longer ${files.length > 1 ? "agree" : "agrees"} with ${source}.`,
  ),
  worded(
    copiesRoles.roleLags,
    ({ source, copy, lacking }) =>
      `${source} gains ${listed(lacking.map(({ resource, verbs }) => `${resource} (${verbs.join(", ")})`))}, and its copy in ${copy} doesn't.`,
  ),
  worded(
    copies.sharedConflict,
    ({ applied, file, installed, harm }) => `Applying ${applied}'s copy (${file}) over ${installed}'s ${harm}.`,
  ),
  worded(
    goRules.declarationAdded,
    ({ kind, now }, at) =>
      `The ${kind} ${at.path} of ${at.name} ${now === undefined ? "is new" : `is new, and defaults to ${clipped(now, 80)}`}.`,
  ),
  worded(
    goRules.declaredDefaultChanged,
    ({ kind, was, now }, at) =>
      `The ${kind} ${at.path} of ${at.name} now defaults to ${excerpt(now, was)}; it defaulted to ${excerpt(was, now)}.`,
  ),
  worded(goRules.flagRemoved, releasedGone),
  worded(goRules.gateRemoved, releasedGone),
  worded(goRules.metricRemoved, releasedGone),
  worded(
    goRules.programRemoved,
    ({ declarations }, at) => `The program ${at.name} is gone, with ${listed(declarations)}.`,
  ),
  worded(
    goRules.stillPassed,
    ({ kind, container, workload, needsValues }, at) =>
      `The ${kind} ${at.path} is gone from ${at.name}, and the container ${container} of ${workload} still passes it${needsValues ? " with some values" : ""}.`,
  ),
  worded(
    releaseRules.additionInPatch,
    ({ from, to, addition }, _at, released) => `${to} is a patch on ${from}, but adds API: ${released.whole(addition)}`,
  ),
  worded(
    releaseRules.bumpMissing,
    ({ kind, name, needed, was, now }) =>
      `The ${kind}${name && ` ${name}`} needs a ${needed} bump for this change, and ${now === was ? `its version stays ${now}` : `it goes from ${was} to ${now}`}.`,
  ),
  worded(releaseRules.skewBroken, ({ client, version, releases }) =>
    client === "new"
      ? `This release's client speaks ${version}, which isn't served by ${listed(releases, 12)}; it also can't be rolled back there.`
      : `The client of ${listed(releases, 12)} speaks ${version}, which this release doesn't serve.`,
  ),
  worded(releaseRules.versionBackwards, ({ from, to }) => `The version goes back from ${from} to ${to}.`),
  worded(releaseRules.notSemver, ({ version }) => `The version ${version} isn't SemVer, so it is taken as no bump.`),
  worded(
    releaseRules.versionReused,
    ({ version, tag }) => `${version} is already released, as ${tag}, with other content.`,
  ),
];
