import type { ChartRequest, RemoteContent, SuppliedChart } from "../model/supplies.ts";
import type { Tree } from "../tree/tree.ts";
import type { Place } from "../yaml/document.ts";

/** Something to download, and the line that asks for it. */
export type Wish =
  | { readonly kind: "chart"; readonly request: ChartRequest; readonly place: Place }
  | { readonly kind: "remote base" | "image"; readonly address: string; readonly place: Place };

export type Downloaded = SuppliedChart | RemoteContent | Tree;

export interface Fetching {
  /** It alone says which hosts may be asked, with the `hosts` of its configuration. */
  readonly base: Tree;
  readonly hosts: readonly string[];
  readonly onProgress?: ((text: string) => void) | undefined;
}

export function titleOfWish(wish: Wish): string {
  if (wish.kind !== "chart") return `the ${wish.kind} ${wish.address}`;
  const { name, digest, exact, range, repository } = wish.request;
  return `the chart ${name} ${digest ?? exact ?? range} of ${repository}`;
}
