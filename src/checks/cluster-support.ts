import { parseLooseVersion } from "../data/version.ts";
import { satisfiesConstraint } from "../install/helm/constraints.ts";
import { defineRule, inContext, NO_STEP } from "../model/finding.ts";
import { defineCheck } from "./check.ts";

interface SupportRange {
  readonly setting: string;
  readonly was: string | undefined;
  readonly now: string;
  /** For a chart: the range leaves out versions such as 1.30.0-eks, which the old one took. */
  readonly losesVendors?: boolean;
}

export const supportNarrowed = defineRule({
  id: "kubernetes/support-narrowed",
  level: "warning",
  title: "Fewer versions of the platform are supported",
  why: "Clusters outside the new range of Kubernetes, OpenShift or KUDO versions stop receiving upgrades.",
  fix: "Say so in the release notes.",
  example: ["csv", "{spec: {minKubeVersion: 1.25.0}}", "{spec: {minKubeVersion: 1.29.0}}"],
  nearMiss: ["1.29.0", "1.24.0"],
  task: "check-reliance",
  spans: "objects",
  words: ({ setting, was, now, losesVendors }: SupportRange) =>
    setting === "kubeVersion"
      ? `The chart now needs Kubernetes ${now}; it ${was ? `needed ${was}` : "took any"}.${losesVendors ? " Without -0, that leaves out versions such as 1.30.0-eks." : ""}`
      : setting === "olm.maxOpenShiftVersion"
        ? `${setting} is now ${now}, which blocks cluster upgrades past it.`
        : `${setting} is now ${now}; it was ${was ?? "not set"}.`,
});

/** Helm takes a range that doesn't parse as one that no cluster meets. */
function allows(range: string | undefined, version: string): boolean {
  try {
    return !range || satisfiesConstraint(range, version);
  } catch {
    return false;
  }
}

const MINORS = Array.from({ length: 60 }, (_, minor) => minor);

export const clusterSupport = defineCheck({
  kinds: [],
  isAboutDefaults: true,
  *upgrade({ before, after }) {
    const [old, now] = [before?.kubeVersion, after?.kubeVersion];
    if (!before || !after || !now?.text || old?.text === now.text) return;
    const edges = [...`${old?.text} ${now.text}`.matchAll(/\d+\.\d+(\.\d+)?/g)].flatMap(
      ([text]) => parseLooseVersion(text)?.version ?? [],
    );
    const versions = [...MINORS.flatMap((minor) => [`1.${minor}.0`, `1.${minor}.99`]), ...edges];
    const isLost = (version: string): boolean => allows(old?.text, version) && !allows(now.text, version);
    const losesVendors = versions.some((version) => allows(now.text, version) && isLost(`${version}-eks`));
    if (!versions.some(isLost) && !losesVendors) return;
    const site = { subject: { name: after.name }, place: now.place, was: old?.place };
    const fix = losesVendors
      ? "Add -0 to the range's versions, as in >=1.25.0-0: without it, Helm before 3.19 refuses the versions of EKS and GKE."
      : undefined;
    yield inContext(
      supportNarrowed.at(site, { setting: "kubeVersion", was: old?.text, now: now.text, losesVendors, fix }),
      NO_STEP,
    );
  },
});
