import { listed } from "../data/words.ts";
import type { Finding } from "../model/finding.ts";
import { defineRule } from "../model/finding.ts";
import { wordsOf } from "../model/message.ts";

const versions = (storage: string): string =>
  `crd.yaml: {$crd: {versions: [{name: v1, storage: ${storage === "v1"}}${storage === "v2" ? ", {name: v2, storage: true}" : ""}]}}`;

export const versionBackwards = defineRule({
  id: "release/version-goes-backwards",
  level: "blocker",
  title: "A version goes backwards",
  absolute: true,
  isAboutVersion: true,
  why: "Nobody is offered an upgrade to a lower version.",
  fix: "Use a version above the last release.",
  example: ["tagged", "{VERSION: 1.0.0}", "{VERSION: 0.9.1}"],
  nearMiss: "{VERSION: 1.0.1}",
  task: "internal",
  words: ({ from, to }: { from: string; to: string }) => `The version goes back from ${from} to ${to}.`,
});
export const versionReused = defineRule({
  id: "release/version-reused",
  level: "blocker",
  title: "A released version gets other content",
  absolute: true,
  isAboutVersion: true,
  why: "Those who run the version never get the new content.",
  fix: "Use a version that hasn't been released.",
  example: ["tagged", "{VERSION: 1.1.0-dev}", "{VERSION: 1.0.0, crd.yaml: {$crd: {}}}"],
  nearMiss: "{VERSION: 1.1.0, crd.yaml: {$crd: {}}}",
  task: "internal",
  words: ({ version, tag }: { version: string; tag: string }) =>
    `${version} is already released, as ${tag}, with other content.`,
});
export const additionInPatch = defineRule({
  id: "release/addition-in-patch",
  level: "note",
  title: "A patch release adds API",
  absolute: true,
  why: "A user who adopts the new API can't go back to an earlier patch of the same minor.",
  fix: "Bump the minor version.",
  example: ["tagged", "{VERSION: 1.0.0}", "{VERSION: 1.0.1, crd.yaml: {$crd: {}}}"],
  nearMiss: "{VERSION: 1.1.0, crd.yaml: {$crd: {}}}",
  task: "internal",
  words: ({ from, to, addition }: { from: string | undefined; to: string; addition: Finding }) =>
    `${to} is a patch on ${from}, but adds API. ${wordsOf(addition)}`,
  incidental: ["addition"],
});
export const notSemver = defineRule({
  id: "release/version-not-semver",
  level: "warning",
  title: "A version isn't SemVer",
  absolute: true,
  isAboutVersion: true,
  why: "Versions that aren't SemVer can't be ordered, so no bump can declare a break.",
  fix: "Write the version as MAJOR.MINOR.PATCH.",
  example: ["tagged", "{VERSION: 1.0.0}", "{VERSION: winter}"],
  nearMiss: "{VERSION: v1.1.0-rc.1}",
  task: "internal",
  words: ({ version }: { version: string }) => `The version ${version} isn't SemVer, so it is taken as no bump.`,
});
export const skewBroken = defineRule({
  id: "release/skew-broken",
  level: "breaking",
  title: "Releases within the skew window don't work together",
  absolute: true,
  isAboutVersion: true,
  onlyWaivers: true,
  why: "The project promises that clients and servers this close together work with each other. It also means that the release can't be rolled back.",
  fix: "Serve a version for a whole window before storing it, and for a whole window after.",
  example: [
    "tagged",
    `{VERSION: 1.0.0, ${versions("v1")}}`,
    `{VERSION: 1.1.0, .upgate.yaml: {skew: {minors: 1}}, ${versions("v2")}}`,
  ],
  nearMiss:
    "{VERSION: 1.1.0, .upgate.yaml: {skew: {minors: 1}}, crd.yaml: {$crd: {versions: [{name: v1, storage: true}, {name: v2}]}}}",
  task: "adapt",
  words: ({ client, version, releases }: { client: "old" | "new"; version: string; releases: string[] }) =>
    client === "new"
      ? `This release's client speaks ${version}, which isn't served by ${listed(releases, 12)}; it also can't be rolled back there.`
      : `The client of ${listed(releases, 12)} speaks ${version}, which this release doesn't serve.`,
  incidental: ["releases"],
});
export const bumpMissing = defineRule({
  id: "release/bump-missing",
  level: "blocker",
  title: "A package changes without the bump that it needs",
  absolute: true,
  isAboutVersion: true,
  optional: true,
  why: "Where every merge is published, a package that changes needs its new version in the same pull request.",
  fix: "Raise the version by the required bump.",
  example: ["tagged", "{VERSION: 1.0.0}", "{crd.yaml: {$crd: {}}}"],
  nearMiss: "{VERSION: 1.1.0, crd.yaml: {$crd: {}}}",
  task: "internal",
  words: ({
    kind,
    name,
    needed,
    was,
    now,
  }: {
    kind: string;
    name: string;
    needed: string;
    was: string | undefined;
    now: string | undefined;
  }) =>
    `The ${kind}${name && ` ${name}`} needs a ${needed} bump for this change, and ${now === was ? `its version stays ${now}` : `it goes from ${was} to ${now}`}.`,
});

interface Refusals {
  readonly refusal: Finding;
  readonly releases: string[];
  readonly via: string[];
}

export const windowBroken = defineRule({
  id: "release/upgrade-window-broken",
  level: "blocker",
  title: "A release that has to upgrade directly can't",
  absolute: true,
  why: "upgradesFrom promises that releases this close upgrade in one step.",
  fix: "Keep what the older releases need until they are out of the window, or lower upgradesFrom.",
  example: [
    "merged",
    `[{${versions("v1")}}, {${versions("v2")}}]`,
    "{.upgate.yaml: {upgradesFrom: {minors: 1}}, crd.yaml: {$crd: {versions: [{name: v2, storage: true}]}}}",
  ],
  nearMiss: ["{name: v2,", "{name: v1, served: false}, {name: v2,"],
  task: "check-path",
  words: ({ refusal, releases, via }: Refusals) =>
    `${listed(releases)} can't upgrade directly, ${via.length > 0 ? `and must go through ${via.join(", then ")}` : "nor through another release"}. ${wordsOf(refusal)}`,
  incidental: ["releases", "via"],
});

export const breakAnnounced = defineRule({
  id: "release/break-announced",
  level: "warning",
  title: "The author announces a break that no file shows",
  absolute: true,
  why: "Most breaks lie in behaviour, which only the author knows of. The change gets the label, and its words go into the upgrade notes.",
  fix: "Nothing, if the words tell users what to do.",
  example: ["files", "{main.rs: old}", '{main.rs: new, CHANGELOG.md: "- BREAKING: Jobs run in order of age."}'],
  nearMiss: ["BREAKING:", "Fixed:"],
  task: "announced",
  words: ({ text }: { text: string }) => `The author announces a break: "${text}"`,
});
