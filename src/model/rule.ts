import { canonical, type Json, type JsonObject } from "../data/json.ts";
import { isAbridged } from "../data/words.ts";
import type { Place } from "../yaml/document.ts";

export const LEVELS = ["note", "warning", "breaking", "blocker"] as const;
export type Level = (typeof LEVELS)[number];

export function rank(level: Level): number {
  return LEVELS.indexOf(level);
}

export function isHarmful(level: Level): boolean {
  return rank(level) >= rank("breaking");
}

/** What the two YAML snippets of an example stand for; see rulebook/example.ts. */
export type ExampleKind = "field" | "crd" | "csv" | "catalog" | "kudo" | "files" | "tagged";
export type Example = readonly [kind: ExampleKind, before: string, after: string];

export interface RuleDeclaration {
  readonly id: string;
  readonly level: Level;
  readonly why: string;
  readonly fix: string;
  readonly example: Example;
  /** The head is wrong by itself, so it doesn't matter what has been released. */
  readonly absolute?: true;
  /** The change adds API, which needs a minor bump. */
  readonly adds?: true;
  /** Neither a bump nor the approval label declares it. */
  readonly onlyWaivers?: true;
  /** Off until the configuration gives it a level. */
  readonly optional?: true;
}

export interface Rule extends RuleDeclaration {
  at(site: Site, message: string, details?: Details): Finding;
}

export interface Site {
  readonly subject: string;
  readonly path?: string | undefined;
  readonly place: Place;
  /** The same spot in the base. */
  readonly was?: Place | undefined;
  /** `place` is in the base, because the head has nothing left to point at. */
  readonly gone?: boolean;
}

export interface Witness {
  readonly effect: "refused" | "pruned" | "changed" | "unserved";
  readonly object: JsonObject;
  /** For a rule on updates: the object being updated. */
  readonly previous?: JsonObject;
  /** The object's status is only written through this subresource. */
  readonly subresource?: "status";
}

/** One of the user's own objects, and what the head does to it. */
export interface AffectedObject {
  readonly name: string;
  readonly file: string;
  readonly line: number;
  readonly effect: "refused" | "pruned";
  readonly reason: string;
}

export interface ApiName {
  readonly crd: string;
  readonly group: string;
  readonly version: string;
  readonly kind: string;
}

/** What the upgrade notes need in order to write commands. */
export type Migration =
  | { readonly kind: "storage"; readonly crd: string; readonly from: string; readonly to: string }
  | {
      readonly kind: "rename";
      readonly from: ApiName;
      readonly to: ApiName;
      readonly hasStatus: boolean;
      /** How the new schema differs for objects that are copied over. */
      readonly differences: readonly string[];
    };

/** Something with a version of its own. The repository's is named "". */
export interface Package {
  readonly kind: "repository" | "chart" | "bundle" | "kudo";
  readonly name: string;
  readonly version: string | undefined;
  readonly place: Place;
}

export interface Details {
  readonly fix?: string | undefined;
  readonly witness?: Witness | undefined;
  readonly migration?: Migration | undefined;
  /** The message without its path: findings that share it are one change, repeated. */
  readonly change?: string | undefined;
  /** The data behind a message that shortens it or leaves it out, such as a long rule. An approval is for this extent only. */
  readonly extent?: Json | undefined;
  /** Fields lie below its path, which a waiver for the path would cover too. */
  readonly hasFieldsBelow?: boolean;
  /** Other files with the same change. */
  readonly copies?: readonly string[];
  readonly affected?: readonly AffectedObject[] | undefined;
  /** It only touches what no release has, so it stays a note whatever the configuration says. */
  readonly isUnreleased?: boolean;
  /** Whose bump declares it. Without any, the repository's does. */
  readonly owners?: readonly Package[];
  /** Set between published versions: only this step's bump declares it, and tags say nothing about it. */
  readonly step?: { readonly from: string | undefined; readonly to: string | undefined };
}

export interface Finding extends Site, Details {
  readonly rule: Rule;
  readonly level: Level;
  readonly message: string;
}

export function defineRule(declaration: RuleDeclaration): Rule {
  const rule: Rule = {
    ...declaration,
    at: ({ subject, path, place, was, gone }, message, details) => ({
      rule,
      level: rule.level,
      message,
      ...{ subject, path, place, was, gone },
      ...details,
    }),
  };
  return rule;
}

/** A finding as its reader sees it. */
export function wordingOf({ rule, subject, path, message }: Finding): string {
  return [rule.id, subject, path, message].join("\n");
}

/** The same for one finding wherever its file or line moves. Two that only read alike because they were cut short differ. */
export function identityOf(finding: Finding): string {
  const isCutShort = finding.extent !== undefined && isAbridged(finding.message);
  return isCutShort ? `${wordingOf(finding)}\n${canonical(finding.extent)}` : wordingOf(finding);
}

/** Faults are about the change: those that the base already had are dropped. */
export function newSince(before: Iterable<Finding>, after: Iterable<Finding>): Finding[] {
  const found = [...after];
  const known = new Set(found.length > 0 ? [...before].map(identityOf) : []);
  return found.filter((finding) => !known.has(identityOf(finding)));
}
