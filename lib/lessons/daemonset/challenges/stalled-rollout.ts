import { patchRollingUpdate } from '../../blueprints';
import type { Challenge } from '../../challenge/challenge';
import { FLUENTD_FILE, runsV2On, SET_V2, uncovered } from './collectors';

const HEALTHY = ['node-1', 'node-3', 'node-4'];
const budget = (maxUnavailable: number | string): string =>
  patchRollingUpdate('daemonset fluentd', { maxUnavailable });

export const stalledRollout: Challenge = {
  id: 'stalled-rollout',
  lessonId: 'daemonset',
  step: 5,
  difficulty: 'hard',
  title: 'The stalled rollout',
  summary: 'The new image is fine, yet an hour into the rollout not one Node runs it.',
  view: 'node',
  start: {
    nodes: 4,
    files: FLUENTD_FILE,
    commands: [
      'kubectl label nodes --all logging=enabled',
      'kubectl apply -f fluentd.yaml',
      'sim wait 24h',
      'sim node fail node-2',
      'sim wait 30m',
      SET_V2,
      'sim wait 1h',
    ],
  },
  brief: (start) => ({
    story: [
      'You set the image of `fluentd` to `v2` an hour ago. It passed every test, and yet no Node runs it.',
      'Separately, `node-2` has a dead mainboard. It will not come back, and you may do with it as you like.',
    ],
    goal: 'Finish the rollout on the three healthy Nodes, one Node at a time.',
    goals: [
      {
        id: 'updated',
        text: '`fluentd` has a Ready `v2` Pod on `node-1`, `node-3` and `node-4`',
        holds: (cluster) => runsV2On(cluster, HEALTHY),
      },
    ],
    rules: [
      {
        id: 'one-at-a-time',
        text: 'At most one healthy Node is without a Ready collector',
        holds: (cluster) => uncovered(cluster, start, HEALTHY) <= 1,
      },
    ],
    hints: [
      'The budget is `maxUnavailable: 1`. Look at `kubectl get pods -o wide`: is anything using it up?',
      'The Pod on `node-2` is unavailable, and stays Terminating because no kubelet is there to finish it. Either get rid of it, or make the budget allow for it.',
      'Run `kubectl delete node node-2`. The Pod garbage collector takes up to a minute to clear its Pod, so then run `sim wait 2m`.',
    ],
    debrief: [
      'The budget counts every Node whose Pod is unavailable, whatever the cause. The dead Node filled the only slot, and nothing would ever have freed it: the rollout has no deadline.',
      'Deleting the Node removes the cause. `maxUnavailable: 2` works too, as one slot for the dead Node and one for progress, but set it back afterwards. In a large cluster some Node is always down, so use a percentage there.',
    ],
    solution: ['kubectl delete node node-2', 'sim wait 2m'],
    otherRoutes: [
      [budget(2)],
      ['kubectl delete pod --field-selector spec.nodeName=node-2 --force'],
      HEALTHY.map((node) => `kubectl delete pod $(pod app=fluentd on ${node})`),
    ],
    wrongFixes: [
      { script: ['kubectl rollout restart daemonset/fluentd', 'sim wait 10m'], fails: 'updated' },
      { script: [budget('100%')], fails: 'one-at-a-time' },
      { script: ['kubectl delete pods -l app=fluentd'], fails: 'one-at-a-time' },
    ],
  }),
};
