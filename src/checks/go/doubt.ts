// Why a declaration that wasn't found may still be there.

import { once } from "../../data/cache.ts";
import { groupBy, missingFrom, unique } from "../../data/collections.ts";
import { HOLE, isKnown } from "../../go/constants.ts";
import { readHasError } from "../../go/declarations.ts";
import type { GoCode } from "../../go/module.ts";
import type { GoDeclaration, Program } from "../../go/programs.ts";
import { matches, quotePattern } from "../../schema/pattern/regex.ts";
import { folderOf, nameOf } from "../../tree/paths.ts";

/** One program on both sides. */
export interface ProgramPair {
  readonly old: Program;
  readonly now: Program;
  readonly base: GoCode;
  readonly head: GoCode;
  /** The Go files that the change edits. */
  readonly changed: readonly string[];
}

/** These libraries name flags after the fields of a struct, so no text in the program need spell one. */
const FLAGS_FROM_STRUCTS =
  /^github\.com\/(alecthomas\/kong|jessevdk\/go-flags|alexflint\/go-arg|ardanlabs\/conf|\w+\/sflags)\b/;

function fits(pattern: string, name: string): boolean {
  return matches(`^${pattern.split(HOLE).map(quotePattern).join(".*")}$`, name);
}

function linesWithLiterals(code: GoCode, file: string): string[] {
  return code
    .textOf(file)
    .split("\n")
    .map((line) => line.replace(/\s+/g, ""))
    .filter((line) => !line.startsWith("//") && line.includes('"'));
}

/** The changed files are read once, however many declarations are gone. */
export function doubtFinder({
  old,
  now,
  base,
  head,
  changed,
}: ProgramPair): (gone: GoDeclaration) => string | undefined {
  const spellingOf = ({ kind, name, spelling }: GoDeclaration): string => `${kind} ${name} ${spelling}`;
  const known = new Set(old.declarations.map(spellingOf));
  const isPlain = ({ kind }: GoDeclaration): boolean => kind === "flag" || kind === "gate" || kind === "metric";
  const newlyBuilt = now.declarations.filter((one) => !isKnown(one.name) && !known.has(spellingOf(one)));
  const own = changed.filter(
    (file) => head.tree.id(file) !== undefined && (now.files.has(file) || old.files.has(file)),
  );
  const unparsed = once(() =>
    own.filter((file) => head.headerOf(file).hasError || head.read(file, readHasError) !== false),
  );
  const structLibrary = once(
    () => own.flatMap((file) => head.headerOf(file).imports).find(({ path }) => FLAGS_FROM_STRUCTS.test(path))?.path,
  );
  const newLiterals = once(() => {
    const formerLines = new Set(changed.flatMap((file) => linesWithLiterals(base, file)));
    const found = own.flatMap((file) =>
      linesWithLiterals(head, file)
        .filter((line) => !formerLines.has(line))
        .flatMap((line) => line.split('"').slice(1, -1))
        .map((literal) => ({ literal, file })),
    );
    return groupBy(found, ({ literal }) => literal);
  });
  const importsIn = (code: GoCode, { files }: Program): string[] =>
    changed.filter((file) => files.has(file)).flatMap((file) => code.headerOf(file).imports.map(({ path }) => path));
  const newForeignImports = once(() =>
    missingFrom(importsIn(base, old), importsIn(head, now)).filter((path) => head.folderOfImport(path) === undefined),
  );
  /** The package of another module that takes the place of one of the program's own. */
  const heirOf = ({ file }: GoDeclaration): string | undefined =>
    [...now.files].some((other) => folderOf(other) === folderOf(file))
      ? undefined
      : newForeignImports().find((path) => nameOf(path) === nameOf(folderOf(file)));
  return (gone) => {
    const { kind, name, spelling, table } = gone;
    const built = newlyBuilt.find((one) => one.kind === kind && one.table === table && fits(one.name, name));
    if (built) return `${built.file}:${built.line} builds a name at run time`;
    const broken = unparsed().find(
      (file) =>
        head.headerOf(file).hasError || [`"${name}"`, spelling].some((text) => head.textOf(file).includes(text)),
    );
    if (broken) return `${broken} doesn't parse`;
    const heir = heirOf(gone);
    if (heir) return `its package gives way to ${heir}, which isn't in the repository`;
    const library = kind === "flag" ? structLibrary() : undefined;
    if (library) return `the program declares flags with ${library}, which upgate doesn't read`;
    const rewritten = isPlain(gone) || kind === "lock" ? newLiterals().get(name)?.[0].file : undefined;
    return rewritten && `${rewritten} now names it in a way that upgate doesn't read`;
  };
}

const REGISTERS_FLAGS = /\b(\w+)\.\w+\((?:[^()\n]*, *)?(?:p?flag\.CommandLine|fs|flagSet)[,)]/g;

/** A package of another module that the program newly hands its flag set to. It may declare any flag. */
export function newRegistrar({ now, base, head, changed }: ProgramPair): string | undefined {
  const registrars = changed
    .filter((file) => now.files.has(file))
    .flatMap((file) =>
      [...head.textOf(file).matchAll(REGISTERS_FLAGS)]
        .filter(([call]) => !base.textOf(file).includes(call))
        .flatMap(([, qualifier = ""]) => head.importNamed(file, qualifier) ?? []),
    );
  return registrars.find((path) => head.folderOfImport(path) === undefined && !/pflag|klog/.test(path));
}

const DEFINITION = /^\s*(?:const |var )?(\w+)\s*(?:string\s*)?=\s*"/;

/** Projects remove finalizers with helpers of their own, so any use but adding or looking for one may be a removal. */
export function mayStillRemove(finalizer: string, programs: readonly Program[], code: GoCode): boolean {
  if (
    programs.some(({ declarations }) =>
      declarations.some(({ kind, name }) => kind === "finalizer" && name === finalizer),
    )
  )
    return true;
  const texts = unique(programs.flatMap(({ files }) => [...files])).map(code.textOf);
  const linesWith = (word: string): string[] =>
    texts
      .filter((text) => text.includes(word))
      .flatMap((text) => text.split("\n"))
      .filter((line) => line.includes(word) && !/^\s*\/\//.test(line));
  const literals = linesWith(`"${finalizer}"`);
  const constants = literals.flatMap((line) => DEFINITION.exec(line)?.[1] ?? []);
  const uses = constants.flatMap((name) =>
    linesWith(name).filter((line) => new RegExp(String.raw`\b${name}\b`).test(line)),
  );
  return [...literals, ...uses].some((line) => !DEFINITION.test(line) && !/(Add|Contains|Has)Finalizer/i.test(line));
}
