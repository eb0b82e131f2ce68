// Other people's packages that a change needs. A lookup never waits: it finds what is at hand, or has been downloaded.
import type { Tree } from "../tree/tree.ts";
import type { Place } from "../yaml/document.ts";

/** A chart that a dependency or a pin asks for. */
export interface ChartRequest {
  readonly name: string;
  /** A version or a range. */
  readonly range: string;
  /** The one version that is meant, where a lock or the range itself says so. */
  readonly exact: string | undefined;
  /** Of an OCI manifest, where that is what is pinned. */
  readonly digest?: string | undefined;
  /** An HTTP repository, or the `oci://` address that the chart's name is added to. */
  readonly repository: string;
  readonly place: Place;
}

export interface SuppliedChart {
  readonly tree: Tree;
  readonly folder: string;
  readonly version: string;
  /** In words, such as "the tag kit/2.1.0". */
  readonly origin: string;
}

/** A file, or a git repository with a path in it. */
export interface RemoteContent {
  readonly tree: Tree;
  readonly path: string;
}

export interface ImageRequest {
  readonly image: string;
  readonly place: Place;
}

export interface Supplies {
  /** Whether what isn't at hand is downloaded. */
  readonly fetches: boolean;
  /** One for each request. `home` is the tree that asks, whose own folders may hold the chart. */
  charts(requests: readonly ChartRequest[], home: Tree | undefined): (SuppliedChart | undefined)[];
  /** What a kustomization names by an address. */
  remote(address: string, place: Place): RemoteContent | undefined;
  /** The files of each bundle image. */
  bundles(requests: readonly ImageRequest[]): (Tree | undefined)[];
}

export const NO_SUPPLIES: Supplies = {
  fetches: false,
  charts: (requests) => requests.map(() => undefined),
  remote: () => undefined,
  bundles: (requests) => requests.map(() => undefined),
};
