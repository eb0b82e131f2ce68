import { entriesOf, isObject } from "../../../data/json.ts";
import { listed } from "../../../data/words.ts";
import {
  all,
  at,
  distinctAmong,
  exactlyOne,
  inRange,
  isSet,
  notBlank,
  notNegativeQuantity,
  positiveQuantity,
  present,
  provided,
  refusing,
  required,
  spelt,
} from "../demands.ts";
import { ABSOLUTE_PATH, CSI_DRIVER, DESCENDING_PATH, DNS_LABEL, podField, RELATIVE_PATH, SUBDOMAIN } from "../forms.ts";
import type { AdmissionDemand, DemandTable } from "../objection.ts";
import { partAt, partsIn, WHOLE } from "../objection.ts";
import { labelsAndAnnotations } from "./metadata.ts";

/** A server drops these unless their feature gates are on. */
const GATED_SOURCES = ["image", "clusterTrustBundle", "podCertificate"];

const oneSource = refusing("conflict", ({ value }) => {
  const sources = entriesOf(value).flatMap(([key, source]) =>
    !GATED_SOURCES.includes(key) && isObject(source) ? [key] : [],
  );
  return sources.length > 1 && `has more than one source: ${listed(sources)}`;
});

const distinctProjectedPaths: AdmissionDemand = (sources) =>
  distinctAmong(
    partsIn(sources)
      .flatMap((source) => ["secret", "configMap", "downwardAPI"].flatMap((kind) => partsIn(source, kind, "items")))
      .map((item) => partAt(item, "path")),
  );

const fileMode = [inRange(0, 0o777)];

const filePath = [spelt(RELATIVE_PATH)];

const FIELDS_OF_FILES = "metadata.name metadata.namespace metadata.labels metadata.annotations metadata.uid";

export const claimSpec = all(
  at("accessModes", required),
  at("resources.requests.storage", required, positiveQuantity),
  at("storageClassName", spelt(SUBDOMAIN)),
  at("volumeAttributesClassName", spelt(SUBDOMAIN)),
  at("volumeMode", notBlank),
);

export const VOLUME_DEMANDS: DemandTable = {
  Volume: { name: [spelt(DNS_LABEL)], [WHOLE]: [oneSource] },
  SecretVolumeSource: { secretName: [required], defaultMode: fileMode },
  ConfigMapVolumeSource: { name: [required], defaultMode: fileMode },
  KeyToPath: { path: filePath, mode: fileMode },
  DownwardAPIVolumeSource: { defaultMode: fileMode },
  DownwardAPIVolumeFile: {
    [WHOLE]: [exactlyOne("fieldRef resourceFieldRef")],
    path: filePath,
    mode: fileMode,
    fieldRef: [at("fieldPath", spelt(podField(FIELDS_OF_FILES)))],
    resourceFieldRef: [provided(isSet, at("containerName", required))],
  },
  ProjectedVolumeSource: { defaultMode: fileMode, sources: [distinctProjectedPaths] },
  VolumeProjection: { [WHOLE]: [oneSource] },
  SecretProjection: { name: [required] },
  ConfigMapProjection: { name: [required] },
  ServiceAccountTokenProjection: { path: filePath, expirationSeconds: [inRange(600, 2 ** 32)] },
  EmptyDirVolumeSource: { sizeLimit: [notNegativeQuantity] },
  HostPathVolumeSource: { path: [spelt(DESCENDING_PATH)] },
  NFSVolumeSource: { path: [spelt(ABSOLUTE_PATH)] },
  CSIVolumeSource: {
    driver: [spelt(CSI_DRIVER)],
    nodePublishSecretRef: [provided(isSet, at("name", required, spelt(SUBDOMAIN)))],
  },
  EphemeralVolumeSource: { volumeClaimTemplate: [present] },
  PersistentVolumeClaimTemplate: { metadata: [labelsAndAnnotations] },
  PersistentVolumeClaimSpec: { [WHOLE]: [claimSpec] },
};
