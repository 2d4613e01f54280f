import type { ClaimSpec, StringMap } from '../../model/objects';
import { hasNodePorts, NODE_PORTS, type Service } from '../defaults/services';
import { parseQuantity } from '../quantity';
import { dataKey, subdomain } from './formats';
import { checkMounts, type WholePodSpec } from './pods';
import type { Problems, Rules } from './problems';

function checkDataKeys(object: { data?: StringMap; binaryData?: StringMap }, problems: Problems): void {
  for (const key of Object.keys({ ...object.data, ...object.binaryData })) {
    const fault = dataKey(key);
    if (fault) problems.invalid(`data[${key.slice(0, 300)}]`, key, fault);
  }
}

function checkClaim({ resources, storageClassName }: ClaimSpec, problems: Problems): void {
  const fault = storageClassName && subdomain(storageClassName);
  if (fault) problems.invalid('storageClassName', storageClassName, fault);
  const size = resources?.requests?.storage;
  if (size === undefined) problems.required('resources[storage]');
  else if (parseQuantity(size) <= 0)
    problems.invalid('resources[storage]', size, 'must be greater than zero');
}

function checkService(spec: Service['spec'], problems: Problems): void {
  const { type, ports = [], clusterIP = '' } = spec;
  const isHeadless = clusterIP === 'None';
  if (type === 'ExternalName') {
    if (!spec.externalName) problems.required('externalName');
  } else if (isHeadless) {
    if (hasNodePorts(spec))
      problems.invalid('clusterIP', clusterIP, `may not be set to 'None' for ${type} services`);
  } else {
    if (!ports.length) problems.required('ports');
    if (!/^(\d{1,3}\.){3}\d{1,3}$/.test(clusterIP))
      problems.invalid('clusterIP', clusterIP, 'must be an IP address or "None"');
  }
  ports.forEach(({ name, nodePort }, index) => {
    if (!name && ports.length > 1)
      problems.required(`ports[${index}].name`, 'each of several ports needs a name');
    if (nodePort === undefined) return;
    const field = `ports[${index}].nodePort`;
    if (type === 'ClusterIP') problems.forbidden(field, "may not be used when `type` is 'ClusterIP'");
    else if (nodePort < NODE_PORTS.first || nodePort > NODE_PORTS.last) {
      problems.invalid(field, nodePort, `must be in the range ${NODE_PORTS.first}-${NODE_PORTS.last}`);
    }
  });
  problems.unique(
    ports.map(({ name }) => name),
    (index) => `ports[${index}].name`,
  );
  problems.unique(
    ports.map(({ port, protocol }) => `${port}/${protocol}`),
    (index) => `ports[${index}]`,
  );
}

function checkJob({ template: { spec } }: { template: { spec: WholePodSpec } }, problems: Problems): void {
  if (spec.restartPolicy === 'Always')
    problems.required('template.spec.restartPolicy', 'valid values: "OnFailure", "Never"');
  checkMounts(spec, 'template.spec', problems);
}

export const STORED_RULES: Rules = {
  ConfigMap: checkDataKeys,
  Secret: checkDataKeys,
  PersistentVolumeClaimSpec: checkClaim,
  ServiceSpec: checkService,
  JobSpec: checkJob,
  CronJobSpec({ schedule }: { schedule: string }, problems) {
    const isValid = schedule.startsWith('@') || schedule.trim().split(/\s+/).length === 5;
    if (!isValid)
      problems.invalid('schedule', schedule, 'expected exactly 5 fields: minute, hour, day, month, weekday');
  },
  HorizontalPodAutoscalerSpec(
    { minReplicas, maxReplicas }: { minReplicas: number; maxReplicas: number },
    problems,
  ) {
    if (maxReplicas < minReplicas)
      problems.invalid('maxReplicas', maxReplicas, 'must be greater than or equal to `minReplicas`');
  },
};
