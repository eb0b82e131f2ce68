import { type Package, repositoryAt } from "../model/package.ts";
import { readIfAble, type Tree } from "../tree/tree.ts";
import { topOf } from "../yaml/document.ts";

const VERSION_SOURCES: readonly (readonly [file: string, pattern: RegExp])[] = [
  ["VERSION", /^[ \t]*([^\s#]+)/m],
  // A value that make computes, such as $(shell git describe), says nothing.
  ["Makefile", /^(?:export +)?VERSION[ \t]*[:?]*=[ \t]*["']?(v?\d[\w.+-]*)["']?[ \t]*(?:#.*)?$/m],
];

export const VERSION_FILES: readonly string[] = VERSION_SOURCES.map(([file]) => file);

/** The repository, with the version that its own files give. */
export function repositoryPackage(tree: Tree): Package {
  for (const [file, pattern] of VERSION_SOURCES) {
    const text = readIfAble(tree, file) ?? "";
    const match = pattern.exec(text);
    if (match) return repositoryAt(topOf(file, text.slice(0, match.index).split("\n").length), match[1]);
  }
  return repositoryAt(topOf("VERSION"));
}
