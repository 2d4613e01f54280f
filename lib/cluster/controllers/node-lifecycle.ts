import { entryOf } from '../model/collections';
import { withCondition } from '../model/conditions';
import { findCondition, isReady, type Node, type Taint } from '../model/objects';
import { hasEnded } from '../model/pods';
import { CORDON_TAINT, formatTaint, NOT_READY_TAINT, UNREACHABLE_TAINT } from '../model/taints';
import { clockAt } from '../model/time';
import type { ClusterView } from '../store';
import { report, update, type Controller, type Plan, type Write } from './controller';

const HEARTBEAT_GRACE_SECONDS = 50;
/** Evictions start on at most one Node in this many seconds. */
const EVICTION_SPACING_SECONDS = 10;
const SMALL_CLUSTER_NODES = 50;

const isUnreachable = (node: Node): boolean => findCondition(node, 'Ready')?.status === 'Unknown';
const isEvicting = ({ key, effect }: Taint): boolean => key === UNREACHABLE_TAINT && effect === 'NoExecute';
const isOwnTaint = ({ key, effect }: Taint): boolean =>
  key === UNREACHABLE_TAINT || key === NOT_READY_TAINT || (key === CORDON_TAINT && effect === 'NoSchedule');

function watchHeartbeat(node: Node, since: number, view: ClusterView): Plan {
  // A controller that has just started gives every Node a full grace period.
  const until = Math.max(since, view.world.controllersSince ?? 0) + HEARTBEAT_GRACE_SECONDS;
  if (view.clock < until)
    return { subject: node, verdict: { code: 'node.silent', since, until }, wakeAt: until };
  const unknown = {
    status: 'Unknown',
    reason: 'NodeStatusUnknown',
    message: 'Kubelet stopped posting node status.',
  } as const;
  const known = node.status.conditions ?? [];
  const conditions = known.reduce(
    (list, { type }) => withCondition(list, { type, ...unknown }, view.clock),
    known,
  );
  const reason = { code: 'node.unreachable', silentFor: view.clock - since } as const;
  return {
    subject: node,
    writes: [
      report({ ...node, status: { ...node.status, conditions } }, reason),
      ...markPodsUnready(node, view),
    ],
  };
}

function markPodsUnready({ metadata: { name: node } }: Node, view: ClusterView): Write[] {
  return view
    .list('Pod')
    .filter((pod) => pod.spec.nodeName === node && isReady(pod) && !hasEnded(pod))
    .map((pod) => {
      const conditions = withCondition(pod.status.conditions, { type: 'Ready', status: 'False' }, view.clock);
      return report({ ...pod, status: { ...pod.status, conditions } }, { code: 'node.pod-unready', node });
    });
}

/** When Pods may start to be evicted from an unreachable Node. If most Nodes look dead, the fault is likelier elsewhere. */
function evictionStart(node: Node, nodes: readonly Node[]): number {
  const down = nodes.filter((other) => !isReady(other)).length;
  if (down === nodes.length) return Infinity;
  if (node.spec.taints?.some(isEvicting)) return 0;
  if (down > 2 && down / nodes.length >= 0.55 && nodes.length <= SMALL_CLUSTER_NODES) return Infinity;
  const started = nodes.flatMap(({ spec }) => spec.taints?.find(isEvicting)?.timeAdded ?? []);
  return Math.max(0, ...started.map((time) => clockAt(time) + EVICTION_SPACING_SECONDS));
}

/** Conditions and cordons act through taints. */
function syncTaints(node: Node, view: ClusterView): Plan {
  const evictAt = isUnreachable(node) ? evictionStart(node, view.list('Node')) : undefined;
  const wanted: Taint[] = [];
  if (node.spec.unschedulable) wanted.push({ key: CORDON_TAINT, effect: 'NoSchedule' });
  if (!isReady(node))
    wanted.push({ key: isUnreachable(node) ? UNREACHABLE_TAINT : NOT_READY_TAINT, effect: 'NoSchedule' });
  if (evictAt !== undefined && evictAt <= view.clock)
    wanted.push({ key: UNREACHABLE_TAINT, effect: 'NoExecute' });

  const present = node.spec.taints ?? [];
  const isIn = (taints: Taint[], taint: Taint): boolean =>
    taints.some(({ key, effect }) => key === taint.key && effect === taint.effect);
  const added = wanted.filter((taint) => !isIn(present, taint));
  const removed = present.filter((taint) => isOwnTaint(taint) && !isIn(wanted, taint));
  if (!added.length && !removed.length) {
    return {
      subject: node,
      wakeAt: evictAt,
      verdict: evictAt === Infinity ? { code: 'node.all-down' } : undefined,
    };
  }
  const taints = [...present.filter((taint) => !removed.includes(taint)), ...added];
  const tainted = { ...node, spec: { ...node.spec, taints: taints.length ? taints : undefined } };
  return {
    subject: node,
    writes: [
      update(tainted, {
        code: 'node.taints',
        added: added.map(formatTaint),
        removed: removed.map(formatTaint),
      }),
    ],
  };
}

export const nodeController: Controller = {
  actor: 'node-lifecycle',
  watches: ['Node'],
  *reconcile(view) {
    for (const node of view.list('Node')) {
      const taints = syncTaints(node, view);
      const since = entryOf(view.world.silentNodes, node.metadata.name);
      yield taints.writes || since === undefined || !isReady(node)
        ? taints
        : watchHeartbeat(node, since, view);
    }
  },
};
