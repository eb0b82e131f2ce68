import type { DataPath } from "../../../data/json.ts";
import type { Rule } from "../../../model/rule.ts";
import type { Step } from "../../../schema/path.ts";

/** A reason for the API server to refuse a version's schema. */
export interface SchemaFault {
  readonly rule: Rule;
  readonly steps: readonly Step[];
  /** Where it is written, from the top of the schema. */
  readonly at: DataPath;
  readonly reason: string;
  readonly knownAs?: string;
  readonly fix?: string;
}

/** What is wrong, and at which keyword. */
export type Complaint = readonly [reason: string, ...at: DataPath];
