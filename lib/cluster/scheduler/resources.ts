// What a Pod takes up on a Node: requests and host ports.
import { parseQuantity } from '../api/quantity';
import { memoized, sumOf } from '../model/collections';
import type { Container, Node, Pod, PodSpec, Quantities } from '../model/objects';
import type { Misfit } from '../model/reasons';

type Amounts = Map<string, number>;

/** In thousandths, so that sums of CPU stay exact. */
const amountsOf = memoized(
  (quantities: Quantities): Amounts =>
    new Map(
      Object.entries(quantities).map(([name, quantity]) => [
        name,
        Math.round(parseQuantity(quantity) * 1000),
      ]),
    ),
);

const NOTHING: Quantities = {};
const requestsOf = ({ resources }: Container): Amounts => amountsOf(resources?.requests ?? NOTHING);

/** Containers and sidecars run together; each other init container runs alone before them. */
export const podRequests = memoized(({ containers, initContainers = [] }: PodSpec): Amounts => {
  const total: Amounts = new Map([['pods', 1000]]);
  const isSidecar = ({ restartPolicy }: Container): boolean => restartPolicy === 'Always';
  for (const container of [...containers, ...initContainers.filter(isSidecar)]) {
    for (const [name, amount] of requestsOf(container)) total.set(name, (total.get(name) ?? 0) + amount);
  }
  for (const container of initContainers) {
    for (const [name, amount] of requestsOf(container))
      total.set(name, Math.max(total.get(name) ?? 0, amount));
  }
  return total;
});

export function requested(pods: readonly Pod[], resource: string): number {
  return resource === 'pods'
    ? pods.length * 1000
    : sumOf(pods, ({ spec }) => podRequests(spec).get(resource));
}

export function resourceMisfit({ spec }: Pod, node: Node, residents: readonly Pod[]): Misfit | undefined {
  const allocatable = amountsOf(node.status.allocatable ?? NOTHING);
  for (const [resource, amount] of podRequests(spec)) {
    if (amount > 0 && requested(residents, resource) + amount > (allocatable.get(resource) ?? 0))
      return { rule: 'resources', detail: resource };
  }
  return undefined;
}

const hostPortsOf = memoized(({ containers }: PodSpec) =>
  containers.flatMap(({ ports = [] }) =>
    ports.flatMap(({ hostPort, protocol = 'TCP', hostIP }) =>
      hostPort
        ? [{ port: `${hostPort}/${protocol}`, address: hostIP === '0.0.0.0' ? undefined : hostIP }]
        : [],
    ),
  ),
);

export function hostPortMisfit({ spec }: Pod, residents: readonly Pod[]): Misfit | undefined {
  const clash = hostPortsOf(spec).find(({ port, address }) =>
    residents.some((resident) =>
      hostPortsOf(resident.spec).some(
        (taken) => taken.port === port && (!address || !taken.address || address === taken.address),
      ),
    ),
  );
  return clash && { rule: 'hostPort', detail: clash.port };
}
