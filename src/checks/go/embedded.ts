// What the Go types behind a CRD say of a finding: whose type it lies in, and which values Go clients write.

import { missingFrom } from "../../data/collections.ts";
import { isUnshipped } from "../../data/conventions.ts";
import { saysItIsGoing } from "../../data/deprecation.ts";
import { equal } from "../../data/json.ts";
import type { GoValue } from "../../go/follow.ts";
import { follow, rootsOf } from "../../go/follow.ts";
import type { GoCode } from "../../go/module.ts";
import { groupOfCrd } from "../../kubernetes/crd.ts";
import { isSuccessorType } from "../../kubernetes/type-changes.ts";
import { despiteEvidence } from "../../model/cause.ts";
import type { Finding, Site } from "../../model/finding.ts";
import { nameOf } from "../../tree/paths.ts";
import {
  fieldIgnored,
  fieldRemoved,
  fieldUndeclared,
  mergeChanged,
  pruningBegins,
  requiredAdded,
} from "../crd/schema-rules.ts";

interface GoTrees {
  readonly base: GoCode;
  readonly head: GoCode;
}

/** The values on the way to a finding, as far as the repository's own types reach. */
function valuesTo(code: GoCode, { subject, kind, inSchema }: Site): GoValue[] {
  const group = groupOfCrd(subject.name);
  const [root] = kind === undefined ? [] : rootsOf(code, group, kind, subject.version);
  return root && inSchema ? follow(code, root, inSchema.steps) : [];
}

/** The packages of other modules that a value takes its fields from. */
function foreignPackagesOf(code: GoCode, { declarations }: GoValue): string[] {
  return declarations.flatMap(({ type, file }) => {
    const named = type.is === "list" || type.is === "map" ? type.of : type;
    const path = named.is === "name" && named.qualifier ? code.importNamed(file, named.qualifier) : undefined;
    return path === undefined || code.folderOfImport(path) !== undefined ? [] : [path];
  });
}

/** The lines of the go.mod files that say which version of a package's module is built in. */
function pinsOf({ tree, textOf }: GoCode, importPath: string): string[] {
  const isOfModule = (word: string): boolean => word.includes("/") && `${importPath}/`.startsWith(`${word}/`);
  return tree
    .paths()
    .filter((path) => nameOf(path) === "go.mod" && !isUnshipped(path))
    .flatMap((file) => textOf(file).split("\n"))
    .map((line) =>
      line
        .replace(/\/\/.*|^\s*(require|replace)\b/g, "")
        .trim()
        .split(/\s+/),
    )
    .filter(([first = ""]) => isOfModule(first))
    .map((words) => words.join(" "));
}

const markersOf = ({ declarations }: GoValue): string[] =>
  declarations.flatMap(({ markers }) => markers.map(({ text }) => text.trim()));

const generatorOf = ({ textOf }: GoCode, { place }: Site): string | undefined =>
  /controller-gen\.kubebuilder\.io\/version"?: *(\S+)/.exec(textOf(place().file))?.[1];

/** A break follows the type's owner only where its module moves. A type that is trimmed by hand stays an ordinary break. */
function followsOtherModule({ base, head }: GoTrees, { site, level, rule }: Finding): boolean {
  const [before, after] = [valuesTo(base, site), valuesTo(head, site)];
  const [old, now] = [before.at(-1), after.at(-1)];
  const depth = site.inSchema?.steps.length ?? 0;
  if (!old || !now || before.length !== after.length) return false;
  // On a field of the project's own, a demand comes from its type unless the field's markers changed.
  const isOwnField = after.length > depth;
  const isOfField = rule === requiredAdded || (level === "warning" && rule !== mergeChanged);
  if (isOwnField && (isOfField || !equal(markersOf(old), markersOf(now)))) return false;
  const spellingOf = ({ declarations }: GoValue): string[] =>
    declarations.map(({ spelling }) => spelling.replace("*", ""));
  if (!isOwnField && isSuccessorType(spellingOf(old).join(), spellingOf(now).join())) return true;
  // A module's new version may come with a new package, or be imported under another name.
  const namesOf = (value: GoValue): string[] => spellingOf(value).map((spelling) => spelling.replace(/\w+\./, "."));
  const packages = equal(namesOf(old), namesOf(now)) ? foreignPackagesOf(head, now) : [];
  // What Kubernetes has done to its own types is known by heart, so any other break in them is the project's.
  // A new generator may read any module's markers otherwise, though, which changes demands and drops no field.
  const isReread = (): boolean =>
    !isOwnField &&
    rule !== fieldRemoved &&
    rule !== pruningBegins &&
    generatorOf(base, site) !== generatorOf(head, site);
  const isMoved = (path: string): boolean =>
    isReread() || (!path.startsWith("k8s.io/api") && missingFrom(pinsOf(base, path), pinsOf(head, path)).length > 0);
  return level === "warning" && rule !== fieldUndeclared ? packages.length > 0 : packages.some(isMoved);
}

/** Go writes an empty string for a field that is no pointer and has no omitempty. */
function writesRefusedValue({ base }: GoTrees, { site }: Finding): boolean {
  const { declarations = [] } = valuesTo(base, site)[site.inSchema?.steps.length ?? 0] ?? {};
  const field = declarations[0]?.field;
  const isAlwaysWritten = field !== undefined && !field.isOmittable && !field.spelling.startsWith("*");
  return (
    isAlwaysWritten &&
    typeof site.inSchema?.steps.at(-1) === "string" &&
    declarations.at(-1)?.spelling === "string" &&
    site.inSchema.refusesEmptyString()
  );
}

/** Some generators leave descriptions out of the CRD. */
export function wasGoingInGo(base: GoCode, site: Site): boolean {
  const [declared] = valuesTo(base, site)[site.inSchema?.steps.length ?? 0]?.declarations ?? [];
  const above = declared?.field
    ? base
        .textOf(declared.file)
        .split("\n")
        .slice(0, declared.line - 1)
    : [];
  const comment = above.slice(above.findLastIndex((line) => !line.trimStart().startsWith("//")) + 1);
  return saysItIsGoing(comment.map((line) => line.replace(/^\s*\/\/\s*/, "")).join("\n"), declared?.name ?? "");
}

export function withCausesInGo(trees: GoTrees, finding: Finding): Finding {
  const { site, level, causes, rule } = finding;
  if (!site.inSchema || level === "note" || rule === fieldIgnored) return finding;
  const isRefuted = despiteEvidence(causes).length < causes.length && writesRefusedValue(trees, finding);
  const left = isRefuted ? despiteEvidence(causes) : causes;
  const isInherited = !causes.includes("upstream-type") && followsOtherModule(trees, finding);
  return { ...finding, causes: isInherited ? [...left, "upstream-type"] : left };
}
