import { closest } from "fastest-levenshtein";
import { UsageError } from "../data/errors.ts";
import { explanation, ruleList } from "../output/explain.ts";
import { RULES } from "../rulebook/rules.ts";

export function explainCommand(id: string | undefined): number {
  const rule = RULES.find((candidate) => candidate.id === id);
  if (id !== undefined && !rule)
    throw new UsageError(
      `Unknown rule ${id}; did you mean ${closest(
        id,
        RULES.map((known) => known.id),
      )}?`,
    );
  process.stdout.write(rule ? explanation(rule) : ruleList(RULES));
  return 0;
}
