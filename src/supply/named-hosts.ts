// The hosts that a tree names as sources. A link in a description, or the image of a workload, is none.

import { remember } from "../data/cache.ts";
import { entriesOf, get, listAt, textAt, textsAt } from "../data/json.ts";
import { isChartFile } from "../install/helm/layout.ts";
import { isRemote } from "../install/kustomize/kustomization.ts";
import { isDataFile, isKustomization, nameOf } from "../tree/paths.ts";
import type { Tree } from "../tree/tree.ts";
import type { Document } from "../yaml/document.ts";
import { readDocuments } from "../yaml/document.ts";
import type { IsNamed } from "./addresses.ts";
import { DOCKER_HUB, splitRepository } from "./registry.ts";
import { asHttps } from "./remote-address.ts";

function addressesIn({ file, value }: Document): (string | undefined)[] {
  const within = (list: string, key: string): (string | undefined)[] =>
    listAt(value, list).map((item) => textAt(item, key));
  if (isChartFile(file) || nameOf(file) === "requirements.yaml") return within("dependencies", "repository");
  if (isKustomization(file))
    return [
      ...["resources", "bases", "components"]
        .flatMap((list) => textsAt(value, list))
        .filter(isRemote)
        .map(asHttps),
      ...within("helmCharts", "repo"),
    ];
  const kind = textAt(value, "kind");
  if (kind === "HelmRepository" || kind === "OCIRepository") return [textAt(value, "spec", "url")];
  if (kind === "Application")
    return [get(value, "spec", "source"), ...listAt(value, "spec", "sources")].map((source) =>
      textAt(source, "repoURL"),
    );
  return [
    value,
    ...listAt(value, "entries"),
    ...entriesOf(value).flatMap(([, channel]) => [...listAt(channel, "Bundles"), ...listAt(channel, "bundles")]),
  ]
    .filter(() => textAt(value, "schema") ?? textAt(value, "Schema"))
    .map((blob) => textAt(blob, "image") ?? textAt(blob, "Image"));
}

/** With its port, unless that is the usual one. */
export function hostOfSource(address: string): string | undefined {
  if (/^https?:\/\//.test(address)) return URL.canParse(address) ? new URL(address).host : undefined;
  return address === "" || /^(file:|@|alias:)/.test(address)
    ? undefined
    : splitRepository(`${address.replace(/^oci:\/\//, "")}/`).host;
}

/** `listed` are the configuration's, with or without a port. `likely` gives the files to look in first. */
export function namedHostsIn(tree: Tree, listed: readonly string[], likely: () => readonly string[]): IsNamed {
  const known = new Map<string, boolean>();
  const isNamedIn = (files: readonly string[], host: string): boolean => {
    const mentions = (text: string): boolean => text.includes(host === DOCKER_HUB ? "docker.io" : host);
    return tree.search(files, mentions).some((file) =>
      readDocuments(tree, file, { only: mentions })
        .documents.flatMap(addressesIn)
        .some((address) => address && hostOfSource(address) === host),
    );
  };
  const isListed = (host: string): boolean =>
    listed.some(
      (entry) =>
        [host, host.replace(/:\d+$/, "")].includes(splitRepository(`${entry}/name`).host) ||
        entry === host.replace(/:\d+$/, ""),
    );
  const everywhere = (): string[] => tree.paths().filter((path) => isDataFile(path) || isKustomization(path));
  return (host) =>
    remember(known, host, () => isListed(host) || isNamedIn(likely(), host) || isNamedIn(everywhere(), host));
}
