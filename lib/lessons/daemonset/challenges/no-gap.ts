import { patchRollingUpdate } from '../../blueprints';
import type { Challenge } from '../../challenge/challenge';
import { livePods } from '../../pod-facts';
import { FLUENTD_FILE, runsV2On, SET_V2, uncovered } from './collectors';

const NODES = ['node-1', 'node-2', 'node-3'];
const surge = (maxSurge: number | string): string =>
  patchRollingUpdate('daemonset fluentd', { maxSurge, maxUnavailable: 0 });

export const noGap: Challenge = {
  id: 'no-gap',
  lessonId: 'daemonset',
  step: 5,
  difficulty: 'medium',
  title: 'Update with no gap',
  summary: 'Roll out a new log collector, while no Node goes a second without one.',
  view: 'node',
  start: {
    files: FLUENTD_FILE,
    commands: [
      `kubectl label node ${NODES.join(' ')} logging=enabled`,
      'kubectl apply -f fluentd.yaml',
      'sim wait 24h',
    ],
  },
  brief: (start) => ({
    story: [
      '`fluentd:v2` closes a security hole, and must go out today. An audit is running too, and it fails if any Node is without a collector for even a second.',
      '`kubectl explain ds.spec.updateStrategy.rollingUpdate` describes the settings of a rollout, and `kubectl edit ds fluentd` lets you change them.',
    ],
    goal: 'Move every Node to `fluentd:v2`, with no gap in collection.',
    goals: [
      {
        id: 'updated',
        text: '`fluentd` has one Ready `v2` Pod on each Node, and no other Pod is left',
        holds: (cluster) => runsV2On(cluster, NODES) && livePods(cluster).length === NODES.length,
      },
    ],
    rules: [
      {
        id: 'no-gap',
        text: 'Every Node always has a Ready collector',
        holds: (cluster) => uncovered(cluster, start, NODES) === 0,
      },
    ],
    hints: [
      'Look at `updateStrategy` in `kubectl get daemonset fluentd -o yaml`. On each Node, which comes first: the delete or the create?',
      '`maxSurge` lets a Node hold the new Pod beside the old one. It needs `maxUnavailable: 0`, so change both in one go, before you change the image.',
      `Run \`${surge(1)}\`, then \`${SET_V2}\`.`,
    ],
    debrief: [
      'By default a DaemonSet deletes first and creates second, so each Node has a gap. With `maxSurge` the new Pod starts first, and the old one goes only when the new one is available.',
      'The price is two collectors on a Node for a while. The Node needs room for both, and they may send some lines twice. If the Pod takes one of its Node’s ports, a `hostPort`, the second can never start.',
    ],
    solution: [surge(1), SET_V2],
    otherRoutes: [[surge('100%'), SET_V2]],
    wrongFixes: [
      { script: [SET_V2], fails: 'no-gap' },
      { script: ['kubectl set image pods -l app=fluentd fluentd=fluentd:v2'], fails: 'no-gap' },
      {
        script: ['kubectl label nodes --all logging-', SET_V2, 'kubectl label nodes --all logging=enabled'],
        fails: 'no-gap',
      },
    ],
  }),
};
