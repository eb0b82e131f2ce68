import { RE2JS } from "re2js";
import { remember, runCache } from "../../data/cache.ts";
import { messageOf } from "../../data/errors.ts";
import { spend } from "../budget.ts";

const compiled = runCache<string, RE2JS | Error>();

/** A Go regular expression, or why Go refuses it. */
export function compilePattern(pattern: string): RE2JS | Error {
  return remember(compiled, pattern, () => {
    try {
      return RE2JS.compile(pattern);
    } catch (error) {
      return new Error(messageOf(error).replace("error parsing regexp: ", ""));
    }
  });
}

export function isValidPattern(pattern: string): boolean {
  return !(compilePattern(pattern) instanceof Error);
}

/** Unanchored, as in Go. A pattern that doesn't compile matches nothing. */
export function matches(pattern: string, text: string): boolean {
  const regex = compilePattern(pattern);
  if (regex instanceof Error) return false;
  spend(5 + (text.length * regex.programSize()) / 256);
  return regex.test(text);
}

export function quotePattern(literal: string): string {
  return RE2JS.quote(literal);
}
