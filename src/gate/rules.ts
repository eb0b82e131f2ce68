import { PLACEHOLDER_REASON } from "../model/report.ts";
import { defineRule } from "../model/rule.ts";

export const unusedWaiver = defineRule({
  id: "config/unused-waiver",
  level: "note",
  absolute: true,
  why: "The waiver has lapsed, or it matches nothing in this change or since the last release and would hide a later break.",
  fix: "Remove the waiver.",
  example: ["files", "{}", "{.upgate.yaml: {waivers: [{subject: widgets.example.com, reason: Unused.}]}}"],
});
export const placeholderReason = defineRule({
  id: "config/placeholder-reason",
  level: "warning",
  absolute: true,
  why: "The waiver was pasted as it was suggested, so the upgrade notes can't say why the break was made.",
  fix: "Replace the reason with your own words.",
  example: [
    "files",
    "{crd.yaml: {$crd: {}}}",
    `{crd.yaml: null, .upgate.yaml: {waivers: [{rule: crd/removed, reason: "${PLACEHOLDER_REASON}"}]}}`,
  ],
  nearMiss: "{crd.yaml: null, .upgate.yaml: {waivers: [{rule: crd/removed, reason: Gadgets replace them.}]}}",
});
