import { asFields, asList, type Fields } from '@/lib/cluster/api/patching/fields';
import { withDefaults } from '@/lib/cluster/api/defaults';
import { schemaOf } from '@/lib/cluster/api/schema';
import type { Type } from '@/lib/cluster/api/schema/notation';
import { mapValues } from '@/lib/cluster/api/map-values';
import type { Cluster } from '@/lib/cluster/model/cluster';
import { controllerOf, isDeleting, isKind, type KubeObject } from '@/lib/cluster/model/objects';
import { applyPatch, isRecord, isSame, without, type Path } from '@/lib/cluster/model/patch';
import { toYaml } from '../printing/yaml';
import { LAST_APPLIED } from './last-applied';

const BUILT_IN_NAMESPACE = /^(default|kube-.*)$/;
const CLUSTER_ANNOTATION =
  /^(deployment\.kubernetes\.io|deprecated\.daemonset\.|(pv|volume|volume\.beta)\.kubernetes\.io)/;

/** What a cluster chose for an object, and another would choose differently. */
const ASSIGNED: Record<string, Path[]> = {
  Pod: [['spec', 'nodeName']],
  PersistentVolumeClaim: [['spec', 'volumeName']],
  Service: ['clusterIPs', 'ipFamilies', 'ipFamilyPolicy', 'internalTrafficPolicy'].map((field) => [
    'spec',
    field,
  ]),
};

/** Claims that a StatefulSet made have no owner, but their names give them away. */
function claimPrefixes(objects: KubeObject[]): string[] {
  return objects.flatMap((set) =>
    isKind(set, 'StatefulSet')
      ? (set.spec.volumeClaimTemplates ?? []).map(
          ({ metadata }) => `${set.metadata.namespace}/${metadata.name}-${set.metadata.name}-`,
        )
      : [],
  );
}

function isUserMade(object: KubeObject, claims: string[]): boolean {
  const { kind, metadata } = object;
  if (kind === 'Node' || kind === 'ControllerRevision' || controllerOf(object) || isDeleting(object))
    return false;
  if (kind === 'Namespace') return !BUILT_IN_NAMESPACE.test(metadata.name);
  return (
    kind !== 'PersistentVolumeClaim' ||
    !claims.includes(`${metadata.namespace}/${metadata.name.replace(/\d+$/, '')}`)
  );
}

/** Leaves out each field that the API would fill in again with the same value. */
function withoutDefaults(value: unknown, type: Type | undefined): unknown {
  if (type?.form === 'list') return asList(value).map((item) => withoutDefaults(item, type.item));
  if (type?.form !== 'object' || !isRecord(value)) return value;
  const whole = withDefaults(value, type);
  const needed = Object.keys(value).reduce((kept: Fields, name) => {
    const fewer = without(kept, name);
    return name !== 'replicas' && isSame(withDefaults(fewer, type), whole) ? fewer : kept;
  }, value);
  return mapValues(needed, (field, name) => withoutDefaults(field, type.fields.get(name)?.type));
}

function kept(map: Fields | undefined, isKept: (key: string) => boolean): Fields | undefined {
  const entries = Object.entries(map ?? {}).filter(([key]) => isKept(key));
  return entries.length ? Object.fromEntries(entries) : undefined;
}

function portable(object: KubeObject): unknown {
  const { kind, metadata } = object;
  const hasAddress = kind === 'Service' && asFields(object.spec).clusterIP !== 'None';
  const assigned = [['status'], ...(ASSIGNED[kind] ?? []), ...(hasAddress ? [['spec', 'clusterIP']] : [])];
  return {
    ...asFields(
      withoutDefaults(
        applyPatch(
          object,
          assigned.map((path) => [path]),
        ),
        schemaOf(kind),
      ),
    ),
    metadata: {
      name: metadata.name,
      namespace: metadata.namespace === 'default' ? undefined : metadata.namespace,
      labels: kept(metadata.labels, (key) => key !== 'kubernetes.io/metadata.name'),
      annotations: kept(metadata.annotations, (key) => key !== LAST_APPLIED && !CLUSTER_ANNOTATION.test(key)),
    },
  };
}

/** What users made in a cluster, as it now stands, in YAML that another cluster will take. */
export function exportManifests(cluster: Cluster): string {
  const objects = Object.values(cluster.objects);
  const claims = claimPrefixes(objects);
  const documents = objects
    .filter((object) => isUserMade(object, claims))
    .map((object) => toYaml(portable(object)));
  return documents.join('---\n') || '# This cluster holds only its Nodes.\n';
}
