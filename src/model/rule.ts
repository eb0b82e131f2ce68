import type { Subject } from "./subject.ts";

export const LEVELS = ["note", "warning", "breaking", "blocker"] as const;
export type Level = (typeof LEVELS)[number];

export function rank(level: Level): number {
  return LEVELS.indexOf(level);
}

export const lowestOf = (one: Level, other: Level): Level => (rank(one) <= rank(other) ? one : other);

export function isHarmful(level: Level): boolean {
  return rank(level) >= rank("breaking");
}

/** What the two YAML snippets of an example stand for. rulebook/example.ts makes whole files of them. */
export type ExampleKind =
  /** The schema of a field. */
  | "field"
  /** What differs from a CRD with one version, v1; null is no CRD. */
  | "crd"
  /** What differs from a plain ClusterServiceVersion of version 1.0.0. */
  | "csv"
  /** The entries of a package's channels; the first channel is the default. */
  | "catalog"
  /** What differs from a plain KUDO package of operatorVersion 1.0.0 and appVersion 2.0.0. */
  | "kudo"
  /** Files, then those that change. $crd, $field, $csv, $kudo, $chart, $deployment and $service stand for plain ones, and $annotations adds to them. */
  | "files"
  /** The same, where the first files are release v1.0.0. */
  | "tagged"
  /** The same, where the first snippet is a list: release v1.0.0, and then what has been merged since. */
  | "merged";
export type Example = readonly [kind: ExampleKind, before: string, after: string];

export interface SafeWay {
  readonly how: string;
  readonly example: Example;
}

/** What those who upgrade have to do about a finding: its heading in the upgrade notes. */
export type Task =
  | "announced"
  | "copy-objects"
  | "leave-version"
  | "back-up"
  | "set-defaults"
  | "finish-edits"
  | "correct-objects"
  | "stop-passing"
  | "update-dashboards"
  | "change-values"
  | "check-parameters"
  | "recreate"
  | "check-path"
  | "fill-in"
  | "migrate-storage"
  | "adapt"
  | "check-reliance"
  | "plan-removal"
  | "new"
  /** Too slight for the notes, unless the configuration raises its level. */
  | "minor"
  /** For the maintainers alone. */
  | "internal";

/** A finding's site, in the words that a message needs. */
export interface Where extends Subject {
  /** The whole subject, such as `Deployment/widget`. */
  readonly subject: string;
  readonly path: string | undefined;
  /** The path or, for the top of a schema, the CRD's kind. */
  readonly field: string | undefined;
}

/** For a rule whose site says it all. */
export type NoFacts = object;

/** The facts of a rule that passes on what another program says. */
export interface Refusing {
  readonly reason: string;
  /** The source of the CEL rule that the reason is about. */
  readonly failedRule?: string | undefined;
}

export interface RuleDeclaration<Facts extends object = object> {
  readonly id: string;
  readonly level: Level;
  /** What it detects. */
  readonly title: string;
  readonly why: string;
  readonly fix: string;
  readonly example: Example;
  /** A change that it must not fire on: another `after`, or an edit of the example's. By default, the example in reverse. */
  readonly nearMiss?: string | readonly [from: string, to: string];
  readonly task: Task;
  /** How to reach the author's aim without the break, and a change that does so and passes the gate. */
  readonly safely?: SafeWay;
  /** The message. Nothing depends on it, so it can be reworded at any time. */
  words(facts: Facts, at: Where): string;
  /** For the upgrade notes, where the message speaks to maintainers. */
  forUsers?(facts: NoInfer<Facts>, at: Where): string;
  /** The name of what is new, where the upgrade notes need say no more. */
  newName?(facts: NoInfer<Facts>, at: Where): string | undefined;
  /** Another level for some of its findings. */
  levelFor?(facts: NoInfer<Facts>): Level | undefined;
  /** Facts that only illustrate a finding, and so are no part of its identity. */
  readonly incidental?: readonly string[];
  /** Facts that may differ between the repeats of one finding. */
  readonly perPlace?: readonly string[];
  /** How far repeats lie apart: on fields of any name, in any object, or both. By default, on one field of any CRD, or in one object. */
  readonly spans?: "fields" | "objects" | "both";
  /** One edit tends to give many of its warnings, so they are one finding. These words introduce the others. */
  readonly gathersAs?: string;
  /** Rules that share a concern describe one harm, which a change can turn from one into another. */
  readonly concern?: string;
  /** Rules that say less about the same place, or about what holds it. They are left out unless their level is higher. */
  readonly supersedes?: readonly RuleDeclaration[];
  /** It says that a whole CRD is gone, which loses nothing in a rollback if Helm keeps it. */
  readonly removesCrd?: true;
  /** Only a subject's first such fault can be found, so that one hides any later one. */
  readonly findsOnlyFirst?: true;
  /** It says that an installation gives no objects, so nothing else is found in it. */
  readonly hidesInstallation?: true;
  /** It says that upgate can't tell. */
  readonly isUndecided?: true;
  /** It asks for another version number. */
  readonly isAboutVersion?: true;
  /** It says that a version which nothing serves is gone, so it helps to know which release stored it. */
  readonly dropsStoredVersion?: true;
  /** The head is wrong by itself, so it doesn't matter what has been released. */
  readonly absolute?: true;
  /** The change adds API, which needs a minor bump. */
  readonly adds?: true;
  /** Neither a bump nor the approval label declares it. */
  readonly onlyWaivers?: true;
  /** Off until the configuration gives it a level. */
  readonly optional?: true;
}
