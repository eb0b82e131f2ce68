import { missingFrom } from "../data/collections.ts";
import { get, listAt } from "../data/json.ts";
import { listed } from "../data/words.ts";
import { type Manifest, siteAt, siteOfRemoved } from "../install/manifest.ts";
import { deletedBy } from "../install/upgrade.ts";
import { WORKLOADS } from "../kubernetes/kinds.ts";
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
    for (const { before, after } of upgrade.pairs.filter((pair) => isService(pair.after))) {
      const [lost, gained] = [
        missingFrom(portsOf(after), portsOf(before)),
        missingFrom(portsOf(before), portsOf(after)),
      ];
      if (lost.length === 0 || [before, after].some((service) => service.unknownAt("spec", "ports"))) continue;
      const at = ["spec", "ports", Math.max(0, portsOf(after).indexOf(gained[0] ?? "")), "port"];

      yield serviceLost.at({ ...siteAt(after, at, before), path: "spec.ports" }, { lost, gained });
    }
  },
});
