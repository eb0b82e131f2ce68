// Where a bundle says that it can be installed.

import type { ClusterClaim } from "../../checks/served-apis.ts";
import { get, listAt, textAt } from "../../data/json.ts";
import type { BundleContents } from "../../install/bundle/bundle.ts";
import { kubernetesOfOpenShift } from "../../kubernetes/apis.ts";

export function installModesOf({ csv }: BundleContents): string[] {
  return listAt(csv?.value, "spec", "installModes").flatMap((mode) =>
    get(mode, "supported") === true ? (textAt(mode, "type") ?? []) : [],
  );
}

const OPENSHIFT = String.raw`v?([45]\.\d+)`;
const RANGE = new RegExp(String.raw`^(=?)${OPENSHIFT}(?:\s*-\s*${OPENSHIFT}|(?:\s*,\s*${OPENSHIFT})*)$`);

/** `v4.6` is 4.6 and later, `=v4.6` only that, `v4.6-v5.0` a range. A list with commas means its lowest and later. */
export function openShiftClaim({ openShift }: BundleContents): ClusterClaim | undefined {
  const [, exactly, low, high] = RANGE.exec(openShift?.text.trim() ?? "") ?? [];
  const last = exactly ? low : high;
  return low === undefined
    ? undefined
    : {
        min: kubernetesOfOpenShift(low),
        max: last ? kubernetesOfOpenShift(last) : undefined,
        source: `the OpenShift range ${openShift?.text}`,
      };
}
