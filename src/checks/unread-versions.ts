import { unreadMoves } from "../install/pins.ts";
import { installationOf } from "../install/upgrade.ts";
import { defineRule } from "../model/rule.ts";
import { defineCheck } from "./check.ts";
import { filesExample } from "./examples.ts";

const dependingOn = (version: string): string =>
  `Chart.yaml: {$chart: {dependencies: [{name: queue, version: ${version}}]}}`;

export const versionUnread = defineRule({
  id: "dependency/version-not-read",
  level: "warning",
  isUndecided: true,
  why: "The new version may install other objects or read other values, and neither version is in the repository.",
  fix: "Read its release notes, or compare the two versions with upgate diff OLD NEW. upgate reads a dependency that is committed under charts/, and a base that is copied into the repository.",
  example: filesExample(dependingOn("1.4.0"), dependingOn("1.6.0")),
  nearMiss: "{Chart.yaml: {$chart: {version: 1.0.1, dependencies: [{name: queue, version: 1.4.0}]}}}",
});

export const unreadVersions = defineCheck({
  kinds: "all",
  isAboutDefaults: true,
  *upgrade(upgrade) {
    for (const { before, after } of unreadMoves(upgrade)) {
      const site = {
        subject: { name: installationOf(upgrade).name },
        path: after.name,
        place: after.place,
        was: before.place,
      };
      const message = `The ${after.kind} ${after.name} goes from ${before.version || "any version"} to ${after.version || "any version"}, and upgate couldn't compare the two.`;
      yield versionUnread.at(site, message, { change: message });
    }
  },
});
