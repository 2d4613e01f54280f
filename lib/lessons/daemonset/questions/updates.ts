import { imageOf, isServing, livePods } from '../../pod-facts';
import { numberChoice, podCount } from '../../quiz/phrases';
import { generatedQuestion, writtenQuestion } from '../../quiz/question';
import { fleet, logCollectors } from './fleet';

export const brokenRollout = generatedQuestion({
  id: 'ds-budget',
  step: 5,
  title: 'How far a broken rollout gets',
  misconceptions: {
    'rolls-on': 'A rollout goes on whether or not new Pods work',
    'new-pod-first': 'An old Pod stays until its successor works',
    'one-at-a-time': 'A rollout always takes one Node at a time',
  },
  draft(random) {
    const [nodes, budget] = [random.between(4, 6), random.between(1, 3)];
    const { lab, name } = fleet(random, nodes, 0, {
      updateStrategy: { rollingUpdate: { maxUnavailable: budget } },
    });
    const run = lab.perform(`kubectl set image daemonset/${name} ${name}=${name}:missing`, 'sim wait 10m');
    return {
      run,
      view: 'node',
      situation: `The DaemonSet \`${name}\` covers all ${nodes} Nodes. It updates by RollingUpdate, with \`maxUnavailable: ${budget}\`. The new image does not exist, so no Pod can start from it.`,
      prompt: 'How many Nodes have a Ready Pod after the ten minutes?',
      right: numberChoice(
        livePods(run.after).filter(isServing).length,
        `The controller replaces ${podCount(budget)}, which is all that the budget allows. No new Pod ever becomes Ready, so the budget stays used up and the other Nodes keep their old Pods.`,
      ),
      wrong: {
        'rolls-on': numberChoice(
          0,
          'A Node counts as unavailable until its new Pod is Ready. That is what stops a bad image from reaching every Node.',
        ),
        'new-pod-first': numberChoice(
          nodes,
          'The old Pod is deleted before the new one is made. Nothing brings it back: a failed rollout is never undone for you.',
        ),
        'one-at-a-time': numberChoice(
          nodes - 1,
          `That is the default. With \`maxUnavailable: ${budget}\`, the controller starts on ${budget} Nodes at once.`,
        ),
      },
    };
  },
});

export const onDelete = writtenQuestion({
  id: 'ds-on-delete',
  step: 5,
  title: 'Which Pods update under OnDelete',
  situation:
    'The DaemonSet `fluentd` runs `v1` on the three Nodes with `logging=enabled`. Its `updateStrategy` is OnDelete, under which the controller never deletes a Pod in order to update it.',
  prompt: 'Which Nodes run `v2` afterwards?',
  view: 'node',
  play: () =>
    logCollectors({ updateStrategy: { type: 'OnDelete' } }).perform(
      'kubectl set image daemonset/fluentd fluentd=fluentd:v2',
      'kubectl delete pod $(pod app=fluentd on node-2)',
      'kubectl label node node-4 logging=enabled',
    ),
  confirm: ({ after }) =>
    livePods(after)
      .filter((pod) => imageOf(pod) === 'fluentd:v2')
      .map((pod) => pod.spec.nodeName)
      .join() === 'node-2,node-4',
  right: {
    text: '`node-2` and `node-4`',
    explanation:
      'The controller still gives a Pod to each Node that passes and has none. Every Pod that it makes comes from the newest template.',
  },
  wrong: {
    'new-nodes-get-old': {
      misconception: 'Under OnDelete, a new Node gets the old template',
      text: 'Only `node-2`',
      explanation:
        'A DaemonSet has only one template to build from. The Pod for `node-4` is new, so it gets `v2` too.',
    },
    'returns-as-it-was': {
      misconception: 'A deleted Pod comes back as it was',
      text: 'Only `node-4`',
      explanation:
        'Nothing remembers what the deleted Pod ran. Deleting a Pod is exactly how you update it under OnDelete.',
    },
    'delete-starts-rollout': {
      misconception: 'One deletion sets the whole rollout going',
      text: 'All four Nodes',
      explanation:
        'No rollout ever starts. The Pods on `node-1` and `node-3` stay on `v1` until you delete them too.',
    },
  },
});
