import { resolveCount } from '../model/budgets';
import { countOf, sumOf } from '../model/collections';
import {
  controllerOf,
  isDeleting,
  isReady,
  isWorkload,
  type KubeObject,
  type Pod,
  type PodDisruptionBudget,
  type Workload,
} from '../model/objects';
import { matchesSelector } from '../model/selectors';
import type { ClusterView } from '../store';
import { reportStatus, type Controller } from './controller';

/** The workload at the top of an object's chain of controllers. */
function workloadOver(object: KubeObject, view: ClusterView): Workload | undefined {
  const reference = controllerOf(object);
  const owner = reference && view.get(reference.kind, object.metadata.namespace, reference.name);
  if (!isWorkload(owner) || owner.metadata.uid !== reference?.uid) return undefined;
  return (object.kind === 'Pod' && owner.kind === 'ReplicaSet' && workloadOver(owner, view)) || owner;
}

/** How many Pods there should be. A DaemonSet has no `replicas` to ask, so a budget that needs them allows nothing. */
function expectedPods({ spec }: PodDisruptionBudget, pods: Pod[], view: ClusterView): number {
  if (typeof spec.minAvailable === 'number') return pods.length;
  if (spec.minAvailable === undefined && spec.maxUnavailable === undefined) return 0;
  const workloads = [...new Set(pods.flatMap((pod) => workloadOver(pod, view) ?? []))];
  if (workloads.some(({ kind }) => kind === 'DaemonSet')) return 0;
  return sumOf(workloads, (workload) => (workload.kind === 'DaemonSet' ? 0 : workload.spec.replicas));
}

function statusOf(budget: PodDisruptionBudget, view: ClusterView): PodDisruptionBudget['status'] {
  const { metadata, spec } = budget;
  const pods = view
    .list('Pod', metadata.namespace)
    .filter((pod) => matchesSelector(spec.selector, pod.metadata.labels));
  const expected = expectedPods(budget, pods, view);
  const currentHealthy = countOf(pods, (pod) => isReady(pod) && !isDeleting(pod));
  const desiredHealthy =
    spec.maxUnavailable === undefined
      ? resolveCount(spec.minAvailable, expected, 'up')
      : Math.max(0, expected - resolveCount(spec.maxUnavailable, expected, 'up'));
  const disruptionsAllowed = expected > 0 ? Math.max(0, currentHealthy - desiredHealthy) : 0;
  return {
    currentHealthy,
    desiredHealthy,
    disruptionsAllowed,
    expectedPods: expected,
    observedGeneration: metadata.generation,
  };
}

/** Keeps each PodDisruptionBudget's count of how many of its Pods may be evicted. */
export const disruptionController: Controller = {
  actor: 'disruption',
  watches: ['PodDisruptionBudget', 'Pod', 'ReplicaSet', 'Deployment', 'StatefulSet'],
  *reconcile(view) {
    for (const budget of view.list('PodDisruptionBudget'))
      yield { subject: budget, writes: reportStatus(budget, statusOf(budget, view)) };
  },
};
