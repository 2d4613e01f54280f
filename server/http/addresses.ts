import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';

export interface Addresses {
  local: string;
  /** What others on the network can open. Empty unless the server listens on every interface. */
  network: string[];
}

/** Bridges and tunnels, which a class's laptops cannot reach. */
const VIRTUAL = /^(docker|br-|veth|virbr|vmnet|vboxnet|utun|vEthernet)/;

export function addressesOf(host: string, port: number): Addresses {
  const url = (name: string): string => `http://${isIPv6(name) ? `[${name}]` : name}:${port}`;
  if (host !== '0.0.0.0' && host !== '::') return { local: url(host), network: [] };
  const network = Object.entries(networkInterfaces())
    .flatMap(([name, entries = []]) => (VIRTUAL.test(name) ? [] : entries))
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => url(address));
  return { local: url('127.0.0.1'), network };
}
