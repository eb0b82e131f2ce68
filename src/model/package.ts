import type { Place } from "../yaml/document.ts";

/** Something with a version of its own. The repository's is named "". */
export interface Package {
  readonly kind: "repository" | "chart" | "bundle" | "kudo";
  readonly name: string;
  readonly version: string | undefined;
  readonly place: Place;
  /** For a chart: the version of what it installs. */
  readonly appVersion?: string | undefined;
  /** Where the repository keeps several versions of it side by side: this one's folder. */
  readonly versionFolder?: string | undefined;
  /** What else than its name its release tags may begin with. */
  readonly tagPrefixes?: readonly string[];
  /** Its ecosystem refuses a version that isn't SemVer, and says so itself. */
  readonly checksVersionSyntax?: boolean;
  /** Its ecosystem orders versions in its own way, and says itself when one goes backwards. */
  readonly checksVersionOrder?: boolean;
}

export const packageKey = ({ kind, name, versionFolder = "" }: Package): string => `${kind} ${name} ${versionFolder}`;

export const packageTitle = ({ kind, name }: Package): string => name || kind;

export const isRepository = ({ kind }: Package): boolean => kind === "repository";

export function repositoryAt(place: Place, version?: string): Package {
  return { kind: "repository", name: "", version, place };
}
