// When each built-in API came and went, as minor versions of Kubernetes 1.
import { RELEASES } from "./releases.ts";

export interface BuiltInApi {
  readonly apiVersion: string;
  readonly kind: string;
  readonly since: number;
  /** A cluster has to turn it on. */
  readonly isOptIn: boolean;
  /** The first release without it. */
  readonly removed?: number | undefined;
}

function apisIn(entries: readonly string[] = []): Pick<BuiltInApi, "apiVersion" | "kind">[] {
  return entries.flatMap((entry) => {
    const [apiVersion = "", ...kinds] = entry.split(" ");
    return kinds.map((kind) => ({ apiVersion, kind }));
  });
}

const REMOVALS = new Map(
  RELEASES.flatMap(({ minor, removes }) => apisIn(removes).map((api) => [`${api.apiVersion} ${api.kind}`, minor])),
);

/** Oldest first. */
export const BUILT_IN_APIS: readonly BuiltInApi[] = RELEASES.flatMap(({ minor, serves, offers }) =>
  [serves, offers].flatMap((entries) =>
    apisIn(entries).map((api) => ({
      ...api,
      since: minor,
      isOptIn: entries === offers,
      removed: REMOVALS.get(`${api.apiVersion} ${api.kind}`),
    })),
  ),
);

export function builtInApi(apiVersion: string | undefined, kind: string | undefined): BuiltInApi | undefined {
  return BUILT_IN_APIS.find((api) => api.kind === kind && api.apiVersion === apiVersion);
}

export function isServedIn({ since, removed }: BuiltInApi, minor: number): boolean {
  return since <= minor && minor < (removed ?? Number.POSITIVE_INFINITY);
}

/** The newest API for the same kind that is still served. */
export function replacementFor({ kind }: Pick<BuiltInApi, "kind">): BuiltInApi | undefined {
  return BUILT_IN_APIS.findLast((api) => api.kind === kind && api.removed === undefined && !api.isOptIn);
}

/** OpenShift 5.0 follows 4.22. */
const KUBERNETES_OF_OPENSHIFT_5 = 36;

/** OpenShift 4.y runs Kubernetes 1.(y+13) from 4.3 on; 4.1 and 4.2 ran 1.13 and 1.14. */
export function kubernetesOfOpenShift(version: string): number {
  const [major, minor = 0] = version.split(".").map(Number);
  return minor + (major === 5 ? KUBERNETES_OF_OPENSHIFT_5 : minor >= 3 ? 13 : 12);
}

export function openShiftWith(minor: number): string | undefined {
  return minor >= KUBERNETES_OF_OPENSHIFT_5
    ? `5.${minor - KUBERNETES_OF_OPENSHIFT_5}`
    : minor >= 16
      ? `4.${minor - 13}`
      : undefined;
}

/** Kinds of the core group, which every cluster serves. */
export const CORE_KINDS: readonly string[] =
  `ConfigMap Endpoints Event LimitRange Namespace Node PersistentVolume PersistentVolumeClaim Pod PodTemplate ReplicationController
  ResourceQuota Secret Service ServiceAccount`.split(/\s+/);

/** The apiVersion that a built-in kind has today. */
export function currentApiOf(kind: string | undefined): string | undefined {
  return CORE_KINDS.includes(kind ?? "") ? "v1" : replacementFor({ kind: kind ?? "" })?.apiVersion;
}
