import { missingFrom } from "../../data/collections.ts";
import { canonical, get, type Json } from "../../data/json.ts";
import { counted, listed, oneLine, shown } from "../../data/words.ts";
import type { Finding } from "../../model/finding.ts";
import type { Rule } from "../../model/rule.ts";
import { Undecided, withinBudget } from "../../schema/budget.ts";
import { isTransition } from "../../schema/cel/rule.ts";
import { sameKeyword } from "../../schema/meaning.ts";
import { type CelRule, EMBEDDED, LIST_KEYS, LIST_TYPE, RULES, type Schema } from "../../schema/schema.ts";
import { not } from "../../schema/witness/formula.ts";
import { type Constraint, constraintsOf, ownFormula } from "../../schema/witness/from-schema.ts";
import { holds } from "../../schema/witness/holds.ts";
import { type FieldDetails, findingAt, type NodePair } from "./node-pair.ts";
import { type Proof, prove } from "./proof.ts";
import * as rules from "./schema-rules.ts";
import { proveUpdate } from "./updates.ts";

type LimitKeyword = keyof typeof rules.LIMIT_RULES;
type Description = readonly [rule: Rule, change: string, extent?: Json];

const UNITS: Readonly<Record<string, readonly [string, string?]>> = {
  Length: ["character"],
  Items: ["item"],
  Properties: ["entry", "entries"],
};
/** Keywords that change what another keyword demands. */
const COMPANIONS: Readonly<Record<string, string>> = {
  minimum: "exclusiveMinimum",
  maximum: "exclusiveMaximum",
  [LIST_TYPE]: LIST_KEYS,
};
/** Keywords whose demand also depends on which fields there are, and on their defaults. */
const SEES_CHILDREN = new Set([RULES, LIST_TYPE, "minProperties", "maxProperties", "allOf", "anyOf", "oneOf", "not"]);

function limitWords(schema: Schema, keyword: LimitKeyword): string | undefined {
  const value = schema.limit(keyword);
  if (value === undefined) return undefined;
  if (keyword === "multipleOf") return `multiples of ${value}`;
  const isUpper = keyword.startsWith("max");
  if (schema.raw[COMPANIONS[keyword] ?? ""] === true) return `${isUpper ? "less" : "more"} than ${value}`;
  const unit = UNITS[keyword.slice(3)];
  return `${isUpper ? "at most" : "at least"} ${unit ? counted(value, ...unit) : value}`;
}

function describeLimit({ base, head }: NodePair, keyword: LimitKeyword): Description {
  const [before, after] = [limitWords(base, keyword), limitWords(head, keyword) as string];
  const verb = keyword.startsWith("min") ? "need" : "allow";
  const was =
    before === undefined
      ? "it had no such limit"
      : `it ${verb}ed ${before.replace(/^at (most|least) /, "").replace(/ [a-z]+$/, "")}`;
  return [rules.LIMIT_RULES[keyword], `now ${verb}s ${keyword === "multipleOf" ? "only " : ""}${after}; ${was}.`];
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

function describe(node: NodePair, [keyword, index]: Constraint["at"], lost: Json): Description {
  const { head } = node;
  const example =
    typeof lost === "object" && lost !== null ? "an object that was valid" : `${shown(lost)}, which was valid`;
  if (keyword in rules.LIMIT_RULES) return describeLimit(node, keyword as LimitKeyword);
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
    case "pattern":
      return [
        rules.patternNarrowed,
        `must now match ${oneLine(head.pattern ?? "", 100)}, which refuses ${example}.`,
        head.pattern,
      ];
    case "format":
      return [rules.formatNarrowed, `must now have the format ${head.format}, which refuses ${example}.`];
    case LIST_TYPE:
      return [
        rules.duplicatesRefused,
        `now refuses ${head.uniqueBy?.length ? `items with the same ${listed(head.uniqueBy)}` : "repeated items"}.`,
        head.uniqueBy,
      ];
    case RULES: {
      const source = head.rules[index as number]?.source ?? "";
      return [rules.celNarrowed, `must now satisfy ${oneLine(source)}, which refuses ${example}.`, source];
    }
    case EMBEDDED:
      return [rules.combinatorNarrowed, "is now an embedded resource, so it needs apiVersion and kind."];
    default:
      return [rules.combinatorNarrowed, `now refuses, by its ${keyword}, ${example}.`, head.raw[keyword]];
  }
}

function findingFor(
  node: NodePair,
  proof: Proof,
  what: string,
  where: FieldDetails,
  described: (lost: Json) => Description,
): Finding[] {
  if (proof.result === "safe") return [];
  if (proof.result === "undecided")
    return [
      findingAt(rules.undecided, node, `has ${what}; upgate can't tell if that is safe: ${proof.reason}.`, where),
    ];
  const [rule, change, extent] = described(proof.value);
  return [findingAt(rule, node, change, { ...where, extent, witness: proof.witness })];
}

const hasRule = (schema: Schema, rule: CelRule | undefined): boolean =>
  schema.rules.some(
    ({ source, optionalOldSelf }) => source === rule?.source && optionalOldSelf === rule.optionalOldSelf,
  );

function isUnchanged({ base, head }: NodePair, [keyword, index]: Constraint["at"], isReshaped: boolean): boolean {
  // A required field that loses its default or its null is judged at the field.
  if (keyword === "required") return base.required.includes(head.required[index as number] as string);
  if (isReshaped && SEES_CHILDREN.has(keyword)) return false;
  if (keyword === RULES) return hasRule(base, head.rules[index as number]);
  return [keyword, COMPANIONS[keyword] ?? keyword].every((name) => sameKeyword(base.raw, head.raw, name));
}

/** The head's demands at a node that refuse something the base took. `isReshaped`: fields or defaults below it changed. */
export function* lostToConstraints(node: NodePair, isReshaped: boolean): Iterable<Finding> {
  const { base, head } = node;
  const refusing = new Set<number>();
  for (const { at, formula } of constraintsOf(head, { shape: base, schema: head })) {
    if (isUnchanged(node, at, isReshaped)) continue;
    const [keyword, index] = at;
    const proof = prove(node, () => not(formula()));
    const rule = keyword === RULES ? head.rules[index as number] : undefined;
    // An old rule is only looked at again because its neighbours changed; they have findings of their own.
    if (proof.result === "undecided" && isUnchanged(node, at, false)) continue;
    if (rule && proof.result === "lost") refusing.add(index as number);
    const companion = COMPANIONS[keyword];
    const changed = companion && sameKeyword(base.raw, head.raw, keyword) ? [companion] : at;
    const where = {
      keyword: changed,
      extent: rule?.source ?? head.raw[keyword],
      ...(keyword === "required" && { field: head.required[index as number] }),
    };
    yield* findingFor(node, proof, rule ? `a new rule, ${oneLine(rule.source)}` : `another ${keyword}`, where, (lost) =>
      describe(node, at, lost),
    );
  }
  for (const [index, rule] of head.rules.entries()) {
    if (!isTransition(rule) || hasRule(base, rule) || refusing.has(index)) continue;
    const edit = (pair: Json): string => {
      const [old, now] = [get(pair, "oldSelf"), get(pair, "self")];
      return typeof old === "object" ? "an update that was allowed" : `an update from ${shown(old)} to ${shown(now)}`;
    };
    yield* findingFor(
      node,
      proveUpdate(node, rule),
      `a new rule on updates, ${oneLine(rule.source)}`,
      { keyword: [RULES, index, "rule"], extent: rule.source },
      (pair) => [
        rules.updateRefused,
        `must now satisfy ${oneLine(rule.source)}, which refuses ${edit(pair)}.`,
        rule.source,
      ],
    );
  }
}
