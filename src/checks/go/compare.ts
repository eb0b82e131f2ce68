// Compares what each program declares: flags, gates, metrics, choices, defaults, its lock and its finalizers.

import { once, perObject } from "../../data/cache.ts";
import { groupBy, missingFrom, unique } from "../../data/collections.ts";
import { LIMITS } from "../../data/limits.ts";
import { isKnown } from "../../go/constants.ts";
import type { GoCode } from "../../go/module.ts";
import type { GoDeclaration, Program } from "../../go/programs.ts";
import { needsTwoDashes, normalisesFlags, programsIn, takesOneDash } from "../../go/programs.ts";
import type { DeclarationKind } from "../../go/written.ts";
import { subjectOf } from "../../install/manifest.ts";
import type { Change } from "../../model/change.ts";
import type { Outcome } from "../../model/comparison.ts";
import type { Finding, Rule, Site } from "../../model/finding.ts";
import type { Located } from "../../model/stages.ts";
import { located } from "../../model/stages.ts";
import { subjectText } from "../../model/subject.ts";
import { folderOf, inside } from "../../tree/paths.ts";
import type { Place } from "../../yaml/document.ts";
import type { Touched } from "../check.ts";
import { defineCheck } from "../check.ts";
import { settingAgainstLock, useOf, useWithOneDash } from "./arguments.ts";
import type { RefusedArgument } from "./containers.ts";
import { passingsOf } from "./containers.ts";
import { doubtFinder, mayStillRemove, newRegistrar } from "./doubt.ts";
import { isDefaultForUsers } from "./named-defaults.ts";
import * as rules from "./rules.ts";

interface GoSide {
  readonly code: GoCode;
  readonly programs: readonly Program[];
}

interface Compared extends Pick<Touched, "change" | "inventory"> {
  readonly base: GoSide;
  readonly head: GoSide;
}

/** One program on both sides. */
interface ComparedProgram extends Compared {
  readonly old: Program;
  readonly now: Program;
}

/** The kinds that users name, and so the only ones that tell one program from another. */
const NOUNS: Partial<Record<DeclarationKind, string>> = { flag: "flag", gate: "feature gate", metric: "metric" };

const keyOf = ({ kind, name, table = "", file }: GoDeclaration): string =>
  `${kind} ${kind === "default" || (table && !table.startsWith("--")) ? folderOf(file) : ""} ${table} ${name}`;

const spelt = ({ kind, name, isShorthand }: GoDeclaration): string =>
  kind === "flag" ? `${isShorthand ? "-" : "--"}${name}` : name;

const byName = perObject(({ declarations }: Program) =>
  groupBy(
    declarations.filter(({ name }) => isKnown(name) && name !== ""),
    keyOf,
  ),
);

const namedByUsers = perObject((program: Program) =>
  [...byName(program).values()].map(([first]) => first).filter(({ kind, isShorthand }) => NOUNS[kind] && !isShorthand),
);

function placeOf({ code }: GoSide, { file, line }: Pick<GoDeclaration, "file" | "line">): Place {
  return () => ({ file, line, quote: code.textOf(file).split("\n", line)[line - 1] });
}

/** For each program of the base, what it became: the one in its folder, else the one that has most of what it declared. */
function successorOf(old: Program, { base, head }: Compared): Program | undefined {
  const shared = (program: Program): number =>
    namedByUsers(old).filter((one) => byName(program).has(keyOf(one))).length;
  const isNew = ({ folder }: Program): number => Number(!base.programs.some((other) => other.folder === folder));
  const likest = (): Program | undefined =>
    head.programs
      .filter((program) => shared(program) * 2 > namedByUsers(old).length)
      .sort((a, b) => isNew(b) - isNew(a) || shared(b) - shared(a))[0];
  // kubebuilder's newer layouts have the program in cmd/, and other names for its flags.
  const inFolder = (wanted: string): Program | undefined => head.programs.find(({ folder }) => folder === wanted);
  const moved = inFolder(inside(old.folder, "cmd"));
  return inFolder(old.folder) ?? likest() ?? (moved && isNew(moved) ? moved : undefined);
}

/** All but flags come along with any import of their package, so a program that drops the import may never have used them. */
function wasIncidental(gone: GoDeclaration, { old, base, head }: ComparedProgram): boolean {
  const hasIt = (program: Program): boolean =>
    byName(program)
      .get(keyOf(gone))
      ?.some(({ file }) => file === gone.file) === true;
  return (
    gone.kind !== "flag" &&
    head.programs.some(
      (program) =>
        hasIt(program) &&
        base.programs.some((other) => other !== old && other.folder === program.folder && hasIt(other)),
    )
  );
}

function isFlagStillTaken({ name }: GoDeclaration, { now, head: { code } }: ComparedProgram): boolean {
  // controller-runtime declares --kubeconfig for every program that imports it.
  const importsRuntime = (file: string): boolean =>
    code
      .headerOf(file)
      .imports.some(({ path }) => /^sigs\.k8s\.io\/controller-runtime(\/pkg\/client\/config)?$/.test(path));
  if (name === "kubeconfig") return [...now.files].some(importsRuntime);
  const isRespelt = now.declarations.some(
    (other) => other.kind === "flag" && other.name.replaceAll("_", "-") === name.replaceAll("_", "-"),
  );
  return isRespelt && normalisesFlags(code, now);
}

/** What there is to say of a declaration that the head lacks. Undefined where its going hurts nobody. */
function findingOnLoss(gone: GoDeclaration, compared: ComparedProgram): Finding | undefined {
  const { now, base } = compared;
  const site = { subject: { name: now.name }, path: spelt(gone), place: placeOf(base, gone), gone: true };
  const [kind, others] = [
    NOUNS[gone.kind] ?? "",
    now.declarations.filter((one) => one.kind === gone.kind && one.table === gone.table),
  ];
  switch (gone.kind) {
    case "flag":
      return isFlagStillTaken(gone, compared) ? undefined : rules.flagRemoved.at(site, { kind });
    case "gate":
      return rules.gateRemoved.at(site, { kind });
    case "metric":
      return rules.metricRemoved.at(site, { kind });
    case "choice":
      // A table that is gone as a whole has more likely been renamed than emptied.
      return others.length > 0 && !others.some(({ name }) => name === gone.name)
        ? rules.choiceRemoved.at({ ...site, path: gone.table }, { value: gone.name })
        : undefined;
    case "lock": {
      const successors = others.filter((one) => !byName(compared.old).has(keyOf(one)));
      const [next, more] = successors.filter(({ name }) => isKnown(name));
      return successors.length > 0 ? rules.lockRenamed.at(site, { now: more ? undefined : next?.name }) : undefined;
    }
    case "finalizer":
      return byName(compared.old).has(keyOf({ ...gone, kind: "added finalizer" })) &&
        !mayStillRemove(gone.name, compared.head.programs, compared.head.code)
        ? rules.finalizerAbandoned.at(site, {})
        : undefined;
    default:
      return undefined;
  }
}

/** The break, if a shipped container passes an argument that the head refuses. */
function stillPassed(
  refused: RefusedArgument,
  cause: Finding,
  why: rules.Refusal | undefined,
  compared: ComparedProgram,
): Located | undefined {
  const { now, head } = compared;
  const [passing, ...others] = passingsOf(refused, now, head.programs, head.code, compared);
  if (!passing) return undefined;
  const { workload, container, place, values } = passing;
  const { subject, path, gone } = cause.site;
  const facts = {
    kind: (cause.facts as rules.Declaring).kind,
    container,
    workload: subjectText(subjectOf(workload)),
    needsValues: values !== undefined,
    ...(why && { why }),
  };
  const { file, line } = cause.site.place();
  return located(rules.stillPassed.at({ subject, path, place }, facts, values && { values }), {
    copies: unique(others.map((other) => other.place().file)),
    source: () => ({ file, line, isChanged: true, ...(gone && { inBase: true }) }),
  });
}

function* losses(compared: ComparedProgram): Iterable<Outcome> {
  const { old, now, base, head, change } = compared;
  const pair = { old, now, base: base.code, head: head.code, changed: change.changedGo().declarations };
  const [doubtAbout, registrar] = [doubtFinder(pair), once(() => newRegistrar(pair))];
  for (const [key, [gone]] of byName(old)) {
    // A shorthand that goes with its flag says nothing more.
    const isWithFlag =
      gone.isShorthand &&
      namedByUsers(old).some(
        (flag) => flag.file === gone.file && flag.line === gone.line && !byName(now).has(keyOf(flag)),
      );
    const finding =
      byName(now).has(key) || isWithFlag || wasIncidental(gone, compared) ? undefined : findingOnLoss(gone, compared);
    if (!finding) continue;
    const [doubt, noun] = [doubtAbout(gone), NOUNS[gone.kind]];
    if (doubt)
      yield { notices: noun ? [`upgate can't tell whether the ${noun} ${spelt(gone)} is still there: ${doubt}.`] : [] };
    else if (gone.kind === "flag" && registrar())
      yield { findings: [rules.flagRemoved.at(finding.site, { kind: "flag", unless: registrar() })] };
    else
      yield {
        findings: [
          (gone.kind === "flag" || gone.kind === "gate"
            ? stillPassed(useOf(gone), finding, undefined, compared)
            : undefined) ?? finding,
        ],
      };
  }
}

/** A name that several commands declare has a default only if they agree. */
export function defaultOf(declarations: readonly GoDeclaration[]): string | undefined {
  const defaults = unique(declarations.map((one) => one.default));
  return defaults.length === 1 ? defaults[0] : undefined;
}

function* keptAndNew(compared: ComparedProgram): Iterable<Finding | Located> {
  const { old, now, base, head } = compared;
  const changedDefaults: { declaration: GoDeclaration; site: Site; was: string; is: string }[] = [];
  for (const [key, declarations] of byName(now)) {
    const [[first], former] = [declarations, byName(old).get(key)];
    const site = {
      subject: { name: now.name },
      path: spelt(first),
      place: placeOf(head, first),
      was: former && placeOf(base, former[0]),
    };
    const [was, is, kind] = [former && defaultOf(former), defaultOf(declarations), NOUNS[first.kind]];
    if (!former && kind && !first.isShorthand) yield rules.declarationAdded.at(site, { kind, now: is });
    if (was !== undefined && is !== undefined && was !== is)
      changedDefaults.push({ declaration: first, site, was, is });
    if (kind && former && first.isLocked && !former[0].isLocked && is !== undefined) {
      const finding = rules.gateLocked.at(site, { kind, to: is });
      yield stillPassed(settingAgainstLock(first), finding, "locked", compared) ?? finding;
    }
  }
  // A constant shows again in the flag or the struct that takes its value. A flag says it best, and a constant next.
  const isEcho = (one: (typeof changedDefaults)[number]): boolean =>
    changedDefaults.some(
      ({ declaration: { kind, name }, was, is }) =>
        was === one.was &&
        is === one.is &&
        (kind !== "default" || (one.declaration.name.includes(".") && !name.includes("."))),
    );
  for (const one of changedDefaults) {
    const [{ site, was, is }, kind] = [one, NOUNS[one.declaration.kind]];
    if (kind) yield rules.declaredDefaultChanged.at(site, { kind, was, now: is });
    else if (!isEcho(one) && isDefaultForUsers(one.declaration.name, was, is))
      yield rules.namedDefaultChanged.at(site, { was, now: is });
  }
}

function singleDashes(compared: ComparedProgram): (Finding | Located)[] {
  const { old, now, base, head } = compared;
  const flags = namedByUsers(now).filter(
    (one) => one.kind === "flag" && one.name.length > 1 && byName(old).has(keyOf(one)),
  );
  if (!flags[0] || !takesOneDash(base.code, old) || !needsTwoDashes(head.code, now)) return [];
  const findingOn = (flag: GoDeclaration): Finding =>
    rules.oneDashRefused.at(
      { subject: { name: now.name }, path: spelt(flag), place: placeOf(head, flag) },
      { kind: "flag" },
    );
  const passed = flags.flatMap(
    (flag) => stillPassed(useWithOneDash(flag), findingOn(flag), "one dash", compared) ?? [],
  );
  return passed.length > 0 ? passed : [findingOn(flags[0])];
}

function compareProgram(compared: ComparedProgram): Outcome[] {
  const { name, mainFile } = compared.now;
  return [
    { checked: [{ kind: "program", name, file: mainFile }] },
    ...losses(compared),
    { findings: [...keptAndNew(compared), ...singleDashes(compared)] },
  ];
}

function goneProgram(old: Program, { base, head }: Compared): Outcome {
  if (head.code.tree.id(old.mainFile) && head.code.headerOf(old.mainFile).hasError)
    return { notices: [`${old.name} wasn't compared: ${old.mainFile} doesn't parse.`] };
  const declarations = namedByUsers(old).map(spelt);
  const site = { subject: { name: old.name }, place: placeOf(base, { file: old.mainFile, line: 1 }), gone: true };
  return { findings: declarations.length > 0 ? [rules.programRemoved.at(site, { declarations })] : [] };
}

const OWN_RULES: readonly Rule[] = Object.values(rules);

/** A comparison with a focus only wants Go read if one of its findings came from there. */
export const isGoAsked = ({ focus }: Change): boolean =>
  !focus || focus.findings?.some(({ finding }) => OWN_RULES.includes(finding.rule)) === true;

export const isPastGoLimit = (code: GoCode): boolean => [...code.packages().values()].flat().length > LIMITS.goFiles;

function comparePrograms({ change, inventory }: Touched): Outcome[] {
  const { goCodeOf } = change;
  const changed = goCodeOf && isGoAsked(change) ? change.changedGo().declarations : [];
  if (!goCodeOf || !changed[0]) return [];
  const [before, after] = [goCodeOf(change.base), goCodeOf(change.head)];
  if (isPastGoLimit(after)) {
    const reason = `the repository has more than the limit of ${LIMITS.goFiles} Go files; exclude those that no program of yours needs`;
    return [{ unchecked: [{ file: changed[0], line: 1, reason }] }];
  }
  const linesOnFinalizers = (code: GoCode): string[] =>
    changed.flatMap((file) => code.textOf(file).match(/^.*finalizer.*$/gim) ?? []).map((line) => line.trim());
  const scope = {
    folders: new Set(changed.map(folderOf)),
    hasFinalizers: missingFrom(linesOnFinalizers(after), linesOnFinalizers(before)).length > 0,
  };
  const sideOf = (code: GoCode): GoSide => ({ code, programs: programsIn(code, scope) });
  const [base, head] = [sideOf(before), sideOf(after)];
  const compared = { base, head, change, inventory };
  return base.programs.flatMap((old) => {
    const now = successorOf(old, compared);
    if (!now) return [goneProgram(old, compared)];
    const isTouched = changed.some((file) => old.files.has(file) || now.files.has(file));
    return isTouched && old.declarations.length + now.declarations.length > 0
      ? compareProgram({ ...compared, old, now })
      : [];
  });
}

export const goPrograms = defineCheck({ kinds: [], otherFiles: comparePrograms });
