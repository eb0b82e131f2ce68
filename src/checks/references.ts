// References from one object to another. One is only dangling where the installation shipped its target.

import { groupBy } from "../data/collections.ts";
import { isFilledInLater } from "../data/conventions.ts";
import { type DataPath, equal, get, isEmpty, type Json, listAt, textAt } from "../data/json.ts";
import { isApplied, runsOn } from "../install/helm/hooks.ts";
import type { Installation } from "../install/installation.ts";
import { isKept, type Manifest, namesakeOf, objectKey, siteAt, titleOf } from "../install/manifest.ts";
import { hasMark } from "../install/unknown.ts";
import { deletedBy, type ObjectPair, type Upgrade } from "../install/upgrade.ts";
import { CRD_KIND } from "../kubernetes/crd.ts";
import { WORKLOADS } from "../kubernetes/kinds.ts";
import {
  accountOf,
  containersOf,
  hasLabels,
  POD_OWNERS,
  podTemplateOf,
  podTemplatePathOf,
} from "../kubernetes/pods.ts";
import type { Finding } from "../model/finding.ts";
import { defineRule } from "../model/finding.ts";
import type { Where } from "../model/rule.ts";
import type { Document } from "../yaml/document.ts";
import { defineCheck } from "./check.ts";
import { filesExample, objectExample, podExample } from "./examples.ts";
import type { NeededTarget } from "./undecided.ts";
import { neededWords, objectUndecided } from "./undecided.ts";

const ACCOUNT = `account.yaml: ${objectExample("v1", "ServiceAccount")}`;

export type Dangling =
  | ({ readonly from: "link" } & NeededTarget)
  | { readonly from: "selector" }
  | { readonly from: "kept account"; readonly account: string }
  | { readonly from: "port"; readonly port: Json | undefined; readonly targetPort: string }
  | { readonly from: "binding"; readonly workload: string; readonly was: string; readonly now: string };

function danglingWords(facts: Dangling, at: Where): string {
  switch (facts.from) {
    case "link":
      return `${neededWords(facts, at)}.`;
    case "kept account":
      return `${at.subject} no longer names the account ${facts.account}, which is deleted. The server keeps the name, so new pods are refused.`;
    case "selector":
      return `${at.subject} no longer selects any of the pods that are installed.`;
    case "port":
      return `${at.subject} sends port ${facts.port} to the port ${facts.targetPort}, which its pods don't have.`;
    case "binding":
      return `${facts.workload} now runs as ${facts.now}, which nothing binds: ${at.subject} still names the account ${facts.was}.`;
  }
}

export const referenceDangling = defineRule({
  id: "kubernetes/reference-dangling",
  level: "breaking",
  title: "A reference is left dangling",
  why: "The object applies, but what it names isn't there: pods don't start, requests get no answer, or permissions are lost.",
  fix: "Keep the target, or change the reference with it.",
  example: filesExample(`${ACCOUNT}, deploy.yaml: ${podExample("serviceAccountName: widget")}`, "account.yaml: null"),
  nearMiss: ["null", "null, deploy.yaml: {$deployment: {}}"],
  task: "adapt",
  words: danglingWords,
});

interface Link {
  readonly path: DataPath;
  /** Tells links of one object apart, whatever they name. */
  readonly role: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace: string | undefined;
  /** Of a Service. */
  readonly port?: Json;
}

export function serviceLinks(object: Manifest): Link[] {
  const clients = [
    ...listAt(object.value, "webhooks").map((webhook, index) => ({
      role: `webhook ${get(webhook, "name")}`,
      path: ["webhooks", index, "clientConfig", "service"],
    })),
    ...(get(object.value, "spec", "conversion", "strategy") === "Webhook"
      ? [{ role: "conversion webhook", path: ["spec", "conversion", "webhook", "clientConfig", "service"] }]
      : []),
    ...(object.kind === "APIService" ? [{ role: "API", path: ["spec", "service"] }] : []),
  ];
  return clients.flatMap(({ role, path }) => {
    const service = get(object.value, ...path);
    const name = textAt(service, "name");
    return name
      ? [
          {
            role,
            path: [...path, "name"],
            kind: "Service",
            name,
            namespace: textAt(service, "namespace"),
            port: get(service, "port") ?? 443,
          },
        ]
      : [];
  });
}

const VOLUME_SOURCES = [
  ["secret", "secretName", "Secret"],
  ["configMap", "name", "ConfigMap"],
  ["persistentVolumeClaim", "claimName", "PersistentVolumeClaim"],
] as const;

const VARIABLE_SOURCES = [
  ["env", ["valueFrom", "secretKeyRef"], "Secret"],
  ["env", ["valueFrom", "configMapKeyRef"], "ConfigMap"],
  ["envFrom", ["secretRef"], "Secret"],
  ["envFrom", ["configMapRef"], "ConfigMap"],
] as const;

function variableLinks({ value, namespace }: Manifest, pod: DataPath): Link[] {
  const pathsIn = (...list: DataPath): DataPath[] => listAt(value, ...list).map((_, index) => [...list, index]);
  const containers = ["initContainers", "containers"].flatMap((list) => pathsIn(...pod, list));
  return VARIABLE_SOURCES.flatMap(([list, source, kind]) =>
    containers
      .flatMap((container) => pathsIn(...container, list))
      .flatMap((item): Link[] => {
        const name = get(value, ...item, ...source, "optional") ? undefined : textAt(value, ...item, ...source, "name");
        const role = list === "env" ? `variable ${get(value, ...item, "name")}` : "environment";
        return name ? [{ role, path: [...item, ...source, "name"], kind, name, namespace }] : [];
      }),
  );
}

export function podLinks(object: Manifest): Link[] {
  const at = podTemplatePathOf(object.kind);
  if (!at) return [];
  const [template, { namespace }] = [podTemplateOf(object), object];
  const volumes = listAt(template.value, "spec", "volumes").flatMap((volume, index) =>
    VOLUME_SOURCES.flatMap(([source, key, kind]): Link[] => {
      const name = get(volume, source, "optional") ? undefined : textAt(volume, source, key);
      return name
        ? [
            {
              role: `volume ${get(volume, "name")}`,
              path: [...at, "spec", "volumes", index, source, key],
              kind,
              name,
              namespace,
            },
          ]
        : [];
    }),
  );
  const name = accountOf(template);
  return [
    ...volumes,
    ...variableLinks(object, [...at, "spec"]),
    ...(name === "default"
      ? []
      : [{ role: "pod", path: [...at, "spec", "serviceAccountName"], kind: "ServiceAccount", name, namespace }]),
  ];
}

/** Every cluster has this Service, and a webhook behind an aggregated API is called through it. */
const isToApiServer = ({ kind, name, namespace }: Link): boolean =>
  kind === "Service" && name === "kubernetes" && namespace === "default";

function linksOf(object: Manifest): Link[] {
  const [kind, name] = [textAt(object.value, "roleRef", "kind"), textAt(object.value, "roleRef", "name")];
  const toRole =
    kind && name
      ? [
          {
            role: "binding",
            path: ["roleRef", "name"],
            kind,
            name,
            namespace: kind === "Role" ? object.namespace : undefined,
          },
        ]
      : [];
  const links =
    object.isDerived && object.kind !== "Deployment" ? [] : [...serviceLinks(object), ...podLinks(object), ...toRole];
  return links.filter((link) => !object.unknownAt(...link.path) && !isToApiServer(link));
}

/** A hook that an upgrade runs is there afterwards. So is one that only the install ran, unless the upgrade deletes it. */
function targetOf(
  { kind, name, namespace }: Link,
  installation: Installation,
  deleted: readonly string[] = [],
): Manifest | undefined {
  const isIn = (object: Manifest): boolean =>
    [namespace, object.namespace].some((own) => own === undefined || own === "default" || isFilledInLater(own)) ||
    object.namespace === namespace;
  return installation
    .allOf(kind)
    .find(
      (object) =>
        (object.name === name || hasMark(object.name)) && isIn(object) && !deleted.includes(objectKey(object)),
    );
}

const hasPort = (service: Manifest, port: Json | undefined): boolean =>
  port === undefined ||
  service.unknownAt("spec", "ports") !== undefined ||
  listAt(service.value, "spec", "ports").some((own) => get(own, "port") === port);

/** With one version there is nothing to convert, and the webhook is never called. */
const convertsNothing = ({ kind, value }: Manifest): boolean =>
  kind === CRD_KIND && listAt(value, "spec", "versions").length < 2;

function* danglingLinks(upgrade: Upgrade, before: Installation, after: Installation): Iterable<Finding> {
  const deleted = deletedBy(upgrade)
    .filter(
      (object) => !upgrade.pairs.some((pair) => pair.before === object && runsOn(pair.after, "upgrade", ["post"])),
    )
    .map(objectKey);
  const formers = groupBy(LINKING_KINDS.flatMap(before.allOf), objectKey);
  const oldServiceLinks = [...formers.values()].flat().flatMap(serviceLinks);
  const wasLacking = ({ kind, name }: Link): boolean =>
    kind === "Service" && oldServiceLinks.some((old) => old.name === name && !targetOf(old, before));
  for (const object of LINKING_KINDS.flatMap(after.allOf).filter(isApplied)) {
    const former = namesakeOf(object, formers.get(objectKey(object)) ?? []);
    for (const link of linksOf(object)) {
      const target = targetOf(link, after, object.role === "hook" ? [] : deleted);
      const isNeverMade =
        target?.role === "hook" && object.role === "managed" && !runsOn(target, "upgrade") && !targetOf(link, before);
      if (isNeverMade && !hasMark(target.name))
        yield referenceDangling.at(siteAt(object, link.path, former), {
          ...({ from: "link", role: link.role, target: titleOf(target), port: undefined } as const),
          fix: "Run that hook on pre-upgrade too: an upgrade runs no install hook.",
        });
      if (target && hasPort(target, link.port)) continue;
      const oldLinks = former ? linksOf(former).filter(({ role }) => role === link.role) : [];
      const oldLink = oldLinks.find(({ name }) => name === link.name) ?? oldLinks[0];
      const oldTarget = oldLink && targetOf(oldLink, before);
      if (oldLink && oldLink.name === link.name && !(oldTarget && hasPort(oldTarget, oldLink.port))) continue;
      const wasShipped = targetOf(link, before) !== undefined && (target !== undefined || isSurelyGone(link, upgrade));
      // Users may bring their own Secret or role. A webhook's Service or a pod's account is the operator's own business.
      const missesOwn = link.kind === "Service" ? !oldLink || oldTarget : link.kind === "ServiceAccount" && oldTarget;
      const shipsSuch = after.kind !== "manifests" && after.upgradedBy !== "olm" && after.allOf(link.kind).length > 0;
      const isIdle = !oldTarget && (wasLacking(link) || convertsNothing(object));
      if (!wasShipped && !(missesOwn && shipsSuch && !isIdle)) continue;
      const mayBeUnread = !wasShipped && (after.isPartial || after.gaps.length > 0);
      if (mayBeUnread && hasMark(link.name)) continue;
      const needed = {
        role: link.role,
        target: target ? titleOf(target) : `${link.kind}/${link.name}`,
        port: target && link.port,
      };
      const site = {
        ...siteAt(object, link.path, former),
        ...(object.kind === CRD_KIND && { subject: { name: object.name } }),
      };
      yield mayBeUnread
        ? objectUndecided.at(site, { about: "unread reference", ...needed, fix: "Check by hand that it is installed." })
        : referenceDangling.at(site, { from: "link", ...needed });
    }
  }
}

/** A Secret that leaves an installation may now be made by the operator, by cert-manager or by a hook. */
function isSurelyGone({ kind, name }: Link, upgrade: Upgrade): boolean {
  // A hook that leaves the chart stays on the cluster, and a first install lacks it.
  const gone = [...deletedBy(upgrade), ...upgrade.removed.filter(({ role }) => role === "hook")];
  return kind !== "Secret" && gone.some((object) => object.kind === kind && object.name === name);
}

export function podsBehind(service: Manifest, installation: Installation): Document[] {
  const selector = get(service.value, "spec", "selector");
  const workloads = isEmpty(selector) ? [] : WORKLOADS.flatMap((kind) => installation.allOf(kind));
  return workloads.map(podTemplateOf).filter(({ value }) => hasLabels(get(value, "metadata", "labels"), selector));
}

const namesPort = (pods: readonly Document[], name: Json | undefined): boolean =>
  pods.flatMap(containersOf).some(({ value }) => listAt(value, "ports").some((port) => get(port, "name") === name));

function* danglingServices({ pairs }: Upgrade, before: Installation, after: Installation): Iterable<Finding> {
  const isKnown = WORKLOADS.flatMap((kind) => after.allOf(kind)).every(
    (workload) => !workload.unknownAt("spec", "template", "metadata", "labels"),
  );
  for (const service of isKnown ? after.allOf("Service") : []) {
    const former = namesakeOf(service, before.allOf("Service"));
    const [old, now] = [former ? podsBehind(former, before) : [], podsBehind(service, after)];
    if (!former || old.length === 0 || service.unknownAt("spec")) continue;
    const survivor = pairs.find((pair) => old.some(({ value }) => equal(value, podTemplateOf(pair.before).value)));
    const stillRuns = survivor !== undefined || (after.kind === "manifests" && podsBehind(former, after).length > 0);
    if (now.length === 0 && stillRuns && !isEmpty(get(service.value, "spec", "selector")))
      yield referenceDangling.at(siteAt(service, ["spec", "selector"], former), { from: "selector" });
    for (const [index, port] of now.length > 0 ? listAt(service.value, "spec", "ports").entries() : []) {
      const name = get(port, "targetPort");
      const oldPort = listAt(former.value, "spec", "ports").find((other) => get(other, "port") === get(port, "port"));
      const worked =
        oldPort !== undefined &&
        (typeof get(oldPort, "targetPort") !== "string" || namesPort(old, get(oldPort, "targetPort")));
      if (typeof name === "string" && worked && !namesPort(now, name))
        yield referenceDangling.at(siteAt(service, ["spec", "ports", index, "targetPort"], former), {
          from: "port",
          port: get(port, "port"),
          targetPort: name,
        });
    }
  }
}

/** A pod that moves to another account leaves behind what the old one was bound to. */
function* unboundAccounts({ pairs }: Upgrade, before: Installation, after: Installation): Iterable<Finding> {
  const bindingsOf = (installation: Installation, account: string): Manifest[] =>
    BINDINGS.flatMap((kind) => installation.allOf(kind)).filter(({ value }) =>
      listAt(value, "subjects").some((subject) => get(subject, "name") === account || hasMark(get(subject, "name"))),
    );
  for (const pair of after.upgradedBy === "olm" ? [] : pairs.filter((some) => WORKLOADS.includes(some.after.kind))) {
    const [old = "", now = ""] = [pair.before, pair.after].map((workload) => accountOf(podTemplateOf(workload)));
    const [left] = old === now || hasMark(now) ? [] : bindingsOf(after, old);
    if (
      !left ||
      bindingsOf(before, old).length === 0 ||
      bindingsOf(after, now).length > 0 ||
      after.allOf("ServiceAccount").some(({ name }) => name === old)
    )
      continue;
    yield referenceDangling.at(siteAt(left, ["subjects"]), {
      from: "binding",
      workload: titleOf(pair.after),
      was: old,
      now,
    });
  }
}

/** The server copies the account's name to the older field serviceAccount, and takes it back from there. */
function* keptAccounts(upgrade: Upgrade, _before: Installation, after: Installation): Iterable<Finding> {
  for (const pair of after.upgradedBy === "helm"
    ? upgrade.pairs.filter((some) => WORKLOADS.includes(some.after.kind))
    : []) {
    const [name, path] = [accountOf(podTemplateOf(pair.before)), ["spec", "template", "spec"]];
    const isDropped = ["serviceAccountName", "serviceAccount"].every(
      (key) => !get(pair.after.value, ...path, key) && !pair.after.unknownAt(...path, key),
    );
    const isDeleted = deletedBy(upgrade).some(
      (object) => object.kind === "ServiceAccount" && object.name === name && !isKept(object),
    );
    if (isDropped && isDeleted && !get(pair.before.value, ...path, "serviceAccount"))
      yield referenceDangling.at(siteAt(pair.after, path, pair.before), {
        from: "kept account",
        account: name,
        fix: "Write serviceAccountName: default.",
      });
  }
}

const isClusterOwn = (role: string): boolean =>
  /^(system:|extension-apiserver-)|^(cluster-admin|admin|edit|view)$/.test(role);

/** A binding that takes another's place, and names a role that nothing ships while the old one's role is left unbound. */
function* rebindings({ added, removed }: Upgrade, before: Installation, after: Installation): Iterable<Finding> {
  const roleOf = (binding: Manifest): Link | undefined =>
    BINDINGS.includes(binding.kind) ? linksOf(binding)[0] : undefined;
  const bound = BINDINGS.flatMap(after.allOf).map((binding) => roleOf(binding)?.name);
  const leavesRoleUnbound = (old: Manifest): boolean => {
    const link = roleOf(old);
    return (
      link !== undefined &&
      targetOf(link, before) !== undefined &&
      targetOf(link, after) !== undefined &&
      !bound.includes(link.name)
    );
  };
  for (const binding of added) {
    const link = roleOf(binding);
    if (!link || isClusterOwn(link.name) || targetOf(link, after) || targetOf(link, before)) continue;
    if (
      !removed.some(
        (old) => equal(get(old.value, "subjects"), get(binding.value, "subjects")) && leavesRoleUnbound(old),
      )
    )
      continue;
    const [site, needed] = [
      siteAt(binding, link.path),
      { role: link.role, target: `${link.kind}/${link.name}`, port: undefined },
    ];
    yield after.isPartial || after.gaps.length > 0
      ? objectUndecided.at(site, { about: "unread reference", ...needed, fix: "Check by hand that it is installed." })
      : referenceDangling.at(site, { from: "link", ...needed });
  }
}

const BINDINGS = ["RoleBinding", "ClusterRoleBinding"];
const LINKING_KINDS = [
  ...POD_OWNERS,
  ...BINDINGS,
  "ValidatingWebhookConfiguration",
  "MutatingWebhookConfiguration",
  "APIService",
  CRD_KIND,
];

export const references = defineCheck({
  kinds: [
    ...LINKING_KINDS,
    "Service",
    "ServiceAccount",
    "Role",
    "ClusterRole",
    "ConfigMap",
    "Secret",
    "PersistentVolumeClaim",
  ],
  *upgrade(upgrade) {
    const { before, after, pairs, added, removed } = upgrade;
    // Following references reads files that didn't change, which a change to CRDs' schemas alone isn't worth.
    const bearsOnLinks = ({ before: old, after: now }: ObjectPair): boolean =>
      old.role !== now.role ||
      (now.kind === CRD_KIND
        ? !equal(get(old.value, "spec", "conversion"), get(now.value, "spec", "conversion"))
        : !equal(old.value, now.value));
    if (!before || !after || (added.length + removed.length === 0 && !pairs.some(bearsOnLinks))) return;
    for (const find of [danglingLinks, danglingServices, unboundAccounts, keptAccounts, rebindings])
      yield* find(upgrade, before, after);
  },
});
