// Which branches to run where a block's condition can't be known.

import type { Block } from "./parse.ts";

const withoutActions = (source: string): string =>
  source
    .split("{{")
    .map((part, index) =>
      index > 0 && /^-?\s*(\$\w*\s*:?=|if|else|end|fail|\/\*)/.test(part) ? part.slice(part.indexOf("}}") + 2) : part,
    )
    .join("");

export const printsSomething = (source: string): boolean => /\S/.test(withoutActions(source));

/** Whether a text has the top-level keys of a whole object. */
export const spellsObject = (text: string): boolean => /^kind:/m.test(text) && /^metadata:/m.test(text);

/** Whether output so far leaves off where a document may begin. */
export function endsBetweenDocuments(texts: readonly string[]): boolean {
  const lastLines = texts.findLast((text) => /^[ \t]*[^#\s]/m.test(text))?.split("\n") ?? [];
  return (lastLines.findLast((line) => /^\s*[^#\s]/.test(line)) ?? "---").startsWith("---");
}

/**
 * The branches of a block that hold whole objects. Those are compared as if they were rendered, however unlikely.
 * `isBetweenDocuments`: the block stands where a template's next document begins.
 */
export function branchesWithObjects(
  { sources }: Block,
  isBetweenDocuments: boolean,
): [body: boolean, otherwise: boolean] {
  const holdsObject = (source: string): boolean =>
    spellsObject(source) || (isBetweenDocuments && printsSomething(source));
  return [holdsObject(sources[0]), holdsObject(sources[1])];
}
