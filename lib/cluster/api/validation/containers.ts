import { entryOf } from '../../model/collections';
import type { Container, Quantities } from '../../model/objects';
import { parseQuantity } from '../quantity';
import { portName } from './formats';
import type { Problems, Rules } from './problems';

type Probe = { successThreshold: number };

export interface WholeContainer extends Container {
  volumeMounts?: { name: string; mountPath: string }[];
  livenessProbe?: Probe;
  startupProbe?: Probe;
  readinessProbe?: Probe;
}

const STANDARD_RESOURCE = /^(cpu|memory|ephemeral-storage|hugepages-.+)$/;
const POD_FIELD =
  /^(metadata\.(name|namespace|uid|(labels|annotations)(\['.+'\])?)|spec\.(nodeName|serviceAccountName)|status\.(host|pod)IPs?)$/;

/** A rule that exactly one of an object's fields, or of those named, is set. */
export function exactlyOne(
  noun: string,
  isChoice: (field: string) => boolean,
): (value: object, problems: Problems) => void {
  return (value, problems) => {
    const [first, second] = Object.keys(value).filter(isChoice);
    if (!first) problems.required('', `must specify a ${noun}`);
    if (second) problems.forbidden(second, `may not specify more than 1 ${noun}`);
  };
}

function checkContainer(container: WholeContainer, problems: Problems): void {
  const { ports, volumeMounts } = container;
  if (ports)
    problems.unique(
      ports.map(({ name }) => name),
      (index) => `ports[${index}].name`,
    );
  if (volumeMounts)
    problems.unique(
      volumeMounts.map(({ mountPath }) => mountPath),
      (index) => `volumeMounts[${index}].mountPath`,
    );
  for (const probe of ['livenessProbe', 'startupProbe'] as const) {
    const threshold = container[probe]?.successThreshold ?? 1;
    if (threshold !== 1) problems.invalid(`${probe}.successThreshold`, threshold, 'must be 1');
  }
}

function checkResources(
  { requests, limits }: { requests?: Quantities; limits?: Quantities },
  problems: Problems,
): void {
  for (const [side, amounts] of [['requests', requests] as const, ['limits', limits] as const]) {
    for (const name in amounts) {
      if (name.includes('/') || STANDARD_RESOURCE.test(name)) continue;
      problems.invalid(
        `${side}[${name}]`,
        name,
        'must be cpu, memory, ephemeral-storage, or a name with a domain',
      );
    }
  }
  for (const [name, request] of Object.entries(requests ?? {})) {
    const limit = entryOf(limits, name);
    const canOvercommit = !name.includes('/') && !name.startsWith('hugepages-');
    if (limit === undefined) {
      if (!canOvercommit) problems.required('limits', `a request for ${name} needs an equal limit`);
    } else if (
      canOvercommit
        ? parseQuantity(request) > parseQuantity(limit)
        : parseQuantity(request) !== parseQuantity(limit)
    ) {
      problems.invalid(
        'requests',
        request,
        `must be ${canOvercommit ? 'less than or ' : ''}equal to ${name} limit of ${limit}`,
      );
    }
  }
}

function checkVariable(
  { name, value, valueFrom }: NonNullable<Container['env']>[number],
  problems: Problems,
): void {
  if (!/^[ -<>-~]+$/.test(name))
    problems.invalid('name', name, "may hold only printable ASCII characters other than '='");
  if (value && valueFrom) problems.invalid('valueFrom', '', 'may not be specified when `value` is not empty');
}

const ONE_HANDLER = exactlyOne('handler type', (field) => !/(Seconds|Threshold)$/.test(field));

export const CONTAINER_RULES: Rules = {
  Container: checkContainer,
  ResourceRequirements: checkResources,
  EnvVar: checkVariable,
  EnvVarSource: exactlyOne('source', () => true),
  EnvFromSource: exactlyOne('source', (field) => field !== 'prefix'),
  Probe: ONE_HANDLER,
  LifecycleHandler: ONE_HANDLER,
  ContainerPort({ name }: { name?: string }, problems) {
    const fault = name && portName(name);
    if (fault) problems.invalid('name', name, fault);
  },
  ObjectFieldSelector({ fieldPath }: { fieldPath: string }, problems) {
    if (!POD_FIELD.test(fieldPath))
      problems.invalid('fieldPath', fieldPath, 'is not a field that a Pod can read about itself');
  },
  VolumeMount({ subPath }: { subPath?: string }, problems) {
    if (subPath && /^\/|(^|\/)\.\.(\/|$)/.test(subPath))
      problems.invalid('subPath', subPath, "must be a relative path with no '..'");
  },
};
