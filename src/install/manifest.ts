import { perObject } from "../data/cache.ts";
import { groupBy } from "../data/collections.ts";
import { type DataPath, get, isObject, textAt } from "../data/json.ts";
import { withoutMarks } from "../data/marks.ts";
import { dotted } from "../data/path.ts";
import { CLUSTER_SCOPED, groupOf, isBuiltIn } from "../kubernetes/kinds.ts";
import type { Site } from "../model/finding.ts";
import type { Subject } from "../model/subject.ts";
import { subjectText } from "../model/subject.ts";
import type { Document } from "../yaml/document.ts";
import { crdsMadeFrom } from "./crossplane/xrd.ts";
import { type Hole, type Unknown, unknownAt } from "./unknown.ts";

/** What an upgrade makes of an object. */
export type Role =
  /** It is applied, and deleted or left behind when it goes. */
  | "managed"
  /** It is run, and is no part of the release. */
  | "hook"
  /** It is never upgraded or deleted, as in a chart's `crds/`. */
  | "installed-once"
  /** It isn't known to be there: a CRD that only other values install, or that is under an unknown condition. */
  | "optional";

/** One object that an installation puts on a cluster. */
export interface Manifest extends Document {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace: string | undefined;
  readonly role: Role;
  /** No file holds it as such: OLM makes it from a CSV, or Crossplane from an XRD. */
  readonly isDerived: boolean;
  /** What upgate can't know that decides whether it is installed. It is compared as if it were. */
  readonly condition?: Unknown | undefined;
  /** What the value at a path depends on that upgate can't know, such as a random value or a `lookup`. */
  unknownAt(...path: DataPath): Unknown | undefined;
}

export interface ManifestTraits {
  readonly role?: Role;
  readonly isDerived?: boolean;
  /** Given for generated objects, which alone can hold unknowns. */
  readonly holes?: readonly Hole[];
}

/** Nothing for a document that is no Kubernetes object. Every loader gets its objects here, and with an XRD its CRDs. */
export function manifestsOf(
  documents: readonly Document[],
  { role = "managed", isDerived = false, holes }: ManifestTraits = {},
): Manifest[] {
  return documents.flatMap((document) => {
    const { value } = document;
    // The core group's name is empty, so /v1 is v1.
    const [apiVersion, kind] = [textAt(value, "apiVersion")?.replace(/^\/(?=v1$)/, ""), get(value, "kind")];
    if (
      !apiVersion ||
      typeof kind !== "string" ||
      kind === "" ||
      !isObject(get(value, "metadata") ?? get(value, "spec"))
    )
      return [];
    const namespace = CLUSTER_SCOPED.has(kind) ? undefined : textAt(value, "metadata", "namespace") || "default";
    const name = textAt(value, "metadata", "name") ?? "";
    return [
      {
        ...document,
        apiVersion,
        kind,
        name,
        namespace,
        role,
        isDerived,
        unknownAt: (...path: DataPath) => holes && unknownAt(value, holes, path),
      },
      ...manifestsOf(crdsMadeFrom(document), { role, isDerived: true, holes }),
    ];
  });
}

export function subjectOf({ kind, name }: Manifest): Subject {
  return { kind, name: withoutMarks(name) || "(unnamed)" };
}

export const titleOf = (manifest: Manifest): string => subjectText(subjectOf(manifest));

/** The same for two manifests of one object on a cluster. A built-in kind stays itself when it moves to another group. */
export function objectKey({ apiVersion, kind, namespace, name }: Manifest): string {
  return `${isBuiltIn(apiVersion) ? "" : groupOf(apiVersion)} ${kind} ${namespace} ${name}`;
}

const byName = perObject((objects: readonly Manifest[]) => groupBy(objects, ({ name }) => name));

/** The same object among those of its kind on the other side. A folder may hold variants of it, each in its own file. */
export function namesakeOf(object: Manifest, others: readonly Manifest[]): Manifest | undefined {
  const named = byName(others).get(object.name) ?? [];
  const beside = named.filter(({ namespace }) => namespace === object.namespace);
  const inFile = ({ file }: Manifest): boolean => file === object.file;
  return beside.find(inFile) ?? named.find(inFile) ?? beside[0] ?? named[0];
}

export function annotationOf({ value }: Document, key: string): string | undefined {
  return textAt(value, "metadata", "annotations", key);
}

export const isKept = (manifest: Manifest): boolean => annotationOf(manifest, "helm.sh/resource-policy") === "keep";

/** The site of a finding on an object, or on one of its fields. */
export function siteAt(object: Manifest, path: DataPath = [], former?: Manifest): Site {
  const at = path.length > 0 ? path : ["metadata", "name"];
  return {
    subject: subjectOf(object),
    path: dotted(path) || undefined,
    place: object.place(...at),
    was: former?.place(...at),
  };
}

/** The site of a finding on an object that the head lacks. */
export const siteOfRemoved = (object: Manifest): Site => ({ ...siteAt(object), gone: true });
