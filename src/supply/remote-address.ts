// How kustomize reads the address of a remote resource or base.
import { isDataFile } from "../tree/paths.ts";
import { urlOf } from "./addresses.ts";

export interface GitAddress {
  readonly repository: string;
  readonly ref: string;
  readonly path: string;
}

/** An SSH address is asked over HTTPS, since no key of the runner's is used. */
export const asHttps = (address: string): string =>
  address
    .replace(/^git::/, "")
    .replace(/^(?:ssh:\/\/)?[\w-]+@([^:/]+)[:/]/, "https://$1/")
    .replace(/^github\.com[:/]/, "https://github.com/");

/** Undefined for an address that names a file to download. */
export function gitAddressOf(address: string): GitAddress | undefined {
  const url = urlOf(asHttps(address));
  const ref = url.searchParams.get("ref") ?? url.searchParams.get("version");
  const marked = /^(.*?\/_git\/[^/]+|.*?\.git(?=\/|$)|.*?(?=\/\/))\/*(.*)$/.exec(url.pathname);
  if (!marked && ref === null && asHttps(address) === address && isDataFile(url.pathname)) return undefined;
  const [, repository = url.pathname, path = ""] = marked ?? /^(\/[^/]+\/[^/]+)\/*(.*)$/.exec(url.pathname) ?? [];
  const credentials = url.username ? `${url.username}@` : "";
  return {
    repository: `${url.protocol}//${credentials}${url.host}${repository}`,
    ref: ref ?? "HEAD",
    path: decodeURIComponent(path).replace(/\/$/, ""),
  };
}
