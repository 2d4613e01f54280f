import type { KubeObject } from '../../model/objects';

export interface ServicePort {
  name?: string;
  port: number;
  protocol: string;
  nodePort?: number;
}

export interface Service extends KubeObject {
  spec: {
    type: 'ClusterIP' | 'NodePort' | 'LoadBalancer' | 'ExternalName';
    ports?: ServicePort[];
    clusterIP?: string;
    externalName?: string;
    externalTrafficPolicy?: string;
    allocateLoadBalancerNodePorts?: boolean;
  };
}

export const NODE_PORTS = { first: 30000, last: 32767 };

/** Nothing is ever sent to these addresses, so they are drawn from the Service's name and need no allocator. */
function numberFor(text: string): number {
  return [...text].reduce(
    (sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 0x01000193) >>> 0,
    0x811c9dc5,
  );
}

export function hasNodePorts({ type }: Service['spec']): boolean {
  return type === 'NodePort' || type === 'LoadBalancer';
}

function portsOf({ spec }: Service, previous: Service | undefined, drawn: number): ServicePort[] | undefined {
  return spec.ports?.map(({ nodePort, ...port }, index) => {
    const held = previous?.spec.ports?.find(({ name }) => name === port.name)?.nodePort;
    if (!hasNodePorts(spec)) return nodePort === held ? port : { ...port, nodePort };
    const free = NODE_PORTS.first + ((drawn + index) % (NODE_PORTS.last - NODE_PORTS.first + 1));
    return { ...port, nodePort: nodePort ?? held ?? free };
  });
}

/** Gives a Service its cluster IP and node ports, or keeps those that it had. */
export function withAddresses(service: Service, previous: Service | undefined): Service {
  const { spec, metadata } = service;
  if (spec.type === 'ExternalName') return service;
  const drawn = numberFor(`${metadata.namespace}/${metadata.name}`);
  const clusterIP =
    spec.clusterIP ?? previous?.spec.clusterIP ?? `10.96.${(drawn >>> 8) % 256}.${(drawn % 254) + 1}`;
  const ports = portsOf(service, previous, drawn);
  const { externalTrafficPolicy = 'Cluster', allocateLoadBalancerNodePorts = true, ...inner } = spec;
  const addressed = {
    internalTrafficPolicy: 'Cluster',
    ipFamilies: ['IPv4'],
    ipFamilyPolicy: 'SingleStack',
    ...inner,
    ...(ports && { ports }),
    ...(hasNodePorts(spec) && { externalTrafficPolicy }),
    ...(spec.type === 'LoadBalancer' && { allocateLoadBalancerNodePorts }),
    clusterIP,
    clusterIPs: [clusterIP],
  };
  return { ...service, spec: addressed };
}
