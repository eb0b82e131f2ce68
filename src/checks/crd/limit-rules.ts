// One rule for each keyword that limits a number or a size.

import type { Rule } from "../../model/finding.ts";
import { defineRule } from "../../model/finding.ts";
import { inNewField } from "./safe-ways.ts";
import type { LimitChange } from "./words.ts";
import { limitChangeWords } from "./words.ts";

function limitRule(
  id: string,
  title: string,
  why: string,
  schema: string,
  [was, tighter, harmless]: readonly [number, number, string],
): Rule<LimitChange> {
  return defineRule({
    id: `crd/${id}`,
    level: "breaking",
    title,
    why,
    fix: "Keep the limit in this version and tighten it in a new one, or declare the break.",
    example: ["field", `{${schema}: ${was}}`, `{${schema}: ${tighter}}`],
    nearMiss: `{${schema}: ${harmless}}`,
    safely: inNewField(`${schema}: ${was}`, `${schema}: ${tighter}`),
    task: "correct-objects",
    spans: "fields",
    words: (change: LimitChange, at) => `${at.field} ${limitChangeWords(change)}.`,
  });
}

const LIST = "type: array, items: {type: string}";
const MAP = "type: object, additionalProperties: {type: string}";

export const LIMIT_RULES = {
  maximum: limitRule(
    "maximum-lowered",
    "A maximum is lowered",
    "Objects with a value above the new maximum are refused.",
    "type: integer, maximum",
    [10, 5, "11"],
  ),
  minimum: limitRule(
    "minimum-raised",
    "A minimum is raised",
    "Objects with a value below the new minimum are refused.",
    "type: integer, minimum",
    [0, 1, "-1"],
  ),
  multipleOf: limitRule(
    "multiple-of-changed",
    "A number's step changes",
    "Objects with a value between the new steps are refused.",
    "type: integer, multipleOf",
    [2, 4, "1"],
  ),
  maxLength: limitRule(
    "max-length-lowered",
    "A string has to be shorter",
    "Objects with a longer string are refused.",
    "type: string, maxLength",
    [8, 4, "9"],
  ),
  minLength: limitRule(
    "min-length-raised",
    "A string has to be longer",
    "Objects with a shorter string are refused.",
    "type: string, minLength",
    [1, 2, "0"],
  ),
  maxItems: limitRule(
    "max-items-lowered",
    "A list has to be shorter",
    "Objects with a longer list are refused.",
    `${LIST}, maxItems`,
    [4, 2, "5"],
  ),
  minItems: limitRule(
    "min-items-raised",
    "A list has to be longer",
    "Objects with a shorter list are refused.",
    `${LIST}, minItems`,
    [1, 2, "0"],
  ),
  maxProperties: limitRule(
    "max-properties-lowered",
    "A map takes fewer entries",
    "Objects with more entries are refused.",
    `${MAP}, maxProperties`,
    [2, 1, "3"],
  ),
  minProperties: limitRule(
    "min-properties-raised",
    "A map needs more entries",
    "Objects with fewer entries are refused.",
    `${MAP}, minProperties`,
    [1, 2, "0"],
  ),
} as const;
