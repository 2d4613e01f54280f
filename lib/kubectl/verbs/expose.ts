import type { KubeObject, Manifest } from '@/lib/cluster/model/objects';
import { plainJson } from '@/lib/cluster/model/patch';
import { FILE_FLAGS, WRITE_FLAGS } from '../command/common-flags';
import type { Context } from '../command/context';
import { CommandError } from '../command/errors';
import { refusedFlags } from '../command/flags';
import { namespaceToWrite, report } from '../command/report';
import { findTargets } from '../command/targets';
import type { Verb } from '../command/verb';
import { createObject } from '../manifests/writing';
import { qualifiedKind } from '../printing/names';
import { fieldAt, listAt } from '../printing/values';
import { containersNamed } from './set/containers';

const SELECTOR_PATHS: Record<string, string> = {
  Pod: 'metadata.labels',
  Deployment: 'spec.selector.matchLabels',
  ReplicaSet: 'spec.selector.matchLabels',
};

function portsOf({ flags }: Context, object: KubeObject): unknown[] {
  const given = flags.number('port');
  const declared = containersNamed(object).flatMap(({ ports = [] }) => ports);
  const ports = given === undefined ? declared : [{ containerPort: given, protocol: undefined }];
  if (!ports.length && flags.text('cluster-ip') !== 'None')
    throw new CommandError("couldn't find port via --port flag or introspection");
  const target = flags.text('target-port');
  return ports.map(({ containerPort: port, protocol = 'TCP' }, index) => ({
    name: ports.length > 1 ? `port-${index + 1}` : undefined,
    port,
    protocol: flags.text('protocol') ?? protocol,
    targetPort: target ? Number(target) || target : port,
  }));
}

function serviceFor(context: Context, object: KubeObject): Manifest {
  const { flags } = context;
  const { name, labels } = object.metadata;
  const path = SELECTOR_PATHS[object.kind];
  if (!path) throw new CommandError(`cannot expose a ${qualifiedKind(object.kind)}`);
  const selector = fieldAt(object, path);
  if (!selector || listAt(object, 'spec.selector.matchExpressions').length) {
    throw new CommandError(`a Service selects by plain labels, and ${name} has none to give it`);
  }
  const ports = portsOf(context, object);
  return plainJson({
    apiVersion: 'v1',
    kind: 'Service',
    metadata: {
      name: flags.text('name') ?? name,
      namespace: namespaceToWrite(context) && object.metadata.namespace,
      labels,
    },
    spec: {
      clusterIP: flags.text('cluster-ip'),
      ports: ports.length ? ports : undefined,
      selector,
      type: flags.text('type'),
    },
    status: { loadBalancer: {} },
  });
}

export const expose: Verb = {
  name: 'expose',
  summary: 'Create a Service for a Deployment, ReplicaSet or Pod. It is stored, and carries no traffic.',
  usage: '(TYPE NAME | TYPE/NAME | -f FILE)',
  examples: ['kubectl expose deploy web --port=80'],
  operands: 'objects',
  flags: [
    { name: 'port', type: 'integer', help: "The Service's port; by default those of the containers." },
    { name: 'target-port', type: 'string', help: "The container's port, by number or name." },
    { name: 'protocol', type: 'string', values: ['TCP', 'UDP', 'SCTP'], help: 'The protocol.' },
    { name: 'name', type: 'string', help: "The Service's name; by default the object's." },
    {
      name: 'type',
      type: 'string',
      values: ['ClusterIP', 'NodePort', 'LoadBalancer'],
      help: 'The kind of Service.',
    },
    { name: 'cluster-ip', type: 'string', help: 'Its address, or None for a headless Service.' },
    ...refusedFlags('write the Service as a manifest instead.', 'selector', 'labels/l', 'overrides'),
    ...FILE_FLAGS,
    ...WRITE_FLAGS,
  ],
  run: (context) =>
    context.each(findTargets(context), (object) =>
      report(context, createObject(context, serviceFor(context, object)), 'exposed'),
    ),
};
