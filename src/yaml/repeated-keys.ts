import { EVENT_ID, getScalarValue, parseEvents } from "js-yaml";
import { LIMITS } from "../data/limits.ts";
import { isPlainBlocks, lineFinder } from "./document.ts";
import type { Chunk } from "./split.ts";
import { splitDocuments } from "./split.ts";

export interface RepeatedKey {
  readonly key: string;
  readonly offset: number;
}

/** In one document that parses. */
export function repeatedKeysOf(chunk: Chunk): RepeatedKey[] {
  // The block reader gives up at a repeated key, so what it has read has none.
  if (chunk.syntax === "json" || isPlainBlocks(chunk)) return [];
  const open: { readonly keys: Set<string> | undefined; children: number }[] = [];
  const found: RepeatedKey[] = [];
  for (const event of parseEvents(chunk.text, { maxDepth: LIMITS.nesting })) {
    const parent = open.at(-1);
    if (event.type === EVENT_ID.POP) {
      open.pop();
      continue;
    }
    if (parent && parent.children++ % 2 === 0 && parent.keys && event.type === EVENT_ID.SCALAR) {
      const key = getScalarValue(chunk.text, event);
      if (parent.keys.has(key) && key !== "<<") found.push({ key, offset: chunk.offset + event.valueStart });
      parent.keys.add(key);
    }
    if (event.type !== EVENT_ID.SCALAR && event.type !== EVENT_ID.ALIAS)
      open.push({ keys: event.type === EVENT_ID.MAPPING ? new Set() : undefined, children: 0 });
  }
  return found;
}

export function repeatedKeysIn(file: string, text: string): { key: string; line: number }[] {
  const lineAt = lineFinder(file, text);
  return splitDocuments(file, text).flatMap((chunk) => {
    try {
      return repeatedKeysOf(chunk).map(({ key, offset }) => ({ key, line: lineAt(offset).line }));
    } catch {
      return []; // A document that doesn't parse is reported as that.
    }
  });
}
