// The fields of built-in kinds and their types, as scripts/shapes.mjs read them from Kubernetes 1.34.
import { textAt } from "../data/json.ts";
import SHAPES from "./shapes.json" with { type: "json" };

/** A scalar such as `integer`, `any`, a named type, `[mergeKey]Item` or `{}Value`. */
export type Shape = string;

const KINDS: Readonly<Record<string, Shape>> = SHAPES.kinds;
const TYPES: Readonly<Record<string, Readonly<Record<string, Shape>>>> = SHAPES.types;

/** What the server's OpenAPI description says of a field, beyond its type. */
export interface FieldTraits {
  readonly required?: boolean;
  /** A struct that is validated even where it isn't written. */
  readonly implied?: boolean;
  /** An integer of 64 bits. Others have 32. */
  readonly wide?: boolean;
  readonly choices?: readonly string[];
}

const TRAITS: Readonly<Record<string, Readonly<Record<string, FieldTraits>>>> = SHAPES.demands;

export const traitsOfFields = (shape: Shape): Readonly<Record<string, FieldTraits>> => TRAITS[shape] ?? {};

/** The server drops these, since their feature gates are off. */
const GATED = new Set(
  `Container.restartPolicyRules Lifecycle.stopSignal EnvVarSource.fileKeyRef VolumeProjection.clusterTrustBundle
  VolumeProjection.podCertificate Volume.image PodSpec.hostnameOverride`.split(/\s+/),
);

export const isGated = (shape: Shape, field: string): boolean => GATED.has(`${shape}.${field}`);

export function shapeOfKind(apiVersion: string | undefined, kind: string | undefined): Shape | undefined {
  return KINDS[`${apiVersion}/${kind}`];
}

export const fieldsOfShape = (shape: Shape): string[] => Object.keys(TYPES[shape] ?? {});

export const isStruct = (shape: Shape): boolean => Object.hasOwn(TYPES, shape);
export const isListShape = (shape: Shape): boolean => shape.startsWith("[");
export const isMapShape = (shape: Shape): boolean => shape.startsWith("{");

/** The shape of a field, an item or a map's value; undefined for a field that the type lacks. */
export function shapeBelow(shape: Shape | undefined, key: string | number): Shape | undefined {
  if (shape === undefined || shape === "any") return shape;
  if (isListShape(shape) || isMapShape(shape)) return shape.replace(/^(\[.*?\]|\{\})/, "");
  return isStruct(shape) ? textAt(TYPES[shape], key) : undefined;
}

/** The field by which patches merge a list's items; `.` for the items themselves. */
export function mergeKeyOf(shape: Shape | undefined): string | undefined {
  return /^\[(.+?)\]/.exec(shape ?? "")?.[1];
}
