import { networkInterfaces } from 'node:os';
import { settings } from '../settings';

export interface LinkAddress {
  /** A link is this, followed by its id. */
  base: string;
  /** Only the computer that Setpoint runs on can open it. */
  local: boolean;
}

function isLoopback(host: string): boolean {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|\[?::1\]?|0\.0\.0\.0|\[::\])$/.test(host);
}

function lanAddress(): string | undefined {
  return Object.values(networkInterfaces())
    .flat()
    .find((address) => address?.family === 'IPv4' && !address.internal)?.address;
}

/** `origin` is the public address, or else the one that the author came by, which may be no use to anyone else. */
export function linkAddress(origin: string): LinkAddress {
  const { publicUrl, host } = settings();
  const url = new URL(origin);
  if (!publicUrl && isLoopback(url.hostname)) {
    const served = host === '0.0.0.0' || host === '::' ? lanAddress() : host;
    if (served && !isLoopback(served)) url.hostname = served.includes(':') ? `[${served}]` : served;
  }
  return { base: `${url.origin}/s/`, local: isLoopback(url.hostname) };
}
