// The Go packages of one tree, and how they import each other. A file is parsed when a question first needs it.

import type { Node } from "web-tree-sitter";
import { once, perRun, remember } from "../data/cache.ts";
import { groupBy } from "../data/collections.ts";
import { folderOf, isUnder, nameOf, relativeTo } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";
import { readIfAble } from "../tree/tree.ts";
import { isGoSource } from "./files.ts";
import type { ParseGo } from "./parser.ts";

export interface Import {
  readonly path: string;
  readonly alias: string | undefined;
}

export interface Header {
  readonly packageName: string;
  readonly imports: readonly Import[];
  readonly hasError: boolean;
}

export interface GoCode {
  readonly tree: Tree;
  /** The folders that hold source, each with its files. */
  packages(): ReadonlyMap<string, readonly string[]>;
  textOf(file: string): string;
  /** Undefined for a file that is too large to read. `reader` keeps its results by content. */
  read<Result>(file: string, reader: SyntaxReader<Result>): Result | undefined;
  headerOf(file: string): Header;
  /** The folder of an import path, if it is in the repository. */
  folderOfImport(path: string): string | undefined;
  importPathOf(folder: string): string | undefined;
  /** The import path that a qualifier such as `metav1` stands for in a file. */
  importNamed(file: string, qualifier: string): string | undefined;
  /** The files in which a name may be declared: those of the qualifier's package, or else the file's own and its dot imports'. */
  scopeOf(file: string, qualifier: string | undefined): string[];
}

export type SyntaxReader<Result> = (parse: ParseGo, text: string) => Result | undefined;

/** Most files are the same on both sides, and in a replay from one change to the next. */
export function syntaxReader<Result>(read: (root: Node) => Result): SyntaxReader<Result> {
  const results = perRun(() => new Map<string, Result | undefined>());
  return (parse, text) => remember(results(), text, () => parse(text, read));
}

export const unquoted = (literal: string): string =>
  literal.startsWith("`") ? literal.slice(1, -1) : literal.slice(1, -1).replace(/\\(["\\])/g, "$1");

const readHeader = syntaxReader(
  (root): Header => ({
    packageName: root.descendantsOfType("package_clause")[0]?.firstNamedChild?.text ?? "",
    imports: root.descendantsOfType("import_spec").map((spec) => ({
      path: unquoted(spec.childForFieldName("path")?.text ?? ""),
      alias: spec.childForFieldName("name")?.text,
    })),
    hasError: root.hasError,
  }),
);

const NO_HEADER: Header = { packageName: "", imports: [], hasError: true };
const IS_NEVER_BUILT = /^\/\/(go:build| \+build) +(ignore|tools)\b/m;

/** Imports come before all other declarations, so the rest needn't be parsed. Comments are stepped over. */
function headerText(text: string): string {
  const code = text.replace(
    /"[^"\n]*"|\/\/.*|\/\*[\s\S]*?(\*\/|(?![\s\S]))|^(func|type|var|const)\b[\s\S]*/gm,
    (part) => (part.startsWith('"') ? part : ""),
  );
  return code.trim();
}

export const lastElementOf = (importPath: string): string => nameOf(importPath.replace(/\/v[2-9]\d*$/, ""));

export function goCodeOf(tree: Tree, parse: ParseGo, ships: (path: string) => boolean): GoCode {
  const textOf = (file: string): string => readIfAble(tree, file) ?? "";
  const packages = once(() =>
    groupBy(
      tree.paths().filter((path) => isGoSource(path) && ships(path)),
      folderOf,
    ),
  );
  const modules = once(() => {
    const files = tree.paths().filter((path) => nameOf(path) === "go.mod" && ships(path));
    tree.preload(files);
    const found = files.map((file) => ({
      folder: folderOf(file),
      path: /^module\s+"?([^\s"]+)/m.exec(textOf(file))?.[1] ?? "",
    }));
    return found.sort((a, b) => b.folder.length - a.folder.length);
  });
  const importPathOf = (folder: string): string | undefined => {
    const home = modules().find((module) => module.folder === folder || isUnder(module.folder, folder));
    return home && [home.path, relativeTo(home.folder, folder)].filter(Boolean).join("/");
  };
  const folders = once(() => new Map([...packages().keys()].map((folder) => [importPathOf(folder), folder])));
  const filesIn = (path: string | undefined): readonly string[] =>
    (path && packages().get(folders().get(path) ?? "\0")) || [];
  const headers = new Map<string, Header>();
  const headerOf = (file: string): Header =>
    remember(headers, file, () =>
      IS_NEVER_BUILT.test(textOf(file).slice(0, 4000))
        ? { ...NO_HEADER, hasError: false }
        : (readHeader(parse, headerText(textOf(file))) ?? NO_HEADER),
    );
  const importNamed = (file: string, qualifier: string): string | undefined => {
    const { imports } = headerOf(file);
    const isNamed = ({ path, alias }: Import): boolean =>
      alias ? alias === qualifier : [lastElementOf(path), nameOf(path)].includes(qualifier);
    // A package's name needn't be its folder's.
    const declaresName = ({ path, alias }: Import): boolean =>
      !alias &&
      filesIn(path)
        .slice(0, 2)
        .some((other) => headerOf(other).packageName === qualifier);
    return (imports.find(isNamed) ?? imports.find(declaresName))?.path;
  };
  return {
    tree,
    packages,
    textOf,
    read: (file, reader) => reader(parse, textOf(file)),
    headerOf,
    folderOfImport: (path) => folders().get(path),
    importPathOf,
    importNamed,
    scopeOf(file, qualifier) {
      const dotted = (): readonly string[] =>
        headerOf(file).imports.flatMap(({ alias, path }) => (alias === "." ? filesIn(path) : []));
      const files = qualifier
        ? [...filesIn(importNamed(file, qualifier))]
        : [...(packages().get(folderOf(file)) ?? []), ...dotted()];
      tree.preload(files);
      return files;
    },
  };
}
