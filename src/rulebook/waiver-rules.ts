import { defineRule } from "../model/finding.ts";
import { PLACEHOLDER_REASON } from "../model/report.ts";

export const unusedWaiver = defineRule({
  id: "config/unused-waiver",
  level: "note",
  title: "A waiver matches nothing, or has lapsed",
  absolute: true,
  why: "The waiver has lapsed, or it matches nothing in this change or since the last release and would hide a later break.",
  fix: "Remove the waiver.",
  example: ["files", "{}", "{.upgate.yaml: {waivers: [{subject: widgets.example.com, reason: Unused.}]}}"],
  nearMiss: ["waivers: [{subject: widgets.example.com, reason: Unused.}]", "waivers: []"],
  task: "internal",
  words: ({ scope, lapsedIn }: { scope: string; lapsedIn?: string | undefined }) =>
    `The waiver for ${scope} ${lapsedIn === undefined ? "no longer matches anything" : `lapsed when ${lapsedIn} came out`}.`,
});
export const placeholderReason = defineRule({
  id: "config/placeholder-reason",
  level: "warning",
  title: "A waiver has no reason of its own",
  absolute: true,
  why: "The waiver was pasted as it was suggested, so the upgrade notes can't say why the break was made.",
  fix: "Replace the reason with your own words.",
  example: [
    "files",
    "{crd.yaml: {$crd: {}}}",
    `{crd.yaml: null, .upgate.yaml: {waivers: [{rule: crd/removed, reason: "${PLACEHOLDER_REASON}"}]}}`,
  ],
  nearMiss: "{crd.yaml: null, .upgate.yaml: {waivers: [{rule: crd/removed, reason: Gadgets replace them.}]}}",
  task: "internal",
  perPlace: ["scope"],
  words: ({ scope }: { scope: string }) => `The waiver for ${scope} still has the placeholder for its reason.`,
});
