import type { DataPath } from "../../../data/json.ts";
import type { Step } from "../../../data/path.ts";
import type { Rule } from "../../../model/finding.ts";
import type { SchemaRefusing } from "./rules.ts";

/** A reason for the API server to refuse a version's schema. */
export interface SchemaObjection {
  readonly rule: Rule<SchemaRefusing>;
  readonly steps: readonly Step[];
  /** Where it is written, from the top of the schema. */
  readonly at: DataPath;
  readonly facts: SchemaRefusing;
  readonly fix?: string;
}

/** What is wrong, and at which keyword. */
export type KeywordObjection = readonly [reason: string, ...at: DataPath];
