import { entryOf } from '../model/collections';
import { isDeleting, isReady, type Node, type Pod } from '../model/objects';
import { OUT_OF_SERVICE_TAINT } from '../model/taints';
import { clockAt } from '../model/time';
import type { ClusterView } from '../store';
import { remove, type Controller, type Plan } from './controller';

/** The real collector gives a missing Node 40 s to come back, and looks every 20 s. */
const QUARANTINE_SECONDS = 50;

const isOutOfService = (node: Node): boolean =>
  !isReady(node) && (node.spec.taints?.some(({ key }) => key === OUT_OF_SERVICE_TAINT) ?? false);

function collectStranded(pod: Pod, node: string, { clock, world }: ClusterView): Plan {
  const missingSince = entryOf(world.deletedNodes, node) ?? 0;
  const until =
    Math.max(missingSince, clockAt(pod.metadata.creationTimestamp), world.controllersSince ?? 0) +
    QUARANTINE_SECONDS;
  if (clock < until) return { subject: pod, verdict: { code: 'pod-gc.waiting', node, until }, wakeAt: until };
  return { subject: pod, writes: [remove(pod, { code: 'pod-gc.node-gone', node }, { force: true })] };
}

/** Removes the Pods that no kubelet will ever remove. */
export const podCollector: Controller = {
  actor: 'pod-collector',
  watches: ['Node', 'Pod'],
  *reconcile(view) {
    const nodes = new Map(view.list('Node').map((node) => [node.metadata.name, node]));
    for (const pod of view.list('Pod')) {
      const name = pod.spec.nodeName;
      if (!name) continue;
      const node = nodes.get(name);
      if (!node) yield collectStranded(pod, name, view);
      else if (isDeleting(pod) && isOutOfService(node)) {
        yield {
          subject: pod,
          writes: [remove(pod, { code: 'pod-gc.out-of-service', node: name }, { force: true })],
        };
      }
    }
  },
};
