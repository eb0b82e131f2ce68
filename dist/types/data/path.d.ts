import type { DataPath } from "./json.js";
export declare const ITEM: unique symbol;
export declare const VALUE: unique symbol;
/** One step down a schema: a field's name, any list item or any map value. */
export type Step = string | typeof ITEM | typeof VALUE;
/** `spec.ports[*].name`; the top of the object is "". */
export declare function dotted(steps: readonly (Step | number)[]): string;
/** Where a step's schema is written, inside its parent's. */
export declare function keywordsOf(step: Step): DataPath;
/** Whether a place in an object lies at, or below, a dotted schema path. */
export declare function isWithin(schemaPath: string, place: DataPath): boolean;
