import { defineRule } from "../model/rule.ts";

const versions = (storage: string): string =>
  `crd.yaml: {$crd: {versions: [{name: v1, storage: ${storage === "v1"}}${storage === "v2" ? ", {name: v2, storage: true}" : ""}]}}`;

export const versionBackwards = defineRule({
  id: "release/version-goes-backwards",
  level: "blocker",
  absolute: true,
  why: "Nobody is offered an upgrade to a lower version.",
  fix: "Use a version above the last release.",
  example: ["tagged", "{VERSION: 1.0.0}", "{VERSION: 0.9.1}"],
  nearMiss: "{VERSION: 1.0.1}",
});
export const versionReused = defineRule({
  id: "release/version-reused",
  level: "blocker",
  absolute: true,
  why: "Those who run the version never get the new content.",
  fix: "Use a version that hasn't been released.",
  example: ["tagged", "{VERSION: 1.1.0-dev}", "{VERSION: 1.0.0, crd.yaml: {$crd: {}}}"],
  nearMiss: "{VERSION: 1.1.0, crd.yaml: {$crd: {}}}",
});
export const additionInPatch = defineRule({
  id: "release/addition-in-patch",
  level: "warning",
  absolute: true,
  why: "A user who adopts the new API can't go back to an earlier patch of the same minor.",
  fix: "Bump the minor version.",
  example: ["tagged", "{VERSION: 1.0.0}", "{VERSION: 1.0.1, crd.yaml: {$crd: {}}}"],
  nearMiss: "{VERSION: 1.1.0, crd.yaml: {$crd: {}}}",
});
export const notSemver = defineRule({
  id: "release/version-not-semver",
  level: "warning",
  absolute: true,
  why: "Versions that aren't SemVer can't be ordered, so no bump can declare a break.",
  fix: "Write the version as MAJOR.MINOR.PATCH.",
  example: ["tagged", "{VERSION: 1.0.0}", "{VERSION: winter}"],
  nearMiss: "{VERSION: v1.1.0-rc.1}",
});
export const skewBroken = defineRule({
  id: "release/skew-broken",
  level: "breaking",
  absolute: true,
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
});
export const bumpMissing = defineRule({
  id: "release/bump-missing",
  level: "blocker",
  absolute: true,
  optional: true,
  why: "Where every merge is published, a package that changes needs its new version in the same pull request.",
  fix: "Raise the version by the required bump.",
  example: ["tagged", "{VERSION: 1.0.0}", "{crd.yaml: {$crd: {}}}"],
  nearMiss: "{VERSION: 1.1.0, crd.yaml: {$crd: {}}}",
});
