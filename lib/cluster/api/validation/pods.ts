import type { Manifest, PodSpec } from '../../model/objects';
import { DELETION_COST_ANNOTATION } from '../../model/pods';
import { quoted } from '../field-path';
import { exactlyOne, type WholeContainer } from './containers';
import { checkCoreFinalizers } from './metadata';
import type { Problems, Rules } from './problems';

export interface WholePodSpec extends PodSpec {
  containers: WholeContainer[];
  initContainers?: WholeContainer[];
  ephemeralContainers?: unknown[];
  activeDeadlineSeconds?: number;
  dnsPolicy?: string;
  dnsConfig?: { nameservers?: string[] };
}

const NOT_FOR_INIT = ['lifecycle', 'livenessProbe', 'readinessProbe', 'startupProbe'];

function eachContainer(
  spec: WholePodSpec,
  visit: (container: WholeContainer, field: () => string) => void,
): void {
  spec.containers.forEach((container, index) => visit(container, () => `containers[${index}]`));
  spec.initContainers?.forEach((container, index) => visit(container, () => `initContainers[${index}]`));
}

function checkHostPorts({ containers, hostNetwork }: WholePodSpec, problems: Problems): void {
  const taken = new Set<string>();
  containers.forEach(({ ports }, at) => {
    ports?.forEach(({ hostPort, hostIP = '', protocol, containerPort }, index) => {
      if (!hostPort) return;
      const field = `containers[${at}].ports[${index}].hostPort`;
      const address = `${hostIP}/${protocol}/${hostPort}`;
      if (taken.has(address)) problems.add(field, `Duplicate value: ${quoted(address)}`);
      taken.add(address);
      if (hostNetwork && hostPort !== containerPort) {
        problems.invalid(field, hostPort, 'must match `containerPort` when `hostNetwork` is true');
      }
    });
  });
}

function checkRestarts({ containers, initContainers }: WholePodSpec, problems: Problems): void {
  containers.forEach(({ restartPolicy }, index) => {
    if (restartPolicy)
      problems.forbidden(`containers[${index}].restartPolicy`, 'may not be set for non-init containers');
  });
  initContainers?.forEach((container, index) => {
    const { restartPolicy } = container;
    if (restartPolicy === 'Always') return;
    if (restartPolicy)
      problems.unsupported(`initContainers[${index}].restartPolicy`, restartPolicy, ['Always']);
    for (const field of NOT_FOR_INIT.filter((name) => name in container)) {
      problems.forbidden(
        `initContainers[${index}].${field}`,
        'may not be set for init containers without restartPolicy=Always',
      );
    }
  });
}

function checkPodSpec(spec: WholePodSpec, problems: Problems): void {
  const { containers, initContainers = [], volumes = [] } = spec;
  problems.unique(
    [...containers, ...initContainers].map(({ name }) => name),
    (index) =>
      index < containers.length
        ? `containers[${index}].name`
        : `initContainers[${index - containers.length}].name`,
  );
  problems.unique(
    volumes.map(({ name }) => name),
    (index) => `volumes[${index}].name`,
  );
  checkHostPorts(spec, problems);
  checkRestarts(spec, problems);
  if (spec.ephemeralContainers) problems.forbidden('ephemeralContainers', 'cannot be set in a manifest');
  if (spec.dnsPolicy === 'None' && !spec.dnsConfig?.nameservers) {
    problems.required('dnsConfig', 'must name at least one nameserver when `dnsPolicy` is None');
  }
  if ((spec.activeDeadlineSeconds ?? 1) < 1) {
    problems.invalid('activeDeadlineSeconds', spec.activeDeadlineSeconds, 'must be greater than 0');
  }
}

/** Every mount must name one of the Pod's volumes, or one that its owner will add. */
export function checkMounts(spec: WholePodSpec, at: string, problems: Problems, added: string[] = []): void {
  const volumes = new Set([...added, ...(spec.volumes ?? []).map(({ name }) => name)]);
  eachContainer(spec, ({ volumeMounts }, field) => {
    volumeMounts?.forEach(({ name }, index) => {
      if (!volumes.has(name))
        problems.add(`${at}.${field()}.volumeMounts[${index}].name`, `Not found: ${quoted(name)}`);
    });
  });
}

function checkDeletionCost({ metadata }: Pick<Manifest, 'metadata'>, problems: Problems): void {
  const cost = metadata.annotations?.[DELETION_COST_ANNOTATION];
  if (cost === undefined || (/^(0|-\d+|[1-9]\d*)$/.test(cost) && (Number(cost) | 0) === Number(cost))) return;
  problems.invalid(`metadata.annotations[${DELETION_COST_ANNOTATION}]`, cost, 'must be a 32bit integer');
}

function checkPod(pod: Manifest & { spec: WholePodSpec }, problems: Problems): void {
  checkDeletionCost(pod, problems);
  checkCoreFinalizers(pod.metadata, problems);
  checkMounts(pod.spec, 'spec', problems);
  eachContainer(pod.spec, ({ image }, field) => {
    if (image !== image.trim())
      problems.invalid(`spec.${field()}.image`, image, 'must not have leading or trailing whitespace');
  });
  if (pod.spec.nodeName && pod.spec.schedulingGates) {
    problems.forbidden('spec.nodeName', 'cannot be set until all schedulingGates have been cleared');
  }
}

export const POD_RULES: Rules = {
  Pod: checkPod,
  PodSpec: checkPodSpec,
  PodTemplateSpec: checkDeletionCost,
  Volume: exactlyOne('volume type', (field) => field !== 'name'),
};
