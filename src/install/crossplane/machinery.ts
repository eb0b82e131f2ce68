// The fields that Crossplane 2 adds to every composite resource and claim.
import type { JsonObject } from "../../data/json.ts";
import { LIST_KEYS, LIST_TYPE } from "../../schema/schema.ts";

export type Fields = Record<string, JsonObject>;

const TEXT = { type: "string" };

const object = (properties: Fields, required: readonly string[] = []): JsonObject => ({
  type: "object",
  properties,
  required,
});

/** Names that end in ? are optional. */
function strings(names: string, more: Fields = {}): JsonObject {
  const all = names.split(" ");
  const fields = Object.fromEntries(all.map((name) => [name.replace("?", ""), TEXT]));
  return object(
    { ...fields, ...more },
    all.filter((name) => !name.endsWith("?")),
  );
}

const SELECTOR = object({ matchLabels: { type: "object", additionalProperties: TEXT } }, ["matchLabels"]);
const UPDATE_POLICY = { ...TEXT, enum: ["Automatic", "Manual"] };
const COMPOSITION: Fields = {
  compositionRef: strings("name"),
  compositionSelector: SELECTOR,
  compositionRevisionRef: strings("name"),
  compositionRevisionSelector: SELECTOR,
};

export function compositeSpec(scope: string, updatePolicy: string): Fields {
  const shared = {
    ...COMPOSITION,
    compositionUpdatePolicy: { ...UPDATE_POLICY, default: updatePolicy },
    resourceRefs: {
      type: "array",
      items: strings(`apiVersion kind name?${scope === "Namespaced" ? "" : " namespace?"}`),
    },
  };
  if (scope !== "LegacyCluster") return { crossplane: object(shared) };
  return {
    ...shared,
    claimRef: strings("apiVersion kind namespace name"),
    writeConnectionSecretToRef: strings("name namespace"),
  };
}

export function claimSpec(deletePolicy: string): Fields {
  return {
    ...COMPOSITION,
    compositionUpdatePolicy: UPDATE_POLICY,
    compositeDeletePolicy: { ...TEXT, enum: ["Background", "Foreground"], default: deletePolicy },
    resourceRef: strings("apiVersion kind name"),
    writeConnectionSecretToRef: strings("name"),
  };
}

const TIME = { ...TEXT, format: "date-time" };
const CONDITIONS = {
  type: "array",
  [LIST_TYPE]: "map",
  [LIST_KEYS]: ["type"],
  items: strings("lastTransitionTime reason status type message?", {
    lastTransitionTime: TIME,
    observedGeneration: { type: "integer", format: "int64" },
  }),
};
const OF_CLAIMS: Fields = {
  connectionDetails: object({ lastPublishedTime: TIME }),
  claimConditionTypes: { type: "array", [LIST_TYPE]: "set", items: TEXT },
};

export const sharedStatus = (scope: string): Fields => ({
  conditions: CONDITIONS,
  ...(scope === "LegacyCluster" && OF_CLAIMS),
});
