// tree-sitter's Go grammar. Loading it is the one asynchronous step of a run, so it comes before the sequence.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Language, type Node, Parser } from "web-tree-sitter";
import { once } from "../data/cache.ts";
import { LIMITS } from "../data/limits.ts";

/** The bundle's folder, set by scripts/bundle.mjs. */
declare const UPGATE_DIST: string | undefined;

/** Syntax lives outside JavaScript's heap and is freed after `read`, which must keep none. Undefined: past the limits. */
export type ParseGo = <Result>(text: string, read: (root: Node) => Result) => Result | undefined;

function wasmOf(library: string): Buffer {
  return readFileSync(
    typeof UPGATE_DIST === "string"
      ? join(UPGATE_DIST, "libraries", `${library}.wasm`)
      : createRequire(import.meta.url).resolve(`${library}/${library}.wasm`),
  );
}

export const loadGoParser: () => Promise<ParseGo> = once(async (): Promise<ParseGo> => {
  await Parser.init({ wasmBinary: wasmOf("web-tree-sitter") });
  const parser = new Parser().setLanguage(await Language.load(wasmOf("tree-sitter-go")));
  return (text, read) => {
    if (text.length > LIMITS.goFileBytes) return undefined;
    // The parser reports after every hundred of its steps.
    let steps = 0;
    const progressCallback = (): boolean => {
      steps += 100;
      return steps > LIMITS.goParserSteps;
    };
    // The grammar wants the last declaration to end its line.
    const tree = parser.parse(`${text}\n`, null, { progressCallback });
    if (!tree) return void parser.reset();
    try {
      return read(tree.rootNode);
    } finally {
      tree.delete();
    }
  };
});
