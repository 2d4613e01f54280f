/** Set by our own server on every request, over whatever the client sent. */
export const ADDRESS_HEADER = 'x-setpoint-address';

export function clientAddress(headers: Pick<Headers, 'get'>): string {
  return headers.get(ADDRESS_HEADER) ?? 'unknown';
}

/** Each declared proxy appends its caller to X-Forwarded-For. Entries before theirs are the client's own word. */
export function addressBehindProxies(peer: string, forwardedFor: string, proxies: number): string {
  const hops = [...forwardedFor.split(',').map((hop) => hop.trim()), peer].filter(Boolean);
  return (hops.at(-1 - proxies) ?? hops[0] ?? peer).slice(0, 64);
}
