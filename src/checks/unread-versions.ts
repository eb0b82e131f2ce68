import { unreadMoves } from "../install/unread-moves.ts";
import { installationOf } from "../install/upgrade.ts";
import { defineRule } from "../model/finding.ts";
import { defineCheck } from "./check.ts";
import { filesExample } from "./examples.ts";

const dependingOn = (version: string): string =>
  `Chart.yaml: {$chart: {dependencies: [{name: queue, version: ${version}}]}}`;

export const versionUnread = defineRule({
  id: "dependency/version-not-read",
  level: "warning",
  title: "A chart or base that isn't at hand changes its version",
  isUndecided: true,
  why: "The new version may install other objects or read other values, and upgate doesn't have both versions.",
  fix: "Let upgate download both versions with --fetch, or the Action's fetch input. --charts names a folder that holds them.",
  example: filesExample(dependingOn("1.4.0"), dependingOn("1.6.0")),
  nearMiss: "{Chart.yaml: {$chart: {version: 1.0.1, dependencies: [{name: queue, version: 1.4.0}]}}}",
  task: "check-reliance",
  spans: "both",
  perPlace: ["name"],
  words: ({ kind, name, was, now }: { kind: string; name: string; was: string; now: string }) =>
    `The ${kind} ${name} goes from ${was || "any version"} to ${now || "any version"}, and upgate couldn't compare the two.`,
  forUsers: ({ name, was, now }) =>
    `${name} goes from ${was || "any version"} to ${now || "any version"}: read its own notes too.`,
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
      yield versionUnread.at(site, { kind: after.kind, name: after.name, was: before.version, now: after.version });
    }
  },
});
