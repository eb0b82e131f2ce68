// Helm's two pattern languages. Patterns come from pull requests, so they run on RE2.

import { RE2JS } from "re2js";
import { remember } from "../../data/cache.ts";
import { messageOf, Refused } from "../../data/errors.ts";
import { folderOf, nameOf } from "../../tree/paths.ts";

const literally = (character: string): string =>
  character.replace(/[^\w/ -]/, (special) => (special < "\x80" ? `\\${special}` : special));

/** Go's `filepath.Match`; with `isExtended`, also `**` and `{a,b}`, as `.Files.Glob` has. Throws for a bad pattern. */
export function globMatcher(pattern: string, isExtended: boolean): (path: string) => boolean {
  const extended: Readonly<Record<string, string>> = {
    "**": ".*",
    "{": "(?:",
    "}": ")",
    ",": pattern.includes("{") ? "|" : ",",
  };
  const source = pattern.replace(/\\.|\[[^\]]+\]|\*\*?|./gs, (token) => {
    if (token === "[" || token === "\\") throw new Error("syntax error in pattern");
    if (token.startsWith("\\")) return literally(token.slice(1));
    if (token.startsWith("[")) return isExtended ? token.replace(/^\[!/, "[^") : token;
    return (
      (isExtended ? extended[token] : undefined) ??
      (token.startsWith("*") ? "[^/]*" : token === "?" ? "[^/]" : literally(token))
    );
  });
  // Most patterns are a name or an ending, which the built-in engine matches in linear time and without being loaded.
  const isSimple = pattern.split("*").length <= 3 && !/[[{]/.test(pattern);
  const simple = isSimple ? new RegExp(`^(?:${source})$`, "s") : undefined;
  const general = simple ? undefined : RE2JS.compile(source, RE2JS.DOTALL);
  return (path) => simple?.test(path) ?? general?.matches(path) === true;
}

type IgnoreRule = (path: string, isFolder: boolean) => boolean;

function ruleOf(line: string): IgnoreRule {
  if (line.includes("**")) throw new Error("double-star (**) syntax is not supported");
  const [, negation, pattern = "", slash] = /^(!?)(.*?)(\/?)$/s.exec(line) ?? [];
  const matches = globMatcher(pattern.replace(/^\//, ""), false);
  // Unlike in .gitignore, a rule with ! ignores all that it doesn't match.
  return (path, isFolder) =>
    ((isFolder || !slash) && matches(pattern.includes("/") ? path : nameOf(path))) !== Boolean(negation);
}

/** Whether a .helmignore leaves a file out. Throws `Refused` for one that Helm refuses. */
export function helmIgnore(file: string, text: string): (path: string) => boolean {
  const rules = [...text.split("\n"), "templates/.?*"].flatMap((written, index) => {
    const line = written.trim();
    try {
      return line === "" || line.startsWith("#") ? [] : [ruleOf(line)];
    } catch (error) {
      throw new Refused(file, index + 1, messageOf(error));
    }
  });
  const folders = new Map<string, boolean>();
  const isFolderIgnored = (folder: string): boolean =>
    folder !== "" &&
    remember(folders, folder, () => isFolderIgnored(folderOf(folder)) || rules.some((rule) => rule(folder, true)));
  return (path) => isFolderIgnored(folderOf(path)) || rules.some((rule) => rule(path, false));
}
