import type { Json } from "../data/json.ts";
import type { Finding, Rule, Statement } from "../model/finding.ts";
import type { Where } from "../model/rule.ts";

/** How the releases worded a rule's findings. */
export interface Wording<Facts extends object = object> {
  readonly rule: Rule;
  text(facts: Facts, at: Where, released: ReleasedWords): string;
  /** The data behind a text that may be cut short. */
  extent?(facts: Facts, released: ReleasedWords): Json | undefined;
}

/** For a rule whose facts hold another finding. */
export interface ReleasedWords {
  text(statement: Statement, at: Where): string;
  extent(statement: Statement): Json | undefined;
  /** With its context. */
  whole(finding: Finding): string;
}

/** Facts are typed by their rule, so a change to them that would lose a stored fingerprint doesn't compile. */
export function worded<Facts extends object>(
  rule: Rule<Facts>,
  text: Wording<NoInfer<Facts>>["text"],
  extent?: Wording<NoInfer<Facts>>["extent"],
): Wording {
  return { rule, text, ...(extent && { extent }) };
}
