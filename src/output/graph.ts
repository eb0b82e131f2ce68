import { clipped } from "../data/words.ts";
import type { Picture, PictureEdge, PictureNode } from "../model/picture.ts";
import { forLog, mermaidText } from "./escape.ts";

const STYLES = {
  new: "fill:#dafbe1,stroke:#1a7f37,color:#1f2328",
  stranded: "fill:#ffebe9,stroke:#cf222e,color:#1f2328,stroke-width:2px",
  folded: "fill:#f6f8fa,stroke:#8c959f,color:#57606a,stroke-dasharray:4 3",
} as const;

const labelOf = ({ label, mark }: Picture["nodes"][number]): string =>
  mark === "new" || mark === "stranded" ? `${label} (${mark})` : label;

const nodeLine = (node: PictureNode): string =>
  `${node.id}["${mermaidText(labelOf(node)) || " "}"]${node.mark ? `:::${node.mark}` : ""}`;

const edgeLine = ({ from, to, kind, isNew }: PictureEdge): string =>
  `${from} ${isNew ? "==>" : kind === "replaces" || kind === "update" ? "-->" : "-.->"}|${isNew ? "new " : ""}${kind}| ${to}`;

/** Pictures in one diagram can't share the ids of their nodes. */
function apart(picture: Picture, index: number): Picture {
  const own = (id: string): string => (index > 0 ? `p${index}${id}` : id);
  return {
    ...picture,
    nodes: picture.nodes.map((node) => ({ ...node, id: own(node.id) })),
    edges: picture.edges.map((edge) => ({ ...edge, from: own(edge.from), to: own(edge.to) })),
  };
}

/** One diagram, with a titled box for each picture. */
export function toMermaid(given: readonly Picture[]): string {
  const pictures = given.map(apart);
  const fresh = pictures.flatMap(({ edges }) => edges).flatMap(({ isNew }, index) => (isNew ? [index] : []));
  const lines = [
    ...pictures.flatMap(({ title, nodes, edges }, index) => [
      `subgraph p${index}["${mermaidText(clipped(title, 200)) || " "}"]`,
      ...["direction LR", ...nodes.map(nodeLine), ...edges.map(edgeLine)].map((line) => `  ${line}`),
      "end",
    ]),
    ...Object.entries(STYLES)
      .filter(([mark]) => pictures.some(({ nodes }) => nodes.some((node) => node.mark === mark)))
      .map(([mark, style]) => `classDef ${mark} ${style}`),
    ...(fresh.length > 0 ? [`linkStyle ${fresh.join()} stroke:#1a7f37`] : []),
  ];
  return `flowchart LR\n${lines.map((line) => `  ${line}\n`).join("")}`;
}

export function toDot({ title, nodes, edges }: Picture): string {
  const quoted = (text: string): string => JSON.stringify(forLog(text));
  const lines = [
    "rankdir=LR",
    `label=${quoted(title)}`,
    ...nodes.map(
      (node) =>
        `${node.id} [shape=box, label=${quoted(labelOf(node))}${node.mark === "stranded" ? ", color=red" : ""}]`,
    ),
    ...edges.map(({ from, to, kind }) => `${from} -> ${to} [label=${quoted(kind)}]`),
  ];
  return `digraph ${quoted(title)} {\n${lines.map((line) => `  ${line};\n`).join("")}}\n`;
}

export function toText({ title, nodes, edges }: Picture): string {
  const labels = new Map(nodes.map(({ id, label }) => [id, label]));
  const lines = nodes.map((node) => {
    const onward = edges.filter(({ from }) => from === node.id).map(({ to, kind }) => `${labels.get(to)} (${kind})`);
    return `  ${labelOf(node)}${onward.length > 0 ? ` → ${(onward.length > 4 ? [`${onward.length - 3} more`, ...onward.slice(-3)] : onward).join(", ")}` : ""}`;
  });
  return `${[title, ...lines].map(forLog).join("\n")}\n`;
}
