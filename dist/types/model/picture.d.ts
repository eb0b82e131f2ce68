export interface PictureNode {
    readonly id: string;
    readonly label: string;
    readonly mark?: "new" | "stranded" | "folded" | undefined;
}
export interface PictureEdge {
    readonly from: string;
    readonly to: string;
    readonly kind: string;
    readonly isNew: boolean;
}
/** One channel of an upgrade graph, cut down to what is worth drawing. */
export interface Picture {
    readonly title: string;
    readonly nodes: readonly PictureNode[];
    readonly edges: readonly PictureEdge[];
}
