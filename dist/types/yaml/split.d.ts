/** One document's text, and where it begins in its file. */
export interface Chunk {
    readonly text: string;
    readonly offset: number;
    readonly syntax: "yaml" | "json";
}
/** Cuts concatenated JSON values apart. Whatever isn't balanced ends up in a chunk that fails to parse. */
export declare function splitJsonStream(text: string): Chunk[];
export declare function splitDocuments(file: string, text: string): readonly Chunk[];
/** The texts of the documents that only one of two versions of a file has. */
export declare function changedChunks(file: string, before: string | undefined, after: string | undefined): Set<string>;
