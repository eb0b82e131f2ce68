// What a message says of a keyword or a rule that changed.

import { closest } from "fastest-levenshtein";
import { missingFrom } from "../../data/collections.ts";
import { canonical, type Json } from "../../data/json.ts";
import { asCode, counted, excerpt, listed, oneLine, shown } from "../../data/words.ts";
import type { Rule } from "../../model/rule.ts";
import { Undecided, withinBudget } from "../../schema/budget.ts";
import { type CelRule, EMBEDDED, LIST_KEYS, LIST_TYPE, RULES, type Schema } from "../../schema/schema.ts";
import { type Constraint, ownFormula } from "../../schema/witness/from-schema.ts";
import { holds } from "../../schema/witness/holds.ts";
import type { NodePair } from "./node-pair.ts";
import * as rules from "./schema-rules.ts";

type LimitKeyword = keyof typeof rules.LIMIT_RULES;
export type Description = readonly [rule: Rule, change: string, extent?: Json, knownAs?: string];

const LONGEST_CODE = 700;

const UNITS: Readonly<Record<string, readonly [string, string?]>> = {
  Length: ["character"],
  Items: ["item"],
  Properties: ["entry", "entries"],
};
/** Keywords that change what another keyword demands. */
export const COMPANIONS: Readonly<Record<string, string>> = {
  minimum: "exclusiveMinimum",
  maximum: "exclusiveMaximum",
  [LIST_TYPE]: LIST_KEYS,
};

function limitWords(schema: Schema, keyword: LimitKeyword): string | undefined {
  const value = schema.limit(keyword);
  if (value === undefined) return undefined;
  if (keyword === "multipleOf") return `multiples of ${value}`;
  const isUpper = keyword.startsWith("max");
  if (schema.raw[COMPANIONS[keyword] ?? ""] === true) return `${isUpper ? "less" : "more"} than ${value}`;
  const unit = UNITS[keyword.slice(3)];
  return `${isUpper ? "at most" : "at least"} ${unit ? counted(value, ...unit) : value}`;
}

/** "now allows at most 10; it allowed 5". Undefined for a keyword that is no limit. */
export function limitChange({ base, head }: NodePair, keyword: string): string | undefined {
  if (!Object.hasOwn(rules.LIMIT_RULES, keyword)) return undefined;
  const [before, after] = [base, head].map((schema) => limitWords(schema, keyword as LimitKeyword));
  const verb = keyword.startsWith("min") ? "need" : "allow";
  if (after === undefined) return `no longer has a ${keyword}; it ${verb}ed ${before}`;
  const was =
    before === undefined
      ? "it had no such limit"
      : `it ${verb}ed ${before.replace(/^at (most|least) /, "").replace(/ [a-z]+$/, "")}`;
  return `now ${verb}s ${keyword === "multipleOf" ? "only " : ""}${after}; ${was}`;
}

/** A rule whole, by its own message too. One that is very long is shown from where it leaves the base's nearest. */
export function ruleWords({ base }: NodePair, { source, message }: CelRule): string {
  const flat = (text: string): string => oneLine(text, Number.POSITIVE_INFINITY);
  const text = flat(source);
  const former =
    text.length > LONGEST_CODE && base.rules.length > 0
      ? closest(
          text.slice(0, 5000),
          base.rules.map((old) => flat(old.source).slice(0, 5000)),
        )
      : "";
  const code = asCode(excerpt(text, former, LONGEST_CODE));
  return message ? `"${oneLine(message, 300).replace(/\.$/, "")}", that is ${code}` : code;
}

/** For a rule that refuses `what`. */
export function describeRule(kind: Rule, node: NodePair, rule: CelRule, what: string): Description {
  const words = (shownRule: string): string => `must now satisfy ${shownRule}, which refuses ${what}.`;
  return [kind, words(ruleWords(node, rule)), rule.source, words(oneLine(rule.source))];
}

function describeEnum({ base, head }: NodePair, lost: Json): Description {
  const allowed = head.enum ?? [];
  if (!base.enum)
    return [rules.enumAdded, `now allows only ${listed(allowed.map(shown))}; ${shown(lost)} was valid.`, allowed];
  const gone = missingFrom(allowed.map(canonical), base.enum.map(canonical)).map((text): Json => JSON.parse(text));
  const wereValid = withinBudget(() => gone.filter((value) => holds(ownFormula(base), value)));
  const refused = wereValid instanceof Undecided ? gone : wereValid;
  return [rules.enumNarrowed, `no longer allows ${listed(refused.map(shown), 12)}.`, refused];
}

export function describe(node: NodePair, [keyword, index]: Constraint["at"], lost: Json): Description {
  const { base, head } = node;
  const example =
    typeof lost === "object" && lost !== null ? "an object that was valid" : `${shown(lost)}, which was valid`;
  if (keyword in rules.LIMIT_RULES)
    return [rules.LIMIT_RULES[keyword as LimitKeyword], `${limitChange(node, keyword)}.`];
  switch (keyword) {
    case "enum":
      return describeEnum(node, lost);
    case "required":
      return [
        rules.requiredAdded,
        node.base.properties.has(head.required[index as number] ?? "")
          ? "is now required."
          : "is new and required, and has no default.",
      ];
    case "pattern": {
      const words = (pattern: string): string => `must now match ${pattern}, which refuses ${example}.`;
      const { pattern = "" } = head;
      const code = asCode(excerpt(pattern, base.pattern ?? "", LONGEST_CODE));
      return [rules.patternNarrowed, words(code), pattern, words(oneLine(pattern, 100))];
    }
    case "format":
      return [rules.formatNarrowed, `must now have the format ${head.format}, which refuses ${example}.`];
    case LIST_TYPE:
      return [
        rules.duplicatesRefused,
        `now refuses ${head.uniqueBy?.length ? `items with the same ${listed(head.uniqueBy)}` : "repeated items"}.`,
        head.uniqueBy,
      ];
    case RULES:
      return describeRule(rules.celNarrowed, node, head.rules[index as number] as CelRule, example);
    case EMBEDDED:
      return [rules.combinatorNarrowed, "is now an embedded resource, so it needs apiVersion and kind."];
    default:
      return [rules.combinatorNarrowed, `now refuses, by its ${keyword}, ${example}.`, head.raw[keyword]];
  }
}
