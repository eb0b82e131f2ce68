// tree-sitter's Go grammar. It takes time and address space, so it is only loaded once a Go file has to be parsed.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Language, type Node, Parser } from "web-tree-sitter";
import { once } from "../data/cache.ts";
import { messageOf, UsageError } from "../data/errors.ts";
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

const loadGoParser: () => Promise<ParseGo> = once(async (): Promise<ParseGo> => {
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

class ParserNeeded extends Error {}

let loaded: ParseGo | undefined;

/** Only for use under `withGoParser`. */
export const parseGo: ParseGo = (text, read) => {
  if (!loaded) throw new ParserNeeded();
  return loaded(text, read);
};

/** Checks are synchronous and loading isn't, so a task that turns out to need the parser is started again with it. */
export async function withGoParser<Result>(task: () => Result): Promise<Result> {
  try {
    return task();
  } catch (error) {
    if (!(error instanceof ParserNeeded)) throw error;
  }
  loaded = await loadGoParser().catch((error: unknown) => {
    throw new UsageError(
      `The Go parser can't be loaded (${messageOf(error)}). It needs about 10 GB of address space: lift ulimit -v.`,
    );
  });
  return task();
}
