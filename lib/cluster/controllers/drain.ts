// A `kubectl drain` that is under way. It is a client, not a controller, but it retries in the same way.
import { isDeleting, isReady, type Pod, type PodDisruptionBudget } from '../model/objects';
import { without } from '../model/patch';
import { matchesSelector } from '../model/selectors';
import type { ClusterView } from '../store';
import { remove, reportStatus, type Controller, type Plan } from './controller';

/** A Pod that is not Ready takes nothing from a budget that is met without it. */
function isFreeToGo(pod: Pod, { spec, status }: PodDisruptionBudget): boolean {
  if (isReady(pod)) return false;
  return (
    spec.unhealthyPodEvictionPolicy === 'AlwaysAllow' ||
    (status.desiredHealthy > 0 && status.currentHealthy >= status.desiredHealthy)
  );
}

/** The eviction API: a delete that first asks the Pod's disruption budget. */
function evict(pod: Pod, node: string, view: ClusterView): Plan {
  const eviction = remove(pod, { code: 'drain.evicted', node });
  const { namespace, labels } = pod.metadata;
  const budgets = view
    .list('PodDisruptionBudget', namespace)
    .filter(({ spec }) => matchesSelector(spec.selector, labels));
  const [budget] = budgets;
  if (!budget || pod.status.phase !== 'Running') return { subject: pod, writes: [eviction] };
  if (budgets.length > 1) {
    const message =
      'This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.';
    return { subject: pod, verdict: { code: 'owner.refused', message } };
  }
  if (isFreeToGo(pod, budget)) return { subject: pod, writes: [eviction] };

  const { currentHealthy: healthy, desiredHealthy: needed, disruptionsAllowed } = budget.status;
  if (disruptionsAllowed === 0)
    return {
      subject: pod,
      verdict: { code: 'drain.blocked', node, budget: budget.metadata.name, healthy, needed },
    };
  const charge = reportStatus(budget, { ...budget.status, disruptionsAllowed: disruptionsAllowed - 1 });
  return { subject: pod, writes: [...charge, eviction] };
}

export const drain: Controller = {
  actor: 'drain',
  watches: ['Pod', 'PodDisruptionBudget'],
  *reconcile(view) {
    for (const [node, uids] of Object.entries(view.world.drains)) {
      const left = view.list('Pod').filter((pod) => uids.includes(pod.metadata.uid) && !isDeleting(pod));
      if (left.length === uids.length) {
        for (const pod of left) yield evict(pod, node, view);
        continue;
      }
      const others = without(view.world.drains, node);
      const drains = left.length ? { ...others, [node]: left.map(({ metadata }) => metadata.uid) } : others;
      yield { writes: [{ verb: 'remember', world: { drains }, reason: { code: 'bookkeeping' } }] };
    }
  },
};
