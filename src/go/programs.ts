// A program is a main package and all that it imports from the repository, with what those files declare.

import { unique, uniqueBy } from "../data/collections.ts";
import { isProgramForUsers } from "../data/conventions.ts";
import { folderOf } from "../tree/paths.ts";
import type { Constant } from "./constants.ts";
import { constantOf, isKnown } from "./constants.ts";
import type { CallSite, DeclarationKind, Enclosing, Written } from "./declarations.ts";
import { callsOf, readDeclarations } from "./declarations.ts";
import type { GoExpr } from "./expressions.ts";
import { mayDeclare } from "./files.ts";
import type { GoCode } from "./module.ts";
import { lastElementOf } from "./module.ts";
import { reachIn } from "./reach.ts";

export interface GoDeclaration {
  readonly kind: DeclarationKind;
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

function durationWords(nanoseconds: number): string {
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
function declarationsIn(code: GoCode, files: readonly string[]): (GoDeclaration & Pick<DeclaringCall, "within">)[] {
  const callersOf = (home: string, { name, isMethod }: Enclosing): (CallSite & { file: string })[] =>
    files
      .filter((file) => code.textOf(file).includes(`${name}(`))
      .flatMap((file) => (code.read(file, callsOf(name)) ?? []).map((call) => ({ ...call, file })))
      .filter(({ file, receiver }) =>
        isMethod ? receiver !== undefined : code.scopeOf(file, receiver).includes(home),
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
    return usesOf(file, written, [written.name], 0).map(({ parameters, file: usedIn, line, within, spelling }) => {
      const [name, value] = [written.name, written.default].map((expr) => constantOf(code, file, expr, parameters)) as [
        Constant,
        Constant,
      ];
      const words = written.isDuration && typeof value === "number" ? durationWords(value) : JSON.stringify(value);
      return {
        kind: written.kind,
        name: String(name),
        spelling,
        default: isKnown(value) ? words : undefined,
        file: usedIn,
        line,
        within,
      };
    });
  }
  return files
    .filter((file) => mayDeclare(code.textOf(file)))
    .flatMap((file) => (code.read(file, readDeclarations) ?? []).flatMap((written) => resolved(file, written)));
}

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

export function programsIn(code: GoCode): Program[] {
  const all = [...code.packages().values()].flat();
  code.tree.preload(all);
  const isMain = (file: string): boolean =>
    isProgramForUsers(file) && /^func main\(/m.test(code.textOf(file)) && code.headerOf(file).packageName === "main";
  const mains = uniqueBy(all.filter(isMain), folderOf).map((mainFile) => ({
    mainFile,
    files: filesOf(code, folderOf(mainFile)),
  }));
  const used = unique(mains.flatMap(({ files }) => [...files]));
  const declarations = declarationsIn(code, used);
  const isReached = reachIn(code, used);
  const programs = mains.map(({ mainFile, files }) => {
    const folder = folderOf(mainFile);
    // Libraries call the methods of a collector, so nothing in the repository needs to.
    const isLive = ({ kind, file, within }: (typeof declarations)[number]): boolean =>
      files.has(file) && (!within || (within.isMethod && kind !== "flag") || isReached(files, file, within));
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
