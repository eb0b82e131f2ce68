// Released messages, which stored fingerprints were made from. Never reword them.

import * as admission from "../../checks/admission/check.ts";
import { recreateRefused } from "../../checks/admission/kept.ts";
import * as celVersions from "../../checks/cel-versions.ts";
import * as clusterSupport from "../../checks/cluster-support.ts";
import * as copies from "../../checks/copies/rules.ts";
import * as crossplane from "../../checks/crossplane.ts";
import * as dataRules from "../../checks/data.ts";
import * as helmOwnObjects from "../../checks/helm/own-objects.ts";
import * as helmOwnership from "../../checks/helm/ownership.ts";
import * as helmReleaseSize from "../../checks/helm/release-size.ts";
import * as helmReuseValues from "../../checks/helm/reuse-values.ts";
import * as immutable from "../../checks/immutable/check.ts";
import * as objects from "../../checks/objects.ts";
import * as permissions from "../../checks/permissions.ts";
import * as references from "../../checks/references.ts";
import * as rendering from "../../checks/rendering.ts";
import * as requirements from "../../checks/requirements.ts";
import * as servedApis from "../../checks/served-apis.ts";
import * as services from "../../checks/services.ts";
import { objectUndecided } from "../../checks/undecided.ts";
import * as webhooks from "../../checks/webhooks.ts";
import * as workloads from "../../checks/workloads.ts";
import { openShiftWith } from "../../kubernetes/apis.ts";
import type { Where } from "../../model/rule.ts";
import { contrasted, listed, shown } from "../released-words.ts";
import { type Wording, worded } from "../wording.ts";

const releasedDeparture = (how: string): string =>
  how === "moves to another namespace" ? "is only rendered on a first install" : how;

const permissionsWords = (all: readonly permissions.Permission[]): string =>
  listed(all.map(({ verb, resource, isClusterWide }) => `${verb} ${resource}${isClusterWide ? " cluster-wide" : ""}`));

function releasedApiUse({ apiVersion, isRemoved, minor }: servedApis.ApiUse, at: Where): string {
  const release = `Kubernetes 1.${minor}${openShiftWith(minor) ? ` (OpenShift ${openShiftWith(minor)})` : ""}`;
  return `${at.subject} uses ${apiVersion}, which ${isRemoved ? `${release} removed` : `only came in ${release}`}.`;
}

function releasedCelNeed({ feature, library, since }: celVersions.CelNeed, at: Where): string {
  const isFunction = /^\.?[a-z][\w.]*$/i.test(feature) && feature !== "optionalOldSelf";
  return `${at.field} has a rule that uses ${isFunction ? `${feature.replace(/^\./, "")}(), from the library for ${library}` : library}, which a CRD may only use from Kubernetes 1.${since} on.`;
}

function releasedImmutable(change: immutable.ImmutableChange, at: Where): string {
  if (change.how === "shrink") return `${at.subject} shrinks from ${change.was} to ${change.now}, and a claim can't.`;
  const title = `${at.path} of ${at.subject} can't change, and`;
  if (change.how === "secret") return `${title} ${change.field} does.`;
  if (change.how === "random") return `${title} each render gives ${change.field} another random value.`;
  const [was, now] = contrasted(change.was, change.now);
  return `${title} ${change.field === at.path ? "" : `${change.field} `}is now ${change.now === undefined ? "not set" : now}; it was ${change.was === undefined ? "not set" : was}.`;
}

function releasedDangling(facts: references.Dangling, at: Where): string {
  switch (facts.from) {
    case "link":
      return `The ${facts.role} of ${at.kind ?? "CustomResourceDefinition"}/${at.name} needs ${facts.port === undefined ? `${facts.target}, which isn't there after the upgrade` : `port ${facts.port} of ${facts.target}, which it doesn't have`}.`;
    case "kept account":
      return "";
    case "selector":
      return `${at.subject} no longer selects any of the pods that are installed.`;
    case "port":
      return `${at.subject} sends port ${facts.port} to the port ${facts.targetPort}, which its pods don't have.`;
    case "binding":
      return `${at.subject} still names the account ${facts.was}, and ${facts.workload} now runs as ${facts.now}, which nothing binds.`;
  }
}

export const OF_OBJECTS: readonly Wording[] = [
  worded(
    crossplane.xrdImmutable,
    ({ key, was, now }, at) =>
      `spec.${key} of ${at.name} is now ${contrasted(now, was).join("; it was ")}, and Crossplane refuses any change to it.`,
  ),
  worded(crossplane.xrdInvalid, ({ reason }, at) => `Crossplane refuses ${at.name}: ${reason}.`),
  worded(
    rendering.chartRefused,
    ({ file, reason }, at) => `The chart ${at.name} doesn't render: in ${file}, ${reason}.`,
  ),
  worded(
    copies.enteredTemplates,
    ({ crd, chart, from }) =>
      `${crd} moves from ${from} to the templates of the chart ${chart}, so helm upgrade refuses to adopt it.`,
  ),
  worded(
    copies.leftTemplates,
    ({ crd, chart, how }) =>
      `${how === "hook" ? `${crd} is now a hook of the chart ${chart}` : `${crd} is no longer rendered by default by the chart ${chart}${how === "gone" ? "" : " once it is installed"}`}, so helm upgrade deletes it with all its objects.`,
  ),
  worded(
    copies.keptButUnmanaged,
    ({ crd, chart, wasInCrds }) =>
      `${crd} is no longer ${wasInCrds ? "in the crds/ folder of" : "rendered by default by"} the chart ${chart}; installed clusters keep it as it is.`,
  ),
  worded(
    helmOwnObjects.crdNeverInstalled,
    ({ crd, chart }) => `${crd} is new in the crds/ folder of the chart ${chart}, which helm upgrade never installs.`,
  ),
  worded(
    requirements.dependencyUpgraded,
    ({ was, now }, at) => `The dependency ${at.path} goes from ${was} to ${now}.`,
  ),
  worded(
    helmOwnership.hookInTheWay,
    (_facts, at) => `The hook ${at.subject} isn't deleted before it runs, so the one from the install is in its way.`,
  ),
  worded(
    helmOwnership.leftUnowned,
    (_facts, at) =>
      `${at.subject} moves from crds/ to the templates, and an upgrade leaves the installed one as it is.`,
  ),
  worded(helmOwnership.adoptionRefused, ({ was }, at) =>
    was === "namespace"
      ? "The chart now renders the release's own Namespace, which exists and isn't Helm's."
      : `${at.subject} ${was === "hook" ? "is no longer a hook" : "moves from crds/ to the templates"}, and Helm refuses to adopt the one that is there.`,
  ),
  worded(helmOwnObjects.ownObjectRefused, (facts, at) =>
    "absentCrd" in facts
      ? `${at.subject} needs ${facts.absentCrd}, which isn't on the cluster when helm upgrade applies it.`
      : `${at.subject} is refused by ${facts.isInCrds ? "the CRD that the base installed from crds/" : "its CRD"}: ${at.path || "it"} ${facts.reason}.`,
  ),
  worded(
    helmReleaseSize.releaseTooLarge,
    (_facts, at) => `A release of the chart ${at.name} no longer fits the 1 MiB of its Secret.`,
    ({ kibibytes }) => kibibytes,
  ),
  worded(
    helmReuseValues.reusedValuesFail,
    ({ reason }, at) =>
      `With --reuse-values, ${at.path ? `the new value ${at.path} isn't set` : "the old defaults stay"}, and ${reason}.`,
  ),
  worded(
    recreateRefused,
    (_facts, at) =>
      `The strategy of ${at.subject} switches to Recreate, which Helm 4 can't apply over the default one.`,
  ),
  worded(webhooks.webhookAdded, ({ name }) => `The admission webhook ${name} is new.`),
  worded(requirements.apiNeeded, ({ group, object }) => `The install now needs the API group ${group}, for ${object}.`),
  worded(servedApis.apiUnavailable, (facts, at) => `${releasedApiUse(facts, at)} That is within ${facts.claim}.`),
  worded(celVersions.celTooNew, releasedCelNeed),
  worded(
    celVersions.celUnavailable,
    (facts, at) => `${releasedCelNeed(facts, at)} Older versions are within ${facts.claim}.`,
  ),
  worded(dataRules.claimGrows, (facts, at) =>
    "className" in facts
      ? `${at.subject} now names the class ${shown(facts.className)}, which is refused where the cluster gave it another.`
      : `${at.subject} grows from ${facts.was} to ${facts.now}.`,
  ),
  worded(dataRules.dataLeftBehind, ({ how }, at) =>
    how === "is removed, and its claims stay"
      ? `${at.subject} ${how}.`
      : `${at.subject} ${releasedDeparture(how)}; installed clusters keep it as it is.`,
  ),
  worded(dataRules.dataLost, (facts, at) =>
    "successor" in facts
      ? `${at.subject} gives way to ${facts.successor}${facts.namespace === undefined ? "" : ` in ${facts.namespace}`}, whose pods start on empty volumes.`
      : `${at.subject} ${releasedDeparture(facts.how)}, so helm upgrade deletes it with ${at.kind === "Namespace" ? "all that is in it" : "its data"}.`,
  ),
  worded(workloads.operandUpgraded, ({ image, was, now }) => `The image ${image} goes from ${was} to ${now}.`),
  worded(immutable.immutableFieldChanged, releasedImmutable, (facts) =>
    facts.how === "value" || facts.how === "secret" ? facts.values : undefined,
  ),
  worded(
    admission.objectRefused,
    ({ reason, fitsShorterRelease }, at) =>
      `The API server refuses ${at.subject}: ${at.path} ${reason}.${fitsShorterRelease ? " A shorter release name fits." : ""}`,
  ),
  worded(
    objects.objectsChanged,
    ({ objects, are }) => `${listed(objects)} ${objects.length > 1 ? "are" : "is"} ${are}.`,
  ),
  worded(
    permissions.permissionsChanged,
    ({ permissions, isGained }) => `Roles may ${isGained ? "now" : "no longer"} ${permissionsWords(permissions)}.`,
  ),
  worded(references.referenceDangling, releasedDangling),
  worded(servedApis.removedApiAdded, releasedApiUse),
  worded(
    workloads.securityTightened,
    ({ gained }, at) => `The security context of ${at.subject} gains ${listed(gained)}.`,
  ),
  worded(
    immutable.selectorChanged,
    ({ was, now }, at) => `The selector of ${at.subject} is now ${now}; it was ${was}, and it can't change.`,
  ),
  worded(services.serviceLost, (facts, at) =>
    facts.lost === "all"
      ? `${at.subject} is removed.`
      : `${at.subject} no longer has port ${listed(facts.lost)}${facts.gained.length > 0 ? `, and has ${listed(facts.gained)} instead` : ""}.`,
  ),
  worded(clusterSupport.supportNarrowed, ({ setting, was, now, losesVendors }) =>
    setting === "kubeVersion"
      ? `The chart now needs Kubernetes ${now}; it ${was ? `needed ${was}` : "took any"}.${losesVendors ? " Without -0 it leaves out versions with a vendor's suffix." : ""}`
      : setting === "olm.maxOpenShiftVersion"
        ? `${setting} is now ${now}, which blocks cluster upgrades past it.`
        : `${setting} is now ${now}; it was ${was ?? "not set"}.`,
  ),
  worded(objectUndecided, (doubt, at) =>
    doubt.about === "short life"
      ? `${at.path} of ${at.subject} can't change, but the Job deletes itself ${doubt.seconds} s after it finishes. Only an upgrade before then can be refused.`
      : `${at.path} of ${at.subject} can't change, and upgate can't tell whether it does: it depends on ${"construct" in doubt && doubt.construct}.`,
  ),
  worded(workloads.partLeftWorkload, ({ part, name }, at) =>
    part === "container"
      ? `The container ${name} leaves ${at.subject}.`
      : `${at.subject} no longer mounts the ConfigMap ${name}.`,
  ),
  worded(
    workloads.workloadDoubled,
    (facts, at) =>
      `${at.subject} ${"successor" in facts ? `gives way to ${facts.successor}` : `moves from the namespace ${facts.from} to ${facts.to}`}, and kubectl apply leaves the old one running.`,
  ),
  worded(
    copies.leftKustomization,
    ({ crd, root, supplier }) =>
      `${crd} is no longer built by ${root}, so a deploy tool that prunes deletes it with all its objects${supplier === undefined ? "" : `, unless ${supplier}, which wasn't read, has it`}.`,
  ),
  worded(rendering.buildRefused, ({ file, reason }) => `${file} doesn't build: ${reason}.`),
  worded(webhooks.bundleWebhookAdded, ({ name }) => `The admission webhook ${name} is new.`),
  worded(
    permissions.bundlePermissionsWidened,
    ({ permissions }) => `The operator may now ${permissionsWords(permissions)}.`,
  ),
];
