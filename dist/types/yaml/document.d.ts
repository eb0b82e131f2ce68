import { Unreadable } from "../data/errors.js";
import { type DataPath, type Json } from "../data/json.js";
import type { Tree } from "../tree/tree.js";
import { type Chunk } from "./split.js";
export interface Location {
    readonly file: string;
    readonly line: number;
    /** What the line says. */
    readonly quote?: string | undefined;
    /** False when the value isn't there, and this is the line of its nearest parent. */
    readonly exact?: boolean;
    /** The value lies in somebody else's package, and this is the line that takes that in. */
    readonly isStandIn?: boolean;
    /** For generated text: what was read and run to make it, the closest circle first. A string is a path of inputs. */
    readonly causes?: readonly (readonly (string | Pick<Location, "file" | "line">)[])[];
}
/** Finding a line takes work, so it waits until a finding is reported. */
export type Place = () => Location;
export interface Document {
    readonly file: string;
    readonly value: Json;
    place(...path: DataPath): Place;
}
/** A document that doesn't parse. */
export interface Fault {
    readonly error: Unreadable;
    /** Undefined if the whole file can't be had. */
    readonly text: string | undefined;
    /** It is upgate that refuses it, for its size. */
    readonly isPastLimit?: boolean;
}
export interface Parsed {
    readonly documents: Document[];
    readonly faults: Fault[];
}
export interface ParseOptions {
    /** Documents whose text fails this test aren't parsed. */
    readonly only?: (text: string) => boolean;
    /** Keeps numbers and booleans as the text that was typed. */
    readonly asTyped?: boolean;
    /** A mapping's own keys win over a `<<` that comes after them. */
    readonly asKustomize?: boolean;
    /** For generated text: the source line that produced an offset. */
    readonly origin?: (offset: number) => Location;
}
/** Throws `SyntaxFault`. */
export declare const valueOfChunk: (chunk: Chunk) => Json;
/** Throws `SyntaxFault`. */
export declare const isPlainBlocks: (chunk: Chunk) => boolean;
/** Maps offsets in a text to its lines. */
export declare function lineFinder(file: string, text: string): (offset: number) => Location;
/** A part of a document, as a document of its own. */
export declare function partOf(document: Document, ...prefix: DataPath): Document;
/** The items of a list in a document, each as a document. */
export declare function itemsIn(document: Document, ...path: DataPath): Document[];
export declare function parseChunks(file: string, text: string, chunks: readonly Chunk[], options?: ParseOptions): Parsed;
export declare function parseDocuments(file: string, text: string, options?: ParseOptions): Parsed;
export declare function readDocuments(tree: Tree, file: string, options?: ParseOptions): Parsed;
/** The one document of a settings file, if the file exists. Throws `Unreadable`. */
export declare function readSettings(tree: Tree, file: string, options?: ParseOptions): Document | undefined;
export declare function topOf(file: string, line?: number): Place;
/** A setting as it is written, and where. */
export interface Stated {
    readonly text: string;
    readonly place: Place;
}
