import { byVersion } from "../../data/version.ts";
import type { Finding } from "../../model/finding.ts";
import type { Place } from "../../yaml/document.ts";
import { headOf, labelOf, type Resolver } from "../graph/model.ts";
import { invalidGraph } from "./rules.ts";

export const CINCINNATI: Resolver = {
  needsMembership: true,
  advise: (stranded, channel, graph) =>
    `Give ${labelOf(byVersion(stranded).at(-1))} an edge that leads to ${labelOf(headOf(graph, channel))}, or promote a release that it can update to.`,
};

export function refusal(graphName: string, place: Place, reason: string): Finding {
  return invalidGraph.at({ subject: { name: graphName }, place }, { reason });
}
