// Where a download may go. A pull request chooses addresses, so it must not be able to reach anything of the runner's.

import ipaddr from "ipaddr.js";
import { clipped } from "../data/words.ts";

/** A request that isn't made, or whose answer isn't taken. Trying again won't help. */
export class Declined extends Error {}

const bare = (hostname: string): string => hostname.replace(/^\[|\]$/g, "");

const rangeOf = (address: string): string | undefined =>
  ipaddr.isValid(address) ? ipaddr.process(address).range() : undefined;

export const isPublicAddress = (address: string): boolean => rangeOf(address) === "unicast";

export const isLoopback = ({ hostname }: URL): boolean =>
  hostname === "localhost" || rangeOf(bare(hostname)) === "loopback";

/** Whether the base names a host, with its port, as a source. */
export type IsNamed = (host: string) => boolean;

/** Whether the host is one that the base names. Throws `Declined` for an address that may not be asked. */
export function vetted(url: URL, isNamed: IsNamed, isFollowed: boolean): { readonly isTrusted: boolean } {
  if (url.username || url.password) throw new Declined(`its address at ${url.host} holds credentials`);
  const isTrusted = isNamed(url.host);
  if (!isTrusted && !isFollowed)
    throw new Declined(`the base doesn't name ${url.host} as a source, and its fetch.hosts doesn't list it`);
  const isInside =
    isLoopback(url) ||
    url.hostname.endsWith(".localhost") ||
    !["unicast", undefined].includes(rangeOf(bare(url.hostname)));
  if (!isTrusted && isInside)
    throw new Declined(`it leads to the private address ${url.host}, which the base doesn't name`);
  if (url.protocol !== "https:" && !(url.protocol === "http:" && isLoopback(url)))
    throw new Declined(`${url.protocol}//${url.host} isn't HTTPS`);
  return { isTrusted };
}

export function urlOf(address: string, base?: URL): URL {
  if (!URL.canParse(address, base?.href)) throw new Declined(`${clipped(address, 200)} is no address`);
  return new URL(address, base);
}
