import { jsonSchema } from "../config/schema.ts";
import { RULES } from "../rulebook/rules.ts";
import { ruleReference } from "./explain.ts";

/** By path. `npm run generate` writes them, and a test checks that they are fresh. */
export function generatedFiles(): Record<string, string> {
  return { "docs/rules.md": ruleReference(RULES), "upgate.schema.json": `${JSON.stringify(jsonSchema(), null, 2)}\n` };
}
