export type Json = null | boolean | number | string | readonly Json[] | JsonObject;
export interface JsonObject {
    readonly [key: string]: Json | undefined;
}
/** Keys and indices from the top of a document down to one value. */
export type DataPath = readonly (string | number)[];
export declare function startsWith(path: DataPath, prefix: DataPath): boolean;
export declare function isObject(value: unknown): value is JsonObject;
export declare function isList(value: unknown): value is readonly Json[];
/** Reads own keys only, since a field may be called `constructor`. */
export declare function get(value: Json | undefined, ...path: DataPath): Json | undefined;
export declare function textAt(value: Json | undefined, ...path: DataPath): string | undefined;
export declare function listAt(value: Json | undefined, ...path: DataPath): readonly Json[];
export declare function textsAt(value: Json | undefined, ...path: DataPath): string[];
export declare function objectAt(value: Json | undefined, ...path: DataPath): JsonObject;
export declare function entriesOf(value: Json | undefined): [string, Json][];
export declare function without(value: JsonObject, keys: readonly string[]): JsonObject;
/** Deep equality that stops at shared subtrees, which is what makes unchanged schemas free. */
export declare function equal(a: Json | undefined, b: Json | undefined): boolean;
/** JSON with sorted keys: equal values give equal text. */
export declare function canonical(value: Json | undefined): string;
/** RFC 7386: mappings merge, null deletes, anything else replaces. */
export declare function mergePatch(target: Json | undefined, patch: Json): Json;
/** A copy with another value at a path, which is made where it is missing. `undefined` deletes. */
export declare function withValueAt(top: Json | undefined, [key, ...rest]: DataPath, value: Json | undefined): Json | undefined;
/** The highest paths at which two values differ. Lists are compared whole, unless `entersLists`. */
export declare function differences(a: Json | undefined, b: Json | undefined, entersLists?: boolean, path?: DataPath): DataPath[];
export declare function isEmpty(value: Json | undefined): boolean;
/** The ways to all values that are no mapping with entries. A list is one value. */
export declare function leavesOf(value: Json | undefined, above?: readonly string[]): (readonly string[])[];
