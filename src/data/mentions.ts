import { groupBy } from "./collections.ts";

const LONGEST_NAME = 253;
const NAME_CHARACTER = /[\w.-]/;

/** Whether a text spells out one of many DNS names. The text is searched once for each domain, not for each name. */
export function mentionFinder(names: Iterable<string>): (text: string) => boolean {
  const byDomain = [...groupBy(names, (name) => name.split(".").slice(-2).join("."))].map(
    ([domain, some]) => [domain, new Set(some)] as const,
  );
  return (text) =>
    byDomain.some(([domain, known]) => {
      for (let at = domain ? text.indexOf(domain) : -1; at >= 0; at = text.indexOf(domain, at + 1)) {
        for (let start = at; at - start <= LONGEST_NAME; start--) {
          if (known.has(text.slice(start, at + domain.length))) return true;
          if (!NAME_CHARACTER.test(text[start - 1] ?? "")) break;
        }
      }
      return false;
    });
}
