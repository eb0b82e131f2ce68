// How to reach the aim of a breaking change to a CRD without the break. Each example is run as a test.

import type { SafeWay } from "../../model/rule.ts";

const object = (fields: string, more = ""): string => `{type: object, properties: {${fields}}${more}}`;
const ruled = (rule: string): string => `, x-kubernetes-validations: [{rule: "${rule}"}]`;
const V1 = "{name: v1, storage: true}";

export const BOTH_NAMES: SafeWay = {
  how: "Keep the field for a release, described as deprecated, beside any that replaces it, and let the controller read both. Once that is released, removing it needs no approval.",
  example: [
    "field",
    object("repo: {type: string}"),
    object("repo: {type: string, description: 'Deprecated: use url.'}, url: {type: string}"),
  ],
};

export const SECOND_FIELD: SafeWay = {
  how: "Put the new form in a field with a new name, describe the old one as deprecated, and let the controller read both.",
  example: [
    "field",
    object("wait: {type: integer}"),
    object("wait: {type: integer, description: 'Deprecated: use timeout.'}, timeout: {type: string}"),
  ],
};

export const DECLARED_BESIDE_UNKNOWN: SafeWay = {
  how: "Declare the fields that you know, and go on keeping the others.",
  example: [
    "field",
    "{type: object, x-kubernetes-preserve-unknown-fields: true}",
    object("git: {type: string}", ", x-kubernetes-preserve-unknown-fields: true"),
  ],
};

export const REQUIRED_WITH_DEFAULT: SafeWay = {
  how: "Give the new field a default that says what the controller did until now. The API server fills it in, also in stored objects.",
  example: [
    "field",
    object("git: {type: string}"),
    object("git: {type: string}, branch: {type: string, default: main}", ", required: [branch]"),
  ],
};

export const DEFAULT_BY_CHOICE: SafeWay = {
  how: "Keep the default, and offer the new behaviour as a value that users choose. Set it in your samples, so that new users get it.",
  example: [
    "field",
    "{type: string, enum: [Recreate], default: Recreate}",
    "{type: string, enum: [Recreate, Rolling], default: Recreate}",
  ],
};

export const BOTH_VALUES: SafeWay = {
  how: "Keep the value for a release, beside any that replaces it, and say in the description that it is deprecated. Once that is released, removing it needs no approval.",
  example: [
    "field",
    "{type: string, enum: [gold, silver]}",
    "{type: string, enum: [gold, silver, standard], description: 'The tier. silver is deprecated: use standard.'}",
  ],
};

/** For a demand on one field. `loose` and `strict` are the keywords of its schema, without and with the demand. */
export function inNewField(loose: string, strict: string): SafeWay {
  return {
    how: "Put the demand on a field with a new name, which no stored object has, and describe the old one as deprecated. Until it goes, the controller can report a bad value in the object's status.",
    example: [
      "field",
      object(`setting: {${loose}}`),
      object(`setting: {${loose}, description: 'Deprecated: use option.'}, option: {${strict}}`),
    ],
  };
}

/** For a CEL test of the field `replicas`. */
export function onlyWhereChosen(test: string): SafeWay {
  return {
    how: "Write the demand as a rule that only binds objects which set a new field. That spares every stored object and every manifest that users have.",
    example: [
      "field",
      object("replicas: {type: integer}"),
      object("replicas: {type: integer}, strict: {type: boolean}", ruled(`!has(self.strict) || ${test}`)),
    ],
  };
}

export const BOTH_VERSIONS: SafeWay = {
  how: "Serve the version for one more release, marked as deprecated: its clients then get a warning. Once that is released, removing it needs no approval.",
  example: [
    "crd",
    `{versions: [${V1}, {name: v1beta1}]}`,
    `{versions: [${V1}, {name: v1beta1, deprecated: true, deprecationWarning: Use v1.}]}`,
  ],
};

export const DEPRECATED_FIRST: SafeWay = {
  how: "Keep the CRD, and mark its versions as deprecated, so that every client is warned while users move their objects.",
  example: ["crd", "{}", "{versions: [{name: v1, storage: true, deprecated: true, deprecationWarning: Use Gadget.}]}"],
};

export const BOTH_CRDS: SafeWay = {
  how: "Ship the new CRD beside the old one, mark the old one as deprecated, and let the controller reconcile both while users copy their objects.",
  example: [
    "files",
    "{crd.yaml: {$crd: {}}}",
    "{crd.yaml: {$crd: {versions: [{name: v1, storage: true, deprecated: true}]}}, new.yaml: {$crd: {group: example.org}}}",
  ],
};
