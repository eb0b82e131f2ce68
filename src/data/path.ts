import type { DataPath } from "./json.ts";

export const ITEM = Symbol("list item");
export const VALUE = Symbol("map value");

/** One step down a schema: a field's name, any list item or any map value. */
export type Step = string | typeof ITEM | typeof VALUE;

/** `spec.ports[*].name`; the top of the object is "". */
export function dotted(steps: readonly (Step | number)[]): string {
  const part = (step: Step | number): string =>
    step === ITEM ? "[*]" : step === VALUE ? ".*" : typeof step === "number" ? `[${step}]` : `.${step}`;
  return steps.map(part).join("").replace(/^\./, "");
}

/** Where a step's schema is written, inside its parent's. */
export function keywordsOf(step: Step): DataPath {
  return step === ITEM ? ["items"] : step === VALUE ? ["additionalProperties"] : ["properties", step];
}

/** Whether a place in an object lies at, or below, a dotted schema path. */
export function isWithin(schemaPath: string, place: DataPath): boolean {
  let rest = schemaPath === "" ? "" : `.${schemaPath}`;
  for (const key of place) {
    if (rest === "") return true;
    const spellings = typeof key === "number" ? ["[*]"] : [`.${key}`, ".*"];
    const step = spellings.find(
      (spelling) => rest.startsWith(spelling) && /^($|[.[])/.test(rest.slice(spelling.length)),
    );
    if (!step) return false;
    rest = rest.slice(step.length);
  }
  return rest === "";
}
