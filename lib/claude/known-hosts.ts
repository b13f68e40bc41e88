import { words } from "./words";

/** Documentation sites that WebFetch reads unasked. The list is unpublished: these are the ones recorded. */
const SITES = words(`docs.python.org`);

export function isPreApproved(address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { hostname, pathname } = new URL(address);
  return SITES.has(hostname) || SITES.has(`${hostname}/${pathname.split("/")[1]}`);
}
