import { RE2JS } from "re2js";
import { perRun, remember } from "../../data/cache.ts";
import { messageOf } from "../../data/errors.ts";
import { spend } from "../budget.ts";

const LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
export const DNS_LABEL = `^${LABEL}$`;
export const DNS_SUBDOMAIN = String.raw`^${LABEL}(\.${LABEL})*$`;

// Every witness has a name to check, and most have no other pattern, so RE2 needn't be loaded for it.
const NAME = new RegExp(DNS_SUBDOMAIN);
const LONGEST_NAME = 253;

const compiled = perRun(() => new Map<string, RE2JS | Error>());

/** A Go regular expression, or why Go refuses it. */
export function compilePattern(pattern: string): RE2JS | Error {
  return remember(compiled(), pattern, () => {
    try {
      return RE2JS.compile(pattern);
    } catch (error) {
      return new Error(messageOf(error).replace("error parsing regexp: ", ""));
    }
  });
}

export function isValidPattern(pattern: string): boolean {
  return pattern === DNS_SUBDOMAIN || !(compilePattern(pattern) instanceof Error);
}

/** Unanchored, as in Go. A pattern that doesn't compile matches nothing. */
export function matches(pattern: string, text: string): boolean {
  if (pattern === DNS_SUBDOMAIN && text.length <= LONGEST_NAME) return NAME.test(text);
  const regex = compilePattern(pattern);
  if (regex instanceof Error) return false;
  spend(5 + (text.length * regex.programSize()) / 256);
  return regex.test(text);
}

export function quotePattern(literal: string): string {
  return RE2JS.quote(literal);
}

/** The pattern for a whole text whose part after `skipped` characters matches. Only for one whose sole `^` opens it. */
export function patternAfter(skipped: number, pattern: string): string | undefined {
  if (!/^\^[^*+?{]/.test(pattern) || /\\[AbBQ]|\[:|\[\^?\]/.test(pattern)) return undefined;
  const bare = pattern.slice(1).replace(/\\.|\[(\\.|[^\]\\])*\]/gs, "x");
  let depth = 0;
  for (const character of bare) {
    depth += Number(character === "(") - Number(character === ")");
    if (character === "^" || (character === "|" && depth === 0)) return undefined;
  }
  return `^(?s:.{${skipped}})${pattern.slice(1)}`;
}
