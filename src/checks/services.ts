import { missingFrom } from "../data/collections.ts";
import { get, listAt } from "../data/json.ts";
import { listed } from "../data/words.ts";
import { type Manifest, siteAt, siteOfRemoved } from "../install/manifest.ts";
import { deletedBy } from "../install/upgrade.ts";
import { WORKLOADS } from "../kubernetes/kinds.ts";
import type { Finding } from "../model/finding.ts";
import { defineRule } from "../model/finding.ts";
import { defineCheck } from "./check.ts";
import { filesExample } from "./examples.ts";

export const serviceLost = defineRule({
  id: "kubernetes/service-changed",
  level: "warning",
  title: "A Service, or one of its ports, goes",
  why: "Scrapers, ingresses and other clients may call the Service at that name and port.",
  fix: "Keep the old name or port beside the new one for a release, or say so in the release notes.",
  example: filesExample("service.yaml: {$service: {}}", "service.yaml: {$service: {spec: {ports: [{port: 8443}]}}}"),
  nearMiss: "{service.yaml: {$service: {spec: {ports: [{port: 443, targetPort: 8443}]}}}}",
  task: "check-reliance",
  spans: "objects",
  words: (facts: { lost: "all" } | { lost: string[]; gained: string[] }, at) =>
    facts.lost === "all"
      ? `${at.subject} is removed.`
      : `${at.subject} no longer has port ${listed(facts.lost)}${facts.gained.length > 0 ? `, and has ${listed(facts.gained)} instead` : ""}.`,
});

export const portNeverAdded = defineRule({
  id: "kubernetes/port-not-added",
  level: "warning",
  title: "kubectl apply won't add a port",
  why: "kubectl apply merges a Service's ports by their numbers alone, so a second protocol on one number never reaches the cluster.",
  fix: "Tell users to apply with --server-side, or to replace the Service.",
  example: filesExample(
    "service.yaml: {$service: {}}",
    "service.yaml: {$service: {spec: {ports: [{name: a, port: 443}, {name: b, port: 443, protocol: UDP}]}}}",
  ),
  nearMiss: ["443, protocol", "444, protocol"],
  task: "check-reliance",
  words: ({ port }: { port: string }, at) =>
    `${at.subject} gains port ${port}, which kubectl apply takes for the one that has that number already.`,
});

export const nodePortUnusual = defineRule({
  id: "kubernetes/node-port-out-of-range",
  level: "warning",
  title: "A node port lies outside the usual range",
  absolute: true,
  why: "The API server refuses a node port outside 30000 to 32767, unless the cluster was set up with another range.",
  fix: "Choose a port in that range, or leave the choice to the server.",
  example: filesExample(
    "service.yaml: {$service: {}}",
    "service.yaml: {$service: {spec: {type: NodePort, ports: [{port: 443, nodePort: 8443}]}}}",
  ),
  nearMiss: ["8443", "30443"],
  task: "check-reliance",
  words: ({ port }: { port: number }, at) =>
    `${at.subject} asks for the node port ${port}, which most clusters refuse: their range is 30000 to 32767.`,
});

function* unusualNodePorts(before: Manifest | undefined, after: Manifest): Iterable<Finding> {
  const known = listAt(before?.value, "spec", "ports").map((port) => get(port, "nodePort"));
  for (const [index, entry] of listAt(after.value, "spec", "ports").entries()) {
    const port = get(entry, "nodePort");
    if (typeof port === "number" && port > 0 && (port < 30_000 || port > 32_767) && !known.includes(port))
      yield nodePortUnusual.at(siteAt(after, ["spec", "ports", index, "nodePort"]), { port });
  }
}

const portsOf = ({ value }: Manifest): string[] =>
  listAt(value, "spec", "ports").map((port) =>
    [get(port, "port"), ...(get(port, "protocol") === "UDP" ? ["UDP"] : [])].join("/"),
  );

export const services = defineCheck({
  kinds: ["Service", "ServiceAccount", ...WORKLOADS],
  *upgrade(upgrade) {
    const isService = ({ kind, apiVersion }: Manifest): boolean => kind === "Service" && apiVersion === "v1";
    for (const service of deletedBy(upgrade).filter(isService))
      yield serviceLost.at(siteOfRemoved(service), { lost: "all" });
    for (const service of upgrade.added.filter(isService)) yield* unusualNodePorts(undefined, service);
    for (const { before, after } of upgrade.pairs.filter((pair) => isService(pair.after))) {
      yield* unusualNodePorts(before, after);
      const [lost, gained] = [
        missingFrom(portsOf(after), portsOf(before)),
        missingFrom(portsOf(before), portsOf(after)),
      ];
      const numberOf = (port: string): number => Number.parseInt(port, 10);
      const twin = gained.find((port) =>
        missingFrom(lost, portsOf(before)).some((old) => numberOf(old) === numberOf(port)),
      );
      if (twin && upgrade.after?.upgradedBy === "kubectl")
        yield portNeverAdded.at(siteAt(after, ["spec", "ports", portsOf(after).indexOf(twin)]), { port: twin });
      if (lost.length === 0 || [before, after].some((service) => service.unknownAt("spec", "ports"))) continue;
      const at = ["spec", "ports", Math.max(0, portsOf(after).indexOf(gained[0] ?? "")), "port"];

      yield serviceLost.at({ ...siteAt(after, at, before), path: "spec.ports" }, { lost, gained });
    }
  },
});
