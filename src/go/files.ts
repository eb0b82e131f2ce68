// What can be told of Go files from their paths and text alone, so that most changes never load the parser.

import { groupBy, missingFrom } from "../data/collections.ts";
import { NAMES_CHOICES, NAMES_DEFAULT, NAMES_DEFAULTS_FUNCTION, NAMES_GATES } from "../data/conventions.ts";
import { nameOf } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";
import { readIfAble } from "../tree/tree.ts";

export const isGoSource = (path: string): boolean => path.endsWith(".go") && !path.endsWith("_test.go");

export const hasGoModule = (tree: Tree): boolean => tree.paths().some((path) => nameOf(path) === "go.mod");

const DECLARING =
  /\/p?flag"|"flag"|Flags\(\)|FlagSet|\.Flag\("|kingpin|urfave\/cli|VarP?\(&|Enums?Var\(|[` ](help|long):"|FeatureSpec|VersionedSpecs|featuregate\.Stage|Opts\{|NewDesc\(/;

/** Every file with a flag, a metric or one of a library's gates passes, and many without. */
export const mayDeclare = (text: string): boolean => DECLARING.test(text);

export const mayNameLock = (text: string): boolean => /LeaderElectionID|resourcelock\.|leader\.Become/.test(text);

const OPENS_GROUP = /^(const|var|import) *\(/;
const TOP_LEVEL_LINE = /^(const|var|import|package|\/\/go:build) /;
const LEADS_TO_DECLARATION =
  /flag|metric|counter|gauge|histogram|summary|feature|(add|remove|ensure)\w*\(.*finalizer|leaderelection|VarP?\("/i;

function opensSettings(line: string): boolean {
  const [, keyword, name = ""] = /^(var|func) (\w+).*[{(]$/.exec(line) ?? [];
  return keyword === "func"
    ? NAMES_DEFAULTS_FUNCTION.test(name)
    : keyword === "var" &&
        (/= \[\]string/.test(line) || [NAMES_DEFAULT, NAMES_GATES, NAMES_CHOICES].some((names) => names.test(name)));
}

/** The lines that a declaration could rest on: constants, imports, tables, and calls that may lead to one. */
function linesOfConsequence(text: string): string[] {
  let isInGroup = false;
  return text
    .split("\n")
    .filter((line) => {
      isInGroup = OPENS_GROUP.test(line) || opensSettings(line) || (isInGroup && !/^[)}]/.test(line));
      return isInGroup || TOP_LEVEL_LINE.test(line) || LEADS_TO_DECLARATION.test(line);
    })
    .map((line) => line.replace(/\s+/g, " ").trim())
    .filter((line) => !line.startsWith("// "));
}

const jsonNamesIn = (text: string): string[] => [...text.matchAll(/\bjson:"([\w.-]+)/g)].map(([, name = ""]) => name);

/** The lines that ask for a permission: RBAC markers, the kinds that a controller reconciles, and leader election. */
export const askingLinesIn = (text: string): string[] =>
  text.match(/\+kubebuilder:rbac:.*|\bFor\(&\w+\.\w+\{|\bLeaderElectionID\b|\bLeasesResourceLock\b/g) ?? [];

/** controller-runtime takes a Lease for its lock from 0.7 on. */
export const locksLeases = (goMod: string): boolean =>
  Number(/sigs\.k8s\.io\/controller-runtime v0\.(\d+)/.exec(goMod)?.[1]) >= 7;

/** The changed Go files, by what their change could alter. */
export interface ChangedGo {
  readonly declarations: readonly string[];
  readonly jsonNames: readonly string[];
  readonly permissions: readonly string[];
}

export const NO_CHANGED_GO: ChangedGo = { declarations: [], jsonNames: [], permissions: [] };

/** Those that a file has fewer times than before. */
export function lostJsonNames(before: string, after: string): string[] {
  const kept = groupBy(jsonNamesIn(after), (name) => name);
  return [...groupBy(jsonNamesIn(before), (name) => name)].flatMap(([name, all]) =>
    all.length > (kept.get(name)?.length ?? 0) ? [name] : [],
  );
}

/** `differing` are Go files and go.mod files. */
export function changedGoAmong(base: Tree, head: Tree, differing: readonly string[]): ChangedGo {
  base.preload(differing, head);
  const where = (test: (before: string, after: string, path: string) => boolean): string[] =>
    differing.filter((path) => {
      const [before = "", after = ""] = [readIfAble(base, path), readIfAble(head, path)];
      return before !== after && test(before, after, path);
    });
  return {
    declarations: where(
      (before, after, path) =>
        isGoSource(path) &&
        (mayDeclare(before) ||
          mayDeclare(after) ||
          missingFrom(linesOfConsequence(after), linesOfConsequence(before)).length > 0),
    ),
    jsonNames: where((before, after) => lostJsonNames(before, after).length > 0),
    permissions: where((before, after, path) =>
      isGoSource(path)
        ? missingFrom(askingLinesIn(before), askingLinesIn(after)).length > 0
        : before !== "" && locksLeases(after) && !locksLeases(before),
    ),
  };
}
