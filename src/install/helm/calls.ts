// Which templates a piece of source calls, as far as its text tells.

import { perObject, remember } from "../../data/cache.ts";
import { groupBy } from "../../data/collections.ts";
import type { TemplateSet } from "./render.ts";

type Definitions = TemplateSet["definitions"];

/** A whole file is called by a path that ends in `/templates/` and its name, of which only the name is written out. */
const byCalledName = perObject((definitions: Definitions) =>
  groupBy(definitions, ([name]) => name.replace(/^.*?\/templates(?=\/)/, "")),
);

/** Extends a test on source text to all that the text calls. */
export function throughCalls(definitions: Definitions, test: (source: string) => boolean): (source: string) => boolean {
  const known = new Map<string, boolean>();
  const calledIn = (source: string): string[] =>
    [...source.matchAll(/\b(?:include|template)\s[^"}]{0,80}"([^"]+)"/g)].flatMap(([, name = ""]) =>
      (byCalledName(definitions).get(name) ?? []).map(([, called]) => called.source),
    );
  return (source) =>
    remember(known, source, () => {
      const reached = new Set([source]);
      for (const text of reached) {
        if (known.get(text) ?? test(text)) return true;
        if (!known.has(text)) for (const called of calledIn(text)) reached.add(called);
      }
      for (const text of reached) known.set(text, false);
      return false;
    });
}
