import type { Manifest, Requirement } from '../../model/objects';
import { dnsLabel, labelKey, pathSegment, serviceName, subdomain } from './formats';
import type { Problems, Rules } from './problems';

const ANNOTATION_BYTES = 256 * 1024;
const BUILT_IN_FINALIZERS = ['kubernetes', 'orphan', 'foregroundDeletion'];

const NAME_FORMATS = new Map([
  ['Namespace', dnsLabel],
  ['StatefulSet', dnsLabel],
  ['Service', serviceName],
  ...['Role', 'RoleBinding', 'ClusterRole', 'ClusterRoleBinding', 'PodDisruptionBudget'].map(
    (kind) => [kind, pathSegment] as const,
  ),
]);

export function checkName({ kind, metadata: { name, generateName } }: Manifest, problems: Problems): void {
  const faultIn = NAME_FORMATS.get(kind) ?? subdomain;
  if (!name && !generateName) return problems.required('metadata.name', 'name or generateName is required');
  const fault = faultIn(name ?? `${generateName}x`);
  if (fault) problems.invalid(name ? 'metadata.name' : 'metadata.generateName', name ?? generateName, fault);
}

function checkMetadata(
  { annotations, ownerReferences, finalizers }: Manifest['metadata'],
  problems: Problems,
): void {
  let size = 0;
  for (const key in annotations) {
    const fault = labelKey(key.toLowerCase());
    if (fault) problems.invalid('annotations', key, fault);
    size += key.length + (annotations[key]?.length ?? 0);
  }
  if (size > ANNOTATION_BYTES)
    problems.add('annotations', 'Too long', `may not be more than ${ANNOTATION_BYTES} bytes`);
  if (ownerReferences && ownerReferences.filter(({ controller }) => controller).length > 1) {
    problems.invalid(
      'ownerReferences',
      ownerReferences.map(({ name }) => name),
      'only one reference can have controller set to true',
    );
  }
  if (finalizers?.includes('orphan') && finalizers.includes('foregroundDeletion')) {
    problems.invalid('finalizers', finalizers, 'orphan and foregroundDeletion cannot both be set');
  }
}

/** The kinds of the core group refuse a finalizer with no domain; the others only warn. */
export function checkCoreFinalizers({ finalizers = [] }: Manifest['metadata'], problems: Problems): void {
  finalizers.forEach((name, index) => {
    if (name.includes('/') || BUILT_IN_FINALIZERS.includes(name)) return;
    problems.invalid(
      `metadata.finalizers[${index}]`,
      name,
      'must be a standard finalizer or have a domain, as in example.com/hold',
    );
  });
}

export function checkRequirement({ operator, values }: Requirement, problems: Problems): void {
  if (operator === 'In' || operator === 'NotIn') {
    if (!values) problems.required('values', "must be specified when `operator` is 'In' or 'NotIn'");
  } else if (operator === 'Gt' || operator === 'Lt') {
    if (values?.length !== 1)
      problems.required('values', "must be a single value when `operator` is 'Lt' or 'Gt'");
  } else if (values) {
    problems.forbidden('values', "may not be specified when `operator` is 'Exists' or 'DoesNotExist'");
  }
}

export const METADATA_RULES: Rules = {
  ObjectMeta: checkMetadata,
  LabelSelectorRequirement: checkRequirement,
};
