import { defineRule } from "../model/rule.ts";

export const unusedWaiver = defineRule({
  id: "config/unused-waiver",
  level: "note",
  absolute: true,
  why: "The waiver matches nothing in this change or since the last release, and would hide a later break.",
  fix: "Remove the waiver.",
  example: ["files", "{}", "{.upgate.yaml: {waivers: [{subject: widgets.example.com, reason: Unused.}]}}"],
});
