// Compares the flags, feature gates and metrics of each program.

import { perObject } from "../../data/cache.ts";
import { groupBy, unique } from "../../data/collections.ts";
import { LIMITS } from "../../data/limits.ts";
import { isKnown } from "../../go/constants.ts";
import type { GoCode } from "../../go/module.ts";
import type { GoDeclaration, Program } from "../../go/programs.ts";
import { programsIn } from "../../go/programs.ts";
import type { Inventory } from "../../install/inventory.ts";
import { subjectOf } from "../../install/manifest.ts";
import type { Change } from "../../model/change.ts";
import type { Outcome } from "../../model/comparison.ts";
import type { Rule } from "../../model/finding.ts";
import { located } from "../../model/stages.ts";
import { subjectText } from "../../model/subject.ts";
import type { Place } from "../../yaml/document.ts";
import type { Touched } from "../check.ts";
import { defineCheck } from "../check.ts";
import { passingsOf } from "./containers.ts";
import { doubtFinder } from "./doubt.ts";
import * as rules from "./rules.ts";

interface GoSide {
  readonly code: GoCode;
  readonly programs: readonly Program[];
}

interface Compared {
  readonly base: GoSide;
  readonly head: GoSide;
  readonly change: Change;
  readonly inventory: Inventory;
}

const REMOVED = { flag: rules.flagRemoved, gate: rules.gateRemoved, metric: rules.metricRemoved };
const NOUNS = { flag: "flag", gate: "feature gate", metric: "metric" };

const keyOf = ({ kind, name }: GoDeclaration): string => `${kind} ${name}`;
const spelt = ({ kind, name }: GoDeclaration): string => (kind === "flag" ? `--${name}` : name);
const titleOf = (declaration: GoDeclaration): string => `${NOUNS[declaration.kind]} ${spelt(declaration)}`;
const byName = perObject(({ declarations }: Program) =>
  groupBy(
    declarations.filter(({ name }) => isKnown(name)),
    keyOf,
  ),
);
const programsOf = perObject(programsIn);

function placeOf({ code }: GoSide, { file, line }: Pick<GoDeclaration, "file" | "line">): Place {
  return () => ({ file, line, quote: code.textOf(file).split("\n", line)[line - 1] });
}

/** For each program of the base, what it became: the one in its folder, else the one that has most of what it declared. */
function successorOf(old: Program, { base, head }: Compared): Program | undefined {
  const shared = (program: Program): number => [...byName(old).keys()].filter((key) => byName(program).has(key)).length;
  const isNew = ({ folder }: Program): number => Number(!base.programs.some((other) => other.folder === folder));
  const likest = (): Program | undefined =>
    head.programs
      .filter((program) => shared(program) * 2 > byName(old).size)
      .sort((a, b) => isNew(b) - isNew(a) || shared(b) - shared(a))[0];
  return head.programs.find(({ folder }) => folder === old.folder) ?? likest();
}

/** A gate or a metric comes along with any import of its package, so a program that drops the import may never have used it. */
function wasIncidental(gone: GoDeclaration, old: Program, { base, head }: Compared): boolean {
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

/** controller-runtime declares --kubeconfig for every program that imports it. */
function isLeftToLibrary({ kind, name }: GoDeclaration, { files }: Program, { code }: GoSide): boolean {
  const importsIt = (file: string): boolean =>
    code
      .headerOf(file)
      .imports.some(({ path }) => /^sigs\.k8s\.io\/controller-runtime(\/pkg\/client\/config)?$/.test(path));
  return kind === "flag" && name === "kubeconfig" && [...files].some(importsIt);
}

function removal(gone: GoDeclaration, old: Program, now: Program, compared: Compared): Outcome {
  const { base, head, change, inventory } = compared;

  if (wasIncidental(gone, old, compared) || isLeftToLibrary(gone, now, head)) return {};
  const site = { subject: { name: now.name }, path: spelt(gone) };
  const [passing, ...others] =
    gone.kind === "metric" ? [] : passingsOf(gone, now, head.programs, head.code, change, inventory);
  const kind = NOUNS[gone.kind];
  if (!passing)
    return { findings: [REMOVED[gone.kind].at({ ...site, place: placeOf(base, gone), gone: true }, { kind })] };
  const { workload, container, place, values } = passing;
  const facts = { kind, container, workload: subjectText(subjectOf(workload)), needsValues: values !== undefined };
  const finding = located(rules.stillPassed.at({ ...site, place }, facts, values && { values }), {
    copies: unique(others.map((other) => other.place().file)),
    source: () => ({ file: gone.file, line: gone.line, isChanged: true, inBase: true }),
  });
  return { findings: [finding] };
}

/** A name that several commands declare has a default only if they agree. */
function defaultOf(declarations: readonly GoDeclaration[]): string | undefined {
  const defaults = unique(declarations.map((one) => one.default));
  return defaults.length === 1 ? defaults[0] : undefined;
}

function* compareProgram(old: Program, now: Program, compared: Compared): Iterable<Outcome> {
  const { base, head } = compared;
  yield { checked: [{ kind: "program", name: now.name, file: now.mainFile }] };
  const doubtAbout = doubtFinder({ old, now, base: base.code, head: head.code, changed: compared.change.changedGo() });
  for (const [key, [gone]] of byName(old)) {
    if (byName(now).has(key)) continue;
    const doubt = doubtAbout(gone);
    yield doubt
      ? { notices: [`upgate can't tell whether the ${titleOf(gone)} is still there: ${doubt}.`] }
      : removal(gone, old, now, compared);
  }
  for (const [key, declarations] of byName(now)) {
    const [[first], former] = [declarations, byName(old).get(key)];
    const site = {
      subject: { name: now.name },
      path: spelt(first),
      place: placeOf(head, first),
      was: former && placeOf(base, former[0]),
    };
    const [before, after] = [former && defaultOf(former), defaultOf(declarations)];
    const kind = NOUNS[first.kind];
    if (!former) yield { findings: [rules.declarationAdded.at(site, { kind, now: after })] };
    else if (before !== undefined && after !== undefined && before !== after)
      yield { findings: [rules.declaredDefaultChanged.at(site, { kind, was: before, now: after })] };
  }
}

function goneProgram(old: Program, { base, head }: Compared): Outcome {
  const [first] = byName(old).values();
  if (head.code.tree.id(old.mainFile) && head.code.headerOf(old.mainFile).hasError)
    return { notices: [`${old.name} wasn't compared: ${old.mainFile} doesn't parse.`] };
  if (!first) return {};
  const names = [...byName(old).values()].map(([one]) => spelt(one));
  const site = { subject: { name: old.name }, place: placeOf(base, { file: old.mainFile, line: 1 }), gone: true };
  return { findings: [rules.programRemoved.at(site, { declarations: names })] };
}

const OWN_RULES: readonly Rule[] = Object.values(rules);

function comparePrograms({ change, inventory }: Touched): Outcome[] {
  const { focus, goCodeOf, changedGo } = change;
  const isAsked = !focus || focus.findings?.some(({ finding }) => OWN_RULES.includes(finding.rule));
  if (!goCodeOf || !isAsked || changedGo().length === 0) return [];
  const [before, after] = [goCodeOf(change.base), goCodeOf(change.head)];
  const count = [...after.packages().values()].flat().length;
  if (count > LIMITS.goFiles)
    return [
      {
        unchecked: [
          {
            file: changedGo()[0] as string,
            line: 1,
            reason: `the repository has more than the limit of ${LIMITS.goFiles} Go files; exclude those that no program of yours needs`,
          },
        ],
      },
    ];
  const sideOf = (code: GoCode): GoSide => ({ code, programs: programsOf(code) });
  const [base, head] = [sideOf(before), sideOf(after)];
  const compared = { base, head, change, inventory };
  return base.programs.flatMap((old) => {
    const now = successorOf(old, compared);
    if (!now) return [goneProgram(old, compared)];
    const isTouched = changedGo().some((file) => old.files.has(file) || now.files.has(file));
    return isTouched && old.declarations.length + now.declarations.length > 0
      ? [...compareProgram(old, now, compared)]
      : [];
  });
}

export const goPrograms = defineCheck({ kinds: [], otherFiles: comparePrograms });
