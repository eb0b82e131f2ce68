// A program is a main package and all that it imports from the repository, with what those files declare.

import { unique, uniqueBy } from "../data/collections.ts";
import { isProgramForUsers } from "../data/conventions.ts";
import { folderOf } from "../tree/paths.ts";
import type { Constant } from "./constants.ts";
import { constantOf, isKnown } from "./constants.ts";
import type { CallSite, Written } from "./declarations.ts";
import { callsOf, readDeclarations } from "./declarations.ts";
import type { GoExpr } from "./expressions.ts";
import { mayDeclare, mayNameLock } from "./files.ts";
import type { GoCode } from "./module.ts";
import { lastElementOf } from "./module.ts";
import { reachIn } from "./reach.ts";
import type { DeclarationKind, DeclarationTraits, Enclosing } from "./written.ts";

export interface GoDeclaration extends DeclarationTraits {
  /** With a `HOLE` for each part that is built at run time. */
  readonly name: string;
  readonly spelling: string;
  /** As users would write it; undefined if it isn't a constant. */
  readonly default: string | undefined;
  readonly file: string;
  readonly line: number;
}

export interface Program {
  readonly folder: string;
  /** Its folder or, at the top of the repository and in `cmd`, its module's last element. */
  readonly name: string;
  readonly mainFile: string;
  readonly files: ReadonlySet<string>;
  readonly declarations: readonly GoDeclaration[];
}

/** Defaults, tables and finalizers lie in many files, so they are only read where a change could have altered them. */
export interface ReadingScope {
  /** The packages whose settings are read. */
  readonly folders: ReadonlySet<string>;
  readonly hasFinalizers: boolean;
}

export const FLAGS_ONLY: ReadingScope = { folders: new Set(), hasFinalizers: false };

const isFinalizer = (kind: DeclarationKind): boolean => kind === "finalizer" || kind === "added finalizer";

const mayHoldSettings = (text: string): boolean =>
  /default|feature|gates|supported|valid[A-Z]|allowed|accepted|available/i.test(text);

/** Helpers that pass a name on, such as `newCounter(name)`, are followed to their callers this many times. */
const MOST_HELPERS = 3;
const MOST_CALLERS = 2000;

function filesOf(code: GoCode, main: string): Set<string> {
  const [folders, files] = [new Set([main]), new Set<string>()];
  for (const folder of folders) {
    for (const file of code.packages().get(folder) ?? []) {
      const { packageName, imports, hasError } = code.headerOf(file);
      if (!hasError && (packageName === "" || (packageName === "main") !== (folder === main))) continue;
      files.add(file);
      for (const { path } of imports) folders.add(code.folderOfImport(path) ?? main);
    }
  }
  return files;
}

export function durationWords(nanoseconds: number): string {
  const [unit, size] = Object.entries({ h: 36e11, m: 6e10, s: 1e9, ms: 1e6 }).find(
    ([, step]) => nanoseconds % step === 0,
  ) ?? ["ns", 1];
  return nanoseconds === 0 ? "0s" : `${nanoseconds / size}${unit}`;
}

function usesParameter(expr: GoExpr): boolean {
  const parts =
    expr.is === "call"
      ? expr.args
      : expr.is === "list"
        ? expr.items
        : expr.is === "operation"
          ? [expr.left, expr.right]
          : [];
  return expr.is === "parameter" || parts.some(usesParameter);
}

/** A place where a declaration gets its arguments, and the functions through which it is reached from there. */
interface DeclaringCall extends Pick<CallSite, "line" | "within" | "spelling"> {
  readonly file: string;
  readonly parameters: readonly Constant[];
}

/** What a tree declares, whichever program it ends up in. */
function declarationsIn(
  code: GoCode,
  files: readonly string[],
  scope: ReadingScope,
): (GoDeclaration & Pick<DeclaringCall, "within">)[] {
  const callersOf = (home: string, { name, isMethod }: Enclosing): (CallSite & { file: string })[] =>
    files
      .filter((file) => code.textOf(file).includes(`${name}(`))
      .flatMap((file) => (code.read(file, callsOf(name)) ?? []).map((call) => ({ ...call, file })))
      .filter(({ file, receiver }) => (isMethod ? receiver !== undefined : code.scopeOf(file, receiver).includes(home)))
      // A wrapper's method may be named like the library's own, whose calls declare a flag by themselves.
      .filter(
        ({ file, line }) =>
          !isMethod || !code.read(file, readDeclarations)?.some((own) => own.kind === "flag" && own.line === line),
      );

  function usesOf(
    file: string,
    site: Omit<DeclaringCall, "file" | "parameters">,
    exprs: readonly GoExpr[],
    depth: number,
  ): DeclaringCall[] {
    const callers =
      site.within && depth < MOST_HELPERS && exprs.some(usesParameter) ? callersOf(file, site.within) : [];
    const uses = callers.slice(0, MOST_CALLERS >> (depth * 4)).flatMap((call) =>
      usesOf(call.file, call, call.args, depth + 1).map((use) => ({
        ...use,
        parameters: call.args.map((argument) => constantOf(code, call.file, argument, use.parameters)),
      })),
    );
    return uses.length > 0 ? uses : [{ ...site, file, parameters: [] }];
  }

  function resolved(file: string, written: Written): (GoDeclaration & Pick<DeclaringCall, "within">)[] {
    const { kind, table, isLocked, isShorthand, isDuration } = written;
    return usesOf(file, written, [written.name], 0).flatMap(({ parameters, file: usedIn, line, within, spelling }) => {
      const [names, value] = [written.name, written.default].map((expr) =>
        constantOf(code, file, expr, parameters),
      ) as [Constant, Constant];
      const words = isDuration && typeof value === "number" ? durationWords(value) : JSON.stringify(value);
      const traits = { kind, table, isLocked, isShorthand, spelling, default: isKnown(value) ? words : undefined };
      return (kind === "choice" && typeof names === "object" ? names : [names]).map((name) => ({
        ...traits,
        name: String(name),
        file: usedIn,
        line,
        within,
      }));
    });
  }

  const isWanted = (file: string, { kind, table }: Written): boolean => {
    if (isFinalizer(kind)) return scope.hasFinalizers;
    const isSetting = kind === "default" || (kind === "choice" && !table?.startsWith("--"));
    return !isSetting || scope.folders.has(folderOf(file));
  };
  const isWorthParsing = (file: string, text: string): boolean =>
    mayDeclare(text) ||
    mayNameLock(text) ||
    (scope.folders.has(folderOf(file)) && mayHoldSettings(text)) ||
    (scope.hasFinalizers && text.includes("inalizer"));
  return files
    .filter((file) => isWorthParsing(file, code.textOf(file)))
    .flatMap((file) =>
      (code.read(file, readDeclarations) ?? [])
        .filter((written) => isWanted(file, written))
        .flatMap((written) => resolved(file, written)),
    );
}

const importsIn = (code: GoCode, files: Iterable<string>, path: RegExp): string[] =>
  [...files].filter((file) => code.headerOf(file).imports.some((one) => path.test(one.path)));

/** pflag and kingpin read `-abc` as three one-letter flags, where Go's own package reads it as `--abc`. */
export function takesOneDash(code: GoCode, { files }: Program): boolean {
  const parsesWithGo = importsIn(code, files, /^flag$/).some((file) => /\bflag\.Parse\(\)/.test(code.textOf(file)));
  const parsesOtherwise = importsIn(code, files, /\/(pflag|cobra)$|kingpin/).some((file) =>
    /\.(Parse|MustParse|Execute\w*)\(/.test(code.textOf(file)),
  );
  return parsesWithGo && !parsesOtherwise;
}

export const needsTwoDashes = (code: GoCode, program: Program): boolean =>
  importsIn(code, program.files, /\/(pflag|cobra)$|kingpin/).length > 0 &&
  !importsIn(code, program.files, /^flag$/).some((file) => /(?<!p)flag\.Parse\(\)/.test(code.textOf(file)));

/** Whether `_` and `-` are one in a flag's name. */
export const normalisesFlags = (code: GoCode, { files }: Program): boolean =>
  [...files].some((file) =>
    /WordSepNormalizeFunc|Normaliz(e|ation)Func\(|flag\.InitFlags\(\)|component-base\/cli"/.test(code.textOf(file)),
  );

const SETS_GATES = /"feature-gates"|[gG]ates?\w*(\(\))?\.(AddFlag|Set|SetFromMap)\(|[gG]ate\w*\.Flags\(/;

/** Gates come along with any import of their package. They count for the programs that let users set them, if any does. */
function withOwnGates(code: GoCode, programs: readonly Program[]): Program[] {
  const homes = new Set(
    programs.flatMap(({ declarations }) =>
      declarations.flatMap(({ kind, file }) => (kind === "gate" ? folderOf(file) : [])),
    ),
  );
  const setting = programs.filter(({ files, folder }) =>
    [...files].some(
      (file) => (folderOf(file) === folder || !homes.has(folderOf(file))) && SETS_GATES.test(code.textOf(file)),
    ),
  );
  const settable = new Set(setting.flatMap(({ declarations }) => declarations));
  return programs.map((program) =>
    setting.includes(program)
      ? program
      : { ...program, declarations: program.declarations.filter((one) => one.kind !== "gate" || !settable.has(one)) },
  );
}

export function programsIn(code: GoCode, scope: ReadingScope): Program[] {
  const all = [...code.packages().values()].flat();
  code.tree.preload(all);
  const isMain = (file: string): boolean =>
    isProgramForUsers(file) && /^func main\(/m.test(code.textOf(file)) && code.headerOf(file).packageName === "main";
  const mains = uniqueBy(all.filter(isMain), folderOf).map((mainFile) => ({
    mainFile,
    files: filesOf(code, folderOf(mainFile)),
  }));
  const used = unique(mains.flatMap(({ files }) => [...files]));
  const declarations = declarationsIn(code, used, scope);
  const isReached = reachIn(code, used);
  const programs = mains.map(({ mainFile, files }) => {
    const folder = folderOf(mainFile);
    // Libraries call the methods of a collector, so nothing in the repository needs to.
    const isLive = ({ kind, file, within }: (typeof declarations)[number]): boolean =>
      files.has(file) &&
      (!within ||
        !["flag", "gate", "metric"].includes(kind) ||
        (within.isMethod && kind !== "flag") ||
        isReached(files, file, within));
    return {
      folder,
      name: folder === "" || folder === "cmd" ? lastElementOf(code.importPathOf("") || "main") : folder,
      mainFile,
      files,
      declarations: declarations.filter(isLive),
    };
  });
  return withOwnGates(code, programs);
}
