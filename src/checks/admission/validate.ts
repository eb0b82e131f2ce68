// Holds an object of a built-in kind to the server's OpenAPI description, and to the tables for what that leaves out.

import { remember } from "../../data/cache.ts";
import { unique } from "../../data/collections.ts";
import type { Json } from "../../data/json.ts";
import { entriesOf, isObject, objectAt } from "../../data/json.ts";
import type { Shape } from "../../kubernetes/shapes.ts";
import {
  fieldsOfShape,
  isGated,
  isListShape,
  isStruct,
  shapeBelow,
  shapeOfKind,
  traitsOfFields,
} from "../../kubernetes/shapes.ts";
import { all, eachItem, inRange, oneOf, present, required } from "./demands.ts";
import type { AdmissionDemand, AdmissionObjection, DemandTable, Part } from "./objection.ts";
import { partAt, partsIn, WHOLE } from "./objection.ts";
import { ACCESS_DEMANDS } from "./tables/access.ts";
import { CONTAINER_DEMANDS } from "./tables/containers.ts";
import { labelsAndAnnotations, METADATA_DEMANDS, ownMetadata } from "./tables/metadata.ts";
import { NETWORK_DEMANDS } from "./tables/network.ts";
import { OTHER_DEMANDS } from "./tables/others.ts";
import { POD_DEMANDS } from "./tables/pods.ts";
import { VOLUME_DEMANDS } from "./tables/volumes.ts";
import { WORKLOAD_DEMANDS } from "./tables/workloads.ts";
import { typeObjections } from "./types.ts";

const DEMANDS: DemandTable = {
  ...METADATA_DEMANDS,
  ...CONTAINER_DEMANDS,
  ...VOLUME_DEMANDS,
  ...POD_DEMANDS,
  ...WORKLOAD_DEMANDS,
  ...NETWORK_DEMANDS,
  ...ACCESS_DEMANDS,
  ...OTHER_DEMANDS,
};

/** The description calls these required, and the server takes them empty. */
const MAY_BE_EMPTY = new Set(
  `HTTPHeader.value Sysctl.value RoleRef.apiGroup LimitRangeSpec.limits PodFailurePolicy.rules storage.v1.TokenRequest.audience
  PodFailurePolicyOnPodConditionsPattern.status`.split(/\s+/),
);

/** The server ignores these in a template. */
const UNVALIDATED = new Set(["PersistentVolumeClaimSpec.dataSource", "ObjectMeta.ownerReferences"]);

const fits32Bits = inRange(-(2 ** 31), 2 ** 31 - 1);

function describedDemands(type: Shape, field: string): AdmissionDemand[] {
  const { required: isRequired, choices, wide } = traitsOfFields(type)[field] ?? {};
  const shape = shapeBelow(type, field) ?? "any";
  // A number that isn't written is zero, which only the tables can tell from a fault.
  const isNeeded = isRequired && shape !== "integer" && shape !== "boolean" && !MAY_BE_EMPTY.has(`${type}.${field}`);
  const choice = choices && (isListShape(shape) ? eachItem(required, oneOf(choices)) : oneOf(choices));
  const isNarrow = (shape === "integer" && !wide) || shape === "intOrString";
  return [
    ...(isNeeded ? [isStruct(shape) ? present : required] : []),
    ...(choice ? [choice] : []),
    ...(isNarrow ? [fits32Bits] : []),
  ];
}

const demandsByType = new Map<Shape, (readonly [field: string, demand: AdmissionDemand])[]>();

function demandsOfType(type: Shape): (readonly [field: string, demand: AdmissionDemand])[] {
  return remember(demandsByType, type, () => [
    ...Object.entries(DEMANDS[type] ?? {}).map(([field, demands]) => [field, all(...demands)] as const),
    ...fieldsOfShape(type).flatMap((field) => describedDemands(type, field).map((demand) => [field, demand] as const)),
  ]);
}

function collect(shape: Shape | undefined, part: Part, found: AdmissionObjection[]): void {
  if (shape === undefined) return;
  if (isListShape(shape)) {
    for (const item of partsIn(part)) collect(shapeBelow(shape, 0), item, found);
    return;
  }
  if (!isStruct(shape) || !isObject(part.value ?? {})) return;
  for (const [field, demand] of demandsOfType(shape))
    found.push(...demand(field === WHOLE ? part : partAt(part, field)));
  const written = entriesOf(part.value).flatMap(([field, value]) =>
    value !== null && typeof value === "object" ? [field] : [],
  );
  const implied = Object.entries(traitsOfFields(shape)).flatMap(([field, traits]) => (traits.implied ? [field] : []));
  for (const field of unique([...written, ...implied]))
    if (field !== "status" && !isGated(shape, field) && !UNVALIDATED.has(`${shape}.${field}`))
      collect(shapeBelow(shape, field), partAt(part, field), found);
}

/** A value of the wrong type is also missing, invalid and so on: the first word on a field comes first. */
export function objectionsToValue(apiVersion: string, kind: string, value: Json): AdmissionObjection[] {
  const shape = shapeOfKind(apiVersion, kind);
  const whole = { value, path: [] };
  const metadata = partAt(whole, "metadata");
  if (!shape)
    return [
      ...typeObjections("ObjectMeta", objectAt(value, "metadata"), ["metadata"]),
      ...labelsAndAnnotations(metadata),
    ].filter(({ only }) => !only);
  const found = [...typeObjections(shape, value), ...ownMetadata(kind)(metadata)];
  collect(shape, whole, found);
  return found;
}
