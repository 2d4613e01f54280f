import { controllerOf, findCondition, isDeleting, type Pod, type Taint } from '../model/objects';
import { formatTaint, tolerationFor } from '../model/taints';
import { clockAt } from '../model/time';
import type { ClusterView } from '../store';
import { remove, type Controller, type Plan } from './controller';

/** How long the Pod may stay under the taint, and when that time is up. */
function stayUnder(
  taint: Taint,
  pod: Pod,
  view: ClusterView,
): { taint: string; seconds: number; until: number } {
  const toleration = tolerationFor(pod.spec.tolerations, taint);
  const seconds = Math.max(0, toleration ? (toleration.tolerationSeconds ?? Infinity) : 0);
  const scheduled = findCondition(pod, 'PodScheduled')?.lastTransitionTime;
  const arrived = clockAt(scheduled ?? pod.metadata.creationTimestamp);
  const tainted = Math.min(view.clock, (taint.timeAdded && clockAt(taint.timeAdded)) || 0);
  const until = Math.max(arrived, tainted, view.world.controllersSince ?? 0) + seconds;
  // An owner that keeps putting Pods on this Node loops as fast as it can in a real cluster; here, once a second.
  const wouldReturn = controllerOf(pod) && (toleration !== undefined || !scheduled);
  return { taint: formatTaint(taint), seconds, until: wouldReturn ? Math.max(until, arrived + 1) : until };
}

function sync(pod: Pod, node: string, taints: Taint[], view: ClusterView): Plan {
  const stays = taints.map((taint) => stayUnder(taint, pod, view));
  const { taint, seconds, until } = stays.reduce((shortest, stay) =>
    stay.until < shortest.until ? stay : shortest,
  );
  if (until === Infinity) return { subject: pod };
  if (until <= view.clock)
    return { subject: pod, writes: [remove(pod, { code: 'eviction.evicted', node, taint, seconds })] };
  return {
    subject: pod,
    verdict: { code: 'eviction.tolerating', node, taint, seconds, until },
    wakeAt: until,
  };
}

/** Deletes the Pods on a Node with a NoExecute taint, once their toleration of it runs out. */
export const taintEviction: Controller = {
  actor: 'taint-eviction',
  watches: ['Node', 'Pod'],
  *reconcile(view) {
    for (const { metadata, spec } of view.list('Node')) {
      const taints = spec.taints?.filter(({ effect }) => effect === 'NoExecute');
      if (!taints?.length) continue;
      for (const pod of view.list('Pod')) {
        if (pod.spec.nodeName === metadata.name && !isDeleting(pod))
          yield sync(pod, metadata.name, taints, view);
      }
    }
  },
};
