// A finding is a rule, a site, its facts and perhaps a piece of evidence. Later stages wrap it: see stages.ts.

import type { JsonObject } from "../data/json.ts";
import type { Step } from "../data/path.ts";
import type { Place } from "../yaml/document.ts";
import type { Cause } from "./cause.ts";
import type { Evidence, Hits, Migration, Procedure, Witness } from "./evidence.ts";
import { valuesProofIn } from "./evidence.ts";
import type { Level, RuleDeclaration } from "./rule.ts";
import { lowestOf } from "./rule.ts";
import type { Subject } from "./subject.ts";

/** One thing that the head's schema demands of a value, and that refuses some which the base took. */
export interface Demand {
  /** Tells it from the other demands on the same value. */
  readonly name: string;
  /** The base's schema of the value. */
  readonly formerSchema: JsonObject;
  /** Whether it also refuses a value that both the base and another schema take. Undefined if it surely doesn't. */
  refusalUnder(other: JsonObject): { readonly witness: Witness | undefined } | undefined;
}

/** A place in a CRD's schema. */
export interface SchemaSite {
  readonly steps: readonly Step[];
  readonly keyword: string | undefined;
  /** The source of the CEL rule there. */
  readonly celRule: string | undefined;
  /** A waiver for the path would cover these too. */
  readonly hasFieldsBelow: boolean;
  readonly demand: Demand | undefined;
  /** The head's, there. */
  readonly schema: JsonObject;
  /** It lies in one of Kubernetes' own types. */
  isEmbedded(): boolean;
  /** The base took an empty string there, and the head doesn't. */
  refusesEmptyString(): boolean;
}

/** The line that a finding is shown on. */
export interface Lines {
  readonly place: Place;
  /** The same spot in the base. */
  readonly was?: Place | undefined;
  /** `place` is in the base, because the head has nothing left to point at. */
  readonly gone?: boolean | undefined;
}

export interface Site extends Lines {
  readonly subject: Subject;
  readonly path?: string | undefined;
  /** For a CRD: the kind of its objects. */
  readonly kind?: string | undefined;
  readonly inSchema?: SchemaSite | undefined;
}

/** The way out, where it is more particular than the rule's. It is no part of a finding's identity. */
export interface Remedy {
  readonly fix?: string | undefined;
  /** What to put in place of the finding's line. */
  readonly suggestion?: string | undefined;
  readonly migration?: Migration | undefined;
  readonly procedure?: Procedure | undefined;
  readonly hits?: Hits | undefined;
}

/** From the version that users run to the one that they are offered. */
export interface VersionStep {
  readonly from: string | undefined;
  readonly to: string | undefined;
}

/** The circumstances in which a finding holds, where it doesn't hold for everyone. */
export interface Context {
  /** With these values of a chart. */
  readonly values?: JsonObject;
  /** For a Helm release of this name. */
  readonly release?: { readonly name: string; readonly namespace: string };
  /** Along the edges into a version. `from` are labels, the lowest first; `names` are the nodes', the nearest first. */
  readonly edge?: { readonly from: readonly string[]; readonly names: readonly string[]; readonly to: string };
  readonly architecture?: string;
  /** The last release that stored the version which is removed. */
  readonly storedIn?: string | undefined;
  /** Between published versions: only this step's bump declares it, and tags say nothing about it. */
  readonly step?: VersionStep;
  /** The base says that what goes is deprecated or ignored. */
  readonly wasDeprecated?: boolean;
  /** An earlier change made it in the source, and a new bundle only ships it. */
  readonly isMerged?: boolean;
  /** A published version on the way has it already. */
  readonly publishedIn?: string | undefined;
  /** Another copy of the CRD had it already, and this one only catches up. */
  readonly catchesUpWith?: string;
  /** It is in a CRD that no installation ships, though they ship others. */
  readonly isInDraft?: true;
  /** The operator applies the object itself, so its code decides what becomes of it. */
  readonly isAppliedByOperator?: true;
  /** The CRD names no conversion webhook, but the operator's code has one. */
  readonly mayConvertAtRunTime?: true;
  /** Only the last release's branch made the edit that the head lacks. */
  readonly isOnlyOnBranch?: true;
}

export interface Finding {
  readonly rule: Rule;
  readonly level: Level;
  readonly site: Site;
  readonly facts: object;
  readonly evidence: Evidence | undefined;
  readonly causes: readonly Cause[];
  readonly remedy: Remedy;
  readonly context: Context;
}

/** What a finding says, for a rule whose facts are another rule's finding. */
export type Statement = Pick<Finding, "rule" | "facts">;

export interface Rule<Facts extends object = object> extends RuleDeclaration<Facts> {
  at(site: Site, facts: Facts & Remedy, evidence?: Evidence, causes?: readonly Cause[]): Finding;
}

export function defineRule<Facts extends object>(declaration: RuleDeclaration<Facts>): Rule<Facts> {
  const rule: Rule<Facts> = {
    ...declaration,
    at(site, given, evidence, causes = []) {
      const { fix, suggestion, migration, procedure, ...facts } = given;
      const level = rule.levelFor?.(given) ?? rule.level;
      return {
        rule,
        level,
        site,
        facts,
        evidence,
        causes,
        remedy: { fix, suggestion, migration, procedure },
        context: {},
      };
    },
  };
  return rule;
}

/** The highest level that a finding can have in a context. What depends on users' own choices doesn't block a release. */
export function ceilingIn(context: Context): Level {
  const { isInDraft, isOnlyOnBranch, isAppliedByOperator, catchesUpWith, values, release } = context;
  if (isInDraft) return "note";
  const dependsOnCode = isAppliedByOperator || context.mayConvertAtRunTime;
  if (catchesUpWith !== undefined || isOnlyOnBranch || dependsOnCode) return "warning";
  return values || release ? "breaking" : "blocker";
}

/** The same finding, in narrower circumstances. */
export function inContext(finding: Finding, context: Context): Finding {
  // What is wrong with a change itself hurts nobody where the head never made the change.
  const isUnmade = context.isOnlyOnBranch && finding.rule.task === "internal";
  const level = isUnmade ? "note" : lowestOf(finding.level, ceilingIn(context));
  return { ...finding, level, context: { ...finding.context, ...context } };
}

/** No version number declares it. */
export const NO_STEP: Context = { step: { from: undefined, to: undefined } };

/** For a chart: the values that show it. */
export function valuesShowing({ context, evidence }: Pick<Finding, "context" | "evidence">): JsonObject | undefined {
  return context.values ?? valuesProofIn(evidence)?.values;
}

export const withCause = (finding: Finding, cause: Cause): Finding => ({
  ...finding,
  causes: [...finding.causes, cause],
});
