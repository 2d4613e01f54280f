// Small valid objects that between them use most of what the API checks.

const labels = { app: 'web' };

export const container = { name: 'web', image: 'nginx:v1' };

const richPodSpec = {
  initContainers: [{ name: 'setup', image: 'busybox', command: ['true'] }],
  containers: [
    {
      ...container,
      env: [
        { name: 'COLOUR', value: 'blue' },
        { name: 'NODE', valueFrom: { fieldRef: { fieldPath: 'spec.nodeName' } } },
        { name: 'KEY', valueFrom: { secretKeyRef: { name: 'db', key: 'password', optional: true } } },
      ],
      envFrom: [{ configMapRef: { name: 'settings' } }],
      ports: [
        { name: 'http', containerPort: 80, hostPort: 8080 },
        { containerPort: 53, protocol: 'UDP' },
      ],
      resources: { requests: { cpu: 0.5 }, limits: { cpu: 1, memory: '1.5Gi' } },
      volumeMounts: [{ name: 'scratch', mountPath: '/scratch', readOnly: true }],
      readinessProbe: { httpGet: { port: 'http' }, periodSeconds: 5 },
      livenessProbe: { tcpSocket: { port: 80 } },
      lifecycle: { preStop: { exec: { command: ['sleep', '5'] } } },
      securityContext: { runAsUser: 1000, capabilities: { drop: ['ALL'] } },
    },
  ],
  volumes: [
    { name: 'scratch', emptyDir: { sizeLimit: '1024Mi' } },
    { name: 'logs', hostPath: { path: '/var/log' } },
    { name: 'settings', configMap: { name: 'settings', items: [{ key: 'a', path: 'a.conf' }] } },
  ],
  serviceAccountName: 'web',
  terminationGracePeriodSeconds: 5,
  nodeSelector: { 'kubernetes.io/os': 'linux' },
  tolerations: [{ key: 'gpu', operator: 'Equal', value: 'yes', effect: 'NoExecute', tolerationSeconds: 5 }],
  topologySpreadConstraints: [{ maxSkew: 1, topologyKey: 'zone', whenUnsatisfiable: 'ScheduleAnyway' }],
  affinity: {
    nodeAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: {
        nodeSelectorTerms: [{ matchExpressions: [{ key: 'disk', operator: 'NotIn', values: ['tape'] }] }],
      },
    },
    podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [
        { labelSelector: { matchLabels: labels }, topologyKey: 'kubernetes.io/hostname' },
      ],
    },
  },
};

export const claimSpec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };

export function object(apiVersion, kind, fields) {
  return { apiVersion, kind, metadata: { name: 'web' }, ...fields };
}

export function pod(spec = {}) {
  return object('v1', 'Pod', { spec: { containers: [container], ...spec } });
}

export function workload(kind, spec = {}, podSpec = {}) {
  const template = { metadata: { labels }, spec: { containers: [container], ...podSpec } };
  return object('apps/v1', kind, { spec: { selector: { matchLabels: labels }, template, ...spec } });
}

export const SAMPLES = [
  { ...pod(richPodSpec), metadata: { name: 'web', labels, annotations: { note: 'hello' } } },
  workload('ReplicaSet', { replicas: 2, minReadySeconds: 1 }, richPodSpec),
  workload('Deployment', {
    replicas: 2,
    paused: true,
    revisionHistoryLimit: 2,
    progressDeadlineSeconds: 60,
    selector: { matchExpressions: [{ key: 'app', operator: 'In', values: ['web'] }] },
    strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge: '50%', maxUnavailable: 0 } },
  }),
  workload(
    'DaemonSet',
    {
      revisionHistoryLimit: 2,
      updateStrategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge: 0, maxUnavailable: '50%' } },
    },
    { hostNetwork: true, containers: [{ ...container, ports: [{ containerPort: 9100 }] }] },
  ),
  workload('StatefulSet', {
    replicas: 2,
    serviceName: 'web',
    podManagementPolicy: 'Parallel',
    revisionHistoryLimit: 2,
    ordinals: { start: 1 },
    updateStrategy: { type: 'RollingUpdate', rollingUpdate: { partition: 1, maxUnavailable: 2 } },
    persistentVolumeClaimRetentionPolicy: { whenScaled: 'Delete' },
    volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claimSpec }],
  }),
  object('policy/v1', 'PodDisruptionBudget', {
    spec: { selector: { matchLabels: labels }, minAvailable: '50%' },
  }),
  object('v1', 'PersistentVolumeClaim', { spec: { ...claimSpec, storageClassName: 'fast' } }),
  object('v1', 'Service', {
    spec: { selector: labels, ports: [{ name: 'http', port: 80, targetPort: 'http' }] },
  }),
  object('v1', 'ConfigMap', { data: { 'app.conf': 'a\nb\n' } }),
  object('v1', 'Secret', { data: { a: 'YQ==' }, stringData: { b: 'é' } }),
  object('v1', 'Namespace', {}),
  object('v1', 'Node', {
    spec: { taints: [{ key: 'gpu', value: 'yes', effect: 'NoSchedule' }] },
    status: { allocatable: { cpu: 2, pods: 10 }, conditions: [{ type: 'Ready', status: 'True' }] },
  }),
  object('apps/v1', 'ControllerRevision', {
    revision: 1,
    data: { spec: { template: workload('DaemonSet').spec.template } },
  }),
  object('batch/v1', 'Job', {
    spec: { template: { spec: { containers: [container], restartPolicy: 'Never' } } },
  }),
  object('rbac.authorization.k8s.io/v1', 'RoleBinding', {
    roleRef: { kind: 'Role', name: 'reader' },
    subjects: [{ kind: 'User', name: 'ada' }],
  }),
  object('storage.k8s.io/v1', 'StorageClass', { provisioner: 'example.com/disks' }),
];

/** Values that are wrong, or only just right, for some field or other. */
export const ODD_VALUES = [
  undefined,
  null,
  '',
  0,
  -1,
  1,
  70000,
  1.5,
  true,
  false,
  'x',
  'Bad_Name!',
  '0%',
  '150%',
  '3',
  [],
  {},
  [{}],
  [null],
];

/** The path to every value inside an object. */
export function pathsIn(value, path = []) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    const here = [...path, Array.isArray(value) ? Number(key) : key];
    return [here, ...pathsIn(inner, here)];
  });
}

/** A copy with one value changed, or removed if the new one is undefined. */
export function mutated(sample, path, value) {
  const copy = JSON.parse(JSON.stringify(sample));
  const parent = path.slice(0, -1).reduce((inner, step) => inner[step], copy);
  if (value !== undefined) parent[path.at(-1)] = value;
  else if (Array.isArray(parent)) parent.splice(path.at(-1), 1);
  else delete parent[path.at(-1)];
  return copy;
}
