import {
  isDeleting,
  type KubeObject,
  type PersistentVolumeClaim,
  type PodDisruptionBudget,
} from '@/lib/cluster/model/objects';
import type { ClusterView } from '@/lib/cluster/store';
import { selectorAt } from '../printing/column';
import { accessModes } from '../printing/status';
import { fieldAt, plainText, sortedEntries, textAt } from '../printing/values';
import { describeFields } from './fields';
import { block, column, controlledBy, identity, optional, tags } from './lines';

export function describeClaim(claim: PersistentVolumeClaim, view: ClusterView): string[] {
  const { metadata, spec, status } = claim;
  const users = view
    .list('Pod', metadata.namespace)
    .filter((pod) =>
      pod.spec.volumes?.some((volume) => volume.persistentVolumeClaim?.claimName === metadata.name),
    );
  return [
    ...identity(claim),
    `StorageClass:\t${spec.storageClassName ?? ''}`,
    `Status:\t${isDeleting(claim) ? 'Terminating' : status.phase}`,
    `Volume:\t${spec.volumeName ?? ''}`,
    ...tags(claim),
    `Finalizers:\t${plainText(metadata.finalizers ?? [])}`,
    `Capacity:\t${textAt(status, 'capacity.storage')}`,
    `Access Modes:\t${accessModes(status, 'accessModes')}`,
    `VolumeMode:\t${textAt(spec, 'volumeMode', 'Filesystem')}`,
    ...column('Used By', users.map((pod) => pod.metadata.name).sort()),
  ];
}

export function describeBudget(budget: PodDisruptionBudget): string[] {
  const { spec, status } = budget;
  const counts = [
    `Allowed disruptions:\t${status.disruptionsAllowed}`,
    `Current:\t${status.currentHealthy}`,
    `Desired:\t${status.desiredHealthy}`,
    `Total:\t${status.expectedPods}`,
  ];
  return [
    ...identity(budget),
    ...optional('Min available', spec.minAvailable),
    ...optional('Max unavailable', spec.maxUnavailable),
    `Selector:\t${selectorAt(budget, 'spec.selector')}`,
    ...block('Status', counts, '    '),
  ];
}

function dataLines(object: KubeObject): string[] {
  const entries = sortedEntries(fieldAt(object, 'data')).map(
    ([key, value]) => [key, plainText(value)] as const,
  );
  if (object.kind === 'ConfigMap')
    return [
      '',
      'Data',
      '====',
      ...entries.flatMap(([key, text]) => [`${key}:`, '----', ...text.split('\n'), '']),
    ];
  const sizes = entries.map(
    ([key, base64]) => `${key}:\t${Math.floor((base64.replaceAll('=', '').length * 3) / 4)} bytes`,
  );
  return ['', `Type:\t${textAt(object, 'type', 'Opaque')}`, '', 'Data', '====', ...sizes, ''];
}

/** A kind that is only stored. A Secret's values stay hidden. */
export function describeStored(object: KubeObject): string[] {
  const { metadata: _metadata, ...fields } = object;
  const hasData = object.kind === 'ConfigMap' || object.kind === 'Secret';
  return [
    ...identity(object),
    ...tags(object),
    ...controlledBy(object),
    ...(hasData ? dataLines(object) : describeFields(fields)),
  ];
}
