import { patchRollingUpdate, patchSpec } from '../blueprints';
import type { Step } from '../lesson';
import * as predictions from './predictions';

export const steps: Step[] = [
  {
    id: 'revision',
    title: 'The template changes',
    setup:
      'Each version of the template is a **revision**. This set has had two, and all four Pods are on revision 2, the **current** one, running `nginx:v2`. We edit `spec.template` to say `nginx:v3`. The controller hears of it through its **watch**, a stream of changes from the API server.',
    commands: [{ command: 'kubectl set image sts/web web=nginx:v3', ticks: 'none' }],
    endsBefore: 'statefulset.update',
    prediction: predictions.revision,
    explanation:
      'The controller filed the template under the next number, in a **ControllerRevision** object, marked **update**. We pause here: no Pod has changed. Whether the Pods follow is up to `spec.updateStrategy.type`, which is **RollingUpdate** unless you say otherwise: the controller replaces them for you.',
    more: [
      'The set’s status points at two revisions. `currentRevision` is where the update started, and `updateRevision` is where it is going.',
      'Old revisions are what `kubectl rollout undo` goes back to. Returning to an old template files nothing new: its ControllerRevision is given the next number.',
      'Only a change to `spec.template` makes a revision. Changing `spec.replicas` does not.',
    ],
  },
  {
    id: 'order',
    title: 'The first Pod',
    setup:
      'Four Pods are on revision 2, and the set wants revision 3. The work of getting there is a **rollout**, and the controller has to start somewhere. We let it go on, and `sim tick` moves the clock by one second.',
    commands: [{ command: 'sim tick', ticks: 'none' }],
    prediction: predictions.order,
    explanation:
      'An update is a delete and a create. `web-3` was deleted, and once it had gone, a new Pod took its name, on revision 3. The other three kept serving. The highest ordinal goes first, as it does when the set shrinks, so `web-0` will be last.',
    more: [
      'A ReplicaSet starts a replacement while the old Pod is still shutting down. A StatefulSet cannot: the name is taken, and two Pods must never both be `web-3`.',
      'If the set gives its Pods disks, through `volumeClaimTemplates`, the new `web-3` gets the old one’s disk.',
    ],
  },
  {
    id: 'readiness',
    title: 'Whose turn, and when',
    setup:
      'The new `web-3` is starting. In a second it will be **Ready**: running, and passing its health check. This set also has a waiting time, `spec.minReadySeconds: 10`. We let time pass; `sim next` skips to the next moment at which something is due.',
    commands: [
      { command: 'sim tick', ticks: 'none' },
      { command: 'sim next', ticks: 'none' },
    ],
    prediction: predictions.readiness,
    explanation:
      'A Pod is **available** once it has stayed Ready for `minReadySeconds`. Until then `web-3` filled the rollout’s **budget**: how many Pods may be unavailable at once. That is `spec.updateStrategy.rollingUpdate.maxUnavailable`, here 1. When the countdown ended there was room again, and it was `web-2`’s turn.',
    more: [
      '`minReadySeconds` is 0 by default. Raising it catches a program that starts well and falls over soon after: if the Pod stops being Ready, its countdown starts again.',
      'If a new Pod never becomes available, the rollout waits for ever, and the lower ordinals stay on the old revision.',
    ],
  },
  {
    id: 'partition',
    title: 'Drawing a line',
    setup:
      'In mid-rollout we set `spec.updateStrategy.rollingUpdate.partition` to 2. A **partition** is a line between ordinals: the rollout goes down as far as that number and no further. We wait for `web-2` to come back, and then delete `web-1` by hand.',
    commands: [
      patchRollingUpdate('sts web', { partition: 2 }),
      'sim next',
      'kubectl delete pod web-1',
      'sim next',
    ],
    prediction: predictions.partition,
    explanation:
      'Ordinals from the partition up get the new revision. The rest keep the old one, even through a deletion: `web-1` was rebuilt from revision 2. Set the partition high to try a change on one Pod, a **canary**. Lower it bit by bit for a phased rollout.',
    more: [
      'A Pod under the partition is built from `status.currentRevision`, not from the template that you edited. This is why the old revision is kept.',
      'The partition is 0 by default. Set it to `spec.replicas` or more, and a new template reaches no Pod at all. Raising it does not move updated Pods back.',
    ],
  },
  {
    id: 'budget',
    title: 'A wider budget',
    setup:
      'We lower `partition` to 0, and raise `maxUnavailable` to 2. That field needs a **feature gate**, a cluster-wide switch, which is on here. This set has always had `spec.podManagementPolicy: Parallel`, so its Pods need not start in order.',
    commands: [patchRollingUpdate('sts web', { partition: 0, maxUnavailable: 2 }), 'sim next'],
    prediction: predictions.budget,
    explanation:
      'The budget had room for two, so `web-1` and `web-0` went down together. **Parallel** let them start together too; the default, **OrderedReady**, starts a Pod only when those below it are available. All four are on revision 3. It was quicker, and half the set was down meanwhile.',
    more: [
      'The gate is `MaxUnavailableStatefulSet`. It is alpha, and off, up to Kubernetes 1.34. It is beta from 1.35: on by default at first, off from 1.35.4 through 1.36, and on again in 1.37.',
      'With the gate off, the API server drops `maxUnavailable` without a word, and Pods go one at a time.',
      '`podManagementPolicy` cannot be changed on a set that exists. The experiment deletes the set while keeping its Pods, and creates it again.',
    ],
    experiments: [
      {
        id: 'ordered-ready',
        title: 'Try it under OrderedReady',
        note: 'Both Pods still go down together. But `web-0` returns first, and `web-1` waits until `web-0` is available.',
        from: 'start',
        commands: [
          'kubectl delete sts web --cascade=orphan',
          'kubectl apply -f web-ordered.yaml',
          'sim wait 30s',
        ],
      },
    ],
  },
  {
    id: 'on-delete',
    title: 'The other strategy',
    setup:
      'There is one more value for `spec.updateStrategy.type`. We switch to `OnDelete`, and change the image again, to `nginx:v4`. We wait a full minute. Then we delete `web-1`.',
    commands: [
      patchSpec('sts web', { updateStrategy: { type: 'OnDelete', rollingUpdate: null } }),
      { command: 'kubectl set image sts/web web=nginx:v4', ticks: 'none' },
      { command: 'sim wait 60s', ticks: 'none' },
      'kubectl delete pod web-1',
    ],
    prediction: predictions.onDelete,
    explanation:
      'Under **OnDelete** the controller only keeps the record. It filed revision 4, and for a minute nothing moved. When you deleted `web-1`, it filled the gap from the newest template. You choose which Pod updates, and when, by deleting it.',
    more: [
      'This suits a database whose order of update depends on more than ordinals: followers first, say, and the leader last.',
      'The patch also removes `rollingUpdate`. The API server refuses a StatefulSet that has both that and `OnDelete`.',
    ],
  },
];
