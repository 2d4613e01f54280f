import { buildCluster, playScript } from '@/lib/lessons/script';

export function workload(kind, name, spec = {}, podSpec = {}, namespace = 'default') {
  const labels = { app: name };
  const manifest = {
    apiVersion: 'apps/v1',
    kind,
    metadata: { name, namespace },
    spec: {
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [{ name, image: `${name}:v1` }], ...podSpec } },
      ...spec,
    },
  };
  return { command: 'kubectl apply -f -', stdin: JSON.stringify(manifest) };
}

const oneTick = (command) => ({ command, ticks: 1 });

const claims = [
  {
    metadata: { name: 'data' },
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
  },
];

/** Clusters that between them have everything that the stage draws. */
export const RECIPES = {
  'no Nodes': { nodes: 0 },
  empty: {},
  'one bare Pod': { commands: ['kubectl run solo --image=nginx:v1'] },
  'a Deployment': { commands: [workload('Deployment', 'web', { replicas: 3 })] },
  'a Deployment in mid-rollout': {
    commands: [
      workload('Deployment', 'web', { replicas: 4 }),
      'kubectl set image deploy/web web=web:v2',
      oneTick('kubectl set image deploy/web web=web:v3'),
    ],
  },
  'a stuck StatefulSet with claims': {
    commands: [
      workload('StatefulSet', 'db', { replicas: 3, volumeClaimTemplates: claims }),
      'sim image db:v2 missing',
      'kubectl set image sts/db db=db:v2',
    ],
  },
  'two claims a Pod': {
    commands: [
      workload('StatefulSet', 'db', {
        replicas: 2,
        volumeClaimTemplates: [...claims, { ...claims[0], metadata: { name: 'wal' } }],
      }),
    ],
  },
  'troubled Nodes': {
    nodes: 5,
    commands: [
      'kubectl taint node node-5 dedicated=gpu:NoSchedule',
      workload('DaemonSet', 'agent'),
      'kubectl cordon node-1',
      'sim node fail node-2',
      'sim wait 60s',
      'kubectl delete node node-3',
    ],
  },
  mixed: {
    nodes: 4,
    commands: [
      'kubectl create namespace shop',
      workload('Deployment', 'storefront', { replicas: 3 }, {}, 'shop'),
      workload('StatefulSet', 'db', { replicas: 3, volumeClaimTemplates: claims }),
      workload('DaemonSet', 'agent'),
      workload('ReplicaSet', 'gpu', { replicas: 2 }, { nodeSelector: { gpu: 'yes' } }),
      'kubectl run solo --image=nginx:v1',
    ],
  },
  'two workloads': {
    commands: [
      workload('Deployment', 'web', { replicas: 3 }),
      workload('StatefulSet', 'db', { replicas: 3 }),
    ],
  },
  'long names': {
    commands: [workload('Deployment', 'payments-reconciliation-worker-europe-west', { replicas: 2 })],
  },
  '12 Pods': { commands: [workload('ReplicaSet', 'web', { replicas: 12 })] },
  '30 ordinals': {
    commands: [
      workload('StatefulSet', 'db', {
        replicas: 30,
        podManagementPolicy: 'Parallel',
        updateStrategy: { rollingUpdate: { partition: 24 } },
      }),
      'kubectl set image sts/db db=db:v2',
    ],
  },
  '100 Pods': {
    nodes: 8,
    commands: [
      workload('Deployment', 'web', { replicas: 100 }),
      oneTick('kubectl set image deploy/web web=web:v2'),
    ],
  },
  'the limits': {
    nodes: 100,
    commands: [workload('DaemonSet', 'agent'), workload('ReplicaSet', 'web', { replicas: 450 })],
  },
};

const built = new Map();

export function clusterOf(name) {
  if (!built.has(name)) built.set(name, buildCluster(RECIPES[name]));
  return built.get(name);
}

/** A segment for each command. */
export function timelineOf(commands, start = clusterOf('empty')) {
  return {
    start,
    segments: playScript(start, commands).lines.map(({ events }, index) => ({ id: String(index), events })),
  };
}
