import { manifestFile, replicaSet } from '../../blueprints';
import type { Challenge } from '../../challenge/challenge';
import { keepRunning, neverFewerThan, runsExactly } from '../../challenge/checks';
import { findObject, livePods } from '../../pod-facts';

const LABEL = 'kubectl label pods -l app=web tier=frontend';
const ORPHAN = 'kubectl delete replicaset web --cascade=orphan';
const APPLY = 'kubectl apply -f frontend.yaml';

export const swapReplicaSet: Challenge = {
  id: 'swap-replicaset',
  lessonId: 'replicaset',
  step: 4,
  difficulty: 'hard',
  title: 'Swap the ReplicaSet',
  summary: 'Replace a ReplicaSet with another, while its Pods run on as if nothing had happened.',
  start: {
    seed: 3,
    files: {
      'web.yaml': manifestFile(replicaSet(3, { name: 'web' })),
      'frontend.yaml': manifestFile(
        replicaSet(3, { name: 'frontend', image: 'web:v1', labels: { app: 'web', tier: 'frontend' } }),
      ),
    },
    commands: ['kubectl apply -f web.yaml', 'sim wait 72h'],
  },
  brief: (start) => ({
    story: [
      'A back end is about to join the `web` app, so the selector `app=web` has become too wide. A selector cannot be edited. The new ReplicaSet, with a narrower one, is ready in `frontend.yaml`.',
      'The three Pods hold caches that took days to fill.',
    ],
    goal: 'Replace the ReplicaSet `web` with `frontend`, and hand it the very same three Pods.',
    goals: [
      {
        id: 'old-gone',
        text: 'The ReplicaSet `web` is gone',
        holds: (cluster) => !findObject(cluster, 'ReplicaSet', 'web'),
      },
      {
        id: 'handed-over',
        text: '`frontend` selects `tier=frontend` and owns 3 Ready Pods, with no other Pod left',
        holds: (cluster) =>
          findObject(cluster, 'ReplicaSet', 'frontend')?.spec.selector.matchLabels?.tier === 'frontend' &&
          runsExactly(cluster, { kind: 'ReplicaSet', name: 'frontend', replicas: 3, image: 'web:v1' }) &&
          livePods(cluster).length === 3,
      },
    ],
    rules: [
      keepRunning('same-pods', 'The three Pods keep running', livePods(start)),
      neverFewerThan(3, 'web'),
    ],
    hints: [
      'A set adopts a Pod on two conditions: the Pod matches its selector, and has no owner. Read `cat frontend.yaml`. Which of the two holds now?',
      'Look up `--cascade` in `kubectl delete --help`. One of its values removes the owner and leaves what it owned.',
      `Run \`${LABEL}\`, then \`${ORPHAN}\`, then \`${APPLY}\`.`,
    ],
    debrief: [
      'Ownership is only an entry in a Pod’s metadata. An orphaning delete takes the entry out, adoption writes a new one, and the running program notices neither.',
      'Between the two, nobody is counting the Pods, so keep that gap short. The same move lets you change any field that cannot be edited, on a Deployment or a StatefulSet too.',
    ],
    solution: [LABEL, ORPHAN, APPLY],
    otherRoutes: [
      [ORPHAN, APPLY, 'kubectl label pods -l app=web tier=frontend --overwrite'],
      [LABEL, APPLY, ORPHAN],
    ],
    wrongFixes: [
      { script: [LABEL, APPLY, 'kubectl delete replicaset web'], fails: 'same-pods' },
      { script: [ORPHAN, APPLY], fails: 'handed-over' },
    ],
  }),
};
