/** Accidents that a parser's own message doesn't name. */
const LIKELY_CAUSES: readonly (readonly [RegExp, string])[] = [
  [/^(<{7}|>{7}) /m, "; the file holds merge conflict markers"],
  [/^```/m, "; the file holds a Markdown code fence"],
  [/^[ -]*(\u00a0|[\w./-]+:\u00a0)/m, "; the file has a non-breaking space where a space belongs"],
];

/** Words to add to a syntax error in this text; often none. */
export function likelyCause(text: string): string {
  return LIKELY_CAUSES.find(([sign]) => sign.test(text))?.[1] ?? "";
}
