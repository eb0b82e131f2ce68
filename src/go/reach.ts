// Whether a program can get to a function. It goes by names, so it errs towards yes: any namesake counts as a call.

import { remember } from "../data/cache.ts";
import { folderOf } from "../tree/paths.ts";
import type { GoCode } from "./module.ts";
import type { Enclosing } from "./written.ts";

interface Mention {
  readonly file: string;
  /** The plain function that it stands in. Methods and package-level values are taken as always reached. */
  readonly within: string | undefined;
}

const MOST_CALLERS = 30;

function mentionsIn(file: string, text: string, name: string): Mention[] {
  const tokens = new RegExp(String.raw`^\s*//.*|^func (\([^)]*\) )?(\w+)|^(\}|var|const)|\b(${name})\b`, "gm");
  const mentions: Mention[] = [];
  let within: string | undefined;
  for (const [, receiver, opened, closed, mention] of text.matchAll(tokens)) {
    if (opened || closed) within = receiver ? undefined : opened;
    if (mention) mentions.push({ file, within });
  }
  return mentions;
}

/** `all` are the files of every program; the answer is for one program's. */
export function reachIn(
  code: GoCode,
  all: readonly string[],
): (files: ReadonlySet<string>, home: string, target: Enclosing) => boolean {
  const known = new Map<string, Mention[]>();
  const mentionsOf = (folder: string, { name, isMethod }: Enclosing): Mention[] =>
    remember(known, `${folder} ${isMethod} ${name}`, () => {
      const canSee = (file: string): boolean =>
        isMethod ||
        folderOf(file) === folder ||
        code.headerOf(file).imports.some(({ path }) => code.folderOfImport(path) === folder);
      return all
        .filter((file) => canSee(file) && code.textOf(file).includes(name))
        .flatMap((file) => mentionsIn(file, code.textOf(file), name));
    });
  return (files, home, target) => {
    const pending = new Map([["", { folder: folderOf(home), ...target }]]);
    for (const { folder, name, isMethod } of pending.values()) {
      if (pending.size > MOST_CALLERS || !/^\w+$/.test(name) || (!isMethod && /^(main|init)$/.test(name))) return true;
      for (const { file, within } of mentionsOf(folder, { name, isMethod }).filter((mention) =>
        files.has(mention.file),
      )) {
        if (within === undefined) return true;
        pending.set(`${folderOf(file)} ${within}`, { folder: folderOf(file), name: within, isMethod: false });
      }
    }
    return false;
  };
}
