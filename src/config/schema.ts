import * as z from "zod";
import { CAUSES } from "../model/cause.ts";
import { WAYS_TO_DECLARE } from "../model/report.ts";
import { LEVELS } from "../model/rule.ts";
import { SCHEMES } from "../release/bump.ts";
import { RULES } from "../rulebook/rules.ts";

// The file is read with every scalar as text; numbers are allowed here for the sake of editors.
const text = (pattern: RegExp, wanted: string): z.ZodType<string | number> =>
  z.union([z.string().regex(pattern, wanted), z.number()], wanted);
const MINOR = /^v?\d+\.\d+$/;
const RELEASE = /^v?\d+\.\d+(\.\d+(-[\w.-]+)?)?$/;
const cluster = text(/^v?1\.\d+(\.\d+)?$/, 'must be a Kubernetes version such as "1.30"');
const globs = z.array(
  z
    .string()
    .min(1)
    .max(300)
    .regex(/^[^*]*(\*+[^*]*){0,6}$/, "has too many wildcards"),
  "must be a list of globs",
);
const label = z.string().min(1).max(50);
const level = z.enum([...LEVELS, "off"], "must be blocker, breaking, warning, note or off");
const ruleId = z.enum(RULES.map(({ id }) => id));

const rules = z.partialRecord(ruleId, level).optional().describe("Another level for a rule, or off.");
const causes = z
  .strictObject(Object.fromEntries(Object.keys(CAUSES).map((cause) => [cause, level.optional()])))
  .optional()
  .describe("A level for the breaks that have a cause.");

export const CONFIG_SCHEMA = z.strictObject({
  exclude: globs.optional().describe("Paths that aren't shipped, on top of the built-in exclusions."),
  include: globs.optional().describe("Paths that are shipped although a built-in exclusion covers them."),
  rules,
  causes,
  overrides: z
    .array(z.strictObject({ files: globs, rules, causes }), "must be a list")
    .optional()
    .describe("Other levels for the findings in some files. Later entries win."),
  versioning: z
    .enum(SCHEMES, "must be declared, semver, minor or none")
    .optional()
    .describe("What lets a break into a release."),
  declaredBy: z
    .array(z.enum(WAYS_TO_DECLARE, "must be bump, waiver, approval, deprecation or announcement"), "must be a list")
    .optional()
    .describe("The ways that declare a break in the change that makes it."),
  staging: z
    .array(z.string().min(1), "must be a list of image prefixes")
    .optional()
    .describe("Bundle images with these prefixes aren't published yet."),
  waivers: z
    .array(
      z.strictObject({
        rule: ruleId.optional(),
        subject: z.string().optional(),
        path: z.string().optional(),
        fingerprint: z
          .string()
          .regex(/^[0-9a-f]{12}$/, "must be a finding's fingerprint")
          .optional(),
        until: text(RELEASE, 'must be a version such as "2.2.0"').optional(),
        reason: z.string("is needed").trim().min(1, "is needed"),
      }),
      "must be a list",
    )
    .optional()
    .describe("Declared findings. rule, subject, path and fingerprint each narrow the match."),
  kubernetes: z
    .strictObject({ min: cluster.optional(), max: cluster.optional() })
    .optional()
    .describe("The clusters that the operator supports."),
  skew: z
    .strictObject({
      minors: text(/^\d{1,2}$/, "must be a whole number").optional(),
      successors: z.record(z.string().regex(MINOR), text(MINOR, 'must be a minor version such as "3.6"')).optional(),
    })
    .optional()
    .describe("Releases this many minors apart must work together."),
  upgradesFrom: z
    .strictObject({ minors: text(/^\d{1,2}$/, "must be a whole number") })
    .optional()
    .describe("Releases this many minors back must upgrade directly."),
  fetch: z
    .strictObject({
      hosts: z
        .array(z.string().regex(/^[\w.:[\]-]+$/, "must be a host, with no scheme or path"), "must be a list")
        .optional(),
    })
    .optional()
    .describe("Hosts that --fetch may ask, beyond those that the base names as sources."),
  labels: z
    .strictObject({ breaking: label.optional(), blocker: label.optional(), approved: label.optional() })
    .optional()
    .describe("The names of pull request labels."),
});

export function jsonSchema(): unknown {
  return { title: "upgate configuration", ...z.toJSONSchema(CONFIG_SCHEMA, { target: "draft-7" }) };
}
