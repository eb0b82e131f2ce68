import type { JsonObject } from "../../data/json.ts";
import { throughCalls } from "../../install/helm/calls.ts";
import type { Installation } from "../../install/installation.ts";
import { editsOf } from "./edits.ts";
import { statesOf } from "./explore.ts";
import { Budget, Side } from "./side.ts";

const MOST_VALUES = 4;

/** Values that work, and under which a chart's template renders a text that passes a test. None for other installations. */
export function valuesReaching(installation: Installation, isWanted: (text: string) => boolean): JsonObject[] {
  if (!installation.rendering) return [];
  const side = new Side(installation.fresh ?? installation, new Budget());
  const edits = editsOf(side, side, [], []);
  const reaches = throughCalls(side.program.definitions, isWanted);
  const found: JsonObject[] = [];
  for (const [name, file] of side.templates) {
    const template = side.program.definitions.get(file.name);
    if (!template || !reaches(template.source)) continue;
    for (const { values, result } of statesOf(side, name, edits, (_block, source) => reaches(source))) {
      const working = isWanted(result.text) ? side.completed(values) : undefined;
      if (working && found.push(working) === MOST_VALUES) return found;
    }
  }
  return found;
}
